"""Listening for the web app."""

import errno
import logging
import socket
from collections.abc import Callable

from waitress.server import create_server

from muster.errors import MusterError
from muster.rulebook.rules import Rules
from muster.text.quoting import quoted
from muster.web.app import EVERYWHERE, create_app
from muster.web.visit import MOST_UPLOAD


def listen(host: str, port: int, rules: Rules) -> tuple[str, Callable[[], None]]:
    """The app's address, and the function that serves it."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise MusterError(
                f"Port {port} is already in use. Stop what uses it, or pick another with --port."
            ) from None
        raise MusterError(f"Cannot listen on {quoted(host)}, port {port}: {error}.") from None
    # Requests that wait their turn are no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(rules, host),
        sockets=[listener],
        threads=16,
        max_request_body_size=2 * MOST_UPLOAD,
        ident="Muster",
    )
    shown = "localhost" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{shown}:{listener.getsockname()[1]}/", server.run
