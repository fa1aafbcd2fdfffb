"""How cues and rules do on labelled rows."""

from collections.abc import Sequence

import numpy as np

from relrules.arrays import Ints
from relrules.decision import placed
from relrules.rulebook.entries import Entry
from relrules.training.material import Material
from relrules.training.rows import Rows


def firings(entry: Entry, rows: Rows, material: Material) -> tuple[Ints, Ints]:
    """The rows that an entry would answer if it came first, and its label for each."""
    answers = np.full(len(rows), -1)
    for condition, label in reversed(placed(entry, material.manifest)):
        if (number := material.label_set.number(label)) >= 0:
            answers[rows.found.matcher.holds(condition) & rows.allowed[:, number]] = number
    return np.flatnonzero(answers >= 0), answers[answers >= 0]


def precisions(entries: Sequence[Entry], material: Material) -> dict[str, float]:
    """By fingerprint, for the entries that fire on the training rows."""
    found = {}
    for entry in entries:
        fired, labels = firings(entry, material.rows, material)
        if len(fired):
            right = int((material.rows.labels[fired] == labels).sum())
            found[entry.fingerprint] = round((right + 0.75) / (len(fired) + 1), 3)
    return found


def first_answers(entries: Sequence[Entry], material: Material) -> Ints:
    """By training row, the label of the first entry that fires, or -1."""
    answers = np.full(len(material.rows), -1)
    for entry in reversed(entries):
        fired, labels = firings(entry, material.rows, material)
        answers[fired] = labels
    return answers
