import pytest

from relrules.errors import RelrulesError
from relrules.syntax.expand import expand, orientations
from relrules.syntax.parser import parse
from relrules.syntax.printer import to_text
from relrules.syntax.templates import shapes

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
