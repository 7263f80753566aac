"""The Marine rank roll: the sheet's procedure, its exact odds, `marine`, and changes of rank."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product, repeat
from typing import NamedTuple, cast

from muster.arguments import read_name, read_seed, whole_number
from muster.engine.dice import Stream
from muster.english import listed
from muster.errors import MusterError
from muster.flavour.details import REMEMBERED, DetailGenerator
from muster.flavour.names import NameGenerator, read_pronouns
from muster.generate.order_parser import REFUSALS, OrderRefused
from muster.model.diary import Effect, EffectCode
from muster.model.events import Code, Event
from muster.model.life import Draw
from muster.model.marine import ATTRIBUTES, Marine, RankColumn, first_id
from muster.model.person import THEY, Origin
from muster.model.record import FORMAT, Seed, later
from muster.rules.event_wording import new_event
from muster.rules.marine_sheet import COLUMNS, MarineTables
from muster.rules.rulebook import Rules, rules_or_default
from muster.spelling import look_up, one_of


def roll_rank(
    sheet: MarineTables,
    intelligence: int,
    charisma: int,
    d10: Callable[[], int],
    log: list[Event] | None = None,
) -> tuple[str, str]:
    """The column and the rank's key."""

    def note(event: Event, die: int | None = None, target: int | None = None) -> None:
        if log is not None:
            dms = [("Intelligence", modifier)] if die and modifier else []
            event.dice, event.dms, event.target = [die] if die else [], dms, target
            log.append(event)

    # Ruling: exactly 25 is not over 25.
    over = intelligence + charisma > sheet.threshold
    # Ruling: the modifier is always added, to both rolls.
    modifier = sheet.modifier(intelligence) if over else 0
    code: Code = "over_threshold" if over else "within_threshold"
    note(new_event(code, "Intelligence + Charisma", str(sheet.threshold), intelligence + charisma))
    column = "enlisted"
    if over:
        die = d10()
        column = "officer" if die + modifier > sheet.officer_over else "nco"
        code = "officer_column" if column == "officer" else "nco_column"
        note(new_event(code, "Officer, d10"), die, sheet.officer_over + 1)
    die = d10()
    cells = sheet.columns[column]
    rank = cells[min(die + modifier, len(cells)) - 1]
    note(new_event("marine_rank", "Rank, d10", sheet.titles[rank]), die)
    return column, rank


def read_attributes(attributes: dict[str, int | None], rules: Rules) -> dict[str, int]:
    dice = rules.marines.attribute_dice
    return {
        one_of(name, ATTRIBUTES, "attribute"): whole_number(value, dice, dice * 10, name.capitalize(), name)
        for name, value in attributes.items()
        if value is not None
    }


def read_dice(dice: Sequence[int] | str) -> list[int]:
    """A list of faces, or text such as "5,8"."""
    if isinstance(dice, str):
        faces: Sequence[object] = [
            int(face) if re.fullmatch("[0-9]{1,9}", face) else face for face in re.findall(r"[^\s,]+", dice)
        ]
    else:
        faces = dice if isinstance(dice, list | tuple) else [dice]
    return [whole_number(face, 1, 10, f"Die {place}", "dice") for place, face in enumerate(faces, 1)]


D10 = range(1, 11)


def ways(sheet: MarineTables, given: int | None) -> Counter[int]:
    return Counter(map(sum, product(D10, repeat=sheet.attribute_dice)) if given is None else [given])


@lru_cache(maxsize=16)
def exact_odds(
    sheet: MarineTables, intelligence: int | None, charisma: int | None
) -> dict[tuple[str, str], Fraction]:
    """The chance of each (column, title) that can come up, in order of column and seniority."""
    counts: Counter[tuple[str, str]] = Counter()
    pairs = product(ways(sheet, intelligence).items(), ways(sheet, charisma).items())
    for (wits, wits_ways), (charm, charm_ways) in pairs:
        for dice in product(D10, D10):
            counts[roll_rank(sheet, wits, charm, iter(dice).__next__)] += wits_ways * charm_ways
    return {
        (column, title): Fraction(counts[column, rank], counts.total())
        for column in COLUMNS
        for rank, title in sheet.titles.items()
        if counts[column, rank]
    }


def marine_odds(
    intelligence: int | None = None, charisma: int | None = None, rules: Rules | None = None
) -> dict[tuple[str, str], Fraction]:
    """Work out the exact chance of each Marine rank.

    Args:
        intelligence: From 2 to 20. If it is not given, it counts as rolled.
        charisma: The same.
        rules: What `load_rules` returns. The built-in rules by default.

    Returns:
        A fraction for each (column, rank) that can come up, such as `("enlisted", "Sergeant")`.

    Raises:
        MusterError: An attribute is out of range.
    """

    rules = rules_or_default(rules)
    read_attributes({"intelligence": intelligence, "charisma": charisma}, rules)
    return dict(exact_odds(rules.marines, intelligence, charisma))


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
        rolled = {key: self.stream.total(sheet.attribute_dice, 10) for key in ATTRIBUTES}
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


class MarineSequence:
    """One Marine after another, without end. It takes the arguments of `marine`."""

    def __init__(
        self,
        *,
        dice: Sequence[int] | str | None = None,
        rank: str | None = None,
        seed: Seed | None = None,
        name: str | None = None,
        pronouns: str | None = None,
        details: bool = True,
        rules: Rules | None = None,
        **attributes: int | None,
    ) -> None:
        rules, seed, name = rules_or_default(rules), read_seed(seed), read_name(name)
        roller = MarineRoller(rules, seed, read_attributes(attributes, rules))
        if dice is not None and rank is not None:
            raise MusterError("Give the dice or a rank, not both: the dice decide the rank.", "dice")
        faces = None if dice is None else read_dice(dice)
        ranks = [] if rank is None else [look_up(rank, rules.marines.keys, "Marine rank", "rank")]
        if ranks:
            roller.check_possible(ranks)
        pronouns, own_seed = read_pronouns(pronouns), f"{seed} marines"
        self.roll = partial(roller.roll, ranks=ranks, dice=faces)
        self.drawer = (
            DetailGenerator(own_seed, rules, pronouns or (THEY if name else None)) if details else None
        )
        self.names = enumerate(repeat(name) if name else NameGenerator(own_seed, rules=rules).names(pronouns))
        self.first_names: list[str] = []

    def __iter__(self) -> "MarineSequence":
        return self

    def __next__(self) -> Marine:
        number, name = self.next_name()
        rolled = self.roll(number, name)
        if self.drawer:
            rolled.details = later(partial(self.drawer.in_list, number=number, roll_again=self.roll_again))
        return rolled

    def next_name(self) -> tuple[int, str]:
        number, name = next(self.names)
        if number < REMEMBERED:
            self.first_names.append(name)
        return number, name

    def roll_again(self, number: int) -> Marine:
        return self.roll(number, self.first_names[number])

    def skip(self, people: int) -> None:
        for _ in range(people):
            self.next_name()


def marine(
    *,
    dice: Sequence[int] | str | None = None,
    rank: str | None = None,
    seed: Seed | None = None,
    name: str | None = None,
    pronouns: str | None = None,
    details: bool = True,
    rules: Rules | None = None,
    **attributes: int | None,
) -> Marine:
    """Make the Marine rank roll.

    Args:
        dice: Your own rank d10s, as `[5, 8]` or "5,8".
        rank: Roll until this rank comes up, in place of giving dice.
        seed: Any number or word. One seed gives one result; by default it is a fresh one.
        name: The Marine's name. By default one is drawn.
        pronouns: Such as "she". A drawn name suits them; a given name gets they/them without them.
        details: With False, the Marine has no look, motive, kit or skill points.
        rules: What `load_rules` returns. The built-in rules by default.
        **attributes: Any of strength, dexterity, charisma, intelligence, willpower and build, from 2 to 20.

    Returns:
        The Marine.

    Raises:
        MusterError: An argument is wrong, or no roll can give that rank.
    """
    return next(
        MarineSequence(
            dice=dice,
            rank=rank,
            seed=seed,
            name=name,
            pronouns=pronouns,
            details=details,
            rules=rules,
            **attributes,
        )
    )


def with_rank_after(marine: Marine, effects: Iterable[Effect], rules: Rules) -> Marine:
    """Return a Marine with the rank that these effects lead to.

    Args:
        marine: As they were before them.
        effects: Only promotions, demotions and commissions count. As for a soldier, only a commission
            leads from the enlisted ranks to an officer's, and nothing leads back.
        rules: The rules that give the ranks.

    Raises:
        MusterError: One of the changes is not possible.
    """
    sheet = rules.marines
    keys = list(sheet.titles)
    first_officer = min(map(keys.index, sheet.columns["officer"])) + 1
    for effect in effects:
        if effect.code in ("promoted", "demoted", "reduced", "commissioned"):
            seniority = next_seniority(marine.seniority, effect.code, first_officer, len(keys))
            key = keys[seniority - 1]
            columns = [column for column in (marine.column, *sheet.columns) if key in sheet.columns[column]]
            column = cast(RankColumn, columns[0]) if columns else marine.column
            marine = marine.replace(rank=sheet.titles[key], seniority=seniority, column=column)
    return marine


def next_seniority(seniority: int, code: EffectCode, first_officer: int, highest: int) -> int:
    officer = seniority >= first_officer
    ladder = range(first_officer, highest + 1) if officer else range(1, first_officer)
    if code == "commissioned":
        new, allowed, cause = first_officer, not officer, "already an officer"
    elif code == "reduced":
        new, allowed, cause = 1, seniority > 1, "at the bottom"
    elif code == "promoted":
        new, allowed, cause = seniority + 1, seniority + 1 in ladder, "at the top"
    else:
        new, allowed, cause = seniority - 1, seniority - 1 in ladder, "at the bottom"
    if not allowed:
        raise OrderRefused(f"To be {code} is not allowed: {REFUSALS[cause]}.", REFUSALS[cause])
    return new
