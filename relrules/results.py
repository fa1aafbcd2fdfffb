"""What comes out: one answer for one pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from relrules.labels import BACKWARD
from relrules.records import Span


@dataclass(frozen=True, slots=True)
class Argument:
    text: str
    start: int
    end: int
    role: str | None = None  # from the relation's signature
    type: str | None = None
    id: str | None = None  # from a term file's second column, or supplied with the span

    def to_dict(self) -> dict[str, Any]:
        known = {name: getattr(self, name) for name in self.__slots__}
        return {name: value for name, value in known.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Result:
    """Offsets count characters of the document's text, end excluded."""

    id: str
    sentence: str
    relation: str
    label: str
    e1: Argument
    e2: Argument
    confidence: float | None  # None where nothing was measured
    decided_by: str  # the id of a cue or rule, "fallback", or "default"
    negated: bool
    hedged: bool
    sentence_start: int = 0
    evidence: Sequence[Span] = ()  # the words that fired
    model: str = ""  # a hash of the files that gave the answer
    extra: Mapping[str, Any] = field(default_factory=dict)  # the document's own fields

    @property
    def arguments(self) -> tuple[Argument, Argument]:
        """In the order of the relation's roles: the cause, and then the effect."""
        return (self.e2, self.e1) if self.label.endswith(BACKWARD) else (self.e1, self.e2)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. An extra field whose name is taken gets the prefix `document_`."""
        row = {name: getattr(self, name) for name in self.__slots__ if name != "extra"}
        row |= {"e1": self.e1.to_dict(), "e2": self.e2.to_dict()}
        row["evidence"] = [list(span) for span in self.evidence]
        return with_extra(row, self.extra)


def with_extra(row: dict[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    for name, value in extra.items():
        while name in row:
            name = f"document_{name}"
        row[name] = value
    return row
