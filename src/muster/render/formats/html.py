"""One self-contained HTML file. The web app and notebooks use the same macros and style sheet."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from muster.render.art import MARKS, drawing
from muster.render.job import MOST_IN_MEMORY, FileType, Format, Job
from muster.render.papers import Papers

if TYPE_CHECKING:
    import jinja2


TEMPLATES = Path(__file__).parents[1] / "templates"
STATIC = Path(__file__).parents[1] / "static"


def add_sheet_macros(environment: "jinja2.Environment") -> None:
    """Give a Jinja environment what the macros in sheets.html need."""
    from markupsafe import Markup

    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals |= {"drawing": lambda name: Markup(drawing(name)), "MARKS": MARKS}


@cache
def template(name: str) -> "jinja2.Template":
    import jinja2

    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)
    add_sheet_macros(environment)
    return environment.get_template(name)


def style_sheet() -> str:
    return (STATIC / "sheet.css").read_text(encoding="utf-8")


def with_fonts(style: str) -> str:
    return re.sub(
        r'url\("([\w-]+\.ttf)"\)',
        lambda match: f'url("data:font/ttf;base64,{b64encode((STATIC / match[1]).read_bytes()).decode()}")',
        style,
    )


def write(job: Job) -> Iterator[bytes]:
    pieces = template("papers.html").generate(papers=Papers(job), style=with_fonts(style_sheet()))
    return (piece.encode() for piece in pieces)


FORMAT = Format(
    name="html",
    label="HTML",
    write=write,
    file=FileType(".html", "text/html"),
    other_suffixes=(".htm",),
    most_people=MOST_IN_MEMORY,
)
