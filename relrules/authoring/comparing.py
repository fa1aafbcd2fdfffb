"""`diff`: what differs between two models, and what that does on labelled data."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from relrules.arrays import Floats, Ints
from relrules.authoring.dataset import Dataset
from relrules.authoring.outcome import Changes, Outcome, changes
from relrules.decision import Only
from relrules.model import Model
from relrules.rulebook.entries import Rule
from relrules.rulebook.rules import conclusion
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text
from relrules.training.rows import group_numbers

RESAMPLES = 2_000
_CELLS_AT_ONCE = 2_000_000


class Edit(NamedTuple):
    change: str  # "added", "gone" or "edited"
    kind: str  # "class", "cue" or "rule"
    id: str
    text: str


@dataclass(frozen=True)
class Comparison:
    before: Outcome
    after: Outcome
    changes: Changes
    interval: tuple[float, float]  # 95%, of the gain

    @property
    def gain(self) -> float:
        """In macro-F1, from 0 to 1."""
        return self.after.scores.macro.f1 - self.before.scores.macro.f1

    def to_dict(self) -> dict[str, Any]:
        """In per cent."""
        old, new = (own.scores.macro.f1 for own in (self.before, self.after))
        figures = zip(
            ("f1_before", "f1_after", "gain", "gain_low", "gain_high"),
            (old, new, self.gain, *self.interval),
            strict=True,
        )
        counts = {name: len(own) for name, own in self.changes._asdict().items()}
        return {name: round(100 * value, 2) for name, value in figures} | counts


def edits(before: Model, after: Model) -> list[Edit]:
    """Classes and cues go by name. Rules go by their conditions, since training renumbers them."""
    old, new = (dict(_parts(model)) for model in (before, after))
    found = []
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if not (was and now) or was[2] != now[2]:
            kind, id, _, text = now or old[key]
            found.append(Edit("gone" if not now else "edited" if was else "added", kind, id, text))
    return sorted(found, key=lambda edit: (edit.kind, edit.change, edit.id))


def _parts(model: Model) -> Iterator[tuple[object, tuple[str, str, object, str]]]:
    """By what identifies it: each part's kind, id, meaning and text."""
    library = model.library
    for name in library.names:
        text = to_text(written := library.written(name))
        if cue := library.cues_by_id.get(name):
            is_muted = name in model.rule_list.muted
            text += f" -> {conclusion(cue)}{' (muted)' * is_muted}" if cue.label else ""
            meaning = written, cue.label, cue.priority, cue.marks, cue.proposes, is_muted
            yield name, ("cue", name, meaning, text)
        else:
            yield name, ("class", name, written, text)
    for rule in model.rule_list.rules:
        key = frozenset(n.children(rule.written)), rule.label
        yield key, ("rule", rule.id, rule.preempt, _rule_text(rule))


def _rule_text(rule: Rule) -> str:
    conditions = " AND ".join(map(to_text, n.children(rule.written)))
    return f"{conditions} -> {conclusion(rule)}{'' if rule.preempt else ' (not pre-empting)'}"


def compare(data: Dataset, before: Model, after: Model, only: Only = None) -> Comparison:
    old, new = data.run(before, only), data.run(after, only)
    groups = group_numbers(data.pairs or data.documents)
    return Comparison(old, new, changes(old, new), paired_interval(old, new, groups))


def paired_interval(before: Outcome, after: Outcome, groups: Ints) -> tuple[float, float]:
    """The middle 95% of the gain in macro-F1, with both runs scored on the same resamples.

    `groups` is by example. Whole groups are drawn, since their pairs are not independent.
    """
    size, random = int(groups.max()) + 1, np.random.default_rng(0)
    tables = [_tallies(outcome, groups) for outcome in (before, after)]
    gains, at_once = [], max(1, _CELLS_AT_ONCE // size)
    for done in range(0, RESAMPLES, at_once):
        drawn = random.integers(size, size=(min(at_once, RESAMPLES - done), size))
        times = np.array([np.bincount(own, minlength=size) for own in drawn])
        old, new = (_macro_f1((times @ table).reshape(len(times), -1, 3)) for table in tables)
        gains.append(new - old)
    low, high = np.percentile(np.concatenate(gains), [2.5, 97.5]).tolist()
    return low, high


def _tallies(outcome: Outcome, groups: Ints) -> csr_matrix:
    """(groups, 3 * relations): for each relation the right, the predicted and the actual."""
    columns = {name: 3 * number for number, name in enumerate(outcome.scores.relations)}
    owners = {id(document): number for number, document in enumerate(outcome.found.documents)}
    by_row, nothing = outcome.found.owners.tolist(), outcome.model.no_relation
    cells = Counter[tuple[int, int]]({(0, 0): 0})
    for row, key, answer, listed in outcome.items.values():
        group = groups[owners[id(listed.document)] if listed else by_row[row or 0]]
        if key.relation != nothing:
            cells[group, columns[key.relation]] += answer.label == key
            cells[group, columns[key.relation] + 2] += 1
        if answer.label.relation != nothing:
            cells[group, columns[answer.label.relation] + 1] += 1
    shape = int(groups.max()) + 1, 3 * max(len(columns), 1)
    return csr_matrix(([*cells.values()], np.array([*cells]).T), shape)


def _macro_f1(counts: Ints) -> Floats:
    """By resample, over the relations that it holds. `counts` is (resamples, relations, 3).

    >>> _macro_f1(np.array([[[1, 1, 3], [0, 2, 0], [2, 2, 2]]])).tolist()
    [0.75]
    """
    right, predicted, actual = np.moveaxis(counts, 2, 0)
    f1 = 2 * right / (predicted + actual).clip(min=1)
    return f1.sum(axis=1) / (actual > 0).sum(axis=1).clip(min=1)
