"""Running a spaCy pipeline over passages."""

import importlib.metadata
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from relrules.corpus.download import DEFAULT_PIPELINE, downloaded_pipeline
from relrules.corpus.parses import Parse, ParseCache, Passage
from relrules.errors import RelrulesError
from relrules.progress import Progress, silent
from relrules.storage import cache_folder

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH_CHARACTERS = 30_000
_SENTENCE_END = re.compile(r"""[.!?\u2026]["')\]]* """)


class Parser:
    """A spaCy pipeline, named as a package or a folder, and loaded only if it has work."""

    def __init__(self, name: str = DEFAULT_PIPELINE, *, entities: bool = False):
        self.name, self.entities = name, entities

    def locate(self, progress: Progress = silent) -> tuple[str, str]:
        """What to hand to `spacy.load`, and the pipeline's name and version."""
        return _locate(self.name, progress)

    def parse(
        self, passages: Sequence[Passage], *, cached: bool = False, progress: Progress = silent
    ) -> list[Parse]:
        source, version = self.locate(progress)
        store = None
        if cached:
            identity = [source, version, importlib.metadata.version("spacy"), self.entities]
            store = ParseCache(cache_folder() / "parses-1.sqlite", json.dumps(identity))
        parses = store.read(passages) if store else {}
        missing = [passage for passage in dict.fromkeys(passages) if passage not in parses]
        done = 0
        for batch in _batches(missing):
            progress("Parsing", done, len(missing))
            fresh = dict(zip(batch, _run(load_pipeline(source, self.entities), batch), strict=True))
            if store:
                store.write(fresh)
            parses |= fresh
            done += len(batch)
            progress("Parsing", done, len(missing))
        return [parses[passage] for passage in passages]


def _locate(name: str, progress: Progress) -> tuple[str, str]:
    if not (Path(name) / "config.cfg").is_file():
        if name.isidentifier() and (installed := _installed_version(name)):
            return name, f"{name} {installed}"
        if name != DEFAULT_PIPELINE:
            raise RelrulesError(
                f"no spaCy pipeline '{name}' is installed",
                hint=f"try 'python -m spacy download {name}', or name the pipeline's folder",
            )
        name = str(downloaded_pipeline(progress))
    try:
        meta = json.loads((Path(name) / "meta.json").read_bytes())
        return str(Path(name).resolve()), f"{meta['lang']}_{meta['name']} {meta['version']}"
    except (OSError, ValueError, KeyError) as error:
        raise _unusable(name, error) from error


@cache
def _installed_version(name: str) -> str | None:
    """Only a package that declares itself a pipeline counts, since spaCy will import it."""
    try:
        package = importlib.metadata.distribution(name)
    except importlib.metadata.PackageNotFoundError:
        return None
    return package.version if package.entry_points.select(group="spacy_models") else None


def _unusable(source: str, error: Exception) -> RelrulesError:
    return RelrulesError(
        f"cannot load the spaCy pipeline '{source}': {error}",
        hint="install it again; a copy in the relrules cache can be deleted and comes back",
    )


@cache
def load_pipeline(source: str, entities: bool) -> "Language":
    import spacy

    try:
        nlp = spacy.load(source, exclude=["senter"] if entities else ["senter", "ner"])
    except (OSError, ValueError) as error:
        raise _unusable(source, error) from error
    assigned = {field for name in nlp.pipe_names for field in nlp.get_pipe_meta(name).assigns}
    needed = {"token.dep": "dependency parser"} | ({"doc.ents": "entities"} if entities else {})
    for field, part in needed.items():
        if field not in assigned:
            raise RelrulesError(
                f"the spaCy pipeline '{source}' has no {part}",
                hint=f"use a full English pipeline, such as {DEFAULT_PIPELINE}",
            )
    return nlp


def _batches(passages: Sequence[Passage]) -> Iterator[Sequence[Passage]]:
    start = size = 0
    for end, passage in enumerate(passages, 1):
        size += len(passage.text)
        if size >= _BATCH_CHARACTERS or end == len(passages):
            yield passages[start:end]
            start, size = end, 0


def _run(nlp: "Language", batch: Sequence[Passage]) -> list[Parse]:
    # Outside a memory zone the vocabulary keeps every word that it ever met.
    with nlp.memory_zone():
        docs = nlp.pipe([_tokenise(nlp, passage) for passage in batch], batch_size=len(batch))
        return [parse_of(doc) for doc in docs]


def _tokenise(nlp: "Language", passage: Passage) -> "Doc":
    from spacy.tokens import Doc

    doc = nlp.make_doc(passage.text)
    if not passage.spans:
        return doc
    edges = sorted({edge for span in passage.spans for edge in span})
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
    return doc.from_array(["SENT_START"], np.array([1, *states]).astype(np.uint64))


def parse_of(doc: "Doc") -> Parse:
    """Copy a Doc's annotation out into plain lists."""
    name = doc.vocab.strings.__getitem__
    columns = doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "DEP", "ENT_TYPE"]).T.tolist()
    forms, lemmas, pos, tags, deps, ents = ([str(name(key)) for key in keys] for keys in columns)
    steps, starts, opens = doc.to_array(["HEAD", "IDX", "SENT_START"]).astype("int64").T.tolist()
    return Parse(
        forms,
        lemmas,
        pos,
        tags,
        deps,
        ents,
        heads=[index + step if step else -1 for index, step in enumerate(steps)],
        starts=starts,
        ends=[start + len(form) for start, form in zip(starts, forms, strict=True)],
        sentence_starts=[index for index, flag in enumerate(opens) if flag == 1 or index == 0],
    )
