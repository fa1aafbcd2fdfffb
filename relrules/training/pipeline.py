"""`train`: the stages from examples to a model folder."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from relrules.arrays import Bools, Floats, Ints
from relrules.candidates import Candidates
from relrules.constraints import allowed_labels
from relrules.corpus.download import DEFAULT_PIPELINE
from relrules.corpus.parser import Parser
from relrules.errors import RelrulesError, RelrulesWarning
from relrules.evaluation.scores import score
from relrules.examples import Example
from relrules.formats.consistency import conflicting_duplicates
from relrules.gold import candidate_labels
from relrules.labels import BACKWARD
from relrules.learn.calibration import Calibration
from relrules.model import knowledge_from, tests_entities
from relrules.model_folder import (
    FALLBACK,
    PATTERNS,
    RULES,
    SEEN,
    TEXT_FALLBACK,
    Manifest,
    text_mark,
)
from relrules.progress import Progress, silent
from relrules.recipes.fitting import fit_steps
from relrules.recipes.reading import load_recipe
from relrules.recipes.schema import DEFAULT_RECIPE, Recipe
from relrules.records import Document, Pair
from relrules.rulebook.arguments import TermFiles, with_term_files
from relrules.rulebook.entries import Cue, Entry
from relrules.rulebook.library import Library, shipped_patterns
from relrules.rulebook.rules import rules_as_yaml
from relrules.scene import Found, Scene
from relrules.syntax import nodes as n
from relrules.training import signatures
from relrules.training.fallbacks import Fitted, as_fallback, fit_with_folds
from relrules.training.features import Features
from relrules.training.rows import LabelSet, Rows, group_numbers
from relrules.training.rule_learning import RuleLearner
from relrules.training.rule_wording import worded
from relrules.training.running_text import background, firings, fit_running_text

_NAMES_SHARE = 0.25  # with this many arguments in capitals, named entities get a try
_FITTING_CUE = 0.75  # the precision below which a shipped cue is muted


@dataclass(frozen=True, kw_only=True)
class Settings:
    recipe: str | Path | Recipe = DEFAULT_RECIPE  # a shipped recipe's name, or a file
    patterns: str | Path | None = None  # None: the recipe's, or else the shipped cues
    terms: TermFiles | None = None
    corpus: str | Path | None = None  # an index, for tests such as `joined_by`
    no_relation: str | None = None  # the label that means so, if it has no usual name
    precision: float | None = None  # what a rule needs to pre-empt the fallback; None: the recipe's
    parser: str = DEFAULT_PIPELINE
    running_text: Sequence[Document] = ()  # annotated; only `extract` learns from it
    for_extraction: bool = True  # False spares the work that only `extract` needs
    rules_name: str = "learned"


def fit(
    examples: Sequence[Example], settings: Settings, progress: Progress = silent
) -> tuple[dict[str, bytes], Manifest]:
    """The files of a model folder, by name, and its manifest."""
    recipe = load_recipe(settings.recipe)
    settings = replace(settings, patterns=settings.patterns or recipe.patterns)
    precision = recipe.pipeline.precision if settings.precision is None else settings.precision
    if not 0 <= precision <= 1:
        raise RelrulesError("the precision target lies between 0 and 1", hint="write, say, 0.9")
    if recipe.steps and (settings.running_text or settings.precision is not None):
        message = f"the steps of '{recipe.name}' use no precision target and no running text"
        raise RelrulesError(message, hint="leave that option out, or use the default recipe")
    # Marked pairs come first, so that they are the first rows.
    examples = sorted(examples, key=lambda example: isinstance(example, Document))
    pairs = [example for example in examples if isinstance(example, Pair)]
    label_set = LabelSet.of(examples, settings.no_relation)
    if conflicts := conflicting_duplicates(pairs):
        places = " and ".join(str(pair.where or f"pair {pair.id}") for pair in conflicts[0][:3])
        others = f", and so it is with {len(conflicts) - 1:,} more" if conflicts[1:] else ""
        message = f"{places} are one pair with different labels{others}"
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    library = _library(examples, settings, label_set)
    relations = {label.relation for label in label_set.labels[:-1]}
    shipped = _shipped_answers(library)
    foreign = [cue.id for cue in shipped if cue.label and cue.label.relation not in relations]
    candidates = Candidates(library, relations, foreign)
    cues = [cue for cue in library.cues if not cue.marks]
    plain = [c for c in cues if not (n.has_slots(c.condition) and tests_entities([c.condition]))]
    needed = [*(cue.condition for cue in plain), *candidates.patterns]
    entities = candidates.needs_entities or tests_entities(needed) or _mostly_names(examples)
    parser = Parser(settings.parser, last_noun_heads=recipe.heads == "last-noun", entities=entities)

    records = [*examples, *settings.running_text]
    scene = Scene.parse(records, parser, library.types, cached=True, progress=progress)
    tagged = any(p.is_reversed for p in pairs) and not any(
        BACKWARD in f"{p.label}{p.query}" for p in pairs
    )
    manifest = Manifest(
        recipe=recipe.name,
        last_noun_heads=parser.last_noun_heads,
        corpus=str(Path(settings.corpus).absolute()) if settings.corpus else None,
        labels=[*map(str, label_set.labels)],
        no_relation=str(label_set.no_relation),
        parser=settings.parser,
        parser_version=parser.locate()[1],
        first_role_is_e1=tagged,
    )
    scene.matcher.tests.knowledge = knowledge_from(manifest.corpus)
    groups = group_numbers(records)

    def rows_of(found: Found, labels: Iterable[int], marked: Sequence[Pair] = ()) -> Rows:
        is_open = allowed_labels(
            found, library.signatures, label_set.no_relation, marked, first_role_is_e1=tagged
        )
        allowed = np.array([is_open(label) for label in label_set.labels]).T
        rows = Rows(found, np.fromiter(labels, np.intp), groups[found.owners], allowed)
        return rows[(rows.labels >= 0) & allowed[np.arange(len(rows)), rows.labels]]

    marked = rows = rows_of(scene.marked(), map(label_set.of_pair, pairs), pairs)
    if len(marked) < len(pairs):
        message = (
            f"{len(pairs) - len(marked)} pairs fit no signature of their label and are left out"
        )
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    text = marked[np.zeros(0, np.intp)]
    if len(pairs) < len(examples) or (settings.for_extraction and not recipe.steps):
        found = candidates.pairs_in(scene)
        text = rows_of(found, map(label_set.number, candidate_labels(found, label_set.no_relation)))
    owners = text.found.owners
    rows += text[(owners >= len(pairs)) & (owners < len(examples))]
    if not (rows.labels != label_set.nothing).any():
        hint = "check the offsets, and give the arguments as 'entities' if they are not nouns"
        raise RelrulesError("no listed relation joins two candidate arguments", hint=hint)

    files = {f"{PATTERNS}/{name}": text.encode() for name, text in library.texts.items()}
    files[SEEN] = b"".join(sorted({text_mark(record.text) for record in records}))
    if recipe.steps:
        own, manifest = fit_steps(recipe, rows, label_set, library, manifest, foreign, progress)
        return files | own, manifest

    options = [plain, cues] if entities and len(plain) < len(cues) else [plain]
    cues, features, fitted = max(
        (_fit_fallback(own, library, rows, label_set, recipe, progress) for own in options),
        key=lambda tried: (tried[2].held_out.argmax(axis=1) == rows.labels).sum(),
    )
    fallback = as_fallback(
        features, fitted, Calibration.fit(fitted.held_out, rows.labels), label_set
    )
    fallback_labels = fitted.held_out.argmax(axis=1)

    answering = [cue for cue in library.cues if cue.label and cue.id not in foreign]
    cue_precision = _precisions(answering, rows, label_set, manifest)
    muted = foreign + [
        cue.id for cue in shipped if cue_precision.get(cue.fingerprint, 1) < _FITTING_CUE
    ]
    answering = [cue for cue in answering if cue.id not in muted]
    answering.sort(key=lambda cue: (-cue.priority, cue.id))
    by_cues = _answers(answering, rows, label_set, manifest)
    learner = RuleLearner(features, rows, label_set, by_cues >= 0)
    judged, by_fold = learner.learn(fallback_labels, precision, progress)
    rules = worded(judged, features, label_set, library)

    files[f"{RULES}/{settings.rules_name}.yaml"] = rules_as_yaml(rules, sorted(muted)).encode()
    files[FALLBACK] = fallback.to_bytes()
    manifest = replace(
        manifest,
        training_pairs=len(rows),
        cue_precision=cue_precision,
        fingerprints={rule.id: rule.fingerprint for rule in rules},
        held_out=_held_out(rows, label_set, by_cues, by_fold, fallback_labels, precision),
    )
    del features, fitted, learner
    if settings.for_extraction and (pairs or settings.running_text):
        rows, weights = _running_text(marked, text[owners < len(pairs)], text[owners >= len(pairs)])
        if len(rows) > len(marked):
            entries = [*answering, *rules]
            in_text = fit_running_text(
                rows, weights, cues, library, entries, label_set, manifest, progress
            )
            files[TEXT_FALLBACK] = in_text[0].to_bytes()
            manifest = replace(manifest, in_text=in_text[1])
    return files, manifest


def _library(examples: Sequence[Example], settings: Settings, label_set: LabelSet) -> Library:
    path = Path(settings.patterns) if settings.patterns else shipped_patterns()
    drafts: dict[str, str | None] = {**with_term_files(settings.terms or {})}
    library = Library(path, drafts)
    learned = signatures.learned_files(examples, library, str(label_set.no_relation))
    return (
        Library(path, drafts | signatures.without_learned(library) | learned)
        if learned
        else library
    )


def _shipped_answers(library: Library) -> list[Cue]:
    """The library's cues that answer and that the user took over from the shipped ones."""
    shipped = library if library.path == shipped_patterns() else Library(shipped_patterns())
    known = {(cue.id, cue.label) for cue in shipped.cues if cue.label}
    return [cue for cue in library.cues if (cue.id, cue.label) in known]


def _mostly_names(examples: Sequence[Example]) -> bool:
    starts = []
    for example in examples:
        if isinstance(example, Pair):
            starts += [example.text[start] for start, _ in (example.e1, example.e2) if start]
        else:
            spans = [span for r in example.relations or () for span in (r.first, r.second)]
            starts += [example.words(start, end)[0] for start, end in spans if start]
    return sum(first.isupper() for first in starts) > _NAMES_SHARE * len(starts)


def _fit_fallback(
    cues: list[Cue],
    library: Library,
    rows: Rows,
    label_set: LabelSet,
    recipe: Recipe,
    progress: Progress,
) -> tuple[list[Cue], Features, Fitted]:
    features = Features.discover(cues, library, rows.found.matcher, progress)
    cost = recipe.pipeline.cost
    return cues, features, fit_with_folds(features, rows, label_set, cost=cost, progress=progress)


def _precisions(
    entries: Sequence[Entry], rows: Rows, label_set: LabelSet, manifest: Manifest
) -> dict[str, float]:
    """By fingerprint, for the entries that fire."""
    precisions = {}
    for entry in entries:
        fired, labels = firings(entry, rows, label_set, manifest)
        if len(fired):
            right = int((rows.labels[fired] == labels).sum())
            precisions[entry.fingerprint] = round((right + 0.75) / (len(fired) + 1), 3)
    return precisions


def _answers(entries: Sequence[Entry], rows: Rows, label_set: LabelSet, manifest: Manifest) -> Ints:
    """By row, the label of the first entry that fires, or -1."""
    answers = np.full(len(rows), -1)
    for entry in reversed(entries):
        fired, labels = firings(entry, rows, label_set, manifest)
        answers[fired] = labels
    return answers


def _running_text(marked: Rows, around: Rows, annotated: Rows) -> tuple[Rows, Floats]:
    """Where there is annotated text it alone sets the confidence."""
    sample, stands_for = background(marked, around)
    rows = marked + sample + annotated
    is_enough = (annotated.labels != annotated.allowed.shape[1] - 1).sum() >= len(marked) / 20
    weights = [0, 0, 1] if is_enough else [1, stands_for, 1]
    return rows, np.repeat(weights, [len(marked), len(sample), len(annotated)]).astype(float)


def _held_out(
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
