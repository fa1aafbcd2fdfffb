"""Named arrays in one file, which is mapped into memory and not read.

The file holds the arrays, each at a multiple of 64 bytes, then a JSON table of them, then
the table's length and the CRC-32 of all that came before it.
"""

import json
import mmap
import struct
import zlib
from pathlib import Path

import numpy as np

from relrules.corpus.stored_strings import Arrays
from relrules.storage import durably_replacing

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
