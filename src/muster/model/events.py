"""One entry of a life's log: its facts, and their words."""

from typing import Any, Literal, NoReturn

from muster.model.record import Data

Stage = Literal["before service", "year", "end of term", "after service"]
# fmt: off
Kind = Literal[
    "roll", "choice", "milestone", "duty", "posting", "combat", "school", "wound", "death", "medal",
    "promotion", "skill", "change", "benefit", "order",
]
# Saves hold these, so a code never changes its name or its meaning. wording.py shows what each one carries.
Code = Literal[
    "chose", "unknown", "rolled", "made", "missed", "characteristic", "changed", "unchanged", "skill",
    "refused_by_college", "refused_by_academy", "admitted", "dropped_out", "graduated_college", "rotc",
    "academy_year", "ejected", "cheated", "no_honors", "honors", "graduated_academy", "enlisted", "drafted",
    "turned_away", "refused_by_branch", "refused_by_all", "joined", "basic_training", "unit_duty",
    "command", "staff", "special_duty", "school", "aide_or_attache", "aide", "attache", "hosted", "posting",
    "combat", "unhurt", "wounded", "wounded_out", "killed", "medal", "promoted", "commissioned",
    "refused_reenlistment", "must_reenlist", "may_reenlist", "term_limit", "refused_by_guards", "cash",
    "possession", "already_owned", "number_of_dice", "children", "acres_may_buy", "acres_granted", "income",
    "table", "demoted", "order_assign", "order_table", "order_spare", "order_promote", "order_demote",
    "order_commission", "order_transfer", "order_gain", "order_kill", "order_discharge", "over_threshold",
    "within_threshold", "officer_column", "nco_column", "marine_rank", "skill_lost", "order_reduce",
    "order_dismiss",
]
# fmt: on


class SharedList(list[Any]):
    """A list that many events hold, since making each its own takes longer than living the life."""

    __slots__ = ()

    def refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("Other events share this list. Give the event a new one instead.")

    append = extend = insert = remove = pop = clear = sort = reverse = refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse

    def __reduce__(self) -> tuple[type, tuple[list[Any]]]:
        return list, (list(self),)


class Event(Data, omit_defaults=True, gc=False):
    """A throw, a choice, an order, or a result that needed no dice.

    `label`, `outcome` and the reasons for DMs are words for people, and may change. The rest are facts.

    Attributes:
        label: The name of the throw or the choice, if it is one.
        dice: The faces rolled. Like `dms`, it may be shared with other events, so it cannot be changed in place.
        dms: Each DM that applied, as its reason and its amount.
        target: What a throw needed.
        kind: The sort of outcome, for display.
        outcome: What came of it, in words.
        code: What came of it, as a name that never changes, such as "wounded".
        what: The skill, rank, branch, assignment or medal concerned, as the rules name it.
        amount: The number concerned, such as a skill's new level or the credits gained.
        why: For an order, the referee's reason.
    """

    stage: Stage
    term: int
    year: int
    label: str
    dice: list[int]
    dms: list[tuple[str, int]]
    target: int | None
    kind: Kind
    outcome: str
    code: Code
    what: str | None = None
    amount: int | None = None
    why: str | None = None
