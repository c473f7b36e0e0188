"""How every command ends when something outside the program goes wrong."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from spacy_absa.errors import InputError
from spacy_absa.terminal import printable


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show bad input or a failed read or write as a message, and end quietly on a closed pipe.

    Decorate a command with `@plain_errors()`, or use it in a `with` statement.
    """
    try:
        with _exit_on_termination():
            yield
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(0) from None
    except (InputError, OSError) as error:
        typer.echo(f"Error: {printable(_describe(error))}", err=True)
        raise typer.Exit(1) from None


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """Unwind on `kill` as on Ctrl-C, so that temporary files and workers don't outlive us."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)
