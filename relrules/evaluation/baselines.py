"""The three baselines of SemEval-2007 Task 4, which know only the shares of the key."""

from collections.abc import Sequence
from statistics import fmean

from relrules.evaluation.scores import in_per_cent


def question_baselines(
    relations: Sequence[str], key: Sequence[bool]
) -> dict[str, dict[str, float]]:
    """Means over the relations, in per cent. As in the task, never saying "true" has precision 100.

    >>> question_baselines(["A"] * 4, [True, False, False, False])["probability matching"]
    {'precision': 25.0, 'recall': 25.0, 'f1': 25.0, 'accuracy': 62.5}
    """
    shares = [
        fmean(truth for own, truth in zip(relations, key, strict=True) if own == name)
        for name in sorted(set(relations))
    ]
    always = [(p, 1.0, 2 * p / (1 + p), p) for p in shares]
    tables = {
        "majority": [row if row[0] >= 0.5 else (1.0, 0.0, 0.0, 1 - row[0]) for row in always],
        "all true": always,
        "probability matching": [(p, p, p, p**2 + (1 - p) ** 2) for p in shares],
    }
    return {name: in_per_cent(map(fmean, zip(*rows, strict=True))) for name, rows in tables.items()}
