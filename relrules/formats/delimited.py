"""The cells of CSV and its kin, and the separator that a file uses."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile, islice
from typing import NamedTuple

from relrules.errors import Location
from relrules.formats.columns import DIRECTED
from relrules.formats.header import SAMPLE_ROWS, Cells, named_header
from relrules.formats.text import ROW_LIMIT, InputFile, split_lines
from relrules.records import TAG

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1f"  # for a table of one column
_SHOWN_LIMIT = 6_000  # characters of a line that are kept for messages
_OPEN_LABEL = re.compile(r"\(\s*e[12]\s*$", re.IGNORECASE)
_LABEL_REST = re.compile(r"\s*e[12]\s*\)", re.IGNORECASE)
_NO_DATA = re.compile(
    r"[\s\0\x1a]*+|```\w*+|\s*+:?-{3,}+:?\s*+"
)  # also Markdown's fences and rules


class Dialect(NamedTuple):
    separator: str = _NO_SEPARATOR
    padded: bool = False  # a space follows each separator

    @property
    def has_columns(self) -> bool:
        return self.separator != _NO_SEPARATOR


def delimited_rows(lines: Iterable[str], dialect: Dialect, name: str) -> Iterator[Cells]:
    """The rows that are not empty. A line whose quotes make no sense is taken as it stands."""
    csv.field_size_limit(max(csv.field_size_limit(), ROW_LIMIT))
    source, number = iter(lines), 1
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        # Of the lines that an open quote swallowed, only the last can open another long cell.
        while returned or (line := next(source, None)) is not None:
            taken.append(returned.popleft() if returned else line or "")
            is_alone = bool(returned)
            yield taken[-1]
            if is_alone:
                return

    while True:
        taken.clear()
        try:
            cells = next(
                csv.reader(
                    feed(),
                    delimiter=dialect.separator,
                    skipinitialspace=dialect.padded,
                    strict=True,
                ),
                None,
            )
            if len(taken) > 1 and dialect.separator == "\t" and _joins_rows(cells or []):
                raise csv.Error
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = _split_plainly(taken[0].rstrip("\r\n"), dialect)
        if cells is None:
            return
        if not all(map(_NO_DATA.fullmatch, cells)):
            text = taken[0].rstrip("\r\n")[:_SHOWN_LIMIT]
            whole = _with_whole_labels(cells) if dialect.separator == "," else cells
            yield Cells(whole, Location(name, number, 1, len(text), text))
        number += len(taken)


def _joins_rows(cells: list[str]) -> bool:
    """Tabs are mostly written with no quoting, so two quotes in the text can enclose rows."""
    return any("\t" in cell and ("\n" in cell or "\r" in cell) for cell in cells)


def _split_plainly(line: str, dialect: Dialect) -> list[str]:
    """A cell that starts and ends with a quote loses those two. Other quotes are text."""
    separator, cells, start = dialect.separator, [], 0
    quoted = re.compile(rf' *+"([^\t]*?)" *+(?={re.escape(separator)}|$)')
    may_close = True
    while start <= len(line):
        found = quoted.match(line, start) if may_close else None
        may_close = may_close and (
            bool(found) or separator == "\t" or not line.startswith('"', start)
        )
        end = found.end() if found else line.find(separator, start)
        end = len(line) if end < 0 else end
        cells.append(found[1].replace('""', '"') if found else line[start:end])
        start = end + 1
    return cells


def _with_whole_labels(cells: list[str]) -> list[str]:
    """People leave the comma in `Cause-Effect(e1,e2)` unquoted."""
    whole: list[str] = []
    for cell in cells:
        if whole and _LABEL_REST.match(cell) and _OPEN_LABEL.search(whole[-1][-20:]):
            whole[-1] += f",{cell}"
        else:
            whole.append(cell)
    return whole


class Guess(NamedTuple):
    """The separator that suits a file best. Guesses compare by how well it does."""

    named: int  # columns that the header names
    even: float  # the share of rows that have the usual number of cells
    dialect: Dialect


def guess_dialect(file: InputFile, chosen: Mapping[str, str], separators: str = "") -> Guess:
    """With no evidence for any separator, the file is one column."""
    lines = split_lines(file.head)[: 4 * SAMPLE_ROWS]
    best = Guess(0, 0, Dialect())
    for separator in separators or _SEPARATORS:
        dialect = Dialect(separator)
        rows = list(islice(delimited_rows(lines, dialect, file.name), SAMPLE_ROWS))
        header, named = named_header(rows, chosen)
        body = [row.cells for row in rows[header + 1 :]]
        widths = Counter(len(cells) for cells in body if len(cells) > 1).most_common(1)
        if not (named or widths):
            continue
        first = rows[header].cells if named else next(c for c in body if len(c) == widths[0][0])
        if named and len(first) == 1:
            dialect = Dialect()
        elif separator != "\t" and all(cell[:1] in ("", " ") for cell in first[1:]):
            dialect = Dialect(separator, padded=any(first[1:]))
            body = [row.cells for row in delimited_rows(lines, dialect, file.name)]
            body = body[header + 1 : SAMPLE_ROWS]
            widths = Counter(len(cells) for cells in body if len(cells) > 1).most_common(1)
        width = len(first) if named or not widths else widths[0][0]
        body = list(dropwhile(lambda cells: not named and sum(map(bool, cells)) == 1, body))
        even = sum(len(cells) == width and _marks_whole(cells) for cells in body) / (len(body) or 1)
        is_prose = separator in ",;" and dialect.padded and not any(map(_has_data, body))
        if (named or (even > 0.6 and not is_prose)) and (named, even) > best[:2]:
            best = Guess(named, even, dialect)
    return best


def _marks_whole(cells: list[str]) -> bool:
    return not any(0 < len(TAG.findall(cell)) < 3 for cell in cells)


def _has_data(cells: list[str]) -> bool:
    """Whether a row has a cell that no clause of a sentence would look like."""
    return cells[0].isdigit() or any(map(DIRECTED.search, cells))
