"""One kept save: the page that suits it, and undoing, redoing, copying, deleting and restoring it."""

from flask import Blueprint

from muster.model.campaign import Campaign
from muster.model.secrets import for_players
from muster.storage import undoable_changes
from muster.web.context import barracks
from muster.web.downloads import download_of
from muster.web.kept_saves import KeptQuery, after_change, item_of, toolbar_of, with_notice
from muster.web.page import Answer, go_to, if_unchanged, read, render
from muster.web.pages.diary import tonight_page
from muster.web.pages.party import list_page
from muster.web.pages.person import person_page

routes = Blueprint("save", __name__)


class CopyForm(KeptQuery):
    with_secrets: bool = False


@routes.get("/save")
def show() -> Answer:
    query = read(KeptQuery)
    kept = barracks().open(query.key)
    if unchanged := if_unchanged(kept.revision):
        return unchanged
    if isinstance(kept.saved, list) and query.item is None:
        return download_of(kept.saved, kept.path.stem) or render(list_page(kept))
    saved = item_of(kept.saved, query)
    if isinstance(saved, Campaign) and query.who is None:
        return download_of(saved, saved.name) or render(tonight_page(saved, toolbar_of(kept, query, saved)))
    unit = saved if isinstance(saved, Campaign) else None
    person = saved.find(query.who or "") if isinstance(saved, Campaign) else saved
    if download := download_of(person.alone() if unit else person, person.name):
        return download
    return render(person_page(kept, query, person, unit))


@routes.post("/save/undo")
def undo() -> Answer:
    form = read(KeptQuery)
    try:
        undoable_changes.undo(barracks().path_of(form.key), form.revision)
    except undoable_changes.Stale:
        return with_notice(still_there(form), form.tab, "stale")
    return with_notice(still_there(form), form.tab, "undone")


@routes.post("/save/redo")
def redo() -> Answer:
    form = read(KeptQuery)
    try:
        undoable_changes.redo(barracks().path_of(form.key), form.revision)
    except undoable_changes.Stale:
        return with_notice(still_there(form), form.tab, "stale")
    return after_change(still_there(form))


def still_there(form: KeptQuery) -> KeptQuery:
    """The step may have been the one that brought in the page's person, or that gave a seedless save its key."""
    kept = barracks().read(barracks().path_of(form.key))
    saved = item_of(kept.saved, form) if form.who else None
    is_gone = isinstance(saved, Campaign) and all(person.id != form.who for person in saved.everyone())
    return form.replace(key=kept.key, who=None if is_gone else form.who)


@routes.post("/save/copy")
def copy() -> Answer:
    """One of a unit's people, or one of a list, becomes a save of their own. The first is bound for a player."""
    query = read(CopyForm)
    saved = item_of(barracks().open(query.key).saved, query)
    if isinstance(saved, Campaign) and query.who:
        member = saved.find(query.who).alone()
        saved = member if query.with_secrets else for_players(member)
    return go_to("save.show", key=barracks().keep(saved), notice="added")


@routes.post("/save/delete")
def delete() -> Answer:
    return go_to("barracks.show", done=barracks().delete(read(KeptQuery).key))


@routes.post("/save/restore")
def restore() -> Answer:
    barracks().restore(read(KeptQuery).key)
    return go_to("barracks.show", notice="restored")
