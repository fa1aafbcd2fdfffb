"""A loaded spaCy pipeline, run by a shorter way to the same parses where its parts allow it."""

import re
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from relrules.corpus.download import DEFAULT_PIPELINE, is_default
from relrules.corpus.encoder import Encoder
from relrules.corpus.parses import Parse, Passage
from relrules.corpus.schemes import in_our_scheme
from relrules.corpus.word_rules import WordRules
from relrules.errors import Location, RelrulesError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Item = TypeVar("Item")

_BLANK_TOKENISER = "relrules.BlankTokenizer.v1"
_GLUED_PUNCTUATION = re.compile(r"[-)\]/\u2013]+(?=\w)")
_SENTENCE_END = re.compile(r"""[.!?\u2026]["')\]]* """)
_USUAL_PARTS = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
_TOKENS_AT_ONCE = 4_000  # the parser keeps 4 kB for each
# spaCy keeps every word that it meets. A memory zone would free them, but it also turns off
# the tokeniser's cache, so the pipeline is loaded afresh after this many.
WORD_LIMIT = 100_000


class UnusablePipelineError(RelrulesError):
    def __init__(self, source: str, error: object):
        super().__init__(f"cannot load the spaCy pipeline '{source}': {error}", hint="reinstall it")
        self.args = (source, str(error))  # what pickle calls this class with


class Pipeline:
    """Safe to share between threads, which take turns."""

    def __init__(self, source: str, entities: bool):
        self._source, self._entities, self._lock = source, entities, threading.Lock()
        self._load()

    def _load(self) -> None:
        self.nlp = nlp = _loaded(self._source, self._entities)
        usual = nlp.pipe_names == _USUAL_PARTS + ["ner"] * self._entities
        self._rules = WordRules(nlp) if usual and WordRules.fit(nlp) else None
        self._encoder = Encoder(nlp) if usual and Encoder.fits(nlp) else None
        self._labels = {label.split("||")[0] for label in nlp.pipe_labels.get("parser", ())}
        if hasattr(nlp.tokenizer, "max_cache_size"):
            nlp.tokenizer.max_cache_size = WORD_LIMIT

    def parse(self, passages: Sequence[Passage]) -> list[Parse]:
        with self._lock:
            if len(self.nlp.vocab) > WORD_LIMIT:
                self._load()
            docs = [_tokenise(self.nlp, passage) for passage in passages]
            if self._rules:
                self._predict([doc for doc in docs if len(doc)])
                parses = [parse_of(doc, self._rules) for doc in docs]
            else:
                parses = [parse_of(doc) for doc in self.nlp.pipe(docs)]
        if "pobj" in self._labels:
            return parses
        return [in_our_scheme(parse, Location(self._source), self._labels) for parse in parses]

    def spellings(self, lemma: str) -> set[str] | None:
        return self._rules.spellings(lemma) if self._rules else None

    def _predict(self, docs: list["Doc"]) -> None:
        names = ["tok2vec", "tagger", "parser", "ner"][bool(self._encoder) : 3 + self._entities]
        parts: list[Any] = [self.nlp.get_pipe(name) for name in names]
        # A batch takes as many steps as its longest Doc needs.
        docs = sorted(docs, key=len)
        for batch in in_batches(docs, map(len, docs), _TOKENS_AT_ONCE):
            if self._encoder:
                self._encoder(batch)
            for part in parts:
                part.set_annotations(batch, part.predict(batch))


@cache
def load_pipeline(source: str, entities: bool) -> Pipeline:
    return Pipeline(source, entities)


def _loaded(source: str, entities: bool) -> "Language":
    import spacy

    spacy.util.registry.tokenizers.register(_BLANK_TOKENISER, func=lambda: _blank_tokeniser)
    unused, config = ["senter"] if entities else ["senter", "ner"], {}
    if is_default(source):  # which needs neither its training text's words nor default rules
        unused.append("strings")
        config["nlp"] = {"tokenizer": {"@tokenizers": _BLANK_TOKENISER}}
    try:
        nlp = spacy.load(source, exclude=unused, config=config)
    except Exception as error:  # each damaged file raises what its own reader likes
        raise UnusablePipelineError(source, error) from error
    assigned = {field for name in nlp.pipe_names for field in nlp.get_pipe_meta(name).assigns}
    needed = {"token.dep": "dependency parser"} | ({"doc.ents": "entities"} if entities else {})
    for field, part in needed.items():
        if field not in assigned:
            raise RelrulesError(
                f"the spaCy pipeline '{source}' has no {part}",
                hint=f"use a full English pipeline, such as {DEFAULT_PIPELINE}",
            )
    return nlp


def _blank_tokeniser(nlp: "Language") -> Any:
    """The stored rules replace all of spaCy's default ones, which are slow to set up."""
    from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]

    return Tokenizer(nlp.vocab)


def in_batches(
    items: Sequence[Item], sizes: Iterable[int], enough: int
) -> Iterator[Sequence[Item]]:
    start = total = 0
    for end, size in enumerate(sizes, 1):
        if (total := total + size) >= enough or end == len(items):
            yield items[start:end]
            start, total = end, 0


def _tokenise(nlp: "Language", passage: Passage) -> "Doc":
    from spacy.tokens import Doc

    doc = nlp.make_doc(passage.text)
    if not passage.spans:
        return doc
    # Cutting "(MTX)-induced" after the name would leave ")-induced" as one word.
    glued = (_GLUED_PUNCTUATION.match(passage.text, end) for _, end in passage.spans)
    marks = [range(*found.span()) for found in glued if found]
    edges = sorted(
        {*(edge for span in passage.spans for edge in span), *(i + 1 for r in marks for i in r)}
    )
    words, spaces = [], []
    for token in doc:
        end = token.idx + len(token)
        cuts = [token.idx, *edges[bisect_right(edges, token.idx) : bisect_left(edges, end)], end]
        pieces = [passage.text[start:stop] for start, stop in pairwise(cuts)]
        words += pieces
        spaces += [False] * (len(pieces) - 1) + [bool(token.whitespace_)]
    # A rebuilt Doc would lose the normalised forms that the tokeniser gives contractions.
    if len(words) > len(doc):
        doc = Doc(nlp.vocab, words=words, spaces=spaces)
    # In technical text the parser ends sentences at random, which would part known arguments.
    inside = {offset for start, end in passage.spans for offset in range(start + 1, end)}
    starts = {found.end() for found in _SENTENCE_END.finditer(passage.text)} - inside
    states = [0 if token.idx in starts and not passage.whole else -1 for token in doc[1:]]
    column: Any = np.array([1, *states]).astype(np.uint64)
    return doc.from_array(["SENT_START"], column)


def parse_of(doc: "Doc", rules: WordRules | None = None) -> Parse:
    """Copy a Doc's annotation out into plain lists. `rules` supply lemmas and parts of speech."""

    def strings(attribute: str) -> list[str]:
        codes = doc.to_array([attribute]).tolist()
        names = {code: str(doc.vocab.strings[code]) for code in set(codes)}
        return list(map(names.__getitem__, codes))

    columns = rules.columns(doc) if rules else map(strings, ["ORTH", "LEMMA", "POS", "TAG", "DEP"])
    forms, lemmas, pos, tags, deps = columns
    numbers = doc.to_array(["HEAD", "IDX", "LENGTH", "SENT_START"]).astype(np.int64)
    steps, starts, lengths, opens = numbers.T
    opens[:1] = 1
    return Parse(
        forms,
        lemmas,
        pos,
        tags,
        deps,
        strings("ENT_TYPE"),
        heads=np.where(steps, np.arange(len(steps)) + steps, -1).tolist(),
        starts=starts.tolist(),
        ends=(starts + lengths).tolist(),
        sentence_starts=(opens == 1).nonzero()[0].tolist(),
    )
