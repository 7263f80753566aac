"""A career sheet's tables, in the form that the procedure reads. `rules/` fills them from TOML."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from muster.engine.choices import COMMAND, COMMISSION, Choice, bit
from muster.engine.facts import SOC, TERM_YEARS
from muster.engine.log import Describe, Outcomes
from muster.engine.throws import AUTO, DM, NONE, Bound, Column, Gain, Roll, Stake, Throw

# Who may roll on a skill table.
ALL: Final = 0
ENLISTED: Final = 1
NCOS: Final = 2
OFFICERS: Final = 3
IN_COMMAND: Final = 4
ON_STAFF: Final = 5
ABOARD: Final = 6


class Honors:
    """A result of an honors throw. `slot` is -1 for one that is no honor."""

    def __init__(self, title: str, slot: i64, branch_dm: i64, choice: bool, edu: i64, cheating: bool) -> None:
        self.title = title
        self.slot = slot
        self.branch_dm = branch_dm
        self.choice_of_branch = choice
        self.edu = edu
        self.cheating = cheating


class Commission:
    """A graduate's try at a commission, which `choice` asks about. `slot` records that it was won."""

    def __init__(self, name: str, slot: i64, choice: Choice, throw: Throw) -> None:
        self.name = name
        self.slot = slot
        self.choice = choice
        self.throw = throw


class School:
    """A school before service, which takes a year for each of its `classes`. `slot` records a graduate.

    `in_text` is its name within a sentence. It `commissions` every graduate, or has a `commission` to try for.
    """

    def __init__(self, key: str, in_text: str, slot: i64, admission: Throw, classes: list[Gain]) -> None:
        self.key = key
        self.in_text = in_text
        self.slot = slot
        self.admission = admission
        self.classes = classes
        self.commissions = False
        self.commission: Commission | None = None
        self.edu: Roll | None = None
        # Every result that a graduate may have.
        self.honors: list[Honors] = []

    def records(self) -> list[int]:
        """The slots that only its graduates have."""
        honors: list[int] = [each.slot for each in self.honors if each.slot >= 0]
        return [self.slot, *honors, *([] if self.commission is None else [self.commission.slot])]

    def makes_officer(self, slot: i64) -> bool:
        """Whether a graduate with this one of its `records` has a commission."""
        return self.commissions or (self.commission is not None and self.commission.slot == slot)


class OneThrowSchool(School):
    """One throw decides the whole course, and another may give its one honor."""

    def __init__(
        self, key: str, in_text: str, slot: i64, admission: Throw, classes: list[Gain], success: Throw
    ) -> None:
        super().__init__(key, in_text, slot, admission, classes)
        self.success = success
        self.honors_throw: Throw | None = None


class Mark:
    """How one year at a school went."""

    def __init__(self, title: str, levels: i64, honors: i64, ejected: bool) -> None:
        self.title = title
        self.levels = levels
        self.honors = honors
        self.ejected = ejected


class YearlySchool(School):
    """Each year is rolled for a mark, and the marks count towards a standing."""

    def __init__(
        self, key: str, in_text: str, slot: i64, admission: Throw, classes: list[Gain], marks: Column[Mark]
    ) -> None:
        super().__init__(key, in_text, slot, admission, classes)
        self.marks = marks
        self.standings: Column[Honors] | None = None


class Post:
    """One result of a special assignment. It may promote, or let its holder choose the next assignment."""

    def __init__(self, name: str, slot: i64, promotes: bool, chooses: bool) -> None:
        self.name = name
        self.slot = slot
        self.promotes = promotes
        self.chooses = chooses


class Special:
    """A special assignment. It does whichever of these it has, in this order."""

    def __init__(self, key: str, name: str, slot: i64) -> None:
        self.key = key
        self.name = name
        self.slot = slot
        # Each is taught if its throw succeeds.
        self.lessons: list[Stake] = []
        # Its own table of skills, and the options of the sheet's skill tables that it rolls on.
        self.skills: Column[Gain] | None = None
        self.skill_tables: list[int] = []
        self.posts: Column[Post] | None = None
        self.soc: i64 = 0
        self.commissions = False
        # The index of a branch that offers a transfer, or -1.
        self.offer: i64 = -1
        self.offer_unless: Bound | None = None
        # Whether the year is served with another branch, which then offers a transfer.
        self.hosted = False

    def every_post(self) -> list[Post]:
        return [] if self.posts is None else list(dict.fromkeys(self.posts.cells))

    def records(self) -> list[int]:
        """The slots that count the years spent here."""
        return [self.slot, *(post.slot for post in self.every_post())]

    def teaches(self, tables: "list[SkillTable]") -> list[Gain]:
        """All that it may teach, but for the MOS column. `tables` are the sheet's."""
        gains = [lesson.gain for lesson in self.lessons]
        for column in [self.skills, *(tables[option].column for option in self.skill_tables)]:
            gains += [] if column is None else column.cells
        return gains


class Medal:
    """`margin` is the least by which the decoration throw is made. `standing` is its MEDAL_THIS_YEAR."""

    def __init__(self, key: str, slot: i64, margin: i64, standing: i64) -> None:
        self.key = key
        self.slot = slot
        self.margin = margin
        self.standing = standing


class SkillTable:
    """With no `column`, it is the MOS column of the branch that is served with."""

    def __init__(self, key: str, name: str, open_to: i64, column: Column[Gain] | None) -> None:
        self.key = key
        self.name = name
        self.open_to = open_to
        self.for_officers = open_to in (OFFICERS, IN_COMMAND, ON_STAFF)
        self.column = column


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

    def best_margin(self, tech_level: i64, heroics: i64) -> i64:
        """The most by which the decoration throw might be made."""
        if self.decoration.target in (AUTO, NONE):
            return 0 if self.decoration.target == AUTO else -1
        return (
            self.decoration.roll.highest(tech_level) + heroics * self.allows_heroics - self.decoration.target
        )


class Rank:
    def __init__(self, title: str, code: i64, soc: i64) -> None:
        self.title = title
        self.code = code
        self.soc = soc


class Ladder:
    """A ladder of ranks, with the tables that go with it.

    An officer who may choose the next assignment has `next_assignment`: command, staff, then `picks`.
    """

    def __init__(
        self,
        name: str,
        ranks: dict[int, Rank],
        bottom: i64,
        top_enlisted: i64,
        top_officer: i64,
        officer_specials: Column[Special],
        next_assignment: Choice,
        picks: list[Special],
        cash: Column[int],
        benefits: Column[Gain],
    ) -> None:
        self.name = name
        self.ranks = ranks
        self.bottom = bottom
        self.top_enlisted = top_enlisted
        self.top_officer = top_officer
        self.officer_specials = officer_specials
        self.next_assignment = next_assignment
        self.picks = picks
        self.cash = cash
        self.benefits = benefits
        self.by_grade = [ranks.get(grade, ranks[self.bottom]) for grade in range(max(ranks) + 1)]

    def rank(self, grade: i64) -> Rank:
        return self.by_grade[grade]


class Branch:
    """`served` is the slot that records service in it. `assignments` has None where the sheet has n/a.

    Nobody begins in an `elite` branch. It is joined on an offer, or by whoever meets all of its `needs`.
    """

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
        usual_assignment: Assignment | None,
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
        self.usual_assignment = usual_assignment
        self.elite = False
        self.needs: list[Bound] = []
        # The slot that counts the terms served here, or -1.
        self.terms: i64 = -1
        # The specials that earn its offer, the elite branch that it needs service in, and whether another needs it.
        self.openers: list[Special] = []
        self.through: Branch | None = None
        self.leads_on = False
        self.mos_skills = list({gain.slot: gain for gain in mos.cells if gain.slot > SOC}.values())

    def teaches(self, skill: i64) -> bool:
        return any(taught.slot == skill for taught in self.mos_skills)

    def terms_before(self) -> int:
        """The fewest terms that anyone serves before joining."""
        return self.elite + (self.through.terms_before() if self.through and not self.openers else 0)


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

    def pension_for(self, terms: i64) -> i64:
        if terms < self.pension_terms:
            return 0
        return self.pension + self.pension_per_term * (terms - self.pension_terms)


class Grant:
    """One roll of the social status table. If there is a `count` roll, it gives the number of dice."""

    def __init__(self, soc: i64, holding: i64, count: Roll | None, roll: Roll, times: i64) -> None:
        self.soc = soc
        self.holding = holding
        self.count = count
        self.roll = roll
        self.times = times


def open_tables(skill_tables: list[SkillTable], who: i64) -> i64:
    mask: i64 = 0
    for option, table in enumerate(skill_tables):
        if table.open_to == who:
            mask |= bit(option)
    return mask


class Service:
    """The tables of a year of service that all branches share. `medals` has the lowest first."""

    def __init__(
        self,
        basic_training: list[Gain],
        buck_dm: i64,
        nco: i64,
        senior_nco: i64,
        medals: list[Medal],
        wound_badges: list[str],
        skill_tables: list[SkillTable],
        enlisted_specials: Column[Special],
    ) -> None:
        self.basic_training = basic_training
        self.buck_dm = buck_dm
        self.nco = nco
        self.senior_nco = senior_nco
        self.medals = medals
        # With no medals, no throw is made by enough.
        self.least_margin: i64 = medals[0].margin if medals else NONE
        self.wound_badges = wound_badges
        self.skill_tables = skill_tables
        self.enlisted_specials = enlisted_specials
        # For each sort of soldier, a mask of the skill tables that are open to them.
        self.tables_for_all = open_tables(skill_tables, ALL)
        self.tables_for_enlisted = open_tables(skill_tables, ENLISTED)
        self.tables_for_ncos = open_tables(skill_tables, NCOS)
        self.tables_for_officers = open_tables(skill_tables, OFFICERS)
        self.tables_in_command = open_tables(skill_tables, IN_COMMAND)
        self.tables_on_staff = open_tables(skill_tables, ON_STAFF)
        self.tables_aboard = open_tables(skill_tables, ABOARD)
        self.mos_table: i64 = [table.column for table in skill_tables].index(None)

    def tables_on(self, duty: i64) -> i64:
        """Those for an officer in command or on the staff."""
        return self.tables_in_command if duty == COMMAND else self.tables_on_staff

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

    `awards` has each award's slot by its key, as a character lists them, and `award_names` the titles.
    `rights` and `serving_rights` are by SOC. A serving soldier has only those that need no roll.
    The engine has no words of its own: `wounds` names the badge for so many, and `describe` words an event.
    """

    def __init__(
        self,
        skills: list[int],
        possessions: list[int],
        schools: list[int],
        honors: list[int],
        awards: dict[str, int],
        award_names: dict[str, str],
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
        self.award_slots = list(awards.items())
        self.no_awards = dict.fromkeys(awards, 0)
        self.award_names = award_names
        self.wounds = wounds
        self.outcomes = Outcomes(describe)
        self.rights = rights
        self.serving_rights = serving_rights


class Heading:
    """What a sheet is called. `service` is what a recruit joins, within a sentence."""

    def __init__(self, key: str, name: str, service: str, usual_branch: str) -> None:
        self.key = key
        self.name = name
        self.service = service
        self.usual_branch = usual_branch


class Tables:
    """`branches` has the entry branches and then the elite ones. `choices` is by kind, and `names` by slot.

    The options of the path are the `schools`, and then `enlist`.
    """

    def __init__(
        self,
        heading: Heading,
        options: Options,
        names: list[str],
        choices: list[Choice],
        start_age: i64,
        characteristics: list[Roll],
        schools: list[School],
        enlistment: Throw,
        ladders: list[Ladder],
        branches: list[Branch],
        specials: list[Special],
        service: Service,
        term_end: TermEnd,
        mustering_out: MusteringOut,
        grants: list[Grant],
        titles: Titles,
    ) -> None:
        self.heading = heading
        self.options = options
        self.names = names
        self.choices = choices
        self.start_age = start_age
        self.characteristics = characteristics
        self.schools = schools
        self.enlist: i64 = len(schools)
        self.enlistment = enlistment
        self.branches = branches
        self.elite = [branch for branch in branches if branch.elite]
        self.ladders = ladders
        self.specials = specials
        self.service = service
        self.term_end = term_end
        self.mustering_out = mustering_out
        self.grants = grants
        self.titles = titles

    def every_choice(self) -> list[Choice]:
        """Every question that the sheet can ask. Several may share a name, as each ladder's does."""
        commissions = [school.commission.choice for school in self.schools if school.commission is not None]
        picks = [ladder.next_assignment for ladder in self.ladders[1:]]
        every = [choice for choice in self.choices if choice.kind != COMMISSION] + commissions + picks
        return sorted(every, key=lambda choice: choice.kind)

    def ends_term(self, age: i64) -> bool:
        """Counting from the starting age cuts short a first term begun at 19, 20 or 21."""
        return (age - self.start_age) % TERM_YEARS == 0
