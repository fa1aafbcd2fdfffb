"""Files as text."""

import gzip
import re
import sys
import zlib
from pathlib import Path

from relrules.errors import Location, RelrulesError

STANDARD_INPUT = Path("-")
LINE_END = re.compile(r"\r\n?|\n")


def display_name(path: Path) -> str:
    return "stdin" if path == STANDARD_INPUT else str(path)


def read_text(path: Path) -> str:
    """The text of a file, which may be gzipped, with its line ends as they are."""
    where = Location(display_name(path))
    try:
        data = sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
        text = decode(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise RelrulesError(f"cannot read the file: {reason}", where) from None
    if "\0" in text:
        raise RelrulesError("this is not a text file", where, "save it as plain text in UTF-8")
    return text


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def numbered_lines(path: Path) -> list[Location]:
    """The lines that are not blank, each as the place of its first character."""
    name, lines = display_name(path), enumerate(LINE_END.split(read_text(path)), 1)
    return [Location(name, number, 1, len(line), line) for number, line in lines if line.strip()]
