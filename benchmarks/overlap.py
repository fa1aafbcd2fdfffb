"""SemEval-2010 training pairs as help for SemEval-2007, less the sentences that they share."""

import re
from dataclasses import replace

from relrules.labels import Label

RUN = 6  # words; the 2010 copies were edited, so a shared run of words counts as the same sentence

# By the two tasks' definitions. Entity-Origin names its roles the other way round.
RENAMED = {"Component-Whole": "Part-Whole", "Member-Collection": "Part-Whole"}


def words_of(text):
    return re.findall(r"[a-z0-9]+", text.lower())


def runs_of(text):
    words = words_of(text)
    return {tuple(words[i : i + RUN]) for i in range(max(len(words) - RUN + 1, 1))}


def nouns_of(pair):
    return frozenset("".join(words_of(pair.text[a:b])[-1:]) for a, b in (pair.e1, pair.e2))


def without_overlap(pairs, others):
    """Leave out a pair that shares a run of words with one of `others`, or both of its nouns."""
    runs = set().union(*(runs_of(other.text) for other in others))
    nouns = {nouns_of(other) for other in others}
    return [p for p in pairs if runs.isdisjoint(runs_of(p.text)) and nouns_of(p) not in nouns]


def in_2007_terms(pair):
    label = Label.parse(pair.label)
    if label.relation == "Entity-Origin":
        label = Label("Origin-Entity", label.flipped().direction)
    label = label._replace(relation=RENAMED.get(label.relation, label.relation))
    return replace(pair, label=str(label))
