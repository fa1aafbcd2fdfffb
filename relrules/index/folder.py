"""An index's folder: the shard files, and the manifest that says which of them count.

A shard file is named after its input and appears whole or not at all. The manifest is
replaced once, at the end of a run, so readers see the index as it was before or after it.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from relrules.errors import Location, RelrulesError
from relrules.index.array_file import is_sound
from relrules.storage import durably_replacing, replacing

FORMAT = 1
MANIFEST = "relrules-index.json"
LOCK = "relrules-index.lock"
_CHECKED = "checked.json"
_UNFINISHED = "unfinished-*.json"


@dataclass(frozen=True)
class ShardEntry:
    name: str
    tokens: int
    sentences: int
    documents: int  # a document that lies in several shards counts in the first


@dataclass(frozen=True)
class Manifest:
    parser: str | None  # as the user named it; None if all the input came with its own parses
    parser_version: str | None
    entities: bool
    shards: Sequence[ShardEntry]


def is_index(path: Path) -> bool:
    """Whether an index lies here, be it whole, half-built or damaged."""
    return (path / MANIFEST).exists() or (path / LOCK).exists()


class IndexFolder:
    def __init__(self, path: Path):
        self.path, self.shards = path.absolute(), path.absolute() / "shards"
        self.where = Location(str(path))

    def shard_path(self, name: str) -> Path:
        return self.shards / f"{name}.shard"

    def read_manifest(self) -> Manifest | None:
        """None if no run has finished."""
        try:
            fields = json.loads((self.path / MANIFEST).read_bytes())
            if (version := fields.pop("format")) > FORMAT:
                message = f"this index has format {version}, and this relrules reads up to {FORMAT}"
                raise RelrulesError(message, self.where, "upgrade relrules, or index the text anew")
            shards = [ShardEntry(**entry) for entry in fields.pop("shards")]
            for entry in shards:
                counts = (entry.tokens, entry.sentences, entry.documents)
                if not (entry.name.isalnum() and all(type(count) is int for count in counts)):
                    raise ValueError(entry)
            return Manifest(shards=shards, **fields)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise self.unreadable(error) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self.damaged(f"{MANIFEST} cannot be read") from None

    def write_manifest(self, manifest: Manifest) -> None:
        with durably_replacing(self.path / MANIFEST) as file:
            file.write(json.dumps({"format": FORMAT, **asdict(manifest)}, indent=1).encode())

    def check(self, shards: Sequence[ShardEntry], *, trusting: bool = True) -> None:
        """Verify checksums; if `trusting`, only of files changed since that was last done."""
        before, now = {}, {}
        with suppress(OSError, ValueError, TypeError):
            before = dict(json.loads((self.path / _CHECKED).read_bytes())) if trusting else {}
        for entry in shards:
            path = self.shard_path(entry.name)
            try:
                status = path.stat()
                now[entry.name] = [status.st_size, status.st_mtime_ns]
                if before.get(entry.name) != now[entry.name] and not is_sound(path):
                    raise self.damaged(f"shards/{path.name} does not have its checksum")
            except FileNotFoundError:
                raise self.damaged(f"shards/{path.name} is missing") from None
            except OSError as error:
                raise self.unreadable(error) from None
        if trusting and now != before:
            with suppress(OSError), replacing(self.path / _CHECKED) as scratch:  # may be read-only
                scratch.write_text(json.dumps(now), encoding="utf-8")

    def unfinished(self) -> dict[Path, list[str]]:
        """The note that each run under way, or stopped, has left, with that run's inputs."""
        notes = {}
        for path in sorted(self.path.glob(_UNFINISHED)):
            with suppress(OSError, ValueError, TypeError):
                notes[path] = list(map(str, json.loads(path.read_bytes())))
        return notes

    def note_unfinished(self, run: str, inputs: Sequence[str]) -> None:
        with durably_replacing(self.path / _UNFINISHED.replace("*", run)) as file:
            file.write(json.dumps(inputs).encode())

    def damaged(self, fault: str) -> RelrulesError:
        hint = (
            f"restore it from a copy, or delete its {MANIFEST} and repeat the 'relrules index' "
            "commands that built it; the sound shards are not parsed again"
        )
        return RelrulesError(f"the index is damaged: {fault}", self.where, hint)

    def unreadable(self, error: OSError) -> RelrulesError:
        return RelrulesError(f"cannot read the index: {error.strerror or error}", self.where)
