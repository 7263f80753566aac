"""The web app in a real browser, on a server that these tests start."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import muster
from muster.storage.barracks import Barracks

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"width": 360, "height": 700}
PLATOON = muster.unit("platoon", seed=1)
expect.set_options(timeout=30_000)


class Server:
    def __init__(self, folder):
        self.barracks, self.port = Barracks(folder), 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "muster", "serve", self.barracks.folder, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[3].rstrip("/")
        self.port = int(self.address.rpartition(":")[2])

    def stop(self):
        with self.process:
            self.process.kill()

    def only_save(self):
        [file] = self.barracks.files()
        return muster.load(file.path)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("MUSTER_NEEDS_BROWSER") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking", "--disable-quic"]
        )


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("web") / "barracks")
    yield server
    server.stop()


@pytest.fixture
def page(browser, server):
    context = browser.new_context(base_url=server.address)
    page, faults = context.new_page(), []
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: faults.append(str(error)))
    own = (server.address, "blob:", "data:")
    page.on("request", lambda request: None if request.url.startswith(own) else faults.append(request.url))
    yield page
    context.close()
    shutil.rmtree(server.barracks.folder, ignore_errors=True)
    # The browser logs every answer that is a refusal.
    assert [fault for fault in faults if not fault.startswith("Failed to load resource")] == []


def settle(page):
    page.wait_for_function("() => !running && !unanswered.size && !askingAboutWant")


def click(page, selector):
    page.locator(selector).first.click()
    settle(page)


@contextmanager
def held(page):
    """Whatever is done inside is done before any of it is answered."""
    page.evaluate("() => { changes = new Promise((resolve) => (window.release = resolve)); }")
    yield
    page.evaluate("release(true)")
    settle(page)


def download(page, format, folder):
    if not page.locator("#download[open]").count():
        page.click("#download > summary")
    with page.expect_download() as started:
        page.click(f"button[value={format}]")
    started.value.save_as(folder / "download")
    return folder / "download"


def test_roll_to_order_then_back_and_reload(page):
    page.goto("/")
    page.fill("#want", "Cavlry")
    click(page, "#go")
    expect(page.get_by_role("alert")).to_contain_text('"Cavlry"')
    expect(page.locator("#want")).to_be_focused()
    page.fill("#want", "Cavalry, E4-E6")
    click(page, "[data-topic=Rank]")
    page.get_by_role("option", name="Captain", exact=True).click()
    click(page, "#go")
    expect(page.locator("#want")).to_have_value("Cavalry, Captain")
    expect(page.locator(".masthead")).to_contain_text("Captain")
    sheet = page.locator(".record").inner_text()
    page.locator(".timeline summary").first.click()
    page.click("#examples > summary")
    click(page, "[data-want='dead, VSM']")
    expect(page.locator(".masthead")).to_contain_text("Dead")
    assert page.locator(".timeline [open]").count() == 0
    page.go_back()
    expect(page.locator(".masthead")).to_contain_text("Captain")
    page.reload()
    assert page.locator(".record").inner_text() == sheet


def test_the_want_box_by_keyboard(page):
    page.goto("/")
    before = page.url
    page.focus("#want")
    page.keyboard.type("cavalry captain with Medi")
    settle(page)
    expect(page.locator(".parts li")).to_have_text(["Cavalry", "Captain", "Unfinished: with Medi…"])
    page.keyboard.press("ArrowDown")
    chosen = page.locator(
        "#" + page.get_by_role("combobox", name="Want").get_attribute("aria-activedescendant")
    )
    expect(chosen).to_contain_text("Medical")
    page.keyboard.press("Enter")
    page.keyboard.type("-2, zorbling")
    settle(page)
    assert (page.input_value("#want"), page.url) == ("cavalry captain with Medical-2, zorbling", before)
    expect(page.locator(".parts .unread")).to_have_text("Not understood: zorbling")
    assert Axe().run(page).violations_count == 0
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#want")).to_have_value("Cavalry, Captain, Medical-2")
    expect(page.locator(".masthead")).to_contain_text("Captain")


def test_the_want_box_by_touch(browser, server):
    with browser.new_context(base_url=server.address, viewport=PHONE, has_touch=True) as context:
        page = context.new_page()
        page.goto("/")
        for word in ("Branch…", "Cavalry", "Branch…", "Infantry", "Skill…", "Recon"):
            page.get_by_role("option", name=word, exact=True).tap()
        expect(page.locator("#want")).to_have_value("Infantry, Recon")
        expect(page.locator("#want")).not_to_be_focused()
        page.fill("#want", "a squad of cavalry")
        page.get_by_role("link", name="Roll a whole section of Cavalry").tap()
        expect(page.locator("#branch")).to_have_value("cavalry")
        expect(page.locator("#size")).to_have_value("section")


def test_a_goal_and_count_only_are_want_boxes_too(page):
    page.goto("/play?seed=5")
    page.click("#goal-now")
    page.focus("#new_goal")
    page.keyboard.type("Cavalr")
    settle(page)
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#new_goal-reading li").first).to_have_text("Cavalry")
    expect(page.locator("#goal-now")).to_contain_text("None yet")
    page.keyboard.press("Enter")
    expect(page.locator("#goal-now")).to_contain_text("Cavalry")
    page.goto("/odds?lives=100&want=officer")
    page.focus("#among")
    for word in ("Branch…", "Infantry"):
        page.locator("#among-words").get_by_role("option", name=word, exact=True).click()
    assert (page.input_value("#want"), page.input_value("#among")) == ("officer", "Infantry")
    page.fill("#among", "Cavlry")
    click(page, "#among-offer-1")
    expect(page).to_have_url(re.compile("among=Cavalry"))


def test_a_pasted_stat_block_keeps_its_lines_apart(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.focus("#want")
    page.evaluate(
        "navigator.clipboard.writeText('Ann Lee\\t777777\\nArmy (2 terms)\\nRecon-1\\n+1 Edu, Rifle')"
    )
    page.keyboard.press("Control+V")
    parts = ['named "Ann Lee"', "UPP 777777", "terms 2", "Recon = 1", "Gun"]
    expect(page.locator(".parts li:not(.implied)")).to_have_text(parts)


def test_a_name_that_is_only_typed_goes_with_downloads_and_keep(page, server, tmp_path):
    page.goto("/?seed=1")
    for name in ("Not the next one", "Ada"):
        click(page, "#go")
        page.click("#rename > summary")
        expect(page.get_by_label("Name", exact=True)).to_have_value("")
        page.get_by_label("Name", exact=True).fill(name)
    assert muster.load(download(page, "json", tmp_path)).name == "Ada"
    page.select_option("#with", "log")
    page.dblclick("#keep")
    settle(page)
    assert server.only_save().name == "Ada"
    page.click("#manage > summary")
    page.fill("#name", "Bo")
    assert muster.load(download(page, "json", tmp_path)).name == "Bo"
    expect(page.locator("#with")).to_have_value("log")


def test_a_rolled_soldier_keeps_pronouns_until_others_are_typed(page, server):
    page.goto("/?seed=1")
    page.click("#rename > summary")
    page.get_by_label("Name", exact=True).fill("Oops")
    page.keyboard.press("Escape")
    page.click("#rename > summary")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    page.get_by_label("Name", exact=True).fill("Ada")
    page.get_by_label("Pronouns").focus()
    expect(page.locator(".masthead")).to_contain_text("Ada")
    expect(page.get_by_label("Pronouns")).to_have_attribute(
        "placeholder", muster.roll(seed=1).details.pronouns
    )
    page.keyboard.type("they/them")
    click(page, "#keep")
    assert (server.only_save().name, server.only_save().details.pronouns) == ("Ada", "they/them")


def test_a_career_outlasts_other_pages_mistakes_and_a_restart(page, server):
    page.goto("/play?seed=7")
    game = muster.play(seed=7)
    for answer in ("enlist", "support"):
        click(page, f".option[value={answer}]")
        game = game.answer(answer)
    click(page, "#to-rules")
    click(page, "#to-play")
    page.click("#more > summary")
    page.fill("#upp", "xyz")
    click(page, "#begins")
    expect(page.locator("#begin [role=alert]")).to_contain_text("A UPP is six characters")
    expect(page.locator("#new-name")).to_have_value("")

    server.stop()
    click(page, ".option")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    server.start()
    while game.question:
        expect(page.get_by_role("heading", level=1)).to_have_text(game.prompt)
        page.locator(".option").last.dblclick(delay=120)
        settle(page)
        game = game.answer(game.question.options[-1])
    assert server.only_save() == game.life
    expect(page.locator("#next")).to_be_visible()


def test_own_dice_by_keyboard_alone(page, server):
    page.goto("/play?seed=1")
    page.check("#own")
    page.click("#more > summary")
    page.fill("#upp", "777777")
    click(page, "#begins")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#faces")).to_be_focused()
    page.keyboard.type("19\n")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 6")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("6 6\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Which branch do you apply to?")
    assert server.only_save().dice == [6, 6]


def open_game(page, server, game):
    page.set_viewport_size(PHONE)
    page.goto(f"/play?key={server.barracks.keep(game.life)}")


def test_undo_stays_under_the_finger_however_quickly_it_is_tapped(page, server):
    game = muster.play(seed=12).answer("enlist").answer("cavalry").autopilot()
    open_game(page, server, game)
    box = page.locator("#take-back").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for taps in range(1, 5):
        page.mouse.down(click_count=taps)
        page.mouse.up(click_count=taps)
        settle(page)
        assert page.locator("#take-back").bounding_box() == box
        game = game.undo() if game.marks else game
        assert server.only_save().choices == game.life.choices
    assert game.life.choices == []


def test_stop_says_what_is_left_and_then_that_play_has_stopped(page, server):
    game = muster.play(seed=7).answer("college").answer("artillery")
    assert game.question.kind == "skill_table"
    open_game(page, server, game)
    click(page, "#stop")
    expect(page.locator("#stopping")).to_contain_text("must be finished first")
    expect(page.locator("#stopping")).to_be_in_viewport(ratio=1)
    while page.locator(".option").count():
        click(page, ".option")
    expect(page.get_by_role("heading", name="Play has stopped.")).to_be_in_viewport()
    expect(page.locator("#told-1")).to_be_in_viewport()
    page.click("#dice-1 > summary")
    expect(page.locator("#dice-1 li").first).to_be_visible()
    assert server.only_save().character.status == "serving"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_word_explains_itself_by_pointer_and_by_keyboard_and_answers_nothing(page, server, scheme):
    page.emulate_media(color_scheme=scheme)
    game = muster.play(seed=12).answer("enlist").answer("cavalry")
    open_game(page, server, game)
    for word, meaning in (
        ("UPP", "six characteristics"),
        (game.life.character.grade, "A grade"),
        ("Vehicle", "Driving"),
    ):
        page.get_by_role("button", name=word, exact=True).first.click()
        expect(page.get_by_role("dialog")).to_contain_text(meaning)
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    page.keyboard.press("Escape")
    page.focus("#another")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog", name="DEX")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="DEX", exact=True).first).to_be_focused()
    assert server.only_save() == game.life


def test_ranks_that_differ_only_in_a_number_are_told_apart(page, server, tmp_path):
    (tmp_path / "house.toml").write_text(
        '[ranks.line]\nE1 = { title = "Hand 5th" }\nE2 = { title = "Hand 4th" }\n'
    )
    game = muster.play(seed=7, rules=muster.load_rules(tmp_path / "house.toml"))
    open_game(page, server, game.answer("college").answer("artillery"))
    page.get_by_role("button", name="Hand 5th").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("grade E1")


def test_the_way_to_roll_is_picked_on_the_first_screen(page, server):
    page.set_viewport_size(PHONE)
    page.goto("/play?seed=11")
    page.click("#ways > summary")
    click(page, "#way-2")
    expect(page.locator("#ways > summary")).to_contain_text("Two dice each")
    click(page, ".option")
    assert server.only_save().rules == {"options": {"upp_dice": "2D"}}


def test_enter_on_the_always_box_answers_nothing(page, server):
    life = muster.play(seed=12).answer("enlist").answer("cavalry").life
    page.goto(f"/play?key={server.barracks.keep(life)}")
    page.press("#always", "Enter")
    settle(page)
    assert server.only_save() == life


def test_casualties_in_quick_succession_all_count_and_the_page_keeps_its_place(page, server, tmp_path):
    page.goto(f"/people?key={server.barracks.keep(PLATOON)}")
    first, second = PLATOON.members[-2:]
    page.evaluate("() => { changes = new Promise((resolve) => (window.release = resolve)); }")
    for member in (first, second):
        page.check(f"#tick-{member.id}")
        page.click("#other-deeds > summary")
        page.click("#do-replace")
    scrolled = page.evaluate("scrollY")
    page.evaluate("release()")
    settle(page)
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=120)
    assert scrolled > 500
    expected = muster.reroll(muster.reroll(PLATOON, first.id), second.id)
    assert muster.load(download(page, "json", tmp_path)) == expected
    expect(page.locator("#ticked")).to_be_hidden()


def test_replace_on_a_rolled_unit_drops_nothing_and_keeps_its_place(page, server, tmp_path):
    page.goto("/unit?size=platoon&seed=1")
    first, second, third = (member.post for member in PLATOON.members[-3:])
    button = page.locator(f"[id='replace-{first}']")
    button.scroll_into_view_if_needed()
    top = button.bounding_box()["y"]
    button.dblclick(delay=120)
    settle(page)
    assert button.bounding_box()["y"] == pytest.approx(top, abs=12)
    expect(button).to_be_focused()
    with held(page):
        for post in (second, third):
            page.click(f"[id='replace-{post}']")
    expected = muster.reroll(muster.reroll(muster.reroll(PLATOON, first), second), third)
    assert muster.load(download(page, "json", tmp_path)) == expected
    assert server.barracks.files() == []
    click(page, "#keep")
    assert server.only_save() == expected


def test_a_rolled_unit_is_kept_as_it_was_shown(page, server):
    team = muster.unit("team", seed=1, name="The Magpies")
    page.goto("/unit?size=team&seed=1")
    for failure in (
        lambda route: route.abort(),
        lambda route: route.continue_(url=f"{route.request.url}&new=cook"),
    ):
        page.route("**/unit?*", failure, times=1)
        click(page, "#replace-leader")
        expect(page.get_by_role("alert")).to_be_visible()
    with held(page):
        page.click("#replace-gunner")
        page.click("#post-leader a")
    expect(page.locator(".masthead")).to_contain_text(team.member("leader").name)
    click(page, "#back")
    page.click("#rename > summary")
    page.get_by_label("Name", exact=True).fill("The Magpies")
    with held(page):
        page.locator("#post-leader a").focus()
        page.keyboard.press("Enter")
    click(page, "#back")
    with held(page):
        page.click("#replace-gunner")
        page.click("#keep")
    assert server.only_save() == muster.reroll(muster.reroll(team, "gunner"), "gunner")


@pytest.mark.parametrize(
    ("address", "onward"),
    [("/unit?size=team", "#go"), ("/", "#go"), ("/marines", "#go"), ("/play?seed=1", "#begins")],
)
def test_the_tick_for_secrets_is_not_carried_to_the_next(page, address, onward):
    page.goto(address)
    page.click("#download > summary")
    page.check("#secrets")
    page.keyboard.press("Escape")
    click(page, onward)
    expect(page.locator("#secrets")).not_to_be_checked()


def test_in_play_a_typed_name_goes_with_an_answer_and_escape_gives_it_up(page, server):
    life = muster.play(seed=12).answer("enlist").life
    page.goto(f"/play?key={server.barracks.keep(life)}")
    page.click("#manage > summary")
    page.locator("#name").press_sequentially("Oops")
    page.keyboard.press("Escape")
    settle(page)
    assert server.only_save() == life
    page.click("#manage > summary")
    expect(page.locator("#name")).to_have_value(life.name)
    page.fill("#name", "Ada")
    with held(page):
        page.click(".option[value=cavalry]")
    assert (server.only_save().name, server.only_save().choices) == ("Ada", ["enlist", "cavalry"])


def test_a_plan_is_said_to_be_coming_only_while_it_is(page):
    waiting = []
    page.route("**/*wait=1*", lambda route: waiting.append(route))
    page.goto("/play?seed=5&goal=Cavalry,+terms+3")
    page.click("#goal-now")
    page.fill("#new_goal", "Cavlry")
    with page.expect_request("**/*wait=1*"):
        click(page, "#aim")
    expect(page.get_by_text("Making a plan")).to_be_visible()
    # This is how the site answers a Cancel.
    waiting[-1].fulfill(status=503, body="Cancelled.")
    expect(page.get_by_text("Making a plan")).to_be_hidden()
    page.unroute("**/*wait=1*")
    click(page, "#make-plan")
    expect(page.locator("[data-fuller]")).to_have_count(0)


def test_a_year_that_is_refused_as_stale_keeps_what_was_chosen(page, server):
    key = server.barracks.keep(muster.unit("team", seed=1))
    page.goto(f"/year?key={key}")
    page.check("[value=raid]")
    page.click("#more > summary")
    page.fill("#seed", "7")
    page.check("#leave_empty")
    page.click("#manage > summary")
    page.fill("#name", "The Magpies")
    page.press("#name", "Enter")
    expect(page.locator("h1")).to_contain_text("The Magpies")
    page.keyboard.press("Escape")
    settle(page)
    changed = muster.edit(server.only_save(), "gunner", wounded=True)
    muster.save(changed, server.barracks.path_of(key), replace=True)
    click(page, "#advance")
    expect(page.locator("#notice")).to_contain_text("nothing was done")
    click(page, "#advance")
    assert server.only_save() == muster.advance(changed, assignment="raid", seed="7", leave_empty=True)


def test_ticks_for_a_party_outlast_a_search(page, server):
    for seed, name in enumerate(("Quill", "Zebedee", "Xerxes")):
        server.barracks.keep(muster.roll(seed=seed, name=name))
    page.goto("/barracks")
    for name in ("Quill", "Xerxes", "Zebedee"):
        page.fill("#find", name)
        expect(page.locator(".bunk")).to_have_text([re.compile(name)])
        page.check(".bunk input")
    page.fill("#find", "")
    expect(page.locator(".bunk :checked")).to_have_count(3)
    page.get_by_label("Xerxes for a party").uncheck()
    page.fill("#find", "nobody")
    expect(page.locator(".bunk")).to_have_count(0)
    expect(page.locator("[data-ticks]")).to_have_text("2 chosen")
    click(page, "#party")
    expect(page.locator(".member b")).to_contain_text(["Quill", "Zebedee"])
    click(page, "#back")
    page.get_by_role("button", name="Clear").click()
    click(page, "#search")
    expect(page.locator("#ticked")).to_be_hidden()


def test_a_campaign_on_a_phone(page, server):
    page.set_viewport_size(PHONE)
    page.goto("/unit?size=team")
    page.click("#options > summary")
    page.select_option("#size", "platoon")
    page.click("#more > summary")
    page.fill("#from_seed", "1")
    click(page, "#go")
    expect(page.locator(".masthead")).to_be_in_viewport()
    click(page, "#keep")
    click(page, "#tab-people")
    fallen = PLATOON.members[20]
    for leave in (page.go_back, page.locator("#back").click):
        click(page, f"#member-{fallen.id}")
        leave()
        expect(page.locator(f"#member-{fallen.id}")).to_be_in_viewport()
    page.check(f"#tick-{fallen.id}")
    click(page, "#do-killed")
    click(page, "#tab-year")
    page.check("[value=raid]")
    page.dblclick("#advance", delay=150)
    after = muster.advance(muster.edit(PLATOON, fallen.id, killed=True), assignment="raid")
    expect(page.locator(".line.year h3")).to_have_text(muster.tell(after.diary[-1]).heading)
    assert server.only_save() == after
    click(page, "#undo-now")
    assert server.only_save().years == 0


ADA = muster.roll("serving, Infantry, E2", seed=2, name="Ada Okafor")
PARTY = muster.add(muster.campaign(muster.unit("section", seed=1)), ADA, player=True)
CAMPAIGN = muster.add(PARTY, "Governor Ana Reyes 6789CB Age 52 Admin-3, Revolver", side="Palace")
REYES = CAMPAIGN.find("Reyes")


def test_a_night_on_a_phone_from_an_empty_barracks(page, server):
    page.set_viewport_size(PHONE)
    page.goto("/barracks")
    page.click("#new-campaign > summary")
    page.fill("#name", "The Reed War")
    click(page, "#start")
    page.click("#new-night > summary")
    expect(page.locator("#title")).to_be_focused()
    page.keyboard.type("The ford\n")
    expect(page.locator("h2.night")).to_have_text("Night 1: The ford")
    expect(page.locator("#title")).to_be_hidden()

    page.fill("#text", "They crossed.")
    click(page, "#tab-people")
    click(page, "#tab-tonight")
    page.reload()
    page.press("#text", "Control+Enter")
    expect(page.locator(".line.written")).to_contain_text("They crossed.")
    expect(page.locator("#text")).to_have_value("")
    page.fill("#text", "A spy watched.")
    click(page, "#write-secret")
    click(page, "#correct-2")
    page.fill("#correction", "They crossed at dawn.")
    click(page, "#correct")
    expect(page.locator("#correction")).to_have_count(0)

    page.click("#someone-new > summary")
    page.fill("#want", "a corrupt quartermaster")
    page.fill("#new-side", "Depot")
    click(page, "#add")
    page.check(".member input")
    click(page, "#to-fight")
    expect(page.locator(".fighter")).to_have_count(1)
    click(page, "#tab-tonight")
    page.context.grant_permissions(["clipboard-read"])
    page.click("#recap > summary")
    page.click("#copy-recap-1")
    assert page.evaluate("navigator.clipboard.readText()") == "Night 1: The ford\n\nThey crossed at dawn."


def test_hurts_in_quick_succession_all_count_and_the_pad_hides_nobody(page, server):
    page.set_viewport_size(PHONE)
    start = CAMPAIGN.replace(fight=[each.id for each in CAMPAIGN.active()])
    page.goto(f"/fight?key={server.barracks.keep(start)}")
    with held(page):
        for person, points in ((ADA, 1), (REYES, 3)):
            place = page.locator(f"#fighter-{person.id} .place").last
            place.click()
            box = place.bounding_box()
            assert box["y"] + box["height"] <= page.locator("#pad").bounding_box()["y"]
            page.click(f"#take-{points}")
            # A hand is slower than a double click.
            page.wait_for_timeout(600)
    after = muster.edit(muster.edit(start, ADA.id, hurt="END=1"), REYES.id, hurt="END=3")
    assert server.only_save() == after
    expect(page.locator("#pad")).to_be_hidden()
    expect(place).to_be_in_viewport()
    expect(place).to_contain_text("5/8")
    click(page, "#undo-now")
    expect(page.locator(".toast")).to_contain_text("Undone: Governor Ana Reyes was hurt")
    click(page, "#redo-now")
    assert server.only_save() == after


def test_a_double_tap_does_not_reveal_what_it_has_just_hidden(browser, server):
    key = server.barracks.keep(CAMPAIGN.replace(revealed=["Palace"]))
    with browser.new_context(base_url=server.address, viewport=PHONE, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(f"/people?key={key}")
        # The events are made here, so that the pause between them does not depend on the machine's speed.
        tap = """(button, at) => {
            const press = new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true });
            button.dispatchEvent(Object.defineProperty(press, "timeStamp", { value: at }));
            button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
        }"""
        revealed = []
        for at in (0, 250, 1000):
            page.locator("[id^=reveal-]").evaluate(tap, at)
            settle(page)
            revealed.append(server.only_save().revealed)
    shutil.rmtree(server.barracks.folder)
    assert revealed == [[], [], ["Palace"]]


def test_undo_stays_where_it_is(page, server):
    page.goto(f"/save?key={server.barracks.keep(CAMPAIGN)}")
    for text in ("One", "Two"):
        page.fill("#text", text)
        click(page, "#write")
    before = page.locator("#undo").bounding_box()
    click(page, "#undo")
    assert page.locator("#undo").bounding_box() == before


def test_someone_new_starts_a_fight(page, server):
    page.goto(f"/fight?key={server.barracks.keep(CAMPAIGN)}")
    page.click("#someone-new > summary")
    page.fill("#want", "Drone CCC111")
    page.fill("#new-side", "Aliens")
    click(page, "#add")
    expect(page.locator(".fighter")).to_contain_text(["Drone"])


def test_a_refusal_shows_in_its_menu_and_loses_nothing(page, server):
    page.goto(f"/save?key={server.barracks.keep(CAMPAIGN)}")
    page.click("#purse > summary")
    page.fill("#sum", "100")
    click(page, "#do-pay")
    expect(page.locator("#purse").get_by_role("alert")).to_contain_text("purse")
    click(page, "#do-earn")
    assert server.only_save().purse == 100


def test_paging_a_long_diary_on_a_phone_lands_on_the_list(page, server):
    page.set_viewport_size(PHONE)
    campaign = CAMPAIGN
    for number in range(100):
        campaign = muster.diary(campaign, f"Entry {number}")
    page.goto(f"/diary?key={server.barracks.keep(campaign)}")
    for link in ("Earlier", "Later"):
        page.get_by_role("link", name=link).click()
        settle(page)
        expect(page.locator(".line").first).to_be_in_viewport()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_of_the_screen_is_accessible_and_fits(page, server, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    campaign = muster.add(
        muster.advance(CAMPAIGN, assignment="training"), muster.marine(seed=1), name="W" * 60
    )
    campaign = muster.diary(campaign, "A secret", night="The ford", secret=True)
    campaign = muster.edit(muster.edit(campaign, ADA.id, hurt="END=20"), "A.gunner", away="on leave")
    campaign = muster.reroll(campaign, "B.gunner").replace(fight=[each.id for each in campaign.people])
    key = server.barracks.keep(campaign)
    for address, opened in (
        ("/save?", "#purse > summary"),
        ("/fight?", ".place"),
        ("/people?", ".member input"),
        ("/diary?correct=1&", None),
        ("/year?", "#more > summary"),
        ("/find?find=ada&", None),
        ("/add?want=a+merchant&", None),
        ("/seat?", None),
        (f"/save?who={REYES.id}&", "#losses > summary"),
    ):
        page.goto(f"{address}key={key}")
        if opened:
            click(page, opened)
        assert (address, page.evaluate("document.documentElement.scrollWidth")) == (address, width)
        options = {"runOnly": ["wcag2a", "wcag2aa"], "resultTypes": ["violations"]}
        findings = Axe().run(page, options=options).response["violations"]
        assert [(address, each["id"], each["nodes"][0]["html"]) for each in findings] == []


def test_details_are_edited_in_place_and_two_tabs_lose_nothing(page, server):
    address = f"/save?key={server.barracks.keep(muster.roll(seed=1))}"
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(address)
    page.fill("#detail-callsign", "Magpie")
    page.click("#detail-notes")
    page.keyboard.type("Owes money.\nA lot of it.", delay=15)
    expect(page.locator(".masthead")).to_contain_text("Magpie")
    click(page, "#to-barracks")
    expect(page.get_by_role("heading", level=1)).to_have_text("Barracks")

    other.fill("#detail-look", "Tall.")
    other.fill("#detail-notes", "Something else")
    other.press("#detail-notes", "Tab")
    settle(other)
    details = server.only_save().details
    assert (details.callsign, details.notes, details.look) == ("Magpie", "Owes money.\nA lot of it.", "Tall.")
    expect(other.get_by_role("alert")).to_contain_text("something else has changed the notes")
    expect(other.locator("#detail-notes")).to_have_value("Something else")


def test_a_note_is_saved_at_each_pause_and_the_cursor_stays(page, server):
    page.goto(f"/save?key={server.barracks.keep(muster.roll(seed=1))}")
    page.click("#detail-notes")
    with page.expect_response(re.compile("done=")):
        page.keyboard.type("Owes money. ")
        for _ in "money. ":
            page.keyboard.press("ArrowLeft")
    settle(page)
    assert server.only_save().details.notes == "Owes money."

    # The box is left while its second save still waits.
    page.evaluate("() => { changes = new Promise((resolve) => (window.release = resolve)); }")
    page.keyboard.type("Bo ")
    page.wait_for_function("() => unanswered.size")
    page.keyboard.type("some ")
    expect(page.locator("#detail-notes")).to_have_value("Owes Bo some money. ")
    page.keyboard.press("Tab")
    page.evaluate("release()")
    settle(page)
    assert server.only_save().details.notes == "Owes Bo some money."
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_note_outlasts_a_tab_that_is_closed_at_once(page, server):
    address = f"/save?key={server.barracks.keep(muster.roll(seed=1))}"
    closing = page.context.new_page()
    closing.goto(address)
    closing.click("#detail-notes")
    closing.keyboard.type("Owes money.")
    closing.close()
    for _ in range(100):
        if server.only_save().details.notes:
            break
        page.wait_for_timeout(100)
    assert server.only_save().details.notes == "Owes money."


def test_the_question_stays_in_view_with_own_dice_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/play?seed=1")
    page.check("#own")
    # A new seed might be turned away before the ninth question.
    page.locator("#begin [name=seed]").evaluate("field => field.value = 1")
    click(page, "#begins")
    for _ in range(9):
        for part in page.locator(".passage, .question, #faces").all():
            expect(part).to_be_in_viewport(ratio=0.95)
        page.locator("#roll, .option").last.evaluate("button => button.scrollIntoView()")
        page.locator("#roll, .option").last.click()
        settle(page)


def test_the_stat_line_and_the_chat_form_are_copied_without_secrets(page, server):
    life = muster.roll(seed=1, name='Ada "<b>" Zoë')
    page.goto(f"/save?key={server.barracks.keep(life)}")
    page.context.grant_permissions(["clipboard-read"])
    page.click("#download > summary")
    for label, format in (("Copy stat line", "line"), ("Copy for chat", "markdown")):
        page.get_by_role("button", name=label).click()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert (
            copied.splitlines()
            == muster.export(life, format, short=format == "markdown").strip().splitlines()
        )
        assert life.details.hook not in copied
    page.goto("/save?key=elsewhere")
    expect(page.get_by_role("alert")).to_contain_text("ask them for the Save (JSON) file")


def test_a_phone_shows_the_soldier_and_goal_at_first_and_one_button_to_roll_again(page):
    page.set_viewport_size(PHONE)
    page.goto("/play?seed=1")
    for part in ("#goal-now", "#another", ".soldier bdi", ".question", ".option >> nth=0"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    click(page, "#to-roll")
    expect(page.locator("#again")).to_be_hidden()
    page.locator(".result").evaluate("result => result.scrollIntoView()")
    before = page.url
    click(page, "#again")
    assert page.url != before
    expect(page.locator("#again")).to_be_visible()


def test_the_scripts_run_in_a_browser_that_refuses_storage(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No.') } })"
    )
    page.goto("/?seed=1")
    page.click("#theme")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.click("#download > summary")
    page.select_option("#with", "log")
    click(page, "#to-rules")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_play_on_works_straight_after_typing(page, server):
    page.goto(f"/save?key={server.barracks.keep(muster.roll('serving', seed=4))}")
    page.fill("#detail-notes", "Owes money.")
    click(page, "#play-on")
    expect(page.locator("#question")).to_be_visible()
    assert server.only_save().details.notes == "Owes money."


def test_a_file_is_opened_twice_searched_for_and_deleted(page, server, tmp_path):
    page.set_viewport_size(PHONE)
    path = tmp_path / f"{'x' * 120}.json"
    muster.save(muster.roll(seed=1, name="Y" * 150), path)
    page.goto("/barracks")
    for _ in range(2):
        page.set_input_files("#file", path)
        expect(page.locator(".record")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        page.go_back()
    expect(page.locator(".bunk")).to_have_count(1)
    page.locator("#find").press_sequentially("nobody")
    expect(page.locator(".bunk")).to_have_count(0)
    page.fill("#find", "yyy")
    click(page, ".bunk a")
    page.click("#manage > summary")
    click(page, "#delete")
    expect(page.locator(".bunk")).to_have_count(0)
    click(page, "#undo-now")
    expect(page.locator(".bunk")).to_have_count(1)


def test_house_rules_outlast_a_mistake_and_a_look_at_the_tables(page):
    page.goto("/house-rules")
    page.fill("#toml", "options.tech_levl = 9")
    click(page, "#save")
    expect(page.get_by_role("alert")).to_contain_text("tech_level")
    click(page, "#to-rules")
    click(page, "#edit")
    expect(page.locator("#toml")).to_have_value("options.tech_levl = 9")
    page.fill("#toml", "options.tech_level = 9")
    click(page, "#save")
    expect(page.locator("#sign")).to_be_visible()
    click(page, "#undo")
    expect(page.locator("#toml")).to_have_value("")
    expect(page.locator("#sign")).to_be_hidden()


def test_the_box_shows_what_load_and_undo_put_in_force(page, tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("options.tech_level = 9\n")
    page.goto("/house-rules")
    # The second time, the file is already in force.
    for _ in range(2):
        page.fill("#toml", "options.ageing = false")
        page.set_input_files("#file", path)
        expect(page.locator("#toml")).to_have_value(path.read_text())
    page.fill("#toml", "options.ageing = false")
    click(page, "#undo")
    expect(page.locator("#toml")).to_have_value("")


@pytest.mark.parametrize("button", ["#check", "#save"])
def test_a_mistake_takes_away_the_last_verdict(page, button):
    page.goto("/house-rules")
    page.fill("#toml", "options.tech_level = 9")
    click(page, "#check")
    expect(page.locator("#effect")).to_contain_text("1 change, and no mistakes")
    page.fill("#toml", "options.tech_levl = 9")
    click(page, button)
    expect(page.locator("#effect h2")).to_have_text("These rules have a mistake")
    expect(page.locator("#toml")).to_have_value("options.tech_levl = 9")
    assert page.url.endswith("/house-rules")


def test_the_unit_form_offers_marines_only_what_they_have(page):
    page.goto("/unit?size=team")
    page.select_option("#size", "regiment")
    page.select_option("#branch", "marines")
    expect(page.locator("#experience")).to_be_hidden()
    click(page, "#go")
    expect(page.locator(".masthead")).to_contain_text("Marine")


def test_a_link_on_another_site_leads_to_a_button(page, server):
    page.goto(f"data:text/html,<a href='{server.address}/odds?seed=1&lives=100'>Odds</a>")
    page.click("a")
    page.get_by_role("link", name="Run it").click()
    expect(page.get_by_text("100 lives")).to_be_visible()


@pytest.mark.parametrize(
    ("scheme", "width", "checks"), [("light", 1280, ["wcag2a", "wcag2aa"]), ("dark", 360, ["color-contrast"])]
)
def test_every_page_is_accessible_and_fits(page, server, scheme, width, checks):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    unit = muster.advance(muster.unit("section", seed=1), assignment="raid")
    key = server.barracks.keep(unit)
    (server.barracks.folder / "house-rules.toml").write_text(
        'branches.infantry.resolution.raid.survival = "5+"'
    )
    for address in (
        *(
            "/?want=terms+2",
            "/play?seed=12",
            "/marines",
            "/odds?want=CS&lives=2000&vs=built-in",
        ),
        *("/rules", "/house-rules", "/help", "/barracks", f"/save?key={key}&who={unit.members[0].id}"),
    ):
        page.goto(address)
        if address.startswith("/play"):
            click(page, ".option[value=enlist]")
        page.evaluate("document.querySelectorAll('.fold').forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        findings = (
            Axe().run(page, options={"runOnly": checks, "resultTypes": ["violations"]}).response["violations"]
        )
        serious = [each for each in findings if each["impact"] in ("serious", "critical")]
        assert [(address, each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize(
    ("scheme", "theme", "paper"),
    [
        ("light", "", "rgb(255, 255, 255)"),
        ("dark", "", "rgb(24, 37, 56)"),
        ("light", "dark", "rgb(24, 37, 56)"),
        ("dark", "light", "rgb(255, 255, 255)"),
    ],
)
def test_each_theme_has_its_colours_in_safari_16(page, scheme, theme, paper):
    def without_light_dark(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace("light-dark(", "unknown("))

    page.route("**/*.css", without_light_dark)
    page.emulate_media(color_scheme=scheme)
    page.goto("/?seed=7")
    page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", theme)
    expect(page.locator("#download > .panel")).to_have_css("background-color", paper)
    expect(page.locator("#want")).to_have_css("border-top-style", "solid")
    expect(page.locator("#too-old")).to_have_count(0)
    page.emulate_media(media="print")
    expect(page.locator(".sheet").first).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.parametrize("lack", ["CSS.supports = () => false", "FormData = function () {}"])
def test_an_old_browser_is_told_so(page, lack):
    page.add_init_script(lack)
    page.goto("/?seed=7")
    expect(page.locator("#too-old")).to_contain_text("needs Safari 16.4")


@pytest.mark.parametrize("address", ["/barracks", "/house-rules"])
def test_a_file_chooser_shuts_out_no_suffix(page, address):
    page.goto(address)
    expect(page.locator("input[type=file]:not([accept])")).to_have_count(1)
