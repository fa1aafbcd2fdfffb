"""Finding a table's header among the titles and notes above its rows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from relrules.errors import Location
from relrules.formats.columns import roles_by_name
from relrules.records import TAG

SAMPLE_ROWS = 200  # looked at before a table is read
COLUMN_LIMIT = 16_384  # as in Excel
_HEADER_ROWS = 30
_NAME_WORDS = 4


class Cells(NamedTuple):
    cells: list[str]
    where: Location


def named_header(rows: Sequence[Cells], chosen: Mapping[str, str]) -> tuple[int, int]:
    """The row that names the most roles, and how many. (-1, 0) if no row is a header."""
    by_name = {role: name for role, name in chosen.items() if not name.isdigit()}
    best = (-1, 0)
    for place, (cells, _) in enumerate(rows[:_HEADER_ROWS]):
        if any(map(TAG.search, cells)):
            break
        roles = roles_by_name([cell.strip()[:100] for cell in cells[:COLUMN_LIMIT]], by_name, True)
        evidence = len(roles) + ("sentence" in roles) + are_names(cells)
        if evidence >= 3 and len(roles) > best[1]:
            best = (place, len(roles))
    return best


def are_names(cells: Sequence[str]) -> bool:
    """Whether all cells could be names of columns, so that none is a sentence."""
    return all(
        len(words := cell.split()) <= _NAME_WORDS
        and not (len(words) > 1 and cell.rstrip().endswith((".", "!")))
        and not TAG.search(cell)
        for cell in cells
    )
