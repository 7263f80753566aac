"""The forms that record what happened at the table, and that fill a post."""

from typing import Literal

from flask import Blueprint

from muster.campaigns.edits import Edit, apply_edit
from muster.campaigns.people import replace_each
from muster.errors import MusterError, quoted
from muster.model.document import Saved
from muster.storage.changes import Change
from muster.web.context import time_limit
from muster.web.kept import KeptQuery, after_change, as_unit, change
from muster.web.page import Answer, read

routes = Blueprint("edits", __name__)

Button = Literal[
    "killed", "spared", "wounded", "missing", "returned", "discharge", "promote", "demote", "commission"
]


class EditForm(KeptQuery):
    """One edit, to the page's own person or to those ticked on a roster.

    Attributes:
        do: The button that was pressed. "gain" and "transfer" take the fields of those names.
        tick: The ids of those ticked.
    """

    do: Button | Literal["gain", "transfer", "player", "not_player", "replace"] | None = None
    tick: list[str] = []
    why: str | None = None
    gain: str = ""
    transfer: str = ""
    leave_empty: bool = False

    def people(self) -> list[str]:
        return [self.who] if self.who else self.tick


class FillForm(KeptQuery):
    post: str = ""


@routes.post("/save/edit")
def edit() -> Answer:
    form = read(EditForm)
    if form.do == "replace":
        change(form, lambda saved: replace_each(as_unit(saved), form.people(), time_limit(), form.why or ""))
    else:
        change(form, lambda saved: apply_edit(saved, form.people(), edit_from(form)))
    return after_change(form)


def edit_from(form: EditForm) -> Edit:
    edit = Edit(why=form.why, leave_empty=form.leave_empty)
    match form.do:
        case None:
            return edit
        case "gain":
            return edit.replace(gain=[form.gain])
        case "transfer":
            return edit.replace(transfer=form.transfer)
        case "player" | "not_player":
            return edit.replace(player=form.do == "player")
    return edit.replace(**{form.do: True})


@routes.post("/save/fill")
def fill() -> Answer:
    form = read(FillForm)

    def filled(saved: Saved) -> Change:
        unit = as_unit(saved)
        if all(vacancy.post != form.post for vacancy in unit.vacancies):
            raise MusterError(
                f"The post {quoted(form.post)} is not vacant. Reload the page to see who has it."
            )
        return replace_each(unit, [form.post], time_limit())

    change(form, filled)
    return after_change(form)
