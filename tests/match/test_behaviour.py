import pytest

from relrules.errors import RelrulesError
from relrules.match.trace import fired_tokens, stopping_point
from relrules.syntax.expand import expand
from relrules.syntax.parser import parse
from relrules.syntax.printer import to_text
from relrules.syntax.templates import fill, shapes
from tests.match.parses import ACTIVE, CONJUNCT, NEGATED, PASSIVE, matcher_of


def table(names, **cases):
    return pytest.mark.parametrize(names, cases.values(), ids=cases)


def holds(pattern, sentence):
    [answer] = matcher_of(sentence).holds_either_way(expand(parse(pattern)))
    return answer


def cases(**rows):
    return table(("pattern", "sentence", "expected"), **rows)


@cases(
    adjacent=("e1 in e2", "[tea] in [cups]", True),
    no_implicit_gap=("e1 in e2", "[tea] in two [cups]", False),
    optional_token=("e1 in []? e2", "[tea] in two [cups]", True),
    empty_gap=("e1 ... in ... e2", "[tea] in [cups]", True),
    gap_keeps_order=("e2 ... e1", "[tea] in [cups]", False),
    gap_skips_no_argument=("e1 ... green ... e2", "[tea] in [green cups]", False),
    whole_span=("e1 in e2 today", "[green tea] in [tin cups] today", True),
    too_few=("e1 []{2,3} e2", "[tea] in [cups]", False),
    too_many=("e1 []{2,3} e2", "[tea] in two big old [cups]", False),
    choice=("e1 (in | out of) e2", "[tea] out of [cups]", True),
    roles_in_either_order=("arg2 in arg1", "[tea] in [cups]", True),
    no_argument=("today", "[tea] in [cups] today", True),
)
def test_sequences(pattern, sentence, expected):
    assert holds(pattern, sentence) == expected


@cases(
    lemma=("e1 cause e2", "[fog] caused/cause [harm]", True),
    form=("e1 caused e2", "[fog] caused/cause [harm]", True),
    other_form=("e1 causes e2", "[fog] caused/cause [harm]", False),
    any_case=("e1 Due TO e2", "[harm] DUE to [fog]", True),
    quoted_is_no_lemma=('e1 "cause" e2', "[fog] caused/cause [harm]", False),
    hyphen_split=("e1 by-product e2", "[a] by - product [b]", True),
    hyphen_whole=("e1 by-product e2", "[a] by-product [b]", True),
    hyphen_missing=("e1 by-product e2", "[a] by product [b]", False),
    hyphen_inflected=("e1 by-product e2", "[a] by - products/product [b]", True),
    dash_for_hyphen=("e1 by-product e2", "[a] by – product [b]", True),
    contraction=('e1 "don\'t" e2', "[a] do n't [b]", True),
    punctuation=('e1 "," e2', "[a] , [b]", True),
    regex_is_whole=("e1 [word=/caus/] e2", "[fog] caused [harm]", False),
    regex_pinned=("e1 [word=/^caus/] e2", "[fog] caused [harm]", True),
    regex_sees_capitals=("e1[word=/[A-Z].*/]", "[fog] hit [Rome]", False),
    stem=("e1 [stem=caus] e2", "[fog] causing [harm]", True),
)
def test_words(pattern, sentence, expected):
    assert holds(pattern, sentence) == expected


@cases(
    path=("e1 <nsubj cause >dobj e2", ACTIVE, True),
    wrong_label=("e1 <nsubj cause >dobj e2", PASSIVE, False),
    roles=("arg1 <pobj by <agent cause >nsubjpass arg2", PASSIVE, True),
    any_label=("e1 < > e2", ACTIVE, True),
    label_regex=("e1 </nsubj.*/ cause", PASSIVE, True),
    conjunct_needs_its_edge=("e1 <nsubj >dobj e2", CONJUNCT, False),
    repeated_edge=("e1 <nsubj >dobj >conj* e2", CONJUNCT, True),
    edge_taken_zero_times=("e1 <nsubj >dobj >conj* e2", ACTIVE, True),
    never_straight_back=("e1 <nsubj >nsubj", ACTIVE, False),
    sequence_resumes=("e1 <nsubjpass cause by e2", PASSIVE, True),
    edge_leaves_last_token=("e1 be mostly < cause", PASSIVE, True),
    test_uses_head=("e1[fog & >amod[thick]]", ACTIVE, True),
    lacks_edge=("e1 < [cause & !>neg] > e2", ACTIVE, True),
    has_edge=("e1 < [cause & !>neg] > e2", NEGATED, False),
)
def test_edges(pattern, sentence, expected):
    assert holds(pattern, sentence) == expected


@cases(
    hypernym=("e2[isa=container.n.01]", "[tea] in [cups/cup]", True),
    not_a_hypernym=("e1[isa=container.n.01]", "[tea] in [cups/cup]", False),
    first_sense_only=("e1[isa=machine.n.01]", "[crane] on [site]", False),
    later_sense=("e1[isa:all=device.n.01]", "[crane] on [site]", True),
    compound=("e1[isa=vehicle.n.01]", "[fire engine] on [site]", True),
    lexname=("e1[lexname=noun.food]", "[tea] in [cups/cup]", True),
    part=("part_of(e1, e2)", "[finger] of a [hand]", True),
    part_has_a_direction=("part_of(e2, e1)", "[finger] of a [hand]", False),
    kind=("kind_of(e1, e2)", "[dog] or [animal]", True),
    shared=("shared_hypernym(e1, e2, carnivore.n.01)", "[dog] or [cat]", True),
    distance=("distance = 2", "[green tea] in two [tin cups]", True),
    count=("count((in | on), between) >= 2", "[tea] in [cups] on trays", False),
    independent=("all(e1 in, in e2, not(e1 in e2))", "[tea] in pots in [cups]", True),
)
def test_wordnet_and_pair_tests(pattern, sentence, expected):
    assert holds(pattern, sentence) == expected


@pytest.mark.parametrize("pattern", ["tea cups", "tea ... cups", "tea []* cups", "[] cups"])
def test_no_match_crosses_a_sentence(pattern):
    matcher = matcher_of("green tea", "cups broke", "tea cups")
    assert matcher.sentences(parse(pattern)).tolist() == [2]


def test_extents_cover_every_token_visited():
    _, left, right = matcher_of(PASSIVE).on(None).extents(parse("by <agent >nsubjpass delay"))
    assert (left.tolist(), right.tolist()) == ([1], [5])


def test_entities_must_have_been_looked_for():
    sentence = ("[Rome] in [June]", "PROPN ADP NOUN")
    assert matcher_of(sentence, entities=True).holds(parse("e1[ent=GPE]")).all()
    with pytest.raises(RelrulesError, match="without named entities"):
        matcher_of(sentence).holds(parse("e1[ent=GPE]"))


@table(
    ("template", "expected"),
    form_and_lemma=("e1 $verb e2", {"e1 cause e2", "e1 caused e2"}),
    labels=("e1 <$up{1,2} >$down e2", {"e1 <nsubj >dobj e2"}),
    phrase=("e2 $next:([]{1,2})", {"e2 [lemma=and]", "e2 [lemma=and] [lemma=anger]"}),
    number=(
        "count([pos=NOUN], sentence) >= $n",
        {f"count([pos=NOUN], sentence) >= {n}" for n in "123"},
    ),
)
def test_fillings(template, expected):
    matcher = matcher_of(ACTIVE)
    filled = [fill(s, f) for s in shapes(parse(template)) for f in matcher.fillings(s).fillers()]
    assert {*map(to_text, filled)} == expected


def forms(matcher, tokens):
    names = matcher.shard.lexicon["form"].strings()
    return " ".join(names[matcher.shard.lexeme[token]] for token in tokens)


@table(
    ("pattern", "expected"),
    words=("e1 be? [] caused by e2", "was mostly caused by"),
    gaps_stay_dark=("e1 ... caused ... e2", "caused"),
    path=("e1 <* >* e2", "caused by"),
    all_parts=("all(e1 be, by e2, not(rain))", "was by"),
    first_of_any=("any(rain, e1 be, by e2)", "was"),
    counted=("count([pos=ADV], between) >= 1", "mostly"),
    no_match=("all(e1 be, rain)", ""),
)
def test_fired_tokens(pattern, expected):
    matcher = matcher_of(ACTIVE, PASSIVE)
    assert forms(matcher, fired_tokens(matcher, parse(pattern))[1]) == expected


@table(
    ("pattern", "step", "met"),
    word=("e1 be? caused by e2", "caused", "mostly"),
    furthest_option=("e1 (of | be mostly made) by e2", "made", "caused"),
    edge=("e1 <nsubjpass cause >dobj e2", ">dobj", "caused"),
    after_edge=("e1 <nsubjpass make", "make", "caused"),
    argument=("e1 be mostly caused e2", "e2", "by"),
    argument_test=("e2[isa=person.n.01]", "e2[isa=person.n.01]", "fog"),
    nowhere=("e1 ... despite ... e2", "despite", ""),
    end_of_sentence=("e2 [] today", "today", ""),
    first_failing_part=("all(e1 be, distance < 2, rain)", "distance < 2", ""),
    denied=("not(e1 ... by e2)", "not(e1 ... by e2)", "by"),
)
def test_stopping_point(pattern, step, met):
    matcher = matcher_of(ACTIVE, PASSIVE)
    stop = stopping_point(matcher, parse(pattern), 1)
    assert to_text(stop.step) == step
    assert forms(matcher, [] if stop.token is None else [stop.token]) == met
