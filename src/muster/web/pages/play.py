"""The play page: one question of a career, with what each answer means."""

from flask import Blueprint, redirect, url_for
from msgspec import Struct

from muster.barracks.listing import Entry
from muster.errors import MusterError
from muster.lives.arguments import read_seed
from muster.playing.advice import Option
from muster.playing.game import Game, play
from muster.reports.advice import Figure, figures, news_of, throw_text
from muster.views.people import sheet_of
from muster.views.sheet import Sheet
from muster.views.story import Row
from muster.web.downloads import Downloads, download_of, downloads_for
from muster.web.frame import OptionField, options_form
from muster.web.games import GameQuery, game_in_address
from muster.web.in_force import house_rules, rules_in_force
from muster.web.kept import Toolbar, item_of, toolbar_of
from muster.web.page import Answer, Page, render
from muster.web.queries import read
from muster.web.site import barracks, current_site

routes = Blueprint("play", __name__)

OTHER_CAREERS = 5


class Choice(Struct):
    """An option, with its outlook in words."""

    option: Option
    throw: str
    figures: list[Figure]


class Turn(Struct, kw_only=True):
    """Where a game stands.

    Attributes:
        news: What has happened since the last answer.
        toolbar: None until the first answer, which keeps the career.
    """

    game: Game
    news: list[Row]
    choices: list[Choice]
    sheet: Sheet
    downloads: Downloads
    toolbar: Toolbar | None = None


class PlayPage(Page, kw_only=True):
    """`others` are the latest of the other careers in progress."""

    template = "play.html"
    query: GameQuery
    options: list[OptionField]
    others: list[Entry]
    turn: Turn | None = None


@routes.get("/play")
def show() -> Answer:
    query = read(GameQuery)
    careers = [entry for entry in current_site().listing.entries() if entry.kind == "career"]
    if query == GameQuery() and careers:
        return redirect(url_for("play.show", key=careers[0].key))
    others = [entry for entry in careers if entry.key != query.key][:OTHER_CAREERS]
    page = PlayPage(query=query.game_only(), options=options_form(house_rules()), others=others)
    toolbar = None
    try:
        if query.key:
            kept = barracks().open(query.key)
            game = play(resume=item_of(kept.saved, query))
            toolbar = toolbar_of(kept, query, game.life)
        elif query.file:
            return render(page)
        elif query.seed is None:
            rules_in_force()
            return redirect(query.replace(seed=str(read_seed(None)), fresh=False).address("play.show"))
        else:
            game = game_in_address(query, rules_in_force())
    except MusterError as error:
        page.error = error
        return render(page)
    if download := download_of(game.life, game.life.name):
        return download
    options = game.advice()
    page.turn = Turn(
        game=game,
        news=news_of(game),
        choices=[Choice(option, throw_text(option), figures(option, options)) for option in options],
        sheet=sheet_of(game.life, log=True, secrets=True),
        downloads=downloads_for(game.life),
        toolbar=toolbar,
    )
    return render(page)
