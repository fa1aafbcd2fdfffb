"""Counting in 100 million tokens, made from an index: python benchmarks/large_index.py INDEX

The copies take 5 GB of disk.
"""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import timing as t

from relrules.index.folder import MANIFEST


def repeated(index: Path, tokens: int) -> Path:
    """An index of copies of the largest shard."""
    folder, manifest = t.scratch() / str(tokens), json.loads((index / MANIFEST).read_bytes())
    largest = max(manifest["shards"], key=lambda entry: entry["tokens"])
    copies = [largest | {"name": str(number)} for number in range(tokens // largest["tokens"])]
    (folder / "shards").mkdir(parents=True)
    for copy in copies:
        original = index / "shards" / f"{largest['name']}.shard"
        shutil.copyfile(original, folder / "shards" / f"{copy['name']}.shard")
    (folder / MANIFEST).write_text(json.dumps(manifest | {"shards": copies}))
    return folder


def run(index: Path) -> Iterator[dict]:
    folders = repeated(index, 100_000_000), repeated(index, 25_000_000)
    for pattern in ("flood", "cause >dobj [isa=event.n.01]", "e1 <nsubj cause >dobj e2"):
        # The first run also verifies the checksums.
        whole, quarter = (
            min(t.seconds(*t.RELRULES, "search", "--count", pattern, folder) for _ in range(3))
            for folder in folders
        )
        work = f"count `{pattern}` in 100M tokens"
        yield t.row(work, "four times its time in 25M", whole, 4 * quarter)


if __name__ == "__main__":
    t.main(run)
