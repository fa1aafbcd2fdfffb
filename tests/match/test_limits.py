from itertools import combinations

import numpy as np
import pytest

from relrules.corpus.pairs import Pairs, shard_with_spans
from relrules.errors import RelrulesError
from relrules.match import expressions, moves, tokens
from relrules.match.matcher import Matcher
from relrules.syntax.expand import expand
from relrules.syntax.parser import parse
from relrules.syntax.templates import shapes
from tests.match import strategies as some
from tests.match.oracle import Oracle, oracles
from tests.match.parses import matcher_of, parse_of


def run_on(length, reach):
    """One sentence whose words each hang from the one before; each is paired with the next few."""
    words = [f"w{place}" for place in range(length)]
    chain = parse_of(words, words, ["NOUN"] * length, ["conj"] * length, [*range(-1, length - 1)])
    heads = np.array(
        [pair for pair in combinations(range(length), 2) if pair[1] - pair[0] <= reach]
    )
    return Matcher(shard_with_spans([chain], [[]])[0], Pairs(*[heads.T] * 3))


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("((a{100}){100}){100}", "over 200,000 steps"),
        ("(" * 40 + "a?" + ")*" * 40, "over 200,000 steps"),
        ("($a{100}){100}", "over 200 elements"),
        ("[word=/a{50000000}/]", "too large"),
        ("[word=/((a{1000}){1000}){1000}/]", "too large"),
        ("[word=/" + "(" * 30 + "a" + ")+" * 30 + "/]", "too large"),
        ("[word=/(?R)/]", "cannot call itself"),
        ("[word=/" + "(" * 3000 + ")" * 3000 + "/]", "bad regular expression"),
        ("a" * 201, "from 1 to 200 characters"),
        ("/" + "\\/" * 50_000, "needs a field"),
    ],
    ids=lambda text: text[:25],
)
def test_an_oversized_pattern_is_refused_before_it_runs(pattern, message):
    with pytest.raises(RelrulesError, match=message):
        shapes(expand(parse(pattern)))


def test_ordinary_counts_in_an_expression_are_allowed():
    pattern = parse(r"[word=/[0-9a-f]{8}-\d{4}-\d{4}-\p{L}{1,1000}/]")
    assert matcher_of("see 0123abcd-1234-5678-x").sentences(pattern).tolist() == [0]


def test_a_slow_expression_is_stopped(monkeypatch):
    monkeypatch.setattr(expressions, "REGEX_SECONDS", 0.05)
    with pytest.raises(RelrulesError, match="regular expression ran for over"):
        matcher_of("a" * 60).sentences(parse("[word=/(a|aa)+(a+)+(a|a)*b/]"))


@pytest.mark.parametrize(
    "pattern",
    [
        "e1 ... $word ... e2",
        "e1 ... [] ... []? ... []? ... e2",
        "e2 <* [lemma=$word] (<+ >* | >+ | <) e1",
        "... " * 20 + "e1",
    ],
    ids=lambda text: text[:25],
)
def test_work_on_a_run_on_sentence_grows_with_its_pairs(pattern, monkeypatch):
    monkeypatch.setattr(moves, "STATE_LIMIT", 50_000)  # a tenth of its length squared
    assert len(run_on(700, 3).fillings(parse(pattern)).rows) >= 2 * 697


@pytest.mark.parametrize("pattern", ["$a ... $b ... $c", "e1 (< | > | [])* e2"])
def test_too_many_partial_matches_are_refused(pattern, monkeypatch):
    monkeypatch.setattr(moves, "STATE_LIMIT", 10_000)
    with pytest.raises(RelrulesError, match="too many ways") as raised:
        run_on(300, 3).fillings(parse(pattern))
    assert raised.value.where


@pytest.mark.parametrize(
    "pattern",
    [
        "e1 ([pos=NOUN]? []?){20} e2",
        "e1 (> [] []? <)* >conj e2",
        "[word=/C.*/ & >[of]] [!isa=vehicle.n.01 | dep=conj] <dobj [<nsubj | type=part]",
        "[pos=VERB] <nsubj [] >dobj of-car []",
        "(wheel of | of wheel) ... [ent=GPE & !<conj[run]]",
    ],
)
def test_the_ways_of_large_shards_give_the_same_answers(pattern, monkeypatch):
    """Tests asked of a few tokens, thinning and forgetting, all of which small shards skip."""
    monkeypatch.setattr(tokens, "_CALL_TOKENS", 0)
    monkeypatch.setattr(tokens, "_SMALL_LEXICON", 0)
    monkeypatch.setattr("relrules.match.walk._KEPT_STATES", 300)
    matcher, tree = some.random_matcher(3, sentences=150, longest=12), parse(pattern)
    if pattern.startswith("e1"):
        wanted = [oracle.holds(tree) for oracle in oracles(matcher)]
        assert matcher.holds(tree).tolist() == wanted
    else:
        wanted = [s for s in range(150) if Oracle(matcher.shard, s).holds(tree)]
        assert matcher.on(None).sentences(tree).tolist() == wanted
    assert any(wanted)
