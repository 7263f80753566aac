"""A Marine, the exact odds of each rank, and the form that spends a kept Marine's skill points."""

from fractions import Fraction

from flask import Blueprint, request
from msgspec import Struct

from muster.campaigns.edits import Edit, apply_edit
from muster.campaigns.gains import with_points
from muster.errors import MusterError
from muster.generate.marine_roll import marine, marine_odds
from muster.model.campaign import Campaign
from muster.model.diary import CASH
from muster.model.document import Saved
from muster.model.marine import Marine, percentages, skill_name, split_skill
from muster.render.character_sheet import COLUMNS, sheet_of, title_of
from muster.render.odds_text import marine_columns
from muster.rules.marine_sheet import Limits
from muster.rules.rulebook import stored_rules
from muster.web.context import barracks, current_device
from muster.web.downloads import download_of
from muster.web.kept_saves import KeptQuery, after_change, change, item_of
from muster.web.page import Answer, Page, read, read_number, render
from muster.web.rolled import Rolled, RolledQuery, as_named, go_to_seed, keep, rolled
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
            return go_to_seed(query, "marines.show")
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
    page.rolled = rolled(query, made, sheet_of(made, log=True, secrets=not current_device()))
    return download_of(made, made.name) or render(page)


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


class SkillRow(Struct):
    """The points in a skill, and the `extra` in its specialisation, as they stand in the form."""

    name: str
    choices: list[str]
    level: str
    choice: str
    extra: str


class SkillPointsPage(Page, kw_only=True):
    """`gained` is what a referee gave beyond the points, in words."""

    template = "skill_points.html"
    place: KeptQuery
    title: str
    back: str
    limits: Limits
    points: int
    left: int
    rows: list[SkillRow]
    gained: str


def marine_at(saved: Saved, query: KeptQuery) -> Marine:
    person = saved.find(query.who or "") if isinstance(saved, Campaign) else saved
    if not isinstance(person, Marine):
        raise MusterError("Only a Marine has skill points to spend.")
    return with_points(person)


def skill_points_page(query: KeptQuery) -> SkillPointsPage:
    person = marine_at(item_of(barracks().open(query.key).saved, query), query)
    sheet, bought = stored_rules(person.rules).marines, person.bought
    taken = {split_skill(name)[0]: name for name in bought if split_skill(name)[1]}
    rows = []
    for name in dict.fromkeys([*sheet.skills, *(split_skill(name)[0] for name in bought)]):
        choice = split_skill(taken.get(name, ""))[1]
        choices = [*(sheet.skills[name].specialisations if name in sheet.skills else ()), choice]
        level, extra = (str(bought.get(each, "")) for each in (name, taken.get(name, "")))
        rows.append(SkillRow(name, list(dict.fromkeys(filter(None, choices))), level, choice, extra))
    gains = {name: amount for name, amount in person.state.gains.items() if amount and name != CASH}
    return SkillPointsPage(
        place=query.place(),
        title=title_of(person),
        back=query.place().address("save.show"),
        limits=sheet.limits,
        points=(person.unspent or 0) + sum(bought.values()),
        left=person.unspent or 0,
        rows=rows,
        gained=percentages(gains),
    )


@routes.get("/save/skills")
def skills() -> Answer:
    return render(skill_points_page(read(KeptQuery)))


@routes.post("/save/skills")
def spend() -> Answer:
    """The form holds all that the points buy, so it starts from none. A refusal keeps what was typed."""
    query, form = read(KeptQuery), request.form
    page, texts = skill_points_page(query), ["none"]
    for row in page.rows:
        row.level, row.choice, row.extra = (
            form.get(f"{box}-{row.name}", "").strip() for box in ("level", "choice", "extra")
        )
        row.extra = row.choice and (row.extra or str(page.limits.specialisation))
    try:
        page.left = page.points
        for row in [] if "none" in form else page.rows:
            for name, typed in ((row.name, row.level), (skill_name(row.name, row.choice), row.extra)):
                if points := read_number(typed.removesuffix("%") or None, 0, 9999, name, "spend"):
                    texts.append(f"{name}+{points}")
                    page.left -= points
        edit = Edit(spend=[*texts, "rest"] if "rest" in form else texts)
        change(query, lambda saved: apply_edit(saved, [query.who] if query.who else [], edit))
    except MusterError as error:
        page.error = error
        return render(page)
    return query.place().go_to("marines.skills") if "none" in form else after_change(query)
