"""The route that proposes cues, from a corpus or from the errors on labelled data."""

from typing import Any, Literal

from fastapi import APIRouter

from relrules.authoring.suggesting import suggest_cues
from relrules.workbench.asking import Edits, Json, TheBench
from relrules.workbench.bench import Version
from relrules.workbench.cases import changes_json

router = APIRouter(prefix="/api")

_SUGGESTED = 5
_EXAMPLES = 3


class Mining(Edits):
    source: Literal["cues", "errors"]
    relation: str | None = None
    rejected: tuple[str, ...] = ()  # keys


@router.post("/mine")
def mine(asked: Mining, bench: TheBench) -> Json:
    with bench.editing(asked.drafts, asked.only) as edited:
        proposals = _from_errors(edited, asked)
    return Json({"proposals": [own for own in proposals if own["key"] not in asked.rejected]})


def _key(item: str) -> str:
    """What a YAML item matches and answers, on one line and without its id."""
    lines = item.partition("\n    examples:")[0].splitlines()[1:]
    return " ".join(line.strip() for line in lines if "priority:" not in line)


def _from_errors(version: Version, asked: Mining) -> list[dict[str, Any]]:
    version.needed_outcome()
    assert version.data
    count = _SUGGESTED + min(len(asked.rejected), _SUGGESTED)
    return [
        {name: getattr(own, name) for name in ("id", "relation", "reading", "yaml")}
        | {"key": _key(own.yaml), "facts": {"fixes": len(own.fixed), "breaks": len(own.broken)}}
        | {kind: changes_json(getattr(own, kind), _EXAMPLES) for kind in ("fixed", "broken")}
        for own in suggest_cues(version.data, version.model, count, asked.relation, asked.only)
    ]
