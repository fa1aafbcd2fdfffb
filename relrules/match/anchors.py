"""Where a pattern may match, found from the posting lists of its rarest tests."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, takewhile
from typing import NamedTuple, cast

import numpy as np

from relrules.arrays import Bools, Ints, distinct, marked, spread
from relrules.corpus.shard import Shard
from relrules.match.plans import ways
from relrules.match.steps import Bind, Follow, Step, Take, in_order
from relrules.match.tokens import Postings, TokenTests, is_lexical
from relrules.syntax import nodes as n
from relrules.syntax.required import required_words

_RARE = 0.005  # with this share of the tokens to try, a rarer test is not worth looking for
_COMMON = 0.25  # with this share, a scan is quicker


class Starts(NamedTuple):
    tokens: Ints  # they include the first of every match
    taken: int  # this many of the first steps take one token each, and are known to pass there


def starts(steps: Sequence[Step], tests: TokenTests) -> Starts | None:
    """None if all tokens are worth trying."""
    shard = tests.shard
    if not len(shard):
        return None
    # These steps can be retraced; from a later one, its whole sentence is tried.
    direct = [*takewhile(_is_one_move, steps)]
    if not (anchor := _rarest(steps, len(direct), tests)):
        return None
    found, place = anchor
    row = cast(list[Take], [*takewhile(_only_takes, direct)])
    if place < len(row):
        tokens = found.tokens - place if place else found.tokens
    elif place < len(direct):
        tokens = _back(found.tokens, steps[:place], shard)
    else:
        sentences, bounds = distinct(shard.sentence[found.tokens]), shard.sentence_bounds
        tokens = spread(bounds[sentences], bounds[sentences + 1])[1]
    return Starts(_opening(row, tokens, place, tests), len(row))


def _opening(row: Sequence[Take], tokens: Ints, anchor: int, tests: TokenTests) -> Ints:
    """Those of `tokens` at which the row matches. They come from the postings of one step."""
    sentence, last = tests.shard.sentence, len(row) - 1
    if 0 < anchor <= last:
        tokens = tokens[tokens >= 0]
    if last > 0:
        tokens = tokens[tokens < len(sentence) - last]
    for offset, step in enumerate(row):
        if step.test and not (offset == anchor and is_lexical(step.test)):
            passes = tests.passing(step.test, tokens + offset if offset else tokens)
            tokens = tokens[passes.nonzero()]
    return tokens[sentence.take(tokens) == sentence[last:].take(tokens)] if last > 0 else tokens


def _is_one_move(step: Step) -> bool:
    return isinstance(step, Follow) or (isinstance(step, Take) and not step.leap)


def _only_takes(step: Step) -> bool:
    return isinstance(step, Take) and not step.slots


def _rarest(steps: Sequence[Step], direct: int, tests: TokenTests) -> tuple[Postings, int] | None:
    """The tokens that leave the least to try, and their step's place."""
    size = len(tests.shard)
    sentence_length = size / len(tests.shard.sentence_document)
    best, lowest = None, _COMMON * size
    # Words come first: one of them is likely to be rare enough.
    for _, place in sorted(zip(map(_names_no_word, steps), count())):
        if found := _postings(steps[place], tests):
            cost = found.count * (1 if place < direct else sentence_length)
            if cost < lowest:
                best, lowest = (found, place), cost
                if cost < _RARE * size:
                    break
    return best


@lru_cache(maxsize=n.REMEMBERED)
def _names_no_word(step: Step) -> bool:
    return not n.facts(step.element).names.isdisjoint(("pos", "tag", "isa", "lexname"))


def possible_sentences(condition: n.Node, tests: TokenTests) -> Bools:
    """By sentence, whether it has the tokens that a match needs. This takes no pairs."""
    shard, size = tests.shard, len(tests.shard.sentence_document)
    if isinstance(condition, n.Logic) and condition.operator != "not":
        combine = np.logical_and if condition.operator == "all" else np.logical_or
        return combine.reduce([possible_sentences(part, tests) for part in condition.parts])
    if isinstance(condition, n.WHOLE_CONDITIONS):
        return np.ones(size, bool)
    possible = np.zeros(size, bool)
    for way in ways(condition):
        kept = np.ones(size, bool)
        for step in in_order(way.pattern):
            if found := _postings(step, tests):
                kept &= marked(shard.sentence[found.tokens], size)
        possible |= kept
    return possible


def _postings(step: Step, tests: TokenTests) -> Postings | None:
    """Tokens of which the step must consume one."""
    if isinstance(step, (Take, Bind)):
        return tests.postings(step.test) if step.test else None
    words = None if isinstance(step, Follow) else required_words(step.element)
    return Postings(tests.shard, tests.lexemes_spelt(words[0]).nonzero()[0]) if words else None


def _back(tokens: Ints, before: Sequence[Step], shard: Shard) -> Ints:
    """From the tokens that a step consumes, retrace the steps before it, ignoring their tests."""
    consumed = True  # as against left by an edge
    for step in reversed(before):
        if isinstance(step, Follow):
            above = shard.children.expand(tokens)[1] if step.up else distinct(shard.head[tokens])
            tokens = above[above >= 0]
        elif consumed:
            tokens = tokens[~shard.opens_sentence[tokens]] - 1
        consumed = isinstance(step, Take)
    return tokens
