"""The shipped cues do what their examples say, on the real parser's output."""

from pathlib import Path

import pytest

from relrules.corpus.annotate import annotate_pairs
from relrules.corpus.parser import Parser
from relrules.match.matcher import Matcher
from relrules.records import Pair
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import MARKS, Library
from relrules.syntax.expand import orientations

PATTERNS = Path(__file__).parents[1] / "patterns"
CUES = Library(PATTERNS).cues
ILLUSTRATED = [cue for cue in CUES if cue.examples or cue.counterexamples]


def by_id(cues):
    return pytest.mark.parametrize("cue", cues, ids=[cue.id for cue in cues])


@pytest.fixture(scope="module")
def matches():
    """Whether a cue matches one of the examples, with <e1> as arg1."""
    pairs = [pair for cue in ILLUSTRATED for pair in (*cue.examples, *cue.counterexamples)]
    rows = {pair: row for row, pair in enumerate(pairs)}
    matcher = Matcher(*annotate_pairs(pairs, Parser()))

    def test(cue: Cue, pair: Pair, *, swapped: bool = False) -> bool:
        side = pair.is_reversed != swapped if cue.uses_roles else 0
        return bool(matcher.holds(orientations(cue.condition)[side])[rows[pair]])

    return test


@by_id(ILLUSTRATED)
def test_examples_match(cue, matches):
    assert [pair.text for pair in cue.examples if not matches(cue, pair)] == []


@by_id(ILLUSTRATED)
def test_counterexamples_match_in_neither_direction(cue, matches):
    wrong = [p for p in cue.counterexamples if matches(cue, p) or matches(cue, p, swapped=True)]
    assert [pair.text for pair in wrong] == []


@by_id([cue for cue in ILLUSTRATED if cue.label and cue.uses_roles])
def test_an_answer_has_one_direction(cue, matches):
    assert [pair.text for pair in cue.examples if matches(cue, pair, swapped=True)] == []


@by_id([cue for cue in CUES if cue.label or cue.marks])
def test_a_cue_that_decides_has_examples_and_near_misses(cue):
    assert cue.examples
    assert cue.counterexamples


def test_polarity_loads_alone():
    assert {cue.marks for cue in Library(PATTERNS / "polarity.yaml").cues} == {*MARKS}
