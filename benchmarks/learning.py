"""Training and scoring, with the parses cached: python benchmarks/learning.py DATA

The peer is the stock `en_core_web_sm` only parsing the pairs' sentences.
"""

from collections.abc import Iterator
from pathlib import Path

import timing as t

import relrules


def run(data: Path) -> Iterator[dict]:
    for count in (800, 8_000):
        (path, pairs, text), folder = t.labelled(data, count), t.scratch() / f"model-{count}"
        relrules.evaluate(pairs, relrules.train(pairs, folder))  # fills the caches
        times = {
            "`train`": t.seconds(*t.RELRULES, "train", path, "-o", f"{folder}-command"),
            "`relrules.train`": t.timed(relrules.train, pairs, f"{folder}-python"),
            "`evaluate`": t.seconds(*t.RELRULES, "evaluate", path, "--model", folder),
            "`relrules.evaluate`": t.timed(relrules.evaluate, pairs, relrules.load(folder)),
        }
        for name, ours in times.items():
            yield t.row(f"{name}, {count:,} pairs", t.PARSING, ours, t.stock_parsing(text))


if __name__ == "__main__":
    t.main(run)
