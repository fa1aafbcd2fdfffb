"""The tests that the papers add to the language, run as a user's cues."""

import pytest

import relrules
from relrules import RelrulesError
from relrules.syntax.parser import parse
from relrules.syntax.printer import to_text

PAIR = "The <e1>foxes</e1> and the <e2>rabbits</e2> are asleep."


def holds(tmp_path, pattern, sentence=PAIR, **options):
    (path := tmp_path / "cues.yaml").write_text(
        f"patterns:\n  - id: mine\n    match: '{pattern}'\n    relation: Found\n"
    )
    return relrules.load(patterns=path, **options).classify(sentence)[0].relation == "Found"


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("joined_by(e1, e2, chase)", True),
        ("joined_by(e2, e1, chase)", False),
        ('joined_by(e2, e1, "hide from", phrasal)', True),
        ("joined_by(e1, e2, chase, phrasal)", False),
        ("joined_by(e1, e2, with)", True),
        ("joined_by(e1, e2, with, verb)", False),
        ("joined_by:1(e1, e2, with)", False),
        ("joined_by:1(e1, e2, chase)", True),
        ("followed_by(e1, chase)", True),
        ("preceded_by(e1, chase)", False),
        ("preceded_by(e2, chase)", True),
        ("case_role(e1, agent)", True),
        ("case_role(e2, patient)", True),
        ("case_role(e1, source)", False),  # once is not often
    ],
)
def test_corpus_tests(tmp_path, wildlife, pattern, expected):
    assert to_text(parse(pattern)) == pattern
    assert holds(tmp_path, pattern, corpus=wildlife) == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("e1[nominalises=destroy]", True),
        ("e1[nominalises=/.+/]", True),
        ("e2[nominalises=/.+/]", False),
    ],
)
def test_nominalisation(tmp_path, pattern, expected):
    assert holds(tmp_path, pattern, "The <e1>destruction</e1> of a <e2>spoon</e2>.") == expected


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("followed_by(e1, chase)", "needs the index of a corpus"),
        ("estimate(direction, none)", "no step 'direction'"),
        ("case_role(e1, agnet)", "did you mean 'agent'"),
        ("joined_by(e1, e1, of)", "not the two arguments"),
        ("followed_by(e1, of, verbs)", "did you mean 'verb'"),
        ("followed_by(e1, /of/)", "no regular expression"),
    ],
)
def test_what_cannot_be_answered_is_an_error_in_the_users_file(tmp_path, pattern, message):
    with pytest.raises(RelrulesError, match=message) as raised:
        holds(tmp_path, pattern)
    assert raised.value.where.line == 3
