"""The game that an address stands for: a kept career, or one that is still all in its address."""

import re
from typing import Literal, NamedTuple

import msgspec
from flask import Blueprint, redirect, request, url_for

from muster.arguments import read_seed
from muster.errors import MusterError, printable
from muster.generate.game import Game, as_it_stands, play
from muster.model.document import Saved
from muster.model.life import Life
from muster.rules.rulebook import Rules, stored_rules
from muster.storage.history import digest
from muster.storage.loader import read_bytes
from muster.storage.undoable_changes import Rewrite, Stale
from muster.web.context import barracks, time_limit
from muster.web.kept_saves import KeptQuery, change, item_of, with_notice
from muster.web.page import Answer, read
from muster.web.switches import check_same_rules, mark_for_address, rules_in_force, switches


class GameQuery(KeptQuery):
    """With a `key`, the save says everything. Without one, the other fields begin a career.

    Attributes:
        house: The mark of the house rules that the address was made under.
        own: Whether the player rolls their own dice.
        dice: This and the next three hold a career under way, as in the addresses that Muster 0.1 made.
        file: In those addresses, stood for a save whose house rules the career was played under.
    """

    seed: str | None = None
    name: str | None = None
    upp: str | None = None
    goal: str | None = None
    house: str | None = None
    own: bool = False
    dice: str = ""
    choices: str = ""
    marks: str = ""
    standing: str = ""
    file: str | None = None

    def game_only(self) -> "GameQuery":
        """Without the fields that a form adds."""
        return GameQuery(
            **{name: getattr(self, name) for name in GameQuery.__struct_fields__ if name != "done"}
        )


def revision_of(saved: Saved) -> str:
    """Differs whenever the career has moved. A new name or a note leaves its question as it was."""
    if not isinstance(saved, Life):
        return ""
    marks = saved.play and saved.play.marks
    return digest(msgspec.json.encode([saved.id, saved.dice, saved.choices, saved.orders, marks]))


def game_in_address(query: GameQuery, rules: Rules) -> Game:
    marks = query.marks
    if not re.fullmatch(r"[1-6]*", query.dice) or not re.fullmatch(
        r"(?:[0-9]{1,6}-[0-9]{1,6}(?:\.|$))*", marks
    ):
        raise MusterError("This address is damaged: its dice or its undo marks cannot be read.")
    new = play(
        seed=query.seed, upp=query.upp, name=query.name, own_dice=query.own, goal=query.goal, rules=rules
    )
    return new.restored(
        dice=[int(face) for face in query.dice] if query.own else [],
        choices=re.findall(r"[^.]+", query.choices),
        standing=dict(re.findall(r"(\w{1,20})-(\w{1,60})", query.standing)),
        marks=[(int(dice), int(choices)) for dice, choices in re.findall(r"([0-9]+)-([0-9]+)", marks)],
    )


routes = Blueprint("moves", __name__)


class MoveForm(GameQuery):
    """`answer` is an option or the player's own dice. `revision` is that of the career when it was asked.

    A button has one value, so one that sends a `picked_goal` sends no `move`.
    """

    move: Literal[
        "answer",
        "throw",
        "roll",
        "aim",
        "drop goal",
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
    picked_goal: str | None = None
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
    if form.picked_goal or form.move == "drop goal":
        form.move, form.new_goal = "aim", form.picked_goal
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
        game, label = moved(as_it_stands(saved) if form.move == "back" else play(resume=saved), form)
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
