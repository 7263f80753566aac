"""A referee and three players at once, each in a browser of their own, on a server that these tests start."""

import os
import shutil
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import muster
from muster.storage.barracks import Barracks
from muster.storage.link import pack

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"width": 360, "height": 700}
expect.set_options(timeout=30_000)


class Server:
    def __init__(self, folder):
        self.barracks, self.port = Barracks(folder), "0"
        self.start()

    def start(self):
        options = ["--players", "--host", "127.0.0.1", "--port", self.port]
        command = [sys.executable, "-m", "muster", "serve", self.barracks.folder, *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.referee, self.players = (self.process.stdout.readline().split()[1] for _ in range(2))
        self.address = self.players.partition("/?")[0]
        self.port = self.address.rpartition(":")[2]

    def stop(self):
        with self.process:
            self.process.kill()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "barracks")
    yield server
    server.stop()


@pytest.fixture
def arrive(server):
    """Opens an address in a browser that has never been here."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("MUSTER_NEEDS_BROWSER") else pytest.skip)("Chromium is not on PATH")
    faults = []
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)

        def arrive(address, **settings):
            page = browser.new_context(base_url=server.address, **settings).new_page()
            page.on("console", lambda line: line.type == "error" and faults.append(line.text))
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.goto(address)
            return page

        yield arrive
    assert [fault for fault in faults if not fault.startswith("Failed to load resource")] == []


def click(page, selector):
    page.locator(selector).first.click()
    page.wait_for_function("() => !running && !unanswered.size")


def check_looks(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert Axe().run(page).response["violations"] == [], page.url


def test_a_night_at_the_table_with_a_restart(server, arrive):
    campaign = muster.campaign(muster.unit("team", seed=1), name="Reed War")
    leader = campaign.find("leader")
    path = server.barracks.path_of(server.barracks.keep(campaign))
    referee = arrive(server.referee, viewport=PHONE)
    click(referee, "#to-players")
    ann, bob, cy = players = [arrive(server.players, viewport=PHONE) for _ in range(3)]
    for page, name in zip(players, ("Ann", "<i>Bob</i>", "Cy"), strict=True):
        page.fill("#player-name", name)
        click(page, "#sign-name")
    expect(referee.locator(".device b")).to_have_text(["Ann", "<i>Bob</i>", "Cy"])

    # Ann hands in a career, while Cy is in the middle of another.
    for page, seed, name in ((ann, 3, "Ada Lane"), (cy, 12, "Cy Vane")):
        page.goto(f"/play?seed={seed}&name={name}")
    click(cy, "#question [name=answer]")
    ann.click("#autopilot > summary")
    click(ann, "#career")
    click(ann, "#send")
    click(ann, "#hand-in")
    expect(ann.locator(".bunk a")).to_contain_text(["Ada Lane"])
    check_looks(ann)
    click(ann, ".bunk a")
    check_looks(ann)
    click(ann, "#back")
    click(referee, "#handed-in a")
    check_looks(referee)
    click(referee, "#bring")
    click(referee, "#campaigns button")
    expect(ann.locator(".standing")).to_have_text("In Reed War")
    expect(bob.locator("#campaign-head")).to_have_text("Reed War")
    check_looks(bob)
    referee.select_option("#device", index=1)
    referee.select_option("#who", leader.id)
    click(referee, "#gives")
    check_looks(referee)
    expect(bob.locator(".masthead")).to_contain_text(leader.name)

    # What Bob is typing outlasts the referee's change.
    click(cy, "#to-campaign")
    click(cy, "#tab-diary")
    bob.click(".place:has([value=END])")
    bob.keyboard.type("2")
    command = [sys.executable, "-m", "muster", "diary", path, "We cross the ford.", "--night", "First blood"]
    subprocess.run(command, check=True, capture_output=True)
    expect(bob.locator("#campaign-head")).to_contain_text("First blood")
    click(bob, "#mark")
    whole = int(leader.character.upp[2], 16)
    expect(bob.locator(".place.hurt")).to_contain_text(f"{whole - 2} of {whole}")
    expect(bob.locator("#mark")).to_be_hidden()
    expect(cy.locator(".nights")).to_contain_text("<i>Bob</i>")
    check_looks(bob)
    check_looks(cy)

    server.stop()
    expect(bob.locator("#follows")).to_contain_text("not answering")
    server.start()
    expect(bob.locator("#follows")).to_contain_text("Scan the new code")
    for page in players:
        page.goto(server.players)
    expect(ann.locator(".masthead")).to_contain_text("Ada Lane")
    click(cy, "#to-play")
    expect(cy.locator("main")).to_contain_text("Cy Vane")
    expect(bob.locator(".place.hurt")).to_have_count(1)
    muster.undo(path)
    expect(bob.locator(".place.hurt")).to_have_count(0)


def test_the_referee_sees_a_players_hurt_and_keeps_what_is_in_hand(server, arrive):
    campaign = muster.campaign(muster.unit("team", seed=1), name="Reed War")
    leader, whole = campaign.find("leader"), int(campaign.find("leader").character.upp[2], 16)
    key = server.barracks.keep(campaign.replace(open_to_players=True, fight=[leader.id]))
    bob, tonight, fight = arrive(server.players), arrive(server.referee), arrive(server.referee)
    tonight.goto("/players")
    tonight.select_option("#who", leader.id)
    click(tonight, "#gives")
    tonight.goto(f"/save?key={key}")
    tonight.fill("#text", "Half a sentence")
    tonight.check("[data-tick]")
    fight.goto(f"/fight?key={key}")
    fight.click(".place:has([value$=STR])")

    bob.click(".place:has([value=END])")
    bob.keyboard.type("2")
    click(bob, "#mark")
    expect(tonight.locator(".tonight")).to_contain_text(f"END {whole - 2}/{whole}")
    expect(tonight.locator("#text")).to_have_value("Half a sentence")
    expect(tonight.locator("[data-tick]:checked")).to_have_count(1)
    expect(fight.locator(".place.hurt")).to_have_count(1)
    click(fight, "#take-1")
    expect(fight.locator(".place.hurt")).to_have_count(2)
    assert set(muster.load(server.barracks.path_of(key)).find("leader").state.hurts) == {"STR", "END"}


def test_a_link_goes_from_a_player_to_the_referee(server, arrive):
    player, life = arrive(server.players, viewport=PHONE), muster.play(seed=3).autopilot("career").life
    player.request.post("/play", form={"seed": 3, "move": "career"})
    click(player, "#to-characters")
    click(player, ".bunk a")
    player.click("#download > summary")
    click(player, "#as-link")
    check_looks(player)
    link = player.input_value("#sent-link")
    assert link.startswith(f"{server.address}/character#1.")

    referee = arrive(server.referee)
    referee.goto(link[:-30])
    expect(referee.get_by_role("alert")).to_contain_text("its end is missing")
    check_looks(referee)
    referee.goto(link)
    expect(referee.locator(".masthead")).to_contain_text(life.name)
    referee.wait_for_url(link)
    referee.reload()
    expect(referee.locator(".masthead")).to_contain_text(life.name)
    referee.wait_for_url(link)
    other = muster.marine(seed=1)
    referee.goto(f"/character#{pack(other)}")
    expect(referee.locator(".masthead")).to_contain_text(other.name)
    assert server.barracks.files() == []

    referee.goto("/character")
    referee.fill("#link", link.replace(server.address, "https://example.org/muster"))
    click(referee, "#opens")
    click(referee, "#keep")
    assert [muster.load(file.path).character for file in server.barracks.files()] == [life.character]


def test_links_that_are_followed_from_another_site(server, arrive):
    def follow(page, link):
        # To a browser, another name for this machine is another site.
        page.goto(f"http://localhost:{server.port}/")
        with page.expect_navigation():
            page.evaluate("(link) => { location = link; }", link)

    player = arrive(server.players)
    player.fill("#player-name", "Ann")
    click(player, "#sign-name")
    follow(player, server.players)
    click(player, "#to-characters")
    expect(player.locator("#player-name")).to_have_value("Ann")

    referee, life = arrive(server.referee), muster.roll(seed=1)
    follow(referee, f"{server.address}/character#{pack(life)}")
    click(referee, "main .button")
    expect(referee.locator(".masthead")).to_contain_text(life.name)
