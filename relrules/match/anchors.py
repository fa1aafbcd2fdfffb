"""Where a pattern may match, found from the posting lists of its rarest tests."""

from collections.abc import Sequence

import numpy as np

from relrules.arrays import Bools, Ints, distinct, marked, spread
from relrules.corpus.shard import Shard
from relrules.match.steps import Bind, Follow, Step, Take, in_order, ways
from relrules.match.tokens import TokenTests
from relrules.syntax import nodes as n
from relrules.syntax.required import needs

_RARE = 100  # with so few tokens to try, looking for a rarer test costs more than it saves
_COMMON = 0.25  # with this share of the tokens to try, a scan is quicker


def starts(steps: Sequence[Step], tests: TokenTests) -> Ints | None:
    """Tokens that include the first of every match; None if all are worth trying."""
    shard = tests.shard
    sentence_length = len(shard) / max(len(shard.sentence_document), 1)
    best: tuple[Ints, Sequence[Step] | None] | None = None
    lowest, direct = _COMMON * len(shard), True
    options = []
    for place, step in enumerate(steps):
        direct = direct and isinstance(step, Take | Follow) and not getattr(step, "leap", False)
        options.append((step, steps[:place] if direct else None))
    # Words come first: one of them is likely to be rare enough.
    for step, before in sorted(options, key=lambda option: not needs(option[0].element)):
        if (lexemes := _lexemes(step, tests)) is not None:
            count = int(shard.postings.sizes(lexemes).sum())
            if (cost := count * (sentence_length if before is None else 1)) < lowest:
                best, lowest = (lexemes, before), cost
                if count < _RARE:
                    break
    if best is None:
        return None
    tokens = shard.postings.expand(best[0])[1]
    if best[1] is not None:
        return _back(tokens, best[1], shard)
    sentences, bounds = distinct(shard.sentence[tokens]), shard.sentence_bounds
    return spread(bounds[sentences], bounds[sentences + 1])[1]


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
            if (lexemes := _lexemes(step, tests)) is not None:
                kept &= marked(shard.sentence[shard.postings.expand(lexemes)[1]], size)
        possible |= kept
    return possible


def _lexemes(step: Step, tests: TokenTests) -> Ints | None:
    """Lexemes of which the step must consume one."""
    if isinstance(step, Take | Bind):
        allowed = tests.lexemes_allowed(step.test) if step.test else None
    else:
        words = [need.words for need in needs(step.element) if not need.synsets]
        allowed = tests.lexemes_spelt(words[0]) if words else None
    return None if allowed is None else allowed.nonzero()[0]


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
    return tokens.astype(np.intp)
