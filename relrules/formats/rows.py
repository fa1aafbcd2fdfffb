"""What all readers share: rows with their places, and values checked for their kind."""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from relrules.errors import Location, OnBadRow, RelrulesError, RelrulesWarning
from relrules.labels import BACKWARD, LABEL_HINT, Label, tidy_name
from relrules.records import Relation, Span

T = TypeVar("T")
R = TypeVar("R")

_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,20}|,0{1,2})?(?:[eE]\+?\d\d?)?")


class Row(NamedTuple):
    fields: dict[str, Any]
    where: Location
    id: str  # for a row that gives none


@dataclass(frozen=True, slots=True)
class Request:
    """What one file is read for."""

    on_bad_row: OnBadRow
    annotations: bool  # pairs and relations are wanted, and not only the text
    format: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    id_prefix: str = ""  # before a row's number, where that is its id

    def converted(self, rows: Iterable[T], convert: Callable[[T], R]) -> Iterator[R]:
        """Convert each row, or report it. A fault that has no place gets the row's."""
        for row in rows:
            try:
                record = convert(row)
            except RelrulesError as error:
                where = error.where or getattr(row, "where", None)
                self.on_bad_row(RelrulesError(error.message, where, error.hint))
            else:
                yield record


def note(file_name: str, message: str) -> None:
    """Tell of something that was left out on purpose."""
    warnings.warn(f"{file_name}: {message}", RelrulesWarning, stacklevel=2)


def shown(value: Any) -> str:
    """A user's value, short enough for a message and with no control characters."""
    text = repr(value) if isinstance(value, str) else json.dumps(value, default=str)
    return text if len(text) <= 60 else f"{text[:57]}..."


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def wrong_kind(value: Any, what: str, kind: str) -> RelrulesError:
    if is_blank(value):
        return RelrulesError(f"{what} is missing", hint=f"give it as {kind}")
    return RelrulesError(f"{what} is {shown(value)}, which is not {kind}")


def as_text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise wrong_kind(value, what, "text")
    return value


def as_number(value: Any, what: str) -> int:
    """Spreadsheets and data frames write 12 as "12", 12.0 or 1.2E+01."""
    if type(value) is int:
        return value
    text = str(value).strip()
    if not (_NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer()):
        raise wrong_kind(value, what, "a whole number")
    return int(number)


def as_span(value: Any, what: str) -> Span:
    """From `[start, end]`, or from an object with those keys."""
    if isinstance(value, dict):
        value = [value.get("start"), value.get("end")]
    if not isinstance(value, list) or len(value) != 2:
        raise wrong_kind(value, what, "[start, end]")
    return as_number(value[0], f"the start of {what}"), as_number(value[1], f"the end of {what}")


def as_flag(value: Any, what: str) -> bool:
    """True unless it is said to be false."""
    word = "true" if is_blank(value) else str(value).strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise wrong_kind(value, what, "true or false")
    return word in ("true", "yes", "1")


def as_object(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise wrong_kind(value, what, "an object")
    return value


def as_objects(value: Any, what: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise wrong_kind(value, what, "a list of objects")
    return value


def as_id(value: Any, what: str) -> str | None:
    """Text or a number, as text. None if it is left blank."""
    if isinstance(value, list | dict):
        raise wrong_kind(value, what, "text or a number")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if is_blank(value) else str(value).strip()


def as_name(value: Any, what: str) -> str:
    """The name of a type or a relation."""
    try:
        return tidy_name(as_id(value, f"the {what}") or "", what)
    except ValueError as error:
        raise RelrulesError(str(error)) from None


def as_label(value: Any, where: Location | None = None) -> Label:
    try:
        return Label.parse(as_id(value, "the label") or "")
    except ValueError as error:
        raise RelrulesError(str(error), where, LABEL_HINT) from None


def as_types(first: Any, second: Any) -> tuple[str, str] | None:
    if is_blank(first) and is_blank(second):
        return None
    return as_name(first, "first argument's type"), as_name(second, "second argument's type")


def as_relation(name: Any, first: Span, second: Span) -> Relation:
    """A name may still carry a direction, in which e1 stands for `first`."""
    label = as_label(name)
    if first == second:
        raise RelrulesError(f"{label.relation} joins a span to itself")
    if label.direction == BACKWARD:
        first, second = second, first
    return Relation(label.relation, first, second)
