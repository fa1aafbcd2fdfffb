"""Named arrays in one file, which is mapped into memory and not read.

The file holds the arrays, each at a multiple of 64 bytes, then a JSON table of them, then
the table's length and the CRC-32 of all that came before it.
"""

import json
import mmap
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from relrules.arrays import distinct
from relrules.storage import durably_replacing

Arrays = Mapping[str, NDArray[Any]]

_NUMBER = struct.Struct("<I")
_ALIGNMENT = 64
_BLOCK = 1 << 20


def write_arrays(path: Path, arrays: Arrays) -> None:
    """The file appears whole or not at all."""
    table: dict[str, tuple[str, int, int]] = {}
    checksum = 0
    with durably_replacing(path) as file:

        def write(data: bytes) -> None:
            nonlocal checksum
            checksum = zlib.crc32(data, checksum)
            file.write(data)

        for name, array in arrays.items():
            table[name] = (array.dtype.str, len(array), file.tell())
            write(array.tobytes() + bytes(-array.nbytes % _ALIGNMENT))
        listing = json.dumps(table).encode()
        write(listing + _NUMBER.pack(len(listing)))
        file.write(_NUMBER.pack(checksum))


def is_sound(path: Path) -> bool:
    """Whether the file is there and has the checksum that it was written with."""
    try:
        with path.open("rb") as file:
            left, checksum = path.stat().st_size - _NUMBER.size, 0
            while left > 0 and (block := file.read(min(left, _BLOCK))):
                left, checksum = left - len(block), zlib.crc32(block, checksum)
            return file.tell() > 0 and file.read() == _NUMBER.pack(checksum)
    except FileNotFoundError:
        return False


def mapped_arrays(path: Path) -> Arrays:
    """Read-only views of the file, which stays mapped for as long as one of them lives."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    end = len(data) - 2 * _NUMBER.size
    table = json.loads(data[end - _NUMBER.unpack_from(data, end)[0] : end])
    return {name: np.frombuffer(data, *place) for name, place in table.items()}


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
        data, spans = self._data.tobytes(), pairwise(self._bounds.tolist())
        return [data[start:end].decode(errors="surrogatepass") for start, end in spans]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return list, (self._all,)

    def beyond_ascii(self) -> list[str]:
        places = self._bounds.searchsorted(np.flatnonzero(self._data > 127), side="right") - 1
        return [self[place] for place in distinct(places).tolist()]
