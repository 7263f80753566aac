"""muster rules"""

from collections.abc import Iterable

import click

from muster.cli import options
from muster.cli.console import note
from muster.cli.options import RuleOptions
from muster.cli.output import Output
from muster.english import plural
from muster.errors import MusterError, shown_path
from muster.render.rule_tables import table_name, table_text, topics
from muster.render.terminal import Screen
from muster.rules.built_in import ALONE, DEFAULT_SHEET, about_shipped, built_in_text, exported_text, shipped
from muster.rules.lint import lint_rules
from muster.rules.overlay import read_file
from muster.rules.rulebook import Rules, has_house_rules, house_changes, shipped_name


@click.command()
@click.argument("table", nargs=-1, metavar="[TABLE]", callback=options.as_text)
@click.option(
    "--export", is_flag=True, help="Write a commented file to start from: every table, or what --rules names."
)
@click.option("--check", metavar="FILE", help="Validate a sheet, or house rules and list what they change.")
@click.option("-o", "--output", "target", metavar="FILE", help="Write to a file.")
@options.force
@options.house_rules
def rules_command(
    table: str | None,
    export: bool,
    check: str | None,
    target: str | None,
    force: bool,
    rule_options: RuleOptions,
) -> None:
    """List the tables in force, or print one."""
    if bool(table) + export + (check is not None) > 1:
        raise MusterError("Give a table, --export or --check, but only one of them.")
    # A rules file is text, but in none of the formats.
    is_toml = export and (target or "").lower().endswith(".toml")
    output = Output("text", target, force) if is_toml else Output.checked("text", target, force)
    if export:
        name = shipped_name(rule_options.path)
        if (not name and rule_options.file) or rule_options.options:
            note("--export writes the built-in tables, without your house rules.")
        text = exported_text(name or DEFAULT_SHEET)
    elif check is not None:
        if rule_options.path is not None:
            raise MusterError("--check takes the file itself, so leave out --rules.")
        text = checked_text(check, rule_options.options)
    elif table:
        rules = rule_options.rules()
        tables = topics(rules)[table_name(table, rules)].lay_out(rules)
        text = "\n".join(table_text(each, output.screen) for each in tables)
    else:
        text = contents_text(rule_options.rules(), output.screen)
    output.write([text.encode()])


def checked_text(path: str, settings: dict[str, str]) -> str:
    source = shown_path(path)
    name = shipped_name(path)
    checked = lint_rules(built_in_text(name).encode() if name else read_file(path), source, settings)
    changes = house_changes(checked.rules.house)
    to_sheet = "" if checked.rules.base == DEFAULT_SHEET else f" to {checked.rules.base}"
    if checked.rules.base == ALONE:
        lines = [f"{source} is a valid sheet: {checked.rules.outline()}."]
    else:
        lines = [f"{source} is valid, and makes {plural(len(changes), 'change')}{to_sheet}."]
        lines += indented(changes)
    if checked.doubts:
        lines += ["But these may not do what you meant:", *indented(checked.doubts)]
    return "\n".join(lines) + "\n"


def contents_text(rules: Rules, screen: Screen) -> str:
    lines = screen.columns(
        [[screen.paint(name, "accent"), topic.about] for name, topic in topics(rules).items()]
    )
    lines += ["", "Print one with: muster rules TABLE"]
    lines += ["", "These come with Muster. Use one with --rules NAME:"]
    lines += [screen.wrap(f"  {name:9}", about_shipped(name)) for name in shipped()]
    if rules.base != DEFAULT_SHEET:
        lines += ["", screen.wrap("", f"The sheet in force is {rules.outline()}.")]
    if changes := house_changes(rules.house):
        heading = "House rules in force:" if has_house_rules(rules.house) else "Options in force:"
        lines += ["", heading, *indented(changes)]
    return "\n".join(lines) + "\n"


def indented(lines: Iterable[object]) -> list[str]:
    return [f"  {line}" for line in lines]
