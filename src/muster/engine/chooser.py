"""Who makes a life's choices: a list, standing answers, and then the autopilot, which a guide may narrow."""

from mypy_extensions import i64, mypyc_attr

from muster.engine import facts
from muster.engine.aim import Aim
from muster.engine.choices import Choice, bit
from muster.engine.dice import IllegalChoice, Stream, Waiting
from muster.engine.question_kinds import KINDS
from muster.engine.soldier import Soldier
from muster.model.life import Question


@mypyc_attr(allow_interpreted_subclasses=True)
class Guide:
    """Narrows each choice, and leaves the autopilot to draw among the rest. This one rules nothing out."""

    def narrow(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        return offered


class Steering(Guide):
    """Keeps the options that look to serve a want. It needs no training, and a plan starts from it."""

    def __init__(self, aim: Aim) -> None:
        self.aim = aim

    def narrow(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        kind = KINDS[choice.kind]
        best: i64 = -facts.UNBOUNDED
        kept: i64 = 0
        for option in range(choice.size):
            if offered & bit(option):
                score = kind.steer(self.aim, soldier, option)
                if score > best:
                    best = score
                    kept = 0
                if score == best:
                    kept |= bit(option)
        return kept


class Chooser:
    """With no seed there is no autopilot, and a life waits when its choices run out."""

    def __init__(self, seed: str | None, fixed: dict[str, list[str]], guide: Guide | None) -> None:
        self.stream = Stream(seed or "", "choices")
        self.seeded = seed is not None
        self.fixed = fixed
        self.any_fixed = bool(fixed)
        self.guide = guide
        self.given: list[str] = []
        self.cut: i64 = 0
        self.used: i64 = 0
        self.keeping = False
        self.made: list[str] = []
        # How many dice had been rolled at each choice, which is where a life can be cut.
        self.places: list[int] = []

    def follow(self, given: list[str], cut: i64, keeping: bool) -> None:
        self.given = given
        self.cut = cut
        self.keeping = keeping

    def start(self, person: i64, attempt: i64) -> None:
        self.stream.start(person, attempt)
        self.used = 0
        if self.keeping:
            self.made = []
            self.places = []

    def choose(self, soldier: Soldier, choice: Choice, offered: i64, dice_used: i64) -> i64:
        option = (
            self.listed(choice, offered) if self.used < self.cut else self.decide(soldier, choice, offered)
        )
        self.used += 1
        if self.keeping:
            self.made.append(choice.options[option])
            self.places.append(dice_used)
        return option

    def listed(self, choice: Choice, offered: i64) -> i64:
        option: i64 = choice.places.get(self.given[self.used], -1)
        if option < 0 or not offered & bit(option):
            raise IllegalChoice(self.used, question_of(choice, offered))
        return option

    def decide(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        if self.any_fixed and choice.name in self.fixed:
            for name in self.fixed[choice.name]:
                option: i64 = choice.places.get(name, -1)
                if option >= 0 and offered & bit(option):
                    return option
        if not self.seeded:
            raise Waiting(question_of(choice, offered))
        if self.guide is not None:
            offered = self.guide.narrow(soldier, choice, offered)
        return KINDS[choice.kind].pick(soldier, choice, offered, self.stream)


def question_of(choice: Choice, offered: i64) -> Question:
    return Question(choice.name, choice.named(offered), None, 0)
