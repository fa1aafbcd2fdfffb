"""`evaluate` and `cross_validate`: a model against labelled pairs or annotated documents."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from relrules.decision import DEFAULT, FALLBACK, MIN_CONFIDENCE, Answer, Only
from relrules.errors import Location, OnBadRow, RelrulesError, RelrulesWarning
from relrules.evaluation.running_text import TextScores, Verdict
from relrules.evaluation.scores import Scores, score, score_questions
from relrules.examples import Example, Examples, by_kind, examples_in
from relrules.formats.semeval import read_answers
from relrules.gold import Listed, listed_relations
from relrules.labels import Label, find_no_relation, means_no_relation
from relrules.learn.folds import grouped_folds
from relrules.model import Model, load
from relrules.model_folder import SEEN, text_mark
from relrules.progress import Progress, silent
from relrules.records import Document, Pair
from relrules.results import Result
from relrules.scene import Scene, document_batches


@dataclass
class Evaluation:
    no_relation: str
    min_confidence: float = MIN_CONFIDENCE
    pairs: list[Pair] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)  # one for each of `pairs`
    text: TextScores | None = None  # where documents were given

    @property
    def scores(self) -> Scores:
        """Of the marked pairs if there are any, and otherwise of the documents."""
        if self.text and not self.pairs:
            return self.text.at(self.min_confidence)
        return score(*self.key_and_answers(), self.no_relation)

    def key_and_answers(self) -> tuple[list[str], list[str]]:
        """By pair, in the model's terms. A question answered "true" has the label it asks about."""

        def meant(pair: Pair, label: str | None) -> str:
            if pair.query:
                return pair.query if label == "true" else self.no_relation
            return str(label)

        answered = zip(self.pairs, self.results, strict=True)
        return [meant(p, p.label) for p in self.pairs], [meant(p, r.label) for p, r in answered]

    def to_rows(self) -> list[dict[str, Any]]:
        """A row for each relation and each average, in per cent."""
        if not (self.pairs and all(pair.query for pair in self.pairs)):
            return self.scores.to_rows()
        key, answers = ([r.label == "true" for r in own] for own in (self.pairs, self.results))
        return score_questions([result.relation for result in self.results], key, answers)

    @property
    def rule_share(self) -> tuple[float, float]:
        """The share of the pairs that cues and rules decided, and how many of those are right."""
        rows = zip(self.results, *self.key_and_answers(), strict=True)
        ruled = [a == b for result, a, b in rows if result.decided_by not in (FALLBACK, DEFAULT)]
        return len(ruled) / max(len(self.pairs), 1), sum(ruled) / max(len(ruled), 1)

    def add(
        self, model: Model, examples: Sequence[Example], only: Only, progress: Progress
    ) -> None:
        pairs, documents = by_kind(examples)
        self.pairs += (pairs := in_terms_of(model, pairs))
        self.results += model.classify(pairs, only=only, cached=True, progress=progress)
        for batch in document_batches(documents):
            self.text = self.text or TextScores()
            _judge(model, batch, only, self.text, progress)


def evaluate(
    examples: Examples,
    model: Model | None = None,
    *,
    only: Only = None,
    min_confidence: float = MIN_CONFIDENCE,
    progress: Progress = silent,
) -> Evaluation:
    """Score a model, by default the shipped one."""
    given, model = examples_in(examples), model or load()
    warn_if_seen(model, given)
    evaluation = Evaluation(model.no_relation, min_confidence)
    evaluation.add(model, given, only, progress)
    return evaluation


def warn_if_seen(model: Model, given: Sequence[Example]) -> None:
    if model.folder and (path := model.folder / SEEN).is_file():
        marks = path.read_bytes()
        seen = {marks[start : start + 6] for start in range(0, len(marks), 6)}
        if count := sum(text_mark(example.text) in seen for example in given):
            message = (
                f"the model was trained on the text of {count:,} of these {len(given):,} examples"
            )
            warnings.warn(f"{message}, which flatters its score", RelrulesWarning, stacklevel=3)


def cross_validate(
    examples: Examples,
    folds: int = 5,
    *,
    only: Only = None,
    min_confidence: float = MIN_CONFIDENCE,
    sample: Callable[[list[Example]], list[Example]] = list,  # picks from the training folds
    progress: Progress = silent,
    **settings: Any,
) -> Evaluation:
    """Train on all folds but one and score that one, in turn. Groups are never split."""
    from relrules.training.api import train
    from relrules.training.rows import group_numbers

    given = examples_in(examples)
    groups = group_numbers(given) if given else np.zeros(0, int)
    if not 2 <= folds <= len(set(groups.tolist())):
        message = f"cannot make {folds} folds of {len(set(groups.tolist()))} independent examples"
        raise RelrulesError(message, hint="examples of one group or with one text stay together")
    strata = [
        f"{e.query}{e.label}" if isinstance(e, Pair) else str(bool(e.relations)) for e in given
    ]
    numbers = grouped_folds(np.unique(strata, return_inverse=True)[1], groups, folds)
    settings.setdefault("for_extraction", any(isinstance(e, Document) for e in given))
    evaluation = Evaluation("", min_confidence)
    for fold in range(folds):
        progress("Cross-validating", fold, folds)
        seen, held = (
            [given[i] for i in np.flatnonzero(m)] for m in (numbers != fold, numbers == fold)
        )
        with TemporaryDirectory(prefix="relrules-") as folder:
            model = train(sample(seen), Path(folder), progress=progress, **settings)
            evaluation.no_relation = model.no_relation
            evaluation.add(model, held, only, progress)
    progress("Cross-validating", folds, folds)
    return evaluation


def in_terms_of(model: Model, pairs: Sequence[Pair]) -> list[Pair]:
    """With the model's name for no relation, and no direction where it learned none."""
    known = model.manifest.labels
    directed = {label.relation for label in map(Label.parse, known) if label.direction}

    def relabelled(pair: Pair) -> Pair:
        relation = Label.parse(str(pair.label)).relation
        if pair.label in directed:
            message = f"{pair.label} has a direction in this model, but none here"
            raise RelrulesError(message, pair.where, f"write {pair.label}(e1,e2) or (e2,e1)")
        if relation == model.no_relation or relation in known:
            return replace(pair, label=relation)
        is_nothing = means_no_relation(relation) and pair.label not in known
        return replace(pair, label=model.no_relation) if is_nothing else pair

    return [pair if pair.query else relabelled(pair) for pair in pairs]


def credited(
    relations: Sequence[Listed], answers: Sequence[Answer], no_relation: str
) -> tuple[list[tuple[Listed, int | None]], set[int]]:
    """Each sure relation with the row that answers it, if any, and the rows that do not count."""

    def sureness(row: int) -> float:
        return 1 if (confidence := answers[row].confidence) is None else confidence

    sure: list[tuple[Listed, int | None]] = []
    right: set[int | None] = set()
    ignored = set()
    for listed in relations:
        name = listed.relation.relation
        if name == no_relation or means_no_relation(name):
            continue
        agreeing = [
            row for row, label in listed.claims if answers[row].label in (label, Label(name))
        ]
        if not listed.relation.sure:
            ignored.update(agreeing)
            continue
        # A second result for one listed relation is a wrong one.
        fresh = [row for row in agreeing if row not in right]
        right.add(best := max(fresh, key=sureness, default=None))
        sure.append((listed, best))
    return sure, ignored - right


def _judge(
    model: Model, documents: Sequence[Document], only: Only, scores: TextScores, progress: Progress
) -> None:
    parser = model.parser(only, in_text=True, progress=progress)
    scene = Scene.parse(documents, parser, model.library.types, cached=True, progress=progress)
    found = model.candidates.pairs_in(scene)
    answers = model.decide(found, only)
    sure, ignored = credited(listed_relations(found), answers, model.no_relation)
    right = {row for _, row in sure}
    for listed, _ in sure:
        scores.actual += Counter([listed.relation.relation])
        scores.missing_argument += not listed.has_arguments
        scores.not_paired += listed.has_arguments and not listed.claims
    scores.verdicts += [
        Verdict(answer.label.relation, answer.confidence, row in right)
        for row, answer in enumerate(answers)
        if model.shows(answer, 0.01) and row not in ignored
    ]


def score_answer_file(
    key_files: Sequence[Path], answer_file: Path, no_relation: str | None, on_bad_row: OnBadRow
) -> Scores:
    """As the official scorer: an id with no answer counts as missed."""
    key = {id: label for path in key_files for id, label in read_answers(path, on_bad_row).items()}
    answers = read_answers(answer_file, on_bad_row)
    where = Location(str(answer_file))
    for id in sorted(answers.keys() - key.keys()):
        on_bad_row(RelrulesError(f"the key has no id {id}", where))
    for label in map(Label.parse, set(answers.values())):
        if label.direction and label.relation in key.values():
            hint = "for SemEval-2010, the key with directions is TEST_FILE_FULL.TXT"
            raise RelrulesError(f"the key gives {label.relation} no direction", where, hint)
    nothing = find_no_relation(key.values(), no_relation)
    return score([*key.values()], [answers.get(id) for id in key], nothing)
