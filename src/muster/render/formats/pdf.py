"""PDF, set by typst."""

import io
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from muster.analysis.pool import cores, run_in_pool
from muster.errors import MusterError, quoted
from muster.render.art import MARKS, drawing
from muster.render.character_sheet import SoldierSheet
from muster.render.formats.html import STATIC, TEMPLATES
from muster.render.job import MOST_IN_MEMORY, FileType, Format, Job
from muster.render.papers import Paper, Papers

if TYPE_CHECKING:
    import typst


# typst keeps up to 25 MB for each page, so a long PDF is set in parts and joined.
PART_PAGES = 10
# Finding the size of type for a record of this many lines costs as much as one more page.
LINES_A_PAGE = 25
# In the largest type, the lines that a page holds beside its headings, and the letters in a narrow column.
PAGE_LINES = 36
COLUMN_LETTERS = 30
# Memory still grows with each page, and most with a full record. These limits hold a regiment within 500 MB.
MOST_RECORDS = 1300
MOST_PAGES = 3000
# Fewer papers than this for each process do not repay starting it.
PAPERS_A_JOB = 20
# typst remembers what it set in this many runs.
RUNS_REMEMBERED = 10
# The fonts that come with Muster cover all other letters, and searching the system's takes time.
UNCOMMON_LETTER = re.compile(r"[^\x00-\u017f\u2013-\u2026]")
MISSING_LETTER = re.compile(r'the text `?"(.+?)"`? (?:could not be displayed|contains the disallowed)')
DRAWING_NAMES = re.compile(r'"(?:art|insignia)":"([\w-]+)"')


class Part(NamedTuple):
    """Some papers as JSON, to be set in one run. `pages` is an estimate."""

    text: str
    pages: int
    title: str
    size: str
    first_page: int = 1


class Typesetter:
    """The tags that help a screen reader would not survive joining, so none are made."""

    def run(self, part: Part) -> tuple[Part, bytes]:
        return part, typeset(part, tagged=False)


def write(job: Job) -> Iterator[bytes]:
    try:
        import typst  # noqa: F401
    except ImportError:
        raise MusterError(
            "A PDF needs typst, which is not installed here. Export HTML, and print that from a browser.",
            "format",
        ) from None
    papers = Papers(job)
    check_length(papers)
    parts = parts_of(papers)
    first, second = next(parts), next(parts, None)
    if second is None:
        yield typeset(first, tagged=True)
    else:
        yield merged(papers, chain([first, second], parts))


def check_length(papers: Papers) -> None:
    pages = round(sum(planned.pages for planned in papers.plan))
    if papers.records > MOST_RECORDS or pages > MOST_PAGES:
        raise MusterError(
            f"One PDF holds {MOST_RECORDS:,} full records and {MOST_PAGES:,} pages at most, and this would have "
            f"{papers.records:,} and about {pages:,}. Print fewer at a time, or as cards or a roster, or use HTML.",
            "format",
        )


def merged(papers: Papers, parts: Iterable[Part]) -> bytes:
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    # The pages expected of the parts that are being set.
    pending: deque[int] = deque()

    def numbered() -> Iterator[Part]:
        for part in parts:
            first_page = len(writer.pages) + sum(pending) + 1
            pending.append(part.pages)
            yield part._replace(first_page=first_page)

    jobs = min(papers.layout.jobs, cores(), len(papers.plan) // PAPERS_A_JOB)
    # A forked process would wait for ever on typst's threads, which it does not inherit.
    results = (
        run_in_pool(Typesetter, numbered(), jobs, "spawn")
        if jobs > 1
        else (Typesetter().run(part) for part in numbered())
    )
    with closing(results):
        for part, data in results:
            pending.popleft()
            if part.first_page != len(writer.pages) + 1:
                # An earlier part ran to more or fewer pages than expected.
                data = typeset(part._replace(first_page=len(writer.pages) + 1), tagged=False)
            # The writer holds on to each reader, so that is emptied as soon as its pages are copied.
            with io.BytesIO(data) as file, PdfReader(file) as reader:
                writer.append(reader)
                writer.reset_translation(reader)
    writer.add_metadata({"/Title": papers.title})
    whole = io.BytesIO()
    writer.write(whole)
    return whole.getvalue()


def parts_of(papers: Papers) -> Iterator[Part]:
    """There is always one part, so that an empty list prints a blank page."""
    held: list[Paper] = []
    pages, costs = 0, 0.0

    def part() -> Part:
        return Part(msgspec.json.encode(held).decode(), pages, papers.title, papers.layout.paper)

    for planned, paper in zip(papers.plan, papers, strict=True):
        cost = planned.pages
        if isinstance(paper, SoldierSheet):
            paper.is_short = is_short(paper)
            cost += 0 if paper.is_short else paper.lines / LINES_A_PAGE
        if held and costs + cost > PART_PAGES:
            yield part()
            held, pages, costs = [], 0, 0
        held.append(paper)
        pages, costs = pages + round(planned.pages), costs + cost
    yield part()


def is_short(sheet: SoldierSheet) -> bool:
    """Whether it is sure to fit a page in the largest type, by a generous count of its lines as they wrap."""
    years = [
        max(row.duty, ",  ".join(each.text for each in row.results), key=len) for row in sheet.career.rows
    ]
    facts = [fact.text for section in sheet.sections if not section.items() for fact in section.as_facts()]
    items = [item for section in sheet.sections for item in section.items()]
    prose = [fact.text for fact in sheet.notices + sheet.portrait()] + sheet.notes
    wrapped = max(sum(len(text) // COLUMN_LETTERS for text in column) for column in (years, facts + items))
    return sheet.lines + wrapped + sum(1 + len(text) // (2 * COLUMN_LETTERS) for text in prose) <= PAGE_LINES


@cache
def fonts(with_installed: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=with_installed, font_paths=[str(STATIC)])


def typeset(part: Part, tagged: bool) -> bytes:
    import typst

    text = part.text
    art = {name: drawing(name) for name in sorted({*MARKS, *DRAWING_NAMES.findall(text)})}
    about = {"title": part.title, "size": part.size, "first-page": part.first_page, "marks": [*MARKS]}
    try:
        return typst.compile(
            str(TEMPLATES / "papers.typ"),
            font_paths=fonts(with_installed=bool(UNCOMMON_LETTER.search(text + part.title))),
            sys_inputs={
                "papers": text,
                "about": msgspec.json.encode(about).decode(),
                "art": msgspec.json.encode(art).decode(),
            },
            # Without a standard, typst prints a missing glyph as a blank and says nothing.
            pdf_standards="a-2b",
            pdf_tags=tagged,
        )
    except typst.TypstError as error:
        missing = MISSING_LETTER.search(error.message)
        if missing is None:
            raise
        # In a browser, typst sees none of the system's fonts.
        way_on = (
            "Download it as HTML, and print that."
            if sys.platform == "emscripten"
            else "Install one that has it, or use HTML."
        )
        raise MusterError(f"No font here can print {quoted(missing[1])}. {way_on}", "format") from None
    finally:
        # Empty runs push this one out of typst's memory.
        for _ in range(RUNS_REMEMBERED + 1):
            typst.compile(b"", font_paths=fonts(with_installed=False))


FORMAT = Format(
    name="pdf",
    label="PDF",
    write=write,
    file=FileType(".pdf", "application/pdf", binary=True),
    most_people=MOST_IN_MEMORY,
)
