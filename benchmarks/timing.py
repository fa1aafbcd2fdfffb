"""What the timing benchmarks share. A ratio above 1 is in our favour.

Both sides of a row get one core unless it says otherwise, where the system can pin a process.
Neither sees PyTorch: spaCy imports it if it is installed, and that second would flatter our ratios.
"""

import compileall
import gc
import gzip
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import relrules
from relrules.corpus.parser import Parser

DATA = Path(__file__).parents[2] / "shared" / "data"
RELRULES = ("-m", "relrules")
IMPORTING, LOADING, PARSING = "importing spaCy", "loading stock spaCy", "stock spaCy parsing"
STARTS = 9  # runs of a command that mostly starts up

# Its arguments are the pipeline, a file of paragraphs, and the components to leave out.
_STOCK_PIPE = """
import sys, spacy
nlp = spacy.load(sys.argv[1], exclude=sys.argv[3:])
paragraphs = open(sys.argv[2], encoding="utf-8").read().split("\\n\\n")
for doc in nlp.pipe(" ".join(paragraph.split()) for paragraph in paragraphs):
    pass
"""

Command = Sequence[object]  # Python's arguments


@cache
def scratch() -> Path:
    """A folder that lasts as long as the run."""
    scratch.folder = tempfile.TemporaryDirectory()
    return Path(scratch.folder.name)


@cache
def _environment() -> dict[str, str]:
    compileall.compile_dir(Path(relrules.__file__).parent, quiet=1)  # as an installer does
    (hiding := scratch() / "hiding").mkdir()
    (hiding / "torch.py").write_text("raise ImportError")
    return os.environ | {"PYTHONPATH": str(hiding)}


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """For this thread, and the processes and threads that it starts."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(before)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def timed(work: Callable[..., object], *arguments: object, cores: int = 1) -> float:
    """Wall-clock time."""
    gc.collect()
    with on_cores(cores):
        began = time.perf_counter()
        work(*arguments)
        return time.perf_counter() - began


def each_timed(work: Callable[..., object], items: Iterable[object]) -> float:
    """The mean time of a call, after a first one that may load and compile."""
    first, *rest = items
    work(first)
    return timed(lambda: [*map(work, rest)]) / len(rest)


def seconds(*command: object, cores: int = 1) -> float:
    """Of a fresh run of Python."""
    arguments, environment = [sys.executable, *map(str, command)], _environment()
    run = subprocess.run
    return timed(
        lambda: run(arguments, check=True, capture_output=True, env=environment), cores=cores
    )


def in_turn(work: str, ours: Command, peer: str, theirs: Command) -> dict:
    """For short commands: they alternate, so that a slow minute slows both, and medians count."""
    runs = [(seconds(*ours), seconds(*theirs)) for _ in range(STARTS)]
    return row(work, peer, *map(statistics.median, zip(*runs, strict=True)))


def against_importing(work: str, *command: object) -> dict:
    return in_turn(work, (*RELRULES, *command), IMPORTING, ("-c", "import spacy"))


def against_loading(work: str, *command: object) -> dict:
    stock = "-c", "import sys, spacy; spacy.load(sys.argv[1])", pipeline()
    return in_turn(work, (*RELRULES, *command), LOADING, stock)


def pipeline() -> str:
    return Parser().locate()[0]


def written(name: str, text: str) -> Path:
    (path := scratch() / name).write_text(text, encoding="utf-8")
    return path


@cache
def stock_parsing(text: str, *left_out: str) -> float:
    """The time of a fresh process that only parses the text."""
    return seconds("-c", _STOCK_PIPE, pipeline(), written("stock.txt", text), *left_out)


def sample(corpus: Path, characters: int) -> str:
    """An equal share from the end of each file."""
    files = sorted(corpus.glob("*.txt.gz"))
    texts = (gzip.decompress(path.read_bytes()).decode() for path in files)
    return "\n\n".join(text[-characters // len(files) :] for text in texts)


def sentences(corpus: Path, count: int) -> list[str]:
    """Of usual length, from all over the corpus's ends."""
    text = " ".join(sample(corpus, 300_000).split())
    found = re.findall(r"(?<=\. )[A-Z][^.<]{60,200}\.", text)
    return found[:: len(found) // count][:count]


def labelled(data: Path, count: int) -> tuple[Path, list[relrules.Pair], str]:
    """An even share of the SemEval-2010 training pairs: a file, its pairs, and their text."""
    whole = (data / "semeval2010" / "TRAIN_FILE.TXT").read_text(encoding="utf-8")
    entries = whole.strip().split("\n\n")
    path = written(f"{count}-pairs.txt", "\n\n".join(entries[:: len(entries) // count]) + "\n")
    pairs = relrules.read_pairs(path)
    return path, pairs, "\n\n".join(pair.text for pair in pairs)


def poster(bench: object) -> Callable[[str, object], dict]:
    """Posts JSON to a workbench through a client in this process, and decodes the answer."""
    from fastapi.testclient import TestClient

    from relrules.workbench.app import create_app

    client = TestClient(create_app(bench), base_url="http://localhost")
    return lambda route, body: client.post(route, json=body).raise_for_status().json()


def row(work: str, peer: str, ours_s: float, peer_s: float) -> dict:
    return {"work": work, "peer": peer, "ours_s": ours_s, "peer_s": peer_s}


def print_rows(rows: Iterable[dict]) -> None:
    """As rows of a Markdown table."""
    for own in rows:
        line = "| {work} | {ours_s:.3g} s | {peer} | {peer_s:.3g} s | {ratio:.2f}x |"
        print(line.format(**own, ratio=own["peer_s"] / own["ours_s"]), flush=True)


def main(run: Callable[[Path], Iterable[dict]]) -> None:
    warnings.simplefilter("ignore", relrules.RelrulesWarning)  # of thin evidence and seen pairs
    print("| Work | Ours | Peer | Theirs | Ratio |\n|---|---|---|---|---|")
    print_rows(run(Path(sys.argv[1]) if sys.argv[1:] else DATA))
