"""Routes for the rule list and the confusion matrix, and the sentences behind both."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from relrules.authoring.coverage import Figures, entry_figures
from relrules.authoring.listing import list_rules
from relrules.authoring.outcome import Outcome
from relrules.authoring.readings import Reader
from relrules.authoring.words import wordnet_samples
from relrules.errors import RelrulesError, suggest
from relrules.labels import Label
from relrules.rulebook.entries import Rule
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text
from relrules.workbench.asking import Edits, Json, TheBench
from relrules.workbench.bench import Version
from relrules.workbench.cases import PAGE, cases_json

router = APIRouter(prefix="/api")

Side = Literal["right", "wrong"]


def entry_json(version: Version, name: str, shown: int) -> dict[str, Any]:
    """A class, cue or rule, and what it does on the data."""
    model = version.model
    if not (entry := model.entries.get(name)):
        written = model.library.written(name)
        users = [own.id for own in model.entries.values() if _cites(own.written, name)]
        return {"id": name, "kind": "class", "samples": wordnet_samples(written), "users": users}
    is_template = n.has_slots(entry.condition)
    answer: dict[str, Any] = {
        "id": name,
        "kind": "template" if is_template else "rule" if isinstance(entry, Rule) else "cue",
        "pattern": to_text(entry.written),
        "reading": None if is_template else Reader(model.library).entry(entry),
        "samples": wordnet_samples(entry.written),
    }
    if version.outcome and not is_template:
        (figures,) = entry_figures(version.outcome, [entry])
        answer["figures"] = figures.to_dict()
        for side in ("right", "wrong"):
            answer[side] = _hits(version.outcome, figures, side, 0, shown)
    return answer


def _cites(pattern: n.Node, name: str) -> bool:
    return any(isinstance(part, n.ClassRef) and part.name == name for part in n.walk(pattern))


def _hits(outcome: Outcome, figures: Figures, side: str, start: int, size: int) -> dict[str, Any]:
    rows = outcome.shortest(getattr(figures, side))
    items = [*map(outcome.item_at, rows[start : start + size])]
    return {"count": len(rows), "cases": cases_json(outcome, items, figures.entry)}


@router.post("/rules")
def rules(asked: Edits, bench: TheBench) -> Json:
    with bench.editing(asked.drafts, asked.only) as edited:
        listings = list_rules(edited.model, edited.outcome, examples=0)
        return Json({"rules": [own.to_dict() for own in listings]})


class Paging(Edits):
    start: int = Field(0, ge=0)
    size: int = Field(PAGE, ge=1, le=500)


class AskingHits(Paging):
    id: str
    side: Side


@router.post("/hits")
def hits(asked: AskingHits, bench: TheBench) -> Json:
    with bench.editing(asked.drafts, asked.only) as edited:
        outcome, entries = edited.needed_outcome(), edited.model.entries
        if asked.id not in entries or n.has_slots(entries[asked.id].condition):
            hint = suggest(asked.id, entries, "it may have been renamed")
            raise RelrulesError(f"no cue or rule is called '{asked.id}'", hint=hint)
        (figures,) = entry_figures(outcome, [entries[asked.id]])
        return Json(_hits(outcome, figures, asked.side, asked.start, asked.size))


@router.post("/confusion")
def confusion(asked: Edits, bench: TheBench) -> Json:
    """As in the official scorer, the right relation the wrong way round has its own column."""
    with bench.editing(asked.drafts, asked.only) as edited:
        outcome = edited.needed_outcome()
        cells: dict[tuple[str, str | None], int] = {}
        for labels, items in outcome.confusion().items():
            cells[_cell(*labels)] = cells.get(_cell(*labels), 0) + len(items)
        return Json(
            {
                "relations": [*outcome.scores.relations],
                "no_relation": outcome.scores.no_relation,
                "scores": outcome.scores.to_rows(),
                "cells": [[*cell, count] for cell, count in cells.items()],
            }
        )


def _cell(key: str, answer: str) -> tuple[str, str | None]:
    true, given = Label.parse(key).relation, Label.parse(answer).relation
    return true, None if true == given and key != answer else given


class AskingCell(Paging):
    key: str
    answer: str | None  # None: the right relation in the wrong direction


@router.post("/cell")
def cell(asked: AskingCell, bench: TheBench) -> Json:
    with bench.editing(asked.drafts, asked.only) as edited:
        outcome = edited.needed_outcome()
        items = [
            item
            for labels, own in outcome.confusion().items()
            if _cell(*labels) == (asked.key, asked.answer)
            for item in own
        ]
        page = items[asked.start : asked.start + asked.size]
        return Json({"count": len(items), "cases": cases_json(outcome, page)})
