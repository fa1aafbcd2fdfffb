"""Fetch the default spaCy pipeline from conda-forge into the user's cache.

The fetch runs as a child process (this module as a program), because rattler's async
runtime can abort the interpreter when it exits.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relrules.errors import RelrulesError
from relrules.progress import Progress
from relrules.storage import cache_folder

DEFAULT_PIPELINE = "en_core_web_sm"
VERSION = "3.8.0"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")
_FOLDER_SHA256 = "15cf57a7b2c3d16f9297d1ca6dbf58251e961782c50253c66aa7f092ca1c4c72"  # see _digest
_TIMEOUT_SECONDS = 900
_STAGE = f"Downloading the parser ({DEFAULT_PIPELINE}, 13 MB)"


def downloaded_pipeline(progress: Progress) -> Path:
    """The pipeline's folder, fetched on first use."""
    folder = _folder()
    if not folder.is_dir():
        with _locked(folder):
            if not folder.is_dir():
                progress(_STAGE, 0, 1)
                _download_to(folder)
                progress(_STAGE, 1, 1)
    return folder


def is_default(source: str) -> bool:
    return source in (DEFAULT_PIPELINE, str(_folder()))


def repaired(folder: Path) -> bool:
    """Fetch the pipeline again if `folder`, which would not load, is our own copy of it."""
    if folder != _folder():
        return False
    with _locked(folder):
        if _digest(folder) != _FOLDER_SHA256:  # or another process was here first
            _download_to(folder)
    return True


def _folder() -> Path:
    return cache_folder().absolute() / f"{DEFAULT_PIPELINE}-{VERSION}"


def _digest(folder: Path) -> str:
    digests = (hashlib.sha256(p.read_bytes()).digest() for p in folder.rglob("*") if p.is_file())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "download.lock"):
            yield
    except OSError as error:
        message = f"cannot keep the parser in {folder.parent}: {error.strerror or error}"
        hint = "set RELRULES_CACHE to a folder that you can write to"
        raise RelrulesError(message, hint=hint) from error


def _download_to(folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        # -P keeps the user's working folder off the child's import path.
        command = [sys.executable, "-P", "-m", __name__, scratch]
        try:
            child = subprocess.run(
                command, capture_output=True, text=True, timeout=_TIMEOUT_SECONDS
            )
            failure = child.stderr.strip().rpartition("\n")[2] if child.returncode else None
        except subprocess.TimeoutExpired:
            failure = f"no answer in {_TIMEOUT_SECONDS} seconds"
        if failure is not None:
            raise RelrulesError(
                f"could not download the parser {DEFAULT_PIPELINE}: {failure}",
                hint=f"install it with 'python -m spacy download {DEFAULT_PIPELINE}', or unpack "
                f"it on another machine and copy the folder that holds config.cfg to {folder}",
            )
        if folder.exists():
            folder.rename(Path(scratch) / "damaged")
        (Path(scratch) / "site-packages" / DEFAULT_PIPELINE / folder.name).rename(folder)


async def _fetch(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package = f"spacy-model-{DEFAULT_PIPELINE} =={VERSION}"
    gateway = Gateway(cache_dir=scratch / "listings")
    listings = await gateway.query(["conda-forge"], ["noarch"], [package], recursive=False)
    urls = [record.url for listing in listings for record in listing if record.sha256 == _SHA256]
    if not urls:
        raise LookupError(f"conda-forge lists no {package} with the expected checksum")
    checksum, _ = await download_and_extract(Client(), urls[0], scratch, _SHA256)
    if checksum != _SHA256:
        raise ValueError("the download does not have the expected checksum")


if __name__ == "__main__":
    import asyncio

    asyncio.run(_fetch(Path(sys.argv[1])))
    os._exit(0)
