"""The rule list as rows, kept on disk so that reading it again needs no heavy import."""

import hashlib
import json
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from relrules.errors import RelrulesError, RelrulesWarning, suggest
from relrules.noting import noting
from relrules.storage import cache_folder, replacing, shipped_folder

Row = dict[str, Any]


def rule_rows(model: Path | None = None, patterns: Path | None = None) -> list[Row]:
    """`list_rules` of what `load` would open. The cache only saves time, so it cannot fail."""
    name = hashlib.sha256(ascii([Path.cwd(), model, patterns]).encode()).hexdigest()[:16]
    path, key = cache_folder() / "rule-lists" / f"{name}.json", _state(model, patterns)
    stored = None
    with suppress(OSError, ValueError):
        stored = json.loads(path.read_bytes())
    if not (isinstance(stored, dict) and stored.get("key") == key):
        from relrules.authoring.listing import list_rules
        from relrules.model import load

        with noting() as notes:
            rows = [own.to_dict() for own in list_rules(load(model, patterns=patterns))]
        stored = {"key": key, "rows": rows, "warnings": notes}
        with suppress(OSError), replacing(path) as scratch:
            scratch.write_text(json.dumps(stored), encoding="ascii")
    for message in stored["warnings"]:
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    return stored["rows"]


def _state(model: Path | None, patterns: Path | None) -> str:
    """Changes with any file that the list could depend on, the package's own included."""
    shipped, state = shipped_folder(), hashlib.sha256()
    home = model or shipped
    for path in _files(patterns or home / "patterns", home / "rules", shipped / "patterns/builtin"):
        with suppress(OSError):
            facts = path.stat()
            state.update(ascii([str(path), facts.st_size, facts.st_mtime_ns]).encode())
            # Some file systems keep the time to the second only.
            state.update(path.read_bytes() if path.suffix in (".yaml", ".yml", ".json") else b"")
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        state.update(f"{path.stat().st_mtime_ns} ".encode())
    return state.hexdigest()


def _files(*places: Path) -> Iterator[Path]:
    for place in places:
        yield from sorted(place.rglob("*")) if place.is_dir() else [place]


def named(rows: Sequence[Row], names: Collection[str]) -> list[Row]:
    """The rows with those ids or relations, in any case; all of them if there is no name."""
    known = [*dict.fromkeys(row[key] for key in ("relation", "id") for row in rows)]
    for name in names:
        if name.lower() not in map(str.lower, known):
            hint = suggest(name, known, "run 'relrules rules' to see them all")
            raise RelrulesError(f"no relation, rule or answering cue is called '{name}'", hint=hint)
    asked = {name.lower() for name in names}
    return [
        row for row in rows if not asked or asked & {row["id"].lower(), row["relation"].lower()}
    ]
