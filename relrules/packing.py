"""A model as a mapping of file names to bytes, for hosts that pickle or store it their own way."""

import json
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from relrules.errors import RelrulesError
from relrules.model import Model, load
from relrules.model_folder import MANIFEST, PATTERNS, RULES, Manifest
from relrules.rulebook.library import Library

Files = Mapping[str, bytes]


def pattern_files(library: Library) -> dict[str, bytes]:
    return {f"{PATTERNS}/{name}": text.encode() for name, text in library.texts.items()}


def with_manifest(files: Files, manifest: Manifest) -> dict[str, bytes]:
    return {**files, MANIFEST: json.dumps(asdict(manifest)).encode()}


def packed(model: Model) -> dict[str, bytes]:
    """With the patterns and terms that it runs with, wherever they came from."""
    files = pattern_files(model.library)
    if model.folder:
        paths = (path for path in (model.folder / RULES).rglob("*") if path.is_file())
        files |= {path.relative_to(model.folder).as_posix(): path.read_bytes() for path in paths}
    return files


def write_files(files: Files, folder: Path) -> None:
    for name, content in files.items():
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise RelrulesError(f"the stored model names a file outside its folder: {name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def open_folder(folder: Path) -> Model:
    """A whole model, or cues alone if it has no manifest."""
    if (folder / RULES).exists():
        return load(folder)
    return load(patterns=folder / PATTERNS)


def unpacked(files: Files) -> Model:
    """Its files lie in a temporary folder for as long as the model lives."""
    folder = Path(tempfile.mkdtemp(prefix="relrules-"))
    try:
        write_files(files, folder)
        model = open_folder(folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(model, shutil.rmtree, folder, ignore_errors=True)
    return model
