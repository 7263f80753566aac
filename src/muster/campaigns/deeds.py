"""Making what happened at the table part of one person's record: by an order if it can be, or else beside the life."""

from collections.abc import Callable
from typing import cast

from muster.campaigns.edits import Edit, read_gain
from muster.campaigns.happenings import fortunes, gains, other_awards, partings
from muster.campaigns.sparing import spare
from muster.campaigns.units.diary import happening
from muster.errors import MusterError, printable, quoted
from muster.generate.marine_roll import with_incidents
from muster.generate.order_parser import OrderRefused
from muster.generate.replay import check_replays, live_on
from muster.model.diary import Happening, HappeningCode
from muster.model.life import Life, Order, OrderKind
from muster.model.marine import Marine
from muster.model.member import Member, status_of, years_served
from muster.model.person import Fate, Incident, IncidentKind
from muster.rules.rulebook import Rules

# How each deed reads in "Ada cannot ...".
CANNOT = {
    "spared": "be spared",
    "returned": "return",
    "wounded": "be wounded",
    "gain": "gain that",
    "commission": "be commissioned",
    "promote": "be promoted",
    "demote": "be demoted",
    "transfer": "transfer",
    "missing": "go missing",
    "discharge": "be discharged",
    "killed": "be killed",
}
RANK_CODES: dict[IncidentKind, HappeningCode] = {
    "promote": "promoted",
    "demote": "demoted",
    "commission": "commissioned",
}
MOST_INCIDENTS = 1000


def obstacle(person: Member, deed: str) -> str | None:
    """What rules a deed out for this person, whatever the dice."""
    status = status_of(person)
    if status == "unfinished":
        return "their career is still being played"
    if deed == "spared":
        return None if status == "dead" else "they are not dead"
    if isinstance(person, Marine) and deed in ("gain", "transfer"):
        return "the Marine sheet has no skills, medals, cash or branches. A --note can record it"
    if status == "dead":
        return None if deed == "gain" else "they are dead"
    if deed == "returned":
        return None if person.fate == "missing" else "they are not missing"
    if deed == "missing" and (person.fate == "missing" or person.left):
        return "they are missing already" if person.fate == "missing" else "they have left the unit"
    if deed == "transfer" and person.fate == "missing":
        return "they are missing"
    if deed == "discharge" and person.fate == "discharged":
        return "they have been discharged already"
    # A veteran can still be paid off by a unit of veterans.
    is_hired = (
        deed == "discharge" and person.post is not None and (not person.left or person.fate == "missing")
    )
    if status != "serving" and deed in (*RANK_CODES, "transfer", "discharge") and not is_hired:
        return "they are not serving"
    return None


class Deeds:
    """One person in the course of an edit.

    Attributes:
        person: Their record so far.
        happenings: What the diary is to say of them.
        fits_post: Whether someone who is spared could have their post back with the rank that they end up with.
    """

    def __init__(
        self, person: Member, edit: Edit, rules: Rules, fits_post: Callable[[Life], bool] = lambda life: True
    ) -> None:
        self.person = person
        self.edit = edit
        self.rules = rules
        self.fits_post = fits_post
        self.happenings: list[Happening] = []

    def carry_out(self) -> None:
        """Raises MusterError if any of the edit's deeds is not possible."""
        for deed in self.edit.deeds():
            reason = obstacle(self.person, deed)
            try:
                if reason is None:
                    self.do(deed)
            except OrderRefused as refusal:
                reason = refusal.reason
            if reason is not None:
                raise MusterError(f"{printable(self.person.name)} cannot {CANNOT[deed]}: {reason}.", deed)

    def do(self, deed: str) -> None:
        person, edit = self.person, self.edit
        has_years = isinstance(person, Life) and person.character.status == "serving"
        match deed:
            case "spared" if person.fate:
                self.beside_the_life("spare", None, "spared")
            case "spared":
                self.happenings.append(happening("spared", person))
                self.become(spare(self.replaying(), self.rules, edit.why, self.fits_post))
            case "returned":
                self.beside_the_life("return", None, "returned")
            case "missing":
                self.beside_the_life("missing", "missing", "missing")
            case "killed" | "discharge" if has_years:
                self.person = person.replace(fate=None)
                self.order("kill" if deed == "killed" else "discharge")
            case "killed":
                self.beside_the_life("kill", "killed", "killed")
            case "discharge":
                self.beside_the_life("discharge", "discharged", "discharged")
            case "wounded":
                self.wound(int(edit.wounded))
            case "gain":
                for text in edit.gain:
                    self.gain(text)
            case "transfer":
                self.order("transfer", edit.transfer)
            case "commission" | "promote" | "demote":
                self.change_rank(deed, int(getattr(edit, deed)))

    def wound(self, times: int) -> None:
        if isinstance(self.person, Life):
            self.order("gain", "wounds", times)
            return
        for _ in range(times):
            self.add_incident("wound")
        wounds = sum(incident.do == "wound" for incident in self.person.incidents)
        self.happenings.append(happening("wounded", self.person, amount=wounds))

    def gain(self, text: str) -> None:
        what, amount = read_gain(text, self.rules)
        skills = self.person.character.skills if isinstance(self.person, Life) else {}
        level = skills.get(what, 0)
        if what in self.rules.skills and level < -amount:
            # A sheet writes a level that way, so it is likely to be a slip.
            has = f"level {level}" if level else "none"
            reason = (
                f'{quoted(text)} takes away, and they have {has}. To reach it, use "{what}+{-amount - level}"'
            )
            raise OrderRefused("", reason)
        self.order("gain", what, amount)

    def change_rank(self, deed: IncidentKind, times: int) -> None:
        before = self.person
        if isinstance(before, Life):
            self.order(cast(OrderKind, deed), times=times)
            return
        incidents = [self.add_incident(deed) for _ in range(times)]
        after = with_incidents(before, incidents, self.rules)
        self.person = after.replace(incidents=self.person.incidents)
        self.happenings.append(happening(RANK_CODES[deed], before, after.rank, after.seniority))

    def add_incident(self, deed: IncidentKind) -> Incident:
        if len(self.person.incidents) >= MOST_INCIDENTS:
            raise OrderRefused("", f"a record holds {MOST_INCIDENTS:,} incidents at most")
        incident = Incident(deed, self.edit.why or "")
        self.person = self.person.replace(incidents=[*self.person.incidents, incident])
        return incident

    def beside_the_life(self, deed: IncidentKind, fate: Fate | None, code: HappeningCode) -> None:
        self.add_incident(deed)
        self.person = self.person.replace(fate=fate)
        self.happenings.append(happening(code, self.person, amount=years_served(self.person)))

    def order(
        self, deed: OrderKind, what: str | None = None, amount: int | None = None, times: int = 1
    ) -> None:
        """Add an order at the life's present."""
        life = self.replaying()
        served = life.character.years
        year = served if life.character.status == "serving" else None
        orders = [Order(year, deed, what, amount, self.edit.why)] * times
        after = live_on(life, self.rules, seed=f"{life.id}, {deed} in year {served}", orders=orders)
        self.become(after)
        if deed == "gain":
            self.happenings += [*gains(life, after), *other_awards(life, after)]

    def replaying(self) -> Life:
        """The person's life, unless it no longer replays."""
        assert isinstance(self.person, Life)
        try:
            check_replays(self.person, self.rules)
        except MusterError as error:
            raise MusterError(
                f"{error} So it cannot take orders, though it still takes names and notes."
            ) from None
        return self.person

    def become(self, after: Life) -> None:
        """Keep a later state of the life, and what the diary is to say of it."""
        assert isinstance(self.person, Life)
        self.happenings += [*fortunes(self.person, after), *partings(self.person, after)]
        self.person = after
