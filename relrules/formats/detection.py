"""Which reader a file goes to."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from relrules.formats import brat
from relrules.formats.delimited import delimited_rows
from relrules.formats.documents import text_documents
from relrules.formats.header import SAMPLE_ROWS
from relrules.formats.json_records import JSON_FORMATS, json_records
from relrules.formats.json_rows import is_json
from relrules.formats.rows import Request
from relrules.formats.semeval import opens_quoted_record, semeval_pairs
from relrules.formats.separators import EVEN_ENOUGH, Guess, guess_dialect
from relrules.formats.tables import table_records, workbook_records
from relrules.formats.text import InputFile, split_lines, suffix_of
from relrules.formats.workbook import is_workbook
from relrules.records import TAG, Document, Pair

if TYPE_CHECKING:
    from relrules.corpus.parses import Parse

_SEMEVAL_FORMATS = ("semeval2010", "semeval2007")
FORMATS = (
    *_SEMEVAL_FORMATS,
    *JSON_FORMATS,
    "brat",
    "csv",
    "tsv",
    "xlsx",
    "text",
    "conllu",
    "docbin",
)
_PARSED_SUFFIXES = {
    ".conllu": "conllu",
    ".conll": "conllu",
    ".spacy": "docbin",
    ".docbin": "docbin",
}
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")


def records_in(path: Path, request: Request) -> Iterator[Pair | Document]:
    if (parsed := parsed_format(path, request.format)) is not None:
        return (document for document, _ in parsed_documents(path, parsed, request))
    file, chosen = InputFile(path), request.format
    if chosen == "xlsx" or (not chosen and is_workbook(file)):
        return workbook_records(file, request)
    if chosen == "brat" or (not chosen and _is_brat(file, request)):
        annotations = brat.companion(path, ".ann") if file.suffix == ".txt" else None
        return brat.brat_documents(InputFile(annotations) if annotations else file, request)
    if request.annotations and not file.head.strip():
        raise file.fault("the file is empty")
    if chosen in JSON_FORMATS or (not chosen and is_json(file)):
        return json_records(file, request)
    if chosen in _SEMEVAL_FORMATS:
        return semeval_pairs(file, request)
    if chosen != "text":
        guess = guess_dialect(file.head, request.columns, "\t" if chosen == "tsv" else None)
        is_headed_table = guess.named and guess.even > EVEN_ENOUGH
        if not (chosen or is_headed_table) and _has_quoted_records(file):
            return semeval_pairs(file, request)
        if chosen or _is_table(file, guess, request):
            return table_records(delimited_rows(file.lines(), guess.dialect, file.name), request)
    return semeval_pairs(file, request) if request.annotations else text_documents(file)


def parsed_format(path: Path, chosen: str | None) -> str | None:
    """The format of a file that brings its own parses, and None for any other."""
    if chosen:
        return chosen if chosen in _PARSED_SUFFIXES.values() else None
    return _PARSED_SUFFIXES.get(suffix_of(path))


def parsed_documents(
    path: Path, name: str, request: Request
) -> Iterator[tuple[Document, "Parse | None"]]:
    from relrules.formats.conllu import read_conllu
    from relrules.formats.docbin import read_docbin

    read = read_conllu if name == "conllu" else read_docbin
    return read(path, request.on_bad_row)


def _is_brat(file: InputFile, request: Request) -> bool:
    if request.annotations and file.suffix == ".txt" and not TAG.search(file.head):
        return brat.companion(file.path, ".ann") is not None or brat.is_brat(file)
    return brat.is_brat(file)


def _has_quoted_records(file: InputFile) -> bool:
    """Whether this is SemEval's own layout, whose inner quotes a table's reader would spoil."""
    lines = [line for line in split_lines(file.head)[:SAMPLE_ROWS] if line.strip()]
    marked = [line for line in lines if TAG.search(line)]
    opening = sum(map(opens_quoted_record, lines))
    is_all_rows = file.suffix in _TABLE_SUFFIXES and len(lines) - len(marked) <= 1 < len(lines) - 1
    return bool(marked) and opening >= max(len(marked) / 3, len(lines) / 20) and not is_all_rows


def _is_table(file: InputFile, guess: Guess, request: Request) -> bool:
    """Prose has commas too, and a heading may be the word "Text", so one sign is not enough."""
    if file.suffix in _TABLE_SUFFIXES or request.columns.get("sentence", "").isdigit():
        return True
    if request.annotations:
        return bool(guess.named or guess.even)
    is_even = guess.even > EVEN_ENOUGH and guess.dialect.has_columns
    if request.columns or not guess.dialect.padded:
        return guess.named > (0 if is_even or request.columns else 1)
    return is_even and guess.named > 1
