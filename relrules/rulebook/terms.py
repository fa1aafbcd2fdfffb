"""Term lists, looked up in the user's own text before it is parsed."""

import re
from collections.abc import Iterable, Iterator

from relrules.syntax.spelling import folded

# A word keeps its loose accents and soft hyphens, so that a term never ends inside one.
_UNIT = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad])*|\S")


def _key(unit: str) -> str:
    return unit.lower() if unit.isascii() else folded(unit).replace("\u00ad", "")


class Terms:
    """Literal phrases, in any case and with any spacing.

    >>> terms = Terms()
    >>> terms.add(["liver", "Liver  failure\\tC17"])
    >>> list(terms.find("Acute LIVER FAILURE, not delivery"))
    [(6, 19, 'C17')]
    """

    def __init__(self) -> None:
        self._ids: dict[str, str | None] = {}
        self._longest: dict[str, int] = {}  # in units, by a term's first unit

    def __len__(self) -> int:
        return len(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terms) and self._ids == other._ids

    def __contains__(self, term: str) -> bool:
        return " ".join(map(_key, _UNIT.findall(term))) in self._ids

    def add(self, lines: Iterable[str]) -> None:
        """Each line is a term, and after a tab perhaps its id. The first id given stays."""
        for line in lines:
            term, _, rest = line.strip().partition("\t")
            if term.isascii():
                units = _UNIT.findall(term.lower())
            else:
                units = [*map(_key, _UNIT.findall(term))]
            if any(unit[0].isalnum() for unit in units):
                key = " ".join(units)
                self._ids[key] = self._ids.get(key) or rest.partition("\t")[0].strip() or None
                if len(units) > self._longest.get(units[0], 0):
                    self._longest[units[0]] = len(units)

    def find(self, text: str) -> Iterator[tuple[int, int, str | None]]:
        """The start, end and id of each longest match, from left to right."""
        found = [*_UNIT.finditer(text)]
        units = [_key(unit[0]) for unit in found]
        free = 0
        for start, unit in enumerate(units):
            if start >= free and (longest := self._longest.get(unit)):
                for stop in range(min(start + longest, len(units)), start, -1):
                    if (key := " ".join(units[start:stop])) in self._ids:
                        yield found[start].start(), found[stop - 1].end(), self._ids[key]
                        free = stop
                        break
