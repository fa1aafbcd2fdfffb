"""From cues and templates to the hit matrix, and from its columns back to patterns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from relrules.arrays import Floats, Ints, row_keys
from relrules.match.features import Columns
from relrules.match.matcher import Matcher
from relrules.progress import Progress, silent
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import Library
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations
from relrules.syntax.templates import fill, shapes

MIN_HITS = 2
_PAIRS_WORTH_REMEMBERING = 30_000
_PAIRS_PER_HIT = 35_000  # among more pairs a filling must be commoner, which bounds the model
_CUE_SCALE = 0.6  # written cues overlap one another, so each counts for less


class Source(NamedTuple):
    """Where the columns of one shape come from."""

    cue: Cue
    written: n.Node  # with classes by name, as a rule would cite it


@dataclass(frozen=True)
class Features:
    """A pattern with roles has a column for each order of them; these mirror each other."""

    columns: Columns
    sources: Sequence[Source]  # by shape
    hits: csr_matrix  # (pairs, columns)
    mirror: Ints  # by column; -1 for a pattern that goes by place

    @classmethod
    def discover(
        cls, cues: Sequence[Cue], library: Library, matcher: Matcher, progress: Progress = silent
    ) -> Self:
        """Named cues get the lowest columns, which the rule learner prefers in a tie."""
        ordered = sorted(cues, key=lambda cue: n.has_slots(cue.condition))
        placed, sources, fillers, mirror, rows, columns = [], [], [], [], [], []
        start, least = 0, max(MIN_HITS, len(matcher.pairs) // _PAIRS_PER_HIT)
        for done, cue in enumerate(ordered, 1):
            # A matcher keeps its partial matches, for other patterns that start alike.
            if len(matcher.pairs) > _PAIRS_WORTH_REMEMBERING:
                matcher = matcher.on(matcher.pairs)
            for written, shape in _shapes_of(cue, library):
                sides = orientations(shape)
                found = [matcher.fillings(side) for side in sides]
                codes = np.concatenate([side.codes for side in found], axis=1)
                keys = np.broadcast_to(row_keys(codes), codes.shape[1:])
                _, examples, which = np.unique(keys, return_index=True, return_inverse=True)
                bases = np.cumsum([0, *(side.codes.shape[1] for side in found)])
                hit = [which[base + side.which] for base, side in zip(bases, found, strict=False)]
                common = np.bincount(np.concatenate(hit), minlength=len(examples)) >= least
                if not (width := int(common.sum())):
                    continue
                number = common.cumsum() - 1
                kept = found[0]._replace(codes=codes).fillers(examples[common])
                for side, cited in enumerate(_cited(written, cue)):
                    placed.append(sides[side])
                    sources.append(Source(cue, cited))
                    fillers.append(kept)
                    rows.append(found[side].rows[common[hit[side]]].astype(np.int32))
                    columns.append((start + number[hit[side][common[hit[side]]]]).astype(np.int32))
                    other = start + (width if side == 0 else -width) + np.arange(width)
                    mirror.append(other if len(sides) == 2 else np.full(width, -1))
                    start += width
            progress("Matching", done, len(ordered))
        none = [np.zeros(0, np.int32)]
        cells = np.concatenate(rows + none), np.concatenate(columns + none)
        hits = csr_matrix((np.ones(len(cells[0]), bool), cells), (len(matcher.pairs), start))
        return cls(Columns(placed, fillers), sources, hits, np.concatenate(mirror + none))

    def pattern(self, column: int) -> n.Node:
        """The column as a rule would cite it, with e1 and e2 for arguments."""
        shape, fillers = self.columns.locate(column)
        return fill(self.sources[shape].written, fillers)

    def by_column(self, values: Sequence[Any]) -> NDArray[Any]:
        return np.array(values).repeat(np.diff(self.columns.starts))

    @cached_property
    def scales(self) -> Floats:
        """By column. A template that gives a pair many hits would otherwise drown the rest."""
        shapes = self.by_column(range(len(self.sources))).astype(np.int32)
        names = sorted({source.cue.id for source in self.sources})
        cue_of = np.array([names.index(source.cue.id) for source in self.sources], np.int32)[shapes]
        cells = np.ones(len(cue_of), np.float32), (np.arange(len(cue_of)), cue_of)
        counts = self.hits @ csr_matrix(cells, (len(cue_of), len(names)))
        widths = np.asarray(counts.sum(axis=0)).ravel() / counts.getnnz(axis=0).clip(min=1)
        is_template = self.by_column([n.has_slots(s.cue.condition) for s in self.sources]) > 0
        scales = np.where(is_template, widths.clip(min=1)[cue_of] ** -0.25, _CUE_SCALE)
        return scales.astype(np.float32)

    @cached_property
    def placeless(self) -> Ints:
        """The columns of written cues that have no roles, and so hold whichever role is first."""
        is_cue = self.by_column([not n.has_slots(s.cue.condition) for s in self.sources]) > 0
        return np.flatnonzero(is_cue & (self.mirror < 0))

    @cached_property
    def origins(self) -> Ints:
        """What a rule's columns stand for: those of `Mirror.both_ways`, and then `placeless`."""
        every = np.arange(len(self.mirror))
        return np.concatenate([every, every[self.mirror < 0], self.placeless])


def _shapes_of(cue: Cue, library: Library) -> Iterator[tuple[n.Node, n.Node]]:
    """Each shape as written and with its classes expanded."""
    if not n.has_slots(cue.condition):
        yield n.ClassRef(cue.id), cue.condition
        return
    # A phrase slot has to see the tokens of its classes to give each one a slot.
    spelt_out = any(isinstance(part, n.PhraseSlot) for part in n.walk(cue.written))
    for shape in shapes(cue.condition if spelt_out else cue.written):
        yield shape, library.expand(shape)


def _cited(written: n.Node, cue: Cue) -> list[n.Node]:
    # `arg2[@container]` reads better than `@first-is-container(arg2, arg1)`.
    if isinstance(cue.written, n.Argument) and isinstance(cue.written.test, n.ClassRef):
        return orientations(cue.written)
    if written == n.ClassRef(cue.id) and cue.uses_roles:
        return [n.ClassRef(cue.id, places) for places in (n.PLACES, n.PLACES[::-1])]
    return orientations(written)
