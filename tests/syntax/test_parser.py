import logging
from contextlib import suppress

import lark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relrules.errors import RelrulesError
from relrules.syntax import nodes as n
from relrules.syntax.expand import expand
from relrules.syntax.parser import grammar, parse
from relrules.syntax.printer import to_text
from relrules.syntax.templates import fill, shapes
from tests.match import strategies as some


def conflicts(text, caplog):
    """Lark raises for reduce/reduce conflicts, and only logs the shift/reduce ones."""
    with caplog.at_level(logging.DEBUG, logger="lark"):
        lark.Lark(text, start="condition", parser="lalr", debug=True)
    return [message for message in caplog.messages if "conflict" in message.lower()]


def test_the_grammar_has_no_conflict(caplog):
    assert conflicts(grammar().source_grammar, caplog) == []
    assert conflicts('condition: "a" | condition "+" condition', caplog)


@some.seeded(200)
@given(some.conditions | some.template_shapes.map(lambda template: shapes(template)[0]))
def test_printing_then_parsing_gives_the_same_tree(tree):
    assert parse(to_text(tree)) == tree


PIECES = r"""
    e1 e2 arg1 e1[ all( not( count( part_of( distance between of a-b don't 3 ( ) [ ] [] | & ! , ...
    ? * + {2} {1,3} {,2} < > <nsubj >/a|b/ >$x $y $z:( @c @c( = >= != pos=NOUN word= /\// "a\"b"
    "" é
""".split()  # noqa: SIM905


@some.seeded(400)
@given(st.lists(st.sampled_from([*PIECES, *[" "] * 20]), max_size=8).map("".join))
def test_any_text_is_refused_or_survives_printing(text):
    try:
        tree = parse(text)
    except RelrulesError as error:
        refusal = error
    else:
        assert parse(to_text(tree)) == tree
        with suppress(RelrulesError):
            shapes(expand(tree))
        return
    assert refusal.where
    assert refusal.hint


@some.seeded(150)
@given(st.text(min_size=1, max_size=5) | st.sampled_from([*PIECES, "e3", "E1", "all", "count"]))
def test_any_filler_can_be_printed(filler):
    for template in ("e1 $x e2", "$x (of | in)", "[lemma=$x]", "[$x & pos=NOUN]", "e1 > $x"):
        filled = fill(parse(template), [filler])
        assert parse(to_text(filled)) == filled


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("e1   be?caused  by e2", "e1 be? caused by e2"),
        ("[pos != NOUN]", "[!pos=NOUN]"),
        ("a{0,1} b{1,} c{,3} d{2}", "a? b+ c{0,3} d{2}"),
        ("count([], between) == 2", "distance = 2"),
        ("e1 [pos=ADJ]", "e1 [pos=ADJ]"),
        ("e1[pos=ADJ]", "e1[pos=ADJ]"),
        ("all (a | b)", "all (a | b)"),
        ('joined_by:20(e2,e1,"of",verb)', "joined_by:20(e2, e1, of, verb)"),
        ('estimate("a b",$x)', 'estimate("a b", $x)'),
        ('[tag="PRP$"]', '[tag="PRP$"]'),
    ],
)
def test_the_printed_form(text, printed):
    assert to_text(parse(text)) == printed


@pytest.mark.parametrize(
    ("text", "marked", "message", "hint"),
    [
        ("e1 [lema=in] e2", "lema", "unknown token field", "'lemma'"),
        ("[pos=NUON]", "NUON", "unknown pos value", "'NOUN'"),
        ("e1 <nsubject e2", "nsubject", "unknown dep value", "'nsubj'"),
        ("[isa=container]", "container", "unknown synset", "container.n.01"),
        ("[lexname=noun.artefact]", "noun.artefact", "unknown lexname", "noun.artifact"),
        ("[pos:3=NOUN]", "pos", "has no senses", "isa and lexname"),
        ("e1 of e3", "e3", "unknown argument", "arg1"),
        ("e1 (of | in e2", "(", "not closed", "missing )"),
        ("e1 [pos=ADP e2", "[", "not closed", "missing ]"),
        ('e1 "due to e2', '"', "not closed", 'with "'),
        ("e1 'due to' e2", "'", "double quotes", '"due to"'),
        ("e1 , e2", ",", "must be quoted", '","'),
        ("e1 of{3,1} e2", "{3,1}", "wrong order", "{1,3}"),
        ("e1 of{101} e2", "{101}", "over 100", "* or +"),
        ("* e2", "*", "nothing here to repeat", "any gap"),
        ("e1 pos=ADP e2", "pos=", "square brackets", "[pos="),
        ("[word=/(a/]", "/(a/", "bad regular expression", "literally"),
        ("partof(e1, e2)", "partof", "unknown test", "'part_of'"),
        ("part_of(e1, e1)", "part_of(", "not the two arguments", "(e1, e2)"),
        ("count([], betwen) > 1", "count(", "unknown region", "'between'"),
        ("$a of $a", "$a", "used twice", "own name"),
        ("e1 $a* e2", "$a", "cannot stand under *", "limit"),
        ("[!lemma=$a]", "$a", "cannot stand under !", "&"),
        ("e1 @nothing e2", "@nothing", "unknown class", "pattern file"),
        ("e1 of |", "|", "ends too early", "looks like"),
        ("(" * 51 + "a" + ")" * 51, "(", "nested more than 50", "class"),
    ],
)
def test_an_error_has_a_place_and_a_hint(text, marked, message, hint):
    with pytest.raises(RelrulesError) as raised:
        expand(parse(text))
    error, start = raised.value, raised.value.where.column - 1
    assert text[start : start + error.where.length] == marked
    assert message in error.message
    assert hint in error.hint


def test_a_place_is_no_part_of_equality():
    assert parse("  of") == parse("of") == n.Word("of")
    assert len({parse("e1  of e2"), parse("e1 of e2")}) == 1
