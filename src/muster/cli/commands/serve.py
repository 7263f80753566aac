"""muster serve"""

import sys
from pathlib import Path

import click

from muster.cli import options
from muster.cli.console import say, screen_of
from muster.cli.options import RuleOptions
from muster.errors import shown_path


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--host",
    show_default="127.0.0.1, or 0.0.0.0 with --players",
    help="The address to listen on. 0.0.0.0 opens it to your network, behind a token.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option("--players", is_flag=True, help="Give the players an address of their own, on your network.")
@click.option("--open", "opens", is_flag=True, help="Open it in the browser.")
@options.house_rules
def serve_command(
    folder: Path | None, host: str | None, port: int, players: bool, opens: bool, rule_options: RuleOptions
) -> None:
    """Start the web app.

    It keeps its saves in FOLDER, the barracks, which is by default in your data directory.
    """
    from platformdirs import user_data_path

    from muster.storage.writer import drafts_removed_on_signal
    from muster.web.server import code_as_text, listen

    folder = (folder or user_data_path("muster", appauthor=False) / "barracks").absolute()
    if host is None:
        host = "0.0.0.0" if players else "127.0.0.1"
    server = listen(folder, rule_options.rules(), host, port, players)
    if players:
        first, *others = server.for_players
        say(f"Referee: {server.address}")
        say(f"Players: {first}")
        say(code_as_text(first, screen_of(sys.stdout)))
        for address in others:
            say(f"If that does not open on their phones, try {address}")
        say(f"The barracks are in {shown_path(folder)}  (Ctrl-C stops Muster)")
    else:
        say(f"Muster is at {server.address}  (Ctrl-C stops it)")
        say(f"The barracks are in {shown_path(folder)}")
    if server.needs_token and not players:
        say(
            "On another device, use the same address and token, with this machine's name or IP address in it."
        )
        say("That gives it everything, secrets too. For your players, add --players.")
    if opens:
        click.launch(server.address)
    with drafts_removed_on_signal():
        server.run()
