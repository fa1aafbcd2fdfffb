"""Many strings as two arrays: their UTF-8 bytes, and where each one starts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from relrules.arrays import Ints, distinct

Arrays = Mapping[str, NDArray[Any]]


def string_arrays(name: str, strings: Iterable[str]) -> Arrays:
    """What `StoredStrings` reads."""
    encoded = [string.encode(errors="surrogatepass") for string in strings]
    bounds = np.cumsum([0, *map(len, encoded)])
    data = np.frombuffer(b"".join(encoded), np.uint8)
    return {
        f"{name}.utf8": data,
        f"{name}.bounds": bounds.astype(np.min_scalar_type(-bounds[-1] - 1)),
    }


class StoredStrings(Sequence[str]):
    """Strings that are decoded only when asked for, so that a bisection reads a dozen."""

    def __init__(self, arrays: Arrays, name: str):
        self._data, self._bounds = arrays[f"{name}.utf8"], arrays[f"{name}.bounds"]
        self._bytes, self._bound = self._data.data, self._bounds.item
        self._places = range(len(self._bounds) - 1)

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return self._all[index]
        place = self._places[index]
        piece = self._bytes[self._bound(place) : self._bound(place + 1)]
        return str(piece, "utf-8", "surrogatepass")

    @cached_property
    def _all(self) -> list[str]:
        return self.at(np.arange(len(self)))

    def at(self, places: Ints) -> list[str]:
        spans = zip(self._bounds[places].tolist(), self._bounds[1:][places].tolist(), strict=True)
        data = self._bytes
        return [str(data[start:end], "utf-8", "surrogatepass") for start, end in spans]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return list, (self._all,)

    def beyond_ascii(self) -> list[str]:
        places = self._bounds.searchsorted(np.flatnonzero(self._data > 127), side="right") - 1
        return self.at(distinct(places))
