"""Keeping quick pages quick while long work runs. Only the server uses this, since it needs threads."""

import errno
import ipaddress
import logging
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server

from muster.errors import MusterError, quoted
from muster.rules.rulebook import Rules
from muster.web.app import create_app
from muster.web.context import MOST_UPLOAD, PAUSE
from muster.web.guards import EVERYWHERE

MOST_LONG = 8
# These are in seconds. A request that works for longer than QUICK is a long one, and runs a TURN at a time.
QUICK = 0.15
TURN = 0.03
# Nothing stands aside for a request older than this, which may be waiting for a file that long work holds.
RIGHT_OF_WAY = 1.0
# Long enough for the server's own thread to accept a request and read it.
BREATH = 0.002


class Turns:
    """WSGI middleware. Long requests run one at a time, in turn, and stand aside for quick ones.

    The engine holds Python's lock for a whole step, so a quick request that shared its time with long ones
    would wait a step for each of them at every read and write.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self.app = app
        self.changed = threading.Condition()
        # When each quick request began.
        self.quick: dict[object, float] = {}
        # The first of these has the turn.
        self.long: list[object] = []

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        ticket, turn_ends = object(), time.monotonic() + QUICK

        def pause() -> None:
            nonlocal turn_ends
            if time.monotonic() > turn_ends:
                self.wait_for_turn(ticket)
                turn_ends = time.monotonic() + TURN

        environ[PAUSE] = pause
        with self.changed:
            self.quick[ticket] = time.monotonic()
        try:
            return self.app(environ, start_response)
        finally:
            with self.changed:
                self.leave(ticket)

    def leave(self, ticket: object) -> None:
        self.quick.pop(ticket, None)
        if ticket in self.long:
            self.long.remove(ticket)
        self.changed.notify_all()

    def wait_for_turn(self, ticket: object) -> None:
        with self.changed:
            self.leave(ticket)
            if len(self.long) >= MOST_LONG:
                raise MusterError(f"Muster is busy with {MOST_LONG} long jobs. Try again in a moment.")
            self.long.append(ticket)
            self.changed.wait_for(lambda: self.long[0] is ticket)
        time.sleep(BREATH)
        with self.changed:
            if self.quick:
                newest = max(self.quick.values())
                self.changed.wait_for(lambda: not self.quick, newest + RIGHT_OF_WAY - time.monotonic())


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
        Turns(create_app(folder, rules, host=host, token=token)),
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
