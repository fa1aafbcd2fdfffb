"""The figures that training reports, all from its folds."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from relrules.arrays import Bools, Ints
from relrules.training.rows import LabelSet, Rows

HeldOutAnswers = Callable[[float | None], Ints]
"""By pair, the label from the rules that pre-empt at a precision target, or -1. None: all rules."""


def held_out_figures(
    rows: Rows,
    label_set: LabelSet,
    by_cues: Ints,
    by_fold: HeldOutAnswers | None,
    by_fallback: Ints,
    target: float,
) -> dict[str, Any]:
    """Macro-F1 over the folds, and what each precision target would do to it."""
    if not by_fold:
        return {}
    f1 = partial(label_set.macro_f1, rows.labels)
    curve = []
    for least in sorted({0, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.96, 1, target}):
        by_rules = np.where(by_cues >= 0, by_cues, by_fold(least))
        ruled: Bools = by_rules >= 0
        right = (by_rules == rows.labels)[ruled]
        curve.append(
            {
                "target": least,
                "rule_share": round(100 * float(ruled.mean()), 1),
                "rule_precision": round(100 * float(right.sum() / max(len(right), 1)), 1),
                "f1": f1(np.where(ruled, by_rules, by_fallback)),
            }
        )
    by_rules = np.where(by_cues >= 0, by_cues, by_fold(None))
    alone = {"rules_only": f1(by_rules), "fallback_only": f1(by_fallback)}
    return alone | {"target": target, "curve": curve}
