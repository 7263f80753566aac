"""Who holds which post once people have left, risen or fallen. docs/campaigns.md gives the rules."""

from collections.abc import Collection

from muster.campaigns.units.depot import Depot
from muster.campaigns.units.seating import Seating
from muster.errors import MusterError
from muster.generate.post_needs import seniority
from muster.model.chain import ANY_SENIORITY
from muster.model.member import Member, years_served

# A team's vacancy is offered as far as its platoon, which is three superiors up.
REACH = 3


class Succession:
    """Settles a unit's posts from the top down, so that each is settled beneath a leader who is known.

    Attributes:
        depot: Where replacements come from, or None if gaps are to be left empty.
        fixed_posts: Those whose holders stay whatever happens around them: the players', and `chosen`.
        kept_empty: Posts that the referee left empty earlier. Only someone without a post may take one.
        year_end: Whether those who have outgrown their posts must leave them now.
    """

    def __init__(
        self,
        seating: Seating,
        depot: Depot | None,
        chosen: Collection[str] = (),
        year_end: bool = False,
    ) -> None:
        self.seating = seating
        self.chain = seating.chain
        self.holders = seating.holders
        self.needs = seating.needs
        self.depot = depot
        self.kept_empty = set() if year_end else {vacancy.post for vacancy in seating.unit.vacancies}
        self.year_end = year_end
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
        for post in self.fixed_posts:
            for superior in self.chain.superiors[post]:
                self.floors[superior] = max(self.floors.get(superior, 0), seniority(self.holders[post]))

    def run(self) -> None:
        for post in self.most_senior_first():
            self.unsettled.discard(post)
            if post not in self.fixed_posts:
                self.settle(post)
        for person in list(self.seating.unseated):
            if person.player:
                raise MusterError(
                    f"That would leave no post for {person.name}, who is a player's. Assign them one first."
                )
            outgrown = self.has_outgrown(person, person.post or "")
            self.seating.send_away(person, "posted away", "outgrown" if outgrown else "")

    def most_senior_first(self) -> list[str]:
        levels = {post: needs.lowest for post, needs in self.needs.items()}
        for post in reversed(levels):
            for superior in self.chain.superiors[post][:1]:
                levels[superior] = max(levels[superior], levels[post] + 1)
        return sorted(levels, key=lambda post: -levels[post])

    def settle(self, post: str) -> None:
        superior = self.seating.superior_of(post)
        allowed = range(self.floors.get(post, 0), seniority(superior) + 1 if superior else ANY_SENIORITY)
        holder = self.holders.get(post)
        if holder and (
            seniority(holder) not in allowed or (self.year_end and self.has_outgrown(holder, post))
        ):
            self.seating.unseat(post)
        if post not in self.holders:
            self.fill(post, allowed)
        if post in self.holders and (rival := self.rival_for(post, allowed)):
            self.exchange(post, rival)

    def has_outgrown(self, person: Member, post: str) -> bool:
        return not person.player and self.needs[post].outgrown_by(person)

    def may_take(self, person: Member, post: str, allowed: range) -> bool:
        return seniority(person) in allowed and not self.has_outgrown(person, post)

    def suits(self, person: Member, post: str, spare: bool) -> bool:
        """Leaders go by rank, and staff by skill. A team makes room for someone who would be lost."""
        if self.needs[post].branch != self.needs[person.post or post].branch:
            return False
        if self.chain.reports[post] or (spare and not self.chain.is_staff(post)):
            return True
        return self.needs[post].skills_met_by(person)

    def spare_posts(self) -> list[str]:
        """Those whose holders will have to leave the unit unless a better post is found."""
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
        if self.depot and post not in self.kept_empty:
            self.depot.send_green(post, allowed)

    def in_line_for(self, post: str, allowed: range) -> list[Member]:
        """The best placed first. The grade counts most, then having no post, nearness, skill and rank."""
        needs = self.needs[post]
        least = self.least_to_act(post)
        spare = list(self.seating.unseated)
        nearby: dict[str, int] = {}
        if post not in self.kept_empty:
            spare += [self.holders[held] for held in self.spare_posts()]
            nearby = self.junior_posts_near(post)
        candidates = [(person, 0) for person in spare if self.suits(person, post, spare=True)]
        candidates += [
            (self.holders[held], distance)
            for held, distance in nearby.items()
            if self.suits(self.holders[held], post, spare=False)
        ]
        candidates = [
            (person, distance)
            for person, distance in candidates
            if seniority(person) >= least and self.may_take(person, post, allowed)
        ]
        enough = max([needs.lowest, *map(seniority, self.able_subordinates(post, allowed).values())])

        def merit(candidate: tuple[Member, int]) -> list[int]:
            person, distance = candidate
            return [
                min(seniority(person), enough),
                -distance,
                needs.skills_met_by(person),
                *rank_and_service(person),
            ]

        return [person for person, _ in sorted(candidates, key=merit, reverse=True)]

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
        if self.depot is None:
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
