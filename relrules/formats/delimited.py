"""The cells of CSV and its kin."""

import csv
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from relrules.errors import Location
from relrules.formats.header import Cells
from relrules.formats.text import ROW_LIMIT

_NO_SEPARATOR = "\x1f"  # for a table of one column
_CLOSINGS_TRIED = 20  # for one that leaves the cell's quotes in pairs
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
    separator, cells = dialect.separator, []
    parts = line.split(separator)
    closing = [place for place, part in enumerate(parts) if part.rstrip().endswith('"')]
    quotes = [0, *accumulate(part.count('"') for part in parts)]
    place = 0
    while place < len(parts):
        cell, last = parts[place], place
        if cell.lstrip().startswith('"'):
            if separator != "\t" and closing[-1:] > [place]:
                ahead = closing[(first := bisect_left(closing, place)) : first + _CLOSINGS_TRIED]
                last = min(((quotes[end + 1] - quotes[place]) % 2, end) for end in ahead)[1]
            whole = separator.join(parts[place : last + 1]).strip()
            cell = whole[1:-1].replace('""', '"') if whole[1:].endswith('"') else cell
        cells.append(cell)
        place = last + 1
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
