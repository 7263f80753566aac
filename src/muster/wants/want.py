"""A want: its conditions, whether anyone could meet them, and how it steers the autopilot."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from muster.engine import facts
from muster.engine.aim import Aim
from muster.engine.chooser import Steering
from muster.engine.soldier import Soldier
from muster.errors import MusterError, is_control, printable, quoted
from muster.wants.conditions import Condition, typeset
from muster.wants.reading import MOST_CHARACTERS, Reading, Refusal, read_plain
from muster.wants.vocabulary import CareerRules, Span, Vocabulary

if TYPE_CHECKING:
    from muster.wants.scope import Scope


VETERAN = Condition("veteran", [Span(facts.STATUS, facts.VETERAN, facts.VETERAN)])
DEAD = Span(facts.STATUS, facts.DEAD, facts.DEAD)
SERVING = Span(facts.STATUS, facts.SERVING, facts.SERVING)


def read_want(text: str, words: Vocabulary) -> Reading:
    """Raises MusterError if the text is too long, has a word that cannot be used, or could mean two things."""
    if len(text) > MOST_CHARACTERS:
        raise MusterError(f"A want may be {MOST_CHARACTERS:,} characters at most.")
    if unseen := [char for char in text if is_control(char) and not char.isspace()]:
        raise MusterError(f"A want cannot hold the control character {quoted(unseen[0])}.")
    conditions = read_plain(text, words) if text else []
    if conditions is not None:
        return Reading(conditions, as_typed=True)
    # A plain want, like every DM, is read without these.
    from muster.wants.grammar import read_prose
    from muster.wants.lexicon import lexicon_of
    from muster.wants.stat_lines import parse_stat_line, read_stat_line

    text, lexicon = typeset(text), lexicon_of(words)
    line = parse_stat_line(text, lexicon)
    return read_stat_line(line, text, lexicon) if line else read_prose(text, lexicon)


def read_conditions(text: str, words: Vocabulary) -> list[Condition]:
    """The conditions of a want that may have nothing else, such as a post's."""
    reading = read_want(text, words)
    if reading.count or reading.name or reading.pronouns or reading.upp or reading.notes:
        raise MusterError(
            f"{quoted(text)} may hold conditions only, with no count, name, pronouns, note or UPP."
        )
    return reading.conditions


class Want:
    """The soldier that a user asked for.

    Attributes:
        text: The want as it was typed, on one line.
        reading: The same in plain words, which can be typed back. `parts` is a list of its parts.
        reworded: Whether the reading differs from what was typed, and so should be shown.
        counted: The reading with only what a life is tested for, which is the label of any figure.
        set_aside: The rest of the reading, which the dice do not decide, such as "the pronouns she/her".
        conditions: All that a life must meet, with `veteran` if no status was named.
        goals: The conditions other than the status.
        count: How many people it asks for, if it says. So too `name` and `pronouns`.
        notes: The referee's words to keep on the soldier. They are secret, so `open_text` is `text` without them.
        specialties: The specialty asked for, by skill.
        upp: For a stat line, the UPP that the life is to end with. `levels` has the same as numbers.
        lacking: What a stat line lists that the sheet does not have.
        obstacles: Why the sheet cannot give all of a stat line. Any other want is refused instead.
    """

    def __init__(
        self,
        text: str | None,
        rules: CareerRules,
        field: str = "want",
        check_tables: bool = True,
        offer: bool = True,
    ) -> None:
        """Reads a want.

        Args:
            text: The want, or None for any veteran.
            rules: The rules in force, whose words it may use.
            field: The argument that an error should blame.
            check_tables: Whether to refuse a want that the tables rule out, as well as one that contradicts itself.
            offer: Whether a refusal is to come with offers, which take a moment to work out.

        Raises:
            Refusal: The want cannot be read, or nobody could meet it.
        """
        if text is not None and not isinstance(text, str):
            raise MusterError(f'A want is text such as "officer, INT 9+", not {quoted(text)}.', field)
        self.rules = rules
        self.text = printable(" ".join((text or "").split()))
        self.check_tables = check_tables
        self.reworded = False
        self.obstacles: list[str] = []
        try:
            self.read(text or "")
            if self.goals or len(self.conditions) > 1 or self.conditions[0].spans == [DEAD]:
                self.scope = self.stat_line_scope() if self.upp else self.first_scope()
        except MusterError as error:
            read_as = f" The want was read as: {self.reading}." if self.reworded else ""
            refusal = error if isinstance(error, Refusal) else Refusal(complaint=f"{error}{read_as}")
            refusal.field, refusal.want = field, text or ""
            if offer:
                self.add_offers(refusal)
            raise refusal from None
        self.bounds = [condition.bound() for condition in self.conditions]

    def add_offers(self, refusal: Refusal) -> None:
        from muster.wants.offers import Mender

        def check(text: str) -> str:
            return Want(text, self.rules, check_tables=self.check_tables, offer=False).reading

        Mender(refusal, self.rules.words, read_want, check).add_offers()

    def read(self, text: str) -> None:
        reading = read_want(text, self.rules.words)
        self.reading = printable(" ".join(text.split()) if reading.as_typed else str(reading) or VETERAN.text)
        self.reworded = self.reading.casefold() != self.text.casefold()
        self.parts = reading.parts(reading.conditions)
        self.count, self.name, self.pronouns = reading.count, reading.name, reading.pronouns
        self.specialties, self.upp = reading.specialties, reading.upp
        self.notes, reading.notes = "\n".join(reading.notes), []
        self.open_text = printable(str(reading)) if self.notes else self.text
        statuses = [span for each in reading.conditions for span in each.spans if span.fact == facts.STATUS]
        self.serving = SERVING in statuses
        self.levels = [int(digit, 16) for digit in self.upp or ""]
        # Level 0 in a skill is no more than any life has.
        self.lacking = [each for each in reading.foreign if not each.endswith((" 0", "-0"))]
        exact = [
            Condition(f"{facts.SLOT_NAMES[slot]} = {level}", [Span(slot, level, level)])
            for slot, level in enumerate(self.levels)
        ]
        self.conditions = exact + reading.conditions + ([] if statuses else [VETERAN])
        self.goals = [each for each in self.conditions if not each.only(facts.STATUS)]
        tested = Reading(reading.conditions, upp=reading.upp, after_list=reading.after_list)
        self.counted = self.reading if reading.as_typed else printable(str(tested) or VETERAN.text)
        aside = [
            *([f"the number of people ({self.count:,})"] if self.count and self.count > 1 else []),
            *([f"the name {self.name}"] if self.name else []),
            *([f"the pronouns {self.pronouns}"] if self.pronouns else []),
            *(f"the specialty {specialty}" for specialty in self.specialties.values()),
            *(["the note"] if self.notes else []),
        ]
        self.set_aside = [printable(each) for each in aside + self.lacking]

    @cached_property
    def scope(self) -> Scope:
        """Worked out when first needed, which for a plain roll is never."""
        return self.scope_of(self.conditions)

    def scope_of(self, conditions: list[Condition]) -> Scope:
        from muster.wants.scope import Limits, Scope

        scope = Scope(conditions, self.rules, self.serving)
        if self.check_tables:
            Limits(scope).check()
        return scope

    def first_scope(self) -> Scope:
        """Prose that names no status, and an age that no veteran has, asks for a serving soldier."""
        from muster.wants.scope import MidTerm

        try:
            return self.scope_of(self.conditions)
        except MidTerm:
            if not self.reworded or self.conditions[-1] is not VETERAN:
                raise
        self.read(f"{self.reading}, serving")
        return self.scope_of(self.conditions)

    def stat_line_scope(self) -> Scope:
        """A line that names no status is a veteran's, unless only a serving soldier fits it."""
        scope = self.nearest_scope()
        if self.obstacles and self.conditions[-1] is VETERAN:
            serving = f"{self.reading}, serving"
            if len(serving) <= MOST_CHARACTERS and not Want(serving, self.rules, offer=False).obstacles:
                self.read(serving)
                self.obstacles = []
                return self.nearest_scope()
        return scope

    def nearest_scope(self) -> Scope:
        """A stat line is never refused for a clash. It steers by as many of its conditions as go together."""
        kept: list[Condition] = []
        scope = self.scope_of(kept)
        # The search meets the UPP by choosing where to start, so that needs no steering.
        others = self.conditions[len(self.levels) :]
        for condition in sorted(others, key=lambda each: not each.only(facts.STATUS)):
            try:
                scope = self.scope_of([*kept, condition])
                kept.append(condition)
            except MusterError as error:
                self.obstacles.append(str(error))
        return scope

    def stops(self) -> tuple[int, int]:
        """The years in which a serving soldier may be stopped, or -1 for a whole life."""
        if not self.serving:
            return -1, -1
        low, high = self.scope.years
        usual = self.rules.tables.options.last_year
        asked = self.scope.most(facts.YEARS) < facts.MOST_TERMS * facts.TERM_YEARS
        last = high if asked else min(high, max(usual, low + facts.TERM_YEARS * 2 - 1))
        return max(low, min(high, 1)), last

    def aim(self) -> Steering | None:
        """A status never steers, though a soldier who is to be stopped while serving stays in."""
        if not self.goals and not self.serving:
            return None
        limit = self.rules.words.limit
        # Either side of an `or` is worth working towards.
        lows = {span.fact: span.low for each in self.scope.goals for span in each.spans if span.fact >= 0}
        lows |= {fact: low for fact, (low, _) in self.scope.ranges.items()}
        floors = {fact: low for fact, low in lows.items() if low > limit(fact)[0]}
        ceilings = {fact: high for fact, (_, high) in self.scope.ranges.items() if high < limit(fact)[1]}
        grades = self.scope.allows(facts.GRADE)
        floors[facts.GRADE], ceilings[facts.GRADE] = min(grades), max(grades) or facts.UNBOUNDED
        branches = self.scope.allows(facts.BRANCH) - {-1}
        mask = sum(1 << index for index in branches or range(len(self.rules.tables.branches)))
        # Cash comes only at the end, so being short of it is no reason to stay.
        goals = [
            each.bound()
            for each in self.scope.goals
            if not any(span.fact in (facts.CASH, facts.STATUS) for span in each.spans)
        ]
        return Steering(Aim(self.rules.tables, goals, floors, ceilings, mask))

    def missed_by(self, soldier: Soldier) -> list[str]:
        """The conditions that a life fails, and whatever a stat line has that no life could."""
        missed = [each.text for each in self.conditions if not soldier.meets(each.bound())]
        return [printable(text) for text in [*missed, *self.lacking]]
