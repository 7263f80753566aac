"""How a life, a Marine and a unit show themselves in Jupyter."""

import re

from muster.formats.format import Job, Layout
from muster.formats.html import style_sheet, template
from muster.formats.papers import Papers
from muster.saves.document import Saved


def notebook_html(saved: Saved) -> str:
    """The printed sheet as part of a page. Its styles are nested, so that they touch nothing around it."""
    style = re.sub(r"^(:root|body) ", "& ", style_sheet(), flags=re.MULTILINE)
    style = re.sub(r"^@font-face.*\n", "", style, flags=re.MULTILINE)
    return template("notebook.html").render(papers=Papers(Job(saved, Layout(), None)), style=style)
