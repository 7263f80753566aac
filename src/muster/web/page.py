"""A page's typed result, and turning one into a response."""

from typing import ClassVar

import werkzeug
from flask import Response, render_template
from msgspec import Struct

from muster.errors import MusterError

# What a route gives back: a page, a file or a redirect.
Answer = werkzeug.Response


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


class Gate(Page, kw_only=True):
    """A page that stands in for another, with one button that leads on."""

    template = "gate.html"
    heading: str
    message: str
    button: str
    address: str


class Refusal(Page, kw_only=True):
    """A request that cannot be met. In answer to a form, the script shows the message there instead."""

    template = "refusal.html"
    heading: str
    message: str
    field: str | None = None


def render(page: Page, status: int = 200) -> Response:
    return Response(render_template(page.template, page=page), 400 if page.error else status)
