"""Random sentences and patterns over a vocabulary so small that they often match."""

from dataclasses import replace
from itertools import combinations

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from relrules.corpus.pairs import Pairs, shard_with_spans
from relrules.match.lookups import Knowledge
from relrules.match.matcher import Matcher
from relrules.syntax import nodes as n
from relrules.syntax.parser import parse
from tests.match.oracle import MadeUpUsage, made_up_estimate
from tests.match.parses import parse_of

WORDS = [
    ("Cars", "car", "NOUN"),
    ("wheel", "wheel", "NOUN"),
    ("truck", "truck", "PROPN"),
    ("ran", "run", "VERB"),
    ("of", "of", "ADP"),
    ("-", "-", "PUNCT"),
    ("of-car", "of-car", "ADJ"),
]
DEPS = ["nsubj", "dobj", "conj"]
TESTS = (  # noqa: SIM905
    "car cars of run absent pos=NOUN pos=VERB tag=NN lemma=car word=ran stem=car suffix=eel "
    "dep=conj dep=/nsubj|dobj/ word=/[A-Z].*/ lemma=/.*r.*/ ent=GPE type=part isa=vehicle.n.01 "
    "isa=artifact.n.01 isa:all=container.n.01 lexname=noun.artifact lexname:3=/verb.*/ "
    "nominalises=run"
).split()
LINKS = ["part_of", "member_of", "kind_of", "shared_hypernym"]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def random_matcher(seed, sentences=6, longest=7):
    """Trees of any shape. Spans share words and heads, and some pairs come twice."""
    random = np.random.default_rng(seed)
    parses, spans = [], []
    for size in random.integers(1, longest + 1, sentences).tolist():
        words = [WORDS[i] for i in random.integers(len(WORDS), size=size)]
        order, heads = random.permutation(size).tolist(), [-1] * size
        for place in range(1, size):
            if random.random() < 0.9:  # a marked pair's text may hold several trees
                heads[order[place]] = order[random.integers(place)]
        deps = [DEPS[random.integers(3)] if head >= 0 else "root" for head in heads]
        parses.append(parse_of(*map(list, zip(*words, strict=True)), deps, heads))
        starts = random.integers(size, size=4).tolist()
        own = sorted((a, min(size, a + int(random.choice([1, 1, 2, 3])))) for a in starts)
        spans.append([span for a, b in combinations(own, 2) if a[1] <= b[0] for span in (a, b)])
    shard, tokens = shard_with_spans(parses, spans, entities=True)
    shard = replace(shard, types={"Part": np.flatnonzero(random.random(len(shard)) < 0.3)})
    pairs = Pairs.of_neighbours(tokens)
    matcher = Matcher(shard, pairs[random.permutation(len(pairs))])
    estimates = {"first": lambda own: [*map(made_up_estimate, *own.pairs.head)]}
    matcher.tests.knowledge = Knowledge(MadeUpUsage(), estimates)
    return matcher


def _leaf(text):
    field, _, value = text.partition("=")
    if not value:
        return n.Word(text)
    field, _, senses = field.partition(":")
    count = n.ALL_SENSES if senses == "all" else int(senses or 1)
    return n.FieldTest(field, n.Regex(value[1:-1]) if "/" in value else n.Value(value), count)


def several(kind, parts, most=3):
    return st.lists(parts, min_size=2, max_size=most).map(lambda found: kind(tuple(found)))


matchers = st.integers(0, 10**6).map(random_matcher)
labels = st.sampled_from([None, None, *map(n.Value, DEPS), n.Regex("conj|dobj")])
edges = st.builds(n.Edge, st.booleans(), labels)
tests = st.recursive(
    st.sampled_from([*map(_leaf, TESTS)]),
    lambda inner: st.one_of(
        st.builds(n.Not, inner),
        several(n.And, inner),
        several(n.Or, inner),
        st.builds(n.HasEdge, edges, st.none() | inner),
    ),
    max_leaves=3,
)
tokens = st.builds(n.Token, st.none() | tests)
words = st.sampled_from(
    [*map(n.Word, ["car", "of", "wheel", "of-car"]), *map(n.Text, ["cars", "of of", "-", "of-car"])]
)
arguments = st.builds(n.Argument, st.sampled_from(n.PLACES), st.one_of(st.none(), st.none(), tests))
_BOUNDS = st.sampled_from([(0, 1), (0, None), (1, None), (0, 0), (2, 2), (1, 3), (0, 2), (2, None)])


def elements(*leaves):
    return st.recursive(
        st.one_of(tokens, words, edges, st.just(n.Gap()), *leaves),
        lambda inner: st.one_of(
            several(n.Seq, inner),
            several(n.Choice, inner),
            st.builds(lambda body, bounds: n.Repeat(body, *bounds), inner, _BOUNDS),
        ),
        max_leaves=5,
    )


def framed(middle):
    """Arguments on both sides of some elements, as most real patterns have them."""
    return st.builds(
        lambda names, parts: n.Seq((n.Argument(names[0]), *parts, n.Argument(names[1]))),
        st.permutations(n.PLACES),
        middle,
    )


def _chained(*parts):
    return n.Seq(parts)


# `>* e2` has a short cut of its own.
_down = st.builds(n.Repeat, st.just(n.Edge(False)), st.integers(0, 1), st.none())
_round = n.Seq((n.Repeat(n.Edge(True), 1, None), n.Repeat(n.Edge(False), 0, None)))
_descents = st.recursive(
    _down | st.just(_round),
    lambda inner: st.builds(_chained, elements(), inner) | several(n.Choice, inner | edges),
    max_leaves=3,
)
# So have climbs on a path that ends in e2.
_climbs = st.builds(
    n.Repeat, st.builds(n.Edge, st.just(True), labels), st.integers(0, 1), st.none()
)
_paths = st.lists(st.one_of(_climbs, _climbs, _down, tokens, elements(_climbs)), max_size=4)
queries = elements() | several(n.Seq, elements(), 4)
pair_patterns = st.one_of(
    elements(arguments),
    several(n.Seq, elements(arguments) | arguments, 4),
    framed(st.lists(elements(), max_size=3)),
    framed(_paths),
    framed(st.tuples(elements(), _descents)),
    st.builds(_chained, arguments, elements(), _descents, arguments, elements()),
)
counts = st.builds(
    n.Count,
    tokens,
    st.sampled_from(["before", "between", "after", "sentence"]),
    st.sampled_from(["=", "!=", "<", "<=", ">", ">="]),
    st.integers(0, 3),
)
links = st.builds(
    lambda name, sides, senses: n.Link(name, *map(n.Argument, sides), None, senses),
    st.sampled_from(LINKS),
    st.permutations(n.PLACES),
    st.sampled_from([1, 2, n.ALL_SENSES]),
)
lookups = st.sampled_from(
    [
        "estimate(first, goal)",
        "joined_by(e2, e1, agent, verb)",
        "joined_by:1(e1, e2, source)",
        "preceded_by(e1, agent, phrasal)",
        "followed_by:2(e2, goal)",
        "case_role(e2, agent)",
    ]
).map(parse)
_plain_conditions = st.one_of(pair_patterns, pair_patterns, counts, links, lookups)
conditions = pair_patterns | st.recursive(
    _plain_conditions,
    lambda inner: st.builds(
        n.Logic,
        st.sampled_from(["all", "any", "not"]),
        st.lists(inner, min_size=1, max_size=3).map(tuple),
    ),
    max_leaves=3,
)

_SLOT = n.Slot("x")
_open_tests = st.sampled_from(
    [_SLOT, *(n.FieldTest(field, _SLOT) for field in ("lemma", "dep", "ent", "type", "lexname"))]
)
_open_elements = st.one_of(
    st.just(_SLOT),
    st.builds(n.Edge, st.booleans(), st.just(_SLOT)),
    st.builds(n.Token, _open_tests | st.builds(lambda *both: n.And(both), _open_tests, tests)),
    st.builds(n.Argument, st.sampled_from(n.PLACES), _open_tests),
)
_with_slots = st.builds(
    lambda open_parts, closed, order: order.sample(
        [*open_parts, *closed], len(open_parts + closed)
    ),
    st.lists(_open_elements, min_size=1, max_size=2),
    st.lists(elements() | st.just(n.Gap()), max_size=2),
    st.randoms(use_true_random=False),
)
template_shapes = framed(_with_slots) | _with_slots.map(lambda parts: n.joined(n.Seq, parts))
