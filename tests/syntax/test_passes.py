import pytest
from hypothesis import given
from hypothesis import strategies as st

from relrules.errors import RelrulesError
from relrules.syntax.expand import expand, orientations
from relrules.syntax.parser import parse
from relrules.syntax.printed import parse_printed
from relrules.syntax.printer import to_text
from relrules.syntax.templates import shapes
from tests.match import strategies as some

CLASSES = {
    "inside": "in | within",
    "because": '"due to" | from',
    "noun": "[pos=NOUN]",
    "causes": "arg1 cause arg2",
    "near": "distance < 3",
}


def expanded(text):
    return expand(parse(text), lambda reference: parse(CLASSES[reference.name]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("e1 @inside e2", "e1 (in | within) e2"),
        ("@inside | on", "in | within | on"),
        ("[@inside & !@noun]", "[(in | within) & !pos=NOUN]"),
        ("@causes(e2, e1)", "e2 cause e1"),
        ("all(@near, not(@causes))", "all(distance < 3, not(arg1 cause arg2))"),
        ("count(@inside, between) = 1", "count([in | within], between) = 1"),
    ],
)
def test_classes_are_written_out(text, expected):
    assert to_text(expanded(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[@because]", "several tokens"),
        ("e1 @near e2", "whole condition"),
        ("@noun(e1, e2)", "no arg1 or arg2"),
    ],
)
def test_a_class_must_fit_its_place(text, message):
    with pytest.raises(RelrulesError, match=message):
        expanded(text)


def test_roles_take_both_places():
    assert [*map(to_text, orientations(parse("arg1 of arg2")))] == ["e1 of e2", "e2 of e1"]
    assert orientations(parse("e1 of e2")) == [parse("e1 of e2")]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("e1 $a? e2", ["e1 e2", "e1 $a e2"]),
        ("e1 $a{2} (of | in)", ["e1 $a $a2 (of | in)"]),
        ("e1 <$a? [] e2", ["e1 <{0} [] e2", "e1 <$a [] e2"]),
        ("$a:(the []) e2", ["[the & lemma=$a] [lemma=$a2] e2"]),
    ],
)
def test_a_template_unrolls_into_shapes(template, expected):
    assert [*map(to_text, shapes(parse(template)))] == expected


def test_too_many_shapes_are_refused():
    with pytest.raises(RelrulesError, match="over 500 shapes"):
        shapes(parse("($a | $b){1,100}"))


@some.seeded(60)
@given(st.lists(some.conditions | some.template_shapes, max_size=3))
def test_printed_patterns_are_read_back_as_they_were(trees):
    patterns = [expand(shapes(tree)[0]) for tree in trees] * 2
    assert parse_printed(map(to_text, patterns)) == patterns


def test_a_printed_pattern_that_is_at_hand_is_not_parsed():
    cue = parse("arg1 [pos=VERB] arg2")
    [found] = parse_printed(["e2 [pos=VERB] e1"], [cue])
    assert found is orientations(cue)[1]
