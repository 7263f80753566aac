"""The forms that change a kept save: what happened at the table, and names, details and notes."""

from flask import Blueprint

from muster.campaigns.draft import label_of
from muster.campaigns.edits import Edit, apply_edit, paperwork_done, read_reason
from muster.campaigns.posts import replace_each
from muster.errors import MusterError, quoted
from muster.flavour.fields import REDRAW, field_named, set_detail
from muster.model.campaign import Campaign
from muster.model.document import Saved
from muster.model.life import MOST_AMOUNT
from muster.rules.rulebook import stored_rules
from muster.storage.undoable_changes import Change, Rewrite, join_last_changes
from muster.web.context import barracks, time_limit
from muster.web.kept_saves import KeptQuery, after_change, change, change_campaign
from muster.web.page import Answer, read, read_number

routes = Blueprint("edits", __name__)

# The buttons that need no field. Each sets the field of `Edit` that has its name, or with "not_" clears it.
PLAIN = (
    *("killed", "spared", "wounded", "missing", "captured", "returned", "discharge", "dismiss", "promote"),
    *("demote", "reduce", "commission", "remove", "replacements", "player", "irregular", "reveal"),
)


class EditForm(KeptQuery):
    """One edit, to the page's own person, to those ticked, or else to the campaign.

    Attributes:
        do: The button that was pressed.
        tick: The ids of those ticked, or the names of groups.
        gain: What is gained, lost or handed over.
        amount: The credits that are paid, or that go into or out of the purse.
        payee: The group that is paid, where nobody is ticked.
    """

    do: str = ""
    tick: list[str] = []
    why: str | None = None
    gain: str = ""
    to: str = ""
    payee: str | None = None
    transfer: str = ""
    away: str = ""
    side: str = ""
    name: str = ""
    amount: str = ""

    def people(self) -> list[str]:
        named = self.who or (self.payee if self.do == "pay" else None)
        return [named] if named else self.tick

    def credits(self) -> int:
        return read_number(self.amount.lower().removeprefix("cr"), 1, MOST_AMOUNT, "The sum", "amount") or 0


class FillForm(KeptQuery):
    post: str = ""


def edit_from(form: EditForm) -> Edit:
    edit, key = Edit(why=form.why), form.do.removeprefix("not_")
    match form.do:
        case "remove" | "name" | "player" | "not_player" | "irregular" | "not_irregular":
            # These leave no entry, so a reason has nowhere to go.
            return Edit().replace(**{key: form.name if key == "name" else key == form.do})
        case "gain" | "lose":
            return edit.replace(**{key: [form.gain]})
        case "give":
            return edit.replace(give=[form.gain], to=form.to or None)
        case "transfer" | "away" | "side":
            return edit.replace(**{key: getattr(form, key)})
        case "heal":
            return edit.replace(heal=["all"])
        case "pay":
            return edit.replace(pay=form.credits())
        case "earn" | "spend":
            return edit.replace(gain=[f"cash{'+' if key == 'earn' else '-'}{form.credits()}"])
    return edit.replace(**{key: key == form.do}) if key in PLAIN else edit


@routes.post("/save/edit")
def edit() -> Answer:
    form = read(EditForm)

    def replaced(campaign: Campaign) -> Change:
        groups = ((who, campaign.group(who)) for who in form.people())
        posts = [
            post
            for who, group in groups
            for post in ([each.id for each in campaign.select(who)] if group else [who])
        ]
        return replace_each(campaign, posts, time_limit(), read_reason(form.why))

    if form.do == "replace":
        change_campaign(form, replaced)
    else:
        change(form, lambda saved: apply_edit(saved, form.people(), edit_from(form)))
    if form.do == "remove":
        return after_change(form.replace(who=None, under=None, tab="people.show"))
    return after_change(form)


@routes.post("/save/fill")
def fill() -> Answer:
    form = read(FillForm)

    def filled(campaign: Campaign) -> Change:
        unit, post = campaign.post_meant(form.post)
        if all(vacancy.post != post for vacancy in unit.vacancies):
            raise MusterError(f"The post {quoted(post)} is not vacant. Reload the page to see who has it.")
        return replace_each(campaign, [form.post], time_limit())

    change_campaign(form, filled)
    return after_change(form.replace(tab="people.show"))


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
