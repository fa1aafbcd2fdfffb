"""Extraction from Docs that someone else's spaCy pipeline has parsed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from relrules.corpus.cleaning import plain_characters
from relrules.corpus.parses import Parse
from relrules.corpus.shard import build_shard
from relrules.decision import MIN_CONFIDENCE, Only
from relrules.errors import RelrulesError
from relrules.formats.docbin import missing_annotation, usable_parse
from relrules.model import Model
from relrules.records import Document, Entity, span_fault
from relrules.results import Result
from relrules.rulebook.arguments import NOUN, type_name
from relrules.scene import Scene, Types

if TYPE_CHECKING:
    from spacy.tokens import Doc


def relations_in(
    docs: Sequence["Doc"], model: Model, only: Only = None, min_confidence: float | None = None
) -> list[list[Result]]:
    """By Doc. A result's id is `doc.user_data["id"]`, if there is one."""
    found: list[list[Result]] = [[] for _ in docs]
    texts = {place: text for place, doc in enumerate(docs) if (text := doc.text).strip()}
    if not texts:
        return found
    worded, types = [docs[place] for place in texts], model.library.types
    has_entities = any(doc.has_annotation("ENT_IOB") for doc in worded)
    scene = Scene.of_shard(
        build_shard([*map(_parse, worded)], entities=has_entities),
        [Document(str(place), text) for place, text in texts.items()],
        types,
        known=[_typed_entities(doc, types) for doc in worded],
    )
    least = MIN_CONFIDENCE if min_confidence is None else min_confidence
    for result in model.extract_parsed(scene, only=only, min_confidence=least):
        place = int(result.id)
        found[place].append(replace(result, id=str(docs[place].user_data.get("id", ""))))
    return found


def _parse(doc: "Doc") -> Parse:
    if missing := missing_annotation(doc):
        hint = "add relrules last, to a pipeline with a parser, a tagger and a lemmatizer"
        raise RelrulesError(f"relrules got a Doc without {' or '.join(missing)}", hint=hint)
    parse = usable_parse(doc)
    return parse._replace(
        forms=[*map(plain_characters, parse.forms)],
        lemmas=[*map(plain_characters, parse.lemmas)],
        ents=parse.ents or [""] * len(parse.forms),
    )


def _typed_entities(doc: "Doc", types: Types) -> list[Entity]:
    """An entity labelled DRUG is a mention of the type `drug`, if the patterns declare it."""
    return [
        Entity(name, span.start_char, span.end_char, span.kb_id_ or span.id_ or None)
        for span in doc.ents
        if (name := type_name(span.label_)) in types
        and name != NOUN
        and not span_fault(span.text, 0, len(span.text))
    ]
