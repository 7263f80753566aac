"""A unit, as it is handed out and saved."""

from typing import Literal, Self

from muster.english import listed
from muster.errors import MusterError, printable, quoted
from muster.model.diary import DiaryEntry
from muster.model.life import Conditions, Life
from muster.model.marine import Marine
from muster.model.member import Member, people_named, plain_role, rank_of
from muster.model.person import CalendarYear, Number, id_from
from muster.model.record import Data, Record, Seed, Whole
from muster.spelling import fold, suggestion

MOST_NAMED = 6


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


class Unit(Record, kw_only=True, tag="unit"):
    """Soldiers or Marines in their posts, with everyone who has left and all that has happened.

    Attributes:
        size: Such as "platoon".
        branch: The branch's key. A Marine unit has none, and no `experience`.
        veterans: Whether its people have all mustered out, as mercenaries have.
        replacements: How many people have been rolled for it since it was raised.
        years: How many years it has lived.
        present: The calendar year that it has reached, or None if its people have no details.
        organisation: The unit and its sub-units, in roster order.
        conditions: What each of the organisation's wants meant, as data.
        appointments: For each post, how its holder came by it. A format-1 save does not say.
        members: Those who hold a post, in roster order.
        vacancies: The posts that nobody holds.
        former: Everyone else who ever held one, whole, in the order that they left. See their `left`.
        diary: What has happened, oldest first.
    """

    size: str
    branch: str | None
    experience: str | None
    veterans: bool = False
    replacements: Whole
    years: Number = 0
    present: CalendarYear | None = None
    organisation: list[Element]
    conditions: dict[str, Conditions] = {}
    appointments: dict[str, Appointment] = {}
    members: list[Life | Marine]
    vacancies: list[Vacancy] = []
    former: list[Life | Marine] = []
    diary: list[DiaryEntry] = []

    def wants_of(self) -> dict[str, str]:
        """Return each post's want, in roster order."""
        return {post: want for element in self.organisation for post, want in element.wants.items()}

    @property
    def has_years(self) -> bool:
        """Whether time can pass for it, as it cannot for Marines or veterans."""
        return self.ruleset != "marines" and not self.veterans

    @property
    def dice_seed(self) -> Seed:
        """What its years and replacements are drawn from. A copy without secrets has only its people's ids."""
        return id_from(*(person.id for person in self.everyone())) if self.seed is None else self.seed

    def seats(self) -> list[Member | Vacancy]:
        """Return each post's holder, or else its vacancy, in roster order."""
        seats: list[Member | Vacancy] = [*self.members, *self.vacancies]
        by_post = {seat.post: seat for seat in seats}
        return [by_post[post] for post in self.wants_of() if post in by_post]

    def everyone(self) -> list[Member]:
        """Return the members, and then the former members."""
        return [*self.members, *self.former]

    def fallen(self) -> list[Member]:
        """Return those who were killed or are missing, in the order that they fell."""
        return [person for person in self.former if person.left and person.left.why in ("killed", "missing")]

    def post_named(self, post: str) -> str:
        """Return a post as the organisation spells it.

        Args:
            post: Such as "2.A.gunner" in any case, or a role that only one post has.

        Raises:
            MusterError: If the unit has no such post.
        """
        found = self._post_called(post)
        if found is None:
            raise MusterError(f"No post {quoted(post)}. {suggestion(str(post), self.wants_of())}", "post")
        return found

    def _post_called(self, text: str) -> str | None:
        """By its key, or else by a role that no other post has."""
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
        post = self.post_named(post)
        for member in self.members:
            if member.post == post:
                return member
        raise MusterError(f"The post {quoted(post)} is vacant.", "post")

    def find(self, who: str) -> Member:
        """Return one member or former member.

        Args:
            who: A post, an id, a name, a callsign, or a rank or a part of a name that only one person has.

        Raises:
            MusterError: If that fits nobody, or more than one.
        """
        if not isinstance(who, str) or not who.strip():
            raise MusterError(f"Name someone by their post or their name, not {quoted(who)}.", "who")
        if self.has_post(who):
            return self.member(who)
        people = self.everyone()
        found = [person for person in people if person.id == who.strip()] or people_named(who, people)
        found = found or [
            member
            for member in self.members
            if fold(who) in (fold(rank_of(member)), fold(plain_role(member.role)))
        ]
        if not found:
            known = [*(person.name for person in people), *self.wants_of()]
            raise MusterError(f"No post or person {quoted(who)}. {suggestion(who, known)}", "who")
        if len(found) > 1:
            labels = [
                f"{person.name} ({f'{person.left.why}, {person.id}' if person.left else person.post})"
                for person in found
            ]
            if len(labels) > MOST_NAMED:
                labels[MOST_NAMED - 1 :] = [f"{len(labels) - MOST_NAMED + 1:,} others"]
            raise MusterError(f"{quoted(who)} could be {printable(listed(labels))}.", "who")
        return found[0]

    def post_meant(self, who: str) -> str:
        """Return a post, held or vacant.

        Args:
            who: The post itself, or its holder as `find` takes them.

        Raises:
            MusterError: If that names no post, and nobody who holds one.
        """
        if self.has_post(who):
            return self.post_named(who)
        person = self.find(who)
        if person.left:
            raise MusterError(f"{printable(person.name)} has left the unit, and holds no post.", "post")
        return person.post or ""

    def has_post(self, text: str) -> bool:
        """Return whether this text names one of the unit's posts."""
        return self._post_called(text) is not None

    def with_member(self, new: Member) -> Self:
        """Return the unit with a changed record of one of its people.

        Args:
            new: Takes the place of the member or former member who has its id.

        Raises:
            MusterError: If that would give two members one name.
        """
        if any(member.name == new.name and member.id != new.id for member in self.members):
            raise MusterError(f"Another member is already named {quoted(new.name)}.", "name")
        return self.replace(
            members=[new if person.id == new.id else person for person in self.members],
            former=[new if person.id == new.id else person for person in self.former],
        )

    def __repr__(self) -> str:
        return f"<Unit {self.name!r}: {len(self.members)} members>"


def checked_unit(unit: object, function: str) -> Unit:
    if not isinstance(unit, Unit):
        raise MusterError(f"{function} works on a unit, not on {quoted(unit)}.")
    return unit
