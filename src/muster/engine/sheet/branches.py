"""The branches, with their assignments and their ladders of ranks."""

from mypy_extensions import i64

from muster.engine.facts import SOC
from muster.engine.sheet.choices import Choice
from muster.engine.sheet.gains import Gain
from muster.engine.sheet.rolls import Column, Throw
from muster.engine.sheet.schools import Special


class Assignment:
    """A unit assignment, as one branch resolves it."""

    def __init__(
        self,
        index: i64,
        name: str,
        combat: bool,
        aboard: bool,
        survival: Throw,
        decoration: Throw,
        promotion: Throw,
        skills: Throw,
    ) -> None:
        self.index = index
        self.name = name
        self.combat = combat
        self.aboard = aboard
        self.survival = survival
        self.decoration = decoration
        self.promotion = promotion
        self.skills = skills


class Rank:
    def __init__(self, title: str, code: i64, soc: i64) -> None:
        self.title = title
        self.code = code
        self.soc = soc


class Ladder:
    """What differs between the Line and the Guards. An aide's choice is command, staff, then `aide_picks`."""

    def __init__(
        self,
        ranks: dict[int, Rank],
        bottom: i64,
        top_enlisted: i64,
        top_officer: i64,
        officer_specials: Column[Special],
        aide_choice: Choice,
        aide_picks: list[Special],
        cash: Column[int],
        benefits: Column[Gain],
    ) -> None:
        self.ranks = ranks
        self.bottom = bottom
        self.top_enlisted = top_enlisted
        self.top_officer = top_officer
        self.officer_specials = officer_specials
        self.aide_choice = aide_choice
        self.aide_picks = aide_picks
        self.cash = cash
        self.benefits = benefits
        self.by_grade = [ranks.get(grade, ranks[self.bottom]) for grade in range(max(ranks) + 1)]

    def rank(self, grade: i64) -> Rank:
        return self.by_grade[grade]


class Branch:
    """`served` is the slot that records service in it. `assignments` has None where the sheet has n/a."""

    def __init__(
        self,
        index: i64,
        key: str,
        name: str,
        served: i64,
        ladder: Ladder,
        selection: Throw,
        mos: Column[Gain],
        general: Column[int],
        units: Column[Assignment],
        assignments: list[Assignment | None],
        garrison: Assignment | None,
    ) -> None:
        self.index = index
        self.key = key
        self.name = name
        self.served = served
        self.ladder = ladder
        self.selection = selection
        self.mos = mos
        self.general = general
        self.units = units
        self.assignments = assignments
        self.garrison = garrison
        self.mos_skills = list({gain.slot: gain for gain in mos.cells if gain.slot > SOC}.values())

    def teaches(self, skill: i64) -> bool:
        return any(taught.slot == skill for taught in self.mos_skills)
