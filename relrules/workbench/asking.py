"""What all routes share: the bench, the drafts, and the shapes of answers."""

import json
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from relrules.decision import Only
from relrules.errors import Location, RelrulesError
from relrules.workbench.bench import Bench
from relrules.workbench.project import Project


class Json(JSONResponse):
    """In ASCII, which can also carry half a surrogate pair from a user's file."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


class Edits(BaseModel):
    drafts: dict[str, str] = {}
    only: Only = None


async def _bench(request: Request) -> Bench:
    return request.app.state.bench


TheBench = Annotated[Bench, Depends(_bench)]


def place_json(where: Location | None, project: Project) -> dict[str, Any] | None:
    if where is None:
        return None
    place = {name: getattr(where, name) for name in ("line", "column", "length", "text")}
    return {"file": project.name_of(where)} | place


def error_json(error: RelrulesError, project: Project) -> dict[str, Any]:
    return {"message": error.message, "hint": error.hint, "where": place_json(error.where, project)}
