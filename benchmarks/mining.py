"""What mining finds: python benchmarks/mining.py DATA [--index DIR] [--only wordnet|seeds|terms]

DATA holds corpus/, semeval2010/ and drug-effects/. The corpus is indexed into DIR unless that
is done already. The miner sees no label: labels only score what it wrote.
"""

import argparse
import shutil
import time
import warnings
import zlib
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import relrules
from relrules.corpus.parser import Parser
from relrules.evaluation.scores import score
from relrules.index.folder import is_index
from relrules.mining.api import as_yaml
from relrules.mining.sightings import plain
from relrules.scene import Scene

SEEDS = Path(__file__).parents[1] / "examples" / "seeds"
PART_WHOLE = "Component-Whole"


def wordnet(data: Path, index: Path, scratch: Path) -> None:
    corpus = (
        relrules.Corpus.open(index)
        if is_index(index)
        else relrules.Corpus.build(data / "corpus", index)
    )
    began = time.perf_counter()
    kinds = relrules.mine(corpus, wordnet="hypernym")
    print(f"--wordnet hypernym on {corpus.tokens:,} tokens: {time.perf_counter() - began:.0f} s")
    for rank, cue in enumerate(kinds, 1):
        print(f"{rank:4} {cue.known_pairs:4}/{cue.support:<6} {cue.pattern}")
    for phrase in ("such as", "and other"):
        ranks = [rank for rank, cue in enumerate(kinds, 1) if f'"{phrase}"' in cue.pattern]
        print(f"'{phrase}' is at rank {ranks[0]}" if ranks else f"'{phrase}' is missing")

    pairs, good = relrules.read_pairs(data / "semeval2010" / "TRAIN_FILE.TXT"), 0
    found, key = Scene.parse(pairs, Parser(), {}, cached=True).marked(), [p.label for p in pairs]
    parts = relrules.mine(corpus, wordnet="part", relation=PART_WHOLE)
    print(f"\n--wordnet part: right/matched among the training pairs of {PART_WHOLE}")
    for rank, cue in enumerate(parts, 1):
        (file := scratch / "one.yaml").write_text(as_yaml([cue]), encoding="utf-8")
        answers = relrules.load(patterns=file).decide(found, "rules", pairs)
        counts = score(key, [str(own.label) for own in answers], "Other").relations[PART_WHOLE]
        good += counts.measures.precision >= 0.5
        print(f"{rank:4} {counts.right:4}/{counts.predicted:<6} {cue.pattern}")
    print(f"{good} of {len(parts)} reach precision 0.5 (one that matches no pair does not)\n")


def seeds(data: Path, scratch: Path, splits: list[str]) -> None:
    scored = {name: relrules.read_pairs(data / "semeval2010" / name) for name in splits}
    training = relrules.read_pairs(data / "semeval2010" / "TRAIN_FILE.TXT")
    corpora = {
        "plain text": [relrules.Document(str(pair.id), pair.text) for pair in training],
        "marked pairs": [replace(pair, label=None) for pair in training],
    }
    folders = {"seeds alone": SEEDS}
    for name, corpus in corpora.items():
        folder = Path(shutil.copytree(SEEDS, scratch / name))
        cues = relrules.mine(corpus, patterns=SEEDS)
        (folder / "mined.yaml").write_text(as_yaml(cues), encoding="utf-8")
        folders[f"+ {len(cues)} cues from {name}"] = folder
    print("Rules only: micro precision, recall and F1")
    for name, folder in folders.items():
        for split, pairs in scored.items():
            micro = relrules.evaluate(pairs, relrules.load(patterns=folder)).scores.micro
            print(f"{name:32} {split:20}", *(f"{100 * value:5.1f}" for value in micro))
    print()


def terms(data: Path, scratch: Path) -> None:
    """Lists made from half of the articles, widened on the plain text of the other half."""
    documents = list(relrules.read_documents(data / "drug-effects" / "train.jsonl"))
    annotated = relrules.read_examples(data / "drug-effects" / "train.jsonl")
    is_held = {own.id: zlib.crc32(str(own.group).encode()) % 2 for own in documents}
    held = [own for own in annotated if is_held[own.id]]

    def listed(half: int, type: str) -> set[str]:
        chosen = (own for own in annotated if is_held[own.id] == half)
        return {plain(d.words(*e[1:3])) for d in chosen for e in d.entities if e.type == type}

    def reach(lists: dict[str, set[str]]) -> float:
        pairs = [
            (plain(d.words(*r.first)), plain(d.words(*r.second))) for d in held for r in d.relations
        ]
        return sum(a in lists["drug"] and b in lists["effect"] for a, b in pairs) / len(pairs)

    lists = {type: listed(0, type) for type in ("drug", "effect")}
    files = {type: scratch / f"{type}.txt" for type in lists}
    for type, file in files.items():
        file.write_text("\n".join(sorted(lists[type])), encoding="utf-8")
    text, widened = [relrules.Document(own.id, own.text) for own in held], {}
    for type in lists:
        found, true = (
            [own.term for own in relrules.mine_terms(text, type, terms=files)],
            listed(1, type),
        )
        shares = (f"{len(true & {*found[:n]})} of the first {len(found[:n])}" for n in (50, 200))
        print(f"New {type} terms that the other half's labels have: {', '.join(shares)}")
        widened[type] = lists[type] | {*found}
    print(f"Pairs with both terms listed: {reach(lists):.0%} before, {reach(widened):.0%} after")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--index", type=Path, help="default: a temporary folder")
    options.add_argument("--only", choices=["wordnet", "seeds", "terms"])
    options.add_argument("--no-test", action="store_true", help="leave the test set unread")
    asked = options.parse_args()
    warnings.simplefilter("ignore", relrules.RelrulesWarning)
    with TemporaryDirectory() as folder:
        if asked.only in (None, "wordnet"):
            wordnet(asked.data, asked.index or Path(folder, "index"), Path(folder))
        if asked.only in (None, "seeds"):
            splits = ["TRAIN_FILE.TXT", "TEST_FILE_FULL.TXT"][: 1 if asked.no_test else 2]
            seeds(asked.data, Path(folder), splits)
        if asked.only in (None, "terms"):
            terms(asked.data, Path(folder))
