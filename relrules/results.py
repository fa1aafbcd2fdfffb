"""What comes out: one answer for one pair."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from relrules.labels import BACKWARD
from relrules.records import Span

if TYPE_CHECKING:
    import pandas

_ARGUMENT_COLUMNS = ("", "_start", "_end", "_role", "_type", "_id")
_SENTENCES_OF_A_TRIPLE = 3
FLAT_COLUMNS = (
    *("id", "relation", "first", "second", "negated", "hedged", "confidence", "decided_by"),
    *("sentence", "label", *(name + part for name in ("e1", "e2") for part in _ARGUMENT_COLUMNS)),
    *("sentence_start", "evidence", "model", "extra"),
)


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

    @property
    def qualifiers(self) -> list[str]:
        """Which of "negated" and "hedged" hold. Every output shows them."""
        return [mark for mark in ("negated", "hedged") if getattr(self, mark)]

    def to_flat_dict(self) -> dict[str, Any]:
        """A table's row, with FLAT_COLUMNS. `first` and `second` go by role."""
        row = {name: getattr(self, name) for name in self.__slots__}
        row |= {"extra": dict(self.extra) or None}
        row["first"], row["second"] = (argument.text for argument in self.arguments)
        for name, argument in (("e1", self.e1), ("e2", self.e2)):
            row |= {
                name + part: getattr(argument, part[1:] or "text") for part in _ARGUMENT_COLUMNS
            }
        return {name: row[name] for name in FLAT_COLUMNS}

    def _repr_html_(self) -> str:
        return Results([self])._repr_html_()

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. An extra field whose name is taken gets the prefix `document_`."""
        row = {name: getattr(self, name) for name in self.__slots__ if name != "extra"}
        row |= {"e1": self.e1.to_dict(), "e2": self.e2.to_dict()}
        row["evidence"] = [list(span) for span in self.evidence]
        return with_extra(row, self.extra)

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Result":
        """Read the JSON form back."""
        own = {name: row[name] for name in cls.__slots__ if name != "extra"}
        extra = {name: value for name, value in row.items() if name not in own}
        own |= {side: Argument(**row[side]) for side in ("e1", "e2")}
        own["evidence"] = [*map(tuple, row["evidence"])]
        return cls(**own, extra=extra)


def with_extra(row: dict[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    for name, value in extra.items():
        while name in row:
            name = f"document_{name}"
        row[name] = value
    return row


class Results(list[Result]):
    """A list that also converts to a DataFrame and draws itself in a notebook."""

    def to_frame(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame([r.to_flat_dict() for r in self], columns=[*FLAT_COLUMNS])

    def triples(self) -> list[dict[str, Any]]:
        return triples(self)

    def _repr_html_(self) -> str:
        from relrules.drawing import fragment

        return fragment(self)


def triples(results: Iterable[Result]) -> list[dict[str, Any]]:
    """Distinct statements, commonest first. A denied or hedged one is kept apart from the plain."""
    rows: dict[tuple[Any, ...], dict[str, Any]] = {}
    for result in results:
        first, second = (" ".join(argument.text.lower().split()) for argument in result.arguments)
        ids = [argument.id for argument in result.arguments]
        names = [ids[0] or first, ids[1] or second]
        if result.label == result.relation:  # it has no direction
            names.sort()
        row = rows.setdefault(
            (*names, result.relation, result.negated, result.hedged),
            {"first": first, "relation": result.relation, "second": second}
            | {"negated": result.negated, "hedged": result.hedged, "count": 0, "confidence": None}
            | {"first_id": ids[0], "second_id": ids[1], "evidence": []},
        )
        row["count"] += 1
        if result.confidence is not None:
            row["confidence"] = max(row["confidence"] or 0, result.confidence)
        shown = {"id": result.id, "start": result.sentence_start, "sentence": result.sentence}
        if len(row["evidence"]) < _SENTENCES_OF_A_TRIPLE and shown not in row["evidence"]:
            row["evidence"].append(shown)
    return sorted(rows.values(), key=lambda row: (-row["count"], -(row["confidence"] or 0)))
