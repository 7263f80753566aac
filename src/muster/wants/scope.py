"""Who could meet a want: what its conditions leave open, and what the tables then rule out, with the reason.

Only what is certain is refused. Whatever might be met is left to the search.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from muster.engine import facts
from muster.engine.tables import Branch, Special, Tables
from muster.engine.throws import AUTO, Bound, Gain
from muster.english import listed, plural, with_the
from muster.errors import MusterError, quoted
from muster.wants.conditions import Condition
from muster.wants.vocabulary import CareerRules, Span, grade_name

# The facts that say where a soldier stands. They are few enough to try every combination.
STANDING = (facts.STATUS, facts.BRANCH, facts.GRADE, facts.RANK)
Standing = dict[int, int]
ANY_NUMBER = (0, facts.UNBOUNDED)


class MidTerm(MusterError):
    """A want asks for a veteran of an age at which no term ends."""


class Scope:
    """Making one raises MusterError if the conditions contradict each other."""

    def __init__(self, conditions: list[Condition], rules: CareerRules, serving: bool) -> None:
        self.conditions = conditions
        self.rules = rules
        self.serving = serving
        self.goals = [each for each in conditions if not each.only(facts.STATUS)]
        self.ranges = self.find_ranges()
        self.standings = self.find_standings()
        self.years = self.find_years()
        self.check_medals()
        self.check_age()

    def least(self, fact: int) -> int:
        return self.ranges.get(fact, ANY_NUMBER)[0]

    def most(self, fact: int) -> int:
        return self.ranges.get(fact, ANY_NUMBER)[1]

    def allows(self, fact: int) -> set[int]:
        """The statuses, branches, grades or ranks that are left open."""
        return {standing[fact] for standing in self.standings}

    def find_ranges(self) -> dict[int, tuple[int, int]]:
        """The range that each number must fall in."""
        ranges: dict[int, tuple[int, int]] = {}
        texts: dict[int, list[str]] = {}
        for condition in self.goals:
            fact = condition.spans[0].fact
            if condition.only(fact) and fact not in STANDING:
                low, high = ranges.get(fact, ANY_NUMBER)
                low = max(low, min(span.low for span in condition.spans))
                high = min(high, max(span.high for span in condition.spans))
                ranges[fact] = low, high
                texts.setdefault(fact, []).append(quoted(condition.text))
                if low > high:
                    raise MusterError(f"{listed(texts[fact], 'and')} leave an empty range.")
        return ranges

    def every_standing(self) -> Iterator[Standing]:
        yield dict(zip(STANDING, (facts.CIVILIAN, -1, 0, 0), strict=True))
        for branch in self.rules.tables.branches:
            for grade, rank in branch.ladder.ranks.items():
                if grade >= branch.ladder.bottom:
                    for status in (facts.VETERAN, facts.DEAD, *([facts.SERVING] if self.serving else [])):
                        yield dict(zip(STANDING, (status, branch.index, grade, rank.code), strict=True))

    def find_standings(self) -> list[Standing]:
        """Every status, branch and rank that the want allows. If there is none, say which conditions clash."""
        conditions = [each for each in self.conditions if each.only(*STANDING)] + list(self.implied())
        every = list(self.every_standing())
        if standings := allowed(every, conditions):
            return standings
        for condition in list(conditions):
            others = [each for each in conditions if each is not condition]
            if not allowed(every, others):
                conditions = others
        clash = listed([quoted(each.text) for each in conditions], "and")
        raise MusterError(
            f"Nobody meets {'both ' * (len(conditions) == 2)}{clash}.{self.explain(every, conditions)}"
        )

    def implied(self) -> Iterator[Condition]:
        """The status that goes with a number: only a veteran has mustered out, and a civilian never served."""
        leaving = {facts.CASH, facts.PENSION, *self.rules.tables.titles.possessions}
        service = {facts.TERMS, facts.YEARS, facts.MEDALS, *self.rules.tables.titles.awards.values()}
        for condition in self.goals:
            if all(span.low > 0 and span.fact in leaving | service for span in condition.spans):
                last = facts.VETERAN if condition.only(*leaving) else facts.DEAD
                yield Condition(condition.text, [Span(facts.STATUS, facts.VETERAN, last)])

    def check_medals(self) -> None:
        least = sum(map(self.least, self.rules.words.medals))
        if least > self.most(facts.MEDALS):
            raise MusterError(f"The medals named come to {least}, which is more than the want allows.")

    def check_age(self) -> None:
        tables, term = self.rules.tables, facts.TERM_YEARS
        veterans = self.allows(facts.STATUS) == {facts.VETERAN}
        if veterans and not tables.options.discharge and facts.AGE in self.ranges:
            low, high = self.ranges[facts.AGE]
            first = max(low + (tables.start_age - low) % term, tables.start_age + term)
            if first > high:
                near = [str(age) for age in (first - term, first) if age > tables.start_age]
                raise MidTerm(
                    f'A veteran leaves at the end of a term, so try age {listed(near)}, or add "serving".'
                )

    def explain(self, every: list[Standing], clash: list[Condition]) -> str:
        ranks = [each for each in clash if each.only(facts.GRADE, facts.RANK)]
        others = allowed(every, [each for each in clash if each not in ranks])
        if len(ranks) != 1 or not others or not others[0][facts.GRADE]:
            return ""
        grades = {standing[facts.GRADE] for standing in allowed(every, ranks)}
        for standing in others:
            if standing[facts.GRADE] in grades:
                title = self.rules.words.titles[standing[facts.RANK]]
                return f" {grade_name(standing[facts.GRADE])} there is {title}: did you mean {quoted(title)}?"
        return f" That ladder starts at {grade_name(min(standing[facts.GRADE] for standing in others))}."

    def find_years(self) -> tuple[int, int]:
        """The service years that the want's years, terms and age allow. School takes up to a term."""
        term, start = facts.TERM_YEARS, self.rules.tables.start_age
        times = (facts.YEARS, facts.TERMS, facts.AGE)
        years, terms, ages = (self.ranges.get(fact, ANY_NUMBER) for fact in times)
        low = max(years[0], terms[0] * term - (term - 1), ages[0] - start - term)
        high = min(years[1], terms[1] * term + term, ages[1] - start, facts.MOST_TERMS * term)
        if low > high:
            clash = listed([quoted(each.text) for each in self.goals if each.only(*times)], "and")
            raise MusterError(
                f"{clash} leave an empty range: a term is four years, begun at {start} or later."
            )
        return low, high


def allowed(standings: list[Standing], conditions: list[Condition]) -> list[Standing]:
    for condition in conditions:
        standings = [
            standing
            for standing in standings
            if any(low <= standing[fact] <= high for fact, low, high in condition.spans)
        ]
    return standings


# Who can reach a source. Each of these can also reach those before it, since an officer may rise from the ranks.
CIVILIANS = 0
SOLDIERS = 1
OFFICERS = 2


class Source(NamedTuple):
    """A place that changes a slot. Its name is empty where the slot is the place itself, as a school is."""

    slot: int
    name: str
    open_to: int
    amount: int = 1


@lru_cache(maxsize=8)
def sources(tables: Tables) -> dict[int, list[Source]]:
    """By slot, every way to change it. Some may be closed in truth, but none that is open is missing."""
    found: dict[int, list[Source]] = {}
    for source in dict.fromkeys([*school_sources(tables), *service_sources(tables), *award_sources(tables)]):
        found.setdefault(source.slot, []).append(source)
    return found


def taught(gains: list[Gain], name: str, open_to: int) -> Iterator[Source]:
    for gain in gains:
        yield from (Source(slot, name, open_to, gain.amount) for slot in (gain.slot, gain.skill) if slot >= 0)


def school_sources(tables: Tables) -> Iterator[Source]:
    # A graduate with a commission stays a civilian only if every branch can refuse them.
    is_sure = any(branch.selection.target == AUTO for branch in tables.branches if not branch.elite)
    for school in tables.schools:
        yield from taught(school.classes, school.in_text, CIVILIANS)
        has_honors = any(honors.slot >= 0 for honors in school.honors)
        for slot in [*school.records(), *[facts.HONORS] * has_honors]:
            yield Source(slot, "", OFFICERS if is_sure and school.makes_officer(slot) else CIVILIANS)


def service_sources(tables: Tables) -> Iterator[Source]:
    service, tech_level = tables.service, tables.options.tech_level
    if tables.options.basic_training:
        yield from taught(service.basic_training, "basic training", SOLDIERS)
    for branch in tables.branches:
        yield from (Source(slot, "", SOLDIERS) for slot in (branch.served, branch.terms) if slot >= 0)
        yield from taught(branch.mos.reached(tech_level), f"the {branch.name} MOS table", SOLDIERS)
    for table in service.skill_tables:
        if table.column is not None:
            yield from taught(table.column.cells, table.name, OFFICERS if table.for_officers else SOLDIERS)
    # An officer who chooses may pick any row of the column.
    for special in [each for ladder in tables.ladders for each in ladder.officer_specials.cells]:
        yield from special_sources(special, tables, OFFICERS)
    for special in service.enlisted_specials.reached(tech_level):
        yield from special_sources(special, tables, OFFICERS if special.commissions else SOLDIERS)
    for ladder in tables.ladders:
        yield from taught(ladder.benefits.reached(tech_level), "mustering out", SOLDIERS)


def special_sources(special: Special, tables: Tables, open_to: int) -> Iterator[Source]:
    yield from (Source(slot, "", open_to) for slot in special.records())
    yield from taught(special.teaches(tables.service.skill_tables), special.name, open_to)


def award_sources(tables: Tables) -> Iterator[Source]:
    options = tables.options
    for assignment in [each for branch in tables.branches for each in branch.assignments if each]:
        margin = assignment.best_margin(options.tech_level, options.heroics)
        for medal in tables.service.medals:
            if medal.margin <= margin:
                yield from (Source(slot, "", SOLDIERS) for slot in (medal.slot, facts.MEDALS))
        if assignment.survival.target != AUTO:
            yield Source(facts.WOUNDS, "", SOLDIERS)
        if assignment.combat:
            yield Source(facts.COMBAT_RIBBONS, "", SOLDIERS)
            yield Source(facts.COMMAND_RIBBONS, "", OFFICERS)


class Limits:
    """Each `against` method gives the reason that something cannot be, or None."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.tables = scope.rules.tables
        self.words = scope.rules.words
        self.grades = scope.allows(facts.GRADE)
        top = max(self.grades)
        self.reach = OFFICERS if top > facts.OFFICER else SOLDIERS if top else CIVILIANS
        self.most_terms = min(
            scope.most(facts.TERMS),
            (scope.most(facts.AGE) - self.tables.start_age) // facts.TERM_YEARS,
            (scope.years[1] + facts.TERM_YEARS - 1) // facts.TERM_YEARS,
        )
        self.whole_terms = scope.allows(facts.STATUS) == {facts.VETERAN} and not self.tables.options.discharge
        most_years = scope.years[1]
        if self.whole_terms:
            most_years = min(most_years, self.most_terms * facts.TERM_YEARS)
        # Those past the first, which is basic training.
        self.years_of_duty = max(most_years - self.tables.options.basic_training, 0)
        self.school_of = {slot: school for school in self.tables.schools for slot in school.records()}
        # The slots of the special assignments that give a commission.
        self.commissioning = [special.slot for special in self.tables.specials if special.commissions]
        self.once_only = [*self.school_of, facts.HONORS, *self.commissioning]

    def check(self) -> None:
        """Raises MusterError with the reason if no life could meet the conditions."""
        for condition in self.scope.goals:
            reasons = [self.against(span) for span in condition.spans]
            if all(reasons):
                raise MusterError(f"The tables rule out {quoted(condition.text)}: {reasons[0]}.")
        reason = (
            self.against_death() or self.against_schooling() or self.against_standing() or self.against_cap()
        )
        if reason:
            raise MusterError(f"The tables rule this out: {reason}.")

    def against(self, span: Span) -> str | None:
        if span.fact == facts.PENSION and span.low > 0:
            return self.against_pension()
        if span.fact == facts.CASH:
            return self.against_cash(span.low)
        if span.fact == facts.TECH_LEVEL and not span.low <= self.tables.options.tech_level <= span.high:
            return f"the tech level is {self.tables.options.tech_level}, and the tech_level option changes it"
        if span.fact == facts.TERMS and span.high == 0 and self.whole_terms:
            return "a veteran has finished a term"
        if span.fact <= facts.SOC:
            return None
        if span.low > 0:
            return self.against_source(span.fact) or self.against_number(span.fact, span.low)
        # Under the cap, a graduate may have no room for what basic training teaches.
        is_taught = self.tables.options.basic_training and not self.tables.options.skill_cap
        basic = self.tables.service.basic_training if is_taught else []
        served = self.whole_terms or self.scope.years[0] > 0
        if served and span.high < sum(gain.amount for gain in basic if gain.slot == span.fact):
            return f"basic training teaches {self.words.names[span.fact]} to everyone"
        return None

    def against_source(self, slot: int) -> str | None:
        name = self.words.names[slot]
        found = sources(self.tables).get(slot, [])
        if not found and slot in self.words.medals:
            return f"no decoration throw can be made by enough for the {name}"
        if not found:
            return f"no roll leads to {name} at tech level {self.tables.options.tech_level}"
        nearest = min(source.open_to for source in found)
        if nearest <= self.reach:
            return None
        if self.reach == CIVILIANS:
            return f"only those who serve get {name}, and the want is for a civilian"
        places = list(dict.fromkeys(source.name for source in found if source.name))
        if places:
            reason = f"only officers can learn {name}, from {listed(places)}"
        else:
            reason = f"whoever has {name} is an officer"
        return f"{reason}, and the want is for an enlisted rank"

    def against_number(self, slot: int, least: int) -> str | None:
        name, group = self.words.names[slot], self.words.groups[slot]
        if least > 1 and slot in self.once_only:
            return f"nobody has {name} twice"
        # A year gives at most one of each award, and a first year of basic training gives none.
        yearly = (*self.tables.titles.awards.values(), facts.MEDALS)
        takes_a_year = slot in yearly or (group == "school" and slot not in self.once_only)
        if takes_a_year and least > self.years_of_duty:
            return f"each takes a year of duty, and the want leaves {plural(self.years_of_duty, 'year')} for that"
        for branch in self.tables.elite:
            if slot == branch.terms and least >= self.most_terms:
                return f"nobody joins {with_the(branch.name)} before their second term"
        return None

    def against_pension(self) -> str | None:
        terms = self.tables.mustering_out.pension_terms
        if not self.tables.options.pension:
            return "these rules give no pensions"
        return f"a pension takes {plural(terms, 'term')}" if self.most_terms < terms else None

    def against_cash(self, least: int) -> str | None:
        rolls = self.tables.mustering_out.cash_rolls
        most = rolls * max(cash for branch in self.tables.branches for cash in branch.ladder.cash.cells)
        return f"{plural(rolls, 'roll')} for cash give Cr{most:,} at most" if least > most else None

    def against_death(self) -> str | None:
        spared = self.scope.allows(facts.STATUS) == {facts.DEAD} and self.tables.options.discharge
        return "nobody dies, since a failed survival throw is a discharge" if spared else None

    def against_schooling(self) -> str | None:
        """Schools exclude each other, and there is one way to a commission and one honor."""
        school_of = self.school_of
        needed = [slot for slot in self.scope.ranges if slot >= 0 and self.scope.least(slot)]
        for pair in combinations(needed, 2):
            apart = " and ".join(self.words.names[slot] for slot in pair) + " cannot go together, since"
            for one, other in (pair, pair[::-1]):
                if one in school_of and other in school_of and school_of[one] != school_of[other]:
                    return f"{apart} whoever gets into one school never tries the other"
                if self.words.groups[one] == self.words.groups[other] == "honors":
                    return f"{apart} a graduate has one honor at most"
                if one in school_of and school_of[one].makes_officer(one) and other in self.commissioning:
                    return f"{apart} each gives a commission"
        return None

    def barred(self, need: Bound | None) -> list[str]:
        """The names in a branch's need, if the want leaves no way to meet it."""
        names = []
        while need is not None:
            if need.fact <= facts.SOC or self.scope.most(need.fact) >= need.low:
                return []
            names.append(self.words.names[need.fact] + f" {need.low}+" * (need.low > 1))
            need = need.alternative
        return names

    def against_cap(self) -> str | None:
        levels = sum(map(self.scope.least, self.tables.titles.skills))
        cap = self.peak(facts.INT) + self.peak(facts.EDU)
        if self.tables.options.skill_cap and levels > cap:
            return (
                f"the skills come to {levels} levels, and the skill cap is INT + EDU, which is {cap} at most"
            )
        return None

    def peak(self, characteristic: int) -> int:
        """The highest that it may have stood, since a fall takes no skill away."""
        tables = self.tables
        if any(source.amount < 0 for source in sources(tables).get(characteristic, [])):
            return 15
        lost = 0
        for term in range(1, self.most_terms + 1):
            age = tables.start_age + term * facts.TERM_YEARS
            losses = next((band.losses for band in tables.term_end.ageing if age >= band.age), [])
            lost -= sum(loss.gain.amount for loss in losses if loss.gain.slot == characteristic)
        return min(self.scope.most(characteristic) + lost * tables.options.ageing, 15)

    def against_branch(self, elite: Branch) -> str | None:
        # It is joined on an offer, or by meeting all its needs, so each of those ways must be shut.
        shut = [self.barred(need) for need in elite.needs]
        names = [opener.name for opener in elite.openers if self.scope.most(opener.slot) == 0]
        if len(names) == len(elite.openers) and (any(shut) if shut else names):
            ways = dict.fromkeys([*names, *next((each for each in shut if each), [])])
            return f"the only way into {with_the(elite.name)} is through {listed(list(ways))}"
        terms = elite.terms_before()
        if self.most_terms < terms + self.whole_terms:
            return f"nobody joins {with_the(elite.name)} until they have served {plural(terms, 'term')}"
        return None

    def against_standing(self) -> str | None:
        """The elite branches, and each grade, take time to reach."""
        tables = self.tables
        open_to = self.scope.allows(facts.BRANCH)
        reasons = {branch.index: self.against_branch(branch) for branch in tables.elite}
        if all(reasons.get(index) for index in open_to):
            return reasons[min(open_to)]
        for branch in reversed(tables.elite):
            if self.scope.least(branch.served) and reasons[branch.index]:
                return reasons[branch.index]
        commissions = [school.commissions or school.commission for school in tables.schools]
        if min(self.grades) > facts.OFFICER and not (any(commissions) or self.commissioning):
            return "no school or special assignment gives a commission"
        # Only a post with another branch could give two grades in a year.
        if any(each.hosted and each.posts for each in tables.specials):
            return None
        # A year of duty gives one grade at most, and joining another ladder may give its lowest.
        lifts = [
            branch.ladder.bottom - 1 for branch in tables.branches if self.most_terms >= branch.terms_before()
        ]
        promotions = min(grade % facts.OFFICER for grade in self.grades) - 1
        if promotions > self.years_of_duty + max(lifts):
            years = plural(self.years_of_duty, "year")
            return f"that rank takes {plural(promotions, 'promotion')}, at one a year, and the want leaves {years}"
        return None
