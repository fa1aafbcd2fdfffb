"""`relrules.train`."""

import warnings
from pathlib import Path
from typing import Any

from relrules.errors import RelrulesWarning
from relrules.examples import Examples, examples_in
from relrules.model import Model, load
from relrules.model_folder import pattern_digests, write_folder
from relrules.progress import Progress, silent
from relrules.training.pipeline import fit
from relrules.training.settings import Settings


def train(
    examples: Examples, folder: str | Path, *, progress: Progress = silent, **settings: Any
) -> Model:
    """Write a model folder and open it. The keywords are the fields of `Settings`."""
    at_start = pattern_digests(Path(folder))
    files, manifest = fit(examples_in(examples), Settings(**settings), progress)
    if backup := write_folder(Path(folder), files, manifest, at_start):
        message = f"edited files that training replaced were copied to {backup}"
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    return load(folder)
