"""How long an author waits: python benchmarks/authoring.py DATA

Edits are scored on SemEval-2010 training pairs, whose parses are cached, in a copy of the shipped
model. Nothing else does this work, so the peer only gives a scale.
"""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import spacy
import timing as t

import relrules
from relrules.authoring.dataset import Dataset
from relrules.authoring.project import init_project
from relrules.workbench.bench import Bench
from relrules.workbench.project import Project

WORDS = ["brim", "burst", "overflow", "teem", "swarm", "bulge", "crawl", "groan", "sag"]
# By kind of edit: the file, a piece of it, and what replaces that.
EDITS = {
    "a new cue": (
        "patterns/content-container.yaml",
        "\npatterns:\n",
        "\npatterns:\n  - id: new-{word}\n    match: 'arg2 {word} with ... arg1'\n"
        "    relation: Content-Container\n",
    ),
    "a shared class": ("patterns/common.yaml", "| cleaner]", "| cleaner | {word}]"),
}


def edited(folder: Path, kind: str, word: str) -> tuple[str, str]:
    name, old, new = EDITS[kind]
    text = (folder / name).read_text(encoding="utf-8")
    assert old in text, f"{name} no longer holds {old!r}"
    return name, text.replace(old, new.format(word=word), 1)


def without_data(data: Path) -> Iterator[dict]:
    for command in (["--help"], ["rules"], ["synsets", "harbour"]):
        yield t.against_importing(f"`{command[0]}`", *command)
    importing = t.seconds("-c", "import spacy")
    ours = t.seconds(*t.RELRULES, "init", project := t.scratch() / "new")
    yield t.row("`init`", t.IMPORTING, ours, importing)
    yield t.against_loading("`check`", "check", project)
    texts = t.sentences(data / "corpus", 50)
    yield t.against_loading("`explain`", "explain", texts[0])
    post, stock = t.poster(Bench(Project(None, None), None)), spacy.load(t.pipeline())
    for name, work in {
        "`Model.explain`": relrules.load().explain,
        "the workbench's explain": lambda text: post("/api/explain", {"text": text}),
    }.items():
        yield t.row(name, t.PARSING, t.each_timed(work, texts), t.each_timed(stock, texts))


def with_data(data: Path, count: int) -> Iterator[dict]:
    path, _, text = t.labelled(data, count)
    before, after = (t.scratch() / f"{name}-{count}" for name in ("before", "after"))
    for folder in (before, after):
        init_project(folder)
    (bench := Bench(Project(None, None), Dataset(path))).warm_up()
    post = t.poster(bench)

    def preview(kind: str, word: str) -> None:
        name, draft = edited(before, kind, word)
        assert "score" in post("/api/preview", {"drafts": {name: draft}, "file": name, "line": 1})

    times = {
        f"the workbench scores {kind}": t.each_timed(partial(preview, kind), WORDS)
        for kind in EDITS
    }
    # A word that no earlier run has left in a cache.
    name, draft = edited(after, "a new cue", f"w{time.time_ns()}")
    (after / name).write_text(draft, encoding="utf-8")
    for command in (["check", after], ["diff", before, after], ["suggest", "--model", after]):
        times[f"`{command[0]} --data`"] = t.seconds(*t.RELRULES, *command, "--data", path)
    for work, ours in times.items():
        yield t.row(f"{work}, {count:,} pairs", t.PARSING, ours, t.stock_parsing(text))


def run(data: Path) -> Iterator[dict]:
    yield from without_data(data)
    for count in (800, 8_000):
        yield from with_data(data, count)


if __name__ == "__main__":
    t.main(run)
