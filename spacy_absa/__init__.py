"""Aspect-based sentiment analysis for spaCy.

The components register through entry points, so `nlp.add_pipe` needs nothing from here.
"""

from importlib import import_module
from typing import Any

# Imported on first use: spaCy loads this package for every pipeline in the environment, and
# commands such as `report` need no spaCy at all.
_EXPORTS = {
    "Opinion": "annotations",
    "set_opinions": "annotations",
    "split_run_ons": "tokenization",
    "render": "analysis.render",
    "to_frame": "analysis.frame",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_EXPORTS[name]}"), name)
