"""The cells of an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

from relrules.errors import Location, RelrulesError
from relrules.formats.header import Cells
from relrules.formats.rows import shown
from relrules.formats.text import ZIP_MARK, InputFile

UNPACKED_LIMIT = 500_000_000  # bytes
PACKING_LIMIT = 100  # times smaller than its contents, once those pass _SMALL
_SMALL = 10_000_000
_EXCEL_ROWS = 1_048_576
_HINT = "open it in a spreadsheet program and save it again, as .xlsx or as CSV"


def is_workbook(file: InputFile) -> bool:
    return file.first_bytes.startswith(ZIP_MARK)


def sheets(file: InputFile) -> dict[str, Iterator[Cells]]:
    """The rows of each sheet that is not hidden. A formula gives its last saved value."""
    import openpyxl

    data = file.whole_bytes()
    with _guarded(file):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        # zipfile never gives more of a part than its stated size.
        size = sum(part.file_size for part in parts)
        if size > min(UNPACKED_LIMIT, max(_SMALL, PACKING_LIMIT * len(data))):
            message = f"the file unpacks to {size // 10**6:,} MB, too much for a workbook its size"
            raise file.fault(message, "save the table as CSV")
        if not any(part.filename.startswith("xl/") for part in parts):
            message = "this is a zip archive or an Office file, but not an .xlsx workbook"
            raise file.fault(message, "unpack it, or save it as plain text, CSV or .xlsx")
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {
        sheet.title: _rows(sheet, file, f"{file.name}[{sheet.title}]" if visible[1:] else file.name)
        for sheet in visible
    }


def _rows(sheet: Any, file: InputFile, name: str) -> Iterator[Cells]:
    sheet.reset_dimensions()  # the stated size is often wrong, and rows would be padded to it
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with _guarded(file):
            number, values = next(((n, v) for n, v in rows if v or n > _EXCEL_ROWS), (0, ()))
        if number > _EXCEL_ROWS:
            raise file.fault(f"a sheet has over {_EXCEL_ROWS:,} rows", _HINT)
        if not number:
            return
        cells = list(map(_text, values))
        if any(map(str.strip, cells)):
            yield Cells(cells, Location(name, number))


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_", "\r")  # openpyxl leaves this escape of Excel's in place
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).lower() if isinstance(value, bool) else str(value)


@contextmanager
def _guarded(file: InputFile) -> Iterator[None]:
    """openpyxl lets any exception out for a damaged file, and warns of styles that it drops."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except RelrulesError:
        raise
    except Exception as error:
        reason = shown(str(error.__cause__ or error).partition("\n")[0])
        raise file.fault(f"cannot read the workbook: {reason}", _HINT) from None
