from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relrules.match.anchors import possible_sentences
from relrules.match.features import Columns
from relrules.match.trace import fired_tokens, stopping_point
from relrules.syntax import nodes as n
from relrules.syntax.parser import parse
from relrules.syntax.printer import to_text
from relrules.syntax.required import required_words
from relrules.syntax.templates import fill, shapes
from tests.match import strategies as some
from tests.match.oracle import Oracle, oracles


def expected(matcher, condition):
    return [oracle.holds(condition) for oracle in oracles(matcher)]


def listed(matcher, shape):
    """The (row, filling) hits, which must not repeat."""
    found = matcher.fillings(shape)
    fillers = found.fillers()
    hits = [(row, fillers[which]) for row, which in zip(found.rows, found.which, strict=True)]
    assert len(hits) == len(set(hits))
    return set(hits)


@some.seeded(300)
@given(some.matchers, st.lists(some.conditions, min_size=1, max_size=3))
def test_conditions_on_pairs(matcher, conditions):
    for condition in conditions:
        assert matcher.holds(condition).tolist() == expected(matcher, condition), to_text(condition)


@some.seeded(250)
@given(some.matchers, some.queries)
def test_plain_queries(matcher, query):
    count = len(matcher.shard.sentence_document)
    wanted = [s for s in range(count) if Oracle(matcher.shard, s).holds(query)]
    assert matcher.on(None).sentences(query).tolist() == wanted, to_text(query)


def every_filler(oracle, slot):
    match slot:
        case n.FieldTest(field, _, senses):
            values = {v for token in oracle.tokens for v in oracle.values(field, token, senses)}
            return {value.lower() if field == "type" else value for value in values} - {""}
        case n.Edge():
            return some.DEPS
    return {oracle.value(field, token) for token in oracle.tokens for field in ("word", "lemma")}


def slots_of(node):
    if isinstance(node, n.Slot | n.FieldTest | n.Edge):
        return [node] if n.has_slots(node) else []
    return [slot for child in n.children(node) for slot in slots_of(child)]


@some.seeded(150)
@given(some.matchers, some.template_shapes)
def test_a_filled_template_hits_exactly_the_pairs_that_its_filling_lists(matcher, shape):
    wanted = {
        (row, fillers)
        for row, oracle in enumerate(oracles(matcher))
        for fillers in product(*(every_filler(oracle, slot) for slot in slots_of(shape)))
        if oracle.holds(fill(shape, fillers))
    }
    assert listed(matcher, shape) == wanted, to_text(shape)


TEMPLATES = [
    "e1[isa=$kind]",
    "e2[isa:3=$kind]",
    "e1 ... $word ... e2",
    "e1 [tag=$tag]{0,3} e2",
    "e1 $phrase:([]{1,2} of?) e2",
    "e2 <$up{0,2} >$down{0,2} e1",
    "e1 ([pos=NOUN]* [lemma=$word & !pos=NOUN]){1,2} [pos=NOUN]* e2",
    "e1 ($word | <$dep)? e2",
    "distance = $number",
    "count([pos=NOUN], sentence) >= $number",
    "shared_hypernym(e1, e2, $kind)",
    "e1[nominalises=$verb]",
    "joined_by(e2, e1, $phrase, verb)",
    "followed_by:1(e1, $phrase)",
    "estimate(first, $value)",
]


@pytest.mark.parametrize("template", TEMPLATES)
def test_columns_mean_what_they_print(template, monkeypatch):
    monkeypatch.setattr("relrules.match.features._FEW_MATCHES", 10)
    training, unseen = some.random_matcher(1, 25), some.random_matcher(2, 12)
    unrolled = shapes(parse(template))
    # Every other filling is left out, as the rare ones are in training.
    columns = Columns(unrolled, [training.fillings(shape).fillers()[::2] for shape in unrolled])
    assert len(columns)
    rows, numbers = columns.hits(unseen)
    for column in range(len(columns)):
        shape, fillers = columns.locate(column)
        printed = parse(to_text(fill(columns.shapes[shape], fillers)))
        wanted = np.flatnonzero(expected(unseen, printed)).tolist()
        assert sorted(rows[numbers == column]) == wanted, to_text(printed)


@some.seeded(120)
@given(some.matchers, some.conditions)
def test_a_pair_has_either_fired_tokens_or_a_stopping_point(matcher, condition):
    fired = fired_tokens(matcher, condition)
    for row, oracle in enumerate(oracles(matcher)):
        stop = stopping_point(matcher, condition, row)
        assert (stop is None) == oracle.holds(condition)
        assert set(fired[row]) <= (set() if stop else set(oracle.tokens))
        if stop:
            assert stop.token in (None, *oracle.tokens)
            assert to_text(stop.step)


@some.seeded(40)
@given(some.matchers, some.conditions, st.integers(0, 99))
def test_a_matcher_for_other_pairs_inherits_only_what_is_true(matcher, condition, seed):
    rows = np.random.default_rng(seed).permutation(len(matcher.pairs))
    earlier = matcher.on(matcher.pairs[rows[1:]])
    earlier.holds(condition)
    for chosen in (rows[:0:-2], rows[:2], rows[:0]):
        later = earlier.on(matcher.pairs[chosen])
        assert later.holds(condition).tolist() == expected(later, condition)


@some.seeded(100)
@given(some.matchers, some.conditions)
def test_a_matching_sentence_has_the_required_words(matcher, condition):
    possible = possible_sentences(condition, matcher.tests)
    for oracle in oracles(matcher):
        if oracle.holds(condition):
            words = every_filler(oracle, n.Slot("word"))
            assert all(words & required for required in required_words(condition))
            assert possible[matcher.shard.sentence[oracle.tokens[0]]]


@some.seeded(150)
@given(some.matchers, st.lists(some.queries, min_size=2, max_size=3), some.conditions)
def test_a_large_vocabulary_is_looked_up_in_parts(matcher, queries, condition):
    sentences = range(len(matcher.shard.sentence_document))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matcher.tests, "_is_small", False)
        patch.setattr("relrules.match.tokens._CALL_TOKENS", -1)
        patch.setattr("relrules.match.anchors._COMMON", 2)
        patch.setattr("relrules.match.fields._SCANS", 1)
        for query in queries:
            wanted = [s for s in sentences if Oracle(matcher.shard, s).holds(query)]
            assert matcher.on(None).sentences(query).tolist() == wanted, to_text(query)
        assert matcher.holds(condition).tolist() == expected(matcher, condition), to_text(condition)
