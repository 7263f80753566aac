"""The whole sheet, with the options and the tables that all branches share."""

from mypy_extensions import i64

from muster.engine.facts import TERM_YEARS
from muster.engine.sheet.branches import Branch
from muster.engine.sheet.choices import Choice
from muster.engine.sheet.gains import Gain
from muster.engine.sheet.leaving import Grant, MusteringOut, TermEnd
from muster.engine.sheet.rolls import Column, Roll, Throw
from muster.engine.sheet.schools import Academy, College, Special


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
    def __init__(self, values: dict[str, object], tech_level: i64, max_terms: i64) -> None:
        self.tech_level = tech_level
        self.max_terms = max_terms
        self.discharge = values["failed_survival"] == "discharge"
        self.draft = values["failed_enlistment"] == "draft"
        self.basic_training = values["basic_training"] is True
        self.cross_training_mos = values["cross_training"] == "mos"
        self.lasting_offers = values["transfer_offers"] == "career"
        self.ageing = values["ageing"] is True
        self.pension = values["pension"] is True


class Titles:
    """What a finished character lists: the slots of each sort, and the names that no slot has.

    `rights` and `serving_rights` are by SOC. A serving soldier has only those that need no roll.
    """

    def __init__(
        self,
        skills: list[int],
        possessions: list[int],
        schools: list[int],
        honors: list[int],
        awards: dict[str, str],
        rights: list[list[str]],
        serving_rights: list[list[str]],
    ) -> None:
        self.skills = skills
        self.possessions = possessions
        self.schools = schools
        self.honors = honors
        self.awards = awards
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
