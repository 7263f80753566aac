"""Keeping quick pages quick while long work runs. Only the server uses this, since it needs threads."""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from muster.errors import MusterError
from muster.web.limits import PAUSE

# A request counts as long once it has run for this many seconds.
QUICK = 0.15
MOST_LONG = 8
MOST_WAIT = 0.5
# Long enough for the server's own thread to accept a request and read it.
BREATH = 0.003


class Turns:
    """WSGI middleware. Long requests run one at a time, a step each, and stand aside for quick ones.

    The engine holds Python's lock for a whole step, so a quick request that shared its time with long ones
    would wait a step for each of them at every read and write.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self.app = app
        self.changed = threading.Condition()
        self.quick: set[object] = set()
        # The first of these has the turn.
        self.long: list[object] = []

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        ticket, started = object(), time.monotonic()

        def pause() -> None:
            if time.monotonic() - started > QUICK:
                self.wait_for_turn(ticket)

        environ[PAUSE] = pause
        with self.changed:
            self.quick.add(ticket)
        try:
            return self.app(environ, start_response)
        finally:
            with self.changed:
                self.leave(ticket)

    def leave(self, ticket: object) -> None:
        self.quick.discard(ticket)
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
            self.changed.wait_for(lambda: not self.quick, MOST_WAIT)
