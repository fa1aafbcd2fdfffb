"""A loaded model: `classify` for marked pairs and `extract` for running text."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from relrules.candidates import Candidates
from relrules.classification import classified
from relrules.constraints import allowed_labels
from relrules.corpus.parser import Parser
from relrules.decision import MIN_CONFIDENCE, Allowed, Answer, DecisionList, Only, decision_list
from relrules.errors import RelrulesError, RelrulesWarning
from relrules.fallback_kinds import read_fallback
from relrules.formats.text import read_text
from relrules.labels import Label
from relrules.match.lookups import Knowledge
from relrules.model_folder import FALLBACK, PATTERNS, RULES, STEPS, TEXT_FALLBACK, Manifest, digest
from relrules.progress import Progress, silent
from relrules.records import Document, Pair
from relrules.reporting import results_of
from relrules.results import Result, Results
from relrules.rulebook.arguments import TermFiles, with_term_files
from relrules.rulebook.entries import Entry
from relrules.rulebook.library import MARKS, Library
from relrules.rulebook.rules import RuleList, read_rules
from relrules.rulebook.yaml_file import composed, yaml_files
from relrules.scene import Found, Scene
from relrules.storage import shipped_folder
from relrules.syntax import nodes as n

if TYPE_CHECKING:
    from relrules.authoring.explanation import Explanation
    from relrules.fallback import Fallback
    from relrules.index.corpus import Corpus
    from relrules.recipes.steps import Steps

Texts = str | Document | Iterable[str | Document]


def load(
    model: str | Path | None = None,
    *,
    patterns: str | Path | None = None,
    parser: str | None = None,
    terms: TermFiles | None = None,
    corpus: str | Path | None = None,
) -> "Model":
    """Open a model folder, or the shipped SemEval-2010 model.

    `patterns` replaces the model's pattern files; with no `model`, those cues run alone.
    `parser` names another spaCy pipeline than the one that the model was trained with.
    `terms` adds a term file to each type that it names.
    `corpus` names the index for tests such as `joined_by`, in place of the one used in training.
    """
    folder = Path(model) if model is not None else None if patterns else shipped_folder()
    manifest = Manifest.read(folder) if folder else Manifest()
    manifest = replace(manifest, corpus=str(corpus)) if corpus else manifest
    source = Path(patterns) if patterns else Path(folder or "") / PATTERNS
    return Model(Library(source, with_term_files(terms or {})), folder, manifest, parser)


def knowledge_from(corpus: str | None, steps: "Steps | None" = None) -> Knowledge:
    estimates = steps.estimates if steps else {}
    if corpus is None:
        return Knowledge(None, estimates)
    from relrules.index.usage import IndexUsage

    return Knowledge(IndexUsage(Path(corpus)), estimates)


def tests_entities(patterns: Iterable[n.Node]) -> bool:
    return any(n.tests_field(pattern, "ent") for pattern in patterns)


class Model:
    """Cues, and if `folder` is given also its rules and fallback.

    `rule_drafts` stand in for the folder's rule files, by file name.
    """

    def __init__(
        self,
        library: Library,
        folder: Path | None,
        manifest: Manifest,
        parser: str | None = None,
        rule_drafts: Mapping[str, str] | None = None,
    ):
        self.library, self.folder, self.manifest = library, folder, manifest
        paths = yaml_files(folder / RULES) if folder else []
        self._step_files = [path for path in paths if folder and path.parent == folder / STEPS]
        paths = [path for path in paths if path not in self._step_files]
        # A person's own rule files come before the one that training wrote.
        paths.sort(key=lambda path: f"{RULES}/{path.name}" in manifest.files)
        drafts = self._rule_drafts = dict(rule_drafts or {})
        self._rule_files = [
            composed(path, drafts[path.name] if path.name in drafts else read_text(path))
            for path in paths
        ]
        self.rule_list: RuleList = read_rules(self._rule_files, library)
        self.decisions = decision_list(library.cues, self.rule_list, manifest)
        labels = [
            *map(Label.parse, manifest.labels),
            *(c.answer.label for c in self.decisions.clauses),
        ]
        self.relations = sorted({label.relation for label in labels} - {self.no_relation})
        self.candidates = Candidates(library, self.relations, self.rule_list.muted)
        self._parser_name = parser or manifest.parser
        self._parsers: dict[tuple[Only, bool], Parser] = {}
        self._is_parser_located = False
        self._fallbacks: dict[str, Fallback | None] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the model's paths, and reads the files once."""
        patterns = self.library.path.absolute(), dict(self.library.drafts)
        rest = self.folder and self.folder.absolute(), self.manifest, self._parser_name
        return _reopened, (self.hash, patterns, (*rest, self._rule_drafts))

    def edited(
        self,
        drafts: Mapping[str, str | None] | None = None,
        rule_drafts: Mapping[str, str] | None = None,
    ) -> "Model":
        """The model as its files now are, or with drafts in their place. This is quick.

        Drafts of a kind that is not given stay as they are.
        """
        drafts = self.library.drafts if drafts is None else drafts
        rule_drafts = self._rule_drafts if rule_drafts is None else rule_drafts
        library = Library(self.library.path, drafts, self.library)
        model = Model(library, self.folder, self.manifest, self._parser_name, rule_drafts)
        model._fallbacks = self._fallbacks
        return model

    @property
    def no_relation(self) -> str:
        """The label of a pair that is not related."""
        return str(self.decisions.no_relation)

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The cues and the rules, by id."""
        return {entry.id: entry for entry in (*self.library.cues, *self.rule_list.rules)}

    @cached_property
    def hash(self) -> str:
        """Changes with any pattern, term, rule or weight."""
        texts: list[object] = [self.library.texts, [file.source for file in self._rule_files]]
        texts += map(read_text, self._step_files)
        return digest(json.dumps([texts, self.manifest.files], sort_keys=True).encode())

    @cached_property
    def steps(self) -> "Steps | None":
        """Those of a recipe with steps, less one whose rules are the model's own."""
        manifest = self.manifest
        if not (self.folder and manifest.steps):
            return None
        from relrules.recipes.steps import Steps

        own = manifest.answering_step if manifest.fallback_kind == "none" else None
        listed = [(step["id"], step["classes"]) for step in manifest.steps if step["id"] != own]
        return Steps(self.folder, listed, self.library)

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_from(self.manifest.corpus, self.steps)

    def fallback(self, only: Only = None, *, in_text: bool = False) -> "Fallback | None":
        """The one that answers for marked pairs, or `in_text`. It is read on first use."""
        if only not in (None, "rules", "fallback"):
            raise ValueError(f"only must be 'rules', 'fallback' or None, not {only!r}")
        if only == "fallback" and not self.folder:
            raise RelrulesError("cues alone have no fallback", hint="name a model with --model")
        if only == "fallback" and self.manifest.fallback_kind == "none":
            raise RelrulesError("this model is all rules", hint="leave out --only fallback")
        if only == "rules" or not self.folder:
            return None
        name = TEXT_FALLBACK if in_text and TEXT_FALLBACK in self.manifest.files else FALLBACK
        if name not in self._fallbacks:
            self._fallbacks[name] = read_fallback(self, name)
        return self._fallbacks[name]

    def parser(
        self, only: Only = None, *, in_text: bool = False, progress: Progress = silent
    ) -> Parser:
        """The parser, which looks for named entities only if something needs them."""
        if (only, in_text) not in self._parsers:
            patterns = [clause.condition for clause in self.decisions.clauses]
            patterns += [cue.condition for cue in self.library.cues if cue.marks in MARKS]
            patterns += self.candidates.patterns
            if fallback := self.fallback(only, in_text=in_text):
                patterns += fallback.columns.shapes
            for step in self.steps.fitted.values() if self.steps else ():
                patterns += step.patterns
            entities = self.candidates.needs_entities or tests_entities(patterns)
            parser = Parser(
                self._parser_name, last_noun_heads=self.manifest.last_noun_heads, entities=entities
            )
            self.locate_parser(progress)
            self._parsers[only, in_text] = parser
        return self._parsers[only, in_text]

    def locate_parser(self, progress: Progress = silent) -> None:
        """Fetch the parser if need be, and say once if it is not the one used in training."""
        if not self._is_parser_located:
            trained, (_, found) = (
                self.manifest.parser_version,
                Parser(self._parser_name).locate(progress),
            )
            self._is_parser_located = True
            if trained and trained != found:
                message = f"the model was trained with {trained} and now runs with {found}"
                warnings.warn(message, RelrulesWarning, stacklevel=2)

    def allowed(self, found: Found, marked: Sequence[Pair] = ()) -> Allowed:
        return allowed_labels(
            found,
            self.library.signatures,
            self.decisions.no_relation,
            marked,
            first_role_is_e1=self.manifest.first_role_is_e1,
        )

    def decide(
        self,
        found: Found,
        only: Only = None,
        marked: Sequence[Pair] = (),
        fallback: "Fallback | None" = None,
    ) -> list[Answer]:
        """Answer for parsed pairs: the `marked` ones, or else the candidates of running text."""
        found.matcher.tests.knowledge = self.knowledge
        decisions, in_text = self.decisions, not marked
        fallback = fallback or self.fallback(only, in_text=in_text)
        if only == "fallback":
            decisions = DecisionList([], decisions.no_relation)
        allowed = self.allowed(found, marked)
        if not len(found):
            return []
        if in_text and fallback and decisions.no_relation in fallback.labels:
            return decisions.decide_in_text(found.matcher, fallback, allowed)
        decisions = decisions.with_text_precision if in_text else decisions
        return decisions.decide(found.matcher, fallback, allowed)

    def classify(
        self,
        pairs: str | Pair | Iterable[str | Pair],
        *,
        only: Only = None,
        cached: bool = False,
        progress: Progress = silent,
    ) -> Results:
        """Label each pair, given as a `Pair` or as a sentence with <e1> and <e2> tags.

        With `cached`, parses and an encoder's vectors are kept on disk for the next run.
        """
        return classified(self, pairs, only, cached, progress)

    def extract(
        self,
        texts: "Texts | Corpus",
        *,
        only: Only = None,
        min_confidence: float = MIN_CONFIDENCE,
        jobs: int | None = 1,
        progress: Progress = silent,
    ) -> Results:
        """Find the related pairs of nouns in running text, or in an index without parsing.

        Strings get the ids 1, 2 and so on. `jobs` is how many processes may parse; None is one
        for each core.
        """
        return Results(
            self.iter_extract(
                texts, only=only, min_confidence=min_confidence, jobs=jobs, progress=progress
            )
        )

    def iter_extract(
        self,
        texts: "Texts | Corpus",
        *,
        only: Only = None,
        min_confidence: float = MIN_CONFIDENCE,
        jobs: int | None = 1,
        progress: Progress = silent,
    ) -> Iterator[Result]:
        """As `extract`, giving results while it reads."""
        from relrules.extraction import Extraction

        return Extraction(self, only, min_confidence).of(texts, jobs, progress)

    def extract_parsed(
        self, scene: Scene, *, only: Only = None, min_confidence: float = MIN_CONFIDENCE
    ) -> list[Result]:
        found = self.candidates.pairs_in(scene)
        answers = self.decide(found, only)
        rows = [row for row, answer in enumerate(answers) if self.shows(answer, min_confidence)]
        fallback = self.fallback(only, in_text=True)
        shown = found[np.array(rows, np.intp)], [answers[row] for row in rows]
        return results_of(*shown, self.library, fallback, self.hash)

    def explain(
        self,
        sentence: str | Pair,
        *,
        why_not: str | None = None,
        between: tuple[str, str] | None = None,
        only: Only = None,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> "Explanation":
        """Why a marked pair, or each pair of an unmarked sentence, gets its answer.

        `why_not` names a cue or rule that was expected to give it. `between` names two words of
        an unmarked sentence.
        """
        from relrules.authoring.explaining import explain

        return explain(self, sentence, why_not, between, only, min_confidence)

    def shows(self, answer: Answer, min_confidence: float = MIN_CONFIDENCE) -> bool:
        """Whether `extract` reports the answer. One with no measured confidence always passes."""
        if answer.label == self.decisions.no_relation:
            return False
        return answer.confidence is None or answer.confidence >= min_confidence


_last_reopened: list[tuple[object, Model]] = []


def _reopened(hash: str, patterns: tuple[Any, ...], rest: tuple[Any, ...]) -> Model:
    if not (_last_reopened and _last_reopened[0][0] == (hash, rest)):
        with warnings.catch_warnings(action="ignore", category=RelrulesWarning):  # given already
            model = Model(Library(*patterns), *rest)
        if model.hash != hash:
            raise RelrulesError("the model's files changed during the run", hint="run it again")
        _last_reopened[:] = [((hash, rest), model)]
    return _last_reopened[0][1]
