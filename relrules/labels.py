"""Relation labels: `Name(e1,e2)` and `Name(e2,e1)` are directed, a bare `Name` is not."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from relrules.errors import RelrulesError, suggest

FORWARD, BACKWARD = "(e1,e2)", "(e2,e1)"
DEFAULT_NO_RELATION = "Other"

_NO_RELATION_NAMES = ("norelation", "na", "none", "unrelated", "negative", "other")
_DIRECTED = re.compile(r"(.*\S)\s*\(\s*e([12])\s*,\s*e(?!\2)[12]\s*\)", re.IGNORECASE)
_BROKEN_DIRECTION = re.compile(r"\(\s*(e|arg)\d|\b(e|arg)\d\s*\)", re.IGNORECASE)


class Label(NamedTuple):
    relation: str
    direction: str = ""  # FORWARD: e1 fills the first role. Empty: undirected.

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError for an empty label or a mistyped direction.

        >>> str(Label.parse(" Cause-Effect (e2, E1)"))
        'Cause-Effect(e2,e1)'
        """
        text = " ".join(text.split())
        if directed := _DIRECTED.fullmatch(text):
            return cls(directed[1], FORWARD if directed[2] == "1" else BACKWARD)
        if not text or _BROKEN_DIRECTION.search(text):
            raise ValueError(f"cannot read the label '{text}'")
        return cls(text)

    def __str__(self) -> str:
        return self.relation + self.direction

    def flipped(self) -> Self:
        """The same fact, with e1 and e2 changing names."""
        opposite = {FORWARD: BACKWARD, BACKWARD: FORWARD, "": ""}
        return self._replace(direction=opposite[self.direction])


LABEL_HINT = "write a label as Name(e1,e2), Name(e2,e1) or, if it has no direction, Name"


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def means_no_relation(name: str) -> bool:
    """Whether this is a usual name for "no relation", however it is spelt."""
    return _folded(name) in _NO_RELATION_NAMES


def find_no_relation(labels: Iterable[str], chosen: str | None = None) -> str | None:
    """The one label that means "no relation", or None where every pair is related.

    >>> find_no_relation(["treats", "no_relation"])
    'no_relation'
    """
    known = sorted(set(labels))
    if chosen is not None:
        if chosen not in known:
            raise RelrulesError(f"no pair is labelled '{chosen}'", hint=suggest(chosen, known))
        return chosen
    found = [label for label in known if means_no_relation(label)]
    if len(found) > 1:
        raise RelrulesError(
            f"several labels could mean no relation: {', '.join(found)}",
            hint="say which one does with --no-relation",
        )
    return found[0] if found else None
