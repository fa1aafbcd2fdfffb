"""`suggest`: cues that would fix most of a model's errors and break least."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from relrules.arrays import Bools
from relrules.authoring.dataset import Dataset
from relrules.authoring.outcome import Change, Outcome, changes
from relrules.authoring.readings import Reader
from relrules.authoring.repairs import Repair, RepairSearch
from relrules.authoring.trials import try_examples
from relrules.decision import Only
from relrules.errors import RelrulesError
from relrules.errors import suggest as nearest
from relrules.labels import Label
from relrules.learn.mirroring import Mirror
from relrules.learn.ripper import LearnedRule
from relrules.model import Model, tests_entities
from relrules.progress import Progress, silent
from relrules.rulebook.entries import Rule
from relrules.rulebook.naming import numbered
from relrules.rulebook.rules import conclusion
from relrules.rulebook.writing import as_cue, condition_lines, quoted, scalar
from relrules.syntax import nodes as n
from relrules.training.features import Features
from relrules.training.rows import LabelSet
from relrules.training.rule_learning import Judged
from relrules.training.rule_wording import worded

_DRAFT = "suggested-draft.yaml"
_EXAMPLES_TRIED = 3


@dataclass(frozen=True)
class Suggestion:
    """Its figures are those of adding it after the suggestions before it."""

    id: str
    relation: str
    reading: str
    yaml: str  # an item for the `patterns:` of a file
    fixed: list[Change]
    broken: list[Change]
    f1: float  # macro-F1 with it

    def to_dict(self) -> dict[str, Any]:
        row = {name: getattr(self, name) for name in ("id", "relation", "reading", "yaml")}
        return row | {
            "fixed": len(self.fixed),
            "broken": len(self.broken),
            "f1": round(100 * self.f1, 2),
        }


def suggest_cues(
    data: Dataset,
    model: Model,
    count: int = 5,
    relation: str | None = None,
    only: Only = None,
    progress: Progress = silent,
) -> list[Suggestion]:
    """Each is tried for real: the figures are what pasting it would give on this data."""
    outcome = data.run(model, only)
    priority = 1 + max((cue.priority for cue in model.library.cues), default=0)
    suggestions: list[Suggestion] = []
    for rule in _proposals(outcome, relation, count, progress):
        items = [own.yaml for own in suggestions]
        tried = data.run(_with(model, [*items, _as_yaml(rule, None)]), only)
        first = data.run(_with(model, [*items, _as_yaml(rule, priority)]), only)
        needs_priority = first.scores.macro.f1 > tried.scores.macro.f1
        tried = first if needs_priority else tried
        fixed, broken, _ = changes(outcome, tried)
        if len(fixed) > len(broken) and tried.scores.macro.f1 > outcome.scores.macro.f1:
            item = _as_yaml(rule, priority if needs_priority else None)
            item = _with_example(item, rule, fixed, model, items)
            assert rule.label
            reading, f1 = Reader(model.library).entry(rule), tried.scores.macro.f1
            suggestions.append(
                Suggestion(rule.id, rule.label.relation, reading, item, fixed, broken, f1)
            )
            outcome = tried
            if len(suggestions) == count:
                break
    return suggestions


def _proposals(
    outcome: Outcome, relation: str | None, count: int, progress: Progress
) -> Iterator[Rule]:
    """The best repair, and then the best for the errors that it leaves. A few may prove useless."""
    model, library = outcome.model, outcome.model.library
    nothing = model.decisions.no_relation
    seen = {own for label in set(outcome.key_by_row) if label for own in (label, label.flipped())}
    label_set = LabelSet([*sorted(seen - {nothing}), nothing], nothing, has_negatives=True)
    names = sorted({label.relation for label in label_set.labels})
    if relation and relation not in names:
        raise RelrulesError(f"the data has no relation '{relation}'", hint=nearest(relation, names))
    if not len(outcome.found):
        return
    has_entities = outcome.found.shard.ent is not None
    cues = [
        cue
        for cue in library.cues
        if not (cue.marks or cue.fallback_only)
        and (has_entities or not tests_entities([cue.condition]))
    ]
    features = Features.discover(cues, library, outcome.found.matcher, progress)
    if not features.hits.shape[1]:
        return
    # As in training, each pair is read in both orders, so that one cue serves both directions.
    mirror = Mirror(features.mirror, label_set.opposites)
    opposite = np.append(label_set.opposites, -1)
    key, answers = (
        np.concatenate([own := np.array([*map(label_set.number, labels)]), opposite[own]])
        for labels in (outcome.key_by_row, [answer.label for answer in outcome.answer_by_row])
    )
    size = len(outcome.found)
    openers = _joins_arguments(features)
    openers = np.append(openers, openers[features.mirror < 0])
    search = RepairSearch(
        mirror.both_ways(features.hits), openers, key, answers, 2 if size < 1_000 else 3
    )

    def is_open(label: Label) -> Bools:
        return np.concatenate([outcome.allowed(label), outcome.allowed(label.flipped())]) & (
            key >= 0
        )

    wanted = [
        number
        for number, label in enumerate(label_set.labels)
        if number <= opposite[number] and relation in (None, label.relation)
    ]
    best: dict[int, Repair | None] = {}
    taken = {*library.names, *(rule.id for rule in model.rule_list.rules)}
    for _ in range(3 * count):
        for number in wanted:
            if number not in best:
                best[number] = search.best(number, is_open(label_set.labels[number]))
        if not (
            repair := max(filter(None, best.values()), key=lambda own: own.worth, default=None)
        ):
            return
        answers[repair.rows] = repair.label
        answers[(repair.rows + size) % (2 * size)] = opposite[repair.label]
        del best[repair.label]
        judged = Judged(LearnedRule(repair.columns, (), repair.label), None, 0, True)
        [rule] = worded([judged], features, label_set, library)
        taken.add(id := numbered(f"suggested-{rule.id.rpartition('-')[0]}", taken, digits=1))
        yield replace(rule, id=id)


def _joins_arguments(features: Features) -> Bools:
    """By column. A cue that only describes each noun would answer all over running text."""

    def joins(node: n.Node) -> bool:
        if isinstance(node, n.Logic):
            return {"all": any, "any": all}.get(node.operator, lambda _: False)(
                map(joins, node.parts)
            )
        return isinstance(node, n.Seq | n.Choice) and len(n.arguments_of(node)) == 2

    return np.repeat([*map(joins, features.columns.shapes)], np.diff(features.columns.starts))


def _as_yaml(rule: Rule, priority: int | None) -> str:
    lines = [*condition_lines(rule.written), f"relation: {scalar(conclusion(rule))}"]
    lines += [f"priority: {priority}"] if priority else []
    return as_cue(rule.id, lines)


def _with(model: Model, items: Sequence[str]) -> Model:
    return model.edited({**model.library.drafts, _DRAFT: "".join(["patterns:\n", *items])})


def _with_example(
    item: str, rule: Rule, fixed: Sequence[Change], model: Model, earlier: Sequence[str]
) -> str:
    """With the shortest sentence that it fixes and that passes `check`."""
    cases = sorted((change.case for change in fixed), key=lambda case: len(case.text))
    for case in cases[:_EXAMPLES_TRIED]:
        marked = " ".join(case.marked.split())
        swapped = marked.replace("e1>", "\0").replace("e2>", "e1>").replace("\0", "e2>")
        for sentence in (marked, swapped):
            longer = f"{item}    examples:\n      - {quoted(sentence)}\n"
            try:
                draft = _with(model, [*earlier, longer])
            except RelrulesError:
                continue  # one argument holds the other, so it cannot be marked
            if not try_examples(draft, [draft.library.cues_by_id[rule.id]]):
                return longer
    return item
