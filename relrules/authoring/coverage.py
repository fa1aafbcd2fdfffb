"""What each cue and rule does on labelled data: coverage, precision, overlap and conflicts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from relrules.arrays import Bools, Ints
from relrules.authoring.outcome import Outcome
from relrules.decision import placed
from relrules.labels import Label
from relrules.rulebook.entries import Cue, Entry, Rule
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations


@dataclass(frozen=True)
class Figures:
    """Rows are those of the outcome; `Outcome.case` gives a row's sentence."""

    entry: Entry
    label: str | None  # the entry's own; for a cue that names none, the commonest among its hits
    answers: bool
    right: Ints
    wrong: Ints
    coverage: float  # the share of all pairs on which it fires
    decides: int  # pairs for which it gave the model's answer
    overlaps: int  # hits on which another answering cue, or for a rule any pre-empting entry, fires
    conflicts: int  # hits on which such an entry gives another label
    rival: str | None  # the entry with which it conflicts most

    @property
    def hits(self) -> int:
        return len(self.right) + len(self.wrong)

    @property
    def precision(self) -> float | None:
        return len(self.right) / self.hits if self.hits else None

    def to_dict(self) -> dict[str, Any]:
        precision = None if self.precision is None else round(self.precision, 3)
        return (
            {"id": self.entry.id, "label": self.label, "answers": self.answers}
            | {"hits": self.hits, "coverage": round(self.coverage, 4), "precision": precision}
            | {"decides": self.decides, "overlaps": self.overlaps, "conflicts": self.conflicts}
            | {"rival": self.rival}
        )


def is_judged(cue: Cue) -> bool:
    """Templates, and cues that only mark a pair, have no precision."""
    return bool(cue.label) or not (cue.marks or n.has_slots(cue.condition))


def entry_figures(outcome: Outcome, entries: Sequence[Entry] | None = None) -> list[Figures]:
    """By default for each cue that answers or is a feature. Each is judged as if it came first."""
    model, votes = outcome.model, _Votes(outcome)
    if entries is None:
        entries = [*filter(is_judged, model.library.cues)]
    cues = [cue for cue in model.library.cues if cue.label and cue.id not in model.rule_list.muted]
    rules = [rule for rule in model.rule_list.rules if rule.preempt]
    voters: list[Entry] = [*cues, *(rules if any(isinstance(e, Rule) for e in entries) else ())]
    table = np.array([votes.of(e)[0] for e in voters]).reshape(len(voters), len(votes.key))
    deciders = Counter(answer.decided_by for answer in outcome.answer_by_row)
    figures = []
    for entry in entries:
        own, label = votes.of(entry)
        rows = np.flatnonzero(own >= 0)
        others = table[: None if isinstance(entry, Rule) else len(cues), rows]
        others[[i for i, voter in enumerate(voters[: len(others)]) if voter.id == entry.id]] = -1
        clashes = (others >= 0) & (others != own[rows])
        right = (own[rows] == votes.key[rows]) | (own[rows] == votes.lenient_key[rows])
        figures.append(
            Figures(
                entry,
                label and (label.relation if entry.uses_roles else str(label)),
                bool(entry.label) and entry.id not in model.rule_list.muted,
                rows[right],
                rows[~right],
                len(rows) / max(int(votes.judged.sum()), 1),
                deciders[entry.id],
                int((others >= 0).any(axis=0).sum()),
                int(clashes.any(axis=0).sum()),
                voters[clashes.sum(axis=1).argmax()].id if clashes.any() else None,
            )
        )
    return figures


class _Votes:
    """Labels as numbers, with -1 for none."""

    def __init__(self, outcome: Outcome):
        self._outcome, self._matcher = outcome, outcome.found.matcher
        self._labels = sorted({label for label in set(outcome.key_by_row) if label})
        numbers = {None: -1} | {label: i for i, label in enumerate(self._labels)}
        self.key: Ints = np.array([numbers[label] for label in outcome.key_by_row], np.int16)
        self.judged: Bools = self.key >= 0
        # As in `evaluate`, a document's relation is also met by an answer with no direction.
        bare = [self._number(Label(label.relation)) for label in [*self._labels]]
        self.lenient_key: Ints = self.key if outcome.marked else np.array([*bare, -1])[self.key]

    def _number(self, label: Label) -> int:
        if label not in self._labels:
            self._labels.append(label)
        return self._labels.index(label)

    def of(self, entry: Entry) -> tuple[Ints, Label | None]:
        """By row, the label that the entry would give; and that label, with arg1 first."""
        votes, allowed = np.full(len(self.key), -1, np.int16), self._outcome.allowed
        if not len(votes):
            return votes, entry.label
        clauses = placed(entry, self._outcome.model.manifest) if entry.label else self._guess(entry)
        for condition, label in reversed(clauses):
            fires = self._matcher.holds(condition) & self.judged
            votes[fires & allowed(label) if entry.label else fires] = self._number(label)
        return votes, clauses[0][1] if clauses else None

    def _guess(self, entry: Entry) -> list[tuple[n.Node, Label]]:
        conditions, tally = orientations(entry.condition), Counter[Label]()
        for side, condition in enumerate(conditions):
            counts = np.bincount(self.key[self._matcher.holds(condition) & self.judged])
            for label, count in zip(self._labels, counts.tolist(), strict=False):
                tally[label.flipped() if side else label] += count
        if not tally.total():
            return []
        label = tally.most_common(1)[0][0]
        return list(zip(conditions, (label, label.flipped()), strict=False))
