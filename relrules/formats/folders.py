"""From the paths that a user names to the files to read."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from relrules.formats.text import STANDARD_INPUT

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_BRAT_SETTINGS = ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")


def files_in(paths: Iterable[Path], above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The paths, with each folder replaced by the files below it that are not hidden.

    A text that comes with its brat annotations is left out, since it is read through them.
    """
    paths = list(paths)
    annotated = {path.with_suffix("") for path in paths if path.suffix.lower() == ".ann"}
    for path in paths:
        try:
            inside = None if path == STANDARD_INPUT else sorted(filter(_is_input, path.iterdir()))
        except OSError:  # a file, or a fault that the attempt to read it will name
            inside = None
        if inside is not None:
            if path.resolve() not in above:  # a link may lead back up
                yield from files_in(inside, above | {path.resolve()})
        elif path.suffix.lower() != ".txt" or path.with_suffix("") not in annotated:
            yield path


def _is_input(path: Path) -> bool:
    name = path.name.lower()
    return not name.startswith((".", "~$")) and name not in (*_CLUTTER, *_BRAT_SETTINGS)
