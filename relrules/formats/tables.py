"""Pairs and documents from the rows of a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from relrules.errors import Location, RelrulesError, suggest
from relrules.formats.columns import Roles, names_arguments, roles_by_content, roles_by_name
from relrules.formats.documents import row_document
from relrules.formats.flat import flat_pair
from relrules.formats.header import COLUMN_LIMIT, SAMPLE_ROWS, Cells, are_names, named_header
from relrules.formats.rows import Request, Row, note, shown
from relrules.formats.text import InputFile, UnreadableFile
from relrules.formats.workbook import sheets
from relrules.labels import escaped
from relrules.records import TAG, Document, Pair


def workbook_records(file: InputFile, request: Request) -> Iterator[Pair | Document]:
    """Every sheet that holds a table. Where some have a usual header, the others are notes."""
    started = {name: (list(islice(rows, SAMPLE_ROWS)), rows) for name, rows in sheets(file).items()}
    filled = {name: sheet for name, sheet in started.items() if sheet[0]}
    tables = [
        name
        for name, (sample, _) in filled.items()
        if named_header(sample, request.columns)[1] or _has_marks(sample)
    ] or list(filled)[:1]
    if others := [name for name in filled if name not in tables]:
        note(file.name, f"sheets left out, as they have no column of text: {shown(others)}")
    for name in tables:
        prefix = f"{request.id_prefix}{name}:" if tables[1:] else request.id_prefix
        yield from table_records(chain(*filled[name]), replace(request, id_prefix=prefix))


def table_records(rows: Iterator[Cells], request: Request) -> Iterator[Pair | Document]:
    if not (sample := list(islice(rows, SAMPLE_ROWS))):
        return
    header, sample = _split_header(sample, request)
    if not sample:
        return
    width = _width(header.cells) if header else _usual_width(sample)
    if header:  # data frames leave the name of a column blank
        width = max(width, min(len(header.cells), _usual_width(sample)))
    if width > COLUMN_LIMIT:
        message = f"the table has {width:,} columns, over {COLUMN_LIMIT:,}"
        raise UnreadableFile(message, Location(sample[0].where.file), "keep those that are needed")
    names = _names(header.cells if header else [], width)
    where = header.where if header else Location(sample[0].where.file)
    roles = _roles(names, sample, request, where, header is not None)
    keys = {role: names[place] for role, place in roles.items()}

    def record(numbered: _Numbered) -> Pair | Document:
        number, cells, where = numbered
        if _width(cells) > (len(header.cells) if header else width):
            message = f"this row has {_width(cells)} cells, and the table has {width} columns"
            raise RelrulesError(message, hint="put quotes around a cell that holds the separator")
        row = Row(dict(zip(names, cells + [""] * width, strict=False)), where, number)
        if request.annotations:
            return flat_pair({role: row.fields[key] for role, key in keys.items()}, row)
        return row_document(row, keys)

    def holds_data(row: Cells) -> bool:
        """Not a remark beside an empty row, nor the header of a file joined to the end."""
        used = (cell for place in roles.values() for cell in row.cells[place : place + 1])
        return any(map(str.strip, used)) and not (header and _repeats(row, header))

    body = filter(holds_data, chain(sample, rows))
    numbered = (_Numbered(f"{request.id_prefix}{n}", *row) for n, row in enumerate(body, 1))
    yield from request.converted(numbered, record)


class _Numbered(NamedTuple):
    id: str
    cells: list[str]
    where: Location


def _repeats(row: Cells, header: Cells) -> bool:
    return [row.cells[0].lstrip("\ufeff"), *row.cells[1:]] == header.cells


def _has_marks(rows: list[Cells]) -> bool:
    return any(TAG.search(cell) for row in rows for cell in row.cells)


def _width(cells: list[str]) -> int:
    """Without the blank cells at the end."""
    return next((len(cells) - n for n, cell in enumerate(reversed(cells)) if cell.strip()), 0)


def _usual_width(rows: list[Cells]) -> int:
    """Of the rows that have the usual number of cells, the most that any fills."""
    usual = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    return max(_width(row.cells) for row in rows if len(row.cells) == usual)


def _split_header(sample: list[Cells], request: Request) -> tuple[Cells | None, list[Cells]]:
    """The header, if there is one, and the rows below it. Titles are dropped."""
    place, named = named_header(sample, request.columns)
    if named:
        return sample[place], sample[place + 1 :]
    width = _usual_width(sample)
    while width > 1 and sample[1:] and _is_title(sample[0]):
        sample = sample[1:]
    first, below = sample[0].cells, sample[1:]
    if are_names(first) and not any(cell.strip().isdigit() for cell in first) and below:
        return sample[0], below
    return None, sample


def _is_title(row: Cells) -> bool:
    return sum(bool(cell.strip()) for cell in row.cells) == 1 and not _has_marks([row])


def _names(header: list[str], width: int) -> list[str]:
    """A distinct name for each column."""
    names: dict[str, None] = {}
    for number, cell in enumerate((header + [""] * width)[:width], 1):
        name = escaped(" ".join(cell.split())) or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)


def _roles(
    names: list[str], sample: list[Cells], request: Request, where: Location, has_header: bool
) -> Roles:
    roles = roles_by_name(names, request.columns, request.annotations)
    listed = f"the columns are {shown(names)}" if has_header else "give its number, from 1"
    for role, name in request.columns.items():
        if role not in roles:
            hint = suggest(name, names, listed) if has_header else listed
            raise UnreadableFile(f"the table has no column {shown(name)}", where, hint)
    cells = [row.cells[: len(names)] for row in sample]

    def is_marked(place: int) -> bool:
        return any(TAG.search(cell) for row in cells for cell in row[place : place + 1])

    # A marked copy may stand beside the plain sentence.
    is_plain = "sentence" in roles and not is_marked(roles["sentence"])
    if request.annotations and is_plain and "sentence" not in request.columns:
        roles["sentence"] = next(filter(is_marked, range(len(names))), roles["sentence"])
    roles = roles_by_content(cells, roles, annotations=request.annotations, has_header=has_header)
    if "sentence" not in roles:
        hint = f"say which with --column text=NAME; {listed}"
        raise UnreadableFile("cannot tell which column holds the text", where, hint)
    if request.annotations and not (is_marked(roles["sentence"]) or names_arguments(roles)):
        message = "no sentence has <e1> and <e2> marks, and no two columns hold the arguments"
        hint = f"say which do with --column e1=NAME --column e2=NAME; {listed}"
        raise UnreadableFile(message, where, hint)
    return roles
