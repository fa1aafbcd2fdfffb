"""A model's answers on labelled data: scores, confusions, and what changed between two runs."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from relrules.decision import DEFAULT, Allowed, Answer
from relrules.evaluation.scores import Scores, score
from relrules.gold import Listed
from relrules.labels import BACKWARD, FORWARD, Label
from relrules.model import Model
from relrules.records import Pair, Span
from relrules.scene import Found
from relrules.scoring import credited


class Case(NamedTuple):
    """One pair in its sentence. e1 comes first, and spans count from the start of `text`."""

    id: str
    text: str
    e1: Span
    e2: Span
    key: str | None  # the true label; None for a borderline pair
    answer: str
    decided_by: str
    confidence: float | None

    @property
    def marked(self) -> str:
        """The sentence with its tags. Where one argument holds the other, it is cut short."""
        (a, b), (c, d), text = self.e1, self.e2, self.text
        b, c = (c, c) if a < c < b else (b, max(b, c))
        return f"{text[:a]}<e1>{text[a:b]}</e1>{text[b:c]}<e2>{text[c:d]}</e2>{text[max(c, d) :]}"

    def to_dict(self) -> dict[str, Any]:
        rest = {name: getattr(self, name) for name in ("key", "answer", "decided_by", "confidence")}
        return {"id": self.id, "sentence": self.marked} | rest


class Item(NamedTuple):
    """Something that is scored."""

    row: int | None  # in `Outcome.found`; None for a listed relation that was never a candidate
    key: Label
    answer: Answer
    listed: Listed | None = None


@dataclass(frozen=True, eq=False)
class Outcome:
    """`items` are the marked pairs; or, of documents, the listed relations and the false results.

    Their keys are the same in any run on one dataset. What a run lacks is rightly unrelated.
    """

    model: Model
    found: Found
    marked: Sequence[Pair]
    key_by_row: Sequence[Label | None]
    answer_by_row: Sequence[Answer]
    items: dict[Hashable, Item]

    @cached_property
    def allowed(self) -> Allowed:
        model = self.model
        return model.allowed(self.found, self.marked)

    @cached_property
    def scores(self) -> Scores:
        name, items = cache(Label.__str__), self.items.values()
        key, answers = [name(i.key) for i in items], [name(i.answer.label) for i in items]
        scores = score(key, answers, nothing := self.model.no_relation)
        if self.marked:
            return scores
        # In running text the unrelated pairs are not counted.
        return Scores(
            {name: own for name, own in scores.relations.items() if name != nothing}, None
        )

    def confusion(self) -> dict[tuple[str, str], list[Item]]:
        """By true label and answer. `case` gives an item's sentence."""
        cells = defaultdict(list)
        for item in self.items.values():
            cells[item.key, item.answer.label].append(item)
        return {(str(key), str(answer)): own for (key, answer), own in sorted(cells.items())}

    def shortest(self, rows: Iterable[int]) -> list[int]:
        """The rows, with those in short sentences first: they are the quickest to judge."""
        chosen = np.fromiter(rows, np.intp)
        opening, closing = self.found.shard.bounds_around(self.found.pairs.head[0, chosen])
        return chosen[(closing - opening).argsort(kind="stable")].tolist()

    def item_at(self, row: int) -> Item:
        nothing = self.model.decisions.no_relation
        return Item(row, self.key_by_row[row] or nothing, self.answer_by_row[row])

    def case(self, item: Item | int) -> Case:
        """An item, or a row of `found`, for showing."""
        row, key, answer, listed = item if isinstance(item, Item) else self.item_at(item)
        is_borderline = not isinstance(item, Item) and self.key_by_row[item] is None
        if row is None:
            assert listed
            document, spans = listed.document, sorted(listed.relation[1:3])
            start = max(document.offset, spans[0][0] - _CONTEXT)
            end = max(spans[0][1], spans[1][1]) + _CONTEXT
        else:
            shard, head = self.found.shard, self.found.pairs.head[0, row]
            document = self.found.documents[shard.sentence_document[shard.sentence[head]]]
            spans = [(int(side.start[row]), int(side.end[row])) for side in self.found.sides]
            opening, closing = shard.bounds_around(head)
            start = min(int(shard.start[opening]), spans[0][0], spans[1][0])
            end = max(int(shard.end[closing - 1]), spans[0][1], spans[1][1])
        e1, e2 = ((a - start, b - start) for a, b in spans)
        return Case(
            document.id or str((row or 0) + 1),
            document.words(start, end),
            e1,
            e2,
            None if is_borderline else str(key),
            str(answer.label),
            answer.decided_by,
            answer.confidence,
        )


_CONTEXT = 60  # characters shown around a relation that has no candidate, and so no one sentence


def of_pairs(
    model: Model,
    found: Found,
    pairs: Sequence[Pair],
    key: Sequence[Label],
    answers: Sequence[Answer],
) -> Outcome:
    rows = range(len(pairs))
    items: dict[Hashable, Item] = dict(enumerate(map(Item, rows, key, answers)))
    return Outcome(model, found, pairs, key, answers, items)


def of_documents(
    model: Model,
    found: Found,
    relations: Sequence[Listed],
    key_by_row: Sequence[Label | None],
    answers: Sequence[Answer],
    min_confidence: float,
) -> Outcome:
    nothing = model.decisions.no_relation
    sure, ignored = credited(relations, answers, model.no_relation)
    shown = [
        answer if model.shows(answer, min_confidence) else answer._replace(label=nothing)
        for answer in answers
    ]
    items: dict[Hashable, Item] = {}
    used = ignored | {row for _, row in sure}
    for number, (listed, row) in enumerate(sure):
        name, first, second, *_ = listed.relation
        if row is not None:
            items[number] = Item(row, answers[row].label, shown[row], listed)
        elif listed.claims:
            row, label = listed.claims[0]
            answer = Answer(nothing, None, DEFAULT) if row in used else shown[row]
            items[number] = Item(row, label, answer, listed)
            used.add(row)
        else:
            label = Label(name, FORWARD if first < second else BACKWARD)
            items[number] = Item(None, label, Answer(nothing, None, DEFAULT), listed)
    ends = [edge.tolist() for side in found.sides for edge in (side.start, side.end)]
    for row, place in enumerate(zip(found.owners.tolist(), *ends, strict=True)):
        if shown[row].label != nothing and row not in used:
            items[place] = Item(row, nothing, shown[row])
    key_by_row = [
        nothing if key and key.relation == nothing.relation else key for key in key_by_row
    ]
    return Outcome(model, found, (), key_by_row, shown, items)


class Change(NamedTuple):
    """`item` belongs to `outcome`, which is the later run unless only the earlier has the pair."""

    outcome: Outcome
    item: Item
    before: Answer
    after: Answer

    @property
    def case(self) -> Case:
        return self.outcome.case(self.item._replace(answer=self.after))


class Changes(NamedTuple):
    fixed: list[Change]
    broken: list[Change]
    still_wrong: list[Change]  # with another wrong answer


def changes(before: Outcome, after: Outcome) -> Changes:
    """Between two runs on one dataset."""
    found = Changes([], [], [])
    unrelated = [Answer(o.model.decisions.no_relation, None, DEFAULT) for o in (before, after)]
    for name in before.items | after.items:
        old, new = before.items.get(name), after.items.get(name)
        was, now = old.answer if old else unrelated[0], new.answer if new else unrelated[1]
        was_right, is_right = not old or was.label == old.key, not new or now.label == new.key
        if was_right != is_right or (not is_right and was.label != now.label):
            change = Change(after, new, was, now) if new else Change(before, old, was, now)  # type: ignore[arg-type]
            kind = found.fixed if is_right else found.broken if was_right else found.still_wrong
            kind.append(change)
    return found
