"""How long an author waits: python benchmarks/authoring.py [TRAIN_FILE]

Edits are scored on the 8,000 SemEval-2010 training pairs, in a copy of the shipped model.
Commands are timed as fresh processes. Times are wall-clock, with CPU time beside them.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import relrules
from relrules.authoring.coverage import entry_figures
from relrules.authoring.dataset import Dataset
from relrules.authoring.outcome import changes
from relrules.authoring.project import init_project

TRAIN_FILE = Path(__file__).parents[2] / "shared" / "data" / "semeval2010" / "TRAIN_FILE.TXT"
WORDS = ["brim", "burst", "overflow", "teem", "swarm", "bulge", "crawl", "groan", "sag"]
# By kind of edit: the file, a piece of it, and what replaces that.
EDITS = {
    "a new cue": (
        "content-container.yaml",
        "\npatterns:\n",
        "\npatterns:\n  - id: new\n    match: 'arg2 {word} with ... arg1'\n"
        "    relation: Content-Container\n",
    ),
    "a cue that rules cite": ("content-container.yaml", "[full] >prep", "[full | {word}] >prep"),
    "a class that many cues use": ("common.yaml", "| cleaner]", "| cleaner | {word}]"),
}


def timed(work: str, runs: list[Callable[[], object]]) -> dict:
    """The median of the runs."""

    def cpu() -> float:
        return time.process_time() + sum(os.times()[2:4])

    walls, cpus = [], []
    for run in runs:
        began, used = time.perf_counter(), cpu()
        run()
        walls.append(time.perf_counter() - began)
        cpus.append(cpu() - used)
    medians = (round(statistics.median(own), 3) for own in (walls, cpus))
    return {"work": work, **dict(zip(("seconds", "cpu_seconds"), medians, strict=True))}


def python(*arguments: object) -> str:
    done = subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return done.stderr.decode()


def edited(folder: Path, edit: tuple[str, str, str], word: str) -> str:
    name, old, new = edit
    text = (folder / "patterns" / name).read_text(encoding="utf-8")
    assert old in text, f"{name} no longer holds {old!r}"
    return text.replace(old, new.format(word=word), 1)


def in_memory(folder: Path, data: Path) -> list[dict]:
    """All that the workbench shows: the score, fixed and broken pairs, and each cue's figures."""
    dataset, model = Dataset(data), relrules.load(folder)
    before = dataset.warm_up(model)

    def score(edit: tuple[str, str, str], word: str) -> object:
        after = dataset.run(model.edited({edit[0]: edited(folder, edit, word)}))
        return after.scores, changes(before, after), entry_figures(after)

    return [
        timed(f"in memory: {kind}", [partial(score, edit, word) for word in WORDS])
        for kind, edit in EDITS.items()
    ]


def commands(folder: Path, data: Path) -> list[dict]:
    def after_an_edit(word: str, *arguments: object) -> None:
        name, old, new = EDITS["a new cue"]
        text = edited(folder, (name, old, new.replace("id: new", "id: new-{word}")), word)
        (folder / "patterns" / name).write_text(text, encoding="utf-8")
        imports = python("-X", "importtime", "-m", "relrules", *arguments)
        assert " spacy\n" not in imports, "it parsed"

    check, rules = ("check", folder, "--data", data), ("rules", "--model", folder, "-f", "table")
    python("-m", "relrules", *check)
    return [
        timed("check --data after an edit", [partial(after_an_edit, w, *check) for w in WORDS[:3]]),
        timed("rules after an edit", [partial(after_an_edit, w, *rules) for w in WORDS[3:6]]),
        timed("rules", [partial(python, "-m", "relrules", *rules)] * 5),
        timed("import spacy", [partial(python, "-c", "import spacy")] * 5),
    ]


def run(data: Path = TRAIN_FILE) -> list[dict]:
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        init_project(folder := Path(scratch))
        return in_memory(folder, data) + commands(folder, data)


if __name__ == "__main__":
    for row in run(*map(Path, sys.argv[1:])):
        print(json.dumps(row))
