"""Every timing beside its peer, in about 35 minutes: python benchmarks/speed.py DATA"""

from collections.abc import Iterator
from pathlib import Path

import authoring
import indexing
import interfaces
import learning
import matching
import ripper
from timing import main


def run(data: Path) -> Iterator[dict]:
    for part in (matching, ripper, indexing, interfaces, learning, authoring):
        yield from part.run(data)


if __name__ == "__main__":
    main(run)
