"""Making Marines from a seed's dice: the attributes, the rank roll and the record."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from muster.engine.chance.stream import Stream
from muster.errors import MusterError
from muster.marines.rank import roll_rank
from muster.records.base import FORMAT, Seed
from muster.records.deferred import later
from muster.records.events import Event
from muster.records.life import Draw
from muster.records.marine import ATTRIBUTES, Marine, RankColumn, first_id
from muster.records.person import Origin
from muster.rulebook.rules import Rules
from muster.text.english import listed


class Thrown(NamedTuple):
    attributes: dict[str, int]
    column: str
    rank: str
    dice: list[int]
    log: list[Event]


class MarineRoller:
    def __init__(self, rules: Rules, seed: Seed, given: dict[str, int]) -> None:
        self.rules = rules
        self.seed = seed
        self.given = given
        self.stream = Stream(str(seed), "marines")

    def d10(self) -> int:
        return self.stream.below(10) + 1

    def throw(self, d10: Callable[[], int]) -> Thrown:
        """The stream's next attributes, and a rank roll with these dice."""
        sheet = self.rules.marines
        # All six are rolled, so that giving one leaves the others as the seed has them.
        rolled = {key: sum([self.d10() for _ in range(sheet.attribute_dice)]) for key in ATTRIBUTES}
        attributes = rolled | self.given
        log: list[Event] = []
        column, rank = roll_rank(sheet, attributes["intelligence"], attributes["charisma"], d10, log)
        return Thrown(attributes, column, rank, [face for event in log for face in event.dice], log)

    def roll(
        self, person: int, name: str, ranks: Sequence[str] = (), dice: Sequence[int] | None = None
    ) -> Marine:
        """One Marine. With `ranks`, which must be possible, the first whose rank is among them."""
        sheet = self.rules.marines
        self.stream.start(person, 0)
        attempt = 0
        thrown = self.throw(self.d10 if dice is None else iter([*dice, 1, 1]).__next__)
        while ranks and thrown.rank not in ranks:
            attempt += 1
            thrown = self.throw(self.d10)
        attributes, column, rank, used, log = thrown
        if dice is not None and len(dice) != len(used):
            given = {"intelligence", "charisma"} <= set(self.given)
            raise MusterError(
                f"Intelligence {attributes['intelligence']} and Charisma {attributes['charisma']} "
                f"need {'two dice' if len(used) == 2 else 'one die'}, not {len(dice)}."
                + ("" if given else " With your own dice, give both attributes, or they are rolled for you."),
                "dice",
            )
        origin: Origin = (
            "played with own dice" if dice is not None else "to order" if ranks or self.given else "rolled"
        )
        return Marine(
            format=FORMAT,
            ruleset="marines",
            _id=later(first_id),
            name=name,
            seed=self.seed,
            rules=self.rules.house,
            origin=origin,
            rank=sheet.titles[rank],
            column=cast(RankColumn, column),
            seniority=list(sheet.titles).index(rank) + 1,
            attributes=attributes,
            dice=used,
            given=tuple(self.given),
            draw=Draw(0, person, attempt, own=dice is not None),
            log=log,
        )

    def check_possible(self, ranks: Sequence[str]) -> None:
        from muster.marines.odds import marine_odds

        titles = [self.rules.marines.titles[rank] for rank in ranks]
        odds = marine_odds(self.given.get("intelligence"), self.given.get("charisma"), self.rules)
        if sum(chance for (_, title), chance in odds.items() if title in titles) * 100_000 < 1:
            given = [
                f"{key.capitalize()} {self.given[key]}"
                for key in ("intelligence", "charisma")
                if key in self.given
            ]
            raise MusterError(
                f"No roll gives a {listed(titles)} with {listed(given, 'and') or 'these rules'}.", "rank"
            )
