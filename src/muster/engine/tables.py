"""A career sheet's tables, in the form that the procedure reads. `rules/` fills them from TOML."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from muster.engine.choices import Choice
from muster.engine.facts import SOC, TERM_YEARS
from muster.engine.log import Describe
from muster.engine.throws import AUTO, DM, NONE, Column, Gain, Roll, Stake, Throw

# The kinds of special assignment.
SCHOOL: Final = 0
SPECIALIST_SCHOOL: Final = 1
CROSS_TRAINING: Final = 2
COMMANDO_SCHOOL: Final = 3
OCS: Final = 4
AIDE_ATTACHE: Final = 5


class Honors:
    """A result of an honors throw. `slot` is -1 for one that is no honor."""

    def __init__(self, title: str, slot: i64, branch_dm: i64, choice: bool, edu: i64, cheating: bool) -> None:
        self.title = title
        self.slot = slot
        self.branch_dm = branch_dm
        self.choice_of_branch = choice
        self.edu = edu
        self.cheating = cheating


class College:
    def __init__(
        self,
        admission: Throw,
        success: Throw,
        classes: list[Gain],
        rotc: Throw,
        honors_throw: Throw,
        honors: Honors,
        edu: Roll,
    ) -> None:
        self.admission = admission
        self.success = success
        self.classes = classes
        self.rotc = rotc
        self.honors_throw = honors_throw
        self.honors = honors
        self.edu = edu


class AcademyYear:
    def __init__(self, title: str, levels: i64, honors: i64, ejected: bool) -> None:
        self.title = title
        self.levels = levels
        self.honors = honors
        self.ejected = ejected


class Academy:
    def __init__(
        self,
        admission: Throw,
        classes: list[Gain],
        success: Column[AcademyYear],
        honors: Column[Honors],
        edu: Roll,
    ) -> None:
        self.admission = admission
        self.classes = classes
        self.success = success
        self.honors = honors
        self.edu = edu


class Special:
    """A special assignment. A school teaches each of its `lessons` whose throw succeeds."""

    def __init__(self, key: str, name: str, slot: i64, kind: i64, lessons: list[Stake]) -> None:
        self.key = key
        self.name = name
        self.slot = slot
        self.kind = kind
        self.lessons = lessons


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
        self.allows_heroics = survival.target != AUTO and decoration.target != NONE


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


class AgeBand:
    def __init__(self, age: i64, losses: list[Stake]) -> None:
        self.age = age
        self.losses = losses


class TermEnd:
    """`ageing` has the oldest band first."""

    def __init__(self, ageing: list[AgeBand], reenlistment: Throw, mandatory: i64) -> None:
        self.ageing = ageing
        self.reenlistment = reenlistment
        self.mandatory = mandatory


class MusteringOut:
    def __init__(
        self,
        per_term: i64,
        extra_rolls: list[DM],
        cash_rolls: i64,
        pension_terms: i64,
        pension: i64,
        pension_per_term: i64,
    ) -> None:
        self.per_term = per_term
        self.extra_rolls = extra_rolls
        self.cash_rolls = cash_rolls
        self.pension_terms = pension_terms
        self.pension = pension
        self.pension_per_term = pension_per_term


class Grant:
    """One roll of the social status table. If there is a `count` roll, it gives the number of dice."""

    def __init__(self, soc: i64, holding: i64, count: Roll | None, roll: Roll, times: i64) -> None:
        self.soc = soc
        self.holding = holding
        self.count = count
        self.roll = roll
        self.times = times


class Service:
    """The tables of a year of service that all branches share. `skill_tables` has None for the MOS table."""

    def __init__(
        self,
        basic_training: list[Gain],
        buck_dm: i64,
        nco: i64,
        senior_nco: i64,
        dsm_margin: i64,
        vsm_margin: i64,
        cs_margin: i64,
        wound_badges: list[str],
        skill_tables: list[Column[Gain] | None],
        enlisted_specials: Column[Special],
        specialist_school: Column[Gain],
        attache: Column[bool],
        attache_soc: i64,
    ) -> None:
        self.basic_training = basic_training
        self.buck_dm = buck_dm
        self.nco = nco
        self.senior_nco = senior_nco
        self.dsm_margin = dsm_margin
        self.vsm_margin = vsm_margin
        self.cs_margin = cs_margin
        self.wound_badges = wound_badges
        self.skill_tables = skill_tables
        self.enlisted_specials = enlisted_specials
        self.specialist_school = specialist_school
        self.attache = attache
        self.attache_soc = attache_soc

    def wound_badge(self, wounds: i64) -> str:
        return self.wound_badges[wounds - self.palms(wounds) - 1]

    def palms(self, wounds: i64) -> i64:
        """One for each wound past the last badge."""
        return max(wounds - len(self.wound_badges), 0)


class Options:
    def __init__(self, values: dict[str, object], tech_level: i64, max_terms: i64, heroics: i64) -> None:
        self.tech_level = tech_level
        self.max_terms = max_terms
        # The most service years that a soldier within the term limit can have and still be serving.
        self.last_year: i64 = max_terms * TERM_YEARS - 1
        self.discharge = values["failed_survival"] == "discharge"
        self.draft = values["failed_enlistment"] == "draft"
        self.basic_training = values["basic_training"] is True
        self.cross_training_mos = values["cross_training"] == "mos"
        self.lasting_offers = values["transfer_offers"] == "career"
        self.ageing = values["ageing"] is True
        self.pension = values["pension"] is True
        self.drop_lowest = values["upp_dice"] == "3D drop lowest"
        self.skill_cap = values["skill_cap"] is True
        self.heroics = heroics


class Titles:
    """What a finished character lists: the slots of each sort, and the names that no slot has.

    `rights` and `serving_rights` are by SOC. A serving soldier has only those that need no roll.
    The engine has no words of its own: `wounds` names the badge for so many, and `describe` words an event.
    """

    def __init__(
        self,
        skills: list[int],
        possessions: list[int],
        schools: list[int],
        honors: list[int],
        awards: dict[str, str],
        wounds: Callable[[int], str],
        describe: Describe,
        rights: list[list[str]],
        serving_rights: list[list[str]],
    ) -> None:
        self.skills = skills
        self.possessions = possessions
        self.schools = schools
        self.honors = honors
        self.awards = awards
        self.wounds = wounds
        self.describe = describe
        self.rights = rights
        self.serving_rights = serving_rights


class Tables:
    """`branches` ends with the Grenadiers and the Guards. `choices` is by kind, and `names` by slot."""

    def __init__(
        self,
        options: Options,
        names: list[str],
        choices: list[Choice],
        start_age: i64,
        characteristics: list[Roll],
        college: College,
        academy: Academy,
        enlistment: Throw,
        branches: list[Branch],
        service: Service,
        term_end: TermEnd,
        mustering_out: MusteringOut,
        grants: list[Grant],
        titles: Titles,
    ) -> None:
        self.options = options
        self.names = names
        self.choices = choices
        self.start_age = start_age
        self.characteristics = characteristics
        self.college = college
        self.academy = academy
        self.enlistment = enlistment
        self.branches = branches
        self.grenadiers = branches[-2]
        self.guards = branches[-1]
        self.service = service
        self.term_end = term_end
        self.mustering_out = mustering_out
        self.grants = grants
        self.titles = titles

    def ends_term(self, age: i64) -> bool:
        """Counting from the starting age cuts short a first term begun at 19, 20 or 21."""
        return (age - self.start_age) % TERM_YEARS == 0
