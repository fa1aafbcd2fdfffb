"""Labelled pairs as the browser shows them, with the words that fired."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np

from relrules.authoring.outcome import Change, Item, Outcome
from relrules.match.trace import fired_tokens
from relrules.rulebook.entries import Entry
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations

PAGE = 20


def cases_json(
    outcome: Outcome, items: Sequence[Item], entry: Entry | None = None
) -> list[dict[str, Any]]:
    """`fired` are the words of `entry`, or else of the cue or rule that gave the answer."""
    traced: dict[n.Node, list[int]] = defaultdict(list)
    for item in items:
        for condition in orientations(entry.condition) if entry else [item.answer.condition]:
            if condition and item.row is not None:
                traced[condition].append(item.row)
    found, tokens = outcome.found, defaultdict[int | None, list[int]](list)
    for condition, rows in traced.items():
        fired = fired_tokens(found[np.array(rows)].matcher, condition)
        for row, own in zip(rows, fired, strict=True):
            tokens[row] += own
    cases = []
    for item in items:
        case, own = outcome.case(item), tokens[item.row]
        base = 0 if item.row is None else found.sides[0].start[item.row] - case.e1[0]
        spans = np.array([found.shard.start[own], found.shard.end[own]]).T - base
        cases.append(case._asdict() | {"marked": case.marked, "fired": spans.tolist()})
    return cases


def changes_json(changes: Sequence[Change], shown: int) -> dict[str, Any]:
    """The first few, each with the answer that it had."""
    cases = []
    for outcome, run in groupby(changes[:shown], lambda change: change.outcome):
        own = list(run)
        drawn = cases_json(outcome, [change.item._replace(answer=change.after) for change in own])
        cases += [case | {"was": str(c.before.label)} for case, c in zip(drawn, own, strict=True)]
    return {"count": len(changes), "cases": cases}
