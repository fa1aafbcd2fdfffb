"""Prodigy's exports, from its span and relation recipes."""

from typing import Any

from relrules.errors import RelrulesError
from relrules.formats.documents import entity_of, offsets_of
from relrules.formats.rows import (
    Row,
    as_id,
    as_number,
    as_objects,
    as_relation,
    as_span,
    as_text,
    is_blank,
)
from relrules.records import Document

_OWN_KEYS = ("id", "group", "text", "tokens", "spans", "relations", "answer")


def is_prodigy(fields: dict[str, Any]) -> bool:
    relations = fields.get("relations")
    if isinstance(relations, list) and relations and isinstance(relations[0], dict):
        return bool(relations[0].keys() & {"head", "head_span"})
    has_spans = isinstance(fields.get("spans"), list) and "entities" not in fields
    return "text" in fields and (has_spans or "_input_hash" in fields)


def prodigy_document(row: Row) -> Document:
    """A relation's head fills the first role. A task that was not accepted is only its text."""
    fields = row.fields
    text = as_text(fields.get("text"), '"text"')
    accepted = str(fields.get("answer") or "accept").strip().lower() == "accept"
    spans, links = (
        as_objects(fields.get(key) or [], f'"{key}"') if accepted else []
        for key in ("spans", "relations")
    )
    offsets = offsets_of(text, spans)
    entities = [entity_of(span | {"id": span.get("kb_id")}, offsets, "label") for span in spans]
    relations, known = [], {(entity.start, entity.end) for entity in entities}
    for link in links:
        ends = [_end(link, key, fields) for key in ("head", "child")]
        first, second = (offsets.span(as_span(end, "an argument"), "an argument") for end in ends)
        relations.append(as_relation(link.get("label"), first, second))
        for end, span in zip(ends, (first, second), strict=True):
            if not is_blank(end.get("label")) and span not in known:
                known.add(span)
                entities.append(entity_of(end, offsets, "label"))
    offsets.check_alignment()
    has_entities = entities or (accepted and "spans" in fields and not relations)
    return Document(
        as_id(fields.get("id"), "the id") or row.id,
        text,
        group=as_id(fields.get("group"), "the group"),
        entities=entities if has_entities else None,
        relations=relations if accepted and "relations" in fields else None,
        extra={k: v for k, v in fields.items() if k not in _OWN_KEYS and not k.startswith("_")},
        where=row.where,
    )


def _end(link: dict[str, Any], key: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The span at one end of a relation, or else its one token."""
    if isinstance(span := link.get(f"{key}_span"), dict):
        return span
    tokens, number = as_objects(fields.get("tokens"), '"tokens"'), as_number(link.get(key), key)
    if not 0 <= number < len(tokens):
        raise RelrulesError(f"the {key} of a relation lies outside the {len(tokens)} tokens")
    return tokens[number]
