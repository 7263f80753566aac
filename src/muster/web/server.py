"""Keeping quick pages quick while long work runs. Only the server uses this, since it needs threads."""

import errno
import ipaddress
import logging
import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from waitress.server import create_server

from muster.errors import MusterError, quoted
from muster.rules.rulebook import Rules
from muster.web.app import create_app
from muster.web.context import MOST_LONG, MOST_UPLOAD
from muster.web.guards import EVERYWHERE


class Server(NamedTuple):
    """`address` is for this machine, and holds the token if there is one. `run` serves until Ctrl-C."""

    address: str
    needs_token: bool
    run: Callable[[], None]


def listen(folder: Path, rules: Rules, host: str, port: int) -> Server:
    """Take the port. Beyond loopback, the app asks for a fresh token."""
    listener = open_port(host, port)
    bound, port = listener.getsockname()[:2]
    token = None if ipaddress.ip_address(bound).is_loopback else secrets.token_hex(10)
    # Requests that wait their turn are no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(folder, rules, host=host, token=token),
        sockets=[listener],
        threads=2 * MOST_LONG,
        max_request_body_size=2 * MOST_UPLOAD,
        ident="Muster",
    )
    shown = "localhost" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{port}/" + (f"?token={token}" if token else "")
    return Server(address, token is not None, server.run)


def open_port(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise MusterError(
                f"Port {port} is already in use. Stop what uses it, or pick another with --port."
            ) from None
        raise MusterError(f"Cannot listen on {quoted(host)}, port {port}: {error}.") from None
