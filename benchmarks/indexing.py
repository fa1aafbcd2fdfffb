"""Indexing and searching against spaCy: python benchmarks/indexing.py [FOLDER]

FOLDER holds .txt.gz files; if it is an index, 100 million tokens of it are searched instead.
Each figure is the wall-clock time of a fresh process. A ratio above 1 is in our favour.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from timing import DATA, RELRULES, STOCK_LOAD, STOCK_PIPE, print_rows, row, sample, seconds

from relrules.corpus.parser import Parser
from relrules.index.folder import MANIFEST

CORPUS = DATA / "corpus"
ONE_SENTENCE = """
from relrules.corpus.parser import Parser
from relrules.corpus.parses import Passage
Parser().parse([Passage("The flood resulted from heavy rain.")])
"""


def repeated(index: Path, folder: Path, tokens: int) -> None:
    """An index of copies of the largest shard."""
    manifest = json.loads((index / MANIFEST).read_bytes())
    largest = max(manifest["shards"], key=lambda entry: entry["tokens"])
    copies = [largest | {"name": str(number)} for number in range(tokens // largest["tokens"])]
    (folder / "shards").mkdir(parents=True)
    for copy in copies:
        original = index / "shards" / f"{largest['name']}.shard"
        shutil.copyfile(original, folder / "shards" / f"{copy['name']}.shard")
    (folder / MANIFEST).write_text(json.dumps(manifest | {"shards": copies}))


def run(corpus: Path = CORPUS, characters: int = 4_000_000) -> list[dict]:
    pipeline, _ = Parser().locate()
    with tempfile.TemporaryDirectory() as scratch:
        text, one, two = (Path(scratch, name) for name in ("text.txt", "one", "two"))
        text.write_text(sample(corpus, characters), encoding="utf-8")
        stock = seconds("-c", STOCK_PIPE, pipeline, text, "ner")
        alone = seconds(*RELRULES, "index", text, "-o", one, "--jobs", 1)
        shared = seconds(*RELRULES, "index", text, "-o", two, "--jobs", 2)
        search = (*RELRULES, "search", "--count")
        importing = seconds("-c", "import spacy", repeats=5)
        return [
            row("index from raw text, one core", "spaCy nlp.pipe without NER", alone, stock),
            row("index from raw text, two cores", "one core", shared, alone),
            row(
                "parse one sentence from a cold start",
                "importing spaCy and loading the model",
                seconds("-c", ONE_SENTENCE, repeats=5),
                seconds("-c", STOCK_LOAD, pipeline, repeats=5),
            ),
            *(
                row(work, "importing spaCy", seconds(*search, pattern, one, repeats=5), importing)
                for work, pattern in [
                    ("search an index", "cause >dobj []"),
                    ("search an index, with arguments", "e1 <nsubj cause >dobj e2"),
                ]
            ),
            row(
                "search raw text for a word",
                "spaCy nlp.pipe without NER",
                seconds(*search, "flood", text, "--jobs", 1),
                stock,
            ),
        ]


def run_large(index: Path) -> list[dict]:
    """Searches of 100 million tokens made from `index`, which takes 5 GB of disk."""
    with tempfile.TemporaryDirectory() as scratch:
        quarter, whole = Path(scratch, "quarter"), Path(scratch, "whole")
        repeated(index, quarter, 25_000_000)
        repeated(index, whole, 100_000_000)
        return [
            row(
                f"count '{pattern}' in 100M tokens",
                "four times its time in 25M",
                seconds(*RELRULES, "search", "--count", pattern, whole, repeats=3),
                seconds(*RELRULES, "search", "--count", pattern, quarter, repeats=3) * 4,
            )
            for pattern in ("flood", '"such as"', "cause >dobj []", "e1 <nsubj cause >dobj e2")
        ]


if __name__ == "__main__":
    given = Path(sys.argv[1]) if sys.argv[1:] else CORPUS
    print_rows(run_large(given) if (given / MANIFEST).exists() else run(given))
