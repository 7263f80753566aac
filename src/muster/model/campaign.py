"""A campaign: its people, its units and its diary, and finding any of them by name. A unit is one too."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Self, cast

from muster.english import listed, plural
from muster.errors import MusterError, printable, quoted
from muster.model.diary import ABSENCES, DiaryEntry
from muster.model.life import Conditions, Life, Outsider
from muster.model.marine import Marine
from muster.model.member import Member, is_present, people_named, plain_role, rank_of, status_of
from muster.model.person import id_from
from muster.model.record import CalendarYear, Data, Number, Record, Seed, Whole
from muster.spelling import fold, nearest, suggestion

MOST_NAMED = 6
OURS = ""
NAMES_FOR_OURS = ("ours", "our", "ourside", "us")
ALL = "all"


class Element(Data):
    """The unit itself, or one sub-unit.

    Attributes:
        designation: Such as "A Team, 2nd Section".
        leader: The post that leads it.
        wants: Its own posts, the leader's first, and the want that each is filled to.
    """

    designation: str
    leader: str
    wants: dict[str, str]


class Vacancy(Data):
    """A post that nobody holds. Its fields mean what a member's do."""

    post: str
    role: str
    reports_to: str | None


class Appointment(Data, omit_defaults=True, gc=False):
    """How the holder of a post came by it.

    Attributes:
        id: The holder's.
        how: "rolled" for the post, "moved" to it within the unit, or "assigned" by the referee.
        came_from: The post that they moved from.
    """

    id: str
    how: Literal["rolled", "moved", "assigned"]
    came_from: str | None = None


class Group(NamedTuple):
    """Several people under one name. `people` has those who have left or died too."""

    kind: Literal["all", "side", "unit", "sub-unit"]
    name: str
    people: list[Member]
    unit: Unit | None = None

    def full_name(self) -> str:
        """Return a name that fits this group alone."""
        if self.kind == ALL:
            return ALL
        return f"{self.unit.name if self.unit and self.kind == 'sub-unit' else self.kind}:{self.name}"


class Campaign(Record, kw_only=True, tag="campaign"):
    """People and units of any sheets, each on a side, with all that has happened to them.

    Attributes:
        years: How many years it has lived.
        present: The calendar year that it has reached, or None if its people have no details.
        purse: The credits that our side has in common.
        notes: The referee's own, and secret.
        revealed: The other sides that players may see.
        open_to_players: Whether the web app shows it on the players' link.
        fight: The ids of those whom the referee has put in the present fight. It is secret.
        other_rules: In a file, each set of rules besides `rules` that anyone was made under. Their own
            `rules` there are `{"same_as": N}`, counting from 0, or else empty for the save's.
        units: Its units. In a unit's own save, those besides that one.
        people: Those who are in no unit.
        diary: What has happened, oldest first.
    """

    years: Number = 0
    present: CalendarYear | None = None
    purse: Whole = 0
    notes: str = ""
    revealed: list[str] = []
    open_to_players: bool = False
    fight: list[str] = []
    other_rules: list[dict[str, Any]] = []
    units: list[Unit] = []
    people: list[Life | Marine | Outsider] = []
    diary: list[DiaryEntry] = []

    def all_units(self) -> list[Unit]:
        """Return every unit. A unit's own save has that one first."""
        return self.units

    def with_units(self, units: list[Unit]) -> Self:
        """Return a copy that has these in place of `all_units()`."""
        return self.replace(units=units)

    def everyone(self) -> list[Member]:
        """Return each unit's members and former members, and then the people of no unit."""
        return [*(person for unit in self.all_units() for person in unit.served()), *self.people]

    def active(self) -> list[Member]:
        """Return those whom a roster lists: each unit's members, and then the people of no unit."""
        return [*(person for unit in self.all_units() for person in unit.members), *self.people]

    def fallen(self) -> list[Member]:
        """Return those who are dead or missing, each unit's in the order that they left it."""
        return [each for each in self.everyone() if each.fate == "missing" or status_of(each) == "dead"]

    def fighting(self) -> list[Member]:
        """Return those in the present fight who are still alive and to hand, in roster order."""
        ids = set(self.fight)
        return [person for person in self.active() if person.id in ids and is_present(person)]

    def sides(self) -> list[str]:
        """Return the names of the sides, ours first. Ours is the empty name."""
        others = [*(unit.side for unit in self.all_units()), *(person.side for person in self.people)]
        return list(dict.fromkeys([OURS, *others]))

    def is_hidden(self, side: str) -> bool:
        """Return whether a side stays off handouts."""
        return side != OURS and side not in self.revealed

    @property
    def night(self) -> int:
        """The number of the present game night, or 0 before the first."""
        return self.diary[-1].night if self.diary else 0

    def unit_of(self, person: Member) -> Unit | None:
        """Return the unit that someone is or was in, if any."""
        return next(
            (unit for unit in self.all_units() if any(each.id == person.id for each in unit.served())), None
        )

    def with_member(self, new: Member) -> Self:
        """Return a copy in which `new` takes the place of whoever has that id."""
        return self.with_everyone(lambda person: new if person.id == new.id else person)

    def with_everyone(self, change: Callable[[Member], Member]) -> Self:
        """Return a copy in which each person is what `change` makes of them."""
        units = [
            unit.replace(members=list(map(change, unit.members)), former=list(map(change, unit.former)))
            for unit in self.all_units()
        ]
        return self.with_units(units).replace(people=list(map(change, self.people)))

    def units_named(self, text: str) -> list[Unit]:
        """Return the units with that whole name, or else on that side, or else with that word in their names."""
        wanted, units = fold(text), self.all_units()
        return (
            [unit for unit in units if fold(unit.name) == wanted]
            or [unit for unit in units if wanted and fold(unit.side) == wanted]
            or [unit for unit in units if wanted in map(fold, unit.name.split())]
        )

    def _within(self, text: str) -> tuple[list[Unit], str]:
        """The units that a post is looked for in, and the text without any prefix that names them."""
        for mark in re.finditer("[:/]", text[:300]):
            if units := self.units_named(text[: mark.start()]):
                return units, text[mark.end() :]
        return [unit for unit in self.all_units() if unit.side == OURS] or self.all_units(), text

    def locate(self, post: str) -> tuple[Unit, str] | None:
        """Return the unit that has a post, and the post as that unit spells it, or None if the text is no post.

        Args:
            post: Such as "2.A.gunner" in our unit, or "Red Company:leader" in any.

        Raises:
            MusterError: If several units have that post.
        """
        units, text = self._within(post) if isinstance(post, str) else ([], "")
        found = [(unit, key) for unit in units if (key := unit.post_called(text))]
        if len(found) > 1:
            raise could_be(post, [quoted(f"{unit.name}:{key}") for unit, key in found])
        return found[0] if found else None

    def find(self, who: str) -> Member:
        """Return one person, of any side, whether or not they are still there.

        Args:
            who: A post, an id, a name, a callsign, or a rank or a part of a name that only one person has.
                A unit's name and a colon before it look in that unit.

        Raises:
            MusterError: If that fits nobody, or more than one.
        """
        if not isinstance(who, str) or not who.strip():
            raise MusterError(f"Name someone by their post or their name, not {quoted(who)}.", "who")
        people = self.everyone()
        if found := [person for person in people if person.id == who.strip()]:
            return found[0]
        if place := self.locate(who):
            return place[0].member(place[1])
        units, text = self._within(who)
        if text != who and not people_named(who, people):
            people = [person for unit in units for person in unit.served()]
        else:
            text = who
        found = people_named(text, people) or [
            person
            for person in people
            if not person.left and fold(text) in (fold(rank_of(person)), fold(plain_role(person.role)))
        ]
        if not found:
            known = [
                *(word for person in people for word in (person.name, *person.name.split())),
                *(post for unit in units for post in unit.wants_of()),
                *(unit.name for unit in self.all_units()),
                *self.sides()[1:],
            ]
            near = list(map(quoted, nearest(text, known, least=0.6)))
            hint = f"Did you mean {listed(near)}?" if near else "Give a name, or a post as the roster has it."
            hint = hint if known else "There is nobody here yet."
            raise MusterError(f"No post or person {quoted(who)}. {hint}", "who")
        if len(found) > 1:
            raise could_be(who, [self._tell_apart(person) for person in found[:50]], len(found))
        return found[0]

    def _tell_apart(self, person: Member) -> str:
        unit = self.unit_of(person)
        if unit is None or person.left:
            return f"{person.name} ({person.left.why + ', ' if person.left else ''}{person.id})"
        return f"{person.name} ({unit.name + ':' if self.all_units()[1:] else ''}{person.post})"

    def group(self, who: str) -> Group | None:
        """Return the people that a word stands for, or None if it names no group.

        Args:
            who: "all" for our side, or a side, a unit or a sub-unit. "side:" or "unit:" may stand before it.

        Raises:
            MusterError: If the word could mean two groups, or a group and a person.
        """
        if not isinstance(who, str):
            return None
        kind, colon, name = who.partition(":")
        is_qualified = bool(colon) and kind.strip().lower() in ("side", "unit")
        found = self._groups(name if is_qualified else who)
        if is_qualified:
            found = [group for group in found if group.kind.endswith(kind.strip().lower())]
        labels = [quoted(group.full_name()) for group in found]
        if found and not is_qualified and found[0].kind != ALL:
            named = [each for each in self.everyone() if not each.left and fold(each.name) == fold(who)]
            labels += [self._tell_apart(person) for person in named]
        if len(labels) > 1:
            raise could_be(who, labels)
        return found[0] if found else None

    def _groups(self, text: str) -> list[Group]:
        wanted = fold(text)
        if not wanted:
            return []
        found = [
            Group("side" if side else "all", side, [each for each in self.everyone() if each.side == side])
            for side in self.sides()
            if wanted in ((fold(side),) if side else (ALL, *NAMES_FOR_OURS))
        ]
        found += [
            Group("unit", unit.name, unit.served(), unit)
            for unit in self.all_units()
            if fold(unit.name) == wanted
        ]
        units, text = self._within(text)
        for unit in units:
            for element in unit.organisation[1:]:
                path = element.leader.rpartition(".")[0]
                names = (path, element.designation, element.designation.partition(",")[0])
                if fold(text) in map(fold, names):
                    people = [each for each in unit.served() if (each.post or "").startswith(f"{path}.")]
                    found.append(Group("sub-unit", path, people, unit))
        return found

    def select(self, who: str) -> list[Member]:
        """Return everyone present in a group, or else the one person that `find` gives."""
        group = self.group(who)
        return list(filter(is_present, group.people)) if group else [self.find(who)]

    def post_meant(self, who: str) -> tuple[Unit, str]:
        """Return a post, held or vacant, with its unit.

        Args:
            who: The post itself, or its holder as `find` takes them.

        Raises:
            MusterError: If that names no post, and nobody who holds one.
        """
        if place := self.locate(who):
            return place
        person = self.find(who)
        unit = self.unit_of(person)
        if unit is None or person.left:
            gone = " has left the unit, and" if unit else ""
            raise MusterError(f"{printable(person.name)}{gone} holds no post.", "post")
        return unit, person.post or ""

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r}: {plural(len(self.active()), 'person', 'people')}>"


def could_be(who: str, labels: list[str], count: int = 0) -> MusterError:
    if len(labels) > MOST_NAMED:
        labels = [*labels[: MOST_NAMED - 1], f"{(count or len(labels)) - MOST_NAMED + 1:,} others"]
    return MusterError(f"{quoted(who)} could be {printable(listed(labels))}.", "who")


class Unit(Campaign, kw_only=True, tag="unit"):
    """Soldiers or Marines in their posts, with everyone who has left. Saved alone, it is a whole campaign.

    Inside a campaign, it has no purse, people, units or diary of its own.

    Attributes:
        size: Such as "platoon".
        branch: The branch's key. A Marine unit has none, and no `experience`.
        veterans: Whether its people have all mustered out, as mercenaries have.
        replacements: How many people have been rolled for it since it was raised.
        side: The name of its side. Ours has none.
        irregular: Whether its people go without their army ranks and medals.
        organisation: The unit and its sub-units, in roster order.
        conditions: What each of the organisation's wants meant, as data.
        appointments: For each post, how its holder came by it. A format-1 save does not say.
        members: Those who hold a post, in roster order.
        vacancies: The posts that nobody holds.
        former: Everyone else who ever held one, whole, in the order that they left. See their `left`.
    """

    size: str
    branch: str | None
    experience: str | None
    veterans: bool = False
    replacements: Whole
    side: str = OURS
    irregular: bool = False
    organisation: list[Element]
    conditions: dict[str, Conditions] = {}
    appointments: dict[str, Appointment] = {}
    members: list[Life | Marine | Outsider]
    vacancies: list[Vacancy] = []
    former: list[Life | Marine | Outsider] = []

    def all_units(self) -> list[Unit]:
        return [self, *self.units]

    def with_units(self, units: list[Unit]) -> Self:
        return cast(Self, units[0].replace(units=units[1:]))

    def served(self) -> list[Member]:
        """Return this unit's own members, and then its former members."""
        return [*self.members, *self.former]

    def renamed(self, name: str) -> Unit:
        """Return a copy with another name, which the head of its organisation has too."""
        head, *parts = self.organisation
        return self.replace(name=name, organisation=[head.replace(designation=name), *parts])

    def wants_of(self) -> dict[str, str]:
        """Return each post's want, in roster order."""
        wants: dict[str, str] = {}
        for element in self.organisation:
            # The leader comes first, even if a tool has sorted the save's keys.
            if element.leader in element.wants:
                wants[element.leader] = ""
            wants |= element.wants
        return wants

    @property
    def has_years(self) -> bool:
        """Whether its years are thrown on a sheet's tables, as those of Marines and veterans are not."""
        return self.ruleset != "marines" and not self.veterans

    @property
    def dice_seed(self) -> Seed:
        """What its years and replacements are drawn from. A copy without secrets has only its people's ids."""
        return id_from(*(person.id for person in self.served())) if self.seed is None else self.seed

    def seats(self) -> list[Member | Vacancy]:
        """Return each post's holder, or else its vacancy, in roster order."""
        seats: list[Member | Vacancy] = [*self.members, *self.vacancies]
        by_post = {seat.post: seat for seat in seats}
        return [by_post[post] for post in self.wants_of() if post in by_post]

    def post_called(self, text: str) -> str | None:
        """Return the post with that key, or else with a role that no other post has, or else None."""
        if not isinstance(text, str):
            return None
        by_key = [post for post in self.wants_of() if post.casefold() == text.strip().casefold()]
        posts = by_key or [
            seat.post or "" for seat in self.seats() if fold(plain_role(seat.role)) == fold(text)
        ]
        return posts[0] if len(posts) == 1 else None

    def member(self, post: str) -> Member:
        """Return the holder of a post.

        Args:
            post: Such as "2.A.gunner" in any case, or a role that only one post has.

        Raises:
            MusterError: If the unit has no such post, or it is vacant.
        """
        key = self.post_called(post)
        if key is None:
            raise MusterError(f"No post {quoted(post)}. {suggestion(str(post), self.wants_of())}", "post")
        for member in self.members:
            if member.post == key:
                return member
        absent = [each for each in self.former if each.post == key and each.fate in ABSENCES]
        hint = f" {printable(absent[-1].name)}, who held it, is {absent[-1].fate}." if absent else ""
        raise MusterError(f"The post {quoted(key)} is vacant.{hint}", "post")

    def __repr__(self) -> str:
        return f"<Unit {self.name!r}: {len(self.members)} members>"
