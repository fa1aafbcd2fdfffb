"""`POST /extract` and `POST /classify`, answered by the files as they are saved."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from relrules.decision import MIN_CONFIDENCE, Only
from relrules.errors import Location, RelrulesError, refuse
from relrules.formats import rows
from relrules.formats.json_records import json_record
from relrules.records import Document, Pair
from relrules.workbench.asking import Json, TheBench

router = APIRouter()

_LISTS = ("texts", "documents", "sentences", "pairs")
_SHAPE = 'send JSON: {"text": "..."}, or a list of such objects'


class Options(BaseModel):
    only: Only = None
    min_confidence: float = Field(MIN_CONFIDENCE, ge=0, le=1)


async def _given(request: Request) -> tuple[list[Any], Options]:
    """The rows, and the options from the query string or from beside the rows."""
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError) as error:
        raise RelrulesError(f"the request is not JSON: {error}", hint=_SHAPE) from None
    options = dict(request.query_params)
    if isinstance(body, dict):
        options |= {name: body.pop(name) for name in Options.model_fields if name in body}
        if len(body) == 1 and (name := next(iter(body))) in _LISTS:
            body = body[name]
    return body if isinstance(body, list) else [body], Options.model_validate(options)


Given = Annotated[tuple[list[Any], Options], Depends(_given)]


def _records(items: list[Any], *, marked: bool) -> Iterator[Any]:
    """Each item is read as a line of a JSONL file would be."""
    reading = rows.Request(refuse, annotations=marked)

    def record(row: rows.Row) -> Pair | Document:
        if not isinstance(row.fields, dict):
            raise RelrulesError(f"{rows.shown(row.fields)} is no text or object", hint=_SHAPE)
        found = json_record(row, reading)
        if marked and isinstance(found, Document):
            return Pair.marked(found.text)  # which says what is missing
        if not isinstance(found, Pair if marked else Document):
            raise RelrulesError("this row is for the other of /extract and /classify", hint=_SHAPE)
        return found

    fields = ({"text": item} if isinstance(item, str) else item for item in items)
    numbered = (rows.Row(own, Location("row", n), str(n)) for n, own in enumerate(fields, 1))
    return reading.converted(numbered, record)


@router.post("/extract")
def extract(given: Given, bench: TheBench) -> Json:
    items, options = given
    documents = list(_records(items, marked=False))
    with bench.editing({}) as saved:
        results = saved.model.extract(
            documents, only=options.only or bench.only, min_confidence=options.min_confidence
        )
    return Json({"results": [result.to_dict() for result in results]})


@router.post("/classify")
def classify(given: Given, bench: TheBench) -> Json:
    items, options = given
    pairs = list(_records(items, marked=True))
    with bench.editing({}) as saved:
        results = saved.model.classify(pairs, only=options.only or bench.only)
    return Json({"results": [result.to_dict() for result in results]})
