"""muster serve"""

from pathlib import Path

import click

from muster.cli import options
from muster.cli.console import say
from muster.cli.options import RuleOptions
from muster.errors import shown_path


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 opens it to your network, behind a token.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option("--open", "opens", is_flag=True, help="Open it in the browser.")
@options.house_rules
def serve_command(folder: Path | None, host: str, port: int, opens: bool, rule_options: RuleOptions) -> None:
    """Start the web app.

    It keeps its saves in FOLDER, the barracks, which is by default in your data directory.
    """
    from platformdirs import user_data_path

    from muster.storage.writer import drafts_removed_on_signal
    from muster.web.server import listen

    folder = (folder or user_data_path("muster", appauthor=False) / "barracks").absolute()
    server = listen(folder, rule_options.rules(), host, port)
    say(f"Muster is at {server.address}  (Ctrl-C stops it)")
    say(f"The barracks are in {shown_path(folder)}")
    if server.needs_token:
        say(
            "On another device, use the same address and token, with this machine's name or IP address in it."
        )
    if opens:
        click.launch(server.address)
    with drafts_removed_on_signal():
        server.run()
