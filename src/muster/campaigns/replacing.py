"""Rolling someone new for several posts, as one change."""

from collections.abc import Sequence

from muster.arguments import Progress, no_progress
from muster.campaigns.changed import Changed, label_for
from muster.campaigns.units.rerolling import reroll
from muster.errors import MusterError
from muster.model.unit import Unit


def replace_each(unit: Unit, posts: Sequence[str], progress: Progress = no_progress) -> Changed[Unit]:
    """Do as `reroll` does for each post or holder in turn, and return what happened as well."""
    if not posts:
        raise MusterError("Choose someone to replace.", "who")
    entries = []
    for done, post in enumerate(posts):
        progress(done, len(posts))
        unit = reroll(unit, post, progress=progress)
        entries.append(unit.diary[-1])
    return Changed(unit, entries, label_for(entries, ""))
