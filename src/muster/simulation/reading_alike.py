"""Reading a want so that both sides of a comparison count the same thing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from muster.engine import facts
from muster.errors import MusterError
from muster.rulebook.rules import Rules
from muster.simulation.carrying import NO_RANK, carried, ranks_in
from muster.text.quoting import quoted
from muster.wants.conditions import Condition, read_condition
from muster.wants.vocabulary import Span, grade_name
from muster.wants.want import Want

SIDES = ("A", "B")


class Borrowed(Want):
    """A want that only the other side can read. `unknown` has the conditions that this side has no word for."""

    def __init__(self, original: Want, rules: Rules) -> None:
        self.original = original
        self.unknown: list[str] = []
        super().__init__(original.text, rules, check_tables=False)

    def read(self, text: str) -> None:
        original = self.original
        self.reading, self.reworded = original.reading, original.reworded
        self.counted, self.set_aside = original.counted, original.set_aside
        self.serving, self.upp, self.lacking = original.serving, None, original.lacking
        self.conditions = [self.own(condition) for condition in original.conditions]
        self.goals = [each for each in self.conditions if not each.only(facts.STATUS)]
        self.unknown = self.unknown or [text]

    def own(self, condition: Condition) -> Condition:
        try:
            return read_condition(condition.text, self.rules.words)
        except MusterError:
            self.unknown.append(condition.text)
            return carried(condition, self.original.rules, self.rules)


@contextmanager
def naming_the_side(place: int, sides: list[Rules], field: str) -> Iterator[None]:
    try:
        yield
    except MusterError as error:
        if len(sides) == 1:
            raise
        raise MusterError(f"Under {SIDES[place]}'s rules: {error}", field) from None


def read_alike(text: str | None, sides: list[Rules], field: str) -> list[Want]:
    """The want under each of one or two sets of rules. Raises MusterError if the two would count different things."""
    if len(sides) == 1:
        return [Want(text, sides[0], field)]
    wants: dict[int, Want] = {}
    errors: dict[int, MusterError] = {}
    for place, rules in enumerate(sides):
        try:
            # A want may be impossible on one side only.
            wants[place] = Want(text, rules, field, check_tables=False)
        except MusterError as error:
            errors[place] = error
    if not wants:
        if str(errors[0]) == str(errors[1]):
            raise errors[0]
        raise MusterError(f"Under A's rules: {errors[0]} Under B's rules: {errors[1]}", field)
    for place in errors:
        with naming_the_side(place, sides, field):
            wants[place] = Borrowed(wants[1 - place], sides[place])
    if not (means_the_same(wants[0], wants[1]) or means_the_same(wants[1], wants[0])):
        raise MusterError(
            f"A reads {quoted(wants[0].text)} as {spelt_out(wants[0])}, but B reads it as {spelt_out(wants[1])}. "
            "A comparison must count the same thing on both sides, so write the one that you mean, "
            "and give a rank by its grade.",
            field,
        )
    return [wants[0], wants[1]]


def means_the_same(want: Want, other: Want) -> bool:
    """Whether the first want, carried to the other's rules, is the other."""

    def meaning(each: Want) -> set[tuple[Span, ...]]:
        return {tuple(carried(condition, each.rules, other.rules).spans) for condition in each.conditions}

    with suppress(MusterError):
        return meaning(want) == meaning(other)
    return False


def spelt_out(want: Want) -> str:
    """With grades for titles, so that either side would read it the same."""
    conditions = [
        grades_of(each, want.rules) if each.only(facts.GRADE, facts.RANK) else each.text
        for each in want.goals
    ]
    groups = dict.fromkeys(want.rules.words.group_of(span.fact) for each in want.goals for span in each.spans)
    return f'"{", ".join(conditions)}" ({" and ".join(groups)})' if conditions else "anyone"


def grades_of(condition: Condition, rules: Rules) -> str:
    codes = {code for span in condition.spans for code in ranks_in(span, rules)} - {NO_RANK}
    if not codes:
        return condition.text
    grades = {code % facts.GUARDS_TITLE for code in codes}
    firsts = sorted(grade for grade in grades if grade - 1 not in grades)
    lasts = sorted(grade for grade in grades if grade + 1 not in grades)
    text = " or ".join(
        grade_name(first) if first == last else f"{grade_name(first)}-{grade_name(last)}"
        for first, last in zip(firsts, lasts, strict=True)
    )
    return f"{rules.tables.guards.name}, {text}" if min(codes) > facts.GUARDS_TITLE else text
