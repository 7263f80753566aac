"""The game that an address stands for: a kept career, or a new one that has had no answer yet."""

from typing import Literal, NamedTuple

from flask import Blueprint

from muster.arguments import read_seed
from muster.errors import MusterError
from muster.generate.game import Game, as_it_stands, play
from muster.model.document import Saved
from muster.model.life import Life
from muster.storage.undoable_changes import Rewrite, Stale
from muster.web.context import barracks, time_limit
from muster.web.kept_saves import KeptQuery, change, with_notice
from muster.web.page import Answer, go_to, read, revision_of
from muster.web.switches import check_same_rules, mark_for_address, rules_in_force

routes = Blueprint("moves", __name__)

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
