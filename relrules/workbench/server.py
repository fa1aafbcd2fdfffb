"""Running the application on the loopback interface."""

import errno
import socket

import uvicorn

from relrules.errors import RelrulesError
from relrules.workbench.app import create_app
from relrules.workbench.bench import Bench

HOST = "127.0.0.1"
USUAL_PORT = 8765


def listen(port: int | None) -> socket.socket:
    """With no `port`, the usual one or else any that is free."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        message = f"cannot listen on port {port}: {reason}"
        raise RelrulesError(message, hint="name another with --port") from None


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def server_of(bench: Bench) -> uvicorn.Server:
    """Start it with `run([listener])`."""
    config = uvicorn.Config(create_app(bench), log_level="warning", proxy_headers=False, ws="none")
    return uvicorn.Server(config)
