"""What the pages of a kept save share: finding it, its toolbar, and the one way in which they change it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from muster.arguments import whole_number
from muster.campaigns.draft import checked_campaign
from muster.errors import printable
from muster.model.campaign import Campaign
from muster.model.document import Document, Saved, checked
from muster.storage import undoable_changes
from muster.storage.barracks import Kept, check_key, key_of
from muster.storage.undoable_changes import Rewrite
from muster.web.context import barracks
from muster.web.downloads import Downloads, downloads_for
from muster.web.page import Answer, Link, Query

Tab = Literal[
    "save.show", "fight.show", "people.show", "people.adding", "people.seating", "diary.show", "diary.find",
    "year.show", "play.show", "table.character",
]  # fmt: skip


class KeptQuery(Query):
    """A place in the barracks.

    Attributes:
        key: The save.
        item: Which of a list, counting from 1.
        who: The id of one of a campaign's people.
        part: Which of a large campaign's rosters is shown, counting from 1.
        under: The post that leads the sub-unit shown.
        tab: In a form that several pages have, the endpoint of the one to return to.
        revision: In a form that depends on what its page showed, the state of that.
        done: Set by the redirect after a change, so that the page says what was done.
    """

    key: str = ""
    item: int | None = None
    who: str | None = None
    part: int | None = None
    under: str | None = None
    tab: Tab = "save.show"
    revision: str = ""
    done: bool = False

    def place(self) -> "KeptQuery":
        """Without the fields of any page or form that adds its own."""
        return KeptQuery(key=self.key, item=self.item, who=self.who, part=self.part, under=self.under)


class Toolbar(Struct, kw_only=True):
    """What can be done to any save.

    Attributes:
        name: The name to edit, or None for a list.
        revision: The state of the file that the page shows. A form that depends on it sends it back.
        last_change: What Undo would take back. `next_change` is what Redo would make again.
        done: Whether that has only just happened.
        back: Leads to the list or the unit that this is in, if any.
    """

    place: KeptQuery
    name: str | None
    file_name: str
    downloads: Downloads
    revision: str
    last_change: str | None
    next_change: str | None
    done: bool
    back: Link | None


def toolbar_of(kept: Kept, query: KeptQuery, shown: Document, back: Link | None = None) -> Toolbar:
    place = query.place()
    if back is None and query.item:
        whole_list = KeptQuery(key=query.key).address("save.show")
        back = Link("The whole list", f"{whole_list}#member-{query.item}")
    return Toolbar(
        place=place,
        name=None if isinstance(shown, list) else shown.name,
        file_name=printable(kept.path.name),
        downloads=downloads_for(shown),
        revision=kept.revision,
        last_change=undoable_changes.last_change(kept.path, kept.revision),
        next_change=undoable_changes.next_change(kept.path, kept.revision),
        done=query.done,
        back=back,
    )


def item_of(saved: Document, query: KeptQuery) -> Saved:
    if not isinstance(saved, list):
        return saved
    return saved[whole_number(query.item, 1, len(saved), "The item of this list") - 1]


def change(
    query: KeptQuery, make: Callable[[Saved], undoable_changes.Change], revision: str | None = None
) -> Saved:
    """Change a save as it is on disk now, whatever another tab or a command has done to it, and return it.

    Args:
        make: Given the soldier or the unit, returns what it becomes.
        revision: For a change that makes sense only from what the page showed.

    Raises:
        NoSuchSave: The file now holds another save.
        Stale: The file is no longer at that revision.
    """
    path = barracks().path_of(query.key)

    def make_whole(saved: Document) -> Rewrite:
        check_key(query.key, path, saved)
        old = item_of(saved, query)
        made = make(old)
        if not isinstance(saved, list):
            return Rewrite(made.saved, made.label)
        return Rewrite([checked(made.saved) if item is old else item for item in saved], made.label)

    changed = undoable_changes.change(path, make_whole, revision, barracks().memory).saved
    # A unit with no seed is known by one of its people, whom the change may have replaced.
    query.key = key_of(path.name, changed)
    return item_of(changed, query)


def change_campaign(query: KeptQuery, make: Callable[[Campaign], undoable_changes.Change]) -> None:
    change(query, lambda saved: make(checked_campaign(saved)))


def with_notice(query: KeptQuery, endpoint: str, notice: str) -> Answer:
    """Go to one of a save's pages, which shows one of the frame's notices."""
    place = query.place().replace(key=barracks().key_at(barracks().path_of(query.key)))
    return place.go_to(endpoint, notice=notice)


def after_change(query: KeptQuery, at: int | None = None) -> Answer:
    """Back to the page that it was made on. `at` is the entry whose page of the diary that was."""
    return query.place().go_to(query.tab, done=1, at=at)
