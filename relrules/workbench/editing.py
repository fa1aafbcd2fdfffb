"""The editor's routes: the files, what an edit does, and saving."""

import os
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from relrules.authoring.checking import check_model
from relrules.authoring.outcome import Outcome, changes
from relrules.errors import RelrulesError
from relrules.evaluation.scores import Counts
from relrules.mining.cues import tagged
from relrules.model import Model
from relrules.model_folder import digest
from relrules.workbench.asking import Edits, Json, TheBench, error_json
from relrules.workbench.cases import changes_json
from relrules.workbench.evidence import entry_json
from relrules.workbench.project import Project

router = APIRouter(prefix="/api")

GLIMPSE = 8  # sentences of each kind beside the editor


@router.get("/project")
def project(bench: TheBench) -> Json:
    own, data = bench.project, bench.data
    size = data and f"{len(data):,} {'pair' if data.pairs else 'document'}{'s' * (len(data) > 1)}"
    return Json(
        {
            "title": own.title,
            "key": digest(os.fsencode(own.patterns.resolve())),  # for the tab's stored drafts
            "read_only": own.is_read_only,
            "takes_new_files": own.takes_new_files,
            "files": [file._asdict() for file in own.files()],
            "has_fallback": own.folder is not None,
            "only": bench.only,
            "data": size,
            "corpus": bench.corpus is not None,
        }
    )


class Saving(BaseModel):
    name: str
    text: str
    version: str | None  # None for a new file


@router.post("/save")
def save(asked: Saving, bench: TheBench) -> Json:
    with bench.lock:
        return Json({"version": bench.project.save(asked.name, asked.text, asked.version)})


class Previewing(Edits):
    file: str = ""
    line: int = 0  # of the caret
    shown: int = Field(GLIMPSE, ge=0, le=500)


@router.post("/preview")
def preview(asked: Previewing, bench: TheBench) -> Json:
    """A fault is an ordinary answer here, since half of what one types has one."""
    try:
        with bench.editing(asked.drafts, asked.only) as edited:
            names = _places(edited.model, bench.project)
            above = [
                (place["line"], name)
                for name, place in names.items()
                if place["file"] == asked.file and place["line"] <= asked.line
            ]
            answer: dict[str, Any] = {"names": names, "notes": edited.notes}
            answer["relations"] = sorted(edited.relations)
            answer["entry"] = entry_json(edited, max(above)[1], asked.shown) if above else None
            if edited.outcome:
                saved = bench.saved(asked.only) or edited
                answer["score"] = _score(saved.needed_outcome(), edited.outcome, asked.shown)
            return Json(answer)
    except RelrulesError as error:
        return Json({"fault": error_json(error, bench.project)})


class Checking(Edits):
    file: str


@router.post("/check")
def check(asked: Checking, bench: TheBench) -> Json:
    """One file's examples and lints. This parses, so it is asked apart from the preview."""
    with bench.editing(asked.drafts, asked.only) as edited:
        report = check_model(edited.model, within=bench.project.path_of(asked.file))
    examples = {
        pair.where: (pair, cue.id)
        for cue in edited.model.library.cues
        for pair in (*cue.examples, *cue.counterexamples)
    }
    findings = []
    for finding in report.findings:
        findings.append(row := finding.to_dict())
        # In place of the command that the hint names, the browser has a link.
        if finding.where in examples and "relrules explain" in (finding.hint or ""):
            pair, name = examples[finding.where]
            text = pair.text if finding.code == "unmarked" else tagged(pair)
            row |= {"hint": None, "explain": {"text": text, "why_not": name}}
    return Json({"examples": report.examples, "findings": findings})


def _places(model: Model, project: Project) -> dict[str, dict[str, Any]]:
    """Where each class, cue and rule is defined."""
    rules = {rule.id: rule.where for rule in model.rule_list.rules if rule.where}
    places = model.library.names | rules
    files = {where.file: where for where in places.values()}
    names = {file: project.name_of(where) for file, where in files.items()}
    kinds = dict.fromkeys(rules, "rule") | {cue.id: "cue" for cue in model.library.cues}
    return {
        name: {"file": names[where.file], "line": where.line, "kind": kinds.get(name, "class")}
        for name, where in places.items()
    }


def _score(saved: Outcome, edited: Outcome, shown: int) -> dict[str, Any]:
    before, after = saved.scores, edited.scores
    fixed, broken, _ = changes(saved, edited) if saved is not edited else ([], [], [])
    moved = {
        name: [scores.relations.get(name, Counts()).measures.f1 for scores in (before, after)]
        for name in after.relations | before.relations
        if name != after.no_relation
    }
    return {
        "before": before.macro._asdict(),
        "after": after.macro._asdict(),
        "relations": {name: f1 for name, f1 in moved.items() if f1[0] != f1[1]},
        "fixed": changes_json(fixed, shown),
        "broken": changes_json(broken, shown),
    }
