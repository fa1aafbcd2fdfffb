"""`mine`: from a corpus and some evidence for a relation, to cues."""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path

import numpy as np

from relrules.arrays import Bools
from relrules.corpus.parser import DEFAULT_PIPELINE, Parser
from relrules.errors import RelrulesError, RelrulesWarning, refuse, suggest
from relrules.examples import Example, Examples, examples_in
from relrules.index.corpus import Corpus, StrPath
from relrules.labels import Label, checked_label, means_no_relation
from relrules.mining import evidence
from relrules.mining.cues import MinedCue, cues_as_yaml
from relrules.mining.describing import Describer
from relrules.mining.gathering import Survey, sampled
from relrules.mining.rounds import Rounds, Target
from relrules.mining.sightings import ANY_TYPE, Sightings
from relrules.mining.source import Drafts, PatternSource, Source, needs_entities, opened
from relrules.mining.table import Table
from relrules.mining.terms import MinedTerm, terms_as_yaml
from relrules.mining.trying import with_passing_examples
from relrules.progress import Progress, silent
from relrules.records import Pair
from relrules.rulebook.arguments import NOUN, TermFiles
from relrules.rulebook.library import Library
from relrules.rulebook.writing import quoted
from relrules.syntax.parser import parse
from relrules.training.rows import LabelSet

TOP = 20
MIN_PAIRS = 2
ROUNDS = 3
_THIN_EVIDENCE = 20  # distinct pairs of a relation
_DEFAULT_RELATION = "related"


def mine(
    corpus: Source,
    *,
    patterns: StrPath | None = None,
    cues: str | Iterable[str] | None = None,
    pairs: evidence.SeedPairs | None = None,
    labelled: Examples | None = None,
    wordnet: str | None = None,
    relation: str | None = None,
    top: int = TOP,
    min_pairs: int = MIN_PAIRS,
    min_precision: float | None = None,
    rounds: int | None = None,
    no_relation: str | None = None,
    terms: TermFiles | None = None,
    drafts: Drafts | None = None,
    parser: str | None = None,
    progress: Progress = silent,
) -> list[MinedCue]:
    """Propose up to `top` cues for each relation, best first.

    `corpus` is a `Corpus`, the path of an index, files, `Document`s, or marked `Pair`s, whose
    labels are not read. The evidence is one of `pairs`, `labelled` and `wordnet`, or else the
    cues in `patterns` and `cues`. What those cues answer is never proposed again. `relation`
    names the relation of `cues`, `pairs` or `wordnet`, and otherwise chooses one. `drafts`
    stand in for files of `patterns`, by name.
    """
    if sum(given is not None for given in (cues, pairs, labelled, wordnet)) > 1:
        raise RelrulesError("give only one of cues, pairs, labelled and wordnet")
    if min(top, min_pairs, 1 if rounds is None else rounds) < 1:
        raise RelrulesError("top, min_pairs and rounds must be 1 or more")
    if not 0 <= (min_precision or 0) <= 1:
        raise RelrulesError("min_precision lies between 0 and 1")
    files = PatternSource.of(patterns, terms, drafts)
    if cues:
        files = files.with_file("mining-seeds.yaml", _seed_file(cues, relation))
        relation = relation or _DEFAULT_RELATION
    library = files.library()
    examples = [] if labelled is None else examples_in(labelled)
    if _only_positive(examples):
        pairs, labelled = _seed_pairs_in(examples), None
    condition = known = label_set = None
    if wordnet is not None:
        if wordnet not in evidence.WORDNET:
            hint = suggest(wordnet, evidence.WORDNET)
            raise RelrulesError(f"unknown WordNet relation '{wordnet}'", hint=hint)
        name, condition = evidence.WORDNET[wordnet]
        directed = {checked_label(relation or name).relation: True}
    elif pairs is not None:
        known, names = evidence.KnownPairs.of(_seed_pairs(pairs), relation or _DEFAULT_RELATION)
        directed = dict.fromkeys(names, True)
    elif labelled is not None:
        label_set = LabelSet.of(examples, no_relation)
        directed = _directed(label_set.labels[:-1])
    else:
        directed = _directed(_seed_labels(library))
    wanted = relation and checked_label(relation).relation
    if wanted and wanted not in directed:
        raise RelrulesError(f"there is no evidence for '{wanted}'", hint=suggest(wanted, directed))

    survey = Survey(files, (*directed,), condition, known, label_set is not None)
    source = opened(corpus, library, parser)
    parser = parser or (source.parser if isinstance(source, Corpus) else None)
    reader = Parser(parser or DEFAULT_PIPELINE, entities=needs_entities(library), jobs=None)
    if isinstance(source, Corpus):
        with closing(source.map(survey.of_shard, progress)) as answers:
            parts = sampled(answers)
    else:
        parts = sampled(survey.of_marked(source, reader, progress))
    if label_set:
        parts += survey.of_labelled(examples, label_set.no_relation, reader, progress)
    if not any(map(len, parts)):
        raise RelrulesError("the corpus holds no pair of nouns", hint="give some running text")
    table = Table(Sightings.joined(parts))
    del parts

    targets = [
        Target(name, has_direction, wanted in (None, name), _fitting(table, library, name))
        for name, has_direction in directed.items()
    ]
    _remark_on_evidence(table, targets)
    hits = table.hits(min_pairs)
    picks = Rounds(table, hits, targets, top, min_pairs, min_precision).run(
        rounds or (1 if wordnet or label_set else ROUNDS),
        progress,
        by_association=bool(condition or known),
    )
    mined = [*Describer(table, hits, targets).cues(picks, library)]
    return with_passing_examples(mined, files, parser, progress)


def as_yaml(mined: Sequence[MinedCue] | Sequence[MinedTerm]) -> str:
    """A pattern file that holds the cues, or the terms."""
    if terms := [own for own in mined if isinstance(own, MinedTerm)]:
        return terms_as_yaml(terms)
    return cues_as_yaml(own for own in mined if isinstance(own, MinedCue))


def _seed_file(cues: str | Iterable[str], relation: str | None) -> str:
    lines, label = ["patterns:"], checked_label(relation or _DEFAULT_RELATION)
    for number, text in enumerate([cues] if isinstance(cues, str) else cues, 1):
        parse(text)  # so that a slip is shown in the pattern, and not in this file
        entry = f"id: mining-seed-{number}, match: {quoted(text)}, relation: {quoted(str(label))}"
        lines.append(f"  - {{{entry}}}")
    return "\n".join(lines)


def _seed_pairs(given: evidence.SeedPairs) -> list[evidence.SeedPair]:
    if isinstance(given, str | PathLike):
        return evidence.read_seed_pairs(Path(given), refuse)
    pairs = [p if isinstance(p, evidence.SeedPair) else evidence.seed_pair(p) for p in given]
    if not pairs:
        raise RelrulesError("there are no seed pairs", hint="give some, as in [('virus', 'fever')]")
    return pairs


def _only_positive(examples: Sequence[Example]) -> bool:
    """Examples of one relation and of nothing else measure no precision: they are seed pairs."""
    labels = [e.label if isinstance(e, Pair) and not e.query else None for e in examples]
    names = {label and Label.parse(label).relation for label in labels}
    return len(names) == 1 and all(name and not means_no_relation(name) for name in names)


def _seed_pairs_in(examples: Sequence[Example]) -> list[evidence.SeedPair]:
    return [
        evidence.SeedPair(pair.text[slice(*pair.e1)], pair.text[slice(*pair.e2)], pair.label)
        for pair in examples
        if isinstance(pair, Pair)
    ]


def _seed_labels(library: Library) -> list[Label]:
    labels = [c.label for c in library.cues if c.label and not means_no_relation(c.label.relation)]
    if not labels:
        hint = "give cues that name a relation, seed pairs, labelled data or a WordNet relation"
        raise RelrulesError("there is no evidence to mine with", hint=hint)
    return labels


def _directed(labels: Iterable[Label]) -> dict[str, bool]:
    """By relation, in the order of their names."""
    return {label.relation: bool(label.direction) for label in sorted(labels)}


def _fitting(table: Table, library: Library, relation: str) -> Bools:
    own = [signature for signature in library.signatures if signature.relation == relation]
    fits = np.full(len(table), not own)
    for signature in own:
        first, second = (
            (table.types.rows_with([name, ANY_TYPE]) | (name == NOUN))[nouns]
            for name, nouns in zip(signature.types, table.nouns, strict=True)
        )
        fits |= first & second
    return fits


def _remark_on_evidence(table: Table, targets: Sequence[Target]) -> None:
    readings, relations = table.sightings.claims
    sizes = {
        target.name: table.count_pairs(readings[relations == place])
        for place, target in enumerate(targets)
        if target.wanted
    }
    if not any(sizes.values()):
        hint = "give more seeds or commoner ones, or a larger corpus"
        raise RelrulesError("the evidence fits no pair of nouns in the corpus", hint=hint)
    if thin := [f"{name} ({size})" for name, size in sizes.items() if size < _THIN_EVIDENCE]:
        warnings.warn(
            f"the evidence is thin, with few distinct pairs in the corpus for {', '.join(thin)}; "
            "more seeds or more text would give surer cues",
            RelrulesWarning,
            stacklevel=3,
        )
