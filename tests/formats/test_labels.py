import pytest

from relrules.errors import RelrulesError
from relrules.formats.reading import ReadOptions, conflicting_duplicates, read_examples, read_pairs
from relrules.records import Pair
from tests.formats.reading_helpers import jsonl

MARKED = "<e1>Fog</e1> caused <e2>delays</e2>."


def table(*labels):
    return "text;label\n" + "".join(f"{MARKED};{label}\n" for label in labels)


def test_labels_take_their_commonest_spelling_across_files(saved):
    first = saved(table("cause effect(E2, E1)", "Cause-Effect(e1,e2)", "OTHER."), "a.csv")
    second = saved(table("Cause-Effect(e1,e2)", "Other", "Other", "B+", "B-"), "b.csv")
    relation = {"relation": "CAUSE_EFFECT", "first": [0, 3], "second": [4, 8]}
    third = saved(jsonl({"text": "Fog rose.", "relations": [relation]}), "c.jsonl")
    *pairs, document = read_examples([first, str(second), third])
    assert {pair.label for pair in pairs} == {
        *("Cause-Effect(e1,e2)", "Cause-Effect(e2,e1)", "Other", "B+", "B-")
    }
    assert document.relations[0].relation == "Cause-Effect"


def test_labels_take_a_models_spelling(saved):
    options = ReadOptions(relations=["Cause-Effect"], no_relation="Nil")
    path = saved("text;e1;e2;label\nFog or rain;Fog;rain;nil\nFog, delays;Fog;delays;cause effect")
    assert [p.label for p in read_pairs(path, options=options)] == ["Nil", "Cause-Effect(e1,e2)"]


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("\x1b[31mCause", r"'\\x1b\[31mCause' holds a control"),
        ("Cause\ud800", "broken character"),
        ("Cause(e1,e1)", "cannot read the label"),
        ("x" * 201, "over 200"),
    ],
)
def test_labels_that_cannot_be(label, message):
    with pytest.raises(RelrulesError, match=message):
        Pair.marked(MARKED, label)


def test_an_id_stays_on_one_line():
    assert Pair.marked(MARKED, id="a\n\x1b\udc80é").id == r"a\n\x1b\udc80é"


def test_duplicates_conflict_only_if_they_say_different_things():
    swapped = "<e2>fog</e2>  caused <e1>delays</e1> ."
    same = [Pair.marked(MARKED, "Cause(e1,e2)"), Pair.marked(swapped, "Cause(e2,e1)")]
    other_arguments = Pair.marked("<e1>Fog</e1> <e2>caused</e2> delays.", "Other")
    assert conflicting_duplicates([*same, other_arguments, Pair.marked(MARKED)]) == []
    differing = Pair.marked(swapped, "Cause(e1,e2)")
    assert conflicting_duplicates([*same, differing]) == [[*same, differing]]
