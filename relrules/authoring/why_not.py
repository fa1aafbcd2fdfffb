"""`--why-not`: why a cue or rule did not give the answer."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from relrules.authoring.candidacy import why_no_candidate
from relrules.authoring.explanation import WhyNot
from relrules.authoring.misses import ORDERS, Tracer, worded
from relrules.decision import DEFAULT, FALLBACK, Answer, Only
from relrules.errors import RelrulesError, suggest
from relrules.gold import Listed
from relrules.mentions import Mentions
from relrules.model import Model
from relrules.records import Pair, Relation
from relrules.rulebook.entries import Entry, Rule
from relrules.scene import Found
from relrules.syntax import nodes as n

_SHOWN = 3  # pairs of an unmarked sentence
_TRACED = 60  # of its candidates, the closest ones
_WORDS = 60  # of its content words, which are paired to see whether the cue would have fired


class Ruling(NamedTuple):
    """A model's answers in one sentence."""

    model: Model
    found: Found
    answers: Sequence[Answer]
    marked: Sequence[Pair]
    only: Only
    min_confidence: float

    def matching(self, row: int) -> dict[str, str]:
        """By id, the label of each cue and rule that matches the pair."""
        found: dict[str, str] = {}
        for clause in self.model.decisions.clauses:
            if self.found.matcher.holds(clause.condition)[row]:
                found.setdefault(clause.answer.decided_by, clause.answer.label.relation)
        return found


def entry_called(id: str, model: Model) -> Entry:
    entries = model.entries
    if not (entry := entries.get(id.removeprefix("@"))):
        hint = suggest(id, entries, "'relrules rules' lists them")
        raise RelrulesError(f"no cue or rule is called '{id}'", hint=hint)
    if n.has_slots(entry.condition):
        raise RelrulesError(f"'{id}' is a template", entry.where, "fill its slots in a cue")
    return entry


def why_not_on(entry: Entry, ruling: Ruling, row: int) -> WhyNot:
    return _attempt(entry, ruling, row)[1]


def _attempt(entry: Entry, ruling: Ruling, row: int) -> tuple[int, WhyNot]:
    found = ruling.found
    orders = ORDERS[::-1] if ruling.marked and ruling.marked[0].is_reversed else ORDERS
    places, miss = Tracer(found, row, ruling.model.library).nearest(entry, orders)
    pair = _words(found, row, swapped=entry.uses_roles and places == ORDERS[1])
    if not miss:
        return 0, WhyNot(entry.id, pair, _though_it_matches(entry, ruling, row), fired=True)
    return miss.passed, WhyNot(
        entry.id, pair, worded(miss, found.shard), False, miss.step, miss.token
    )


def nearest_misses(entry: Entry, ruling: Ruling) -> list[WhyNot]:
    """Of all the pairs in a sentence: where it matches, or else where it gets furthest."""
    found = ruling.found
    if len(fired := np.flatnonzero(found.matcher.holds_either_way(entry.condition))):
        return [why_not_on(entry, ruling, row) for row in fired.tolist()]
    closest = np.diff(found.pairs.head, axis=0)[0].argsort(kind="stable")[:_TRACED]
    attempts = [_attempt(entry, ruling, row) for row in closest.tolist()]
    furthest = max((passed for passed, _ in attempts), default=0)
    near = [why for passed, why in attempts if passed == furthest]
    return (_outside_candidates(entry, ruling) + near)[:_SHOWN]


def _outside_candidates(entry: Entry, ruling: Ruling) -> list[WhyNot]:
    """Pairs of words that it matches, and that `extract` never asks about."""
    found, shard = ruling.found, ruling.found.shard
    content = shard.lexicon["pos"].rows_with(["NOUN", "PROPN", "PRON", "VERB", "ADJ", "NUM", "X"])
    tokens = np.flatnonzero(content[shard.lexeme])[:_WORDS]
    both = np.array([*combinations(tokens, 2)], np.intp).reshape(-1, 2)
    left, right = both[shard.sentence[both[:, 0]] == shard.sentence[both[:, 1]]].T
    e1, e2 = (Mentions.of_tokens(shard, side, side, None) for side in (left, right))
    words = Found.of_sides(found.matcher, found.documents, (e1, e2), found.mentions)
    if not len(words):
        return []
    rows = np.flatnonzero(words.matcher.holds_either_way(entry.condition))
    is_noun = shard.lexicon["pos"].rows_with(["NOUN", "PROPN"])[shard.lexeme]
    nouns = is_noun[words.pairs.head[:, rows]].sum(axis=0)
    misses = []
    for row in rows[(nouns == nouns.max(initial=0))].tolist():
        first, second = ((int(side.start[row]), int(side.end[row])) for side in (e1, e2))
        listed = Listed(found.documents[0], Relation("", first, second), [], False)
        reason = why_no_candidate(found, listed, ruling.model.library)
        message = f"it matches, but the pair was never a candidate: {reason}"
        misses.append(WhyNot(entry.id, _words(words, row), message, fired=True))
    return misses


def _words(found: Found, row: int, *, swapped: bool = False) -> tuple[str, str]:
    a, b = (found.documents[0].words(side.start[row], side.end[row]) for side in found.sides)
    return (b, a) if swapped else (a, b)


def _though_it_matches(entry: Entry, ruling: Ruling, row: int) -> str:
    model, found, answers, marked, only, least = ruling
    answer = answers[row]
    if answer.decided_by == entry.id:
        if marked or answer.confidence is None or answer.confidence >= least:
            return "it matches, and it gave the answer"
        return f"it decided, but its confidence here, {answer.confidence:.2f}, is below {least}"
    if not entry.label:
        return "it matches, but it names no relation, so it gives no answer"
    if entry.id in model.rule_list.muted:
        return "it matches, but the rule file lists it under 'muted'"
    if only == "fallback":
        return "it matches, but only the fallback was asked"
    if isinstance(entry, Rule) and not entry.preempt and model.fallback(only, in_text=not marked):
        return "it matches, but it has 'preempt: false', so it answers only under --only rules"
    clauses = model.decisions.clauses
    own = [
        c
        for c in clauses
        if c.answer.decided_by == entry.id and found.matcher.holds(c.condition)[row]
    ]
    allowed = model.allowed(found, marked)
    if not any(allowed(clause.answer.label)[row] for clause in own):
        return f"it matches, but the pair's types or roles do not allow {own[0].answer.label}"
    order = [clause.answer.decided_by for clause in clauses]
    if answer.decided_by in order[: order.index(entry.id)]:
        return f"it matches, but {answer.decided_by} comes first and answers {answer.label}"
    winner = "the fallback" if answer.decided_by in (FALLBACK, DEFAULT) else answer.decided_by
    return (
        f"it matches, but in running text it is weighed, and {winner} finds {answer.label} likelier"
    )
