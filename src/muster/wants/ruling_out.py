"""Refusing at once a want that the tables rule out, and saying why. What might be met is left to the search."""

from functools import lru_cache
from itertools import combinations

from muster.engine import facts
from muster.engine.tables import Branch, Tables
from muster.english import listed, plural
from muster.errors import MusterError, quoted
from muster.wants.scope import Scope
from muster.wants.sources import CIVILIANS, OFFICERS, SOLDIERS, SlotSource, sources
from muster.wants.vocabulary import Span


def check_tables(scope: Scope) -> None:
    """Raises MusterError with the reason if no life could meet the scope's conditions."""
    limits = Limits(scope)
    for condition in scope.goals:
        reasons = [limits.against(span) for span in condition.spans]
        if all(reasons):
            raise MusterError(f"The tables rule out {quoted(condition.text)}: {reasons[0]}.")
    if reason := limits.against_death() or limits.against_schooling() or limits.against_standing():
        raise MusterError(f"The tables rule this out: {reason}.")


@lru_cache(maxsize=8)
def sources_by_slot(tables: Tables) -> dict[int, list[SlotSource]]:
    found: dict[int, list[SlotSource]] = {}
    for source in dict.fromkeys(sources(tables)):
        found.setdefault(source.slot, []).append(source)
    return found


def terms_before(branch: Branch) -> int:
    """The fewest terms that anyone serves before joining."""
    return branch.elite + (terms_before(branch.through) if branch.through and not branch.openers else 0)


class Limits:
    """Each `against` method gives the reason that something cannot be, or None."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.tables = scope.rules.tables
        self.words = scope.rules.words
        self.grades = [standing[facts.GRADE] for standing in scope.standings]
        top = max(self.grades)
        self.reach = OFFICERS if top > facts.OFFICER else SOLDIERS if top else CIVILIANS
        self.most_terms = min(
            self.most(facts.TERMS),
            (self.most(facts.AGE) - self.tables.start_age) // facts.TERM_YEARS,
            (scope.years[1] + facts.TERM_YEARS - 1) // facts.TERM_YEARS,
        )
        statuses = {standing[facts.STATUS] for standing in scope.standings}
        self.only_dead = statuses == {facts.DEAD}
        self.whole_terms = statuses == {facts.VETERAN} and not self.tables.options.discharge
        self.most_years = (
            min(scope.years[1], self.most_terms * facts.TERM_YEARS) if self.whole_terms else scope.years[1]
        )
        # Those past the first, which is basic training.
        self.years_of_duty = max(self.most_years - self.tables.options.basic_training, 0)

    def most(self, fact: int) -> int:
        return self.scope.ranges.get(fact, (0, facts.UNBOUNDED))[1]

    def needs(self, slot: int) -> bool:
        return self.scope.ranges.get(slot, (0, 0))[0] > 0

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
        basic = self.tables.service.basic_training if self.tables.options.basic_training else []
        served = self.whole_terms or self.scope.years[0] > 0
        if served and span.high < sum(gain.amount for gain in basic if gain.slot == span.fact):
            return f"basic training teaches {self.words.names[span.fact]} to everyone"
        return None

    def against_source(self, slot: int) -> str | None:
        name = self.words.names[slot]
        found = sources_by_slot(self.tables).get(slot, [])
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
        if least > 1 and (slot in self.once_only() or group == "honors"):
            return f"nobody has {name} twice"
        # A year gives at most one of each award, and a first year of basic training gives none.
        yearly = (*self.tables.titles.awards.values(), facts.MEDALS)
        takes_a_year = slot in yearly or (group == "school" and slot not in self.once_only())
        if takes_a_year and least > self.years_of_duty:
            return f"each takes a year of duty, and the want leaves {plural(self.years_of_duty, 'year')} for that"
        for branch in self.tables.elite:
            if slot == branch.terms and least >= self.most_terms:
                return f"nobody joins the {branch.name} before their second term"
        return None

    def commissioning(self) -> list[int]:
        """The slots of the special assignments that give a commission."""
        return [special.slot for special in self.tables.specials if special.commissions]

    def once_only(self) -> list[int]:
        schools = self.tables.schools
        courses = [school.commission.slot for school in schools if school.commission is not None]
        return [*(school.slot for school in schools), *courses, facts.HONORS, *self.commissioning()]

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
        spared = self.only_dead and self.tables.options.discharge
        return "nobody dies, since a failed survival throw is a discharge" if spared else None

    def against_schooling(self) -> str | None:
        """Schools exclude each other, and there is one way to a commission and one honor."""
        school_of: dict[int, str] = {}
        commissioned: list[int] = []
        for school in self.tables.schools:
            own = [school.slot, *(honors.slot for honors in school.honors if honors.slot >= 0)]
            course = [] if school.commission is None else [school.commission.slot]
            school_of |= dict.fromkeys(own + course, school.key)
            commissioned += own if school.commissions else course
        needed = [slot for slot in self.scope.ranges if slot >= 0 and self.needs(slot)]
        for pair in combinations(needed, 2):
            names = listed([self.words.names[slot] for slot in pair], "and")
            for one, other in (pair, pair[::-1]):
                if one in school_of and other in school_of and school_of[one] != school_of[other]:
                    return f"{names} cannot go together, since whoever gets into one school never tries the other"
                if self.words.groups[one] == self.words.groups[other] == "honors":
                    return f"{names} cannot go together, since a graduate has one honor at most"
                if one in commissioned and other in self.commissioning():
                    return f"{names} cannot go together, since each gives a commission"
        return None

    def against_branch(self, elite: Branch) -> str | None:
        needed = [need.fact for need in elite.needs if need.low > 0 and need.alternative is None]
        schools = [
            special for special in self.tables.specials if special.slot in needed and not elite.openers
        ]
        if not elite.needs and all(self.most(opener.slot) == 0 for opener in elite.openers):
            schools = elite.openers
        if barred := [school.name for school in schools if self.most(school.slot) == 0]:
            return f"the only way into the {elite.name} is through {listed(barred)}"
        terms = terms_before(elite)
        if self.most_terms < terms + self.whole_terms:
            return f"nobody joins the {elite.name} until they have served {plural(terms, 'term')}"
        return None

    def against_standing(self) -> str | None:
        """The elite branches, and each grade, take time to reach."""
        tables = self.tables
        open_to = {standing[facts.BRANCH] for standing in self.scope.standings}
        reasons = {branch.index: self.against_branch(branch) for branch in tables.elite}
        if all(reasons.get(index) for index in open_to):
            return reasons[min(open_to)]
        for branch in reversed(tables.elite):
            if self.needs(branch.served) and reasons[branch.index]:
                return reasons[branch.index]
        # A year of duty gives one grade at most, and joining another ladder may give its lowest.
        lifts = [
            branch.ladder.bottom - 1 for branch in tables.branches if self.most_terms >= terms_before(branch)
        ]
        promotions = min(grade % facts.OFFICER for grade in self.grades) - 1
        if promotions > self.years_of_duty + max(lifts):
            years = plural(self.years_of_duty, "year")
            return f"that rank takes {plural(promotions, 'promotion')}, at one a year, and the want leaves {years}"
        return None
