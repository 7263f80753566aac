"""The web app in a real browser, and under load, on a server that these tests start."""

import os
import shutil
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader
from scripts import ROOT

import muster

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site():
    with subprocess.Popen(
        [sys.executable, "-m", "muster", "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        yield server.stdout.readline().split()[3].rstrip("/")
        server.terminate()


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("MUSTER_NEEDS_BROWSER") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking", "--disable-quic"]
        )


@pytest.fixture
def page(browser, site):
    context = browser.new_context(base_url=site)
    page = context.new_page()
    errors = []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on(
        "request",
        lambda request: (
            None if request.url.startswith((site, "blob:", "file:", "data:")) else errors.append(request.url)
        ),
    )
    yield page
    context.close()
    assert errors == []


def act(page, locator):
    """Click, and wait for the page that the click brings."""
    locator.wait_for()
    before = page.query_selector("main")
    locator.click()
    before.wait_for_element_state("hidden")
    page.wait_for_selector("body:not(.htmx-settling) main:not(.htmx-added)")


def button(page, name):
    return page.get_by_role("button", name=name)


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label, exact=True).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_roll_to_order_then_back_and_reload(page):
    page.goto("/")
    page.get_by_label("Want", exact=True).fill("Cavlry")
    act(page, button(page, "Roll another"))
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "Cavalry"')
    page.get_by_label("Want", exact=True).fill("Cavalry")
    page.get_by_text("Pickers and examples").click()
    page.get_by_label("Add to the want: rank").select_option("Sergeant")
    act(page, button(page, "Roll another"))
    expect(page.locator(".masthead")).to_contain_text("Sergeant · E6")
    sheet, name = page.locator(".record").inner_text(), page.locator(".name").inner_text()
    page.reload()
    assert page.locator(".record").inner_text() == sheet
    page.locator(".timeline summary", has_text="Basic Training").click()
    expect(page.get_by_text("MOS: ").first).to_be_visible()
    page.get_by_label("Name").fill("Ada")
    act(page, button(page, "Rename"))
    assert page.locator(".record").inner_text() == sheet.replace(name, "Ada")
    act(page, button(page, "dead, VSM"))
    expect(page.locator(".masthead")).to_contain_text("Dead")
    page.go_back()
    expect(page.locator(".name")).to_have_text("Ada")


def test_a_mistake_comes_into_view_and_keeps_the_goal(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/play?seed=12&goal=Guards&choices=enlist&marks=11-0")
    page.get_by_label("Goal", exact=True).fill("blah")
    act(page, button(page, "Set the goal"))
    expect(page.get_by_role("alert")).to_be_in_viewport()
    act(page, page.locator(".option[value=infantry]"))
    expect(page.get_by_label("Goal", exact=True)).to_have_value("Guards")


def test_leaving_a_member_returns_to_their_row(page):
    page.goto("/unit?seed=1")
    row = page.locator("[id='member-3.B.gunner']")
    for leave in (page.go_back, page.get_by_role("link", name="← Infantry Platoon").click):
        act(page, row)
        leave()
        expect(row).to_be_in_viewport()


def test_a_whole_career_with_undo_and_reload(page, tmp_path):
    page.goto("/play?seed=3")
    game = muster.play(seed=3)
    while game.question:
        act(page, page.locator(".option").first)
        game = game.answer(game.question.options[0])
        if len(game.marks) == 3:
            page.reload()
    act(page, button(page, "Undo"))
    expect(page.get_by_role("heading", level=1)).to_have_text(game.undo().prompt)
    act(page, page.locator(".option").first)
    assert muster.load(download(page, "Save (JSON)", tmp_path)) == game.life
    act(page, button(page, "Next recruit"))
    expect(page.locator(".name")).to_have_text(game.next_recruit().life.name)


def test_own_dice_by_keyboard_alone(page):
    page.goto("/play?own=1&upp=777777&choices=enlist&marks=0-0")
    page.keyboard.type("19\n")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 6")
    expect(page.locator("#answer")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("1 1\n")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Which branch do you apply to?")


def test_a_unit_with_a_replacement_downloaded_and_opened_again(page, tmp_path):
    page.goto("/unit?size=section&branch=guards&seed=1")
    unit = muster.unit("section", branch="guards", seed=1)
    act(page, page.get_by_label(f"Replace {unit.member('A.scout').name}"))
    unit = muster.reroll(unit, "A.scout")
    saved = download(page, "Save (JSON)", tmp_path)
    assert muster.load(saved) == unit

    page.goto("/open")
    page.locator("#file").set_input_files(saved)
    act(page, page.get_by_label(f"Replace {unit.member('B.leader').name}"))
    unit = muster.reroll(unit, "B.leader")
    page.reload()
    act(page, page.get_by_role("link", name=unit.member("B.leader").name).first)
    expect(page.locator(".name")).to_have_text(unit.member("B.leader").name)
    assert download(page, "PDF", tmp_path).read_bytes().startswith(b"%PDF")


def test_an_unfinished_life_under_house_rules_opens_and_plays_on(page, tmp_path):
    game = muster.play(seed=12, rules=muster.load_rules(ROOT / "examples/drop-troops.toml")).answer("enlist")
    muster.save(game.life, tmp_path / "a.json")
    page.goto("/open")
    page.locator("#file").set_input_files(tmp_path / "a.json")
    act(page, page.get_by_role("link", name="Play on"))
    act(page, page.locator(".option[value=drop_troops]"))
    page.reload()
    assert muster.load(download(page, "Save (JSON)", tmp_path)) == game.answer("drop_troops").life


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_is_accessible_and_fits(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    for address in (
        "/?want=terms+7,CS",
        "/play?goal=Technical&seed=12&choices=enlist",
        "/unit?size=section",
        "/odds?want=CS&by=path&lives=2000",
        "/marines",
        "/rules",
        "/open",
    ):
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        findings = Axe().run(page).response["violations"]
        assert [
            (address, each["id"], each["nodes"][0]["html"])
            for each in findings
            if each["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_html_sheet_prints_on_one_page(page, tmp_path, paper):
    lives = [
        muster.roll(want, seed=1) for want in ("General-Field Marshal, terms 7", "terms 7, NCO", "Trooper")
    ]
    (tmp_path / "a.html").write_text(muster.export(lives, "html", paper=paper), encoding="utf-8")
    page.goto((tmp_path / "a.html").as_uri())
    page.pdf(path=tmp_path / "a.pdf", prefer_css_page_size=True)
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 3


def test_eight_clients_at_once_get_no_errors(site):
    addresses = [
        *("/?want=officer", "/?format=csv", "/?format=json", "/play?own=1", "/unit?size=section"),
        *(
            "/odds?lives=200",
            "/marines?rank=Major",
            "/rules?table=ranks",
            "/open?",
            "/?want=dead&tech_level=9",
        ),
    ]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def status(number):
        with opener.open(f"{site}{addresses[number % len(addresses)]}&seed={number}", timeout=120) as answer:
            return answer.status, bool(answer.read())

    with ThreadPoolExecutor(8) as clients:
        assert set(clients.map(status, range(2000))) == {(200, True)}
