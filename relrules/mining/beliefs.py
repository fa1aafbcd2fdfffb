"""How likely each pair is to stand in each relation, given some pairs that do.

A relation has its own sorts of noun. Each filling is taken to join a mixture of related and
ordinary pairs, and the shares of the mixture are fitted to the nouns that it joins.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from relrules.arrays import Bools, Floats, Ints
from relrules.mining.table import Hits, Sparse, Table, swapped

_KIND_PRIOR = 10  # ordinary pairs that are added to each kind of noun
_FILLING_PRIOR = 3  # known pairs, spread over all relations, that are added to each filling
_UNKNOWN_WEIGHT = 0.3  # so are its own pairs, at this weight: a few known ones cannot claim "of"
_NOUN_RATIO_LIMIT = 15  # one noun is never proof
_RELATED_PRIOR, _UNRELATED_PRIOR = 0.05, 1.0  # pairs that are added to each mixture
_STEPS = 15
_FITTED_HITS = 1_000  # of a filling; more would not change its mixture
_LABELLED_PRIOR = 4  # labelled pairs that all the unlabelled ones count for
_DOUBTFUL_PAIRS, _DOUBTFUL_BELIEF = 2, 0.25  # added to each cue
_TEST_PRICE = 1.0  # right pairs that a test on an argument must gain
_VARIETY = 4  # different nouns that a cue needs on each side to count in full
_EVIDENCE_PRECISION = 0.9  # assumed of what the beliefs were learnt from
_TINY = 1e-9


def beliefs(table: Table, hits: Hits, known: Floats, is_open: Bools) -> Floats:
    """(readings, relations), as is `known`. Only open readings shape the mixtures."""
    open_hits = hits.matrix.multiply(is_open[None]).tocsr()
    open_hits.eliminate_zeros()
    present = (hits.matrix > 0).astype(np.float32).T
    ratios = _shared_out(_pair_ratios(table, open_hits, known), hits.matrix, present, known)
    same, opposite, unrelated = _mixtures(open_hits, ratios)
    odds = (present @ same + swapped(present @ opposite)) * ratios
    totals = odds.sum(axis=1) + present @ unrelated
    return odds / (totals + swapped(totals) + _TINY)[:, None]


def _pair_ratios(table: Table, hits: Sparse, known: Floats) -> Floats:
    """How many times likelier each reading's nouns are in each relation than anywhere."""
    known = table.by_pair(known)
    first, second = (_noun_ratios(table.kinds, nouns, known) for nouns in table.pair_nouns)
    # Their harmonic mean twice, not their product: one fitting noun must not carry the other.
    ratios = (2 * first * second / (first + second)) ** 2
    ratios /= ratios.mean(axis=0)
    # How often a related pair is a known one shows in the filling where that is most often so.
    by_reading, sizes = known[table.pair], np.maximum(hits.sum(axis=1), 1)[:, None]
    counts = np.maximum(hits @ by_reading, hits @ swapped(by_reading))
    rates = np.maximum(np.sqrt(counts) - 1, 0) ** 2 / sizes
    repeated = rates.max(axis=0, initial=0.01).clip(max=0.9)
    ratios = (1 - repeated) * ratios + repeated * known / (known.mean(axis=0) + _TINY)
    return ratios.astype(np.float32)[table.pair]


def _noun_ratios(kinds: Sparse, nouns: Ints, known: Floats) -> Floats:
    """By pair, the mean over its noun's kinds of how a relation favours them. Leaves it out."""
    ones = np.ones(len(nouns), np.float32)
    pairs = sparse.csr_array((ones, (nouns, np.arange(len(nouns)))), (kinds.shape[0], len(nouns)))
    usual, sizes = known.mean(axis=0) + _TINY, kinds.sum(axis=1)[:, None]
    weights = 1 / (kinds.T @ pairs.sum(axis=1) - 1 + _KIND_PRIOR)[:, None]
    rates = kinds @ ((kinds.T @ (pairs @ known) + _KIND_PRIOR * usual) * weights) / sizes
    own = kinds @ weights / sizes
    return np.clip((rates[nouns] - known * own[nouns]) / usual, 1e-3, _NOUN_RATIO_LIMIT)


def _shared_out(ratios: Floats, hits: Sparse, present: Sparse, known: Floats) -> Floats:
    """Move each row's weight to the relations whose known pairs share its fillings.

    "Poured into" has the nouns of "was in" but the words of "put into". The sum stays the
    same, so words alone never make a pair look related.
    """
    sizes = np.maximum(known.sum(axis=0), 1)
    known = known * (sizes.mean() / sizes)
    prior = (_FILLING_PRIOR + _UNKNOWN_WEIGHT * hits.sum(axis=1)[:, None]) / (2 * known.shape[1])
    same, opposite = hits @ known + prior, hits @ swapped(known) + prior
    totals = (same + opposite).sum(axis=1, keepdims=True)
    moved = ratios * (present @ (same / totals) + swapped(present @ (opposite / totals)))
    before, after = (own.sum(axis=1) + swapped(own.sum(axis=1)) for own in (ratios, moved))
    return moved * (before / (after + _TINY))[:, None]


def _mixtures(hits: Sparse, ratios: Floats) -> tuple[Floats, Floats, Floats]:
    """By filling: each relation's share in its own direction and in the other, and the rest."""
    found, relations = hits.tocoo(), ratios.shape[1]
    strides = (np.diff(hits.indptr) // _FITTED_HITS + 1)[found.row]
    kept = np.arange(found.nnz) % strides == 0
    rows, readings, weights = found.row[kept], found.col[kept], (found.data * strides)[kept]
    seen = np.hstack([ratios[readings], ratios[readings ^ 1], np.ones((len(rows), 1), np.float32)])
    prior = np.array([_RELATED_PRIOR] * 2 * relations + [_UNRELATED_PRIOR], np.float32)
    shares = np.tile(prior / prior.sum(), (hits.shape[0], 1))
    places = np.arange(len(rows)), rows.searchsorted(np.arange(len(shares) + 1))
    for _ in range(_STEPS):
        scales = (weights / np.einsum("ij,ij->i", shares[rows], seen)).astype(np.float32)
        shares = shares * (sparse.csr_array((scales, *places), (len(shares), len(rows))) @ seen)
        shares += prior
        shares /= shares.sum(axis=1, keepdims=True)
    return shares[:, :relations], shares[:, relations:-1], shares[:, -1]


@dataclass
class Gain:
    """Judges a cue by its right pairs, less those that a cue of precision `floor` would have.

    Its columns are: a pair, the belief in an unlabelled pair, a labelled pair, and a right one.
    """

    table: Table
    columns: Floats
    floor: float
    is_measured: bool  # some pairs are labelled

    @classmethod
    def of(cls, table: Table, belief: Floats, known: Floats, floor: float) -> "Gain":
        labelled = table.sightings.labelled.repeat(2)
        columns = (
            np.ones(len(belief)),
            _EVIDENCE_PRECISION * belief * ~labelled,
            labelled,
            (known > 0) & labelled,
        )
        return cls(table, np.array(columns, np.float32), floor, bool(labelled.any()))

    def bounds(self, hits: Sparse, columns: Floats) -> Floats:
        likely = hits @ np.maximum(columns[1] - self.floor, 0)
        return np.where(hits @ columns[3] > 0, (hits @ columns[0]) * (1 - self.floor), likely)

    def merit(self, sums: Floats, tests: int) -> Floats:
        # Labels are the measure where there are any, lest a flood of guesses outweigh them.
        pairs = (
            sums[2] + np.minimum(sums[0] - sums[2], _LABELLED_PRIOR)
            if self.is_measured
            else sums[0]
        )
        return pairs * (self.precision(sums) - self.floor) - _TEST_PRICE * tests

    @staticmethod
    def precision(sums: Floats) -> Floats:
        pairs, believed, labelled, right = sums
        guessed = pairs - labelled + _DOUBTFUL_PAIRS
        guess = (believed + _DOUBTFUL_PAIRS * _DOUBTFUL_BELIEF) / guessed
        weight = np.minimum(guessed, _LABELLED_PRIOR)
        return (right + weight * guess) / (labelled + weight)

    def discounted(self, sums: Floats, readings: Ints) -> Floats:
        """Pairs that nearly all share one noun are one formula, as in "sales rose 5 pct"."""
        share = min(1, self.table.variety(readings) / min(sums[0] / 2, _VARIETY))
        return sums * np.array([1, share, 1, 1])
