"""`relrules.train`."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from relrules.errors import Location, RelrulesError, RelrulesWarning
from relrules.examples import Examples, examples_in
from relrules.model import Model, load
from relrules.model_folder import pattern_digests, write_folder
from relrules.progress import Progress, silent
from relrules.recipes.reading import load_recipe
from relrules.training.kept import Kept, own_patterns
from relrules.training.pipeline import fit
from relrules.training.settings import Settings


def train(
    examples: Examples, folder: str | Path, *, progress: Progress = silent, **settings: Any
) -> Model:
    """Write a model folder and open it. The keywords are the fields of `Settings`.

    A folder that holds a model keeps its patterns, and the rules that a person worked on.
    """
    if Path(folder).is_file():
        hint = "name a new folder, or a model to train again"
        raise RelrulesError("this is a file, and a model is a folder", Location(str(folder)), hint)
    at_start = pattern_digests(Path(folder))
    chosen, kept = Settings(**settings), Kept.read(Path(folder))
    if not chosen.patterns:
        recipe = load_recipe(chosen.recipe)
        own = own_patterns(Path(folder), recipe.name, bool(recipe.patterns))
        chosen = replace(chosen, patterns=own)
    files, manifest = fit(examples_in(examples), chosen, progress, kept)
    if backup := write_folder(Path(folder), files, manifest, at_start, kept.merged):
        message = f"edited files that training replaced were copied to {backup}"
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    return load(folder)
