"""From the user's examples and patterns to parsed, labelled rows."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from relrules.arrays import Ints
from relrules.candidates import Candidates
from relrules.constraints import allowed_labels
from relrules.corpus.parser import Parser
from relrules.errors import RelrulesError, RelrulesWarning
from relrules.examples import Example, by_kind
from relrules.formats.consistency import conflicting_duplicates
from relrules.gold import candidate_labels
from relrules.labels import BACKWARD
from relrules.model import knowledge_from, tests_entities
from relrules.model_folder import Manifest
from relrules.progress import Progress
from relrules.recipes.schema import Recipe
from relrules.records import Document, Pair
from relrules.rulebook.arguments import NOUN, with_term_files
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import Library, shipped_patterns
from relrules.scene import Found, Scene
from relrules.syntax import nodes as n
from relrules.training import signatures
from relrules.training.kept import Kept
from relrules.training.rows import LabelSet, Rows, group_numbers
from relrules.training.settings import Settings

_SENTENCES_AROUND = 10_000  # of the marked pairs', searched for unrelated pairs
_NAMES_SHARE = 0.25  # with this many arguments in capitals, named entities get a try


@dataclass(frozen=True)
class Text:
    """The candidate pairs of all that was parsed, by where they are from."""

    around: Rows  # in the marked pairs' sentences, taken to be unrelated
    stride: int  # `around` has one in so many of those sentences
    everyday: Rows  # in the shipped cues' examples, likewise
    annotated: Rows  # in documents
    borderline: Rows  # in documents, with the label that they may deserve


@dataclass(frozen=True)
class Material:
    library: Library
    label_set: LabelSet
    manifest: Manifest  # with all that is known before anything is learned
    cue_sets: list[list[Cue]]  # the features; a second set adds those that test named entities
    shipped: list[Cue]  # the cues that the user took over from the shipped ones
    foreign: list[str]  # of those, the ones that answer with a relation that is not being learned
    rows: Rows  # marked pairs, and then documents' candidates
    marked: Rows
    text: Text
    background: Rows

    @cached_property
    def unfamiliar(self) -> set[str]:
        """The shipped cues in the files of the relations that are not being learned."""
        files = {cue.where.file for cue in self.shipped if cue.where and cue.id in self.foreign}
        return {cue.id for cue in self.shipped if cue.where and cue.where.file in files}

    @cached_property
    def first_role_test(self) -> n.Node | None:
        """`arg1[type=drug]`, where types alone tell which argument has the first role."""
        signed = {signature.relation for signature in self.library.signatures}
        first, second = ({s.types[side] for s in self.library.signatures} for side in (0, 1))
        labels = self.label_set.labels[:-1]
        if first & second or NOUN in first | second or not self.label_set.has_negatives:
            return None
        if not all(label.direction and label.relation in signed for label in labels):
            return None
        tests: list[n.Node] = [n.FieldTest("type", n.Value(name)) for name in sorted(first)]
        return n.Argument("arg1", n.joined(n.Or, tests))


def prepare(
    examples: Sequence[Example], settings: Settings, recipe: Recipe, kept: Kept, progress: Progress
) -> Material:
    pairs, documents = by_kind(examples)
    if marked_text := by_kind(settings.running_text)[0]:
        message = "the running text must be annotated documents"
        hint = "give marked pairs as training data, or as --background"
        raise RelrulesError(message, marked_text[0].where, hint)
    label_set = LabelSet.of(examples, settings.no_relation)
    _warn_of_conflicts(pairs)
    library = _library(examples, settings, recipe, label_set)
    stock = library if library.path == shipped_patterns() else Library(shipped_patterns())
    known = {(cue.id, cue.label) for cue in stock.cues}
    shipped = [cue for cue in library.cues if (cue.id, cue.label) in known]
    relations = {label.relation for label in label_set.labels[:-1]}
    foreign = [cue.id for cue in shipped if cue.label and cue.label.relation not in relations]
    candidates = Candidates(library, relations, kept.muted(foreign))

    cues = [cue for cue in library.cues if not cue.marks]
    plain = [c for c in cues if not (n.has_slots(c.condition) and tests_entities([c.condition]))]
    needed = [*(own.condition for own in (*plain, *kept.rules(library))), *candidates.patterns]
    entities = candidates.needs_entities or tests_entities(needed) or _mostly_names(examples)
    parser = Parser(
        settings.parser, last_noun_heads=recipe.heads == "last-noun", entities=entities, jobs=None
    )
    for_text = settings.for_extraction and not recipe.steps
    everyday = _everyday_text(stock) if for_text and pairs and candidates.takes_nouns else []
    sources: list[Sequence[Example]] = [pairs, documents, settings.running_text, everyday]
    sources.append(others := _as_background(settings.background, label_set))
    records = [record for source in sources for record in source]
    scene = Scene.parse(records, parser, library.types, cached=True, progress=progress)
    is_ever_backward = any(BACKWARD in f"{pair.label}{pair.query}" for pair in pairs)
    manifest = Manifest(
        recipe=recipe.name,
        last_noun_heads=parser.last_noun_heads,
        corpus=str(Path(settings.corpus).absolute()) if settings.corpus else None,
        labels=[*map(str, label_set.labels)],
        no_relation=str(label_set.no_relation),
        parser=settings.parser,
        parser_version=parser.locate()[1],
        first_role_is_e1=any(pair.is_reversed for pair in pairs) and not is_ever_backward,
    )
    scene.matcher.tests.knowledge = knowledge_from(manifest.corpus)
    groups = group_numbers(records)

    def rows_of(found: Found, labels: Iterable[int], marked: Sequence[Pair] = ()) -> Rows:
        is_open = allowed_labels(
            found,
            library.signatures,
            label_set.no_relation,
            marked,
            first_role_is_e1=manifest.first_role_is_e1,
        )
        allowed = np.array([is_open(label) for label in label_set.labels]).T
        rows = Rows(found, np.fromiter(labels, np.intp), groups[found.owners], allowed)
        return rows[(rows.labels >= 0) & allowed[np.arange(len(rows)), rows.labels]]

    def source_of(rows: Rows) -> Ints:
        return np.cumsum([*map(len, sources)]).searchsorted(rows.found.owners, side="right")

    every = scene.marked()
    is_own = np.arange(len(every)) < len(pairs)
    marked = rows_of(every[is_own], map(label_set.of_pair, pairs), pairs)
    background = rows_of(every[~is_own], map(label_set.of_pair, others), others)
    if unfit := len(pairs) - len(marked):
        message = f"{unfit:,} pairs fit no signature of their label and are left out"
        warnings.warn(message, RelrulesWarning, stacklevel=2)
    stride = len(pairs) // _SENTENCES_AROUND + 1
    sure = borderline = marked[np.zeros(0, np.intp)]
    if documents or for_text:
        among = np.ones(len(records), bool)
        among[: len(pairs)] = np.arange(len(pairs)) % stride == 0
        found = candidates.pairs_in(scene, among=among)
        labellings = candidate_labels(found, label_set.no_relation)
        sure, borderline = (rows_of(found, map(label_set.number, own)) for own in labellings)
    source = source_of(sure)
    rows = marked + sure[source == 1]
    if not (rows.labels != label_set.nothing).any():
        hint = "check the offsets, and give the arguments as 'entities' if they are not nouns"
        raise RelrulesError("no listed relation joins two candidate arguments", hint=hint)
    text = Text(
        sure[source == 0], stride, sure[source == 3], sure[np.isin(source, (1, 2))], borderline
    )
    cue_sets = [plain, cues] if entities and len(plain) < len(cues) else [plain]
    return Material(
        library, label_set, manifest, cue_sets, shipped, foreign, rows, marked, text, background
    )


def _as_background(pairs: Sequence[Pair], label_set: LabelSet) -> list[Pair]:
    """A relation that is not being learned counts as none."""
    for pair in pairs:
        if not (isinstance(pair, Pair) and pair.label):
            raise RelrulesError("the background must be labelled pairs", pair.where)
    if pairs and not any(0 <= label_set.of_pair(pair) < label_set.nothing for pair in pairs):
        hint = f"give its relations the same names, such as {label_set.labels[0]}"
        raise RelrulesError("the background shares no relation with the training data", hint=hint)
    nothing = str(label_set.no_relation)
    return [
        pair if label_set.of_pair(pair) >= 0 else replace(pair, label=nothing, query=None)
        for pair in pairs
    ]


def _warn_of_conflicts(pairs: Sequence[Pair]) -> None:
    if conflicts := conflicting_duplicates(pairs):
        places = " and ".join(str(pair.where or f"pair {pair.id}") for pair in conflicts[0][:3])
        others = f", and so it is with {len(conflicts) - 1:,} more" if conflicts[1:] else ""
        message = f"{places} are one pair with different labels{others}"
        warnings.warn(message, RelrulesWarning, stacklevel=2)


def _library(
    examples: Sequence[Example], settings: Settings, recipe: Recipe, label_set: LabelSet
) -> Library:
    path = Path(settings.patterns or recipe.patterns or shipped_patterns())
    drafts: dict[str, str | None] = {**with_term_files(settings.terms or {})}
    library = Library(path, drafts)
    if learned := signatures.learned_files(examples, library, str(label_set.no_relation)):
        return Library(path, drafts | signatures.without_learned(library) | learned)
    return library


def _everyday_text(stock: Library) -> list[Document]:
    """Sentences on other matters, which a small set of marked pairs never shows."""
    texts = {pair.text for cue in stock.cues for pair in (*cue.examples, *cue.counterexamples)}
    return [Document(text, text) for text in sorted(texts)]


def _mostly_names(examples: Sequence[Example]) -> bool:
    starts = []
    for example in examples:
        if isinstance(example, Pair):
            starts += [example.text[start] for start, _ in (example.e1, example.e2) if start]
        else:
            spans = [span for r in example.relations or () for span in (r.first, r.second)]
            starts += [example.words(start, end)[0] for start, end in spans if start]
    return sum(first.isupper() for first in starts) > _NAMES_SHARE * len(starts)
