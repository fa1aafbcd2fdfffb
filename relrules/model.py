"""A loaded model: `classify` for marked pairs and `extract` for running text."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from relrules.arrays import Bools
from relrules.corpus.annotate import annotate_pairs, annotate_texts
from relrules.corpus.parser import Parser
from relrules.decision import Answer, DecisionList, Only, decision_list
from relrules.errors import RelrulesError, RelrulesWarning
from relrules.extraction import MIN_CONFIDENCE, candidate_pairs, document_batches
from relrules.fallback import Fallback
from relrules.labels import Label
from relrules.match.matcher import Matcher
from relrules.model_folder import FALLBACK, PATTERNS, RULES, Manifest
from relrules.progress import Progress, silent
from relrules.records import Argument, Document, Pair, Result, Span
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import MARKS, Library
from relrules.rulebook.rules import RuleList, read_rules
from relrules.rulebook.yaml_file import YamlFile, yaml_files
from relrules.storage import shipped_folder
from relrules.syntax import nodes as n

_PAIRS_AT_ONCE = 4_000


def load(
    model: str | Path | None = None,
    *,
    patterns: str | Path | None = None,
    parser: str | None = None,
) -> "Model":
    """Open a model folder, or the shipped SemEval-2010 model.

    `patterns` replaces the model's pattern files; with no `model`, those cues run alone.
    `parser` names another spaCy pipeline than the one that the model was trained with.
    """
    if model is None and patterns is not None:
        return Model(Library(Path(patterns)), RuleList(), Manifest(), None, parser)
    folder = shipped_folder() if model is None else Path(model)
    manifest = Manifest.read(folder)
    library = Library(folder / PATTERNS if patterns is None else Path(patterns))
    rule_list = read_rules(map(YamlFile, yaml_files(folder / RULES)), library)
    return Model(library, rule_list, manifest, lambda: Fallback.read(folder / FALLBACK), parser)


@cache
def _shipped_marks() -> list[Cue]:
    return Library(shipped_folder() / PATTERNS / "polarity.yaml").cues


def tests_entities(patterns: Iterable[n.Node]) -> bool:
    parts = (part for pattern in patterns for part in n.walk(pattern))
    return any(isinstance(part, n.FieldTest) and part.field == "ent" for part in parts)


class Model:
    def __init__(
        self,
        library: Library,
        rule_list: RuleList,
        manifest: Manifest,
        read_fallback: Callable[[], Fallback] | None,
        parser: str | None = None,
    ):
        self.library, self.rules, self.manifest = library, rule_list.rules, manifest
        self._decisions = decision_list(library.cues, rule_list, manifest)
        self._read_fallback = read_fallback
        self._parser_name = parser or manifest.parser
        self._parsers: dict[Only, Parser] = {}
        self._marking = {
            mark: [cue for cue in library.cues if cue.marks == mark]
            or [cue for cue in _shipped_marks() if cue.marks == mark]
            for mark in MARKS
        }

    @property
    def no_relation(self) -> str:
        """The label of a pair that is not related."""
        return str(self._decisions.no_relation)

    @cached_property
    def fallback(self) -> Fallback | None:
        return self._read_fallback() if self._read_fallback else None

    def parser(self, only: Only = None, progress: Progress = silent) -> Parser:
        """The parser, which looks for named entities only if some pattern tests them."""
        if only not in self._parsers:
            patterns = [clause.condition for clause in self._decisions.clauses]
            patterns += [cue.condition for cues in self._marking.values() for cue in cues]
            patterns += self.fallback.columns.shapes if only != "rules" and self.fallback else ()
            self._parsers[only] = Parser(self._parser_name, entities=tests_entities(patterns))
            trained, (_, found) = self.manifest.parser_version, self._parsers[only].locate(progress)
            if trained and trained != found:
                message = f"the model was trained with {trained} and now runs with {found}"
                warnings.warn(message, RelrulesWarning, stacklevel=2)
        return self._parsers[only]

    def decide(self, matcher: Matcher, only: Only = None) -> list[Answer]:
        """Answer for pairs that are already parsed."""
        if only not in (None, "rules", "fallback"):
            raise ValueError(f"only must be 'rules', 'fallback' or None, not {only!r}")
        if only != "fallback":
            return self._decisions.decide(matcher, None if only else self.fallback)
        if not self.fallback:
            raise RelrulesError("cues alone have no fallback", hint="name a model with --model")
        return DecisionList([], self._decisions.no_relation).decide(matcher, self.fallback)

    def classify(
        self,
        pairs: str | Pair | Iterable[str | Pair],
        *,
        only: Only = None,
        cached: bool = False,
        progress: Progress = silent,
    ) -> list[Result]:
        """Label each pair, given as a `Pair` or as a sentence with <e1> and <e2> tags.

        With `cached`, parses are kept on disk for the next run.
        """
        given = [pairs] if isinstance(pairs, str | Pair) else list(pairs)
        waiting = (Pair.marked(pair) if isinstance(pair, str) else pair for pair in given)
        results: list[Result] = []

        def overall(stage: str, done: int, total: int | None) -> None:
            progress("Classifying", len(results) + done, len(given))

        while batch := list(islice(waiting, _PAIRS_AT_ONCE)):
            parser = self.parser(only, progress)
            matcher = Matcher(*annotate_pairs(batch, parser, cached=cached, progress=overall))
            rows = zip(batch, self.decide(matcher, only), self._marks(matcher), strict=True)
            for pair, answer, marks in rows:
                if pair.is_reversed:
                    answer = answer._replace(label=answer.label.flipped())
                document = Document(pair.id or str(len(results) + 1), pair.text)
                spans = (0, len(pair.text)), pair.e1, pair.e2
                results.append(_result(document, spans, answer, marks))
            overall("", 0, None)
        return results

    def extract(
        self,
        texts: str | Document | Iterable[str | Document],
        *,
        only: Only = None,
        min_confidence: float = MIN_CONFIDENCE,
        progress: Progress = silent,
    ) -> list[Result]:
        """Find the related pairs of nouns in running text. Strings get the ids 1, 2 and so on."""
        return [
            *self.iter_extract(texts, only=only, min_confidence=min_confidence, progress=progress)
        ]

    def iter_extract(
        self,
        texts: str | Document | Iterable[str | Document],
        *,
        only: Only = None,
        min_confidence: float = MIN_CONFIDENCE,
        progress: Progress = silent,
    ) -> Iterator[Result]:
        """As `extract`, giving results while it reads."""
        given = enumerate([texts] if isinstance(texts, str | Document) else texts, 1)
        documents = (Document(str(i), text) if isinstance(text, str) else text for i, text in given)
        sentences = 0
        for batch in document_batches(documents):
            pieces = [document.text[start:end] for document, (start, end) in batch]
            shard = annotate_texts(pieces, self.parser(only, progress))
            matcher = Matcher(shard, pairs := candidate_pairs(shard))
            answers = self.decide(matcher, only)
            rows = [
                row
                for row, (label, confidence, _) in enumerate(answers)
                if label != self._decisions.no_relation
                and (confidence is None or confidence >= min_confidence)
            ]
            found = pairs[np.array(rows, np.intp)]
            opening, closing = shard.bounds_around(found.head[0])
            starts = shard.start[np.vstack([opening, found.first])].T
            ends = shard.end[np.vstack([closing - 1, found.last])].T
            owners = shard.sentence_document[shard.sentence[opening]]
            for place, marks in enumerate(self._marks(matcher.on(found))):
                document, (base, _) = batch[owners[place]]
                spans = zip(
                    (starts[place] + base).tolist(), (ends[place] + base).tolist(), strict=True
                )
                yield _result(document, [*spans], answers[rows[place]], marks)
            sentences += len(shard.sentence_document)
            progress("Reading sentences", sentences, None)

    def _marks(self, matcher: Matcher) -> list[list[bool]]:
        """By pair, whether it is negated and whether it is hedged."""
        columns: list[Bools] = [
            np.logical_or.reduce([matcher.holds_either_way(cue.condition) for cue in cues])
            for cues in self._marking.values()
        ]
        return np.transpose(columns).tolist()


def _result(
    document: Document, spans: Sequence[Span], answer: Answer, marks: Sequence[bool]
) -> Result:
    sentence, e1, e2 = (Argument(document.text[start:end], start, end) for start, end in spans)
    label: Label = answer.label
    return Result(
        document.id,
        sentence.text,
        label.relation,
        str(label),
        e1,
        e2,
        answer.confidence,
        answer.decided_by,
        *marks,
    )
