import re
import sys
from itertools import islice
from pathlib import Path

import pytest
from reading import pages, read_back, squeezed

import muster
from muster.render.character_sheet import sheet_of
from muster.render.formats.pdf import is_short
from muster.render.job import Layout, format_named

LIFE = muster.roll("terms 7, officer, wounds, VSM, SOC 11+", seed=1)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_seven_term_veteran_fits_one_page(paper, size):
    lives = [
        LIFE,
        muster.roll("General-Field Marshal, terms 7", seed=1),
        *islice(muster.rolls("terms 7", seed=1), 4),
    ]
    printed = pages(muster.export(lives, "pdf", paper=paper, secrets=True))
    assert len(printed) == 6
    assert (round(printed[0].mediabox.width), round(printed[0].mediabox.height)) == size


@pytest.mark.parametrize(
    ("size", "kind"),
    [("platoon", {"branch": "guards", "experience": "veteran"}), ("squad", {"marines": True})],
)
def test_a_platoon_or_a_marine_squad_fits_one_page_with_room_for_notes(size, kind):
    (page,) = pages(muster.export(muster.unit(size, seed=1, **kind), "pdf", paper="letter"))
    assert "NOTES" in squeezed(page.extract_text())


def test_the_largest_marine_fits_one_page():
    assert (
        len(pages(muster.export(muster.marine(seed=1, build=20), "pdf", paper="letter", secrets=True))) == 1
    )


@pytest.mark.parametrize(("count", "log"), [(1301, False), (1200, True)])
def test_too_many_pages_are_refused_before_any_is_set(count, log):
    with pytest.raises(muster.MusterError, match="1,300 full records and 3,000 pages at most"):
        muster.export([LIFE] * count, "pdf", log=log)


def test_without_typst_a_pdf_says_to_print_the_html(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(muster.MusterError, match="Export HTML, and print that"):
        muster.export(LIFE, "pdf")


@pytest.mark.parametrize("letters", [21, 22, 45])
def test_a_long_right_to_left_word_begins_at_the_right(letters):
    word = "\u0627" + "\u062f" * (letters - 2) + "\u0648"
    try:
        (page,) = pages(muster.export(muster.marine(seed=1, name=word, details=False), "pdf"))
    except muster.MusterError:
        pytest.skip("needs a font with Arabic letters")
    # The reader puts right-to-left text back into the order that it was typed in.
    assert squeezed(page.extract_text()).replace("\u200b", "").count(word) == 2


def test_a_long_pdf_is_joined_in_order_and_numbered_throughout():
    lives = list(islice(muster.rolls("terms 1", seed=1), 10))
    texts = [page.extract_text() for page in pages(muster.export(lives, "pdf"))]
    assert all(life.name in text for life, text in zip(lives, texts, strict=True))
    assert texts[-1].endswith("10")


def test_a_missing_glyph_is_an_error():
    with pytest.raises(muster.MusterError, match="No font here can print"):
        muster.export(LIFE.replace(name="a\U00050000"), "pdf")


def test_every_letter_of_the_names_that_muster_gives_prints():
    names = (Path(muster.__file__).parent / "flavour" / "names.toml").read_text(encoding="utf-8")
    letters = "".join(sorted(set(filter(str.isalpha, names))))
    assert letters in squeezed(read_back(LIFE.replace(name=letters, details=None), "pdf"))


def test_parts_that_are_set_side_by_side_are_numbered_in_order_whatever_their_length(monkeypatch):
    # Each record is then expected to take several pages, and takes one.
    monkeypatch.setattr("muster.render.papers.PAGE_YEARS", 2)
    monkeypatch.setattr("muster.render.formats.pdf.PAPERS_A_JOB", 1)
    lives = list(islice(muster.rolls("terms 2", seed=1), 6))
    alone, shared = (b"".join(format_named("pdf").render(lives, Layout(jobs=jobs))) for jobs in (1, 2))
    assert shared == alone
    numbers = [re.search(r"Muster\W+(\d+)", page.extract_text())[1] for page in pages(shared)]
    assert numbers == ["1", "2", "3", "4", "5", "6"]


@pytest.mark.parametrize("note", ["Owes money.", "Owes a great deal of MONEY to a great many people. " * 3])
def test_the_longest_record_that_is_not_measured_fits_one_page(note):
    life = muster.roll("terms 1", seed=1)
    lives = [muster.edit(life, note="\n".join([note] * count)) for count in range(1, 40)]
    short = [each for each in lives if is_short(sheet_of(each, secrets=True))]
    assert 0 < len(short) < len(lives)
    assert len(pages(muster.export(short[-1], "pdf", paper="letter", secrets=True))) == 1
