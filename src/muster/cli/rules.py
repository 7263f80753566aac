"""muster rules"""

import click

from muster.cli import options
from muster.cli.output import Output, note
from muster.cli.rule_options import RuleOptions
from muster.errors import MusterError
from muster.rulebook.rules import built_in_text, load_rules
from muster.text.english import plural
from muster.text.matching import look_up
from muster.text.quoting import printable
from muster.views.tables import TABLES, table_text

PREFACE = """\
# House rules for Muster. Use them with --rules FILE, and test them with `muster rules --check FILE`.
#
# As it stands this file changes nothing: it is every built-in table. Change what you like, and delete
# the rest if you wish. Whatever a file leaves out keeps its built-in value.

"""
# The sheet's own headings, and keys of a rules file.
OTHER_NAMES = {
    "MOS skills": "mos",
    "skill table": "skill_tables",
    "assignment resolution": "resolution",
    "specials": "special_assignments",
    "reenlistment": "enlistment",
    "benefits": "mustering_out",
    "cash": "mustering_out",
}


@click.command()
@click.argument("table", nargs=-1, metavar="[TABLE]")
@click.option("--export", is_flag=True, help="Write a commented house-rules file to start from.")
@click.option("--check", metavar="FILE", help="Validate a house-rules file and list what it changes.")
@click.option("-o", "--output", "target", metavar="FILE", help="Write to a file.")
@click.option("--force", is_flag=True, help="Let -o replace a file.")
@options.house_rules
def rules(
    table: tuple[str, ...],
    export: bool,
    check: str | None,
    target: str | None,
    force: bool,
    rule_options: RuleOptions,
) -> None:
    """List the tables in force, or print one."""
    if bool(table) + export + (check is not None) > 1:
        raise MusterError("Give a table, --export or --check, but only one of them.")
    output = Output.checked("text", target, force)
    if export:
        if rule_options.path or rule_options.options or rule_options.default:
            note("--export writes the built-in tables, without your house rules.")
        text = PREFACE + "\n".join(built_in_text(name) for name in ("martel", "marines", "units"))
    elif check is not None:
        changes = load_rules(check).changes()
        text = (
            "\n  ".join(
                [f"{printable(check)} is valid, and makes {plural(len(changes), 'change')}.", *changes]
            )
            + "\n"
        )
    elif table:
        name = look_up(" ".join(table), {name: name for name in TABLES} | OTHER_NAMES, "table")
        text = "\n".join(table_text(each, output.screen) for each in TABLES[name][1](rule_options.rules()))
    else:
        lines = output.screen.columns(
            [[output.screen.paint(name, "accent"), about] for name, (about, _) in TABLES.items()]
        )
        changes = rule_options.rules().changes()
        listed = ["", "House rules in force:", *(f"  {change}" for change in changes)] if changes else []
        text = "\n".join([*lines, "", "Print one with: muster rules TABLE", *listed]) + "\n"
    output.write([text.encode()])
