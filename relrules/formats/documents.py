"""Documents: plain text, and rows that hold a text and perhaps its entities and relations."""

from collections.abc import Iterator, Mapping
from typing import Any

from relrules.boundaries import last_break
from relrules.errors import Location, RelrulesError
from relrules.formats.offsets import Offsets
from relrules.formats.rows import (
    Row,
    as_flag,
    as_id,
    as_name,
    as_objects,
    as_relation,
    as_span,
    as_text,
)
from relrules.formats.text import InputFile
from relrules.labels import folded
from relrules.records import Document, Entity, Relation

PIECE_SIZE = 1_000_000  # characters, after which a text is given in several documents


def text_documents(file: InputFile) -> Iterator[Document]:
    """The file as one document or, if it is long, as pieces of one."""
    held, offset = "", 0
    for piece in file.pieces():
        if len(held) >= PIECE_SIZE:
            cut = last_break(held)
            yield Document(file.name, held[:cut], offset=offset, where=Location(file.name))
            held, offset = held[cut:], offset + cut
        held += piece
    yield Document(file.name, held, offset=offset, where=Location(file.name))


def row_document(row: Row, keys: Mapping[str, str]) -> Document:
    """`keys` names the field of each role. Other fields are passed through."""
    extra = dict(row.fields)
    if "sentence" not in keys:
        raise RelrulesError('this row has no "text"', hint="name its field: --column text=NAME")
    text = as_text(extra.pop(keys["sentence"]), f'"{keys["sentence"]}"')
    given = {role: row.fields[keys[role]] for role in ("id", "group") if role in keys}
    for role in given:
        if folded(keys[role]) == role:
            extra.pop(keys[role], None)
    # In a table these are text, and only passed through.
    listed = {
        name: as_objects(extra.pop(name), f'"{name}"')
        for name in ("entities", "relations")
        if not isinstance(extra.get(name), str | None)
    }
    offsets = offsets_of(text, listed.get("entities", []))
    entities = [entity_of(entity, offsets) for entity in listed.get("entities", [])]
    relations = [_relation(relation, offsets) for relation in listed.get("relations", [])]
    offsets.check_alignment()
    return Document(
        as_id(given.get("id"), "the id") or row.id,
        text,
        group=as_id(given.get("group"), "the group"),
        entities=entities if "entities" in listed else None,
        relations=relations if "relations" in listed else None,
        extra=extra,
        where=row.where,
    )


def offsets_of(text: str, spans: list[dict[str, Any]]) -> Offsets:
    """From objects with a start, an end and perhaps the text between them."""
    return Offsets(text, [(as_span(s, "an entity"), quote) for s in spans if (quote := _quote(s))])


def entity_of(span: dict[str, Any], offsets: Offsets, type_key: str = "type") -> Entity:
    kind = as_name(span.get(type_key, span.get("label")), "type of an entity")
    start, end = offsets.span(as_span(span, kind), kind, _quote(span))
    return Entity(kind, start, end, as_id(span.get("id"), "the id of an entity"))


def _quote(span: dict[str, Any]) -> str | None:
    return quote if isinstance(quote := span.get("text"), str) and quote else None


def _relation(fields: dict[str, Any], offsets: Offsets) -> Relation:
    name = as_name(fields.get("relation"), "name of a relation")
    first, second = (
        offsets.span(as_span(fields.get(key), f'"{key}"'), name) for key in ("first", "second")
    )
    sure, asserted = (as_flag(fields.get(key), f'"{key}"') for key in ("sure", "asserted"))
    return as_relation(name, first, second)._replace(sure=sure, asserted=asserted)
