"""The play page: one question of a career, with what each answer means and the plan for any goal."""

from flask import Blueprint, redirect, url_for
from msgspec import Struct

from muster.analysis.advice import Option
from muster.arguments import read_seed
from muster.errors import MusterError
from muster.generate.game import Game, play
from muster.model.life import Life
from muster.render.character_sheet import Sheet, sheet_of
from muster.render.game_view import PlanView, ending, figures, news_of, outlook_note, plan_view, throw_text
from muster.render.odds_view import Figure
from muster.render.timeline import TimelineRow
from muster.web.context import barracks, current_site, time_limit
from muster.web.downloads import DownloadQuery, Downloads, download_of, downloads_for
from muster.web.kept import Toolbar, item_of, toolbar_of
from muster.web.listing import Listed
from muster.web.page import Answer, Page, read, render
from muster.web.pages.moves import GameQuery, game_in_address, revision_of
from muster.web.switches import (
    OptionField,
    barracks_rules,
    check_same_rules,
    house_mark,
    is_from_other_rules,
    mark_for_address,
    option_form,
    rules_in_force,
)
from muster.web.want_box import reading_of

routes = Blueprint("play", __name__)

OTHER_CAREERS = 5


class PlayQuery(GameQuery):
    """With `wait`, the answer waits for a plan to be made. The page asks for that once it is on screen."""

    wait: bool = False


class AdvisedOption(Struct):
    """An option, with its outlook in words."""

    option: Option
    throw: str
    figures: list[Figure]


class Advice(Struct, kw_only=True):
    """The options. Until a new goal's plan is made they have no figures, and `fuller` is where to get them."""

    choices: list[AdvisedOption]
    note: str = ""
    plan: PlanView | None = None
    fuller: str | None = None


class Turn(Struct, kw_only=True):
    """Where a game stands.

    Attributes:
        news: What has happened since the last answer.
        reading: How the goal was read, unless it is in plain form.
        ending: Whether a life that is over met its goal.
        toolbar: None until the first answer, which keeps the career.
        revision: That of the kept career, which a move sends back.
    """

    game: Game
    news: list[TimelineRow]
    advice: Advice
    reading: str | None
    ending: str
    next_recruit: str | None
    sheet: Sheet
    downloads: Downloads
    toolbar: Toolbar | None
    revision: str


class PlayPage(Page, kw_only=True):
    """A career, and the form for a new one.

    Attributes:
        others: The latest of the other careers in progress.
        other_rules: Whether the address was made under other house rules than those in force.
    """

    template = "play.html"
    query: GameQuery
    options: list[OptionField]
    others: list[Listed]
    turn: Turn | None = None
    other_rules: bool = False


@routes.get("/play")
def show() -> Answer:
    query = read(PlayQuery)
    careers = [entry for entry in current_site().listing.entries() if entry.kind == "career"]
    if query == PlayQuery() and careers:
        return redirect(url_for("play.show", key=careers[0].key))
    others = [entry for entry in careers if entry.key != query.key][:OTHER_CAREERS]
    page = PlayPage(query=query.game_only(), options=option_form(barracks_rules()), others=others)
    if query.file:
        return render(page)
    try:
        if query.key:
            kept = barracks().open(query.key)
            saved = item_of(kept.saved, query)
            # To resume a serving soldier is to serve on, which only a form may do.
            if isinstance(saved, Life) and saved.character.status == "serving":
                return redirect(query.place().address("save.show"))
            game, toolbar, revision = play(resume=saved), toolbar_of(kept, query, saved), revision_of(saved)
        elif query.seed is None:
            rules_in_force()
            pinned = query.replace(seed=str(read_seed(None)), house=mark_for_address())
            return redirect(pinned.address("play.show"))
        else:
            if read(DownloadQuery).format:
                check_same_rules(query.house)
            game, toolbar, revision = game_in_address(query, rules_in_force()), None, ""
            page.other_rules, page.query.house = is_from_other_rules(query.house), house_mark()
    except MusterError as error:
        page.error = error
        return render(page)
    if download := download_of(game.life, game.life.name):
        return download
    page.turn = turn_of(game, advice_on(game, query), toolbar, revision)
    return render(page)


def turn_of(game: Game, advice: Advice, toolbar: Toolbar | None, revision: str) -> Turn:
    return Turn(
        game=game,
        news=news_of(game),
        advice=advice,
        reading=reading_of(game.goal, game.rules),
        ending=ending(game),
        next_recruit=None if game.question else next_recruit_of(game),
        sheet=sheet_of(game.life, log=True),
        downloads=downloads_for(game.life),
        toolbar=toolbar,
        revision=revision,
    )


def advice_on(game: Game, query: PlayQuery) -> Advice:
    if game.question is None:
        return Advice(choices=[])
    if not game.planned and not query.wait:
        return Advice(
            choices=choices_of(game.options()), fuller=query.replace(wait=True).address("play.show")
        )
    check = time_limit()
    try:
        options, plan = game.advice(check), game.plan(check)
    except MusterError as error:
        return Advice(choices=choices_of(game.options()), note=f"There is no advice yet. {error}")
    return Advice(
        choices=choices_of(options), note=outlook_note(options), plan=plan_view(plan) if plan else None
    )


def choices_of(options: list[Option]) -> list[AdvisedOption]:
    return [AdvisedOption(option, throw_text(option), figures(option, options)) for option in options]


def next_recruit_of(game: Game) -> str:
    """Like any new career it is under the rules in force, whatever this one came to be under."""
    recruit = game.next_recruit().life
    name = recruit.name if recruit.name == game.life.name else None
    start = GameQuery(seed=str(recruit.seed), name=name, upp=recruit.upp, goal=game.goal, own=game.own_dice)
    return start.replace(house=mark_for_address()).address("play.show")
