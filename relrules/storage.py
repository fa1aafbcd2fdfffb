"""Where files live, and writing them whole or not at all."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs


def cache_folder() -> Path:
    """Holds downloads and parses, all of which can be deleted at any time."""
    return Path(os.environ.get("RELRULES_CACHE") or platformdirs.user_cache_dir("relrules"))


def shipped_folder() -> Path:
    """The shipped model: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "shipped" if (package / "shipped").is_dir() else package.parent


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path, which takes the place of `path` only if the block succeeds."""
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex[:12]}.partial")
    try:
        yield scratch
        if path.exists():
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def durably_replacing(path: Path) -> Iterator[BinaryIO]:
    """As `replacing`, with the bytes on the disk before the name is, in case the power fails."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
