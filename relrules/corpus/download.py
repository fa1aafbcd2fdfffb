"""Fetch the default spaCy pipeline from conda-forge into the user's cache.

The fetch runs as a child process (this module as a program), because rattler's async
runtime can abort the interpreter when it exits.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from relrules.errors import RelrulesError
from relrules.progress import Progress
from relrules.storage import cache_folder

DEFAULT_PIPELINE = "en_core_web_sm"
_VERSION = "3.8.0"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")
_TIMEOUT_SECONDS = 900
_STAGE = f"Downloading the parser ({DEFAULT_PIPELINE}, 13 MB)"


def downloaded_pipeline(progress: Progress) -> Path:
    """The pipeline's folder, fetched on first use."""
    folder = cache_folder() / f"{DEFAULT_PIPELINE}-{_VERSION}"
    if not folder.is_dir():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "download.lock"):
            if not folder.is_dir():
                progress(_STAGE, 0, 1)
                _download_to(folder)
                progress(_STAGE, 1, 1)
    return folder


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
        (Path(scratch) / "site-packages" / DEFAULT_PIPELINE / folder.name).rename(folder)


async def _fetch(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package = f"spacy-model-{DEFAULT_PIPELINE} =={_VERSION}"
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
