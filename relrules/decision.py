"""Who answers: cues, then rules, then the fallback."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from relrules.arrays import Bools, Floats, Ints
from relrules.errors import RelrulesError, RelrulesWarning
from relrules.labels import DEFAULT_NO_RELATION, Label, means_no_relation
from relrules.learn.odds import logistic, logit, probabilities
from relrules.match.matcher import Matcher
from relrules.model_folder import Manifest
from relrules.rulebook.entries import Cue, Entry, Rule
from relrules.rulebook.rules import RuleList
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations

if TYPE_CHECKING:
    from relrules.fallback import Fallback

Only = Literal["rules", "fallback"] | None

MIN_CONFIDENCE = 0.5
FALLBACK, DEFAULT = "fallback", "default"


class Answer(NamedTuple):
    label: Label  # with e1 as the argument that comes first
    confidence: float | None
    decided_by: str
    condition: n.Node | None = None  # of the cue or rule, with its arguments placed


class Clause(NamedTuple):
    """A cue or rule with its arguments in one order."""

    answer: Answer
    condition: n.Node
    preempts: bool
    in_text: tuple[float, float | None] | None = None  # as in the manifest


Allowed = Callable[[Label], Bools]
"""By pair, whether it may be given a label."""


@dataclass(frozen=True)
class DecisionList:
    clauses: Sequence[Clause]
    no_relation: Label

    def decide(
        self, matcher: Matcher, fallback: "Fallback | None", allowed: Allowed
    ) -> list[Answer]:
        """With a fallback, only the clauses that pre-empt it are tried."""
        answers = [Answer(self.no_relation, None, DEFAULT)] * len(matcher.pairs)
        undecided = np.ones(len(answers), bool)
        for clause in self.clauses:
            if (clause.preempts or not fallback) and undecided.any():
                for row in _firing(clause, matcher, undecided, allowed).tolist():
                    answers[row], undecided[row] = clause.answer, False
        if fallback and len(rows := np.flatnonzero(undecided)):
            chances = _chances(fallback, matcher, rows, allowed)
            best = zip(chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist(), strict=True)
            for row, (label, chance) in zip(rows.tolist(), best, strict=True):
                if chance:
                    answers[row] = Answer(fallback.labels[label], round(chance, 3), FALLBACK)
        return answers

    @cached_property
    def with_text_precision(self) -> "DecisionList":
        """The clauses, each reporting its precision in running text where that is known."""
        clauses = [
            c._replace(answer=c.answer._replace(confidence=c.in_text[0])) if c.in_text else c
            for c in self.clauses
        ]
        return DecisionList(clauses, self.no_relation)

    def decide_in_text(
        self, matcher: Matcher, fallback: "Fallback", allowed: Allowed
    ) -> list[Answer]:
        """Give each pair its likeliest relation and the chance of that, however low.

        A clause that was measured in running text adds its weight to the fallback's view of
        the pair, and yields to a likelier relation. Any other is taken at its word.
        """
        rows: Ints = np.arange(len(matcher.pairs))
        chances = _chances(fallback, matcher, rows, allowed)
        number = {label: place for place, label in enumerate(fallback.labels)}
        chances[:, number[self.no_relation]] = 0
        best, highest = chances.argmax(axis=1), chances.max(axis=1)
        nothing = Answer(self.no_relation, None, DEFAULT)
        answers = [
            Answer(fallback.labels[label], chance, FALLBACK) if chance else nothing
            for label, chance in zip(best.tolist(), highest.round(3).tolist(), strict=True)
        ]
        undecided = np.ones(len(answers), bool)
        held = np.zeros(len(answers))  # the confidence of the clause that has the pair so far
        for clause in self.with_text_precision.clauses:
            if not (clause.preempts and len(rows := _firing(clause, matcher, undecided, allowed))):
                continue
            answer, confidences = clause.answer, [clause.answer.confidence] * len(rows)
            offset = clause.in_text[1] if clause.in_text else None
            if offset is not None and answer.label != self.no_relation and answer.label in number:
                own = logistic(logit(chances[rows, number[answer.label]]) + offset)
                wins = (best[rows] == number[answer.label]) | (own >= highest[rows])
                rows, confidences = rows[wins], own[wins].round(3).tolist()
            for row, confidence in zip(rows.tolist(), confidences, strict=True):
                # A doubtful answer must not hide a later one that would be shown.
                if confidence is None or confidence >= held[row]:
                    answers[row] = answer._replace(confidence=confidence)
                    held[row] = 1 if confidence is None else confidence
                    undecided[row] = held[row] < MIN_CONFIDENCE and offset is not None
        return answers


def _firing(clause: Clause, matcher: Matcher, undecided: Bools, allowed: Allowed) -> Ints:
    if not matcher.holds_for_any(clause.condition):
        return np.zeros(0, np.intp)
    return np.flatnonzero(
        matcher.holds(clause.condition) & undecided & allowed(clause.answer.label)
    )


def _chances(fallback: "Fallback", matcher: Matcher, rows: Ints, allowed: Allowed) -> Floats:
    """(rows, labels). All are zero for a pair that may have none of the labels."""
    scores = fallback.scores_at(matcher, rows)
    is_open = np.array([allowed(label)[rows] for label in fallback.labels]).T
    return probabilities(np.where(is_open, scores, -1e9).astype(np.float64)) * is_open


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
        # Rules are learned on marked pairs and fire far too freely in running text, so even an
        # edited one is still weighed there, for as long as it claims a precision.
        in_text = manifest.in_text.get(text_key(entry))
        if isinstance(entry, Rule) and entry.precision is None:
            in_text = None
        clauses += [
            Clause(Answer(label, confidence, entry.id, condition), condition, preempts, in_text)
            for condition, label in placed(entry, manifest)
        ]
    return DecisionList(clauses, no_relation_of(manifest))


def text_key(entry: Entry) -> str:
    return f"{entry.id} {entry.label}" if isinstance(entry, Rule) else entry.fingerprint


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
