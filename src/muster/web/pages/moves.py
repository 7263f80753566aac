"""The play page's forms. The first move keeps the career, and each later one changes its file."""

from typing import Literal, NamedTuple

from flask import Blueprint, redirect, request, url_for

from muster.errors import MusterError
from muster.lives.arguments import read_seed
from muster.playing.game import Game
from muster.playing.starting import play
from muster.rulebook.rules import stored_rules
from muster.saves.changing import Rewrite, Stale
from muster.saves.document import Saved
from muster.saves.reading import read_bytes
from muster.text.quoting import printable
from muster.web.games import GameQuery, game_in_address, revision_of
from muster.web.in_force import check_same_rules, mark_for_address, rules_in_force, switches
from muster.web.kept import change, item_of, with_notice
from muster.web.limits import time_limit
from muster.web.page import Answer
from muster.web.queries import read
from muster.web.site import barracks

routes = Blueprint("moves", __name__)


class MoveForm(GameQuery):
    """`answer` is an option or the player's own dice. `revision` is that of the career when it was asked."""

    move: Literal[
        "answer",
        "throw",
        "roll",
        "aim",
        "back",
        "term",
        "career",
        "stop",
        "go on",
        "serve",
        "keep",
        "reprieve",
    ] = "answer"
    answer: str = ""
    always: bool = False
    new_goal: str | None = None
    revision: str = ""

    def faces(self) -> str:
        """A phone's keypad has a point or a comma, but no space."""
        return self.answer.replace(".", " ").strip()


class Moved(NamedTuple):
    game: Game
    label: str


@routes.post("/play")
def move() -> Answer:
    form = read(MoveForm)
    if not form.key:
        check_same_rules(form.house)
        game = moved(game_in_address(form, rules_in_force()), form).game
        if form.move == "aim":
            return redirect(form.game_only().replace(goal=form.new_goal).address("play.show"), 303)
        return redirect(url_for("play.show", key=barracks().keep(game.life)), 303)

    def make(saved: Saved) -> Rewrite:
        # Serving on answers no question, so it holds whatever the page showed.
        if form.move != "serve" and form.revision != revision_of(saved):
            raise Stale("This career has moved on.")
        game, label = moved(play(resume=saved), form)
        return Rewrite(game.life, label)

    try:
        change(form, make)
    except Stale:
        return with_notice(form, "play.show", "stale")
    return redirect(form.place().address("play.show"), 303)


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
        case "serve" | "keep":
            return Moved(game, "Served on")
        case "reprieve":
            return Moved(game.reprieved(), f"Lived the same dice under {game.reprieve}")
    return Moved(game.autopilot(form.move, time_limit()), f"Let the autopilot finish the {form.move}")


@routes.post("/play/begin")
def begin() -> Answer:
    """It keeps nothing. It is a POST so that a mistake shows in the form, and the career on screen stays."""
    form = read(GameQuery)
    form.seed, form.house = str(read_seed(form.seed)), mark_for_address()
    game_in_address(form, rules_in_force())
    return redirect(form.address("play.show"), 303)


@routes.post("/play/recover")
def recover() -> Answer:
    """Goes on from an address that names a file, once the player has chosen that file again."""
    form, upload = read(GameQuery), request.files["save"]
    saved = item_of(read_bytes(upload.read(), printable(upload.filename or "The file")), form)
    rules = stored_rules(saved.rules).with_options(**switches())
    game = game_in_address(form, rules) if form.seed else play(resume=saved)
    return redirect(url_for("play.show", key=barracks().keep(game.life)), 303)
