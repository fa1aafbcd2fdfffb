"""Marked pairs in the SemEval-2010 and 2007 formats, and answer files of `ID<TAB>LABEL` lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path

from relrules.errors import Location, OnBadRow, RelrulesError, refuse
from relrules.formats.columns import DIRECTED
from relrules.formats.rows import Request, as_label
from relrules.formats.semeval2007 import is_question, with_question
from relrules.formats.text import InputFile, numbered_lines
from relrules.labels import escaped
from relrules.records import TAG, Pair

_QUOTES = '"“”„'
_ID = re.compile(rf"\s*+([^\s<{_QUOTES}]++)(?:[^\S\t]*+\t\s*+|\s++(?=[{_QUOTES}]))")
_NUMBERED = re.compile(r"(?=\D*+\d)[\w.:#/-]++")
_COMMENT = re.compile(r"\s*+(?:comment\s*+:|```)", re.IGNORECASE)
_LAYOUT = (
    'a record is 1<TAB>"The <e1>lid</e1> of the <e2>jar</e2>", with its label on the next line'
)
_WRAP_LIMIT = 200  # lines that one sentence may be wrapped over


def semeval_pairs(file: InputFile, request: Request) -> Iterator[Pair]:
    """Ids, quotes, labels and comments are optional, and a title may stand above the records."""
    if not TAG.search(file.head):
        raise file.fault("the file holds no sentence with <e1> and <e2> marks", _LAYOUT)
    lines = dropwhile(lambda line: _is_title(line.text), _unwrapped(numbered_lines(file)))
    records = enumerate(_records(lines), 1)
    return request.converted(records, lambda row: _pair(row[1], f"{request.id_prefix}{row[0]}"))


def opens_quoted_record(line: str) -> bool:
    """Whether this is a sentence in quotes after a number, and nothing more."""
    found = _ID.match(line)
    if not found or not _NUMBERED.fullmatch(found[1]):
        return False
    rest = line[found.end() :].strip()
    return rest.startswith(tuple(_QUOTES)) and "\t" not in rest


def _given_id(line: str) -> re.Match[str] | None:
    """With no tab, only a number or a sentence in quotes shows that the first word is an id."""
    found = _ID.match(line)
    if found and ("\t" in found[0] or found[1].isdigit() or _ends_quoted(line)):
        return found
    return None


def _ends_quoted(line: str) -> bool:
    return line.rstrip().endswith(tuple(_QUOTES))


def _opens_record(line: str) -> bool:
    return bool(TAG.search(line) or ((found := _given_id(line)) and line[found.end() :].strip()))


def _is_title(line: str) -> bool:
    return not (TAG.search(line) or opens_quoted_record(line) or DIRECTED.search(line))


def _unwrapped(lines: Iterable[Location]) -> Iterator[Location]:
    """Join the lines of a sentence whose quote closes further down. Each break becomes a space."""
    held: list[Location] = []
    for line in lines:
        goes_on = held and line.line == held[-1].line + 1 and len(held) < _WRAP_LIMIT
        if not goes_on or _is_no_sentence(line.text) or opens_quoted_record(line.text):
            yield from held
            held = []
        if held and _ends_quoted(line.text):
            yield replace(held[0], text=" ".join(part.text.strip() for part in [*held, line]))
            held = []
        elif held or (opens_quoted_record(line.text) and not _ends_quoted(line.text)):
            held.append(line)
        else:
            yield line
    yield from held


def _is_no_sentence(line: str) -> bool:
    return bool(_COMMENT.match(line) or DIRECTED.search(line))


def _records(lines: Iterable[Location]) -> Iterator[list[Location]]:
    """A sentence's line, and the line of its label if it has one. A stray line stands alone."""
    record: list[Location] = []
    comment_line = -1
    for line in lines:
        text = line.text
        awaits_label = len(record) == 1 and _opens_record(record[0].text)
        opens = _opens_record(text) and not is_question(text)
        runs_on = line.line == comment_line + 1 and not opens and not _is_no_sentence(text)
        if _COMMENT.match(text) or (runs_on and not awaits_label):
            comment_line = line.line
        elif not opens and (awaits_label or _goes_on_asking(record, line)):
            record.append(line)
        else:
            if record:
                yield record
            record = [line]
    if record:
        yield record


def _goes_on_asking(record: list[Location], line: Location) -> bool:
    """SemEval-2007's second line is long enough to have been wrapped."""
    is_next = 1 < len(record) < _WRAP_LIMIT and line.line == record[-1].line + 1
    return is_next and is_question(record[1].text)


def _pair(record: list[Location], default_id: str) -> Pair:
    line = record[0]
    if not _opens_record(line.text):
        raise RelrulesError("this line is not part of a record", line, _LAYOUT)
    given_id = _given_id(line.text)
    rest = line.text[given_id.end() if given_id else 0 :].strip()
    start = line.text.rindex(rest)
    if rest[0] in _QUOTES and rest[-1] in _QUOTES and not re.search('"\t', rest):
        rest, start = rest[1:-1], start + 1
    elif "\t" in rest:
        where = replace(line, column=start + rest.index("\t") + 1, length=1)
        raise RelrulesError("another column follows the sentence", where, _LAYOUT)
    where = replace(line, column=start + 1, length=len(rest))
    pair = Pair.marked(rest, None, given_id[1] if given_id else default_id, where)
    if not record[1:]:
        return pair
    if is_question(record[1].text):
        return with_question(pair, " ".join(part.text for part in record[1:]), record[1])
    return replace(pair, label=str(as_label(record[1].text, record[1])))


def read_answers(path: Path, on_bad_row: OnBadRow = refuse) -> dict[str, str]:
    """Labels by id, from an answer file or from a file of labelled pairs."""
    file, request = InputFile(path), Request(on_bad_row, annotations=True)
    rows: Iterable[tuple[Location | None, str, str | None]]
    if TAG.search(file.head):
        rows = ((pair.where, str(pair.id), pair.label) for pair in semeval_pairs(file, request))
    else:
        rows = request.converted(numbered_lines(file), _answer)
    answers: dict[str, str] = {}
    for where, name, label in rows:
        if label is None:
            on_bad_row(RelrulesError("this sentence has no label", where, _LAYOUT))
        elif name in answers:
            on_bad_row(RelrulesError(f"id {name} is given twice", where, "keep one of the rows"))
        else:
            answers[name] = label
    return answers


def _answer(line: Location) -> tuple[Location, str, str]:
    name, *label = line.text.split(maxsplit=1)
    return line, escaped(name), str(as_label("".join(label), line))
