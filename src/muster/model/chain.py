"""The shape of a unit's chain of command, whoever holds the posts."""

from collections.abc import Iterator

from muster.errors import MusterError, quoted
from muster.model.campaign import Campaign, Unit, Vacancy
from muster.model.member import Member
from muster.model.person import COMPANY

# Above every rank of either game.
ANY_SENIORITY = 10_000
DEEPEST = 130


class Chain:
    """Each attribute is by post, in roster order.

    Attributes:
        posts: Its role, and the post that it reports to.
        superiors: The posts above it, nearest first.
        reports: The posts that report straight to it.
        beneath: Every post under it.
    """

    def __init__(self, unit: Unit) -> None:
        self.posts: dict[str, Vacancy] = {}
        self.superiors: dict[str, list[str]] = {}
        self.reports: dict[str, list[str]] = {}
        self.beneath: dict[str, list[str]] = {}
        for seat in unit.seats():
            post, leader = seat.post or "", seat.reports_to
            self.posts[post] = Vacancy(post, seat.role or "", leader)
            self.superiors[post] = [leader, *self.superiors[leader]] if leader else []
            self.reports[post], self.beneath[post] = [], []
            if leader:
                self.reports[leader].append(post)
            for superior in self.superiors[post]:
                self.beneath[superior].append(post)

    def company_of(self, post: str) -> str:
        """The highest post above this one, or else itself, that leads no more than a company."""
        small = [above for above in self.superiors[post] if len(self.beneath[above]) <= COMPANY]
        return small[-1] if small else post

    def is_staff(self, post: str) -> bool:
        """Whether a post stands beside sub-units, as a platoon's medic does, and not in a team."""
        leader = self.posts[post].reports_to
        return leader is not None and any(self.reports[other] for other in self.reports[leader])


def check_campaign(campaign: Campaign, source: str) -> None:
    """Refuse a saved campaign that holds someone twice, or has a unit whose posts are not one tree.

    Raises:
        MusterError: It names `source` and the place in it.
    """
    if fault := next(faults_in(campaign), None):
        raise MusterError(f"{source}: at {fault}.", "file")


def faults_in(campaign: Campaign) -> Iterator[str]:
    units = {"": campaign} if isinstance(campaign, Unit) else {}
    units |= {f"units[{index}].": unit for index, unit in enumerate(campaign.units)}
    lists = {"people": campaign.people}
    for place, unit in units.items():
        if place and (unit.units or unit.people or unit.diary):
            yield f"{place[:-1]}: a unit in a campaign has no units, people or diary of its own"
        if fault := misplaced(unit) or misrecorded(unit):
            yield place + fault
        lists |= {f"{place}members": unit.members, f"{place}former": unit.former}
    ids: set[str] = set()
    for key, people in lists.items():
        for index, person in enumerate(people):
            if person.id in ids:
                yield f"{key}[{index}]: someone else in the save has the id {quoted(person.id)}"
            if key == "people" and (person.post or person.left):
                yield f"{key}[{index}]: someone of no unit has no post, and has not left one"
            ids.add(person.id)


def misplaced(unit: Unit) -> str | None:
    known = unit.wants_of()
    groups: dict[str, list[Member] | list[Vacancy]] = {"members": unit.members, "vacancies": unit.vacancies}
    places: dict[str | None, str] = {}
    for key, seats in groups.items():
        for index, seat in enumerate(seats):
            if seat.post in places or seat.post not in known:
                return f"{key}[{index}]: the post {quoted(seat.post)} is held twice or is not in the organisation"
            places[seat.post] = f"{key}[{index}]"
    # Each post must report to one before it, which makes the chain of command a tree.
    depths: dict[str | None, int] = {None: 0}
    for seat in unit.seats():
        second_commander = seat.reports_to is None and len(depths) > 1
        if second_commander or depths.get(seat.reports_to, DEEPEST) >= DEEPEST:
            leader = quoted(seat.reports_to)
            return f"{places[seat.post]}: reports_to is {leader}, which is not an earlier member's post"
        depths[seat.post] = depths[seat.reports_to] + 1
    return None if places else "members: a unit needs at least one post"


def misrecorded(unit: Unit) -> str | None:
    posts = {seat.post for seat in unit.seats()}
    for key, people in (("members", unit.members), ("former", unit.former)):
        for index, person in enumerate(people):
            if (person.left is None) != (key == "members"):
                return f'{key}[{index}]: only a former member has "left", and each must'
            if person.post not in posts:
                return f"{key}[{index}]: {quoted(person.post)} is not one of the unit's posts"
    return None
