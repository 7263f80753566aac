"""What each page is for, and what the words mean: enough for someone who has only the site."""

from flask import Blueprint, Response

from muster.errors import MusterError
from muster.render.glossary import glossary_of
from muster.web.page import Page, render
from muster.web.switches import rules_in_force

routes = Blueprint("help", __name__)


class HelpPage(Page, kw_only=True):
    """`glossary` has the game's words. Muster's own are in the template."""

    template = "help.html"
    glossary: dict[str, str] = {}


@routes.get("/help")
def show() -> Response:
    try:
        return render(HelpPage(glossary=glossary_of(rules_in_force())))
    except MusterError as error:
        return render(HelpPage(error=error))
