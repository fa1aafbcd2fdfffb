"""The fillers of a template's shape as lines of text, and finding a filling among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise, repeat
from typing import Any

import numpy as np

from relrules.arrays import Ints

Fillers = Sequence[tuple[str, ...]]

_SCANS = 40  # through the stored lines, which together cost about as much as a table of them


@dataclass(frozen=True, eq=False)
class StoredFillers(Fillers):
    """Some of the lines of a text, each with a filling's fillers joined by tabs."""

    text: bytes
    breaks: Ints  # the places of the line break before each line, and of that after the last

    @classmethod
    def of_shapes(cls, packed: memoryview, sizes: Ints) -> list["StoredFillers"]:
        """From the lines of several shapes, which have these numbers of them."""
        text = b"\n" + packed
        text.decode()  # damage must show now
        breaks = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        bounds = pairwise([0, *sizes.cumsum().tolist()])
        return [cls(text, breaks[first : last + 1]) for first, last in bounds]

    @cached_property
    def lines(self) -> list[str]:
        return self.text[self.breaks[0] : self.breaks[-1]].decode().split("\n")[1:]

    def place(self, line: str) -> int:
        wanted = f"\n{line}\n".encode(errors="surrogatepass")
        found = self.text.find(wanted, self.breaks[0], self.breaks[-1] + 1)
        return -1 if found < 0 or "\n" in line else int(self.breaks.searchsorted(found))

    def __len__(self) -> int:
        return len(self.breaks) - 1

    def __getitem__(self, index: Any) -> Any:
        return tuple(line.split("\t")) if (line := self.lines[index]) else ()


def lines_of(fillers: Fillers) -> Iterable[str]:
    return fillers.lines if isinstance(fillers, StoredFillers) else map("\t".join, fillers)


class Finder:
    """Finds the columns of one shape, which are numbered from `start`."""

    def __init__(self, fillers: Fillers, start: int):
        self._fillers, self._start, self._asked = fillers, start, 0

    def columns(self, wanted: Fillers) -> Iterable[int]:
        """-1 for a filling that has none."""
        self._asked += len(wanted)
        lines = lines_of(wanted)
        if self._asked <= _SCANS and isinstance(self._fillers, StoredFillers):
            places = map(self._fillers.place, lines)
            return [-1 if place < 0 else self._start + place for place in places]
        return map(self._table.get, lines, repeat(-1))

    @cached_property
    def _table(self) -> dict[str, int]:
        return dict(zip(lines_of(self._fillers), count(self._start)))
