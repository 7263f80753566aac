"""What every page is made of: a typed query from its address, a typed result, and paging."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, get_origin

import msgspec
import werkzeug
from flask import Response, abort, redirect, render_template, request, url_for
from msgspec import Struct, structs

from muster.arguments import whole_number
from muster.errors import MusterError
from muster.storage.history import digest

# What a route gives back: a page, a file or a redirect.
Answer = werkzeug.Response


class Query(Struct, kw_only=True, omit_defaults=True):
    """The fields of an address or a form. What a user types is text, so that a mistake can be shown again."""

    def fields(self) -> dict[str, Any]:
        """The fields that are given, as an address has them."""
        given: dict[str, Any] = msgspec.to_builtins(self)
        return {name: 1 if value is True else value for name, value in given.items()}

    def address(self, endpoint: str) -> str:
        return url_for(endpoint, **self.fields())

    def go_to(self, endpoint: str, **more: object) -> Answer:
        return go_to(endpoint, **self.fields(), **more)

    def replace(self, **changes: object) -> Self:
        return structs.replace(self, **changes)


AnyQuery = TypeVar("AnyQuery", bound=Query)


# msgspec works them out anew from the annotations each time.
fields_in = cache(structs.fields)


def read(kind: type[AnyQuery]) -> AnyQuery:
    """This request's fields. An empty one counts as not given, and one that `kind` lacks is ignored."""
    given: dict[str, str | list[str]] = {}
    for field in fields_in(kind):
        values = [text.strip() for text in request.values.getlist(field.encode_name) if text.strip()]
        if values:
            # A browser sends a text box's line ends as CR LF.
            values = [text.replace("\r\n", "\n") for text in values]
            given[field.encode_name] = values if get_origin(field.type) is list else values[-1]
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "").replace("$.", "")[:200]
        abort(400, f"This address or form is damaged: {cause}.")


def read_number(text: str | None, low: int, high: int, what: str, field: str) -> int | None:
    """A number as people type it, with or without commas."""
    if text is None:
        return None
    digits = text.replace(",", "")
    return whole_number(
        int(digits) if re.fullmatch(r"-?[0-9]{1,15}", digits) else text, low, high, what, field
    )


class Link(Struct):
    label: str
    address: str


class Page(Struct, kw_only=True):
    """All that a template shows. The template knows it as `page`.

    Attributes:
        error: A mistake in the query. It is shown beside its field, with whatever else could be made.
    """

    template: ClassVar[str]
    error: MusterError | None = None


class Refusal(Page, kw_only=True):
    """A request that cannot be met. In answer to a form, the script shows the message there instead.

    Attributes:
        way_on: For a request that only waits for the visitor, the button that makes it again.
    """

    template = "refusal.html"
    heading: str
    message: str
    field: str | None = None
    way_on: Link | None = None


def render(page: Page, status: int = 200) -> Response:
    return Response(render_template(page.template, page=page), 400 if page.error else status)


def go_to(endpoint: str, **fields: Any) -> Answer:
    """A redirect, which the browser follows with a GET."""
    return redirect(url_for(endpoint, **fields), 303)


def revision_of(*parts: object) -> str:
    """Stands for what a page shows, so that a later request can tell whether that has changed."""
    return digest(msgspec.json.encode(parts))


def if_unchanged(revision: str) -> Response | None:
    """A page that follows changes asks for itself again, with `since` its revision."""
    return Response(status=204) if request.args.get("since") == revision else None


Thing = TypeVar("Thing")


class Paging(Struct):
    """Which of them are shown, counting from 1, and the addresses of the pages on either side."""

    first: int
    last: int
    total: int
    before: str | None
    after: str | None


def page_of(
    things: list[Thing], number: int, size: int, address: Callable[[int], str]
) -> tuple[list[Thing], Paging]:
    """A number past either end gives the page at that end, since the list may have shrunk."""
    pages = max(1, -(-len(things) // size))
    number = min(max(number, 1), pages)
    start = (number - 1) * size
    shown = things[start : start + size]
    before = address(number - 1) if number > 1 else None
    after = address(number + 1) if number < pages else None
    return shown, Paging(start + 1, start + len(shown), len(things), before, after)
