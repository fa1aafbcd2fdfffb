"""Choosing cues one by one, each for the pairs that those before it leave."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heapify, heappop, heappush
from typing import Protocol

import numpy as np

from relrules.arrays import Bools, Floats, Ints
from relrules.mining.table import SLACK, Hits, Sparse, Table, swapped

_NEW_SHARE = 0.25  # with fewer of its pairs left to it, a cue is a near-duplicate
_TEST_PAIRS = 3  # that an argument's test must keep
_TESTS_TRIED = 3


class Judge(Protocol):
    """Says what a set of readings is worth as a cue for one relation."""

    columns: Floats  # (columns, readings): what is summed over a cue's pairs; the first is all 1

    def bounds(self, hits: Sparse, columns: Floats) -> Floats:
        """For each row of `hits`, no less than the merit of any part of it."""

    def merit(self, sums: Floats, tests: int) -> Floats:
        """From (columns, cues) sums. A cue is worth proposing if this is above 0."""

    def discounted(self, sums: Floats, readings: Ints) -> Floats:
        """What the sums of these readings count for, if their pairs are not independent."""


@dataclass(frozen=True, eq=False)
class Choice:
    row: int  # of the hits
    reversed: bool  # the template's arg1 fills the relation's second role
    kinds: tuple[int | None, int | None]  # tested on the first and the second role
    readings: Ints  # all that it matches
    weights: Floats
    sums: Floats  # over the readings that were left to it
    merit: float


def best_of(choices: Iterator[Choice], count: int) -> list[Choice]:
    """A filling that is chosen whole takes the place of its parts that were chosen before."""
    best: list[Choice] = []
    while len(best) < count and (choice := next(choices, None)):
        parts = [own for own in best if (own.row, own.reversed) == (choice.row, choice.reversed)]
        if parts and choice.kinds == (None, None):
            sums = np.sum([own.sums for own in (*parts, choice)], axis=0)
            best[best.index(parts[0])] = replace(choice, sums=sums, merit=parts[0].merit)
            best = [own for own in best if own not in parts]
        else:
            best.append(choice)
    return best


def choose(
    table: Table, hits: Hits, judge: Judge, is_open: Bools, least: int, *, directed: bool = True
) -> Iterator[Choice]:
    """Cues in the order of their merit, each with `least` pairs of its own among the open ones."""
    is_open, kinds = is_open.copy(), table.testable_kinds
    columns = judge.columns * is_open
    heap = [
        (-bound, row, backward)
        for backward, own in ((False, columns), (True, swapped(columns.T).T))
        for row, bound in enumerate(judge.bounds(hits.matrix, own).tolist())
        if bound > 0
    ]
    heapify(heap)
    while heap:
        _, row, backward = heappop(heap)
        readings, weights = hits.row(row)
        whole = Choice(row, backward, (None, None), readings ^ backward, weights, weights[:0], 0)
        best = _narrowed(_judged(whole, judge, is_open, least), table, kinds, judge, is_open, least)
        if best.merit <= 0:
            continue
        # A merit seldom grows as pairs are taken, so only the one on top needs working out again.
        entry = -best.merit, row, backward
        if not heap or entry < heap[0]:
            is_open[best.readings] = False
            is_open[best.readings ^ 1] &= directed
            yield best
        heappush(heap, entry)


def _judged(choice: Choice, judge: Judge, is_open: Bools, least: int) -> Choice:
    left = is_open[choice.readings]
    sums = judge.columns[:, choice.readings[left]] @ choice.weights[left].astype(np.float64)
    if sums[0] < max(least - SLACK, _NEW_SHARE * choice.weights.sum()):
        return replace(choice, sums=sums, merit=0)
    sums = judge.discounted(sums, choice.readings[left])
    merit = judge.merit(sums[:, None], sum(kind is not None for kind in choice.kinds))[0]
    return replace(choice, sums=sums, merit=round(float(merit), 5))


def _narrowed(
    choice: Choice, table: Table, kinds: Sparse, judge: Judge, is_open: Bools, least: int
) -> Choice:
    """With the test on each argument that helps most, if any does."""
    while sides := [side for side in (0, 1) if choice.kinds[side] is None]:
        weights = choice.weights * is_open[choice.readings]
        values, options = judge.columns[:, choice.readings] * weights, [choice]
        for side in sides:
            nouns, noun_of = np.unique(table.nouns[side, choice.readings], return_inverse=True)
            own = kinds[nouns]
            owners = np.arange(len(nouns)).repeat(np.diff(own.indptr))
            present, places = np.unique(own.indices, return_inverse=True)
            by_noun = (np.bincount(noun_of, column)[owners] for column in values)
            sums = np.array([np.bincount(places, column) for column in by_noun], float)
            merits = judge.merit(sums, 3 - len(sides)) * (sums[0] > _TEST_PAIRS - SLACK)
            for place in (-merits.round(5)).argsort(kind="stable")[:_TESTS_TRIED].tolist():
                if merits[place] > max(choice.merit, 0):
                    kept = np.isin(noun_of, owners[places == place])
                    kind = int(present[place])
                    part = replace(
                        choice,
                        kinds=(choice.kinds[0], kind) if side else (kind, choice.kinds[1]),
                        readings=choice.readings[kept],
                        weights=choice.weights[kept],
                    )
                    options.append(_judged(part, judge, is_open, least))
        if (best := max(options, key=lambda option: option.merit)) is choice:
            break
        choice = best
    return choice
