"""A unit in the middle of a change: who sits where, who has left, and what the diary will say."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import cast, get_args

from muster.campaigns.units.diary import happening, redrawn
from muster.campaigns.units.staffing import conditions_for
from muster.flavour.details import Someone, draw_for_group, refresh_details
from muster.generate.post_needs import PostNeeds, seniority
from muster.model.chain import Chain
from muster.model.diary import DiaryEntry, Happening, HappeningCode
from muster.model.life import Life
from muster.model.member import Member, rank_of, years_served
from muster.model.person import Departure, Leaving
from muster.model.unit import Appointment, Unit
from muster.rules.rulebook import Rules


class Seating:
    """A working copy. The unit that it is made from never changes, and `finish` gives the new one.

    Until then everyone's own `post` is the one that they began in, so that only the net moves are recorded.

    Attributes:
        holders: By post.
        unseated: Those who are still with the unit but hold no post just now.
        former: By id.
        next_in_line: By a player's id, the highest post that went to another only because they are a player's.
    """

    def __init__(self, unit: Unit, rules: Rules, entry: DiaryEntry) -> None:
        self.unit = unit
        self.rules = rules
        self.entry = entry
        self.chain = Chain(unit)
        self.conditions = conditions_for(unit, rules)
        needs_of = cache(lambda want: PostNeeds(self.conditions[want]))
        self.needs = {
            post: needs_of(want) for post, want in unit.wants_of().items() if post in self.chain.posts
        }
        self.holders = {member.post or "": member for member in unit.members}
        self.posts_held = {member.id: post for post, member in self.holders.items()}
        self.began_in = dict(self.posts_held)
        self.unseated: list[Member] = []
        self.former = {person.id: person for person in unit.former}
        self.appointments = dict(unit.appointments)
        self.recruits: list[Member] = []
        self.newcomers: set[str] = set()
        self.next_in_line: dict[str, str] = {}
        self.companies: dict[str, list[Member]] = defaultdict(list)
        for post, member in self.holders.items():
            self.companies[self.chain.company_of(post)].append(member)

    def superior_of(self, post: str) -> Member | None:
        """The nearest one above a post, past any vacancies."""
        return next(
            (self.holders[above] for above in self.chain.superiors[post] if above in self.holders), None
        )

    def outranked_from(self, post: str) -> list[str]:
        """The posts above this one whose holders are junior to its own."""
        rank = seniority(self.holders[post])
        above = self.chain.superiors[post]
        return [each for each in above if each in self.holders and seniority(self.holders[each]) < rank]

    def clash(self, person: Member, post: str) -> str | None:
        """How the chain of command would break with this person in a post."""
        rank, holders = seniority(person), self.holders
        for above in self.chain.superiors[post]:
            if above in holders and seniority(holders[above]) < rank:
                return f"report to a junior, {rank_of(holders[above])} {holders[above].name}"
        for below in self.chain.beneath[post]:
            if below in holders and seniority(holders[below]) > rank:
                return f"be junior to {rank_of(holders[below])} {holders[below].name}, who serves under that post"
        return None

    def was_assigned(self, post: str) -> bool:
        return self.appointments.get(post) == Appointment(self.holders[post].id, "assigned")

    def came_from(self, post: str) -> str | None:
        """The post that this one's holder moved here from, if they did."""
        holder, appointment = self.holders.get(post), self.appointments.get(post)
        return appointment.came_from if holder and appointment and appointment.id == holder.id else None

    def update(self, person: Member) -> None:
        """Put a changed record where the old one is."""
        if person.id in self.posts_held:
            self.holders[self.posts_held[person.id]] = person
        else:
            self.former[person.id] = person

    def unseat(self, post: str) -> Member:
        person = self.holders[post]
        self.lift(person)
        self.unseated.append(person)
        return person

    def lift(self, person: Member) -> str | None:
        """Take someone from wherever they are, and return the post that this empties."""
        post = self.posts_held.pop(person.id, None)
        if post is not None:
            del self.holders[post]
        self.former.pop(person.id, None)
        self.unseated = [other for other in self.unseated if other.id != person.id]
        return post

    def move(self, person: Member, post: str) -> str | None:
        """Seat someone in an empty post, and return the one that they leave."""
        left = self.lift(person)
        self.holders[post] = person
        self.posts_held[person.id] = post
        return left

    def assign(self, person: Member, post: str) -> None:
        """Seat someone in an empty post, on the referee's word."""
        if person.id not in self.began_in and person.id not in self.former:
            self.newcomers.add(person.id)
        self.move(person, post)
        self.appointments[post] = Appointment(person.id, "assigned")

    def take_in(self, recruit: Member, post: str) -> None:
        """Seat someone who was rolled for this post."""
        recruit = self.in_post(recruit, post)
        self.move(recruit, post)
        self.appointments[post] = Appointment(recruit.id, "rolled")
        self.recruits.append(recruit)
        self.newcomers.add(recruit.id)

    def send_away(self, person: Member, why: Leaving, what: str = "") -> None:
        """Record a departure that no happening has told of yet. A recruit who is not needed after all never came."""
        if any(recruit is person for recruit in self.recruits):
            self.lift(person)
            self.recruits.remove(person)
            return
        self.entry.happenings.append(happening(why, person, what, years_served(person)))
        self.let_go(person, why)

    def carry_on(
        self, person: Member, happenings: list[Happening], where: str = "", reason: str = ""
    ) -> bool:
        """Keep a changed record. If these happenings end the person's time with the unit, let them go and say so.

        `where` is how they spent the year, and `reason` is the referee's, for what was done to this person.
        """
        self.update(person)
        for each in reversed(happenings):
            if each.code in get_args(Leaving) and not (each.code == "transferred" and self.may_stay(person)):
                why = cast(Leaving, each.code)
                # No edit musters anyone out, so its reason is never the reason for that.
                self.let_go(
                    person, why, "" if why == "mustered out" else reason, where if why == "killed" else ""
                )
                return True
        return False

    def may_stay(self, person: Member) -> bool:
        """Whether someone who has changed branch keeps their post."""
        keys = [branch.key for branch in self.rules.tables.branches]
        branch = keys.index(person.character.branch or "") if isinstance(person, Life) else 0
        return person.player or self.needs[person.post or ""].allows_branch(branch)

    def let_go(self, person: Member, why: Leaving, reason: str = "", action: str = "") -> None:
        """`action` is where they fell, if they did."""
        self.lift(person)
        left = Departure(why, self.entry.year, self.entry.date, reason, action)
        self.former[person.id] = person.replace(left=left)

    def in_post(self, person: Member, post: str) -> Member:
        seat = self.chain.posts[post]
        acting = seniority(person) < self.needs[post].lowest
        return person.replace(post=post, role=seat.role, reports_to=seat.reports_to, acting=acting, left=None)

    def finish(self) -> Unit:
        """The unit as it now stands, with the entry in its diary."""
        self.give_recruits_details()
        within = {post: each.designation for each in self.unit.organisation[1:] for post in each.wants}
        was_vacant = {vacancy.post for vacancy in self.unit.vacancies}
        members, vacancies = [], []
        for post, seat in self.chain.posts.items():
            if post in self.holders:
                members.append(self.seated(post, within.get(post, "")))
                continue
            vacancies.append(seat)
            self.appointments.pop(post, None)
            if post not in was_vacant:
                empty = Happening("left empty", post=post, role=seat.role, what=within.get(post, ""))
                self.entry.happenings.append(empty)
        self.entry.happenings += self.asides(members, within)
        eventful = self.entry.happenings or self.entry.assignment
        return self.unit.replace(
            years=self.entry.year,
            present=self.entry.date,
            replacements=self.unit.replacements + len(self.recruits),
            conditions=self.conditions,
            appointments={
                post: self.appointments[post] for post in self.chain.posts if post in self.appointments
            },
            members=members,
            vacancies=vacancies,
            former=list(self.former.values()),
            diary=[*self.unit.diary, self.entry] if eventful else self.unit.diary,
        )

    def asides(self, members: list[Member], within: dict[str, str]) -> Iterator[Happening]:
        before = {member.id: member for member in self.unit.members}
        for member in members:
            if post := self.next_in_line.get(member.id):
                yield happening("next in line", self.in_post(member, post), within.get(post, ""))
            yield from redrawn(before.get(member.id, member), member)

    def give_recruits_details(self) -> None:
        # A unit of bare sheets stays bare.
        if self.entry.date is None:
            return
        by_company: dict[str, list[Member]] = defaultdict(list)
        for recruit in self.recruits:
            by_company[self.chain.company_of(recruit.post or "")].append(recruit)
        for company, recruits in by_company.items():
            seed = f"{self.unit.dice_seed} {company} after {self.unit.replacements}"
            for recruit in draw_for_group(
                recruits, self.rules, seed, self.companies[company], self.entry.date
            ):
                self.update(recruit)

    def kept_true(self, before: Member, after: Someone) -> Someone:
        """`after`, with details that suit it in the entry's year, and repeat nobody's in the company."""
        comrades = self.companies[self.chain.company_of(after.post or "")]
        kept = refresh_details(before, after, self.rules, comrades, self.entry.date)
        if kept.details and after.details and kept.details.sources != after.details.sources:
            # So that nobody else draws the same new line this year.
            comrades.append(cast(Member, kept))
        return kept

    def seated(self, post: str, element: str) -> Member:
        """The holder's record for the new unit. Any move is written into the diary."""
        holder = self.holders[post]
        came_from = self.began_in.get(holder.id)
        if came_from == post and holder.acting == (seniority(holder) < self.needs[post].lowest):
            return holder
        person = self.in_post(holder, post)
        if came_from == post:
            if not person.acting:
                self.entry.happenings.append(happening("confirmed", person, element))
            return person
        if post not in self.appointments or self.appointments[post].id != person.id:
            self.appointments[post] = Appointment(person.id, "moved", came_from)
        code: HappeningCode = "joined" if person.id in self.newcomers else "took post"
        rise = self.needs[post].lowest - self.needs[came_from or post].lowest
        self.entry.happenings.append(happening(code, person, element, rise))
        return self.kept_true(holder, person)
