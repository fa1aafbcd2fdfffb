"""Who answers: cues, then rules, then the fallback."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from relrules.errors import RelrulesError, RelrulesWarning
from relrules.fallback import Fallback
from relrules.labels import DEFAULT_NO_RELATION, Label, means_no_relation
from relrules.match.matcher import Matcher
from relrules.model_folder import Manifest
from relrules.rulebook.entries import Cue, Entry, Rule
from relrules.rulebook.rules import RuleList
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations

Only = Literal["rules", "fallback"] | None


class Answer(NamedTuple):
    label: Label  # with e1 as the argument that comes first
    confidence: float | None
    decided_by: str


class Clause(NamedTuple):
    """A cue or rule with its arguments in one order."""

    condition: n.Node
    answer: Answer
    preempts: bool


@dataclass(frozen=True)
class DecisionList:
    clauses: Sequence[Clause]
    no_relation: Label

    def decide(self, matcher: Matcher, fallback: Fallback | None) -> list[Answer]:
        """With a fallback, only the clauses that pre-empt it are tried."""
        answers = [Answer(self.no_relation, None, "default")] * len(matcher.pairs)
        undecided = np.ones(len(answers), bool)
        for clause in self.clauses:
            if not undecided.any():
                break
            if clause.preempts or not fallback:
                for row in np.flatnonzero(matcher.holds(clause.condition) & undecided).tolist():
                    answers[row], undecided[row] = clause.answer, False
        if fallback and len(rows := np.flatnonzero(undecided)):
            labels = [Label.parse(label) for label in fallback.labels]
            odds = fallback.probabilities(matcher.on(matcher.pairs[rows]))
            for row, best, chance in zip(rows, odds.argmax(axis=1), odds.max(axis=1), strict=True):
                answers[row] = Answer(labels[best], round(float(chance), 3), "fallback")
        return answers


def decision_list(cues: Sequence[Cue], rule_list: RuleList, manifest: Manifest) -> DecisionList:
    answering = [cue for cue in cues if cue.label and cue.id not in rule_list.muted]
    entries: list[Entry] = [*sorted(answering, key=lambda c: (-c.priority, c.id)), *rule_list.rules]
    stale = [
        rule.id
        for rule in rule_list.rules
        if rule.precision is not None
        and manifest.fingerprints.get(rule.id, rule.fingerprint) != rule.fingerprint
    ]
    if stale:
        names = ", ".join(stale[:5]) + (f" and {len(stale) - 5} more" if stale[5:] else "")
        message = (
            f"the figures of {names} are stale, since a rule or a class that it uses was edited; "
            "it reports no confidence until you train again or remove its 'precision'"
        )
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    clauses = []
    for entry in entries:
        precision = manifest.cue_precision.get(entry.fingerprint, entry.precision)
        confidence = None if entry.id in stale else precision
        preempts = entry.preempt if isinstance(entry, Rule) else True
        clauses += [
            Clause(condition, Answer(label, confidence, entry.id), preempts)
            for condition, label in placed(entry, manifest)
        ]
    return DecisionList(clauses, no_relation_of(manifest))


def no_relation_of(manifest: Manifest) -> Label:
    return Label(manifest.no_relation or DEFAULT_NO_RELATION)


def placed(entry: Entry, manifest: Manifest) -> list[tuple[n.Node, Label]]:
    """An entry's condition and label, in the model's own terms, for each order of its roles."""
    label = entry.label
    assert label
    alike = [known for known in map(Label.parse, manifest.labels) if known[0] == label.relation]
    if not alike and means_no_relation(label.relation):
        label = no_relation_of(manifest)
    elif alike and not any(known.direction for known in alike):
        label = Label(label.relation)
    elif alike and not label.direction and label not in alike:
        hint = f"write {label}(e1,e2) or {label}(e2,e1), or use arg1 and arg2 in the pattern"
        raise RelrulesError(f"in this model {label} has a direction", entry.where, hint)
    return list(zip(orientations(entry.condition), (label, label.flipped()), strict=False))
