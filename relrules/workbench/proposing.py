"""The route that proposes cues, from a corpus or from the errors on labelled data."""

from typing import Any, Literal

from fastapi import APIRouter

from relrules.authoring.readings import Reader
from relrules.authoring.suggesting import Suggestion, suggest_cues
from relrules.mining import api as mining
from relrules.mining.cues import MinedCue
from relrules.records import Pair
from relrules.syntax.parser import parse
from relrules.workbench.asking import Edits, Json, TheBench
from relrules.workbench.bench import Bench
from relrules.workbench.cases import changes_json

router = APIRouter(prefix="/api")

_SUGGESTED = 5
_MINED = 8  # for each relation
_EXAMPLES = 3


class Mining(Edits):
    source: Literal["cues", "labels", "errors"]
    relation: str | None = None
    rejected: tuple[str, ...] = ()  # the keys of earlier proposals


@router.post("/mine")
def mine(asked: Mining, bench: TheBench) -> Json:
    proposals = (_suggested if asked.source == "errors" else _mined)(asked, bench)
    return Json({"proposals": [own for own in proposals if own["key"] not in asked.rejected]})


def _mined(asked: Mining, bench: Bench) -> list[dict[str, Any]]:
    """This may take minutes, so it holds no lock and the editor stays live."""
    with bench.editing(asked.drafts, asked.only) as edited:
        library, labelled = edited.model.library, None
        if asked.source == "labels":
            labelled = edited.needed_data().pairs or edited.needed_data().documents
    cues = mining.mine(
        bench.searchable(),
        patterns=library.path,
        drafts=library.drafts,
        labelled=labelled,
        relation=asked.relation,
        top=_MINED + len(asked.rejected),
    )
    return [_mined_json(cue, Reader(library)) for cue in cues]


def _mined_json(cue: MinedCue, reader: Reader) -> dict[str, Any]:
    facts = [f"estimated precision {cue.precision:.0%}", f"{cue.new_pairs:,} new pairs"]
    if cue.labelled:
        facts.append("right on {:,} of {:,} labelled".format(*cue.labelled))
    pairs = map(Pair.marked, cue.examples or filter(None, [cue.seen_in]))
    return {
        **{name: getattr(cue, name) for name in ("id", "relation", "yaml")},
        "key": f"{cue.relation}: {cue.pattern}",
        "conditions": cue.pattern,
        "reading": reader.condition(parse(cue.pattern)),
        "facts": facts + ["thin evidence"] * cue.thin,
        "examples": [{"text": pair.text, "e1": pair.e1, "e2": pair.e2} for pair in pairs],
    }


def _suggested(asked: Mining, bench: Bench) -> list[dict[str, Any]]:
    count = _SUGGESTED + len(asked.rejected[:_SUGGESTED])
    with bench.editing(asked.drafts, asked.only) as edited:
        found = suggest_cues(edited.needed_data(), edited.model, count, asked.relation, asked.only)
        return [*map(_suggestion_json, found)]


def _suggestion_json(own: Suggestion) -> dict[str, Any]:
    lines = own.yaml.partition("\n    relation:")[0].splitlines()[1:]
    return {
        **{name: getattr(own, name) for name in ("id", "relation", "yaml", "reading")},
        "key": f"{own.relation}: {' '.join(map(str.strip, lines))}",
        "conditions": "\n".join(line[4:] for line in lines),
        "facts": [f"macro-F1 {100 * own.f1:.2f} with it and those above"],
        "fixed": changes_json(own.fixed, _EXAMPLES),
        "broken": changes_json(own.broken, _EXAMPLES),
    }
