"""Letting years pass: thrown for serving soldiers in our units, and only growing older for everyone else."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from msgspec import Struct

from muster.arguments import Progress, read_progress, read_seed, whole_number
from muster.campaigns.draft import Changed, Draft, label_of
from muster.campaigns.effects import (
    at_the_table,
    drawn_to_stay,
    older,
    special_duty,
    thrown_effects,
    with_order,
)
from muster.engine.dice import Dice
from muster.engine.tables import Assignment, Branch
from muster.english import listed, plural
from muster.errors import MusterError, printable, quoted
from muster.flavour.actions import named_action, setting_of, with_action
from muster.generate.order_parser import assignment_names, names_for
from muster.generate.replay import check_replays, live_on
from muster.model.campaign import OURS, Campaign, Unit
from muster.model.character import CHARACTERISTICS, RIBBONS
from muster.model.diary import ABSENCES, DiaryEntry, Effect, EffectCode
from muster.model.life import MISSING, Life, Order
from muster.model.member import AnyMember, Member, effect_on, status_of
from muster.model.record import Seed
from muster.model.secrets import AnySaved
from muster.rules.rulebook import Rules, stored_rules
from muster.spelling import look_up, suggestion

MOST_YEARS = 100
MOST_IN_ALL = 1000
PARTINGS = ("killed", "mustered out", "transferred")
# A unit's posts times its years. Everyone who ever served is kept, and a save of more would be too large to open.
MOST_POST_YEARS = 50_000
# Why a life in each state has no next year of its own.
NO_NEXT_YEAR = {
    "veteran": "has mustered out, and has no more years to serve. A veteran grows older in a campaign",
    "dead": "is dead, unless you take that back",
    "civilian": "never served, so has no years of service to live",
    "unfinished": "is still being played. Finish that career, or stop it in mid-service",
}


class Chosen(NamedTuple):
    """A year's assignment. `why` says so if it is not the one that was named."""

    key: str
    name: str
    combat: bool
    why: str = ""


def advance(
    saved: AnySaved,
    years: int = 1,
    assignment: str | None = None,
    seed: Seed | None = None,
    *,
    units: Sequence[str] = (),
    throw_players: bool = False,
    leave_empty: bool = False,
    progress: Progress | None = None,
) -> AnySaved:
    """Let time pass for a campaign, a unit or one serving soldier. Every hurt heals.

    Args:
        saved: It is not changed.
        years: How many, from 1 to 100. A soldier alone stops sooner if their service ends.
        assignment: Each year's assignment, such as "raid". By default it is rolled.
        seed: Gives other dice. Without one, the same record always has the same year.
        units: The units or sides to throw the year for, in place of our side's. Everyone else only grows older.
        throw_players: Throw the players' characters' years too. The dice neither kill nor discharge them.
        leave_empty: Send the units no replacements.
        progress: Hears the lives lived and their total, and may stop the work by raising.

    Returns:
        The save as it is afterwards. A campaign's `diary` ends with an entry for each unit's year.

    Raises:
        MusterError: Someone alone has no years to serve, a life no longer replays, or an argument is not valid.
    """
    return pass_years(saved, years, assignment, seed, leave_empty, progress, units, throw_players).saved


def pass_years(
    saved: AnySaved,
    years: int = 1,
    assignment: str | None = None,
    seed: Seed | None = None,
    leave_empty: bool = False,
    progress: Progress | None = None,
    units: Sequence[str] = (),
    throw_players: bool = False,
) -> Changed[AnySaved]:
    """Do as `advance` does, and return what happened as well."""
    draft = Draft(saved)
    campaign, progress = draft.campaign, read_progress(progress)
    whole_number(years, 1, MOST_YEARS, "The number of years", "years")
    thrown = thrown_units(campaign, [units] if isinstance(units, str) else units)
    places = [draft.place_of(unit) for unit in thrown]
    throwing: list[Life | Unit] = [unit for unit in thrown if unit.has_years]
    throwing += [check_alone(campaign.people[0])] if draft.is_alone else []
    if assignment is not None and not throwing and not any(map(is_serving_player, campaign.people)):
        raise MusterError(
            "Nobody here serves on a sheet's tables, so the year has no assignment.", "assignment"
        )
    check_room(campaign, thrown, years)
    for each in throwing:
        check_lives(each)
    entries, assignments = list[DiaryEntry](), list[str]()
    other_seed, total, lived = None if seed is None else read_seed(seed), len(campaign.active()), 0

    def report(done: int) -> None:
        progress(lived * total + min(done, max(total - 1, 0)), years * total)

    while lived < years and (not draft.is_alone or status_of(draft.campaign.people[0]) == "serving"):
        Year(draft, assignment, other_seed, throw_players, leave_empty, report).live(places)
        changed = draft.finish()
        entries += changed.entries
        assignments += dict.fromkeys(entry.assignment for entry in changed.entries if entry.assignment)
        draft, lived = Draft(changed.saved), lived + 1
    kinds = ", ".join(assignments)
    return Changed(
        changed.saved, entries, label_of(f"advanced {plural(lived, 'year')}{kinds and ': '}{kinds}")
    )


def thrown_units(campaign: Campaign, names: Sequence[str]) -> list[Unit]:
    """Those that are named, or else our side's."""
    units = campaign.all_units()
    named = []
    for name in names:
        if not (found := campaign.units_named(name) if isinstance(name, str) else []):
            hint = suggestion(str(name), [unit.name for unit in units]) if units else "There is none here."
            raise MusterError(f"No unit {quoted(name)}. {hint}", "unit")
        named += [id(unit) for unit in found]
    return [unit for unit in units if (id(unit) in named if names else unit.side == OURS)]


def is_serving_player(person: Member) -> bool:
    return person.player and isinstance(person, Life) and status_of(person) == "serving" and not person.fate


def check_alone(person: Member) -> Life:
    """Refuse someone who has no year to serve, and say why."""
    if not isinstance(person, Life):
        raise MusterError("The Marine sheet has no years, so time passes for a Marine only in a campaign.")
    if person.character.status != "serving":
        raise MusterError(f"{printable(person.name)} {NO_NEXT_YEAR[person.character.status]}.")
    return person


def check_lives(saved: Life | Unit) -> None:
    """Refuse to go on with a life that does not replay, since living it again would change its past."""
    if isinstance(saved, Life):
        check_replays(saved, stored_rules(saved.rules))
        return
    for member in saved.members:
        try:
            check_lives(check_alone(member))
        except MusterError as error:
            post = printable(member.post or "")
            raise MusterError(f"{error} The unit can go on once someone else holds {post}.") from None


def check_room(campaign: Campaign, thrown: list[Unit], years: int) -> None:
    for unit in thrown:
        posts = len(unit.wants_of())
        if posts * (unit.years + years) > MOST_POST_YEARS:
            raise MusterError(
                f"A unit of {plural(posts, 'post')} can live {plural(MOST_POST_YEARS // posts, 'year')} in all, "
                f"since its save keeps everyone who ever served. This one has lived {unit.years:,}.",
                "years",
            )
    if campaign.years + years > MOST_IN_ALL:
        raise MusterError(
            f"A campaign can live {MOST_IN_ALL:,} years. This one has lived {campaign.years:,}.", "years"
        )


def branch_of(saved: Life | Unit, rules: Rules) -> Branch:
    key = saved.branch if isinstance(saved, Unit) else saved.character.branch
    return look_up(key, {branch.key: branch for branch in rules.tables.branches}, "branch")


def assignment_key(typed: str, rules: Rules) -> str:
    return look_up(typed, names_for("assign", rules), "assignment", "assignment")


def served_as(key: str, branch: Branch, rules: Rules) -> Assignment | None:
    """An assignment on a branch's table. Where the sheet has n/a it is the branch's quiet one, if it has that."""
    keys = list(assignment_names(rules))
    return (branch.assignments[keys.index(key)] if key in keys else None) or branch.usual_assignment


def named_assignment(typed: str, branch: Branch, rules: Rules) -> Chosen:
    key = assignment_key(typed, rules)
    names, assignment = assignment_names(rules), served_as(key, branch, rules)
    if assignment is None:
        offered = listed([each.name for each in branch.assignments if each])
        raise MusterError(f"{branch.name} has no {names[key]} on its table. Use {offered}.", "assignment")
    why = "" if assignment.name == names[key] else f"the {branch.name} table has no {names[key]}"
    return Chosen(list(names)[assignment.index], assignment.name, assignment.combat, why)


def choose_assignment(unit: Unit, typed: str | None, seed: Seed, rules: Rules) -> Chosen:
    """The one that is named, or else a roll on the column of the unit's branch."""
    branch = branch_of(unit, rules)
    if typed is None:
        column = branch.units
        dice = Dice(f"{seed}, {unit.branch} {unit.size}, year {unit.years}")
        typed = column.row(dice.roll(column.roll.dice, "") + column.roll.plus).name
    return named_assignment(typed, branch, rules)


def a_year_on(record: Campaign) -> dict[str, int | None]:
    return {"years": record.years + 1, "present": None if record.present is None else record.present + 1}


class Year(Struct):
    """One year of a campaign. Each unit that is thrown has an entry, and one more tells of everyone else."""

    draft: Draft
    assignment: str | None
    seed: Seed | None
    throw_players: bool
    leave_empty: bool
    progress: Callable[[int], None]
    lived: int = 0

    def live(self, places: list[int]) -> None:
        draft = self.draft
        for at, unit in enumerate(draft.units):
            draft.change_unit(at, **a_year_on(unit))
        draft.fields |= a_year_on(draft.campaign)
        thrown = [at for at in places if draft.units[at].has_years]
        others = list(draft.people.values())
        for at in thrown:
            self.throw_unit(at)
        if not draft.is_alone:
            self.pass_for_the_rest([each for each in others if not self.is_thrown(each)], thrown, places)
        for person in others:
            if draft.is_alone or self.is_thrown(person):
                self.throw_alone(cast(Life, person))

    def is_thrown(self, person: Member) -> bool:
        """Whether someone of no unit has a year of their own."""
        is_asked = self.throw_players or self.assignment is not None
        return is_asked and is_serving_player(person) and person.side == OURS

    def pass_for_the_rest(self, people: list[Member], thrown: list[int], places: list[int]) -> None:
        draft = self.draft
        draft.begin_entry(assignment="")
        for person in people:
            self.grow_older(person)
        for at, unit in enumerate(draft.units):
            if at not in thrown:
                for person in unit.served():
                    self.grow_older(person)
                if at in places:
                    self.end_year(at)
        is_told = any(draft.units[at].side == OURS for at in thrown)
        if is_told and not draft.entry.happenings and not draft.unsettled:
            draft.entry.assignment = None

    def seed_of(self, unit: Unit) -> Seed:
        return unit.dice_seed if self.seed is None else self.seed

    def dice_for(self, life: Life, usual_seed: Seed | None) -> str:
        return f"{usual_seed if self.seed is None else self.seed}, {life.id}, year {life.character.years + 1}"

    def throw_unit(self, at: int) -> None:
        draft, unit = self.draft, self.draft.units[at]
        rules, seed = stored_rules(unit.rules), self.seed_of(unit)
        chosen = choose_assignment(unit, self.assignment, seed, rules)
        draft.begin_entry(
            year=unit.years, date=unit.present, assignment=chosen.name, why=chosen.why, strength=len(unit.members),
            unit=unit.name if draft.units[1:] else "", side=unit.side,
        )  # fmt: skip
        if chosen.combat:
            self.name_the_action(rules)
        for member in cast(list[Life], unit.members):
            self.progress(self.lived)
            self.lived += 1
            after, effects = self.serve(member, chosen.key, seed)
            duty = special_duty(member, after)
            # The roster would not show what a player's character gained or lost, and the player has the old figures.
            effects = [each for each in effects if each.code != "gained" or member.player]
            spent = [effect_on(member, "special duty", duty)] if duty else []
            draft.keep(after, [*spent, *effects], duty or draft.entry.action or chosen.name)
        for person in unit.former:
            self.grow_older(person)
        self.end_year(at)

    def end_year(self, at: int) -> None:
        draft, seed = self.draft, self.seed_of(self.draft.units[at])
        depot = None if self.leave_empty else draft.depot(at, seed, lambda _: self.progress(self.lived))
        draft.settle(at, depot, "year")

    def name_the_action(self, rules: Rules) -> None:
        entry = self.draft.entry
        entry.combat = True
        if entry.date is not None:
            action = named_action(setting_of(rules), entry.assignment or "", entry.date, 0)
            entry.action, entry.place = action.name, action.place

    def throw_alone(self, life: Life) -> None:
        """A year of someone in no unit, whose own dice say how it was spent unless it is played at the table."""
        draft, rules, year = self.draft, stored_rules(life.rules), life.character.years + 1
        check_replays(life, rules)
        key = None if self.assignment is None else assignment_key(self.assignment, rules)
        draft.begin_entry(year=year, strength=None, assignment="In play")
        entry = draft.entry
        if life.fate:
            entry.assignment = life.fate.capitalize()
            self.grow_older(life)
            return
        if key and life.player:
            chosen = named_assignment(key, branch_of(life, rules), rules)
            key, entry.assignment = chosen.key, chosen.name
            if chosen.combat:
                self.name_the_action(rules)
        after, effects = self.serve(life, key, life.seed)
        events = [event for event in after.log if event.year == year and event.stage == "year"]
        served = next((event for event in events if event.code in ("combat", "posting")), None)
        trained = next((event.outcome for event in events if event.code == "basic_training"), "")
        if duty := special_duty(life, after) or trained:
            entry.assignment, entry.combat, entry.action, entry.place = duty, False, "", ""
            effects.insert(0, effect_on(life, "special duty", duty))
        elif served or key:
            entry.assignment = served.what if served else entry.assignment
            if served and served.code == "combat":
                self.name_the_action(rules)
            effects = [effect_on(life, "served"), *(each for each in effects if each.code != "served")]
        draft.keep(after, effects)

    def serve(self, life: Life, key: str | None, seed: Seed | None) -> tuple[Life, list[Effect]]:
        """One year of a serving soldier. A player's is played at the table unless it is asked for, and can be had."""
        rules, served, entry = stored_rules(life.rules), life.character.years, self.draft.entry
        life = self.healed(life)
        dice, names = self.dice_for(life, seed), assignment_names(rules)
        orders = [Order(served, "assign", key)] if key in names else []
        is_thrown = not life.player
        if is_thrown:
            after = live_on(life, rules, seed=dice, orders=orders, years=served + 1)
        elif self.throw_players:
            after = drawn_to_stay(life, [*orders, Order(served, "spare")], served + 1, dice)
            is_thrown = status_of(after) == "serving"
        if not is_thrown:
            after = at_the_table(life, dice, f"{names[key]}, in play" if key in names else None)
        effects = list(thrown_effects(life, after))
        has_stayed = not any(each.code in PARTINGS for each in effects)
        if life.player:
            effects.insert(0, effect_on(life, "served" if is_thrown else "at the table"))
        elif has_stayed and after.character.terms > life.character.terms:
            effects.append(effect_on(after, "reenlisted"))
        after = self.draft.refreshed(life, after)
        if entry.combat and not is_thrown:
            year = served + 1 if status_of(after) == "serving" else None
            ribbon = Order(year, "gain", RIBBONS[0], 1, entry.action or entry.assignment)
            after = with_action(with_order(after, ribbon), entry.assignment or "", rules)
        return after, effects

    def healed(self, person: AnyMember) -> AnyMember:
        """The year's own entry stands for this in the diary."""
        hurts = person.state.hurts if person.effects else {}
        mended = [Effect("healed", what=place, amount=points) for place, points in hurts.items()]
        return cast(AnyMember, person.with_effects([*person.effects, *mended])) if mended else person

    def grow_older(self, person: Member) -> None:
        """A year with no throws: a table year for someone who serves and is still of the campaign's concern."""
        if status_of(person) == "dead":
            return
        draft, person = self.draft, self.healed(person)
        # A year's report is read aloud.
        if person.fate in ABSENCES and not draft.campaign.is_hidden(person.side):
            code: EffectCode = "still missing" if person.fate == "missing" else "still away"
            draft.record(effect_on(person, code, person.state.absence))
        if isinstance(person, Life) and status_of(person) == "serving" and (person.fate or not person.left):
            # A life that no longer replays must not hold up the whole campaign.
            with suppress(MusterError):
                self.serve_unthrown(person)
                return
        draft.put(older(person, 1) if isinstance(person, Life) else person)

    def serve_unthrown(self, life: Life) -> None:
        check_replays(life, stored_rules(life.rules))
        why = MISSING if life.fate == "missing" else life.state.absence or None
        after = at_the_table(life, self.dice_for(life, life.seed), why)
        # Nobody knows what has become of someone who is missing or away.
        effects = () if life.fate else thrown_effects(life, after)
        told = [
            each
            for each in effects
            if each.code != "gained" or (life.player and each.what in CHARACTERISTICS)
        ]
        self.draft.keep(self.draft.refreshed(life, after), told)
