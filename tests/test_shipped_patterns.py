"""The shipped cues do what their examples say, on the real parser's output."""

from pathlib import Path

import pytest

from relrules import load
from relrules.authoring.checking import check_model
from relrules.corpus.annotate import annotate_pairs
from relrules.corpus.parser import Parser
from relrules.match.matcher import Matcher
from relrules.records import Pair
from relrules.rulebook.library import Library
from relrules.syntax.expand import orientations
from relrules.syntax.nodes import has_slots
from relrules.syntax.parser import parse

PATTERNS = Path(__file__).parents[1] / "patterns"
LIBRARY = Library(PATTERNS)
CUES = LIBRARY.cues


def by_id(cues):
    return pytest.mark.parametrize("cue", cues, ids=[cue.id for cue in cues])


@pytest.fixture(scope="module")
def parser():
    return Parser()


def test_the_shipped_patterns_pass_check():
    report = check_model(load(patterns=PATTERNS))
    assert "\n".join(map(str, report.findings)) == ""
    assert report.examples > len(CUES)


@by_id([cue for cue in CUES if not has_slots(cue.condition)])
def test_every_cue_has_examples_and_near_misses(cue):
    assert cue.examples
    assert cue.counterexamples


def both_ways(condition, sentence, parser):
    """Whether the condition holds with <e1> as arg1, and with <e1> as arg2."""
    pair = Pair.marked(sentence)
    matcher = Matcher(*annotate_pairs([pair], parser))
    found = [bool(matcher.holds(placed)[0]) for placed in orientations(condition)]
    return found[::-1] if pair.is_reversed else found


@pytest.mark.parametrize(
    "path",
    [
        "arg1 @subject-of [damage & pos=VERB] @to-object arg2",
        "arg2 @object-of [damage & pos=VERB] @to-subject arg1",
        "arg2 @theme-of [damage & pos=VERB] @to-subject arg1",
        "arg1 @subject-of [damage & pos=VERB] @to-theme arg2",
    ],
)
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The <e1>frost</e1> damaged the <e2>vines</e2>.", True),
        ("The <e2>vines</e2> were damaged by the <e1>frost</e1>.", True),
        ("The <e2>vines</e2>, which the <e1>frost</e1> had damaged, were old.", True),
        ("We pruned the <e2>vines</e2> that the <e1>frost</e1> had damaged.", True),
        ("We pruned the <e2>vines</e2> damaged by the <e1>frost</e1>.", True),
        ("The <e1>frost</e1>, which damaged the <e2>vines</e2>, came late.", True),
        ("We heard about a <e1>storm</e1> damaging the <e2>vines</e2>.", True),
        ("The <e1>frost</e1> tends to damage the <e2>vines</e2>.", True),
        ("The <e1>frost</e1> is likely to damage the <e2>vines</e2>.", True),
        ("The <e1>frost</e1> came late and damaged the <e2>vines</e2>.", True),
        ("The wind and the <e1>frost</e1> damaged the roses and the <e2>vines</e2>.", True),
        ("The pest, a small <e1>beetle</e1>, damaged the <e2>vines</e2>.", True),
        ("A kind of <e1>beetle</e1> damaged a number of <e2>vines</e2>.", True),
        ("Pests such as <e1>beetles</e1> have damaged the <e2>vines</e2>.", True),
        ("The <e1>frost</e1> damaged a <e2>number</e2> of vines.", False),
        ("The <e1>wind</e1> and the <e2>frost</e2> damaged the vines.", False),
        ("The frost damaged the <e1>roses</e1> and the <e2>vines</e2>.", False),
        ("The <e1>owner</e1> told the boys to damage the <e2>vines</e2>.", False),
        ("The <e1>sun</e1> shone, but the frost damaged the <e2>vines</e2>.", False),
    ],
)
def test_one_path_covers_every_construction(path, sentence, expected, parser):
    assert both_ways(LIBRARY.expand(parse(path)), sentence, parser) == [expected, False]


def test_a_folder_inherits_the_grammar_and_the_marks(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "patterns:\n  - {id: eats, match: 'arg1 @subject-of [eat] @to-object arg2'}\n"
    )
    assert {cue.marks for cue in Library(tmp_path).cues} >= {"negated", "hedged"}
