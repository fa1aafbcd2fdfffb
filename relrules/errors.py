"""Errors that carry their place, cause and a way out as data, for any front end to draw."""

import difflib
from collections.abc import Callable, Iterable
from dataclasses import dataclass

_EXCERPT_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a user's input. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    length: int = 1
    text: str = ""  # the whole line

    def __str__(self) -> str:
        return ":".join([self.file, *(str(n) for n in (self.line, self.column) if n)])

    def excerpt(self) -> list[str]:
        """The line, cut to a readable width, and a marker under the place."""
        if not (self.text and self.column):
            return []
        skipped = max(0, self.column - _EXCERPT_WIDTH + 20)
        shown = self.text[skipped : skipped + _EXCERPT_WIDTH].replace("\t", " ")
        indent = self.column - 1 - skipped
        marker = " " * indent + "^" * max(1, min(self.length, len(shown) - indent))
        return [f"{self.line:>4} | {shown}", f"{'':>{max(4, len(str(self.line)))}} | {marker}"]


class RelrulesError(Exception):
    """Bad input, or a resource that cannot be had. Anything else raised is a bug."""

    def __init__(self, message: str, where: Location | None = None, hint: str | None = None):
        super().__init__(message, where, hint)
        self.message, self.where, self.hint = message, where, hint

    def __str__(self) -> str:
        lines = [self.message]
        if self.where:
            lines = [f"{self.where}: {self.message}", *self.where.excerpt()]
        if self.hint:
            lines.append(f"hint: {self.hint}")
        return "\n".join(lines)


class RelrulesWarning(UserWarning):
    """Something that the user should know, and that leaves the results right."""


class SkippedWarning(RelrulesWarning):
    """A part of the input was past a limit, and has no results."""


OnBadRow = Callable[[RelrulesError], None]
"""Told of each unusable row. The row is skipped, unless the function raises."""


def refuse(error: RelrulesError) -> None:
    """The default for bad rows: stop, so that none is dropped unseen."""
    raise error


def suggest(given: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """Name the nearest known spelling; failing that say `otherwise`, or list what is known.

    >>> suggest("lema", ["word", "lemma"])
    "did you mean 'lemma'?"
    >>> suggest("colour", ["word", "lemma"])
    'choose from: word, lemma'
    """
    by_folded = {name.lower(): name for name in known}
    if near := difflib.get_close_matches(given.lower(), by_folded, n=1, cutoff=0.7):
        return f"did you mean '{by_folded[near[0]]}'?"
    return otherwise or f"choose from: {', '.join(by_folded.values())}"
