"""Rolling someone new for one post."""

from functools import partial

from muster.arguments import Progress, read_progress, read_seed
from muster.campaigns.units.depot import Depot
from muster.campaigns.units.diary import entry_now
from muster.campaigns.units.seating import Seating
from muster.errors import MusterError, printable
from muster.generate.post_needs import seniority
from muster.model.chain import ANY_SENIORITY
from muster.model.record import Seed
from muster.model.unit import Unit, checked_unit
from muster.rules.rulebook import stored_rules


def reroll(unit: Unit, post: str, seed: Seed | None = None, progress: Progress | None = None) -> Unit:
    """Put someone new in one post, and leave everyone else as they were.

    Args:
        unit: It is not changed.
        post: The post, which may be vacant, or the name of its holder.
        seed: Gives a different replacement.
        progress: Hears `(0, 1)` now and then during a long search, which it may stop by raising.

    Returns:
        The unit with its new member. Whoever held the post is kept whole in `former`.

    Raises:
        MusterError: There is no such post, or nobody can be found to fill it.
    """
    post = checked_unit(unit, "reroll").post_meant(post)
    seating = Seating(unit, stored_rules(unit.rules), entry_now(unit))
    if post in seating.holders:
        seating.send_away(seating.holders[post], "replaced")
    depot = Depot(seating, None if seed is None else read_seed(seed), partial(read_progress(progress), 0, 1))
    superior = seating.superior_of(post)
    below = [
        seniority(seating.holders[each]) for each in seating.chain.beneath[post] if each in seating.holders
    ]
    low, high = max(below, default=0), seniority(superior) if superior else ANY_SENIORITY
    # In a campaign, people come to share their leader's rank. A new one does so only if they must.
    ranks = depot.ranks_for(post, range(low + 1, high)) or depot.ranks_for(post, range(low, high + 1))
    if not ranks:
        raise MusterError(
            f"Nobody new can fill the post {printable(post)}: each rank that it allows would report to a junior, "
            "or be junior to someone who reports to it.",
            "post",
        )
    depot.send_anyone(post, ranks)
    return seating.finish()
