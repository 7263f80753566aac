"""The game that an address stands for: a kept career, or one that is still all in its address."""

import re

import msgspec

from muster.errors import MusterError
from muster.playing.game import Game
from muster.playing.starting import play
from muster.records.life import Life
from muster.rulebook.rules import Rules
from muster.saves.contents import digest
from muster.saves.document import Saved
from muster.web.kept import KeptQuery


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
