"""A roster as the app shows it: with links, and a large unit one sub-unit at a time."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from muster.errors import MusterError, quoted
from muster.model.member import Member
from muster.render.roster import Roster, RosterLine, roster_of
from muster.web.page import Link

# A company fits.
MOST_LINES = 200


class ChainLine(Struct):
    """One post.

    Attributes:
        anchor: Its id in the page, which a link back to it names.
        address: Its holder's page, or nothing on a player's device.
        depth: How far below the page's first post it stands.
        more: A link to those below it, if they are not shown.
    """

    post: RosterLine
    anchor: str
    address: str
    depth: int = 0
    more: Link | None = None


class ChainView(Struct):
    """`above` leads back up from a sub-unit, the whole unit first."""

    roster: Roster
    lines: list[ChainLine]
    above: list[Link] = []


def chain_of(
    roster: Roster,
    under: str | None,
    person_at: Callable[[RosterLine], str],
    part_at: Callable[[str | None], str],
) -> ChainView:
    """The posts below `under`, or the whole unit's. The two functions give the addresses to link to."""
    posts = roster.posts
    first = next((at for at, post in enumerate(posts) if under in (None, post.post)), None)
    if first is None:
        raise MusterError(f"No post {quoted(under)} in this unit.")
    top, shown = posts[first], part_of(posts, first)
    is_cut = len(shown) > MOST_LINES
    lines = []
    for at, post in enumerate(shown):
        depth = post.depth - top.depth
        if is_cut and depth > 1:
            continue
        line = ChainLine(post, anchor_of(post.id or post.post), person_at(post), depth)
        if is_cut and depth == 1 and post.reports:
            line.more = Link(f"All {len(part_of(shown, at)):,} posts", part_at(post.post))
        lines.append(line)
    above = [
        Link(name_of(post), part_at(post.post if post.depth else None)) for post in leaders_of(posts, first)
    ]
    return ChainView(roster, lines, above)


def list_of(people: Sequence[Member], addresses: Iterable[str]) -> ChainView:
    """People who hold no posts, each with the address of their page."""
    roster = roster_of(people)
    pairs = zip(roster.posts, addresses, strict=True)
    return ChainView(roster, [ChainLine(post, anchor_of(post.id), address) for post, address in pairs])


def anchor_of(id: str) -> str:
    return f"member-{id}"


def name_of(leader: RosterLine) -> str:
    return leader.element.split(", ")[0] or leader.role


def part_of(posts: list[RosterLine], first: int) -> list[RosterLine]:
    """A post and all those below it, which follow it in a roster."""
    ends = (at for at in range(first + 1, len(posts)) if posts[at].depth <= posts[first].depth)
    return posts[first : next(ends, len(posts))]


def leaders_of(posts: list[RosterLine], place: int) -> list[RosterLine]:
    latest = {post.depth: post for post in posts[:place]}
    return [latest[depth] for depth in range(posts[place].depth)]
