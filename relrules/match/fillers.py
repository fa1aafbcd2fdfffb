"""The fillers of a template's shape as lines of text, and finding a filling among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import Any

import numpy as np

from relrules.arrays import Ints

Fillers = Sequence[tuple[str, ...]]

_SCANS = 40  # through the stored lines, which together cost about as much as a table of them


@dataclass(frozen=True)
class StoredFillers(Fillers):
    """They are split only if asked for."""

    text: bytes  # a line for each filling, with its fillers joined by tabs; it starts with a break
    size: int

    @classmethod
    def of_shapes(cls, packed: bytes, sizes: Ints) -> list["StoredFillers"]:
        """From the lines of several shapes, which have these numbers of them."""
        packed.decode()  # damage must show now
        text = b"\n" + packed
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))[sizes.cumsum()].tolist()
        spans = zip([0, *ends], ends, sizes.tolist(), strict=False)
        return [cls(text[start : end + 1], size) for start, end, size in spans]

    @cached_property
    def lines(self) -> list[str]:
        return self.text.decode().split("\n")[1:-1]

    def place(self, line: str) -> int:
        found = self.text.find(f"\n{line}\n".encode(errors="surrogatepass"))
        return -1 if found < 0 or "\n" in line else self.text.count(b"\n", 0, found)

    def __len__(self) -> int:
        return self.size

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
        if self._asked <= _SCANS and isinstance(self._fillers, StoredFillers):
            places = map(self._fillers.place, lines_of(wanted))
            return [-1 if place < 0 else self._start + place for place in places]
        return map(self._table.get, map("\t".join, wanted), repeat(-1))

    @cached_property
    def _table(self) -> dict[str, int]:
        return dict(zip(lines_of(self._fillers), count(self._start)))
