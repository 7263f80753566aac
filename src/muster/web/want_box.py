"""The box in which a want is typed: the words to go on with, and what is understood so far."""

from typing import Literal

from flask import Blueprint, render_template, request, url_for
from msgspec import Struct

from muster.errors import MusterError
from muster.rules.rulebook import Rules, stored_rules
from muster.wants.completion import TOPICS, Completion, browse, complete, unfinished
from muster.wants.reading import MOST_CHARACTERS, Offer, Refusal
from muster.wants.want import VETERAN, Want
from muster.web.context import barracks
from muster.web.kept_saves import KeptQuery, item_of
from muster.web.page import Link, read
from muster.web.switches import barracks_rules, rules_in_force

routes = Blueprint("want", __name__)


class BoxQuery(KeptQuery):
    """`field` is the box that asks. The goal of a kept career is read under that career's rules."""

    field: Literal["want", "among", "new_goal"] = "want"
    topic: str = ""


class WantBox(Struct, kw_only=True):
    """The `text` in the box, and what is shown beneath it.

    Attributes:
        words: What may be chosen next. `topics` each lead to more, and `topic` is the one that is open.
        understood: The parts of the want, in plain words. `implied` is the status, where none was named.
        reading: Those parts in one line, unless the text is in that form already.
        unfinished: The word that is still being typed, which is no mistake yet.
        left_out: The parts that are not understood, as they were typed.
        complaint: Why the want would be refused. `offers` and `units` are the ways on.
    """

    text: str
    words: list[Completion] = []
    topics: tuple[str, ...] = TOPICS
    topic: str = ""
    understood: list[str] = []
    implied: str = ""
    reading: str = ""
    unfinished: str = ""
    left_out: list[str] = []
    complaint: str = ""
    offers: list[str] = []
    units: list[Link] = []


def want_box(text: str | None, rules: Rules | None = None) -> WantBox:
    """How a want is read under some rules, or else under those that the form has switched."""
    rules = rules or rules_of_form()
    try:
        want = Want(text, rules)
    except Refusal as refusal:
        return WantBox(
            text=text or "",
            understood=refusal.understood,
            left_out=refusal.left_out,
            complaint=refusal.complaint,
            offers=[offer.want for offer in refusal.offers if offer.want],
            units=[unit_link(offer, rules) for offer in refusal.offers if offer.unit],
        )
    return WantBox(
        text=text or "",
        understood=want.parts,
        implied=VETERAN.text if want.conditions[-1] is VETERAN else "",
        reading=want.reading if want.reworded else "",
    )


def rules_of_form() -> Rules:
    try:
        return rules_in_force()
    except MusterError:
        # The option's own field shows that mistake.
        return barracks_rules()


def unit_link(offer: Offer, rules: Rules) -> Link:
    keys = {branch.name: branch.key for branch in rules.tables.branches}
    return Link(f"Roll {offer}", url_for("unit.show", size=offer.unit, branch=keys.get(offer.branch)))


@routes.get("/want")
def typed() -> str:
    """The box for the text on either side of the caret, in which spaces matter."""
    before, after = (request.args.get(side, "")[: MOST_CHARACTERS + 1] for side in ("before", "after"))
    query = read(BoxQuery)
    rules = (
        stored_rules(item_of(barracks().open(query.key).saved, query).rules) if query.key else rules_of_form()
    )
    topic, words = query.topic, rules.words
    finished, fragment = unfinished(before, words)
    box = want_box(before + after, rules)
    if box.complaint and fragment and not after.strip() and topic not in TOPICS:
        box = want_box(finished, rules)
        box.unfinished = fragment
    if topic in TOPICS:
        box.topic, box.topics, box.words = topic, (), browse(topic, before + after, words)
    else:
        box.words = complete(before, after, words)
        box.topics = () if box.unfinished else TOPICS
    return render_template("parts/want_help.html", box=box, name=query.field)
