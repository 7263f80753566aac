"""What happened at the table, and changes to names and details. These have forms, and no page of their own."""

from typing import Literal

from flask import Blueprint

from muster.campaign.editing import apply_edit
from muster.campaign.edits import Edit
from muster.campaign.replacing import replace_each
from muster.details.editing import REDRAW, field_named
from muster.errors import MusterError
from muster.records.unit import Unit
from muster.rulebook.rules import stored_rules
from muster.saves.changing import Change
from muster.saves.document import Saved
from muster.text.quoting import quoted
from muster.web.kept import KeptQuery, after_change, as_unit, change
from muster.web.limits import time_limit
from muster.web.page import Answer
from muster.web.queries import read

routes = Blueprint("edits", __name__)

Deed = Literal[
    "killed", "spared", "wounded", "missing", "returned", "discharge", "promote", "demote", "commission"
]


class EditForm(KeptQuery):
    """One edit, to the page's own person or to those ticked on a roster.

    Attributes:
        do: The button that was pressed. "gain" and "transfer" take the fields of those names.
        tick: The ids of those ticked.
    """

    do: Deed | Literal["gain", "transfer", "player", "not_player", "replace"] | None = None
    tick: list[str] = []
    why: str | None = None
    gain: str = ""
    transfer: str = ""
    leave_empty: bool = False

    def people(self) -> list[str]:
        return [self.who] if self.who else self.tick


class FillForm(KeptQuery):
    post: str = ""


class TextForm(KeptQuery):
    """A name, or the `detail` with this key. `was` is what the page showed, and `value` what was typed."""

    detail: str = ""
    was: str = ""
    value: str = ""
    redraw: bool = False


@routes.post("/save/edit")
def edit() -> Answer:
    form = read(EditForm)
    if form.do == "replace":
        change(form, lambda saved: replace_each(as_unit(saved), form.people(), time_limit()))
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


@routes.post("/save/name")
def rename() -> Answer:
    form = read(TextForm)

    def renamed(saved: Saved) -> Change:
        check_unchanged(subject_of(saved, form).name, form, "name")
        return apply_edit(saved, [form.who] if form.who else [], Edit(name=form.value))

    change(form, renamed)
    return after_change(form)


@routes.post("/save/detail")
def detail() -> Answer:
    form = read(TextForm)

    def detailed(saved: Saved) -> Change:
        person = subject_of(saved, form)
        if not form.redraw and not isinstance(person, Unit):
            field = field_named(form.detail, person, stored_rules(saved.rules))
            check_unchanged(field.value, form, field.label.lower())
        setting = f"{form.detail}={REDRAW if form.redraw else form.value}"
        return apply_edit(saved, [form.who] if form.who else [], Edit(details=[setting]))

    change(form, detailed)
    return after_change(form)


def subject_of(saved: Saved, form: KeptQuery) -> Saved:
    return saved.find(form.who) if isinstance(saved, Unit) and form.who else saved


def check_unchanged(now: str, form: TextForm, what: str) -> None:
    """Typing over text that another tab has since replaced would lose that tab's work."""
    if now.split() not in (form.was.split(), form.value.split()):
        raise MusterError(
            f"Not saved, since the {what} was changed elsewhere, to {quoted(now)}. Copy your text, and reload."
        )
