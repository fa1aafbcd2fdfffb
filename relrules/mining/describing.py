"""From a chosen filling to a cue with its counts, near-duplicates and sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from relrules.arrays import Bools, Ints, marked
from relrules.mining.cues import THIN, MinedCue, tagged
from relrules.mining.rounds import Pick, Target
from relrules.mining.selection import Choice
from relrules.mining.table import Hits, Sparse, Table
from relrules.mining.templates import written
from relrules.records import TAG
from relrules.rulebook.library import Library
from relrules.rulebook.naming import slug, unused
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations, rename_arguments
from relrules.syntax.printer import to_text

_SENTENCES_OFFERED = 8
_MERGED_SHOWN = 2
_MERGED_SHARE = 0.8  # of a near-duplicate's pairs that the cue has
_MERGED_SIZE = 0.25  # of the cue's pairs that a near-duplicate has
_GOOD_LENGTH = 70  # characters; shorter sentences are often headings


@dataclass(frozen=True)
class Describer:
    table: Table
    hits: Hits
    targets: Sequence[Target]

    def cues(self, picks: Sequence[Pick], library: Library) -> Iterator[MinedCue]:
        """Best first. Their examples are not yet tried."""
        taken, had = {*library.names}, {cue.condition for cue in library.cues}
        for pick in sorted(picks, key=lambda pick: -pick.rank):
            target, pattern = self.targets[pick.target], self._pattern(pick.choice)
            if not target.directed:
                pattern = _by_place(pattern, library)
            if target.wanted and library.expand(pattern) not in had:
                taken.add(name := unused(slug("mined", target.name, *_words(pattern)), taken))
                yield self._cue(pick, name, pattern)

    def _pattern(self, choice: Choice) -> n.Node:
        filling = self.table.sightings.fillings[self.hits.fillings[choice.row]]
        tests = [None if kind is None else self.table.test_for(kind) for kind in choice.kinds]
        if not choice.reversed:
            return written(filling, tests)
        names = dict(zip(n.ROLES, n.ROLES[::-1], strict=True))
        return rename_arguments(written(filling, tests[::-1]), names)

    def _cue(self, pick: Pick, name: str, pattern: n.Node) -> MinedCue:
        table, readings = self.table, pick.choice.readings
        claims = table.sightings.claims
        claimed = claims[0, claims[1] == pick.target]
        is_known = np.isin(table.pair[readings], table.pair[claimed])
        judged = readings[table.sightings.labelled[readings // 2]]
        labelled = int(np.isin(judged, claimed).sum()), len(judged)
        # The pairs that a reader should see first are those that the cue is meant for.
        wrong = np.isin(readings, judged) & ~np.isin(readings, claimed)
        shown = readings[~wrong], np.isin(readings, claimed)[~wrong]
        return MinedCue(
            id=name,
            relation=self.targets[pick.target].name,
            pattern=to_text(pattern),
            precision=round(pick.precision, 2),
            support=table.count_pairs(readings),
            new_pairs=max(round(pick.choice.sums[0]), 1),
            known_pairs=table.count_pairs(readings[is_known]),
            labelled=labelled if len(judged) else None,
            thin=bool(pick.evidence < THIN - 0.5),
            round=pick.round,
            proposes=n.Value("compound")
            in (e.label for e in n.walk(pattern) if isinstance(e, n.Edge)),
            merged=[*islice(self._near_duplicates(pick.choice), _MERGED_SHOWN)],
            examples=[*islice(self._sentences(*shown), _SENTENCES_OFFERED)],
        )

    @cached_property
    def _by_reading(self) -> Sparse:
        return self.hits.matrix.T.tocsr()

    @cached_property
    def _sizes(self) -> Ints:
        return self.hits.matrix.sum(axis=1)

    def _near_duplicates(self, choice: Choice) -> Iterator[str]:
        found = []
        for flipped in (False, True):
            shared = self._by_reading[choice.readings ^ flipped].sum(axis=0)
            least = np.maximum(_MERGED_SHARE * self._sizes, _MERGED_SIZE * choice.weights.sum())
            found += [(-shared[row], row, flipped) for row in np.flatnonzero(shared >= least)]
        for _, row, flipped in sorted(found):
            if row != choice.row:
                other = replace(choice, row=int(row), reversed=flipped, kinds=(None, None))
                yield to_text(self._pattern(other))

    def _sentences(self, readings: Ints, is_claimed: Bools) -> Iterator[str]:
        """Each with another pair: one that the evidence knows, if it can, and then typical ones."""
        sightings = self.table.sightings
        seen: set[int | str] = set()
        if len(readings) > 2_000:
            kept = marked(np.arange(0, len(readings), len(readings) // 1_000), len(readings))
            readings, is_claimed = readings[kept | is_claimed], is_claimed[kept | is_claimed]
        lengths = [len(sightings.sentences[s]) for s in sightings.places[0, readings // 2].tolist()]
        order = np.abs(np.array(lengths, int) - _GOOD_LENGTH).argsort(kind="stable")
        order = np.concatenate([order[is_claimed[order]][:1], order])
        for reading in readings[order].tolist():
            pair, keys = sightings.example(reading), {self.table.pair[reading]}
            if pair and not TAG.search(pair.text) and seen.isdisjoint(keys := {*keys, pair.text}):
                seen |= keys
                yield tagged(pair)


def _by_place(pattern: n.Node, library: Library) -> n.Node:
    """For a relation with no direction: e1 and e2, in each order that the pattern can have."""
    placed = orientations(pattern)
    steps = n.children(library.expand(pattern))
    if any(map(n.ends_with_edge, steps)):
        return n.Choice(tuple(placed))
    return next(own for own in placed if to_text(own).startswith("e1"))


def _words(pattern: n.Node) -> list[str]:
    """Those that the pattern names, or else its edges' labels."""
    words, labels = [], []
    for part in n.walk(pattern):
        match part:
            case n.Text(word) | n.FieldTest("lemma", n.Value(word)):
                words.append(word)
            case n.Edge(label=n.Value(label)):
                labels.append(label)
    return [*dict.fromkeys(words or labels)]
