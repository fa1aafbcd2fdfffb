"""The kinds of fallback that a model folder can hold, by the name in its manifest."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from relrules.errors import Location, RelrulesError
from relrules.model_folder import FALLBACK, MANIFEST, VECTORS

if TYPE_CHECKING:
    from relrules.fallback import Fallback
    from relrules.model import Model


def _linear(model: "Model", path: Path) -> "Fallback":
    from relrules.fallback import Fallback

    return Fallback.read(path, [cue.condition for cue in model.library.cues])


def _encoder(model: "Model", path: Path) -> "Fallback":
    from relrules.encoder.fallback import DensePart, EncodedFallback

    assert model.folder
    linear = _linear(model, path)
    if path != model.folder / FALLBACK:  # running text has too many pairs to encode
        return linear
    dense = DensePart.read(model.folder / VECTORS, len(linear.labels))
    return EncodedFallback(linear.labels, linear.columns, linear.model, dense)


def _steps(model: "Model", _: Path) -> "Fallback":
    if not (model.steps and (name := model.manifest.answering_step) in model.steps.fitted):
        raise RelrulesError("the manifest names no step to answer", hint="train the model again")
    return model.steps.fitted[name]


# Each reader gets the model and the path of the file that the linear kind would read.
_READERS: dict[str, Callable[["Model", Path], "Fallback | None"]] = {
    "linear": _linear,
    "encoder": _encoder,
    "steps": _steps,
    "none": lambda *_: None,
}


def read_fallback(model: "Model", name: str) -> "Fallback | None":
    """None where the rules are all that the model has."""
    assert model.folder
    if (kind := model.manifest.fallback_kind) not in _READERS:
        where = Location(str(model.folder / MANIFEST))
        raise RelrulesError(f"unknown kind of fallback '{kind}'", where, "upgrade relrules")
    return _READERS[kind](model, model.folder / name)
