"""Which separator a table uses, if the text is a table at all."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import dropwhile, islice
from typing import NamedTuple

from relrules.formats.columns import DIRECTED
from relrules.formats.delimited import Dialect, delimited_rows
from relrules.formats.header import SAMPLE_ROWS, Cells, named_header
from relrules.formats.text import split_lines
from relrules.records import TAG

EVEN_ENOUGH = 0.6
_SEPARATORS = "\t;,|"
_ID = re.compile(r"[\w-]{0,20}\d")
# In prose a comma or semicolon is followed by a space, a closing quote or three digits.
_NOT_PROSE = r"(?![\"'\u201d\u2019]?(?:\s|$))(?!(?<=\d.)\d{3}\b)"


class Guess(NamedTuple):
    """How well a separator suits a text. The better guess is the greater."""

    named: int = 0  # columns that the header names
    even: float = 0  # the share of rows that have the usual number of cells
    dialect: Dialect = Dialect()


def guess_dialect(head: str, chosen: Mapping[str, str], separators: str | None = None) -> Guess:
    """With no evidence for any separator, the text is one column."""
    lines = split_lines(head)[: 4 * SAMPLE_ROWS]
    guesses = [_tried(lines, Dialect(separator), chosen) for separator in separators or _SEPARATORS]
    return max(guesses, key=lambda guess: guess[:2])


def _tried(lines: list[str], dialect: Dialect, chosen: Mapping[str, str]) -> Guess:
    rows = list(islice(delimited_rows(lines, dialect, ""), SAMPLE_ROWS))
    header, named = named_header(rows, chosen)
    body = rows[header + 1 :] if named else list(dropwhile(_is_one_cell, rows))
    if not (named or body):
        return Guess()
    first = (rows[header] if named else body[0]).cells
    if len(first) == 1:
        return Guess(named)
    is_padded = any(first[1:]) and all(cell[:1] in ("", " ") for cell in first[1:])
    if is_padded and not dialect.padded and dialect.separator != "\t":
        return _tried(lines, dialect._replace(padded=True), chosen)
    width = len(first) if named else Counter(len(row.cells) for row in body).most_common(1)[0][0]
    fitting = sum(len(row.cells) == width > 1 and _has_whole_marks(row) for row in body)
    even = fitting / max(1, len(body))
    if named or (even > EVEN_ENOUGH and not _is_prose(body, dialect.separator)):
        return Guess(named, even, dialect)
    return Guess()


def _is_one_cell(row: Cells) -> bool:
    return len(row.cells) == 1 and not TAG.search(row.cells[0])


def _has_whole_marks(row: Cells) -> bool:
    return not any(0 < len(TAG.findall(cell)) < 3 for cell in row.cells)


def _is_prose(rows: list[Cells], separator: str) -> bool:
    tight = re.compile(re.escape(separator) + _NOT_PROSE)
    return separator in ",;" and not any(
        tight.search(row.where.text)
        or _ID.fullmatch(row.cells[0])
        or DIRECTED.search(row.cells[-1])
        for row in rows
    )
