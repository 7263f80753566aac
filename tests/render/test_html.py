import os
import shutil

import pytest
from reading import pages

import muster

CHROMIUM = shutil.which("chromium")


@pytest.fixture(scope="module")
def page():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("MUSTER_NEEDS_BROWSER") else pytest.skip)("Chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags).new_page()


@pytest.fixture(scope="module")
def one_pagers():
    return [
        muster.roll("General-Field Marshal, terms 7", seed=1),
        muster.roll("terms 7, combat ribbons 14", seed=1),
        muster.roll("terms 3", seed=1),
        muster.marine(build=20, seed=1),
        muster.unit("platoon", branch="guards", experience="veteran", seed=1),
        muster.unit("squad", marines=True, seed=1),
    ]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_record_and_a_platoon_each_print_on_one_page(page, one_pagers, paper):
    page.set_content(muster.export(one_pagers, "html", paper=paper))
    assert len(pages(page.pdf(prefer_css_page_size=True))) == len(one_pagers)


def test_nothing_is_wider_than_a_phone(page, one_pagers):
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(muster.export(one_pagers, "html"))
    assert (
        page.evaluate("Math.max(...[...document.querySelectorAll('.sheet')].map(s => s.scrollWidth))") <= 360
    )
