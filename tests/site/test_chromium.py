"""The site as players use it, in Chromium, from a sub-path of a plain file host."""

import io
import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import muster

WANT = "Cavalry, Sergeant, Medical-1"


def go(page, selector):
    """Click, and wait until the app has shown its answer."""
    page.wait_for_selector("html:not([aria-busy]) #page")
    page.evaluate(
        "document.addEventListener('shown', () => (window.isShown = true), { once: true }); window.isShown = false"
    )
    page.locator(selector).first.click()
    page.wait_for_function("() => window.isShown")


def name_on(page):
    return page.locator(".sheet .name").first


def ask_for(page, format):
    if not page.locator("#download[open]").count():
        page.click("#download > summary")
    page.click(f"#download button[value={format}]")


def download(page, format):
    with page.expect_download() as started:
        ask_for(page, format)
    return started.value.path().read_bytes()


def text_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages[0].extract_text()


def wait_until_kept_for_offline(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def kept_names(page):
    go(page, "#to-barracks")
    return page.locator(".bunk a").all_inner_texts()


def an_evening(page, folder):
    """A roll, a PDF, a career, a campaign year and a reload. It leaves two more saves in the barracks."""
    page.goto("./")
    page.fill("#want", WANT.removesuffix("ical-1"))
    page.get_by_role("option", name="Medical skill").click()
    expect(page.locator(".parts li:not(.implied)")).to_have_text(["Cavalry", "Sergeant", "Medical"])
    page.fill("#want", WANT)
    go(page, "#go")
    seed = int(re.search(r"seed=(\d+)", page.url)[1])
    life = muster.roll(WANT, seed=seed)
    expect(name_on(page)).to_contain_text(life.name)
    assert life.character.upp in text_of(download(page, "pdf"))

    go(page, "#to-play")
    go(page, "#begins")
    go(page, "#career")
    expect(page.locator("#record")).to_be_visible()

    go(page, "#to-unit")
    go(page, "#keep")
    go(page, ".tabs a[href*='/year']")
    go(page, "#advance")
    page.reload()
    (folder / "unit.json").write_bytes(download(page, "json"))
    unit = muster.load(folder / "unit.json")
    assert unit.diary
    muster.verify(unit)


def test_an_evening_and_another_offline(page, host, tmp_path):
    page.goto("./")
    wait_until_kept_for_offline(page)
    assert not [path for path in host.asked if "/typst-" in path]
    an_evening(page, tmp_path)
    host.online = False
    an_evening(page, tmp_path)
    assert len(kept_names(page)) == 4


def test_a_soldier_shows_before_python_and_a_click_waits_for_it(page, host):
    host.sends_archives.clear()
    page.goto("./")
    page.wait_for_url(re.compile("seed="))
    life = muster.roll(seed=int(re.search(r"seed=(\d+)", page.url)[1]))
    expect(name_on(page)).to_contain_text(life.name)
    page.click("#keep")
    expect(page.locator("#shell-progress")).to_contain_text("Starting Muster")
    host.sends_archives.set()
    page.wait_for_url(re.compile("/save"))
    expect(name_on(page)).to_contain_text(life.name)


@pytest.mark.parametrize("address", ["./", "./?seed=7"])
def test_a_click_before_the_scripts_arrive_waits_for_them(page, host, address):
    host.sends_scripts.clear()
    page.goto(address, wait_until="commit")
    name = name_on(page).inner_text()
    page.click("#keep")
    assert page.locator("#keep").is_visible()
    host.sends_scripts.set()
    page.wait_for_url(re.compile("/save"))
    expect(name_on(page)).to_have_text(name, ignore_case=True)
    assert len(kept_names(page)) == 1


def test_a_shared_address_and_every_page_and_download(page, host):
    page.goto("unit?size=section&seed=5")
    unit = muster.unit("section", seed=5)
    expect(page.locator(".chain")).to_contain_text(unit.members[-1].name)
    assert page.url == f"{host.address}unit?size=section&seed=5"

    for link in page.locator("header nav a").all():
        go(page, f"#{link.get_attribute('id')}")
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("#refusal, .mistake")).to_have_count(0)
    page.go_back()
    expect(page.locator("#to-rules")).to_have_attribute("aria-current", "page")

    page.goto("./?seed=7&name=Zoë")
    life = muster.roll(seed=7, name="Zoë")
    page.click("#download > summary")
    formats = [
        button.get_attribute("value") for button in page.locator("#download button[name=format]").all()
    ]
    assert {"json", "html", "markdown", "csv", "foundry"} <= set(formats)
    for format in set(formats) - {"pdf"}:
        assert "Zoë".encode() in download(page, format)
    assert json.loads(download(page, "json")) == json.loads(muster.export(life, "json"))


def test_the_compiled_engine_gives_the_same_odds_and_long_work_can_be_cancelled(page):
    page.goto("odds?lives=20000&seed=3")
    expect(page.locator(".sheet")).to_be_visible()
    report = page.evaluate("async () => (await fetch(location + '&format=json')).json()")
    assert report["service_years"] == muster.odds(lives=20_000, seed=3).service_years

    page.fill("#want", "officer")
    page.check("[name=aim]")
    page.click("#more > summary")
    page.fill("#lives", "1000000")
    page.click("#go")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".mistake")).to_have_text("Cancelled. Nothing was changed.")
    go(page, "#to-roll")
    expect(name_on(page)).to_be_visible()


def test_a_first_pdf_can_be_cancelled_and_says_when_it_needs_the_network(page, host):
    page.goto("./?seed=7")
    wait_until_kept_for_offline(page)
    host.sends_archives.clear()
    ask_for(page, "pdf")
    expect(page.locator("#shell-progress progress")).to_have_attribute("value", re.compile("^0"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".mistake")).to_contain_text("Cancelled")
    host.online = False
    host.sends_archives.set()
    ask_for(page, "pdf")
    expect(page.locator(".mistake")).to_contain_text("check that you are online")


def test_two_tabs_and_a_closed_tab_keep_every_edit(visitor, tmp_path):
    first, second = visitor.new_page(), visitor.new_page()
    first.goto("./?seed=7")
    go(first, "#keep")
    second.goto(first.url)
    expect(name_on(second)).to_be_visible()
    # Both tabs change the one save at once, several times over.
    give = """(gain) => {
        const body = new URLSearchParams({ do: "gain", gain });
        const address = document.getElementById("table").getAttribute("action");
        window.given = Promise.all([1, 2, 3, 4, 5].map(() => fetch(address, { method: "POST", body })));
    }"""
    first.evaluate(give, "cash+1")
    second.evaluate(give, "cash+100")
    for tab in (first, second):
        assert tab.evaluate("async () => (await window.given).every((answer) => answer.ok)")
        tab.close()

    third = visitor.new_page()
    third.goto("barracks")
    with third.expect_download() as started:
        third.click("#backup")
    with zipfile.ZipFile(started.value.path()) as backup:
        (name,) = backup.namelist()
        life = muster.load(backup.extract(name, tmp_path))
    assert life.character.cash == muster.roll(seed=7).character.cash + 505


def test_a_first_page_is_not_shown_under_other_rules(page):
    page.goto("house-rules")
    page.fill("#toml", "[options]\ntech_level = 3")
    go(page, "#save")
    page.goto("./")
    expect(name_on(page)).to_be_visible()
    assert page.locator("#sign").is_visible()


def test_full_storage_is_told_at_once_and_changes_nothing(page, host):
    # Chromium remembers for a while that there was room, so the room goes before anything is written.
    host.sends_archives.clear()
    page.goto("unit?size=company&seed=1")
    expect(page.locator("#shell-progress")).to_contain_text("Starting Muster")
    browser = page.context.new_cdp_session(page)
    origin = {"origin": f"http://127.0.0.1:{host.server_port}"}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    host.sends_archives.set()
    expect(page.locator("#shell-storage")).to_contain_text("full, so Muster will not work offline")
    page.click("#keep")
    expect(page.locator("#shell-storage")).to_contain_text("full, so that change was not kept")
    assert kept_names(page) == []


def test_refused_storage_is_told_at_once_and_the_tab_still_works(page):
    page.add_init_script("indexedDB.open = () => { throw new DOMException('No.', 'SecurityError') }")
    page.goto("./")
    expect(page.locator("#shell-storage")).to_contain_text("refuses to store")
    go(page, "#keep")
    assert len(kept_names(page)) == 1


@pytest.fixture
def next_release(built, tmp_path):
    """The site with another release's name, another archive of Muster, and a changed style sheet."""
    folder = shutil.copytree(built, tmp_path / "next")
    (shell,), (archive,) = folder.glob("shell-*"), folder.glob("archives/muster-*")
    names = {shell.name.removeprefix("shell-"): "next", archive.name: "muster-next.bin"}
    for path in sorted(folder.rglob("*"), reverse=True):
        for old, new in names.items():
            if path.suffix in (".js", ".html"):
                path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
            if old in path.name:
                path.rename(path.with_name(path.name.replace(old, new)))
    with (folder / "static/app.css").open("a") as style:
        style.write("body { word-spacing: 3px; }")
    return folder


def test_a_new_release_replaces_the_old_and_keeps_the_barracks(page, host, next_release):
    page.goto("./?seed=7")
    go(page, "#keep")
    wait_until_kept_for_offline(page)
    host.folder = next_release
    host.asked.clear()
    # The new release arrives once the old one is in use.
    host.sends_archives.clear()
    page.reload()
    expect(name_on(page)).to_be_visible()
    host.sends_archives.set()
    expect(page.locator("#shell-release")).to_be_visible()
    host.online = False
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("body")).to_have_css("word-spacing", "3px")
    assert [name for name in kept_names(page) if muster.roll(seed=7).name in name]
    assert [path.rpartition("/")[2] for path in host.asked if "/archives/" in path] == ["muster-next.bin"]
    assert sorted(name.split()[-1] for name in page.evaluate("caches.keys()")) == ["archives", "next"]


def test_a_release_that_is_dropped_still_answers_and_stays_dropped(page):
    page.goto("./?seed=7")
    wait_until_kept_for_offline(page)
    page.evaluate("async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))")
    page.reload()
    expect(name_on(page)).to_contain_text(muster.roll(seed=7).name)
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == ["archives"]


def test_it_can_be_installed_and_carries_its_licences(page, host):
    page.goto("./")
    wait_until_kept_for_offline(page)
    browser = page.context.new_cdp_session(page)
    assert browser.send("Page.getAppManifest")["url"] == f"{host.address}manifest.json"
    obstacles = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Licences").click()
    for licence in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "SIL OPEN FONT",
        "Apache License",
    ):
        expect(opened.value.locator("body")).to_contain_text(licence)
