"""Routes that look beyond the labelled data: one sentence, corpus search and WordNet."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from relrules.authoring.words import senses_of_word
from relrules.index.query import Query
from relrules.records import TAG
from relrules.workbench.asking import Edits, Json, TheBench

router = APIRouter(prefix="/api")


class Explaining(Edits):
    text: str
    why_not: str | None = None


@router.post("/explain")
def explain(asked: Explaining, bench: TheBench) -> Json:
    with bench.editing(asked.drafts, asked.only) as edited:
        found = edited.model.explain(asked.text, why_not=asked.why_not, only=asked.only)
    return Json(found.to_dict())


class Searching(BaseModel):
    pattern: str  # or a marked sentence, whose path is then the pattern
    limit: int = Field(50, ge=1, le=5_000)


@router.post("/search")
def search(asked: Searching, bench: TheBench) -> Json:
    """Classes mean what the saved files say, since other processes may read them."""
    corpus, text = bench.searchable(), asked.pattern
    text = corpus.pattern_like(text) if TAG.search(text) else text
    query = Query(text, bench.project.patterns.absolute())
    if query.slots:
        fillers = corpus.fillers(query)
        rows = [[count, *row] for row, count in fillers.most_common(asked.limit)]
        return Json({"pattern": text, "count": len(fillers), "slots": query.slots, "rows": rows})
    hits = [hit.to_dict() for hit in corpus.search(query, limit=asked.limit + 1)]
    return Json(
        {"pattern": text, "count": corpus.count(query)}
        | {"hits": hits[: asked.limit], "more": len(hits) > asked.limit}
    )


class Word(BaseModel):
    word: str = Field(max_length=200)


@router.post("/senses")
def senses(asked: Word) -> Json:
    return Json({"senses": [sense._asdict() for sense in senses_of_word(asked.word)]})
