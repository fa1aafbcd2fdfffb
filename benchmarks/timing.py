"""What the timing benchmarks share. A ratio above 1 is in our favour."""

import gzip
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).parents[2] / "shared" / "data"
RELRULES = ("-m", "relrules")
STOCK_LOAD = "import sys, spacy; spacy.load(sys.argv[1])"
# Its arguments are the pipeline, a file of paragraphs, and the components to leave out.
STOCK_PIPE = """
import sys, spacy
nlp = spacy.load(sys.argv[1], exclude=sys.argv[3:])
paragraphs = open(sys.argv[2], encoding="utf-8").read().split("\\n\\n")
for doc in nlp.pipe(" ".join(paragraph.split()) for paragraph in paragraphs):
    pass
"""


def seconds(*arguments: object, repeats: int = 1) -> float:
    """The best wall-clock time of some fresh runs of Python."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return min(times)


def sample(corpus: Path, characters: int) -> str:
    """An equal share from the end of each file; the parser was tuned on their beginnings."""
    files = sorted(corpus.glob("*.txt.gz"))
    texts = (gzip.decompress(path.read_bytes()).decode() for path in files)
    return "\n\n".join(text[-characters // len(files) :] for text in texts)


def row(work: str, peer: str, ours_s: float, peer_s: float) -> dict:
    return {
        "work": work,
        "peer": peer,
        "ours_s": ours_s,
        "peer_s": peer_s,
        "ratio": peer_s / ours_s,
    }


def print_rows(rows: Iterable[dict]) -> None:
    """As rows of a Markdown table."""
    for own in rows:
        line = "| {work} | {ours_s:.3g} s | {peer} | {peer_s:.3g} s | {ratio:.2f}x |"
        print(line.format(**own), flush=True)
