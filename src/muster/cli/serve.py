"""muster serve"""

import click

from muster.cli import options
from muster.cli.rule_options import RuleOptions


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 opens it to your network.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option("--open", "opens", is_flag=True, help="Open it in the browser.")
@options.house_rules
def serve(host: str, port: int, opens: bool, rule_options: RuleOptions) -> None:
    """Start the web app."""
    from muster.web.server import listen

    address, run = listen(host, port, rule_options.rules())
    click.echo(f"Muster is at {address}  (Ctrl-C stops it)")
    if opens:
        click.launch(address)
    run()
