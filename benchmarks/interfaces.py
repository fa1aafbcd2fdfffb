"""Extracting and classifying, through each interface: python benchmarks/interfaces.py DATA

Each runs on one sentence, on a usual input and on ten times that. The peer is the stock
`en_core_web_sm` only parsing the same text: as a fresh process for a command, else once loaded.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import spacy
import timing as t

import relrules
from relrules.workbench.bench import Bench
from relrules.workbench.project import Project

SIZES = 300_000, 3_000_000  # characters
PAIRS = 800, 8_000
ONE_AT_A_TIME = 100  # sentences
_POSTED_AT_ONCE = 500  # a request's size is limited

Interfaces = dict[str, Callable[[Sequence], object]]


def marked(pair: relrules.Pair) -> str:
    (a, b), (c, d), text = pair.e1, pair.e2, pair.text
    return f"{text[:a]}<e1>{text[a:b]}</e1>{text[b:c]}<e2>{text[c:d]}</e2>{text[d:]}"


def commands(data: Path) -> Iterator[dict]:
    one = t.written("one.txt", t.sentences(data / "corpus", 1)[0])
    yield t.against_loading("`extract`, one sentence", "extract", one)
    for size in SIZES:
        path = t.written("text.txt", text := t.sample(data / "corpus", size))
        work, alone = f"`extract`, {size:,} characters", t.seconds(*t.RELRULES, "extract", path)
        yield t.row(work, t.PARSING, alone, t.stock_parsing(text))
        shared = t.seconds(*t.RELRULES, "extract", path, cores=2)
        yield t.row(f"{work}, two cores", "one core", shared, alone)
    yield t.against_loading("`classify`, one pair", "classify", t.labelled(data, 1)[0])
    for count in PAIRS:
        path, _, text = t.labelled(data, count)
        ours = t.seconds(*t.RELRULES, "classify", path)
        yield t.row(f"`classify`, {count:,} pairs", t.PARSING, ours, t.stock_parsing(text))


def once_loaded(data: Path) -> Iterator[dict]:
    model, stock, host = relrules.load(), spacy.load(t.pipeline()), spacy.load(t.pipeline())
    host.add_pipe("relrules")
    post = t.poster(Bench(Project(None, None), None))

    def posting(route: str) -> Callable[[Sequence], object]:
        def posted(texts: Sequence) -> None:
            for start in range(0, len(texts), _POSTED_AT_ONCE):
                post(route, texts[start : start + _POSTED_AT_ONCE])

        return posted

    def rows(
        ours: Interfaces, inputs: dict[str, list[str]], plain: Callable[[str], str]
    ) -> Iterator[dict]:
        """The first input is given one item a call."""
        for place, (size, items) in enumerate(inputs.items()):

            def time(work: Callable, given: list[str], at_once: bool = place > 0) -> float:
                return t.timed(work, given) if at_once else t.each_timed(work, ([s] for s in given))

            peer = time(lambda texts: sum(1 for _ in stock.pipe(texts)), [*map(plain, items)])
            for name, work in ours.items():
                yield t.row(f"{name}, {size}", t.PARSING, time(work, items), peer)

    texts = {"one sentence": t.sentences(data / "corpus", ONE_AT_A_TIME)}
    for size in SIZES:
        parts = t.sample(data / "corpus", size).split("\n\n")
        texts[f"{size:,} characters"] = [" ".join(part.split()) for part in parts if part]
    extracting: Interfaces = {
        "`Model.extract`": model.extract,
        "spaCy component, with its host's parsing": lambda texts: sum(1 for _ in host.pipe(texts)),
        "`POST /extract`": posting("/extract"),
    }
    yield from rows(extracting, texts, str)
    counts = {"one pair": ONE_AT_A_TIME} | {f"{count:,} pairs": count for count in PAIRS}
    pairs = {size: [*map(marked, t.labelled(data, count)[1])] for size, count in counts.items()}
    classifying = {"`Model.classify`": model.classify, "`POST /classify`": posting("/classify")}
    yield from rows(classifying, pairs, lambda text: relrules.Pair.marked(text).text)


def run(data: Path) -> Iterator[dict]:
    yield from commands(data)
    yield from once_loaded(data)


if __name__ == "__main__":
    t.main(run)
