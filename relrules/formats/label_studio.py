"""Label Studio's JSON exports."""

from typing import Any

from relrules.errors import RelrulesError
from relrules.formats.documents import entity_of, offsets_of
from relrules.formats.rows import Row, as_id, as_object, as_objects, as_relation, as_text, shown
from relrules.labels import folded
from relrules.records import Document, Entity, Relation

UNNAMED_RELATION = "Related"  # an arrow needs no label in Label Studio
_UNNAMED_TYPE = "Entity"


def is_label_studio(fields: dict[str, Any]) -> bool:
    has_work = bool(fields.keys() & {"annotations", "completions", "predictions"})
    return isinstance(fields.get("data"), dict) and (has_work or "text" not in fields)


def label_studio_document(row: Row, text_key: str | None) -> Document:
    """Of several annotations the one marked as ground truth counts, and else the last."""
    data = dict(as_object(row.fields.get("data"), '"data"'))
    made = as_objects(row.fields.get("annotations", row.fields.get("completions", [])), "the work")
    kept = [annotation for annotation in made if not annotation.get("was_cancelled")]
    kept.sort(key=lambda annotation: bool(annotation.get("ground_truth")))
    results = as_objects(kept[-1].get("result") or [], '"result"') if kept else []
    text_key = text_key or _text_key(data, results)
    text = as_text(data.pop(text_key, None), f'"{text_key}" in "data"')
    entities = _entities(text, results)
    links = [result for result in results if _kind(result) == "relation"]
    relations = [relation for link in links for relation in _relations(link, entities)]
    return Document(
        as_id(row.fields.get("id"), "the id") or row.id,
        text,
        group=as_id(data.pop("group", None), "the group"),
        entities=list(entities.values()) if kept else None,
        relations=relations if kept else None,
        extra=data,
        where=row.where,
    )


def _text_key(data: dict[str, Any], results: list[dict[str, Any]]) -> str:
    texts = [key for key, value in data.items() if isinstance(value, str)]
    named = [*(result.get("to_name") for result in results), "text"]
    if found := [key for key in named if key in texts] or (texts if len(texts) == 1 else []):
        return str(found[0])
    hint = "name its field with --column text=NAME"
    raise RelrulesError(f'cannot tell which of {shown(texts)} in "data" is the text', hint=hint)


def _entities(text: str, results: list[dict[str, Any]]) -> dict[str, Entity]:
    """By the id of their region. A region's choices and notes come as results of the same id."""
    regions: dict[str, dict[str, Any]] = {}
    for number, result in enumerate(results):
        value = result.get("value")
        if _kind(result) == "labels" and isinstance(value, dict):
            region = value | {"type": next(iter(_labels(value)), _UNNAMED_TYPE)}
            if isinstance(quote := value.get("text"), str) and quote not in text:
                region["text"] = quote.replace("\\n", "\n")  # how it quotes a line break
            regions.setdefault(str(result.get("id", number)), region)
    offsets = offsets_of(text, list(regions.values()))
    return {name: entity_of(region, offsets) for name, region in regions.items()}


def _relations(link: dict[str, Any], entities: dict[str, Entity]) -> list[Relation]:
    ends = []
    for key in ("from_id", "to_id"):
        if (entity := entities.get(str(link.get(key)))) is None:
            raise RelrulesError(f"a relation's {key}, {shown(link.get(key))}, is no labelled span")
        ends.append((entity.start, entity.end))
    direction = str(link.get("direction") or "right").strip().lower()
    if direction not in ("right", "left", "bi"):
        raise RelrulesError(f"a relation's direction is {shown(direction)}, not right, left or bi")
    first, second = ends[::-1] if direction == "left" else ends
    return [as_relation(name, first, second) for name in _labels(link) or [UNNAMED_RELATION]]


def _kind(result: dict[str, Any]) -> str:
    return folded(str(result.get("type")))


def _labels(fields: dict[str, Any]) -> list[Any]:
    labels = fields.get("labels") or []
    return labels if isinstance(labels, list) else [labels]
