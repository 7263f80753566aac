"""The forms in which a name, a detail or a note is typed."""

from flask import Blueprint

from muster.campaign.editing import apply_edit
from muster.campaign.edits import Edit
from muster.details.editing import REDRAW
from muster.details.fields import field_named
from muster.errors import MusterError
from muster.records.unit import Unit
from muster.rulebook.rules import stored_rules
from muster.saves.changing import Change, join_last_changes
from muster.saves.document import Saved
from muster.text.quoting import quoted
from muster.web.kept import KeptQuery, after_change, change
from muster.web.page import Answer
from muster.web.queries import read
from muster.web.site import barracks

routes = Blueprint("paperwork", __name__)


class TextForm(KeptQuery):
    """A name, or the `detail` with this key. `was` is what the page showed, and `value` what was typed."""

    detail: str = ""
    was: str = ""
    value: str = ""
    redraw: bool = False

    def types_on(self) -> bool:
        """Notes are saved at each pause, and those saves must not crowd a year out of the undo history."""
        was, now = self.was.split(), self.value.split()
        return self.detail == "notes" and was != now and bool(was) and " ".join(now).startswith(" ".join(was))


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
    if form.types_on():
        join_last_changes(barracks().path_of(form.key))
    return after_change(form)


def subject_of(saved: Saved, form: KeptQuery) -> Saved:
    return saved.find(form.who) if isinstance(saved, Unit) and form.who else saved


def check_unchanged(now: str, form: TextForm, what: str) -> None:
    """Typing over text that another tab has since replaced would lose that tab's work."""
    if now.split() not in (form.was.split(), form.value.split()):
        raise MusterError(
            f"Not saved, since something else has changed the {what}, to {quoted(' '.join(now.split()))}. "
            "Copy your text, and reload."
        )
