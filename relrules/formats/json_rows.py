"""The objects of a JSON file: one to a line, in a list, or spread over lines. Read as a stream."""

import io
import json
import math
import re
from collections.abc import Iterator
from typing import Any

from relrules.errors import Location, RelrulesError
from relrules.formats.rows import Request, Row
from relrules.formats.text import ROW_LIMIT, InputFile

DEPTH_LIMIT = 100

_SHAPE = 'each row is one object, such as {"id": "1", "text": "Fog caused the delay."}'
_NOTES = r"(?:[\s\ufeff\0\x1a,]++|(?:```|//)[^\r\n]*+)*+"  # also code fences and comments
_START = re.compile(rf'{_NOTES}(?:\[{_NOTES})?\{{\s*["\'}}]|\s*\[\s*\]\s*$')
_BETWEEN = re.compile(_NOTES)
_SURROGATE = re.compile("[\ud800-\udfff]")
_SUSPECT = re.compile(r"\\u[dD]|\d[eE]\+?\d{3}")  # a surrogate, or a number that overflows
_EXCERPT = 400  # characters of a line that are kept to show
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # data frames write blanks as NaN


def is_json(file: InputFile) -> bool:
    return file.suffix in (".json", ".jsonl", ".ndjson") or bool(_START.match(file.head))


def json_rows(file: InputFile, request: Request) -> Iterator[Row]:
    stream, number, in_list = _Stream(file), 0, False
    while character := stream.next_character():
        if character == ("]" if in_list else "[") and (
            in_list or stream.opens_list(or_empty=not number)
        ):
            in_list = not in_list
            stream.move_to(stream.at + 1)
            continue
        number += 1
        where = stream.place()
        try:
            fields = stream.read_object()
        except RelrulesError as error:
            lost = "" if stream.skip_row() else ", so the rest of its line is not read"
            request.on_bad_row(RelrulesError(error.message + lost, error.where or where, _SHAPE))
            if lost:
                in_list = False
        else:
            yield Row(fields, where, f"{request.id_prefix}{number}")
    if in_list:
        message = "the file ends before its list does, so rows may be missing"
        request.on_bad_row(RelrulesError(message, stream.place(), "export the file again"))


class _Stream:
    """A window on the text. `at` is the place reached in it, at `line` and `column` of the file."""

    def __init__(self, file: InputFile):
        self._name, self._pieces = file.name, file.pieces()
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)
        self.text, self.at, self.line, self.column = "", 0, 1, 1

    def _extend(self) -> bool:
        """Double what lies ahead, so that a long row is parsed only a few times."""
        dropped = max(0, self.at - _EXCERPT)
        parts, wanted = [self.text[dropped:]], len(self.text) - self.at
        self.at -= dropped
        for piece in self._pieces:
            parts.append(self._newlines.decode(piece))
            if (wanted := wanted - len(piece)) <= 0:
                break
        self.text = "".join(parts)
        return len(parts) > 1

    def _position(self, index: int) -> tuple[int, int]:
        if breaks := self.text.count("\n", self.at, index):
            return self.line + breaks, index - self.text.rindex("\n", self.at, index)
        return self.line, self.column + index - self.at

    def move_to(self, index: int) -> None:
        self.line, self.column = self._position(index)
        self.at = index

    def place(self, index: int | None = None) -> Location:
        index = self.at if index is None else index
        line, column = self._position(index)
        start = index - column + 1
        text = self.text[start : start + _EXCERPT].partition("\n")[0] if column < _EXCERPT else ""
        return Location(self._name, line, column, 1, text)

    def _after_notes(self, index: int) -> int:
        found = _BETWEEN.match(self.text, index)
        return found.end() if found else index

    def next_character(self) -> str:
        """Move on to the next value or bracket, and keep some text in view after it."""
        while len(self.text) - (end := self._after_notes(self.at)) < _EXCERPT:
            # Let go of blank text, but not of the start of a comment that may go on.
            begun = max(self.at, self.text.rfind("\n", self.at, end) + 1)
            self.move_to(end if end - begun > ROW_LIMIT else begun)
            if not self._extend():
                break
        self.move_to(self._after_notes(self.at))
        return self.text[self.at : self.at + 1]

    def opens_list(self, *, or_empty: bool) -> bool:
        """Whether this bracket holds rows, as against being a row of the wrong kind."""
        return self.text.startswith(("{", "]") if or_empty else "{", self._after_notes(self.at + 1))

    def read_object(self) -> dict[str, Any]:
        if self.text[self.at] != "{":
            raise RelrulesError("this row is not a JSON object")
        while True:
            try:
                fields, end = _DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                fault = self._syntax_fault(error)
                is_cut = error.msg.startswith("Unterminated") or len(self.text) - error.pos < 10
                if is_cut:
                    _check_length(len(self.text) - self.at)
                if not (is_cut and self._extend()):
                    raise fault from None
            except RecursionError:
                raise _too_deep() from None
            except ValueError:
                raise RelrulesError("this row holds a number of thousands of digits") from None
            else:
                _check_length(end - self.at)
                brackets = sum(self.text.count(bracket, self.at, end) for bracket in "[{")
                if brackets > DEPTH_LIMIT or _SUSPECT.search(self.text, self.at, end):
                    fields = _writable(fields, DEPTH_LIMIT)
                self.move_to(end)
                return fields

    def _syntax_fault(self, error: json.JSONDecodeError) -> RelrulesError:
        index, reason = error.pos, error.msg.lower().removesuffix(" at").removesuffix(" starting")
        before = self.text[self.at : index].rstrip()
        ahead = self.text[index : index + 1]
        line_end = self.text.find("\n", self.at, index)
        if line_end > self.at + 1 and not self.text.startswith((" ", "\t"), line_end + 1):
            # The row ran on into the line of the next.
            before, ahead = self.text[self.at : line_end].rstrip(), "\n"
        if ahead in ("", "\n"):
            index, reason = self.at + len(before) - 1, "the row stops before it is complete"
        elif before.endswith(",") and ahead in "]}":
            index, reason = self.at + len(before) - 1, "a comma follows the last item"
        return RelrulesError(f"this is not JSON: {reason}", self.place(index))

    def skip_row(self) -> bool:
        """Go to the next line that is indented no further. False if rows may be lost by that."""
        indent = self.place().text[: self.column - 1]
        starts_line = self.column == 1 or indent.isspace()
        if self.text.startswith("{\n", self.at):  # one value to a line
            following = re.compile(rf"\n(?=[ \t]{{0,{min(self.column - 1, 80)}}}[{{\]])")
        else:
            following = re.compile(r"\n")
        while not (found := following.search(self.text, self.at)):
            self.move_to(max(self.at, len(self.text) - 100))
            if not self._extend():
                break
        self.move_to(found.end() if found else len(self.text))
        return starts_line


def _check_length(length: int) -> None:
    if length > ROW_LIMIT:
        raise RelrulesError(f"this row has over {ROW_LIMIT:,} characters")


def _too_deep() -> RelrulesError:
    return RelrulesError(f"this row is nested over {DEPTH_LIMIT} levels deep")


def _writable(value: Any, depth: int) -> Any:
    """Replace what could not be written out again. Strings keep their length."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, list | dict) and not depth:
        raise _too_deep()
    if isinstance(value, list):
        return [_writable(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {_writable(key, 0): _writable(item, depth - 1) for key, item in value.items()}
    return None if isinstance(value, float) and math.isinf(value) else value
