"""What a path stands for: a model folder, a project, a folder of patterns, or one file."""

from pathlib import Path

from relrules.errors import Location, RelrulesError
from relrules.model import Model, load
from relrules.model_folder import MANIFEST, PATTERNS, RULES
from relrules.rulebook.arguments import TermFiles


def is_model(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def open_target(
    path: Path,
    model: Path | None = None,
    *,
    parser: str | None = None,
    terms: TermFiles | None = None,
) -> Model:
    """Patterns run alone, or in place of those of `model`."""
    folder, patterns = parts_of(path, model)
    return load(folder, patterns=patterns, parser=parser, terms=terms)


def parts_of(path: Path, model: Path | None = None) -> tuple[Path | None, Path | None]:
    """The model folder and the patterns, as `load` takes them."""
    if not path.exists():
        hint = "name a model folder, a folder of pattern files or one such file"
        raise RelrulesError("there is no such file or folder", Location(str(path)), hint)
    if is_model(path):
        return path, None
    return model, path / PATTERNS if (path / PATTERNS).is_dir() else path


def home_of(path: Path) -> Path:
    """The model or project that a file or folder is a part of; else the path itself."""
    full = path.absolute()
    for part in (full, *full.parents[:2]):
        if part.name == PATTERNS or (part.name == RULES and is_model(part.parent)):
            home = part.parent
            return home.relative_to(Path.cwd()) if home.is_relative_to(Path.cwd()) else home
    return path
