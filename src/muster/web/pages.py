"""The pages that show one result: roll, unit, odds, Marines, rules and an opened file."""

from flask import request

from muster.engine import COMPILED
from muster.errors import MusterError
from muster.lives.arguments import read_name
from muster.lives.rolling import NoMatch, rolls
from muster.marines.rolling import marine, marine_odds
from muster.records.life import Life
from muster.records.unit import Unit
from muster.reports.marine_odds import marine_columns
from muster.reports.odds import report_as
from muster.saves.document import Saved
from muster.simulation import running
from muster.text.matching import one_of
from muster.text.screen import Screen
from muster.units import filling
from muster.views.roster import roster_of
from muster.views.sheet import search_note, sheet_of
from muster.views.tables import TABLES
from muster.web.visit import Visit

MOST_TRIES = 300_000
MOST_LIVES = 1_000_000
MOST_REPLACEMENTS = 200


def roll(visit: Visit) -> None:
    lives = rolls(
        visit["want"], seed=visit.seed(), upp=visit["upp"],
        rules=visit.rules, tries=MOST_TRIES, progress=visit.watch,
    )  # fmt: skip
    try:
        life = next(lives)
    except NoMatch as missed:
        visit.error, life = missed, missed.closest
    if (search := life.search) and not visit.error:
        visit.shown["note"] = search_note(
            search.lives, search.died, search.turned_away, life.origin == "steered"
        )
    show(visit, life)


def show(visit: Visit, saved: Saved) -> None:
    try:
        saved = saved.replace(name=read_name(visit["name"]) or saved.name)
    except MusterError as error:
        visit.error = error
    if isinstance(saved, Unit):
        replaced = (visit["replaced"] or "").split()
        if len(replaced) > MOST_REPLACEMENTS:
            raise MusterError(
                f"An address holds {MOST_REPLACEMENTS} replacements. Download the unit and open it to go on."
            )
        for casualty in replaced:
            visit.watch()
            saved = filling.reroll(saved, casualty)
        visit.shown["unit_name"] = saved.name
        if post := visit["post"]:
            saved = saved.member(post)
    visit.shown["view"] = roster_of(saved) if isinstance(saved, Unit) else sheet_of(saved, log=True)
    visit.offer(saved)


def unit(visit: Visit) -> None:
    templates = visit.base.organisations.templates
    sizes = {size: size.replace("_", " ").capitalize() for each in templates.values() for size in each}
    branches = {branch.key: branch.name for branch in visit.base.tables.branches} | {"marines": "Marines"}
    visit.shown |= {"sizes": sizes, "branches": branches}
    marines = visit["branch"] == "marines"
    made = filling.unit(
        visit["size"] or "platoon",
        branch=None if marines else visit["branch"],
        marines=marines,
        experience=None if marines else visit["experience"],
        seed=visit.seed(),
        rules=visit.rules,
        progress=visit.watch,
    )
    show(visit, made)


def odds(visit: Visit) -> None:
    lives = visit.number("lives", "The number of lives", 1, MOST_LIVES) or running.LIVES // (
        1 if COMPILED else 20
    )
    report = visit.shown["report"] = running.odds(
        visit["want"], lives=lives, seed=visit.seed(), upp=visit["upp"], aim=bool(visit["aim"] and visit["want"]),
        by=visit["by"], rules=visit.rules, progress=visit.watch,
    )  # fmt: skip
    if format := visit["format"]:
        visit.download(report_as(report, format, Screen()), "odds", format)


def marines(visit: Visit) -> None:
    seed, dice = visit.seed(), visit.base.marines.attribute_dice
    intelligence, charisma = (
        visit.number(name, name.capitalize(), dice, dice * 10) for name in ("intelligence", "charisma")
    )
    chances = marine_odds(intelligence, charisma, visit.base)
    visit.shown |= {"columns": marine_columns(chances), "longest": max(chances.values())}
    rolled = marine(
        intelligence=intelligence, charisma=charisma, dice=visit["dice"], rank=visit["rank"],
        seed=seed, rules=visit.base,
    )  # fmt: skip
    show(visit, rolled)


def rules(visit: Visit) -> None:
    visit.shown["names"] = {name: about for name, (about, _) in TABLES.items()}
    name = visit.shown["name"] = one_of(visit["table"] or "resolution", TABLES, "table")
    visit.shown |= {"tables": TABLES[name][1](visit.rules), "changes": visit.rules.changes()}


def opened(visit: Visit) -> None:
    if visit["file"] is None and not request.files:
        return
    items = visit.saved
    number = visit.number("item", "The item", 1, len(items))
    if number is None and len(items) > 1:
        visit.shown["listed"] = [
            item.name if isinstance(item, Unit) else sheet_of(item, story=False).title for item in items
        ]
        visit.offer(items)
        return
    item = items[(number or 1) - 1]
    visit.shown["unfinished"] = isinstance(item, Life) and item.question is not None
    show(visit, item)
