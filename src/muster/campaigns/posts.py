"""The referee's say over posts: assigning someone to one, and rolling someone new for one."""

from collections.abc import Sequence
from itertools import islice

from muster.arguments import Progress, read_progress, read_seed
from muster.campaigns.copies import update
from muster.campaigns.draft import Changed, Draft, checked_campaign
from muster.campaigns.effects import at_the_table, beside, older
from muster.campaigns.people import joining
from muster.campaigns.seating import ANY_SENIORITY, Seating
from muster.english import listed
from muster.errors import MusterError, printable, quoted
from muster.flavour.details import refresh_details
from muster.generate.post_needs import seniority
from muster.generate.replay import check_replays
from muster.model.campaign import Unit
from muster.model.diary import ABSENCES
from muster.model.life import Life
from muster.model.member import Member, effect_on, rank_of, status_of
from muster.model.record import Seed
from muster.model.secrets import AnySaved
from muster.rules.rulebook import stored_rules

MOST_SUGGESTED = 3
# How each state reads after a name, in a refusal.
STATES = {
    "serving": "is still serving",
    "veteran": "has mustered out",
    "dead": "is dead",
    "civilian": "never served",
    "unfinished": "is still being played",
}
REMEDY = ' Roll again with "serving" in the want, or stop a played career before its end.'


def assign(
    unit: AnySaved, post: str, who: str | Member, *, player: bool = False, leave_empty: bool = False
) -> AnySaved:
    """Move someone to a post, call back a former member, or seat a copy of someone from outside the campaign.

    Two members change places if the chain of command allows. Otherwise the post's holder takes a vacancy that
    suits them, or is kept in `former`.

    Args:
        unit: A unit or a campaign. It is not changed.
        post: The post, held or vacant, or the name of its holder.
        who: Anyone in the campaign, by post or name, or a serving life or Marine. A unit of veterans takes
            veterans of any sheet, and outsiders.
        player: Mark them as a player's too.
        leave_empty: Send no replacement for a gap that this leaves. None is sent until the year ends anyway.

    Returns:
        The unit or the campaign as it is afterwards.

    Raises:
        MusterError: The post or the person is not found; they are already there, or cannot serve in this
            unit; or they would report to a junior, or lead a senior.
    """
    return seat(unit, post, who, player).saved


def seat(saved: AnySaved, post: str, who: str | Member, player: bool = False) -> Changed[AnySaved]:
    """Do as `assign` does, and return what happened as well."""
    whole, draft = checked_campaign(saved), Draft(saved)
    if isinstance(who, str) and whole.locate(who) and not whole.locate(post):
        # A name and then a post is far more likely to be back to front than to mean what it says.
        name = printable(whole.find(post).name)
        raise MusterError(
            f"{name} is a person, not a post. Give the post first, and then who takes it.", "post"
        )
    unit, post = whole.post_meant(post)
    at = draft.place_of(unit)
    seating, person = draft.seating(at), who if isinstance(who, Member) else whole.find(who)
    if person is who and person.id in draft.people:
        update(draft, draft.get(person), person)
        who, person = person.id, draft.get(person)
    if seating.posts_held.get(person.id) == post and person is not who:
        raise MusterError(f"{printable(person.name)} already holds {printable(post)}.", "who")
    if person is who or person.id not in seating.posts_held:
        person = arrival(draft, person.replace(player=person.player or player), at, is_copy=person is who)
    old_post = seating.lift(person) if person.id in seating.posts_held else None
    holder = seating.unseat(post) if post in seating.holders else None
    check_fits(seating, person, post)
    seating.assign(person.replace(player=person.player or player), post)
    draft.unsettled[at].append(post)
    if not seating.has_skills_for(person, post) and person.details and "kit" not in person.details.given:
        draft.record(effect_on(seating.in_post(person, post), "untrained"))
    if holder and old_post and not seating.clash(holder, old_post):
        seating.move(holder, old_post)
        draft.unsettled[at].append(old_post)
    return draft.finish()._replace(label=printable(f"Assigned {person.name} to {post}"))


def arrival(draft: Draft, person: Member, at: int, is_copy: bool) -> Member:
    """Someone who holds no post in a unit, made ready to take one."""
    unit, name = draft.units[at], printable(person.name)
    check_can_serve(person, unit)
    if is_copy and (known := next((each for each in draft.everyone if each.id == person.id), None)):
        where = "has been in this unit before" if known.left else "is already here"
        where += f", as {known.post}" if known.post and not known.left else ""
        raise MusterError(f"{name} {printable(where)}. Assign {quoted(known.name)} by name.", "who")
    if any(member.name == person.name for member in unit.members):
        raise MusterError(
            f"A member is already named {quoted(person.name)}. Rename one of them first.", "who"
        )
    if draft.homes.get(person.id) != at:
        check_same_rules(person, unit)
        draft.lift(person)
        person = joining(draft, person, unit.side) if is_copy else person.alone().replace(side=unit.side)
        person = person.replace(irregular=person.irregular or unit.irregular)
    if person.fate == "discharged":
        draft.record(back := effect_on(person, "returned"))
        person = beside(draft, person, back)
    if isinstance(person, Life) and not unit.veterans and (away := person.state.years):
        check_replays(person, rules := stored_rules(person.rules))
        later = at_the_table(older(person, -away), person.id, "away from the unit", away)
        check_can_serve(later, unit)
        person = refresh_details(person, later, rules, unit.members, unit.present)
    return person


def check_can_serve(person: Member, unit: Unit) -> None:
    name, status = printable(person.name), status_of(person)
    if (person.ruleset == "marines") != (unit.ruleset == "marines"):
        raise MusterError(f"{name} is from the other game: a Marine serves only with other Marines.", "who")
    if person.fate in ABSENCES:
        raise MusterError(f"{name} is {person.fate}, and must return first.", "returned")
    if status not in (("veteran", "civilian") if unit.veterans else ("serving",)):
        takes = "veterans and outsiders" if unit.veterans else "those who are serving"
        remedy = REMEDY if status == "veteran" and not person.left else ""
        raise MusterError(f"{name} {STATES[status]}, and this unit takes only {takes}.{remedy}", "who")


def check_same_rules(person: Member, unit: Unit) -> None:
    """Those who serve together go by the same tables. Veterans have no more years to throw, so they need not.

    Options may differ, since Play offers a player sturdier dice and second chances.
    """
    other_rules = MusterError(
        f"{printable(person.name)} was made under other house rules than the unit's, and cannot hold a post in it. "
        "They can be in the campaign without one.",
        "who",
    )
    if not isinstance(person, Life):
        if person.rules.get("marines") != unit.rules.get("marines"):
            raise other_rules
    elif not unit.veterans:
        try:
            check_replays(person, stored_rules(unit.rules).with_options(**stored_rules(person.rules).options))
        except MusterError as error:
            raise error if person.rules == unit.rules else other_rules from None


def check_fits(seating: Seating, person: Member, post: str) -> None:
    fault = seating.clash(person, post)
    if fault is None:
        return
    suited = (
        other
        for other, needs in seating.needs.items()
        if needs.lowest <= seniority(person) <= needs.highest and other != person.post
        if not seating.clash(person, other)
    )
    posts = list(islice(suited, MOST_SUGGESTED))
    remedy = f"Change a rank first{f', or try {listed(posts)}' if posts else ''}."
    raise MusterError(
        printable(f"As {post}, {rank_of(person)} {person.name} would {fault}. {remedy}"), "post"
    )


def reroll(unit: AnySaved, post: str, seed: Seed | None = None, progress: Progress | None = None) -> AnySaved:
    """Put someone new in one post, and leave everyone else as they were.

    Args:
        unit: A unit or a campaign. It is not changed.
        post: The post, which may be vacant, or the name of its holder.
        seed: Gives a different replacement.
        progress: Hears `(0, 1)` now and then during a long search, which it may stop by raising.

    Returns:
        The unit or the campaign, with its new member. Whoever held the post is kept whole in `former`.

    Raises:
        MusterError: There is no such post, or nobody can be found to fill it.
    """
    return replace_each(unit, [post], progress, seed=seed).saved


def replace_each(
    saved: AnySaved,
    posts: Sequence[str],
    progress: Progress | None = None,
    why: str = "",
    seed: Seed | None = None,
) -> Changed[AnySaved]:
    """Do as `reroll` does for each post or holder, as one change, and return what happened as well."""
    whole, draft, progress = checked_campaign(saved), Draft(saved, why), read_progress(progress)
    if not posts:
        raise MusterError("Choose someone to replace.", "who")
    places = dict.fromkeys((draft.place_of(unit), post) for unit, post in map(whole.post_meant, posts))
    for done, (at, post) in enumerate(places):
        seating = draft.seating(at)
        depot = draft.depot(
            at, None if seed is None else read_seed(seed), lambda _, done=done: progress(done, len(places))
        )
        progress(done, len(places))
        if post in seating.holders:
            seating.post_away(seating.holders[post], "replaced", reason=why)
        superior = seating.superior_of(post)
        below = map(seniority, seating.holders_of(seating.chain.beneath[post]))
        low, high = max(below, default=0), seniority(superior) if superior else ANY_SENIORITY
        # In a campaign, people come to share their leader's rank. A new one does so only if they must.
        choices = [range(low + 1, high), range(low, high + 1)]
        if not seating.by_rank:
            choices.append(range(ANY_SENIORITY))
        ranks = next(filter(None, (depot.ranks_for(post, allowed) for allowed in choices)), None)
        if not ranks:
            raise MusterError(
                f"Nobody new can fill the post {printable(post)}: each rank that it allows would report to a junior, "
                "or be junior to someone who reports to it.",
                "post",
            )
        seating.take_in(depot.send(post, ranks), post)
        draft.settle(at, occasion=None)
    return draft.finish()
