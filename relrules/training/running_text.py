"""Fitting the decision to running text, where most pairs are unrelated."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relrules.arrays import Bools, Floats, Ints, marked, spread
from relrules.decision import MIN_CONFIDENCE, text_key
from relrules.fallback import Fallback
from relrules.learn.calibration import Calibration, fit_offset
from relrules.learn.odds import logit
from relrules.progress import Progress, silent
from relrules.rulebook.entries import Cue, Entry, Rule
from relrules.training.entry_figures import firings
from relrules.training.fallbacks import as_fallback, fit_with_folds
from relrules.training.features import Features
from relrules.training.material import Material
from relrules.training.rows import Rows

_BACKGROUND_PER_PAIR = 2
_BACKGROUND_RANGE = (2_000, 40_000)
_ENOUGH_TEXT = 0.05  # listed relations for each marked pair; with as many, no background is needed
_COST = 1.0
_FOLDS = 3
_LEAST_SUPPORT = 3  # a cue that fires less often counts as not measured
_SUPPORT_TO_WEIGH = 20  # and with less than this the fallback knows too little to overrule it
_CUE_PRIOR, _RULE_PRIOR = (3.2, 4), (0.5, 2)  # imagined firings, right and in all
_OFFSET_SPREAD = 1.0


def fit_running_text(
    material: Material, cues: Sequence[Cue], entries: Sequence[Entry], progress: Progress = silent
) -> tuple[Fallback, dict[str, tuple[float, float | None]]] | None:
    """The fallback for `extract` and the manifest's `in_text`; None if the main one will do."""
    rows, weights = _rows(material)
    if len(rows) <= len(material.rows):
        return None
    label_set = replace(material.label_set, has_negatives=True)
    features = Features.discover(cues, material.library, rows.found.matcher, progress)
    fitted = fit_with_folds(features, rows, label_set, cost=_COST, folds=_FOLDS, progress=progress)
    counted = weights > 0
    sample, weights, scores = rows[counted], weights[counted], fitted.held_out[counted]
    calibration = Calibration.fit(scores, sample.labels, weights, shift=True)
    chances = calibration.probabilities(scores)
    in_text, is_left = {}, np.ones(len(sample), bool)
    for entry in entries:
        fired, labels = firings(entry, sample, material)
        if len(fired) >= _LEAST_SUPPORT or (isinstance(entry, Rule) and entry.precision):
            right: Bools = sample.labels[fired] == labels
            prior = _RULE_PRIOR if isinstance(entry, Rule) else _CUE_PRIOR
            # A rule answers only what the entries before it leave, which is the harder part.
            own = weights[fired] * (is_left[fired] | isinstance(entry, Cue))
            precision = (own @ right + prior[0]) / (own.sum() + prior[1])
            is_left[fired] &= precision < MIN_CONFIDENCE
            odds = logit(chances[fired, labels])
            offset = fit_offset(odds, right, weights[fired], _OFFSET_SPREAD)
            is_weighed = isinstance(entry, Rule) or len(fired) >= _SUPPORT_TO_WEIGH
            in_text[text_key(entry)] = round(float(precision), 3), offset if is_weighed else None
    return as_fallback(features, fitted, calibration, label_set), in_text


def _rows(material: Material) -> tuple[Rows, Floats]:
    """The rows, and how many pairs of running text each stands for when confidence is set."""
    pairs, text = material.marked, material.text
    parts: list[tuple[Rows, float]] = [(text.annotated, 1), (text.borderline, 0)]
    if (text.annotated.labels != material.label_set.nothing).sum() >= _ENOUGH_TEXT * len(pairs):
        parts += [(pairs, 0)]
    else:
        sample, stands_for = _background(pairs, text.around)
        parts += [(pairs, 1), (sample, stands_for * text.stride), (_unrelated(material), 1)]
    rows = sum((own for own, _ in parts[1:]), parts[0][0])
    return rows, np.concatenate([np.full(len(own), weight, float) for own, weight in parts])


def _background(pairs: Rows, around: Rows) -> tuple[Rows, float]:
    """A sample of the other candidates in marked pairs' sentences, and how many each stands for.

    Most are unrelated, so the few that are not only lower the confidence.
    """

    def places(rows: Rows) -> list[tuple[str, int, int]]:
        found = rows.found
        ends = zip(found.owners.tolist(), *found.shard.end[found.pairs.head].tolist(), strict=True)
        return [(found.documents[owner].text, a, b) for owner, a, b in ends]

    known = set(places(pairs))
    fresh = {place: row for row, place in enumerate(places(around)) if place not in known}
    size = min(len(fresh), int(np.clip(_BACKGROUND_PER_PAIR * len(pairs), *_BACKGROUND_RANGE)))
    chosen = np.random.default_rng(0).choice(np.array([*fresh.values()], np.intp), size, False)
    return around[np.sort(chosen)], len(fresh) / max(size, 1)


def _unrelated(material: Material) -> Rows:
    """The everyday pairs that are worded unlike any related pair."""
    related = material.marked[material.marked.labels != material.label_set.nothing]
    everyday = material.text.everyday
    owners, wordings = _wordings(everyday)
    return everyday[~marked(owners[np.isin(wordings, _wordings(related)[1])], len(everyday))]


def _wordings(rows: Rows) -> tuple[Ints, Ints]:
    """(row, lemma) for each content word between the two; failing those, for each link word."""
    shard, pairs = rows.found.shard, rows.found.pairs
    lemma, pos = shard.lexicon["lemma"].codes, shard.lexicon["pos"]
    owners, tokens = spread(pairs.last[0] + 1, pairs.first[1])
    lexemes = shard.lexeme[tokens]
    is_content = pos.rows_with(["VERB", "NOUN"])[lexemes]
    is_link = pos.rows_with(["ADP", "PART", "AUX"])[lexemes]
    kept = is_content | (is_link & ~marked(owners[is_content], len(rows))[owners])
    bare = np.flatnonzero(pairs.last[0] + 1 == pairs.first[1])
    return np.append(owners[kept], bare), np.append(lemma[lexemes[kept]], np.full(len(bare), -1))
