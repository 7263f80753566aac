"""The site as players use it, in Chromium, from a sub-path of a plain file host."""

import gzip
import hashlib
import html
import io
import json
import re
import shutil
import subprocess
import time
import zipfile

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import muster

WANT = "Cavalry, Sergeant, Medical-1"
SEVEN = muster.roll(seed=7)
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Safari/604.1"
)
CLEAR_CACHES = "async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))"


def go(page, selector):
    """Press, and wait until the app has shown its answer."""
    page.wait_for_selector("html:not([aria-busy]) #page")
    page.evaluate(
        "document.addEventListener('shown', () => (window.isShown = true), { once: true }); window.isShown = false"
    )
    # A notice may lie over it.
    page.locator(selector).first.press("Enter")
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
    page.click(".soldier .word")
    expect(page.get_by_role("dialog")).to_contain_text("Strength")
    page.click("#autopilot > summary")
    go(page, "#career")
    expect(page.locator("#record")).to_be_visible()

    go(page, "#to-unit")
    go(page, "#keep")
    go(page, ".tabs a[href*='/year']")
    go(page, "#advance")
    page.click("#someone-new > summary")
    page.fill("#want", "a corrupt quartermaster")
    go(page, "#add")
    page.locator(".member input").first.check()
    go(page, "#to-fight")
    page.locator(".place").first.click()
    go(page, "#take-1")
    page.reload()
    expect(page.locator(".place.hurt")).to_have_count(1)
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
    assert page.url == f"{host.address}unit/?size=section&seed=5"

    for link in page.locator("header nav a").all():
        go(page, f"#{link.get_attribute('id')}")
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("#refusal, .mistake")).to_have_count(0)
    page.go_back()
    expect(page.locator("#to-rules")).to_have_attribute("aria-current", "page")

    page.goto("./?seed=7&name=Zoë")
    page.click("#download > summary")
    formats = [
        button.get_attribute("value") for button in page.locator("#download button[name=format]").all()
    ]
    assert {"json", "html", "markdown", "csv", "foundry"} <= set(formats)
    for format in set(formats) - {"pdf", "link"}:
        assert "Zoë".encode() in download(page, format)
    page.goto("./?seed=7")
    assert json.loads(download(page, "json")) == json.loads(muster.export(muster.roll(seed=7), "json"))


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


def test_a_first_pdf_holds_up_no_page_and_says_why_it_fails(page, host):
    page.goto("./?seed=7")
    wait_until_kept_for_offline(page)
    host.sends_archives.clear()
    ask_for(page, "pdf")
    expect(page.locator("#shell-pdf progress")).to_have_attribute("value", re.compile("^0"))
    go(page, "#to-unit")
    go(page, "#to-roll")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".mistake")).to_contain_text("Cancelled")
    host.online = False
    host.sends_archives.set()
    ask_for(page, "pdf")
    expect(page.locator(".mistake")).to_contain_text("check that you are online")
    host.online = True
    page.goto("./?seed=7&name=王小明")
    ask_for(page, "pdf")
    expect(page.locator(".mistake")).to_contain_text("HTML")
    expect(page.locator(".mistake")).not_to_contain_text("Install one")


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
    third.goto("barracks/")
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


def test_full_storage_is_told_until_there_is_room_and_changes_nothing(page, host):
    # Chromium remembers for a while that there was room, so the room goes before anything is written.
    host.sends_archives.clear()
    page.goto("unit?size=company&seed=1")
    expect(page.locator("#shell-progress")).to_contain_text("Starting Muster")
    browser = page.context.new_cdp_session(page)
    origin = {"origin": f"http://127.0.0.1:{host.server_port}"}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    host.sends_archives.set()
    expect(page.locator("#shell-offline")).to_contain_text("full, so Muster will not work offline")
    page.click("#keep")
    expect(page.locator("#shell-storage")).to_contain_text("full, so that change was not kept")
    assert kept_names(page) == []
    browser.send("Storage.overrideQuotaForOrigin", origin)
    go(page, "#to-roll")
    go(page, "#keep")
    expect(page.locator("#shell-storage, #shell-offline")).to_have_count(0)


def test_refused_storage_is_told_at_once_and_the_tab_still_works(page):
    page.add_init_script("indexedDB.open = () => { throw new DOMException('No.', 'SecurityError') }")
    page.goto("./")
    expect(page.locator("#shell-unstored")).to_contain_text("refuses to store")
    go(page, "#keep")
    assert len(kept_names(page)) == 1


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


def keep_seven(page):
    page.goto("./?seed=7")
    go(page, "#keep")
    wait_until_kept_for_offline(page)


def saves_from(button, tmp_path):
    with button.page.expect_download() as started:
        button.click()
    with zipfile.ZipFile(started.value.path()) as backup:
        return [muster.load(backup.extract(name, tmp_path)) for name in backup.namelist()]


def kept_files(page):
    keys = """async () => {
        const caches_ = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        return (await Promise.all(caches_.map((cache) => cache.keys()))).flat().map(({ url }) => url);
    }"""
    return sorted(page.evaluate(keys))


def look_for_a_release(page):
    """The state in which the host's release ends: activated, or redundant if it was refused."""
    return page.evaluate("""async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing;
        const hasEnded = () => ["activated", "redundant"].includes(worker.state);
        await new Promise((resolve) => (worker.onstatechange = () => hasEnded() && resolve()));
        return worker.state;
    }""")


def halved(content):
    return content[: len(content) // 2]


@pytest.fixture(scope="module")
def next_release(built, tmp_path_factory):
    """The site with another release's name, another archive of Muster, and a changed style sheet."""
    folder = shutil.copytree(built, tmp_path_factory.mktemp("next") / "site")
    (shell,), (archive,) = folder.glob("shell-*"), folder.glob("archives/muster-*")
    texts = {shell.name.removeprefix("shell-"): "next", archive.name: "muster-next.bin"}

    def changed(old, new):
        texts[hashlib.sha256(old).hexdigest()] = hashlib.sha256(new).hexdigest()
        return new

    def rewrite(path):
        old = new = path.read_bytes()
        for text, replacement in texts.items():
            new = new.replace(text.encode(), replacement.encode())
        path.write_bytes(changed(old, new))

    preface, content = archive.read_bytes()[:16], gzip.decompress(archive.read_bytes()[16:])
    archive.write_bytes(preface + gzip.compress(changed(content, content + b"next"), 1))
    style = (folder / "static/app.css").read_bytes()
    (folder / "static/app.css").write_bytes(changed(style, style + b"body { word-spacing: 3px; }"))
    for path in (shell / "release.js", folder / "service-worker.js", *folder.rglob("index.html")):
        rewrite(path)
    archive.rename(archive.with_name("muster-next.bin"))
    shell.rename(folder / "shell-next")
    return folder


def test_a_new_release_replaces_the_old_only_once_it_is_whole(page, host, built, next_release):
    keep_seven(page)
    before = kept_files(page)
    host.folder = next_release
    for spoilt in (
        {"app.css": lambda content: (built / "static/app.css").read_bytes()},
        {"muster-next": halved},
        {"muster-next": lambda content: b"<p>Not found, says a host that still answers 200."},
        {"muster-next": lambda content: None},
    ):
        host.spoilt = spoilt
        assert look_for_a_release(page) == "redundant"
    host.online = False
    page.reload()
    expect(name_on(page)).to_contain_text(SEVEN.name)
    expect(page.locator("body")).to_have_css("word-spacing", "0px")

    host.online, host.spoilt = True, {}
    page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
    expect(page.locator("#shell-release")).to_be_visible()
    host.online = False
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("body")).to_have_css("word-spacing", "3px")
    assert [name for name in kept_names(page) if SEVEN.name in name]
    assert len([path for path in host.asked if "/archives/python-" in path]) == 1
    assert len(kept_files(page)) == len(before)


def test_a_first_visit_during_an_upload_is_put_right_by_the_next_click(page, host):
    host.spoilt = {"archives/python-": halved}
    page.goto("./")
    expect(page.locator("#shell-stopped")).to_contain_text("missing or damaged")
    host.spoilt = {}
    go(page, "#to-unit")
    expect(page.locator(".chain")).to_be_visible()
    expect(page.locator("#shell-stopped")).to_have_count(0)


def test_damaged_and_cleared_caches_are_filled_again(page, host):
    keep_seven(page)
    whole = kept_files(page)
    damage = """async () => {
        const cache = await caches.open((await caches.keys())[0]);
        for (const key of await cache.keys()) await cache.put(key, new Response("damaged"));
    }"""
    for harm in (damage, CLEAR_CACHES):
        host.online = True
        page.evaluate(harm)
        page.add_init_script(
            "navigator.serviceWorker.addEventListener('message', () => (self.isKept = true))"
        )
        page.reload()
        page.wait_for_function("() => self.isKept")
        assert kept_files(page) == whole
        host.online = False
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        for address in ("index.html?seed=7", "barracks/index.html"):
            page.goto(address)
            expect(page.locator("main")).to_contain_text(SEVEN.name)


def test_saves_can_be_downloaded_whatever_fails(page, host, next_release, tmp_path):
    keep_seven(page)
    go(page, "#to-unit")
    go(page, "#keep")
    go(page, "#to-barracks")
    saves = saves_from(page.locator("#backup"), tmp_path)
    assert len(saves) == 2

    def lose_every_file():
        page.goto("licences.txt")
        page.evaluate(CLEAR_CACHES)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    def rescued(button):
        return sorted(saves_from(button, tmp_path), key=saves.index)

    lose_every_file()
    host.sends_archives.clear()
    page.goto("barracks/")
    assert rescued(page.locator("#shell-progress button")) == saves
    host.spoilt = {"archives/": lambda content: None}
    host.sends_archives.set()
    assert rescued(page.locator("#shell-stopped").get_by_text("Download a backup")) == saves

    lose_every_file()
    host.online = False
    page.goto("./")
    expect(page.locator("#not-started")).to_be_visible()
    assert rescued(page.locator("#rescue")) == saves

    # The host no longer has the files that this browser lost.
    host.online, host.spoilt, host.folder = True, {}, next_release
    page.goto("barracks/", wait_until="commit")
    expect(page.locator(".bunk")).to_have_count(2)


def test_itch_io_neither_unpacks_an_archive_nor_needs_to_serve_a_folder(page, host):
    host.like = "itch.io"
    page.goto("index.html")
    go(page, "#to-unit")
    expect(page.locator(".chain")).to_be_visible()
    wait_until_kept_for_offline(page)


def test_neocities_takes_every_file(built):
    """Of what `valid_file_mime_type_and_ext?` in its models/site.rb allows, these are the kinds that we use."""
    files = [path for path in built.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} <= set(".bin .css .html .js .json .png .svg .ttf .txt".split())
    sniffed = subprocess.run(
        ["file", "-b", "--mime-type", *files], capture_output=True, text=True, check=True
    )
    # Debian 12's `file` has the older name for text/javascript.
    kinds = {kind for kind in sniffed.stdout.split() if "text" not in kind and "javascript" not in kind}
    assert kinds <= {
        "application/json",
        "application/octet-stream",
        "font/sfnt",
        "image/png",
        "image/svg+xml",
    }


def test_a_shared_address_survives_s3(page, host, chromium):
    host.like = "S3"
    page.goto("unit?size=section&seed=5")
    expect(page.locator("#shell-address")).to_contain_text("dropped the rest")
    page.goto("unit/?size=section&seed=5")
    last = muster.unit("section", seed=5).members[-1]
    link = page.locator(".chain a", has_text=last.name).evaluate("(link) => link.href")
    for address, place in ((page.url, ".chain"), (link, ".sheet .name")):
        with chromium.new_page() as friend:
            friend.goto(address)
            expect(friend.locator(place).first).to_contain_text(last.name)
            expect(friend.locator("#shell-address")).to_have_count(0)


def pretend(page, **answers):
    for name, answer in answers.items():
        page.add_init_script(f"Object.defineProperty(navigator, '{name}', {{ value: {answer} }})")


@pytest.mark.parametrize(
    ("user_agent", "promises", "words", "is_reminded"),
    [
        ("Chrome/140", "false", "has not promised to keep them", True),
        ("Chrome/140", "true", "has promised to keep them", False),
        (IPHONE, "true", "Safari deletes them if you stay away for a week", True),
    ],
)
def test_people_are_told_how_safe_their_work_is(page, user_agent, promises, words, is_reminded):
    storage = f"{{ persist: async () => {promises}, persisted: async () => {promises} }}"
    pretend(page, userAgent=repr(user_agent), storage=storage)
    page.goto("./?seed=7")
    expect(name_on(page)).to_be_visible()
    expect(page.locator("[data-last-backup], #shell-safety").locator("visible=true")).to_have_count(0)
    go(page, "#keep")
    go(page, "#to-barracks")
    expect(page.locator("[data-safety]")).to_contain_text(words)
    expect(page.locator("#shell-safety", has_text=words)).to_have_count(int(is_reminded))


def test_a_backup_is_one_tap_and_is_remembered(page, tmp_path):
    keep_seven(page)
    footer, reminder = page.locator("[data-last-backup]"), page.locator("#shell-safety")
    expect(footer).to_contain_text("no backup yet")
    assert saves_from(reminder.get_by_text("Download a backup"), tmp_path)[0].name == SEVEN.name
    expect(footer).to_contain_text("was today, and nothing has changed")
    go(page, "#to-roll")
    go(page, "#keep")
    expect(footer).to_contain_text("there have been changes")
    expect(reminder).to_have_count(0)

    page.clock.set_fixed_time(time.time() + 5 * 24 * 60 * 60)
    page.reload()
    expect(reminder).to_contain_text("Your last backup was 5 days ago")
    reminder.get_by_role("button", name="Close").click()
    assert len(saves_from(footer.get_by_role("link"), tmp_path)) == 2


def test_an_iphones_home_screen_says_how_to_bring_the_barracks(page):
    pretend(page, userAgent=repr(IPHONE), standalone="true")
    page.goto("./")
    expect(page.locator("#shell-safety")).to_contain_text("has barracks of its own")


def test_a_browser_too_old_for_the_shell_is_told_so(page, host):
    host.spoilt = {"shell.js": lambda content: b""}
    page.add_init_script("CSS.supports = () => false")
    page.goto("./")
    expect(page.locator("#too-old")).to_contain_text("needs Safari 16.4")


def test_a_link_carries_a_character_to_another_browser_and_into_a_handout(page, chromium, host):
    page.goto("?seed=7")
    page.wait_for_selector("html:not([aria-busy]) #page")
    page.click("#download > summary")
    go(page, "#as-link")
    link = page.input_value("#sent-link")
    assert link.startswith(f"{host.address}character/#1.")
    with chromium.new_context() as context:
        context.set_default_timeout(120_000)
        referee = context.new_page()
        referee.goto(link)
        expect(name_on(referee)).to_contain_text(SEVEN.name)
        go(referee, "#bring")
        referee.goto(f"{host.address}players/")
        with referee.expect_download() as started:
            referee.get_by_role("link", name="Handout").press("Enter")
        handout = started.value.path().read_text(encoding="utf-8")
    assert (SEVEN.details.look in html.unescape(handout), SEVEN.details.hook in html.unescape(handout)) == (
        True,
        False,
    )
