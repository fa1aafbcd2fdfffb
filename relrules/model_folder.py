"""A model folder: `patterns/`, and in `rules/` the rule files, the fallback and a manifest."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, Self

from relrules.corpus.download import DEFAULT_PIPELINE
from relrules.errors import Location, RelrulesError
from relrules.storage import replacing

FORMAT_VERSION = 1
PATTERNS, RULES = "patterns", "rules"
MANIFEST, FALLBACK = f"{RULES}/model.json", f"{RULES}/fallback.npz"
TEXT_FALLBACK = f"{RULES}/running-text.npz"  # for `extract`, where most pairs are unrelated
VECTORS = f"{RULES}/vectors.npz"  # what an encoder adds to FALLBACK
STEPS = f"{RULES}/steps"  # one file for each step of a recipe
SEEN = f"{RULES}/seen.bin"  # a short hash of each training text, to notice a test on training data


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """What training knew. Nothing here is meant for editing."""

    format: int = FORMAT_VERSION
    recipe: str = ""
    fallback_kind: str = "linear"  # a name in fallback_kinds.py
    steps: list[dict[str, Any]] = field(default_factory=list)  # id, classes and held-out figures
    answering_step: str = ""
    last_noun_heads: bool = False
    corpus: str | None = None  # the index that tests such as `joined_by` look in
    labels: list[str] = field(default_factory=list)
    no_relation: str | None = None
    parser: str = DEFAULT_PIPELINE
    parser_version: str = ""
    training_pairs: int = 0
    cue_precision: dict[str, float] = field(default_factory=dict)  # by fingerprint
    # By `text_key`, a cue's or rule's precision in running text, and what its firing adds to
    # the log-odds that TEXT_FALLBACK gives its label; None if the precision stands alone.
    in_text: dict[str, tuple[float, float | None]] = field(default_factory=dict)
    first_role_is_e1: bool = False  # the training data put <e1> on the subject, wherever it stood
    held_out: dict[str, Any] = field(default_factory=dict)  # out-of-fold figures
    fingerprints: dict[str, str] = field(default_factory=dict)  # of the learned rules, by id
    # The rules as training wrote them, by id, and the cues that it muted: the rest is a person's.
    learned: dict[str, tuple[str, str, bool]] | None = None
    muted: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # the digest of each file as written

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        if not path.is_file():
            hint = "'relrules train' writes one; to run a folder of cues, use --patterns"
            raise RelrulesError(f"not a model folder: no {MANIFEST}", Location(str(folder)), hint)
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT_VERSION:
                message = f"the model has format {stored['format']}, newer than this release's"
                raise RelrulesError(message, Location(str(path)), "upgrade relrules")
            from pydantic import TypeAdapter

            return TypeAdapter(cls).validate_python(vars(cls(**stored)))
        except (ValueError, KeyError, TypeError) as error:
            message = f"the manifest is damaged ({' '.join(str(error).split())[:200]})"
            raise RelrulesError(message, Location(str(path)), "train the model again") from None


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def text_mark(text: str) -> bytes:
    """The six bytes that stand for a text in SEEN, whatever its case and spacing."""
    return hashlib.sha256("".join(text.lower().split()).encode(errors="replace")).digest()[:6]


def _files_below(folder: Path, *parts: str) -> dict[str, Path]:
    return {
        path.relative_to(folder).as_posix(): path
        for part in parts
        for path in (folder / part).rglob("*")
        if path.is_file() and not path.name.startswith(".")
    }


def pattern_digests(folder: Path) -> dict[str, str]:
    return {name: digest(p.read_bytes()) for name, p in _files_below(folder, PATTERNS).items()}


def write_folder(
    folder: Path,
    files: Mapping[str, bytes],
    manifest: Manifest,
    at_start: Mapping[str, str],
    merged: Mapping[str, str] | None = None,
) -> Path | None:
    """Put `files` and the manifest in place of what an earlier training wrote.

    A file that holds someone's work is first copied to a folder that is then returned. A pattern
    file that was edited since `at_start`, the digests before training, stays as it now is.
    `merged` holds the digests of edited files whose edits are all in `files`.
    """
    earlier = Manifest.read(folder).files if (folder / MANIFEST).is_file() else {}
    meanwhile = {name for name, _ in pattern_digests(folder).items() ^ at_start.items()}
    files = {name: content for name, content in files.items() if name not in meanwhile}
    present = _files_below(folder, PATTERNS, RULES)
    # The model's patterns must be the ones it was trained with; other rule files may stay.
    outdated = [
        name
        for name, path in present.items()
        if name not in {*files, *meanwhile}
        and (name in earlier or (name.startswith(PATTERNS) and path.suffix in (".yaml", ".yml")))
    ]
    changed = {
        name: content
        for name, content in files.items()
        if name not in present or present[name].read_bytes() != content
    }
    edited = [
        name
        for name in [*outdated, *changed]
        if name in present
        and digest(present[name].read_bytes()) not in (earlier.get(name), (merged or {}).get(name))
    ]
    backup = next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
    for name in edited:
        (backup / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(present[name], backup / name)

    # Patterns that were already here are the user's own, so they are not listed as written.
    written = {
        name: digest(content)
        for name, content in sorted(files.items())
        if name in changed or earlier.get(name) == digest(content) or name.startswith(RULES)
    }
    summary = json.dumps(asdict(manifest) | {"files": written}, indent=1) + "\n"
    # Nothing is renamed until all is written, so a full disk leaves the earlier model whole.
    with ExitStack() as stack:
        for name, content in {MANIFEST: summary.encode(), **changed}.items():
            stack.enter_context(replacing(folder / name)).write_bytes(content)
    for name in outdated:
        present[name].unlink()
    return backup if edited else None
