"""Run the model over a stream of reviews, in order, in this process or in several."""

import os
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import count
from multiprocessing import get_context

from spacy_absa.analysis.results import Result
from spacy_absa.analysis.reviews import Review
from spacy_absa.analysis.settings import Settings

BATCH_REVIEWS = 1_000
_BATCH_CHARS = 200_000

_Batch = list[Review]


def analyze_reviews(
    reviews: Iterable[Review],
    settings: Settings,
    *,
    n_process: int = 1,
    batch_size: int = BATCH_REVIEWS,
) -> Generator[Result, None, None]:
    """One result for each review. Only a few batches are in memory at a time."""
    batches = batches_of(reviews, batch_size)
    done = _in_workers(batches, settings, n_process) if n_process > 1 else _here(batches, settings)
    rows = count()
    for batch, results in done:
        for review, result in zip(batch, results, strict=True):
            result["row"], result["meta"] = next(rows), review.meta
            yield result


def batches_of(reviews: Iterable[Review], batch_size: int = BATCH_REVIEWS) -> Iterator[_Batch]:
    batch: _Batch = []
    size = 0
    for review in reviews:
        batch.append(review)
        size += len(review.text)
        if len(batch) >= batch_size or size >= _BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _here(batches: Iterator[_Batch], settings: Settings) -> Iterator[tuple[_Batch, list[Result]]]:
    from spacy_absa.analysis.analyzer import Analyzer, load_model

    analyzer = Analyzer(load_model(settings), settings)
    for batch in batches:
        yield batch, analyzer([review.text for review in batch])


def _in_workers(
    batches: Iterator[_Batch], settings: Settings, n_process: int
) -> Iterator[tuple[_Batch, list[Result]]]:
    """spaCy's own `n_process` sends Docs back, which costs as much as running our model on them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ProcessPoolExecutor(
        n_process,
        mp_context=get_context("spawn"),  # Forking hangs once torch has started its threads.
        initializer=_start_worker,
        initargs=(max(1, (cores or 1) // n_process),),
    )
    running: deque[tuple[_Batch, Future[list[Result]]]] = deque()

    def finish_until(left: int) -> Iterator[tuple[_Batch, list[Result]]]:
        while len(running) > left:
            batch, future = running.popleft()
            yield batch, future.result()

    try:
        for batch in batches:
            texts = [review.text for review in batch]
            running.append((batch, pool.submit(_work, settings, texts)))
            yield from finish_until(2 * n_process)
        yield from finish_until(0)
    except BrokenProcessPool as error:
        raise ChildProcessError(
            "A worker process died, most likely for want of memory. Lower --n-process."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C the parent stops the workers.
    import torch

    torch.set_num_threads(min(threads, torch.get_num_threads()))


def _work(settings: Settings, texts: list[str]) -> list[Result]:
    from spacy_absa.analysis.analyzer import shared_analyzer

    return shared_analyzer(settings)(texts)
