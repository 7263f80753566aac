"""`roll` and `rolls`: searching for the people whom a want and a seed give."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import count, islice, repeat
from typing import NamedTuple

from msgspec import json

from muster.arguments import read_name, read_progress, read_seed, read_upp, whole_number
from muster.engine import facts
from muster.engine.career import Career
from muster.engine.chooser import Chooser
from muster.engine.dice import Dice
from muster.engine.outcome import upp_of
from muster.engine.soldier import Soldier
from muster.engine.throws import Bound
from muster.engine.want_search import Finder, Supply
from muster.english import listed, plural
from muster.errors import MusterError, quoted
from muster.flavour.details import REMEMBERED, DetailGenerator
from muster.flavour.names import NameGenerator, read_pronouns
from muster.model.events import Event
from muster.model.life import Conditions, Life, Range
from muster.model.person import THEY, Details, Origin
from muster.model.record import Seed
from muster.rules.rulebook import Choose, Rules, read_choose, rules_or_default
from muster.wants.conditions import Condition
from muster.wants.vocabulary import Vocabulary
from muster.wants.want import Want

# Counts, not seconds, so that a seed gives one result on any machine.
TRIES = 500_000
WHOLE_LIVES = 10_000
# Hears how many lives a search has tried. It may raise, to stop the search.
OnTries = Callable[[int], None]


class NoMatch(MusterError):
    """No life met the want in the tries allowed.

    Attributes:
        closest: The life that came nearest.
        missed: The conditions that it failed.
    """

    def __init__(self, message: str, closest: Life, missed: list[str]) -> None:
        super().__init__(message, "want")
        self.closest = closest
        self.missed = missed

    def __reduce__(self) -> tuple[type, tuple[str, Life, list[str]]]:
        return NoMatch, (str(self), self.closest, self.missed)


@lru_cache(maxsize=8)
def fact_names(rules: Rules) -> dict[int, str]:
    """A skill and a school may share a name, so a slot's name has its group too."""
    slots = zip(rules.words.groups, rules.words.names, strict=True)
    return facts.OTHER_NAMES | {slot: f"{group}:{name}" for slot, (group, name) in enumerate(slots)}


def conditions_of(bounds: list[Bound], rules: Rules) -> Conditions:
    names = fact_names(rules)

    def ranges(bound: Bound | None) -> tuple[Range, ...]:
        if bound is None:
            return ()
        high = None if bound.high >= facts.UNBOUNDED else bound.high
        return (Range(names[bound.fact], bound.low, high), *ranges(bound.alternative))

    return tuple(map(ranges, bounds))


class Roller:
    """A want with all else that a search needs, ready to find any number of different people."""

    def __init__(
        self,
        want: Want,
        rules: Rules,
        seed: Seed,
        upp: str | None = None,
        choose: Choose | None = None,
        whole_lives: int = WHOLE_LIVES,
    ) -> None:
        tables = rules.tables
        self.want = want
        self.rules = rules
        chooser = Chooser(str(seed), read_choose(choose, tables), want.aim())
        self.career = Career(tables, Dice(str(seed)), chooser, read_upp(upp))
        if want.upp:
            self.finder: Finder = fitter_for(want, self.career, str(seed))
        else:
            self.finder = Finder(self.career, want.bounds, str(seed), *want.stops(), whole_lives)
        origin: Origin = "to order" if want.goals or choose else "rolled"
        conditions = conditions_of(want.bounds, rules)
        self.supply = Supply(
            self.finder, seed, origin, want.open_text, conditions, json.encode(rules.house), self.no_match
        )
        self.supply.always_misses = bool(want.lacking)

    def no_match(self, closest: Life, tries: int) -> NoMatch:
        missed = self.want.missed_by(self.career)
        if closest.search:
            closest.search.missed = tuple(missed)
        if self.want.upp:
            return NoMatch(shortfall(self.want, self.career), closest, missed)
        conditions = listed([quoted(text) for text in missed], "and")
        message = f"No life met the want in {plural(tries, 'try', 'tries')}. The closest missed {conditions}."
        return NoMatch(message, closest, missed)

    def replayed_log(self, life: Life) -> list[Event]:
        from muster.generate.replay import replay

        return replay(life.dice, life.choices, self.rules, life.upp, life.years).log


def fitter_for(want: Want, career: Career, seed: str) -> Finder:
    """The search for a want that has a UPP. If the career has one too, the life starts with that."""
    from muster.engine.stat_line_search import Fitter

    listed_facts = {span.fact for each in want.conditions for span in each.spans}
    unlisted = [slot for slot in want.rules.tables.titles.skills if slot not in listed_facts]
    return Fitter(career, want.bounds, seed, *want.stops(), want.levels, unlisted)


def shortfall(want: Want, soldier: Soldier) -> str:
    """How the closest life differs from a stat line, and why where the tables can say."""
    words = want.rules.words
    missed = [each for each in want.conditions if not soldier.meets(each.bound())]
    ends_with = upp_of([soldier.level(slot) for slot in range(facts.SOC + 1)])
    lines = [f"UPP {ends_with}, for {want.upp}"] if ends_with != want.upp else []
    lines += [
        f"{held(each, soldier, words)}, for {quoted(each.text)}"
        for each in missed
        if each not in want.conditions[: len(want.levels)]
    ]
    sentences = [f"The closest life has {'; '.join(lines)}."] if lines else []
    if want.lacking:
        sentences.append(f"The sheet has no {listed([quoted(each) for each in want.lacking])}.")
    opening = "This life matches all of the line that it can."
    if missed:
        opening = "No life was found that ends just as this line does."
    return " ".join([opening, *sentences, *want.obstacles])


def held(condition: Condition, soldier: Soldier, words: Vocabulary) -> str:
    """What the soldier has of the thing that a condition is about."""
    fact = condition.spans[0].fact
    group, value = words.group_of(fact), soldier.fact(fact)
    if group == "status":
        return f"the status {facts.STATUSES[value]}"
    if group in ("branch", "rank") and not soldier.grade:
        return f"no {group}"
    if group == "branch":
        return f"the branch {soldier.branch.name}"
    if group == "rank":
        return f"the rank {words.titles[soldier.fact(facts.RANK)]}"
    name = (
        words.names[fact]
        if fact >= 0
        else next(word.name for word in words.words.values() if word.fact == fact)
    )
    if value == 0:
        return f"no {name}"
    return f"{name}-{value}" if group == "skill" else f"{name} {value:,}"


class RollOptions(NamedTuple):
    """The arguments of `rolls` beside the want, as plain data that another process can be sent."""

    seed: Seed
    upp: str | None = None
    name: str | None = None
    pronouns: str | None = None
    details: bool = True
    choose: Choose | None = None
    tries: int = TRIES
    log: bool = True


class RollSequence:
    """Everyone whom a want and a seed give, in order."""

    def __init__(self, want: Want, rules: Rules, asked: RollOptions, progress: OnTries | None = None) -> None:
        tries = whole_number(asked.tries, 1, 10**9, "The number of tries", "tries")
        name, pronouns = read_name(asked.name) or want.name, read_pronouns(asked.pronouns) or want.pronouns
        roller = Roller(want, rules, asked.seed, asked.upp, asked.choose)
        # One seed with two wants gives two people, so they get two names.
        seed = f"{asked.seed} {sorted(list(map(tuple, each.spans)) for each in want.goals)}"
        self.drawer = DetailGenerator(seed, rules, pronouns or (THEY if name else None), want.specialties)
        self.notes, self.bare = want.notes, not asked.details
        roller.supply.make_details = self.details_of if asked.details or want.notes else None
        roller.supply.make_log = None if asked.log else roller.replayed_log
        self.numbers = count() if want.count is None else iter(range(want.count))
        self.new_names: Callable[[], Iterator[str]] = lambda: (
            repeat(name) if name else NameGenerator(seed, rules=rules).names(pronouns)
        )
        self.names = self.new_names()
        self.lives = map(roller.supply.find, self.numbers, self.names, repeat(tries), repeat(progress))
        self.find = partial(roller.supply.find, tries=tries, progress=progress)

    def __iter__(self) -> Iterator[Life]:
        return self.lives

    @cached_property
    def first_names(self) -> list[str]:
        return list(islice(self.new_names(), REMEMBERED))

    def roll_again(self, number: int) -> Life:
        try:
            return self.find(number, self.first_names[number])
        except NoMatch as missed:
            return missed.closest

    def details_of(self, life: Life) -> Details | None:
        number = life.draws[0].person if life.draws else 0
        details = None if self.bare else self.drawer.in_list(life, number, self.roll_again)
        return (details or Details()).replace(notes=self.notes) if self.notes else details

    def skip(self, people: int) -> None:
        """Pass over the next people without living their lives."""
        for _ in range(people):
            next(self.numbers)
            next(self.names)


def rolls(
    want: str | None = None,
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    pronouns: str | None = None,
    details: bool = True,
    choose: Choose | None = None,
    tries: int = TRIES,
    rules: Rules | None = None,
    progress: OnTries | None = None,
    log: bool = True,
) -> Iterator[Life]:
    """Roll different people who meet a want, one after another.

    It takes the arguments of `roll`, and these too.

    Args:
        progress: Called during a long search, with the number of lives tried.
        log: With False, lives come quicker, and a life's log is worked out again if it is read.

    Returns:
        Lives without end, or as many as the want asks for, as in "4 troopers".

    Raises:
        MusterError: An argument is wrong. `NoMatch` comes when a search fails.
    """
    rules = rules_or_default(rules)
    asked = RollOptions(read_seed(seed), upp, name, pronouns, details, choose, tries, log)
    return RollSequence(Want(want, rules), rules, asked, read_progress(progress)).lives


def roll(
    want: str | None = None,
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    pronouns: str | None = None,
    details: bool = True,
    choose: Choose | None = None,
    tries: int = TRIES,
    rules: Rules | None = None,
) -> Life:
    """Roll a living veteran, or a soldier to order.

    Args:
        want: Conditions, such as "Cavalry, Sergeant, Medical-1", or a whole stat line. "any" takes the first life.
        seed: Any number or word. One seed gives one result; by default it is a fresh one.
        upp: Starting characteristics, such as "7A6894", in place of rolled ones.
        name: The soldier's name. By default one is drawn.
        pronouns: Such as "she". A drawn name suits them; a given name gets they/them without them.
        details: With False, the life is the bare sheet, with no look, motive or kit.
        choose: Choices to fix, as in `{"branch": ["cavalry"]}`: the first of each list that is on offer.
        tries: The most lives to try.
        rules: What `load_rules` returns. The built-in rules by default.

    Returns:
        The first life that meets the want.

    Raises:
        NoMatch: No life met the want in that many tries.
        MusterError: An argument is wrong, or nobody could meet the want.
    """
    rules = rules_or_default(rules)
    read = Want(want, rules)
    if read.count not in (None, 1):
        raise MusterError(f"This want asks for {read.count:,} people, and roll gives one. Use rolls.", "want")
    asked = RollOptions(read_seed(seed), upp, name, pronouns, details, choose, tries)
    return next(RollSequence(read, rules, asked).lives)
