"""The weights of a model folder: named arrays in one file, with no pickle."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from relrules.errors import Location, RelrulesError

_FILE_FAULTS = (OSError, EOFError, zipfile.BadZipFile, zlib.error)
_CONTENT_FAULTS = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def archive_bytes(**arrays: Any) -> bytes:
    np.savez_compressed(buffer := BytesIO(), **arrays)
    return buffer.getvalue()


@contextmanager
def opened_archive(path: Path, what: str, hint: str) -> Iterator[Mapping[str, Any]]:
    """A fault in the file, or in what the block makes of it, is reported as damage to `what`."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            yield arrays
    except (*_FILE_FAULTS, *_CONTENT_FAULTS) as error:
        message = f"{what} is missing or damaged ({error})"
        raise RelrulesError(message, Location(str(path)), hint) from None
