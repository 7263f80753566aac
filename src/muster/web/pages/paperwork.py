"""The forms in which a name, a detail or a note is typed."""

from flask import Blueprint

from muster.campaigns.draft import label_of
from muster.campaigns.edits import Edit, apply_edit, paperwork_done
from muster.errors import MusterError, quoted
from muster.flavour.fields import REDRAW, field_named, set_detail
from muster.model.campaign import Campaign
from muster.model.document import Saved
from muster.rules.rulebook import stored_rules
from muster.storage.undoable_changes import Change, Rewrite, join_last_changes
from muster.web.context import barracks
from muster.web.kept_saves import KeptQuery, after_change, change
from muster.web.page import Answer, read

routes = Blueprint("paperwork", __name__)


class TextForm(KeptQuery):
    """A name, or the `detail` with this key, of the page's own subject or of the `unit` with that name.

    `was` is what the page showed, and `value` what was typed.
    """

    detail: str = ""
    unit: str | None = None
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
        edit = Edit(details=[f"{form.detail}={REDRAW if form.redraw else form.value}"])
        if isinstance(person, Campaign):
            check_unchanged(person.notes, form, "notes")
            return apply_edit(saved, [f"unit:{form.unit}"] if form.unit else [], edit)
        if form.redraw:
            return apply_edit(saved, [form.who] if form.who else [], edit)
        rules = stored_rules(person.rules)
        field = field_named(form.detail, person, rules)
        check_unchanged(field.value, form, field.label.lower())
        # Here redrawing has a button, so even the word "redraw" is the user's own text.
        person = set_detail(person, field.key, form.value, rules)
        label = label_of(*paperwork_done([person], edit))
        return Rewrite(saved.with_member(person) if isinstance(saved, Campaign) else person, label)

    change(form, detailed)
    if form.types_on():
        join_last_changes(barracks().path_of(form.key))
    return after_change(form)


def subject_of(saved: Saved, form: TextForm) -> Saved:
    if isinstance(saved, Campaign) and form.unit:
        return next((unit for unit in saved.all_units() if unit.name == form.unit), saved)
    return saved.find(form.who) if isinstance(saved, Campaign) and form.who else saved


def check_unchanged(now: str, form: TextForm, what: str) -> None:
    """Typing over text that another tab has since replaced would lose that tab's work."""
    if now.split() not in (form.was.split(), form.value.split()):
        raise MusterError(
            f"Not saved, since something else has changed the {what}, to {quoted(' '.join(now.split()))}. "
            "Copy your text, and reload."
        )
