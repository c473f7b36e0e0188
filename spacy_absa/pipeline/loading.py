"""The pipeline that a command's `--model` and `--gpu-id` name."""

import spacy
from spacy.language import Language

from ..annotations import ASPECTS_KEY
from ..errors import InputError
from ..tokenization import split_run_ons

FACTORIES = ("absa_dual_crf", "absa_stepwise_holder")


def use_gpu(gpu_id: int) -> None:
    """A negative id means the CPU."""
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except (ValueError, RuntimeError) as error:
            raise InputError(
                f"GPU {gpu_id} can't be used: {error}. It needs CuPy and a CUDA build of torch. "
                "Leave out --gpu-id to run on the CPU."
            ) from error


def load_pipeline(model: str | None = None) -> Language:
    """What `spacy.load` opens, or both components with the bundled model."""
    if model is None:
        nlp = split_run_ons(spacy.blank("en"))
        for factory in FACTORIES:
            nlp.add_pipe(factory)
        return nlp
    try:
        nlp = spacy.load(model)
    except (OSError, ValueError) as error:
        raise InputError(
            f"The model {model!r} can't be loaded. Name a folder that `spacy-absa train` "
            f"or `spacy train` wrote, or an installed pipeline. spaCy says: {error}"
        ) from error
    is_ours = any(nlp.get_pipe_meta(name).factory in FACTORIES for name in nlp.pipe_names)
    # Another component will do if it writes aspects, as a span ruler can.
    if not is_ours and ASPECTS_KEY not in nlp("Good food.").spans:
        raise InputError(
            f"The model {model!r} has neither 'absa_dual_crf' nor 'absa_stepwise_holder' (it has "
            f"{nlp.pipe_names}), so it would find nothing. Name another, or leave out --model to "
            "use the bundled one."
        )
    return nlp
