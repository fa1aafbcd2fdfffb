"""Files as text, a piece at a time."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, Any, AnyStr

from relrules.errors import Location, RelrulesError

STANDARD_INPUT = Path("-")
LINE_END = re.compile(r"\r\n?|\n")
ROW_LIMIT = 20_000_000  # characters in a line, a table's cell or a JSON object
WHOLE_FILE_LIMIT = 100_000_000  # of a file that cannot be read piece by piece
ZIP_MARK = b"PK\x03\x04"

_BLOCK = 1 << 18
_LOW_SURROGATES = range(0xDC, 0xE0)
# Bytes that may go on with a character, or be taken for a byte-order mark.
_NO_FIRST_BYTE = {*range(0x80, 0xC0), *_LOW_SURROGATES, 0xEF, 0xFE, 0xFF}
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")
_OTHER_KINDS = {
    b"%PDF-": "a PDF file",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"\xfd7zXZ": "an xz archive",
    ZIP_MARK: "a zip archive or an Office file",
}


class UnreadableFile(RelrulesError):
    """A fault of a whole file, or of all the rest of it, as against one row."""


def display_name(path: Path) -> str:
    return "stdin" if path == STANDARD_INPUT else str(path)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


class InputFile:
    """A file, gzipped or not, that is read once. Its start can be looked at beforehand."""

    def __init__(self, path: Path):
        self.path, self.name = path, display_name(path)
        self.suffix = suffix_of(path)
        self._blocks = self._read_blocks()
        self.first_bytes = next(self._blocks, b"")

    def fault(self, message: str, hint: str | None = None, line: int = 0) -> UnreadableFile:
        return UnreadableFile(message, Location(self.name, line), hint)

    @cached_property
    def head(self) -> str:
        """The first piece of the text."""
        head = next(self._pieces, "")
        kinds = (kind for mark, kind in _OTHER_KINDS.items() if self.first_bytes.startswith(mark))
        kind = next(kinds, None)
        if kind or len(_CONTROL.findall(head)) > max(2, len(head) / 20):
            message = f"this is {kind}, not text" if kind else "this is not a text file"
            raise self.fault(message, "save it as plain text in UTF-8, or a table as .xlsx")
        return head

    def pieces(self) -> Iterator[str]:
        """The text, with its line ends as they are."""
        return chain([self.head], self._pieces)

    def lines(self) -> Iterator[str]:
        """Each line with its end."""
        begun: list[str] = []
        count = 0
        for piece in self.pieces():
            begun.append(piece)
            line_end = LINE_END.search(piece)
            if (
                sum(map(len, begun[:-1])) + (line_end.start() if line_end else len(piece))
                > ROW_LIMIT
            ):
                message = f"the line has over {ROW_LIMIT:,} characters, so reading stops here"
                raise self.fault(message, "split it into shorter lines", count + 1)
            if line_end or begun[0].endswith("\r"):
                lines = split_lines("".join(begun))
                begun = [] if lines[-1].endswith("\n") else [lines.pop()]
                count += len(lines)
                yield from lines
        yield from split_lines("".join(begun))

    def whole_text(self) -> str:
        return "".join(self._limited(self.pieces()))

    def whole_bytes(self) -> bytes:
        return b"".join(self._limited(chain([self.first_bytes], self._blocks)))

    def _limited(self, parts: Iterator[AnyStr]) -> Iterator[AnyStr]:
        size = 0
        for part in parts:
            if (size := size + len(part)) > WHOLE_FILE_LIMIT:
                message = f"the file is over {WHOLE_FILE_LIMIT // 10**6} MB, too large for its kind"
                raise self.fault(message, "split it into several files")
            yield part

    def _read_blocks(self) -> Iterator[bytes]:
        try:
            with ExitStack() as stack:
                is_piped = self.path == STANDARD_INPUT
                raw = sys.stdin.buffer if is_piped else stack.enter_context(self.path.open("rb"))
                start = raw.read(2)
                stream: Any = _Rewound(start, raw)
                if start == b"\x1f\x8b":
                    stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
                yield from iter(lambda: stream.read(_BLOCK), b"")
        except (OSError, EOFError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or error
            raise self.fault(f"cannot read the file: {reason}") from None

    @cached_property
    def _pieces(self) -> Iterator[str]:
        from bs4.dammit import EncodingDetector

        # Every piece is decoded as a file of its own, so each gets the byte-order mark.
        held = EncodingDetector.strip_byte_order_mark(self.first_bytes)[0]
        mark = self.first_bytes[: len(self.first_bytes) - len(held)]
        for block in self._blocks:
            cut = _character_start(held)
            yield decode(mark + held[:cut])
            held = held[cut:] + block
        if held:
            yield decode(mark + held)


class _Rewound:
    """A stream with the bytes that were read from it put back, since a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]):
        self._start, self._rest = start, rest

    def read(self, size: int) -> bytes:
        taken, self._start = self._start[:size], self._start[size:]
        return taken + self._rest.read(size - len(taken))


def _character_start(data: bytes) -> int:
    """A late place that lies between two characters, whatever the encoding."""
    for place in range(len(data) // 4 * 4 - 4, 0, -4):
        if data[place] not in _NO_FIRST_BYTE and data[place + 1] not in _LOW_SURROGATES:
            return place
    # Only characters of four bytes, such as emoji, can miss every fourth place.
    starts = (place for place in range(len(data) - 1, 0, -1) if data[place] >= 0xF0)
    return next(starts, len(data))


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    """The text of a file, which may be gzipped, with its line ends as they are."""
    return InputFile(path).whole_text()


def split_lines(text: str) -> list[str]:
    """As `splitlines(keepends=True)`, which would also split at form feeds and the like."""
    return io.StringIO(text, newline="").readlines()


def numbered_lines(source: Path | InputFile) -> Iterator[Location]:
    """The lines that are not blank, each as the place of its first character."""
    file = source if isinstance(source, InputFile) else InputFile(source)
    for number, line in enumerate(file.lines(), 1):
        # Files that were joined end to end keep their byte-order marks.
        if (text := line.rstrip("\r\n\0\x1a").lstrip("\ufeff")).strip():
            yield Location(file.name, number, 1, len(text), text)
