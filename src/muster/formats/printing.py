"""The printed sheets: PDF through typst, and one self-contained HTML file."""

import io
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from muster.art.drawings import MARKS, drawing
from muster.errors import MusterError
from muster.text.quoting import quoted
from muster.views.roster import Roster
from muster.views.sheet import FACTS_UNDER, Sheet

if TYPE_CHECKING:
    import jinja2
    import typst

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")
# How many of each to set at once; typst remembers its last ten runs. 60 cards fill pages of ten or of twelve.
PARTS = {"rosters": 1, "cards": 60, "sheets": 6}


class Papers(msgspec.Struct):
    """What to print, in this order."""

    title: str
    paper: str
    rosters: list[Roster]
    cards: list[Sheet]
    sheets: list[Sheet]

    def parts(self) -> Iterator["Papers"]:
        blank = Papers(self.title, self.paper, [], [], [])
        if all(len(getattr(self, kind)) <= 5 * size for kind, size in PARTS.items()):
            yield self
            return
        for kind, size in PARTS.items():
            items = getattr(self, kind)
            for start in range(0, len(items), size):
                yield msgspec.structs.replace(blank, **{kind: items[start : start + size]})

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
    """typst keeps megabytes for each page that it sets, so a long document is set in parts and joined."""
    parts = list(papers.parts())
    if len(parts) <= 1:
        return typeset(papers, 1)
    from pypdf import PdfWriter

    writer = PdfWriter()
    for part in parts:
        writer.append(io.BytesIO(typeset(part, len(writer.pages) + 1)))
    writer.add_metadata({"/Title": papers.title})
    joined = io.BytesIO()
    writer.write(joined)
    return joined.getvalue()


@cache
def fonts(with_installed: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=with_installed, font_paths=[str(STATIC)])


def typeset(papers: Papers, first_page: int) -> bytes:
    import typst

    inputs = {"papers": papers, "art": papers.art(), "facts-under": FACTS_UNDER, "first-page": first_page}
    data = msgspec.json.encode(inputs).decode()
    try:
        return typst.compile(
            str(TEMPLATES / "papers.typ"),
            # The fonts that come with Muster cover these letters, and searching the system's takes time.
            font_paths=fonts(with_installed=max(data) >= "\u0180"),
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
