"""The search behind `suggest`: short conjunctions that turn wrong answers into right ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from relrules.arrays import Bools, Floats, Ints

MOST_CONDITIONS = 3
_BEAM = 12
_LEAST_PRECISION = 0.8
_IDLE_SHARE = 0.95  # a condition that lets more through says nothing
_BREAKING_COST = 2.0  # against 1 for a pair that is fixed
_CONDITION_COST = 0.75  # each condition is one more way to fit by chance


class Repair(NamedTuple):
    worth: float
    columns: tuple[int, ...]
    label: int
    rows: Ints  # on which it fires


@dataclass
class RepairSearch:
    """All is by row. `answers` is changed as repairs are taken."""

    hits: csr_matrix
    openers: Bools  # by column, whether a conjunction may start with it
    key: Ints
    answers: Ints
    least_fixed: int

    def __post_init__(self) -> None:
        self._by_column = csc_matrix(self.hits)

    def best(self, label: int, is_open: Bools) -> Repair | None:
        """The best conjunction that answers `label`, which only the rows `is_open` may be given."""
        is_right, was_right = self.key == label, self.answers == self.key
        kinds = [is_right & ~was_right, ~is_right & was_right, is_right, np.ones_like(is_right)]
        tallied = (np.array(kinds) & is_open).astype(np.float32)
        if tallied[0].sum() < self.least_fixed:
            return None
        beam: list[Repair] = [Repair(0, (), label, np.flatnonzero(is_open))]
        best = None
        for _ in range(MOST_CONDITIONS):
            options = [option for own in beam for option in self._longer(own, tallied)]
            passing = [repair for _, passes, repair in options if passes and repair.worth > 0]
            best = max([*filter(None, [best]), *passing], key=lambda r: r.worth, default=None)
            distinct = {frozenset(own[2].columns): own for own in options}
            beam = [own[2] for own in sorted(distinct.values(), key=lambda own: -own[0])[:_BEAM]]
        return best

    def _longer(self, repair: Repair, tallied: Floats) -> Iterator[tuple[float, bool, Repair]]:
        """With one more condition: how promising each is, and whether it is good as it stands."""
        fixed, broken, right, fired = tallied[:, repair.rows] @ self.hits[repair.rows]
        narrows = fired <= _IDLE_SHARE * len(repair.rows) if repair.columns else self.openers
        usable = (fixed >= self.least_fixed) & narrows
        worth = fixed - _BREAKING_COST * broken - _CONDITION_COST * (len(repair.columns) + 1)
        # Of equals, take the one with the most evidence behind it.
        worth += np.log1p(right) / 10
        passes = usable & (right >= _LEAST_PRECISION * fired)
        promise = np.where(usable, fixed * fixed / (fixed + broken + 1), 0)
        chosen = [
            *(-promise).argsort(kind="stable")[:_BEAM],
            np.where(passes, worth, -np.inf).argmax(),
        ]
        starts, members = self._by_column.indptr, self._by_column.indices
        for column in (int(own) for own in chosen if usable[own]):
            rows = np.intersect1d(repair.rows, members[starts[column] : starts[column + 1]], True)
            longer = Repair(float(worth[column]), (*repair.columns, column), repair.label, rows)
            yield float(promise[column]), bool(passes[column]), longer
