"""Find semantic relations between nouns, with patterns and rules that you can read."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relrules.errors import RelrulesError, RelrulesWarning
    from relrules.formats.reading import read_pairs
    from relrules.index.corpus import Corpus
    from relrules.learn.ripper import Ripper
    from relrules.model import Model, load
    from relrules.records import Document, Pair, Result
    from relrules.scoring import cross_validate, evaluate
    from relrules.training import train

__all__ = [
    "Corpus",
    "Document",
    "Model",
    "Pair",
    "RelrulesError",
    "RelrulesWarning",
    "Result",
    "Ripper",
    "cross_validate",
    "evaluate",
    "load",
    "read_pairs",
    "train",
]

# Searched in order, lightest first, and only on first use: scikit-learn takes a second to import.
_MODULES = (
    "errors",
    "records",
    "index.corpus",
    "formats.reading",
    "model",
    "learn.ripper",
    "training",
    "scoring",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in _MODULES:
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
