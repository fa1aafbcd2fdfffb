"""The stages from examples to the files of a model folder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse

from relrules.encoder.training import encoder_for, with_vectors
from relrules.encoder.vectors import Encoder
from relrules.errors import RelrulesError
from relrules.examples import Example
from relrules.learn.calibration import Calibration
from relrules.model_folder import (
    FALLBACK,
    PATTERNS,
    SEEN,
    TEXT_FALLBACK,
    VECTORS,
    Manifest,
    text_mark,
)
from relrules.progress import Progress, silent
from relrules.recipes.fitting import fit_steps
from relrules.recipes.reading import load_recipe
from relrules.recipes.schema import Pipeline
from relrules.rulebook.entries import Cue
from relrules.training.background import features_and_prior
from relrules.training.entry_figures import firings, first_answers, precisions
from relrules.training.fallbacks import Fitted, as_fallback, fit_with_folds, tilted
from relrules.training.features import Features
from relrules.training.held_out import held_out_figures
from relrules.training.kept import Kept
from relrules.training.material import Material, prepare
from relrules.training.rule_learning import RuleLearner
from relrules.training.rule_wording import worded
from relrules.training.running_text import fit_running_text
from relrules.training.settings import Settings

_FITTING_CUE = 0.75  # the precision below which a shipped cue is muted

Files = dict[str, bytes]


def fit(
    examples: Sequence[Example],
    settings: Settings,
    progress: Progress = silent,
    kept: Kept | None = None,
) -> tuple[Files, Manifest]:
    """The files of a model folder, by name, and its manifest."""
    recipe = load_recipe(settings.recipe)
    if recipe.steps and (
        settings.running_text or settings.background or settings.precision is not None
    ):
        message = (
            f"the steps of '{recipe.name}' use no precision target, running text or background"
        )
        raise RelrulesError(message, hint="leave that option out, or use the default recipe")
    stages = recipe.pipeline
    if settings.precision is not None:
        stages = replace(stages, precision=settings.precision)
    if not 0 <= stages.precision <= 1:
        raise RelrulesError("the precision target lies between 0 and 1", hint="write, say, 0.9")

    kept, encoder = kept or Kept(), encoder_for(recipe, settings.encoder)
    material = m = prepare(examples, settings, recipe, kept, progress)
    files = {f"{PATTERNS}/{name}": text.encode() for name, text in m.library.texts.items()}
    marks = {
        text_mark(example.text)
        for example in (*examples, *settings.running_text, *settings.background)
    }
    files[SEEN] = b"".join(sorted(marks))
    if recipe.steps:
        own, rules, manifest = fit_steps(
            recipe, m.rows, m.label_set, m.library, m.manifest, progress
        )
        rules = kept.admitted(rules, m.library, partial(firings, rows=m.rows, material=m))
        own |= kept.written(recipe.answer, rules, m.foreign, m.library)
        manifest = kept.recorded(manifest, rules, m.foreign, m.library)
    else:
        own, manifest = _fit_stages(material, stages, encoder, settings, kept, progress)
    return files | own, manifest


def _fit_stages(
    material: Material,
    stages: Pipeline,
    encoder: Encoder | None,
    settings: Settings,
    kept: Kept,
    progress: Progress,
) -> tuple[Files, Manifest]:
    rows, label_set, library = material.rows, material.label_set, material.library
    cues, features, fitted = max(
        (_fit_fallback(own, material, stages, progress) for own in material.cue_sets),
        key=lambda tried: (tried[2].held_out.argmax(axis=1) == rows.labels).sum(),
    )
    if encoder:
        fitted, dense = with_vectors(fitted, encoder, rows, label_set, progress)
    calibration = Calibration.fit(fitted.held_out, rows.labels)
    files = {FALLBACK: as_fallback(features, fitted, calibration, label_set).to_bytes()}
    if encoder:
        files[VECTORS] = dense.calibrated(calibration.sharpness).to_bytes()
    by_fallback = fitted.held_out.argmax(axis=1)

    persons, muted = kept.rules(library), kept.muted(material.foreign)
    answering = [cue for cue in library.cues if cue.label and cue.id not in muted]
    cue_precision = precisions([*answering, *filterfalse(kept.is_measured, persons)], material)
    unfit = [c.id for c in material.shipped if cue_precision.get(c.fingerprint, 1) < _FITTING_CUE]
    muted = kept.muted(unfit := [*material.foreign, *unfit])
    answering = [cue for cue in answering if cue.id not in muted]
    answering.sort(key=lambda cue: (-cue.priority, cue.id))
    by_cues = first_answers([*answering, *(rule for rule in persons if rule.preempt)], material)

    chances = calibration.probabilities(fitted.held_out)
    learner = RuleLearner(features, material, by_cues >= 0, chances)
    judged, by_fold = learner.learn(stages.precision, progress)
    rules = worded(
        judged,
        features,
        label_set,
        library,
        [rule.id for rule in persons],
        matcher=rows.found.matcher,
        first_role_test=material.first_role_test,
    )
    rules = kept.admitted(rules, library, partial(firings, rows=rows, material=material))
    files |= kept.written(settings.rules_name, rules, unfit, library)
    manifest = replace(
        material.manifest,
        fallback_kind="encoder" if encoder else "linear",
        training_pairs=len(rows),
        cue_precision=cue_precision,
        held_out=held_out_figures(rows, label_set, by_cues, by_fold, by_fallback, stages.precision),
    )
    manifest = kept.recorded(manifest, rules, unfit, library)

    del features, fitted, learner  # the next stage has a larger matrix of its own
    entries = [*answering, *persons, *rules]
    if settings.for_extraction and (text := fit_running_text(material, cues, entries, progress)):
        files[TEXT_FALLBACK], manifest = text[0].to_bytes(), replace(manifest, in_text=text[1])
    return files, manifest


def _fit_fallback(
    cues: list[Cue], material: Material, stages: Pipeline, progress: Progress
) -> tuple[list[Cue], Features, Fitted]:
    features, prior = features_and_prior(cues, material, stages.cost, progress)
    fitted = fit_with_folds(
        features,
        material.rows,
        material.label_set,
        cost=stages.cost,
        prior=prior,
        progress=progress,
    )
    return cues, features, tilted(fitted, material.rows, material.label_set)
