"""Marked pairs in the SemEval-2010 format, and answer files of `ID<TAB>LABEL` lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from relrules.errors import Location, OnBadRow, RelrulesError, refuse
from relrules.formats.text import display_name, numbered_lines
from relrules.labels import LABEL_HINT, Label
from relrules.records import TAG, Pair

_QUOTES = '"“”'
_ID = re.compile(rf"\s*([^\s<{_QUOTES}]+)(?:\s*\t\s*|\s+(?=[{_QUOTES}].*[{_QUOTES}]\s*$))")
_COMMENT = re.compile(r"\s*comment\s*:", re.IGNORECASE)
_LAYOUT = (
    'a record is 1<TAB>"The <e1>lid</e1> of the <e2>jar</e2>", with its label on the next line'
)


def read_pairs(path: Path, on_bad_row: OnBadRow = refuse, *, labelled: bool = False) -> list[Pair]:
    """Ids, quotes and comments are optional, and so are labels unless `labelled`."""
    lines = numbered_lines(path)
    if not any(TAG.search(line.text) for line in lines):
        where = Location(display_name(path))
        raise RelrulesError("the file holds no sentence with <e1> and <e2> marks", where, _LAYOUT)
    pairs = []
    for number, record in enumerate(_records(lines), 1):
        try:
            pairs.append(_pair(record, str(number), labelled))
        except RelrulesError as error:
            on_bad_row(error)
    return pairs


def _opens_record(line: str) -> bool:
    return bool(TAG.search(line) or ((found := _ID.match(line)) and line[found.end() :].strip()))


def _records(lines: list[Location]) -> Iterator[list[Location]]:
    """A sentence's line, and the line of its label if it has one. A stray line stands alone."""
    record: list[Location] = []
    for line in lines:
        if _COMMENT.match(line.text):
            continue
        if len(record) == 1 and _opens_record(record[0].text) and not _opens_record(line.text):
            record.append(line)
            continue
        if record:
            yield record
        record = [line]
    yield record


def _pair(record: list[Location], default_id: str, labelled: bool) -> Pair:
    line = record[0]
    if not _opens_record(line.text):
        raise RelrulesError("this line is not part of a record", line, _LAYOUT)
    given_id = _ID.match(line.text)
    rest = line.text[given_id.end() if given_id else 0 :].strip()
    start = line.text.rindex(rest)
    if rest[0] in _QUOTES and rest[-1] in _QUOTES:
        rest, start = rest[1:-1], start + 1
    elif "\t" in rest:
        where = replace(line, column=start + rest.index("\t") + 1, length=1)
        raise RelrulesError("another column follows the sentence", where, _LAYOUT)
    label = _label(record[1], record[1].text) if record[1:] else None
    where = replace(line, column=start + 1, length=len(rest))
    pair = Pair.marked(rest, label, given_id[1] if given_id else default_id, where)
    if labelled and label is None:
        raise RelrulesError("this sentence has no label", where, _LAYOUT)
    return pair


def _label(line: Location, text: str) -> str:
    try:
        return str(Label.parse(text))
    except ValueError as error:
        raise RelrulesError(str(error), line, LABEL_HINT) from None


def read_answers(path: Path, on_bad_row: OnBadRow = refuse) -> dict[str, str]:
    """Labels by id, from an answer file or from a file of labelled pairs."""
    lines = numbered_lines(path)
    answers: dict[str, str] = {}
    rows: list[tuple[Location | None, str, str]] = []
    if any(TAG.search(line.text) for line in lines):
        pairs = read_pairs(path, on_bad_row, labelled=True)
        rows = [(pair.where, str(pair.id), str(pair.label)) for pair in pairs]
    else:
        for line in lines:
            try:
                name, *label = line.text.split(maxsplit=1)
                rows.append((line, name, _label(line, "".join(label))))
            except RelrulesError as error:
                on_bad_row(error)
    for where, name, given in rows:
        if name in answers:
            on_bad_row(RelrulesError(f"id {name} is given twice", where, "keep one of the rows"))
        answers.setdefault(name, given)
    return answers
