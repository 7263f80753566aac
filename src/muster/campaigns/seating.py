"""Who holds which of a unit's posts in the course of a change. docs/reference.md gives the rules."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache, cached_property
from typing import TYPE_CHECKING, Literal, cast

from msgspec import structs

from muster.english import capitalised
from muster.flavour.actions import named_action, setting_of
from muster.flavour.details import draw_for_group, refresh_details
from muster.flavour.fields import PARTS
from muster.flavour.marine_skills import is_trained_for
from muster.generate.post_needs import PostNeeds, seniority
from muster.model.campaign import Appointment, Unit, Vacancy
from muster.model.diary import NO_POST, Effect, EffectCode
from muster.model.life import Conditions, Life
from muster.model.marine import Marine
from muster.model.member import AnyMember, Member, effect_on, rank_of, status_of, years_served
from muster.model.person import COMPANY, Departure, Leaving
from muster.rules.rulebook import Rules, stored_rules

if TYPE_CHECKING:
    from muster.campaigns.recruits import Depot

# A team's vacancy is offered as far as its platoon, which is three superiors up.
REACH = 3
MOST_APART = 400
# A prime, so that it never comes round to the same place in a list of names.
ELSEWHEN = 1009
# Above every rank of either game.
ANY_SENIORITY = 10_000
# In the field only a leader's post is filled. A refill fills every post, and a year's end also moves on those who
# have outgrown theirs.
Occasion = Literal["field", "refill", "year"]


def redrawn(before: Member, after: Member) -> list[Effect]:
    """The lines that were drawn again between two states of one person, since they had become untrue."""
    old, new = before.details, after.details
    if old is None or new is None or old is new:
        return []
    return [effect_on(after, "redrawn", key) for key in PARTS if getattr(old, key) != getattr(new, key)]


def from_elsewhere(recruit: Member, fought: Collection[tuple[int | None, str]], rules: Rules) -> Member:
    """The recruit, with another name for any action of theirs that the campaign `fought` before they came."""
    details = recruit.details
    if details is None or not any((each.date, each.name) in fought for each in details.actions):
        return recruit
    lines, actions = {key: getattr(details, key) for key in PARTS}, []
    for action in details.actions:
        if (action.date, action.name) in fought:
            # That of a year which no campaign will reach soon.
            other = named_action(setting_of(rules), action.kind, action.date - ELSEWHEN, action.year)
            for old, new in ((action.name, other.name), (action.place, other.place)):
                for form in (str, capitalised):
                    lines = {key: line.replace(form(old), form(new)) for key, line in lines.items()}
            action = structs.replace(other, date=action.date)
        actions.append(action)
    return recruit.replace(details=details.replace(actions=actions, **lines))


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


class Seating:
    """A working copy. The unit that it is made from never changes, and `finish` gives the new one.

    Until then everyone's own `post` is the one that they began in, so that only the net moves are recorded.

    Attributes:
        holders: By post.
        unseated: By id, as `former` is, those who are still with the unit but hold no post just now.
        known: The ids of all who had served in the unit before.
        without_post: Players' characters for whom no post was left. They stay in the campaign.
        by_rank: Whether rank decides who may hold a post, as it does not among veterans.
        next_in_line: By a player's id, the highest post that went to another only because they are a player's.
    """

    def __init__(self, unit: Unit, record: Callable[[Effect], None], everyone: list[Member]) -> None:
        """`record` writes an effect in the diary. New details repeat none of `everyone`'s."""
        self.unit = unit
        self.record = record
        self.everyone = everyone
        self.by_rank = not unit.veterans
        self.holders = {member.post or "": member for member in unit.members}
        self.posts_held = {member.id: post for post, member in self.holders.items()}
        self.began_in = dict(self.posts_held)
        self.unseated: dict[str, Member] = {}
        self.former = {person.id: person for person in unit.former}
        self.without_post: list[Member] = []
        self.appointments = dict(unit.appointments)
        self.recruits: list[Member] = []
        self.known = self.began_in.keys() | self.former.keys()
        self.next_in_line: dict[str, str] = {}

    @cached_property
    def rules(self) -> Rules:
        return stored_rules(self.unit.rules)

    @cached_property
    def chain(self) -> Chain:
        return Chain(self.unit)

    @cached_property
    def conditions(self) -> dict[str, Conditions]:
        """What each of the unit's wants means. Only a format-1 unit's have to be read again."""
        known, wants = self.unit.conditions, dict.fromkeys(self.unit.wants_of().values())
        if all(map(known.get, wants)):
            return known
        from muster.campaigns.recruits import staffing_for

        staffing = staffing_for(self.unit.ruleset, self.rules, 0)
        return {want: known.get(want) or staffing.conditions(want) for want in wants}

    @cached_property
    def needs(self) -> dict[str, PostNeeds]:
        needs_of = cache(lambda want: PostNeeds(self.conditions[want]))
        wants = self.unit.wants_of()
        return {post: needs_of(wants[post]) for post in self.chain.posts}

    @cached_property
    def companies(self) -> dict[str, list[Member]]:
        companies = defaultdict(list)
        for member in self.unit.members:
            companies[self.chain.company_of(member.post or "")].append(member)
        return companies

    def company_of(self, person: Member) -> str:
        """In a campaign too large for everyone to have lines of their own, a company's people do."""
        return self.chain.company_of(person.post or "") if len(self.everyone) > MOST_APART else ""

    def comrades(self, company: str) -> list[Member]:
        return self.companies[company] if company else self.everyone

    def refreshed(self, before: Member, after: AnyMember) -> AnyMember:
        """`after`, with details that suit it and repeat nobody's."""
        comrades = self.comrades(self.company_of(after))
        # A veteran has the kit of a post only among veterans. Anyone else who musters out hands it in.
        post = None if status_of(after) == "veteran" and not self.unit.veterans else after.post
        kept = refresh_details(
            before, after if post else after.replace(post=None), stored_rules(after.rules), comrades
        )
        kept = cast(AnyMember, kept if post else kept.replace(post=after.post))
        if kept.details and after.details and kept.details.sources != after.details.sources:
            # So that nobody else draws the same new line in this change.
            comrades.append(kept)
        return kept

    def person(self, id: str) -> Member:
        if id in self.posts_held:
            return self.holders[self.posts_held[id]]
        return self.former.get(id) or self.unseated[id]

    def holders_of(self, posts: list[str]) -> list[Member]:
        return [self.holders[post] for post in posts if post in self.holders]

    def superior_of(self, post: str) -> Member | None:
        """The nearest one above a post, past any vacancies."""
        return next(iter(self.holders_of(self.chain.superiors[post])), None)

    def outranked_from(self, post: str) -> list[str]:
        """The posts above this one whose holders are junior to its own."""
        rank = seniority(self.holders[post])
        above = self.chain.superiors[post] if self.by_rank else []
        return [each for each in above if each in self.holders and seniority(self.holders[each]) < rank]

    def clash(self, person: Member, post: str) -> str | None:
        """How the chain of command would break with this person in a post."""
        if not self.by_rank:
            return None
        for above in self.holders_of(self.chain.superiors[post]):
            if seniority(above) < seniority(person):
                return f"report to a junior, {rank_of(above)} {above.name}"
        for below in self.holders_of(self.chain.beneath[post]):
            if seniority(below) > seniority(person):
                return f"be junior to {rank_of(below)} {below.name}, who serves under that post"
        return None

    def has_skills_for(self, person: Member, post: str) -> bool:
        if isinstance(person, Marine):
            return is_trained_for(person, self.chain.posts[post].role, self.rules.marines)
        return self.needs[post].skills_met_by(person)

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
        self.unseated[person.id] = person
        return person

    def lift(self, person: Member) -> str | None:
        """Take someone from wherever they are, and return the post that this empties."""
        post = self.posts_held.pop(person.id, None)
        if post is not None:
            del self.holders[post]
        self.former.pop(person.id, None)
        self.unseated.pop(person.id, None)
        return post

    def move(self, person: Member, post: str) -> str | None:
        """Seat someone in an empty post, and return the one that they leave."""
        left = self.lift(person)
        self.holders[post] = person
        self.posts_held[person.id] = post
        return left

    def assign(self, person: Member, post: str) -> None:
        """Seat someone in an empty post, on the referee's word."""
        self.move(person, post)
        self.appointments[post] = Appointment(person.id, "assigned")

    def take_in(self, recruit: Member, post: str) -> None:
        """Seat someone who was rolled for this post."""
        recruit = self.in_post(recruit, post).replace(side=self.unit.side, irregular=self.unit.irregular)
        self.move(recruit, post)
        self.appointments[post] = Appointment(recruit.id, "rolled")
        self.recruits.append(recruit)

    def post_away(
        self, person: Member, why: Leaving = "posted away", what: str = "", reason: str = ""
    ) -> None:
        """Record that someone has no post here any more. A recruit who is not needed after all never came."""
        if any(recruit is person for recruit in self.recruits):
            self.lift(person)
            self.recruits.remove(person)
        elif person.player and why == "posted away":
            self.record(effect_on(person, why, NO_POST))
            self.lift(person)
            self.without_post.append(person.alone())
        else:
            self.record(effect_on(person, why, what, years_served(person)))
            self.make_former(person, why, reason)

    def make_former(self, person: Member, why: Leaving, reason: str = "", action: str = "") -> None:
        """`action` is where they fell, if they did."""
        self.lift(person)
        left = Departure(why, self.unit.years, self.unit.present, reason, action)
        self.former[person.id] = person.replace(left=left)

    def could_return(self, person: Member) -> bool:
        """Whether a former member's rank suits their last post, and those who now serve above and beneath it."""
        post = person.post or ""
        steps_down_to_serve = self.came_from(post) in self.chain.beneath[post]
        if steps_down_to_serve and seniority(self.holders[post]) > seniority(person):
            return False
        return self.clash(person, post) is None

    def reinstate(self, person: Member) -> str | None:
        """Seat a former member in their last post, and step down again those who moved up behind them.

        Returns:
            The post, or None if a player has it now or the person's service ended while they were away.
        """
        if status_of(person) == "veteran" and not self.unit.veterans:
            self.post_away(person, "mustered out")
            return None
        self.lift(person)
        self.unseated[person.id] = person
        self.step_into(person, person.post or "")
        return self.posts_held.get(person.id)

    def step_into(self, person: Member, post: str) -> None:
        """Whoever has the post goes back to the junior one that they came from, or else is left without one."""
        holder, came_from = self.holders.get(post), self.came_from(post)
        if holder and holder.player:
            return
        if holder:
            self.unseat(post)
        self.move(person, post)
        if holder and came_from in self.needs and self.needs[came_from].lowest < self.needs[post].lowest:
            self.step_into(holder, came_from)

    def may_stay(self, person: Member) -> bool:
        """Whether someone who has changed branch keeps their post."""
        keys = [branch.key for branch in self.rules.tables.branches]
        branch = person.character.branch if isinstance(person, Life) else None
        return person.player or (
            branch in keys and self.needs[person.post or ""].allows_branch(keys.index(branch))
        )

    def in_post(self, person: Member, post: str) -> Member:
        seat = self.chain.posts[post]
        acting = self.is_acting(person, post)
        return person.replace(post=post, role=seat.role, reports_to=seat.reports_to, acting=acting, left=None)

    def is_acting(self, person: Member, post: str) -> bool:
        return self.by_rank and seniority(person) < self.needs[post].lowest

    def as_it_was_seated(self) -> Unit:
        """The unit with its changed records, if nobody's post or rank has changed."""
        return self.unit.replace(members=list(self.holders.values()), former=list(self.former.values()))

    def finish(self, fought: Collection[tuple[int | None, str]]) -> Unit:
        """The unit as it now stands, with every move recorded. No recruit was in the actions that it `fought`."""
        self.give_recruits_details(fought)
        within = dict.fromkeys(self.chain.posts, "")
        within |= {post: each.designation for each in self.unit.organisation[1:] for post in each.wants}
        was_vacant = {vacancy.post for vacancy in self.unit.vacancies}
        held = [post for post in self.chain.posts if post in self.holders]
        members, vacancies = [], []
        for post, seat in self.chain.posts.items():
            if post in self.holders:
                members.append(self.seated(post, within[post]))
                continue
            vacancies.append(seat)
            if post not in was_vacant:
                self.record(
                    Effect("left empty", post=post, role=seat.role, what=within[post], side=self.unit.side)
                )
        for member in members:
            if post := self.next_in_line.get(member.id, ""):
                self.record(effect_on(self.in_post(member, post), "next in line", within[post]))
        return self.unit.replace(
            replacements=self.unit.replacements + len(self.recruits),
            conditions=self.conditions,
            appointments={post: self.appointments[post] for post in held if post in self.appointments},
            members=members,
            vacancies=vacancies,
            former=list(self.former.values()),
        )

    def give_recruits_details(self, fought: Collection[tuple[int | None, str]]) -> None:
        # A unit of bare sheets stays bare.
        if self.unit.present is None:
            return
        by_company: dict[str, list[Member]] = defaultdict(list)
        for recruit in self.recruits:
            by_company[self.company_of(recruit)].append(recruit)
        for company, recruits in by_company.items():
            seed = f"{self.unit.dice_seed} {company} after {self.unit.replacements}"
            for recruit in draw_for_group(
                recruits, self.rules, seed, self.comrades(company), self.unit.present, is_crowd=bool(company)
            ):
                self.update(from_elsewhere(recruit, fought, self.rules))

    def seated(self, post: str, element: str) -> Member:
        """The holder's record for the new unit. Any move is recorded."""
        holder = self.holders[post]
        came_from = self.began_in.get(holder.id)
        if came_from == post and holder.acting == self.is_acting(holder, post):
            return holder
        person = self.in_post(holder, post)
        if came_from == post:
            if self.by_rank and not person.acting:
                self.record(effect_on(person, "confirmed", element))
            return person
        if post not in self.appointments or self.appointments[post].id != person.id:
            self.appointments[post] = Appointment(person.id, "moved", came_from)
        code: EffectCode = "took post" if person.id in self.known else "joined"
        rise = self.needs[post].lowest - self.needs[came_from or post].lowest
        self.record(effect_on(person, code, element, rise))
        return self.refreshed(holder, person)


class Succession:
    """Settles a unit's posts from the top down, so that each is settled beneath a leader who is known.

    Attributes:
        depot: Where replacements come from, or None if gaps are to be left empty.
        fixed_posts: Those whose holders stay whatever happens around them: the players', and `chosen`.
        kept_empty: In the field, the posts that only someone without a post may take.
    """

    def __init__(
        self, seating: Seating, depot: "Depot | None", chosen: Collection[str], occasion: Occasion
    ) -> None:
        self.seating = seating
        self.chain = seating.chain
        self.holders = seating.holders
        self.needs = seating.needs
        self.depot = depot
        self.occasion = occasion
        self.kept_empty: set[str] = set()
        if occasion == "field":
            self.kept_empty = {post for post, reports in self.chain.reports.items() if not reports}
            self.kept_empty |= {vacancy.post for vacancy in seating.unit.vacancies}
        self.fixed_posts = fixed_posts(seating, chosen)
        self.unsettled = self.holders.keys() - self.fixed_posts
        # A player whom the referee has just moved is where they are meant to be.
        self.players_posts = {
            post
            for post in self.fixed_posts
            if self.holders[post].player and seating.began_in.get(self.holders[post].id) == post
        }
        self.outgrown = [post for post, holder in self.holders.items() if self.has_outgrown(holder, post)]
        self.floors: dict[str, int] = {}
        for post in self.fixed_posts if seating.by_rank else ():
            for superior in self.chain.superiors[post]:
                self.floors[superior] = max(self.floors.get(superior, 0), seniority(self.holders[post]))

    def run(self) -> None:
        for post in self.most_senior_first():
            self.unsettled.discard(post)
            if post not in self.fixed_posts:
                self.settle(post)
        for person in list(self.seating.unseated.values()):
            outgrown = self.has_outgrown(person, person.post or "")
            self.seating.post_away(person, "posted away", "outgrown" if outgrown else "")

    def most_senior_first(self) -> list[str]:
        levels = {post: needs.lowest for post, needs in self.needs.items()}
        for post in reversed(levels):
            for superior in self.chain.superiors[post][:1]:
                levels[superior] = max(levels[superior], levels[post] + 1)
        return sorted(levels, key=lambda post: -levels[post])

    def settle(self, post: str) -> None:
        superior = self.seating.superior_of(post) if self.seating.by_rank else None
        allowed = range(self.floors.get(post, 0), seniority(superior) + 1 if superior else ANY_SENIORITY)
        holder = self.holders.get(post)
        if holder and (
            seniority(holder) not in allowed or (self.occasion == "year" and self.has_outgrown(holder, post))
        ):
            self.seating.unseat(post)
        if post not in self.holders:
            self.fill(post, allowed)
        if post in self.holders and self.seating.by_rank and (rival := self.rival_for(post, allowed)):
            self.exchange(post, rival)

    def has_outgrown(self, person: Member, post: str) -> bool:
        return self.seating.by_rank and not person.player and self.needs[post].outgrown_by(person)

    def may_take(self, person: Member, post: str, allowed: range) -> bool:
        return seniority(person) in allowed and not self.has_outgrown(person, post)

    def suits(self, person: Member, post: str, spare: bool) -> bool:
        """Leaders go by rank, and staff by skill. A team makes room for someone who would be lost."""
        if self.needs[post].branch != self.needs[person.post or post].branch:
            return False
        if isinstance(person, Life) and (
            self.chain.reports[post] or (spare and not self.chain.is_staff(post))
        ):
            return True
        return self.seating.has_skills_for(person, post)

    def spare_posts(self) -> list[str]:
        """Those whose holders will have to leave the unit unless a better post is found."""
        if self.occasion == "field":
            return []
        return [
            post
            for post in self.outgrown
            if post in self.unsettled and self.has_outgrown(self.holders[post], post)
        ]

    def fill(self, post: str, allowed: range) -> None:
        for person in self.in_line_for(post, allowed):
            if self.seating.posts_held.get(person.id) not in self.players_posts:
                self.unsettled.discard(self.seating.move(person, post) or "")
                return
            self.seating.next_in_line.setdefault(person.id, post)
        if self.depot and (ranks := self.depot.ranks_for(post, allowed)):
            self.seating.take_in(self.depot.send(post, ranks, self.needs[post].least_years), post)

    def in_line_for(self, post: str, allowed: range) -> list[Member]:
        """The best placed first. The grade counts most, then having no post, nearness, skill and rank.

        In the field, those of the sub-unit itself come before all others.
        """
        needs = self.needs[post]
        least = self.least_to_act(post)
        spare = list(self.seating.unseated.values())
        nearby: dict[str, int] = {}
        if post not in self.kept_empty:
            spare += [self.holders[held] for held in self.spare_posts()]
            nearby = self.junior_posts_near(post)
        candidates = [(person, 0) for person in spare]
        candidates += [(self.holders[held], distance) for held, distance in nearby.items()]
        fit = [
            (person, distance)
            for person, distance in candidates
            if seniority(person) >= least
            and self.may_take(person, post, allowed)
            and self.suits(person, post, spare=not distance)
        ]
        enough = max([needs.lowest, *map(seniority, self.able_subordinates(post, allowed).values())])

        def merit(candidate: tuple[Member, int]) -> list[int]:
            person, distance = candidate
            return [
                self.occasion == "field" and distance <= 1,
                min(seniority(person), enough),
                -distance,
                needs.skills_met_by(person),
                *rank_and_service(person),
            ]

        return [person for person, _ in sorted(fit, key=merit, reverse=True)]

    def junior_posts_near(self, post: str) -> dict[str, int]:
        """Each with its distance: 1 beneath the post, 2 beneath its leader, and so on."""
        lowest = self.needs[post].lowest
        nearby: dict[str, int] = {}
        for distance, leader in enumerate([post, *self.chain.superiors[post][:REACH]], 1):
            for other in self.chain.beneath[leader]:
                is_held = other in self.unsettled or other in self.players_posts
                if is_held and self.needs[other].lowest < lowest:
                    nearby.setdefault(other, distance)
        return nearby

    def least_to_act(self, post: str) -> int:
        """An acting leader must be fit to lead whoever is sent to the posts beneath, if anyone is."""
        if self.depot is None or not self.seating.by_rank:
            return 0
        if reports := self.chain.reports[post]:
            return max(self.needs[report].lowest for report in reports)
        return self.needs[post].least_to_act()

    def able_subordinates(self, post: str, allowed: range) -> dict[str, Member]:
        return {
            held: self.holders[held]
            for held in self.chain.beneath[post]
            if held in self.unsettled and self.may_take(self.holders[held], post, allowed)
        }

    def rival_for(self, post: str, allowed: range) -> str | None:
        """The post of a subordinate who outranks the holder, or of someone spare who would not be acting."""
        rank = seniority(self.holders[post])
        rivals = [
            held for held, person in self.able_subordinates(post, allowed).items() if seniority(person) > rank
        ]
        if rank < self.needs[post].lowest and not self.seating.was_assigned(post):
            rivals += [
                held
                for held in self.spare_posts()
                if seniority(self.holders[held]) >= self.needs[post].lowest
                and self.may_take(self.holders[held], post, allowed)
                and self.suits(self.holders[held], post, spare=True)
            ]
        return max(rivals, key=lambda held: rank_and_service(self.holders[held]), default=None)

    def exchange(self, post: str, rival_post: str) -> None:
        """The old holder takes the rival's post, and may go on to outrank someone there."""
        holder = self.seating.unseat(post)
        self.seating.move(self.holders[rival_post], post)
        if holder.player or self.suits(holder, rival_post, spare=True):
            self.seating.move(holder, rival_post)
            self.outgrown.append(rival_post)
        else:
            self.unsettled.discard(rival_post)


def fixed_posts(seating: Seating, chosen: Collection[str]) -> set[str]:
    """Only the referee can make a player outrank their leader, and then the player moves up like anyone."""
    wanted = {post for post, holder in seating.holders.items() if holder.player or post in chosen}
    fixed = set(wanted)
    for post in wanted:
        if outranked := seating.outranked_from(post):
            fixed -= {post, *outranked}
    return fixed


def rank_and_service(person: Member) -> tuple[int, int]:
    """Rank, and then length of service."""
    return seniority(person), years_served(person)
