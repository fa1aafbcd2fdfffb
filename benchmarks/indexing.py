"""Indexing, searching and mining against spaCy: python benchmarks/indexing.py DATA"""

from collections.abc import Iterator
from pathlib import Path

import timing as t

import relrules
from relrules.workbench.bench import Bench
from relrules.workbench.project import Project

SIZES = 400_000, 4_000_000  # characters
WITHOUT_NER = "`nlp.pipe` without NER"
QUERIES = {"": "{} >dobj []", " with arguments": "e1 <nsubj {} >dobj e2"}
VERBS = ["cause", "hold", "produce", "contain", "reach", "build", "carry"]
SEED = "arg1 @subject-of [cause] @to-object arg2"


def of_text(text: str, size: str) -> Iterator[dict]:
    path, stock = t.written("text.txt", text), t.stock_parsing(text, "ner")
    one, two, own = (t.scratch() / f"{name} {size}" for name in ("one", "two", "own"))
    alone = t.seconds(*t.RELRULES, "index", path, "-o", one)
    yield t.row(f"`index`, {size}", WITHOUT_NER, alone, stock)
    shared = t.seconds(*t.RELRULES, "index", path, "-o", two, cores=2)
    yield t.row(f"`index`, {size}, two cores", "one core", shared, alone)

    index = relrules.Corpus.open(one, jobs=1)
    post = t.poster(Bench(Project(None, None), None, index))
    times = {
        "`Corpus.build`": t.timed(lambda: relrules.Corpus.build(path, own, jobs=1)),
        "`search` of raw text": t.seconds(*t.RELRULES, "search", "-c", "flood", path),
    }
    for kind, query in QUERIES.items():
        asked = [*map(query.format, VERBS)]
        yield t.against_importing(f"`search` on an index{kind}, {size}", "search", asked[0], one)
        times[f"`Corpus.search`{kind}"] = t.each_timed(lambda text: [*index.search(text)], asked)
        times[f"the workbench's search{kind}"] = t.each_timed(
            lambda text: post("/api/search", {"pattern": text}), asked
        )
    times["`mine` on an index"] = t.seconds(*t.RELRULES, "mine", one, "--cue", SEED)
    times["`relrules.mine`"] = t.timed(lambda: relrules.mine(index, cues=SEED))
    for work, ours in times.items():
        yield t.row(f"{work}, {size}", WITHOUT_NER, ours, stock)


def run(data: Path) -> Iterator[dict]:
    one = t.written("one.txt", t.sentences(data / "corpus", 1)[0])
    ours = t.seconds(*t.RELRULES, "index", one, "-o", t.scratch() / "one sentence")
    yield t.row("`index`, one sentence", WITHOUT_NER, ours, t.stock_parsing(one.read_text(), "ner"))
    for size in SIZES:
        yield from of_text(t.sample(data / "corpus", size), f"{size:,} characters")


if __name__ == "__main__":
    t.main(run)
