"""Extracting, classifying and training, through each interface: python benchmarks/interfaces.py

Each runs on one sentence, on a usual input and on ten times that. Peers are the stock
`en_core_web_sm` only parsing the same text, on as many cores. Commands are fresh processes.
"""

import gc
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import spacy
from fastapi.testclient import TestClient
from timing import DATA, RELRULES, STOCK_LOAD, STOCK_PIPE, print_rows, row, sample, seconds

import relrules
from relrules.corpus.parser import Parser
from relrules.workbench.app import create_app
from relrules.workbench.bench import Bench
from relrules.workbench.project import Project

USUAL = 300_000  # characters
ONE_AT_A_TIME = 100  # sentences
STOCK = "stock spaCy parsing"


def timed(work: Callable[[], object]) -> float:
    gc.collect()
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def commands(data: Path, pipeline: str, scratch: Path) -> Iterator[dict]:
    importing = seconds("-c", "import spacy", repeats=5)
    for command in ("--help", "rules"):
        yield row(
            f"`{command}`", "importing spaCy", seconds(*RELRULES, command, repeats=5), importing
        )
    loading = seconds("-c", STOCK_LOAD, pipeline, repeats=5)
    for command, sentence in (
        ("extract", "The flood resulted from heavy rain."),
        ("classify", "The <e1>flood</e1> resulted from heavy <e2>rain</e2>."),
    ):
        (text := scratch / "one.txt").write_text(sentence)
        ours = seconds(*RELRULES, command, text, repeats=5)
        yield row(f"`{command}`, one sentence", "loading stock spaCy", ours, loading)
    for size in (USUAL, 10 * USUAL):
        text.write_text(sample(data / "corpus", size), encoding="utf-8")
        alone = seconds(*RELRULES, "extract", text, "--jobs", 1)
        yield row(
            f"`extract`, {size:,} characters",
            STOCK,
            alone,
            seconds("-c", STOCK_PIPE, pipeline, text),
        )
    shared = seconds(*RELRULES, "extract", text, "--jobs", 2)
    yield row(f"`extract`, {size:,} characters, two cores", "one core", shared, alone)

    pairs = data / "semeval2010" / "TRAIN_FILE.TXT"
    text.write_text("\n\n".join(pair.text for pair in relrules.read_pairs(pairs)), encoding="utf-8")
    stock = seconds("-c", STOCK_PIPE, pipeline, text)
    yield row("`classify`, 8,000 pairs", STOCK, seconds(*RELRULES, "classify", pairs), stock)
    seconds(*RELRULES, "train", pairs, "-o", scratch / "parsed")
    ours = seconds(*RELRULES, "train", pairs, "-o", scratch / "model")
    yield row("`train`, 8,000 pairs, parses cached", STOCK, ours, stock)


def in_process(data: Path, pipeline: str) -> Iterator[dict]:
    model, stock, host = relrules.load(), spacy.load(pipeline), spacy.load(pipeline)
    host.add_pipe("relrules")
    client = TestClient(create_app(Bench(Project(None, None), None)), base_url="http://localhost")

    def posted(texts: list[str]) -> None:
        for start in range(0, len(texts), 500):  # a request's size is limited
            client.post("/extract", json=texts[start : start + 500]).raise_for_status()

    ours: dict[str, Callable[[list[str]], object]] = {
        "`Model.extract`": model.extract,
        "spaCy component, with its host's parsing": lambda texts: [*host.pipe(texts)],
        "`POST /extract`": posted,
    }

    def theirs(texts: list[str]) -> None:
        for _ in stock.pipe(texts):
            pass

    def paragraphs(size: int) -> list[str]:
        return [" ".join(own.split()) for own in sample(data / "corpus", size).split("\n\n") if own]

    sentences = re.findall(r"(?<=\. )[A-Z][^.]{60,200}\.", " ".join(paragraphs(USUAL)))
    sentences = sentences[:: len(sentences) // ONE_AT_A_TIME][:ONE_AT_A_TIME]

    def one_at_a_time(work: Callable[[list[str]], object]) -> float:
        work(paragraphs(USUAL // 50))  # loading and compiling
        return timed(lambda: [work([sentence]) for sentence in sentences]) / len(sentences)

    peer = one_at_a_time(theirs)
    for name, work in ours.items():
        yield row(f"{name}, one sentence", STOCK, one_at_a_time(work), peer)
    for size in (USUAL, 10 * USUAL):
        peer = timed(partial(theirs, texts := paragraphs(size)))
        for name, work in ours.items():
            yield row(f"{name}, {size:,} characters", STOCK, timed(partial(work, texts)), peer)


def run(data: Path = DATA) -> Iterator[dict]:
    pipeline, _ = Parser().locate()
    with tempfile.TemporaryDirectory() as scratch:
        yield from commands(data, pipeline, Path(scratch))
    yield from in_process(data, pipeline)


if __name__ == "__main__":
    print_rows(run(*map(Path, sys.argv[1:2])))
