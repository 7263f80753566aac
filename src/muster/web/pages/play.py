"""Play: the game that an address stands for, each move in it, and the page of its next question."""

from typing import Literal, NamedTuple

from flask import Blueprint
from msgspec import Struct

from muster.arguments import read_seed
from muster.errors import MusterError
from muster.generate.game import Game, as_it_stands, play
from muster.model.document import Saved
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
from muster.storage.undoable_changes import Rewrite, Stale
from muster.web.context import barracks, time_limit
from muster.web.downloads import Downloads, download_of, downloads_for
from muster.web.kept_saves import KeptQuery, Toolbar, change, item_of, toolbar_of, with_notice
from muster.web.listing import Listed, entries_in
from muster.web.page import Answer, Page, go_to, read, render, revision_of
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
from muster.web.want_box import WantBox, want_box

routes = Blueprint("play", __name__)

OTHER_CAREERS = 5
Move = Literal[
    "answer", "throw", "roll", "aim", "drop goal", "back", "term", "career", "stop", "go on", "serve", "reprieve",
]  # fmt: skip


class GameQuery(KeptQuery):
    """With a `key`, the save says everything. Without one, the other fields begin a career.

    Attributes:
        house: The mark of the house rules that the address was made under.
        own: Whether the player rolls their own dice.
    """

    seed: str | None = None
    name: str | None = None
    pronouns: str | None = None
    upp: str | None = None
    goal: str | None = None
    house: str | None = None
    own: bool = False

    def game_only(self) -> "GameQuery":
        """Without the fields that a form adds."""
        return GameQuery(
            **{
                name: getattr(self, name)
                for name in GameQuery.__struct_fields__
                if name not in ("done", "revision")
            }
        )


def revision_of_career(saved: Saved) -> str:
    """Differs whenever the career has moved. A new name or a note leaves its question as it was."""
    if not isinstance(saved, Life):
        return ""
    marks = saved.play and saved.play.marks
    return revision_of(saved.id, saved.dice, saved.choices, saved.orders, marks)


def new_game(query: GameQuery) -> Game:
    rules = rules_in_force()
    return play(
        seed=query.seed,
        upp=query.upp,
        name=query.name,
        pronouns=query.pronouns,
        own_dice=query.own,
        goal=query.goal,
        rules=rules,
    )


class MoveForm(GameQuery):
    """`answer` is an option or the player's own dice.

    A button has one value, so one that sends a `picked_goal` sends no `move`.
    """

    move: Move = "answer"
    answer: str = ""
    always: bool = False
    new_goal: str | None = None
    picked_goal: str | None = None

    def faces(self) -> str:
        """A phone's keypad has a point or a comma, but no space."""
        return self.answer.replace(".", " ").strip()


class Moved(NamedTuple):
    game: Game
    label: str


@routes.post("/play")
def move() -> Answer:
    form = read(MoveForm)
    if form.picked_goal or form.move == "drop goal":
        form.move, form.new_goal = "aim", form.picked_goal
    if not form.key:
        check_same_rules(form.house)
        game = moved(new_game(form), form).game
        if form.move == "aim":
            return form.game_only().replace(goal=form.new_goal).go_to("play.show")
        return go_to("play.show", key=barracks().keep(game.life))

    def make(saved: Saved) -> Rewrite:
        # Serving on answers no question, so it holds whatever the page showed.
        if form.move != "serve" and form.revision != revision_of_career(saved):
            raise Stale("This career has moved on.")
        game, label = moved(as_it_stands(saved) if form.move == "back" else play(resume=saved), form)
        return Rewrite(game.life, label)

    try:
        change(form, make)
    except Stale:
        return with_notice(form, "play.show", "stale")
    return form.place().go_to("play.show")


def moved(game: Game, form: MoveForm) -> Moved:
    """The game after a move, and a line on the move. A serving soldier has served on by being resumed."""
    match form.move:
        case "answer":
            return Moved(game.answer(form.answer, always=form.always), "Answered a question")
        case "throw" if not form.faces():
            raise MusterError('Type the faces that you rolled, or press "Roll for me".', "answer")
        case "throw":
            return Moved(game.answer(form.faces()), "Threw the dice")
        case "roll":
            return Moved(game.answer(""), "Threw the dice")
        case "aim":
            return Moved(game.aiming_for(form.new_goal), "Set the goal")
        case "back":
            return Moved(game.undo(), "Took back a move")
        case "stop":
            return Moved(game.stopping_after(), "Stopped play with the soldier still serving")
        case "go on":
            return Moved(game.serving_on(), "Called off the stop")
        case "serve":
            return Moved(game, "Served on")
        case "reprieve":
            return Moved(game.reprieved(), f"Lived the same dice under {game.reprieve}")
    return Moved(game.autopilot(form.move, time_limit()), f"Let the autopilot finish the {form.move}")


@routes.post("/play/begin")
def begin() -> Answer:
    """It keeps nothing. It is a POST so that a mistake shows in the form, and the career on screen stays."""
    form = read(GameQuery)
    form.seed, form.house = str(read_seed(form.seed)), mark_for_address()
    new_game(form)
    return form.go_to("play.show")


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
