"""What keeps other sites that are open in the same browser away from the server."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

BODY_LIMIT = 4_000_000  # bytes
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def guard(app: FastAPI) -> None:
    """Any port passes, so that a forwarded one works."""
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=BODY_LIMIT)
    app.middleware("http")(_own_origin_only)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost", "[::1]"])


async def _own_origin_only(
    request: Request, proceed: Callable[[Request], Awaitable[Response]]
) -> Response:
    if request.headers.get("origin") not in (None, f"http://{request.headers['host']}"):
        return PlainTextResponse("Invalid origin header", status_code=403)
    response = await proceed(request)
    response.headers.update(_HEADERS)
    return response
