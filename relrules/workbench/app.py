"""The web application."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from relrules.errors import RelrulesError
from relrules.workbench import applying, editing, evidence, exploring, proposing
from relrules.workbench.asking import Json, error_json
from relrules.workbench.bench import Bench
from relrules.workbench.guards import guard
from relrules.workbench.project import ChangedOnDisk


def create_app(bench: Bench) -> FastAPI:
    # FastAPI's own documentation pages would load their scripts from a CDN.
    app = FastAPI(openapi_url=None)
    app.state.bench = bench
    for routes in (applying, editing, evidence, exploring, proposing):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    guard(app)

    def refuse(_: Request, error: Exception) -> Json:
        status = 409 if isinstance(error, ChangedOnDisk) else 400
        if isinstance(error, RequestValidationError | ValidationError):
            first = error.errors()[0]
            error = RelrulesError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
        elif isinstance(error, OSError):
            error, status = RelrulesError(f"{error.filename or 'file'}: {error.strerror}"), 500
        assert isinstance(error, RelrulesError)
        return Json({"error": error_json(error, bench.project)}, status)

    for kind in (RelrulesError, RequestValidationError, ValidationError, OSError):
        app.add_exception_handler(kind, refuse)
    return app
