"""A campaign in the middle of a change. A unit is a campaign, and a person alone is treated as one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from textwrap import shorten
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, cast, get_args

from muster.arguments import no_progress
from muster.campaigns.account import summary_of
from muster.campaigns.seating import Occasion, Seating, Succession, redrawn
from muster.english import capitalised
from muster.errors import MusterError, printable, quoted
from muster.flavour.details import refresh_details
from muster.model.campaign import Campaign, Unit
from muster.model.diary import ABSENCES, DiaryEntry, Effect
from muster.model.document import Saved
from muster.model.member import AnyMember, Member, is_present, years_served
from muster.model.person import Leaving
from muster.model.record import FORMAT, Seed
from muster.model.secrets import AnySaved
from muster.rules.rulebook import stored_rules

if TYPE_CHECKING:
    from muster.campaigns.recruits import Depot, Searching

LONGEST_LABEL = 160
MOST_ENTRIES = 100_000
# Someone who left in one of these ways has a post to come back to.
EXPECTED_BACK = ("killed", *ABSENCES)
LEAVING = get_args(Leaving)
# After any of these, the posts of the person's unit are settled again.
UNSETTLING = {*LEAVING, "promoted", "demoted", "reduced", "commissioned"}


class Changed(NamedTuple, Generic[AnySaved]):
    """The result of a change. The record that it was made from is as it was.

    Attributes:
        saved: The new person, unit or campaign.
        entries: What happened. A campaign's diary ends with the same entries.
        label: One line on what was done. It never holds a note, a detail's text or a secret entry's.
    """

    saved: AnySaved
    entries: list[DiaryEntry]
    label: str


def label_of(*parts: str) -> str:
    return capitalised(
        shorten(printable("; ".join(filter(None, parts))), LONGEST_LABEL, placeholder=" [...]")
    )


def checked_campaign(saved: Saved) -> Campaign:
    if not isinstance(saved, Campaign):
        what = (
            f"{printable(saved.name)} is one person" if isinstance(saved, Member) else f"Not {quoted(saved)}"
        )
        raise MusterError(f"{what}: this works on a unit or a campaign.", "campaign")
    return saved


def campaign_of_one(person: Member) -> Campaign:
    present = person.details.present if person.details else None
    return Campaign(
        format=FORMAT, ruleset=person.ruleset, name=person.name, seed=person.seed, rules=person.rules,
        years=years_served(person), present=present, people=[person],
    )  # fmt: skip


class Draft:
    """A working copy. What it is made from never changes, and `finish` gives the result.

    Attributes:
        is_alone: Whether it is of one person's own save.
        units: As they were when the change began, but for their own fields. Their people are in `seatings`.
        people: Those of no unit, by id.
        homes: For everyone else, by id, their unit's place in `units`.
        erased: The places of the units that are taken out.
        fields: The campaign's own fields that have changed.
        entry: The one that effects are now written in. `entries` are those before it in this change.
        done: What was done that the diary does not tell, for the label.
        unsettled: By a unit's place, if its posts need settling, those whose holders were chosen and must stay.
    """

    def __init__(self, saved: Saved, why: str = "", author: str = "") -> None:
        if not isinstance(saved, Saved):
            raise MusterError(
                f"A change is made to one person, unit or campaign at a time, not {quoted(saved)}."
            )
        self.is_alone = not isinstance(saved, Campaign)
        self.campaign: Campaign = saved if isinstance(saved, Campaign) else campaign_of_one(saved)
        self.units = list(self.campaign.all_units())
        self.everyone = self.campaign.everyone()
        self.people: dict[str, Member] = {person.id: person for person in self.campaign.people}
        self.homes = {person.id: at for at, unit in enumerate(self.units) for person in unit.served()}
        self.seatings: dict[int, Seating] = {}
        self.unsettled: dict[int, list[str]] = defaultdict(list)
        self.erased: list[int] = []
        self.fields: dict[str, Any] = {}
        self.diary = list(self.campaign.diary)
        self.entries: list[DiaryEntry] = []
        self.done: list[str] = []
        self.entry = self.new_entry(why=why, author=author)

    def field(self, name: str) -> Any:
        return self.fields.get(name, getattr(self.campaign, name))

    def new_entry(self, **fields: object) -> DiaryEntry:
        strength = None if self.is_alone else len(self.campaign.active())
        year, date = self.field("years"), self.field("present")
        entry = DiaryEntry(year=year, date=date, night=self.campaign.night, strength=strength)
        return entry.replace(**fields)

    def begin_entry(self, **fields: object) -> None:
        self.close_entry()
        self.entry = self.new_entry(**fields)

    def close_entry(self) -> None:
        if self.entry.is_empty:
            return
        if len(self.diary) >= MOST_ENTRIES:
            raise MusterError(f"A diary holds {MOST_ENTRIES:,} entries at most.")
        self.diary.append(self.entry)
        self.entries.append(self.entry)

    def record(self, effect: Effect) -> None:
        self.entry.happenings.append(effect)

    def seating(self, at: int) -> Seating:
        if at not in self.seatings:
            self.seatings[at] = Seating(self.units[at], self.record, self.everyone)
        return self.seatings[at]

    def seating_of(self, person: Member) -> Seating | None:
        return self.seating(self.homes[person.id]) if person.id in self.homes else None

    def place_of(self, unit: Unit) -> int:
        return next(at for at, each in enumerate(self.campaign.all_units()) if each is unit)

    def change_unit(self, at: int, **fields: object) -> None:
        self.units[at] = self.seating(at).unit = self.units[at].replace(**fields)

    def get(self, person: Member) -> Member:
        """Their record as it is now."""
        seating = self.seating_of(person)
        return seating.person(person.id) if seating else self.people[person.id]

    def put(self, person: Member) -> None:
        """Keep a changed record where the old one is, or else among the people of no unit."""
        if seating := self.seating_of(person):
            seating.update(person)
        else:
            self.people[person.id] = person

    def lift(self, person: Member) -> None:
        """Take someone from wherever they are."""
        self.people.pop(person.id, None)
        if (at := self.homes.pop(person.id, None)) is not None and self.seating(at).lift(person):
            self.unsettled.setdefault(at, [])

    def refreshed(self, before: Member, after: AnyMember) -> AnyMember:
        """`after`, with details that suit it. Any line that had to be drawn again is recorded."""
        seating = self.seating_of(after)
        if seating:
            kept = seating.refreshed(before, after)
        else:
            kept = refresh_details(before, after, stored_rules(after.rules), self.everyone)
        self.entry.happenings += redrawn(before, kept)
        return kept

    def keep(self, person: Member, effects: list[Effect], where: str = "") -> Member:
        """Record effects, and keep the record that they led to. If they end someone's time in a post, they leave it.

        `where` is how the year was spent, for someone whom it killed.
        """
        self.entry.happenings += effects
        self.put(person)
        seating = self.seating_of(person)
        if seating is None or (person.left and person.left.why not in EXPECTED_BACK):
            return person
        for effect in effects:
            if effect.code in UNSETTLING:
                self.unsettled.setdefault(self.homes[person.id], [])
            if effect.code in LEAVING and not (effect.code == "transferred" and seating.may_stay(person)):
                why = cast(Leaving, effect.code)
                # The reason for a year, or for sparing someone, is never the reason for how it ended.
                reason = self.entry.why if self.entry.assignment is None and why != "mustered out" else ""
                seating.make_former(person, why, reason, where if why == "killed" else "")
        return self.get(person)

    def reinstate(self, person: Member) -> None:
        """Give someone who was spared, or has returned, their post back."""
        seating = self.seating_of(person)
        if seating and person.left and person.left.why in EXPECTED_BACK and is_present(person.alone()):
            if any(member.name == person.name for member in seating.holders.values()):
                raise MusterError(
                    f"Another member is now named {quoted(person.name)}. Rename one of them.", "name"
                )
            post = seating.reinstate(person)
            self.unsettled[self.homes[person.id]] += [post] if post else []

    def check_name(self, person: Member) -> None:
        """Refuse a name that someone else has, if they are here or may come back."""
        for other in self.everyone:
            is_gone = other.left and other.left.why not in ABSENCES
            if other.name == person.name and other.id != person.id and not is_gone:
                raise MusterError(f"Someone else is already named {quoted(person.name)}.", "name")

    def move_orders(self, person: Member, place_of: Callable[[int], int | None]) -> None:
        """Have the diary follow a person's orders to their new places in the list."""

        def moved(effect: Effect) -> Effect:
            is_theirs = effect.id == person.id and effect.order is not None
            return effect.replace(order=place_of(effect.order or 0)) if is_theirs else effect

        self.diary = [entry.with_each_effect(moved) for entry in self.diary]

    def depot(self, at: int, seed: Seed | None = None, searching: Searching = no_progress) -> Depot:
        # Most changes roll nobody.
        from muster.campaigns.recruits import Depot

        seating = self.seating(at)
        return Depot(seating.unit, seating.rules, [person.name for person in self.everyone], seed, searching)

    def settle(self, at: int, depot: Depot | None = None, occasion: Occasion | None = "field") -> None:
        """Settle a unit's posts, and record the moves. With no `occasion`, nobody else moves."""
        seating = self.seating(at)
        chosen = self.unsettled.pop(at, [])
        if occasion:
            Succession(seating, depot, chosen, occasion).run()
        self.units[at] = seating.finish({(entry.date, entry.action) for entry in [*self.diary, self.entry]})
        self.everyone += [person for person in self.units[at].members if person.id not in seating.known]
        self.homes |= dict.fromkeys(seating.posts_held, at)
        del self.seatings[at]
        for person in seating.without_post:
            self.homes.pop(person.id, None)
            self.people[person.id] = person

    def finish(self) -> Changed[Any]:
        """What it holds is the same sort of save as the draft was made from."""
        for at in list(self.unsettled):
            self.settle(at)
        for at, seating in self.seatings.items():
            self.units[at] = seating.as_it_was_seated()
        self.close_entry()
        label = label_of(*map(summary_of, self.entries[:1]), *self.done) or "Changed nothing"
        people = list(self.people.values())
        if self.is_alone:
            return Changed(people[0].without_diary(), self.entries, label)
        units = [unit for at, unit in enumerate(self.units) if at not in self.erased]
        whole = self.campaign.with_units(units).replace(people=people, diary=self.diary, **self.fields)
        return Changed(whole, self.entries, label)
