"""The printed sheets: PDF through typst, and one self-contained HTML file."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from muster.errors import MusterError, quoted
from muster.render.art import MARKS, drawing
from muster.render.view import FACTS_UNDER, Roster, Sheet

if TYPE_CHECKING:
    import jinja2

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")


class Papers(msgspec.Struct):
    """What to print, in this order."""

    title: str
    paper: str
    rosters: list[Roster]
    cards: list[Sheet]
    sheets: list[Sheet]

    def art(self) -> dict[str, str]:
        people = [
            *self.cards,
            *self.sheets,
            *(post.sheet for roster in self.rosters for post in roster.posts),
        ]
        names = {
            *MARKS,
            *(sheet.insignia for sheet in people),
            *(award.art for sheet in people for award in sheet.awards),
        }
        return {name: drawing(name) for name in sorted(names)}


def pdf(papers: Papers) -> bytes:
    import typst

    data = msgspec.json.encode({"papers": papers, "art": papers.art(), "facts-under": FACTS_UNDER}).decode()
    try:
        return typst.compile(
            str(TEMPLATES / "papers.typ"),
            font_paths=[str(STATIC)],
            # The fonts that come with Muster cover these letters, and searching the system's takes time.
            ignore_system_fonts=max(data) < "\u0180",
            sys_inputs={"data": data},
            # Without a standard, typst prints a missing glyph as a blank and says nothing.
            pdf_standards="a-2b",
            pdf_tags=False,
        )
    except typst.TypstError as error:
        if missing := re.search(
            r'the text `?"(.+?)"`? (?:could not be displayed|contains the disallowed)', error.message
        ):
            raise MusterError(
                f"No installed font can print {quoted(missing[1])}. Install one that has it, or use HTML.",
                "format",
            ) from None
        raise


def equip(environment: "jinja2.Environment") -> None:
    """Give a Jinja environment what the sheet's macros need."""
    from markupsafe import Markup

    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals |= {
        "drawing": lambda name: Markup(drawing(name)),
        "MARKS": MARKS,
        "FACTS_UNDER": FACTS_UNDER,
    }


@cache
def page() -> "jinja2.Template":
    import jinja2

    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)
    equip(environment)
    style = re.sub(
        r'url\("([\w-]+\.ttf)"\)',
        lambda match: f'url("data:font/ttf;base64,{b64encode((STATIC / match[1]).read_bytes()).decode()}")',
        (STATIC / "sheet.css").read_text(encoding="utf-8"),
    )
    return environment.get_template("papers.html", globals={"style": style})


def html(papers: Papers) -> bytes:
    return page().render(papers=papers).encode()
