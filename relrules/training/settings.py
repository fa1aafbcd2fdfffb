"""What a caller of `train` can choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from relrules.corpus.download import DEFAULT_PIPELINE
from relrules.recipes.schema import DEFAULT_RECIPE, Recipe
from relrules.records import Document, Pair
from relrules.rulebook.arguments import TermFiles


@dataclass(frozen=True, kw_only=True)
class Settings:
    recipe: str | Path | Recipe = DEFAULT_RECIPE  # a shipped recipe's name, or a file
    patterns: str | Path | None = None  # None: the recipe's, or else the shipped cues
    terms: TermFiles | None = None
    corpus: str | Path | None = None  # an index, for tests such as `joined_by`
    no_relation: str | None = None  # the label that means so, if it has no usual name
    precision: float | None = None  # what a rule needs to pre-empt the fallback; None: the recipe's
    parser: str = DEFAULT_PIPELINE
    encoder: str | Path | None = None  # a hub name or a folder, in place of the recipe's
    running_text: Sequence[Document] = ()  # annotated; only `extract` learns from it
    background: Sequence[Pair] = ()  # labelled under other guidelines; only the SVM draws on them
    for_extraction: bool = True  # False spares the work that only `extract` needs
    rules_name: str = "learned"
