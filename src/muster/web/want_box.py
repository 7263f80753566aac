"""The box in which a want is typed, with its pickers."""

from flask import Blueprint, Response
from msgspec import Struct

from muster.errors import MusterError
from muster.rules.rulebook import Rules
from muster.wants.picking import Picker, pickers, with_pick
from muster.wants.want import Want
from muster.web.page import Query, read
from muster.web.switches import barracks_rules

routes = Blueprint("want", __name__)


class PickQuery(Query):
    want: str = ""
    pick: str = ""


class WantBox(Struct):
    """`reading` says how the want was read, unless it was already in plain form."""

    pickers: list[Picker]
    reading: str | None


def want_box(text: str | None, rules: Rules) -> WantBox:
    return WantBox(pickers(rules), reading_of(text, rules))


def reading_of(text: str | None, rules: Rules) -> str | None:
    try:
        want = Want(text, rules)
    except MusterError:
        return None
    return want.reading if want.reworded else None


@routes.get("/pick")
def pick() -> Response:
    """The want's text once a picker's choice is in it."""
    query = read(PickQuery)
    return Response(with_pick(query.want, query.pick, barracks_rules()), mimetype="text/plain")
