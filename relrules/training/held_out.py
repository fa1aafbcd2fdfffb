"""The figures that training reports, all from its folds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relrules.arrays import Bools, Floats, Ints
from relrules.evaluation.scores import score
from relrules.training.rows import LabelSet, Rows


def held_out_figures(
    rows: Rows,
    label_set: LabelSet,
    by_cues: Ints,
    by_fold: Sequence[tuple[Ints, Floats]],
    by_fallback: Ints,
    target: float,
) -> dict[str, Any]:
    """Macro-F1 over the folds, and what each precision target would do to it."""
    if not by_fold:
        return {}
    by_rules, chances = np.max(by_fold, axis=0)
    by_rules = np.where(by_cues >= 0, by_cues, by_rules.astype(int))
    names = np.array([*map(str, label_set.labels)])

    def f1(answers: Ints) -> float:
        scores = score(names[rows.labels].tolist(), names[answers].tolist(), names[-1])
        return round(100 * scores.macro.f1, 2)

    curve = []
    for least in sorted({0, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.96, 1, target}):
        ruled: Bools = (by_cues >= 0) | ((by_rules >= 0) & (chances >= least))
        right = (by_rules == rows.labels)[ruled]
        curve.append(
            {
                "target": least,
                "rule_share": round(100 * float(ruled.mean()), 1),
                "rule_precision": round(100 * float(right.sum() / max(len(right), 1)), 1),
                "f1": f1(np.where(ruled, by_rules, by_fallback)),
            }
        )
    alone = {"rules_only": f1(by_rules), "fallback_only": f1(by_fallback)}
    return alone | {"target": target, "curve": curve}
