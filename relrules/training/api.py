"""`relrules.train`."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from relrules.errors import RelrulesWarning
from relrules.formats.reading import read_examples
from relrules.model import Model, load
from relrules.model_folder import write_folder
from relrules.progress import Progress, silent
from relrules.records import Document, Pair
from relrules.training.examples import Example
from relrules.training.pipeline import Settings, fit

Examples = str | PathLike[str] | Iterable[Example | str | PathLike[str]]


def examples_in(given: Examples) -> list[Example]:
    """Pairs and documents as they are, and the contents of anything else as a file."""
    items = [given] if isinstance(given, str | PathLike) else given
    return [
        example
        for item in items
        for example in ([item] if isinstance(item, Pair | Document) else read_examples(item))
    ]


def train(
    examples: Examples, folder: str | Path, *, progress: Progress = silent, **settings: Any
) -> Model:
    """Write a model folder and open it. The keywords are the fields of `Settings`."""
    files, manifest = fit(examples_in(examples), Settings(**settings), progress)
    if backup := write_folder(Path(folder), files, manifest):
        message = f"edited files that training replaced were copied to {backup}"
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    return load(folder)
