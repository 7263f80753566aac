"""Listening on a port, and the addresses that lead to it. The site never imports this."""

import errno
import io
import ipaddress
import logging
import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from waitress.server import create_server

from muster.errors import MusterError, quoted
from muster.render.terminal import Screen
from muster.rules.rulebook import Rules
from muster.web.app import create_app
from muster.web.context import MOST_LONG, MOST_UPLOAD, Invitation
from muster.web.guards import EVERYWHERE


class Server(NamedTuple):
    """A port that is taken, and not yet served.

    Attributes:
        address: The referee's, for this machine. It holds the token if there is one.
        for_players: The players' addresses, the likeliest first.
        run: Serves until Ctrl-C.
    """

    address: str
    needs_token: bool
    for_players: list[str]
    run: Callable[[], None]


def listen(folder: Path, rules: Rules, host: str, port: int, players: bool = False) -> Server:
    """Take the port. Beyond loopback, or with players, the app asks for a fresh token."""
    listener = open_port(host, port)
    bound, port = listener.getsockname()[:2]
    token = secrets.token_hex(10) if players or not ipaddress.ip_address(bound).is_loopback else None
    invitation = invitation_to(host, port) if players else None
    # Requests that wait their turn are no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(folder, rules, host=host, token=token, invitation=invitation),
        sockets=[listener],
        threads=2 * MOST_LONG,
        max_request_body_size=2 * MOST_UPLOAD,
        ident="Muster",
    )
    address = address_of("localhost" if host in EVERYWHERE else host, port, token)
    return Server(address, token is not None, list(invitation.codes) if invitation else [], server.run)


def address_of(host: str, port: int, token: str | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/" + (f"?token={token}" if token else "")


def invitation_to(host: str, port: int) -> Invitation:
    import segno

    token = secrets.token_hex(10)
    hosts = (network_addresses(6 if ":" in host else 4) or ["localhost"]) if host in EVERYWHERE else [host]
    addresses = [address_of(each, port, token) for each in hosts]
    codes = [segno.make_qr(address).svg_inline(light="#fff", omitsize=True) for address in addresses]
    return Invitation(token, dict(zip(addresses, codes, strict=True)))


def network_addresses(version: int) -> list[str]:
    """This machine's own. Homes mostly use 192.168, while containers take 172, and a VPN 10 or 100."""
    import ifaddr

    found = [
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    ]
    usable = [str(ip) for ip in found if ip.version == version and not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def code_as_text(address: str, screen: Screen) -> str:
    """A QR code. It sets its own colours where it can, since not every phone reads one that is light on dark."""
    import segno

    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, border=2, compact=screen.drawing or not screen.width)
    lines = drawn.getvalue().splitlines()
    return "\n".join(
        f"\x1b[97;40m{line}\x1b[0m" if screen.colour and screen.drawing else line for line in lines
    )


def open_port(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise MusterError(
                f"Port {port} is already in use. Stop what uses it, or pick another with --port."
            ) from None
        raise MusterError(f"Cannot listen on {quoted(host)}, port {port}: {error}.") from None
