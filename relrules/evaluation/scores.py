"""The official SemEval-2010 Task 8 measures, for any set of labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from relrules.labels import Label


class Measures(NamedTuple):
    precision: float
    recall: float
    f1: float


def in_per_cent(shares: Iterable[float]) -> dict[str, float]:
    """By name: precision, recall, F1 and, if it is given, accuracy."""
    named = zip((*Measures._fields, "accuracy"), shares, strict=False)
    return {name: round(100 * share, 2) for name, share in named}


@dataclass(frozen=True, slots=True)
class Counts:
    right: int = 0
    predicted: int = 0
    actual: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.right + other.right, self.predicted + other.predicted, self.actual + other.actual
        )

    @property
    def measures(self) -> Measures:
        """
        >>> Counts(right=1, predicted=2, actual=8).measures
        Measures(precision=0.5, recall=0.125, f1=0.2)
        """
        return Measures(
            self.right / max(self.predicted, 1),
            self.right / max(self.actual, 1),
            2 * self.right / max(self.predicted + self.actual, 1),
        )


@dataclass(frozen=True, slots=True)
class Scores:
    """Both averages leave out "no relation", and the macro one any relation not in the key."""

    relations: dict[str, Counts]
    no_relation: str | None

    @property
    def _averaged(self) -> list[Counts]:
        return [counts for name, counts in self.relations.items() if name != self.no_relation]

    @property
    def macro(self) -> Measures:
        """Its F1 is the official score."""
        rows = [counts.measures for counts in self._averaged if counts.actual]
        rows = rows or [Counts().measures]
        return Measures(*map(fmean, zip(*rows, strict=True)))

    @property
    def micro(self) -> Measures:
        return sum(self._averaged, Counts()).measures

    @property
    def accuracy(self) -> float:
        return sum(self.relations.values(), Counts()).measures.recall

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each relation and each average, in per cent."""
        rows = [(name, c.measures, c.actual) for name, c in self.relations.items()]
        total = sum(self._averaged, Counts()).actual
        rows += [("micro", self.micro, total), ("macro", self.macro, total)]
        return [
            {"relation": name} | in_per_cent(measures) | {"pairs": pairs}
            for name, measures, pairs in rows
        ]


def score(key: Sequence[str], answers: Sequence[str | None], no_relation: str | None) -> Scores:
    """The right relation in the wrong direction is wrong. None is a pair left unanswered."""
    right, predicted, actual = Counter[str](), Counter[str](), Counter[str]()
    for (truth, answer), count in Counter(zip(key, answers, strict=True)).items():
        relation = Label.parse(truth).relation
        actual[relation] += count
        right[relation] += count * (answer == truth)
        if answer is not None:
            predicted[Label.parse(answer).relation] += count
    names = sorted(actual | predicted, key=lambda name: (name == no_relation, name))
    return Scores(
        {name: Counts(right[name], predicted[name], actual[name]) for name in names}, no_relation
    )


def score_questions(
    relations: Sequence[str], key: Sequence[bool], answers: Sequence[bool]
) -> list[dict[str, Any]]:
    """The SemEval-2007 measures in per cent: a row for each relation asked about, and the mean.

    >>> score_questions(["A", "A"], [True, False], [True, True])[0]
    {'relation': 'A', 'precision': 50.0, 'recall': 100.0, 'f1': 66.67, 'accuracy': 50.0, 'pairs': 2}
    """
    tally = Counter(zip(relations, key, answers, strict=True))
    table: dict[str, tuple[float, ...]] = {}
    for name in sorted(set(relations)):
        hit, miss, alarm, rest = (tally[name, k, a] for k in (True, False) for a in (True, False))
        accuracy = (hit + rest) / (hit + miss + alarm + rest)
        table[name] = *Counts(hit, hit + alarm, hit + miss).measures, accuracy
    sizes = Counter(relations) + Counter(macro=len(relations))
    table["macro"] = tuple(map(fmean, zip(*table.values(), strict=True)))
    return [
        {"relation": name} | in_per_cent(row) | {"pairs": sizes[name]}
        for name, row in table.items()
    ]
