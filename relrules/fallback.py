"""The fallback: linear weights over printed patterns, in one file with no pickle."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix

from relrules.archives import archive_bytes, opened_archive
from relrules.arrays import Floats, Ints, pack_strings, spread, unpack_strings
from relrules.labels import Label
from relrules.learn.linear import LinearModel
from relrules.match.features import Columns
from relrules.match.fillers import StoredFillers, lines_of
from relrules.match.matcher import Matcher
from relrules.progress import Progress, silent
from relrules.syntax import nodes as n
from relrules.syntax.printed import parse_printed
from relrules.syntax.printer import to_text
from relrules.syntax.templates import fill

_PAIRS_AT_ONCE = 30_000  # a pair has some 150 hits
WEIGHT_STEPS = 32  # weights are stored as whole 32nds; a hit counts for about a tenth of its weight


def hit_matrix(columns: Columns, matcher: Matcher) -> csr_matrix:
    """(pairs, columns)."""
    cells = columns.hits(matcher)
    return csr_matrix((np.ones(len(cells[0]), bool), cells), (len(matcher.pairs), len(columns)))


def _has_one_open_word(shape: n.Node) -> bool:
    """Whether its only slot is a word that lies on the way from one argument to the other."""
    steps = shape.parts if isinstance(shape, n.Seq) else ()
    parts = n.walk(shape) if n.has_slots(shape) else ()
    slots = [part for part in parts if isinstance(part, n.Slot)]
    if not (steps and len(slots) == 1 and all(isinstance(steps[i], n.Argument) for i in (0, -1))):
        return False
    tests = (part for step in steps[1:-1] for part in n.walk(step))
    holder = next((part for part in tests if slots[0] in n.children(part)), None)
    is_lemma = isinstance(holder, n.FieldTest) and holder.field == "lemma"
    return is_lemma or isinstance(holder, n.Token | n.And) or slots[0] in steps


@dataclass(frozen=True)
class Fallback:
    labels: Sequence[Label]
    columns: Columns
    model: LinearModel

    def scores(self, matcher: Matcher) -> Floats:
        """(pairs, labels): log-probabilities, up to a constant for each pair."""
        if len(pairs := matcher.pairs) <= _PAIRS_AT_ONCE:
            return self.model.scores(hit_matrix(self.columns, matcher))
        parts = np.array_split(np.arange(len(pairs)), len(pairs) // _PAIRS_AT_ONCE + 1)
        return np.vstack([self.scores(matcher.on(pairs[rows])) for rows in parts])

    def encoder_scores(self, matcher: Matcher) -> Floats | None:
        """The part of `scores` that no pattern accounts for, if there is one."""
        return None

    def for_run(self, *, cached: bool, progress: Progress = silent) -> Self:
        """A fallback that runs an encoder can keep its vectors on disk, and tell of its work."""
        return self

    def scores_at(self, matcher: Matcher, rows: Ints) -> Floats:
        whole = len(rows) == len(matcher.pairs)
        return self.scores(matcher if whole else matcher.on(matcher.pairs[rows]))

    def reasons(self, matcher: Matcher, labels: Sequence[Label]) -> list[list[tuple[int, float]]]:
        """By pair, the columns that hit and how much each favours its label, strongest first."""
        hits, reasons = hit_matrix(self.columns, matcher), []
        for row, label in enumerate(labels):
            columns = hits.indices[hits.indptr[row] : hits.indptr[row + 1]]
            weights, scales = self.model.weights[columns], self.model.scales[columns]
            shares = (weights[:, self.labels.index(label)] - weights.mean(axis=1)) * scales
            shares /= np.linalg.norm(scales)
            order = (-shares).argsort(kind="stable")
            reasons.append([*zip(columns[order].tolist(), shares[order].tolist(), strict=True)])
        return reasons

    def telling_words(self, matcher: Matcher, labels: Sequence[Label]) -> list[list[str]]:
        """By pair, the words that join its arguments and favour its label, strongest first."""
        part = self._one_word_part
        totals: list[dict[str, float]] = [defaultdict(float) for _ in labels]
        for total, reasons in zip(totals, part.reasons(matcher, labels), strict=True):
            for column, share in reasons:
                total[part.columns.locate(column)[1][0]] += share
        return [sorted((w for w in own if own[w] > 0), key=own.__getitem__)[::-1] for own in totals]

    @cached_property
    def _one_word_part(self) -> "Fallback":
        shapes, starts = self.columns.shapes, np.array(self.columns.starts)
        numbers = [i for i, shape in enumerate(shapes) if _has_one_open_word(shape)]
        chosen = np.array(numbers, np.intp)
        columns = Columns([shapes[i] for i in numbers], [self.columns.fillers[i] for i in numbers])
        _, kept = spread(starts[chosen], starts[chosen + 1])
        model = LinearModel(
            self.model.weights[kept], self.model.intercepts, self.model.scales[kept]
        )
        return Fallback(self.labels, columns, model)

    def pattern(self, column: int) -> n.Node:
        shape, fillers = self.columns.locate(column)
        return fill(self.columns.shapes[shape], fillers)

    def to_bytes(self) -> bytes:
        fillers = self.columns.fillers
        steps = (self.model.weights * WEIGHT_STEPS).round().clip(-(2**15) + 1, 2**15 - 1)
        return archive_bytes(
            labels=pack_strings(map(str, self.labels)),
            shapes=pack_strings(to_text(shape).replace("\n", " ") for shape in self.columns.shapes),
            filler_counts=np.array([len(rows) for rows in fillers], np.int32),
            fillers=pack_strings(line for rows in fillers for line in lines_of(rows)),
            weights=steps.astype(np.int16),
            intercepts=self.model.intercepts,
            scales=self.model.scales.astype(np.float32),
        )

    @classmethod
    def read(cls, path: Path, at_hand: Iterable[n.Node] = ()) -> Self:
        """`at_hand` are patterns that need not be parsed again if the file has them."""
        hint = "train the model again, or use --only rules"
        with opened_archive(path, "the fallback", hint) as stored:
            labels = [*map(Label.parse, unpack_strings(stored["labels"]))]
            shapes = parse_printed(unpack_strings(stored["shapes"]), at_hand)
            fillers = StoredFillers.of_shapes(stored["fillers"].data, stored["filler_counts"])
            weights = np.multiply(stored["weights"], 1 / WEIGHT_STEPS, dtype=np.float32)
            model = LinearModel(weights, stored["intercepts"], stored["scales"])
            columns = Columns(shapes, fillers)
            sizes = (len(model.scales), len(model.intercepts)), weights.shape
            if len(shapes) != len(fillers) or {*sizes} != {(len(columns), len(labels))}:
                raise ValueError("its weights do not fit its patterns")
        return cls(labels, columns, model)
