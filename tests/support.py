"""Small data in our own words, and the command line run in this process."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import pytest

from relrules import Pair
from relrules.cli.app import main

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the data beside the checkout")

HUNTERS = ["owl", "fox", "heron", "otter", "wolf", "hawk", "pike", "cat", "shark", "eagle"]
PREY = ["vole", "rabbit", "frog", "trout", "deer", "sparrow", "minnow", "mouse", "seal", "hare"]
_FRAMES = [
    ("The <e1>{hunter}</e1> hunts the <e2>{prey}</e2>.", "Preys-On(e1,e2)"),
    ("The <e1>{prey}</e1> was stalked by a hungry <e2>{hunter}</e2>.", "Preys-On(e2,e1)"),
    ("A <e1>{hunter}</e1> slept near the <e2>{prey}</e2>.", None),
    ("The <e1>{prey}</e1> is smaller than the <e2>{hunter}</e2>.", None),
]


def hunting_pairs(count=40, no_relation="Other", directed=True):
    pairs = []
    for number, (frame, label) in zip(range(count), cycle(_FRAMES)):
        hunter, prey = HUNTERS[number // 4 % 10], PREY[(number // 4 + number // 40) % 10]
        label = label if directed or not label else "preys_on"
        text = frame.format(hunter=hunter, prey=prey)
        pairs.append(Pair.marked(text, label or no_relation, str(number + 1)))
    return pairs


def as_semeval(pairs):
    def tagged(pair):
        (a, b), (c, d), text = pair.e1, pair.e2, pair.text
        return f"{text[:a]}<e1>{text[a:b]}</e1>{text[b:c]}<e2>{text[c:d]}</e2>{text[d:]}"

    return "".join(f'{pair.id}\t"{tagged(pair)}"\n{pair.label}\n\n' for pair in pairs)


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments):
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
        main([*map(str, arguments)])
    return Run(stop.value.code or 0, out.getvalue(), err.getvalue())


def triples(results):
    return {(r.relation, *(argument.text for argument in r.arguments)) for r in results}
