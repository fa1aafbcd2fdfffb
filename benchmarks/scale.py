"""Training time and peak memory at 8,000 and 80,000 pairs: python benchmarks/scale.py [DATA]

The larger set adds noun pairs from the corpus, labelled by the shipped model. Each size runs in
a fresh process, after one that fills the parse cache. Peak memory needs a POSIX system.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import DATA, RELRULES, sample

import relrules

PARSE = """
import sys, relrules
relrules.load(patterns=sys.argv[2]).classify(relrules.read_pairs(sys.argv[1]), cached=True)
"""


def corpus_pairs(data: Path, count: int) -> list[relrules.Pair]:
    """The likeliest third keep their relation, and the others count as unrelated."""
    results = relrules.load().extract(sample(data / "corpus", 45 * count), min_confidence=0)
    results = sorted(results, key=lambda result: -(result.confidence or 1))[:count]
    return [
        relrules.Pair(
            result.sentence,
            *(
                (a.start - result.sentence_start, a.end - result.sentence_start)
                for a in (result.e1, result.e2)
            ),
            result.label if rank < count // 3 else "Other",
        )
        for rank, result in enumerate(results)
    ]


def write(pairs: list[relrules.Pair], path: Path) -> None:
    """As OpenNRE lines."""
    with path.open("w", encoding="utf-8") as file:
        for pair in pairs:
            h, t = ({"name": pair.text[a:b], "pos": [a, b]} for a, b in (pair.e1, pair.e2))
            file.write(
                json.dumps({"text": pair.text, "h": h, "t": t, "relation": pair.label}) + "\n"
            )


if __name__ == "__main__":
    data = Path(sys.argv[1]) if sys.argv[1:] else DATA
    pairs = relrules.read_pairs(data / "semeval2010" / "TRAIN_FILE.TXT")
    with tempfile.TemporaryDirectory() as scratch:
        for own in (pairs, pairs + corpus_pairs(data, 72_000)):
            write(own, path := Path(scratch, f"{len(own)}.jsonl"))
            cues = Path(__file__).parents[1] / "examples" / "seeds"
            subprocess.run([sys.executable, "-c", PARSE, path, cues], check=True)
            began = time.perf_counter()
            command = [sys.executable, *RELRULES, "train", path, "-o", path.with_suffix("")]
            _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
            assert status == 0
            wall, cpu = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
            peak = f"peak {usage.ru_maxrss / 1e6:.2f} GB"
            print(f"{len(own):,} pairs: {wall:.0f} s, {cpu:.0f} s of CPU; {peak}", flush=True)
