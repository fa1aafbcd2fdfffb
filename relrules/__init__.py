"""Find semantic relations between nouns, with patterns and rules that you can read."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relrules.curves import learning_curve as learning_curve
    from relrules.errors import RelrulesError as RelrulesError
    from relrules.errors import RelrulesWarning as RelrulesWarning
    from relrules.estimators import PatternHits as PatternHits
    from relrules.estimators import RelationClassifier as RelationClassifier
    from relrules.formats.reading import read_documents as read_documents
    from relrules.formats.reading import read_examples as read_examples
    from relrules.formats.reading import read_pairs as read_pairs
    from relrules.index.corpus import Corpus as Corpus
    from relrules.learn.ripper import Ripper as Ripper
    from relrules.mining.api import mine as mine
    from relrules.mining.terms import mine_terms as mine_terms
    from relrules.model import Model as Model
    from relrules.model import load as load
    from relrules.records import Document as Document
    from relrules.records import Entity as Entity
    from relrules.records import Pair as Pair
    from relrules.records import Relation as Relation
    from relrules.results import Result as Result
    from relrules.scoring import cross_validate as cross_validate
    from relrules.scoring import evaluate as evaluate
    from relrules.training.api import train as train

# Imported on first use: scikit-learn alone takes a second.
_EXPORTS = {
    "curves": ("learning_curve",),
    "errors": ("RelrulesError", "RelrulesWarning"),
    "estimators": ("PatternHits", "RelationClassifier"),
    "formats.reading": ("read_documents", "read_examples", "read_pairs"),
    "index.corpus": ("Corpus",),
    "learn.ripper": ("Ripper",),
    "mining.api": ("mine",),
    "mining.terms": ("mine_terms",),
    "model": ("Model", "load"),
    "records": ("Document", "Entity", "Pair", "Relation"),
    "results": ("Result",),
    "scoring": ("cross_validate", "evaluate"),
    "training.api": ("train",),
}


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")


def __dir__() -> list[str]:
    return sorted(name for names in _EXPORTS.values() for name in names)
