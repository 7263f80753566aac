"""The play page: one question of a career, with what each answer means and the plan for any goal."""

from flask import Blueprint
from msgspec import Struct

from muster.arguments import read_seed
from muster.errors import MusterError
from muster.generate.game import Game, as_it_stands
from muster.model.life import Life
from muster.render.character_sheet import Sheet, sheet_of
from muster.render.game_view import (
    AdviceView,
    PlanView,
    Way,
    advice_view,
    ending,
    farewell,
    goal_name,
    goals_of,
    news_of,
    plan_view,
    reprieve_of,
    stop_note,
    upp_dice_ways,
)
from muster.render.glossary import glossary_of
from muster.render.year_story import Passage
from muster.web.context import barracks, time_limit
from muster.web.downloads import Downloads, download_of, downloads_for
from muster.web.kept_saves import Toolbar, item_of, toolbar_of
from muster.web.listing import Listed, entries_in
from muster.web.page import Answer, Page, go_to, read, render
from muster.web.pages.moves import GameQuery, new_game, revision_of_career
from muster.web.switches import (
    OptionField,
    barracks_rules,
    house_mark,
    is_from_other_rules,
    mark_for_address,
    option_form,
    rules_in_force,
)
from muster.web.want_box import WantBox, want_box

routes = Blueprint("play", __name__)

OTHER_CAREERS = 5


class PlayQuery(GameQuery):
    """With `wait`, the answer waits for a plan to be made. The page asks for that once it is on screen."""

    wait: bool = False


class Advice(Struct, kw_only=True):
    """The options. Until a new goal's plan is made they have no figures, and `fuller` is where to get them."""

    view: AdviceView
    plan: PlanView | None = None
    fuller: str | None = None


class Ending(Struct):
    """How a life ended or stopped, whether it met its `goal`, and the ways on."""

    farewell: Way
    goal: str
    reprieve: Way | None
    next_recruit: str


class Turn(Struct, kw_only=True):
    """Where a game stands.

    Attributes:
        news: What has happened since the last answer.
        goal: The goal's plain name. `own_goal` is the box for one in the player's own words.
        goals: Those to pick from, by their wants.
        stop: What is left to do before a stop that is to come.
        toolbar: None until the first answer, which keeps the career.
        revision: That of the kept career, which a move sends back.
    """

    game: Game
    news: list[Passage]
    advice: Advice
    goal: str
    goals: dict[str, str]
    own_goal: WantBox
    stop: str
    ending: Ending | None
    glossary: dict[str, str]
    sheet: Sheet
    downloads: Downloads
    toolbar: Toolbar | None
    revision: str


class PlayPage(Page, kw_only=True):
    """A career, and the form for a new one.

    Attributes:
        upp_dice: The ways to roll a new recruit's characteristics, and `goals` those to pick from.
        others: The latest of the other careers in progress.
        other_rules: Whether the address was made under other house rules than those in force.
    """

    template = "play.html"
    query: GameQuery
    options: list[OptionField]
    upp_dice: dict[str, Way]
    goals: dict[str, str]
    others: list[Listed]
    turn: Turn | None = None
    other_rules: bool = False


@routes.get("/play")
def show() -> Answer:
    query = read(PlayQuery)
    careers = [entry for entry in entries_in(barracks()) if entry.kind == "career"]
    if query == PlayQuery() and careers:
        return go_to("play.show", key=careers[0].key)
    others = [entry for entry in careers if entry.key != query.key][:OTHER_CAREERS]
    rules = barracks_rules()
    page = PlayPage(
        query=query.game_only(),
        options=option_form(),
        upp_dice=upp_dice_ways(rules),
        goals=goals_of(rules),
        others=others,
    )
    try:
        if query.key:
            kept = barracks().open(query.key)
            saved = item_of(kept.saved, query)
            if isinstance(saved, Life) and not has_turn(saved):
                return query.place().go_to("save.show")
            game, toolbar, revision = (
                as_it_stands(saved),
                toolbar_of(kept, query, saved),
                revision_of_career(saved),
            )
        elif query.seed is None:
            rules_in_force()
            pinned = query.replace(seed=str(read_seed(None)), house=mark_for_address())
            return pinned.go_to("play.show")
        else:
            game, toolbar, revision = new_game(query), None, ""
            page.other_rules, page.query.house = is_from_other_rules(query.house), house_mark()
    except MusterError as error:
        page.error = error
        return render(page)
    if download := download_of(game.life, game.life.name):
        return download
    page.turn = turn_of(game, advice_on(game, query), toolbar, revision)
    return render(page)


def has_turn(life: Life) -> bool:
    """A serving soldier who was rolled, or has had orders since, has no stop to show."""
    return life.character.status != "serving" or (life.play is not None and not life.orders)


def turn_of(game: Game, advice: Advice, toolbar: Toolbar | None, revision: str) -> Turn:
    goals = goals_of(game.rules)
    return Turn(
        game=game,
        news=news_of(game),
        advice=advice,
        goal=goal_name(game),
        goals=goals,
        own_goal=want_box(None if game.goal in goals else game.goal, game.rules),
        stop=stop_note(game),
        ending=None
        if game.question
        else Ending(farewell(game), ending(game), reprieve_of(game), next_recruit_of(game)),
        glossary=glossary_of(game.rules),
        sheet=sheet_of(game.life, log=True),
        downloads=downloads_for(game.life),
        toolbar=toolbar,
        revision=revision,
    )


def advice_on(game: Game, query: PlayQuery) -> Advice:
    bare = advice_view(game, game.options())
    if game.question is None:
        return Advice(view=bare)
    if not game.planned and not query.wait:
        return Advice(view=bare, fuller=query.replace(wait=True).address("play.show"))
    check = time_limit()
    try:
        options, plan = game.advice(check), game.plan(check)
    except MusterError as error:
        return Advice(view=bare._replace(verdict=f"There is no advice yet. {error}"))
    return Advice(view=advice_view(game, options), plan=plan_view(plan) if plan else None)


def next_recruit_of(game: Game) -> str:
    """Like any new career it is under the rules in force, whatever this one came to be under."""
    recruit = game.next_recruit().life
    name = recruit.name if recruit.name == game.life.name else None
    start = GameQuery(seed=str(recruit.seed), name=name, upp=recruit.upp, goal=game.goal, own=game.own_dice)
    pronouns = recruit.play.pronouns if recruit.play else None
    return start.replace(pronouns=pronouns, house=mark_for_address()).address("play.show")
