"""A Marine, and the exact odds of each rank."""

from fractions import Fraction

from flask import Blueprint, redirect
from msgspec import Struct

from muster.errors import MusterError
from muster.generate.marine_roll import marine, marine_odds
from muster.model.marine import Marine
from muster.render.character_sheet import COLUMNS, sheet_of
from muster.render.odds_text import marine_columns
from muster.web.page import Answer, Page, read, read_number, render
from muster.web.rolled import Rolled, RolledQuery, address_with_seed, as_named, download, keep, rolled
from muster.web.switches import barracks_rules

routes = Blueprint("marines", __name__)


class MarinesQuery(RolledQuery):
    intelligence: str | None = None
    charisma: str | None = None
    dice: str | None = None
    rank: str | None = None


class RankOdds(Struct):
    """One column of the sheet: its own chance, and those of its ranks."""

    title: str
    chance: Fraction
    ranks: dict[str, Fraction]


class MarinesPage(Page, kw_only=True):
    """`likeliest` is the chance that a bar of full length stands for."""

    template = "marines.html"
    query: MarinesQuery
    ranks: dict[str, str]
    rolled: Rolled | None = None
    odds: list[RankOdds] = []
    likeliest: Fraction = Fraction(1)


@routes.get("/marines")
def show() -> Answer:
    query = read(MarinesQuery)
    page = MarinesPage(query=query, ranks={"": "As it falls"} | dict(barracks_rules().marines.titles))
    try:
        if query.seed is None:
            return redirect(address_with_seed(query, "marines.show"))
        chances = marine_odds(
            attribute(query.intelligence, "intelligence"),
            attribute(query.charisma, "charisma"),
            barracks_rules(),
        )
        page.odds = [RankOdds(COLUMNS[key], *column) for key, column in marine_columns(chances).items()]
        page.likeliest = max(chances.values())
        made = roll(query)
    except MusterError as error:
        page.error = error
        return render(page)
    page.rolled = rolled(query, made, sheet_of(made, log=True, secrets=True))
    return download(query, made, made.name) or render(page)


@routes.post("/marines/keep")
def keep_it() -> Answer:
    query = read(MarinesQuery)
    return keep(query, roll(query))


def attribute(text: str | None, name: str) -> int | None:
    dice = barracks_rules().marines.attribute_dice
    return read_number(text, dice, dice * 10, name.capitalize(), name)


def roll(query: MarinesQuery) -> Marine:
    made = marine(
        intelligence=attribute(query.intelligence, "intelligence"),
        charisma=attribute(query.charisma, "charisma"),
        dice=query.dice,
        rank=query.rank,
        seed=query.seed,
        rules=barracks_rules(),
    )
    return as_named(query, made)
