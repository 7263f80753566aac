"""The players' link, and links that carry a character."""

import html
import io
import re
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import ifaddr
import pytest
import zxingcpp

import muster
from muster.model.secrets import for_players
from muster.render.terminal import Screen
from muster.storage import devices
from muster.storage.link import pack
from muster.web import guards, server
from muster.web.context import Invitation

# Written out again, so that opening a page to players takes a change here too.
OPEN = {
    *("static", "sheet.static", "want.typed", "link.show", "link.preview", "link.keep"),
    *("table.show", "table.hurt", "table.characters", "table.character", "table.sign", "table.hand_in"),
    *("play.show", "play.move", "play.begin", "edits.rename", "edits.detail", "save.delete"),
    *("marines.show", "marines.keep_it", "marines.skills", "marines.spend"),
    *("save.restore", "barracks.erase", "help.show"),
}
LED_ELSEWHERE = {"roll.show", "barracks.show", "save.show"}
MARKUP = "<img src=x>'\"&"


def the_campaign():
    campaign = muster.campaign(muster.unit("team", seed="opensesame"), name="Reed War")
    campaign = muster.add(campaign, "Baron Hiddenname 6789CB Age 52 Admin-3", side="Cabalside")
    campaign = muster.diary(campaign, "We crossed the ford.", night="First blood")
    campaign = muster.diary(campaign, "The bridge is mined", secret=True)
    campaign = muster.edit(campaign, "leader", note="Is the traitor")
    campaign = muster.edit(campaign, "Hiddenname", hurt="END=1", why="Poisoned wine")
    return muster.edit(campaign, note="Ends in betrayal", open_to_players=True)


CAMPAIGN = the_campaign()
LEADER, OTHER = CAMPAIGN.units[0].members[:2]
BARON = CAMPAIGN.find("Hiddenname")
SECRETS = [
    *(
        "opensesame",
        str(CAMPAIGN.seed),
        "Hiddenname",
        "Cabalside",
        "is mined",
        "traitor",
        "Poisoned",
        "betrayal",
    ),
    *("Closedname", "Loosename", "referee-token"),
    *(text for person in CAMPAIGN.units[0].members for text in (person.details.hook, person.details.motive)),
]


class Table:
    """A referee, with an open campaign, a closed one and a loose save."""

    def __init__(self, visit):
        self.visit = visit
        self.start()
        self.key = self.referee.barracks.keep(CAMPAIGN)
        self.closed = self.referee.barracks.keep(muster.campaign(LEADER, name="Closedname"))
        self.loose = self.referee.barracks.keep(muster.roll(seed=9, name="Loosename"))

    def start(self, token="players-token"):
        self.token = token
        self.referee = self.visit(
            token="referee-token", invitation=Invitation(token, {"http://a/": "<svg/>"})
        )
        self.referee.get("/?token=referee-token")

    def join(self, name=None, as_before=None, plays=None):
        player = self.referee.application.test_client()
        if as_before:
            for cookie in (guards.DEVICE_COOKIE, "muster-80"):
                player.set_cookie(cookie, as_before.get_cookie(cookie).value)
            assert "Ask the referee for the new address" in player.get("/table").words
        assert player.get(f"/?token={self.token}").request.path == "/table"
        player.id = as_before.id if as_before else self.devices()[-1].id
        if name:
            player.send("/table/name", name=name)
        if plays:
            self.referee.send("/players/give", device=player.id, who=plays.id)
        return player

    def devices(self):
        return self.referee.application.extensions["muster"].devices.all()

    def campaign(self):
        return self.referee.saved(self.key)

    def change(self, make):
        path = self.referee.barracks.path_of(self.key)
        muster.save(make(self.campaign()), path, replace=True)

    def hurt(self, player, who=LEADER, **fields):
        return player.send(
            "/table/hurt",
            **{"campaign": self.key[:12], "who": who.id, "place": "END", "points": "1"} | fields,
        )

    def waiting(self):
        found = re.findall(
            r"/players/character\?device=(\w+)&amp;key=(\w+)", self.referee.get("/players").text
        )
        return [{"device": device, "key": key} for device, key in found]


@pytest.fixture
def table(visit):
    return Table(visit)


def play_out(player, seed=3, **fields):
    """Gives the key of a whole career."""
    return player.send("/play", seed=seed, move="career", **fields).request.args["key"]


def assert_no_secret(answer):
    text = html.unescape(answer.get_data().decode(errors="replace")) + str(answer.headers)
    assert [secret for secret in SECRETS if secret in text] == []


def routes_of(web):
    rules = [rule for rule in web.application.url_map.iter_rules() if not rule.arguments]
    return [(rule.endpoint, rule.rule, method) for rule in rules for method in rule.methods & {"GET", "POST"}]


def test_every_route_is_closed_to_players_unless_it_is_named(table):
    ann, before = table.join("Ann", plays=LEADER), table.referee.files()
    assert guards.FOR_PLAYERS == OPEN
    assert OPEN - {endpoint for endpoint, _, _ in routes_of(ann)} == {"static", "sheet.static"}
    extras = [{}, {"format": "json", "secrets": 1}, {"format": "link"}, {"tab": "diary"}, {"tab": "roster"}]
    for endpoint, path, method in routes_of(ann):
        for key in (table.key, table.key[:12], table.closed, table.closed[:12], table.loose):
            for extra in extras:
                fields = {
                    "key": key,
                    "campaign": key,
                    "who": BARON.id,
                    "device": ann.id,
                    "value": "X",
                } | extra
                answer = ann.open(path, method=method, query_string=fields)
                assert_no_secret(answer)
                assert answer.status_code < 500
                assert (answer.status_code == 403) == (endpoint not in OPEN | LED_ELSEWHERE), (
                    endpoint,
                    fields,
                )
    assert table.referee.files() == before


def test_a_new_page_is_closed_until_it_is_opened(visit):
    web = visit(token="referee", invitation=Invitation("players"))
    web.application.add_url_rule("/new", "new", lambda: "Everything")
    assert web.get("/new?token=players").status_code == 403
    assert web.get("/new?token=referee").text == "Everything"


def test_with_no_token_every_route_is_closed(table):
    stranger = table.referee.application.test_client()
    for _, path, method in routes_of(stranger):
        answer = stranger.open(
            path, method=method, query_string={"key": table.key[:12]}, follow_redirects=False
        )
        assert answer.status_code == 403
        assert_no_secret(answer)
    assert table.devices() == []


def test_every_link_on_a_players_pages_is_open_and_has_no_secret(table):
    ann = table.join("Ann", plays=LEADER)
    key = play_out(ann)
    own = ann.application.extensions["muster"].devices.careers(table.devices()[0]).open(key).saved.details
    ann.send("/play", seed=12, move="term")
    adapter, seen, waiting = ann.application.url_map.bind("localhost"), set(), ["/table"]
    while waiting and len(seen) < 60:
        page = ann.get(address := waiting.pop(0))
        seen.add(address)
        assert page.status_code == 200, address
        assert_no_secret(page)
        assert own.hook not in page.words
        for action in re.findall(r'method="post" action="([^"?]*)', page.text):
            assert adapter.match(action, "POST")[0] in OPEN
        links = map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page.text))
        waiting += [link for link in dict.fromkeys(links) if link not in seen and link not in waiting]
    assert {"/table", "/play", "/table/characters", "/table/character"} <= {
        each.split("?")[0] for each in seen
    }
    for format in ("json", "markdown", "html", "foundry", "csv", "text"):
        assert_no_secret(ann.get(f"/table?format={format}&secrets=1"))
        for path in ("/play", "/save"):
            assert own.hook not in html.unescape(ann.get(f"{path}?key={key}&format={format}&secrets=1").text)
    assert ann.send("/save/detail", key=key, detail="hook", value="Mine").status_code == 403


def test_each_device_has_careers_of_its_own(table):
    ann, bob, before = table.join(), table.join(), table.referee.files()
    key = ann.send("/play", seed=12, move="term", name="Ada Lane").request.args["key"]
    assert "Ada Lane" in ann.get("/play").words
    for other in (bob, table.referee):
        assert "Ada Lane" not in other.get("/play").words + other.get(f"/play?key={key}").words
        assert other.send("/play", key=key, move="career").status_code == 404
        assert other.send("/save/delete", key=key).status_code == 404
    assert table.referee.files() == before


def test_a_player_restores_and_erases_only_their_own_deleted_careers(table):
    ann = table.join()
    table.referee.send("/save/delete", key=table.loose)
    key = play_out(ann, name="Ada Lane")
    assert "Deleted" in ann.send("/save/delete", key=key).words
    assert ann.send("/save/restore", key=table.loose).status_code == 404
    assert "Deleted" not in ann.send("/save/restore", key=key).words
    ann.send("/save/delete", key=key)
    assert "Ada Lane" not in ann.send("/barracks/erase").words
    assert len(table.referee.barracks.deleted.files()) == 1


def test_players_play_under_the_referees_house_rules(table):
    (table.referee.barracks.folder / "house-rules.toml").write_text(
        '[options]\nfailed_survival = "discharge"\n'
    )
    ann = table.join()
    save = ann.get(f"/save?key={play_out(ann)}&format=json").json
    assert (save["rules"], save["seed"]) == ({"options": {"failed_survival": "discharge"}}, None)


def test_a_player_sees_the_roster_the_open_diary_and_only_their_own_sheet(table):
    ann = table.join(plays=LEADER)
    assert OTHER.name in ann.get("/table?tab=roster").words
    assert "We crossed the ford." in ann.get("/table?tab=diary").words
    assert ann.get(f"/table?who={OTHER.id}&format=json").json["name"] == LEADER.name
    assert "Mark the hurt" not in table.join().get(f"/table?tab=sheet&who={LEADER.id}").words
    table.referee.send("/players/open", key=table.key, open=0)
    assert "Reed War" not in ann.get(f"/table?campaign={table.key[:12]}").words
    assert table.hurt(ann).status_code == 400


def test_a_hurt_is_an_ordinary_change_that_only_the_referee_undoes(table):
    ann = table.join("Ann", plays=LEADER)
    before, whole = table.referee.files(), int(LEADER.character.upp[2], 16)
    assert f"END {whole - 1} of {whole}" in table.hurt(ann).words
    assert (table.campaign().diary[-1].author, table.campaign().find("leader").state.hurts) == (
        "Ann",
        {"END": 1},
    )
    undo = {"key": table.key, "revision": table.referee.revision(table.key)}
    assert ann.send("/save/undo", **undo).status_code == 403
    table.referee.send("/save/undo", **undo)
    assert table.referee.files() == before


@pytest.mark.parametrize("way", ["undo", "redo"])
def test_a_hurt_marked_since_the_referees_page_was_made_is_not_undone(table, way):
    ann = table.join("Ann", plays=LEADER)
    shown = table.referee.revision(table.key)
    table.hurt(ann)
    before = table.campaign()
    page = table.referee.send(f"/save/{way}?key={table.key}", revision=shown)
    assert "This had already changed" in page.words and "Ann" in page.words
    assert table.campaign() == before


def test_the_diary_puts_only_a_players_own_changes_under_their_name(table):
    ann = table.join("Ann", plays=LEADER)
    table.change(lambda campaign: muster.edit(campaign, OTHER.id, hurt="STR=1"))
    table.hurt(ann)
    table.hurt(ann, place="DEX")
    [theirs] = [
        words for words in re.findall(r"<p>(.*?)</p>", ann.get("/table?tab=diary").text) if "Ann" in words
    ]
    assert (OTHER.name in theirs, "END" in theirs, "DEX" in theirs, theirs.count("By Ann: ")) == (
        False,
        True,
        True,
        1,
    )


@pytest.mark.parametrize(
    "fields",
    [{"who": OTHER}, {"who": BARON}, {"place": "INT"}, {"place": ""}, {"campaign": ""}]
    + [{"points": points} for points in ("-1", "0", "all", "", "1.5", "²", "9" * 5000)],
    ids=lambda fields: str(fields)[:30],
)
def test_no_other_hurt_is_taken(table, fields):
    ann = table.join("Ann", plays=LEADER)
    before = table.referee.files()
    assert table.hurt(ann, **fields).status_code == 400
    assert table.hurt(ann, campaign=table.closed[:12]).status_code == 400
    assert table.referee.files() == before


def test_a_character_who_goes_over_to_a_hidden_side_is_out_of_reach(table):
    ann = table.join("Ann", plays=LEADER)
    table.change(lambda campaign: muster.edit(campaign, "leader", side="Cabalside"))
    assert table.hurt(ann).status_code == 400
    assert "You have no character here" in ann.get("/table").words


def test_a_page_follows_open_changes_and_shows_no_sign_of_secret_ones(table):
    ann = table.join("Ann", plays=LEADER)
    revision = re.search(r'data-follows="(\w+)"', ann.get("/table?tab=diary").text)[1]
    table.change(lambda campaign: muster.diary(campaign, "An ambush waits", secret=True))
    assert ann.get(f"/table?tab=diary&since={revision}").status_code == 204
    table.change(lambda campaign: muster.diary(campaign, "Dawn came."))
    assert "Dawn came." in ann.get(f"/table?tab=diary&since={revision}").words


def test_a_character_is_handed_in_and_outlasts_a_restart(table):
    ann = table.join()
    key = play_out(ann, name="Ada Lane")
    for _ in range(2):
        assert "waiting for the referee" in ann.send("/table/hand-in", key=key, name="Ann").words
    [handed] = table.waiting()
    assert "From Ann" in table.referee.get("/players/character", query_string=handed).words
    table.referee.send("/players/bring", **handed, into=table.key)
    assert (table.campaign().find("Ada Lane").player, table.waiting()) == (True, [])
    table.start("another-token")
    ann = table.join(as_before=ann)
    assert "In Reed War" in ann.get("/table/characters").words
    assert ann.get("/table?format=json").json["name"] == "Ada Lane"


def test_a_player_makes_a_marine_spends_the_points_and_hands_them_in(table):
    ann, before = table.join("Ann"), table.referee.barracks.files()
    assert 'href="/marines"' in ann.get("/table/characters").text
    details = muster.marine(seed=3).details
    assert details.hook and details.hook not in ann.get("/marines?seed=3").words
    assert "go back and choose Keep" in ann.get("/marines?seed=3&format=link").words
    kept = ann.send("/marines/keep", seed=3, name="Hicks")
    assert "Spend skill points" in kept.words and len(table.referee.barracks.files()) == len(before)
    assert "Kept with your characters" in kept.words
    key = kept.request.args["key"]
    ann.send(f"/save/skills?key={key}", **{"level-Medicine": "20"})
    ann.send("/table/hand-in", key=key)
    table.referee.send("/players/bring", **table.waiting()[0], into=table.key)
    assert table.campaign().find("Hicks").bought == {"Medicine": 20}


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({}, None),
        ({"rank": "Captain"}, "Chosen, and not rolled: the rank of Captain."),
        ({"rank": muster.marine(seed=3).rank}, "Chosen, and not rolled: the rank of"),
        ({"charisma": 20}, "Chosen, and not rolled: Charisma."),
        (
            {"intelligence": 2, "charisma": 2, "dice": "10"},
            "Its dice were typed in.",
        ),
    ],
    ids=str,
)
def test_the_referee_is_told_what_a_player_chose_for_a_marine(table, fields, warning):
    ann = table.join("Ann")
    ann.send("/table/hand-in", key=ann.send("/marines/keep", seed=3, **fields).request.args["key"])
    words = table.referee.get("/players/character", query_string=table.waiting()[0]).words
    assert warning in words if warning else "not rolled" not in words


def test_the_referee_is_told_what_was_chosen_for_a_soldier(web):
    given, ordered = muster.play(seed=3, upp="CCCCCC").life, muster.roll("officer", seed=3)
    assert "not rolled: the starting UPP, CCCCCC." in web.send("/character", link=pack(given)).words
    assert "not rolled: the outcome of the career." in web.send("/character", link=pack(ordered)).words


def test_a_characters_link_switches_none_of_the_referees_options(web):
    assert 'data-path="/character#' in web.get("/play?seed=3&upp_dice=2D&format=link").text


def test_a_player_rewrites_their_look_but_sees_no_secret_field(table):
    ann = table.join()
    page = ann.send("/marines/keep", seed=3)
    assert set(re.findall(r'name="detail" value="(\w+)"', page.text)) == guards.OPEN_DETAILS
    look, key = muster.marine(seed=3).details.look, page.request.args["key"]
    assert (
        "Tall and sour"
        in ann.send(f"/save/detail?key={key}", detail="look", was=look, value="Tall and sour").words
    )


def test_sending_a_career_in_play_says_how_to_hand_it_in(table):
    ann = table.join()
    key = ann.send("/play", seed=3, answer="enlist").request.args["key"]
    assert "Finish it, or choose Stop" in ann.get(f"/table/character?key={key}&format=link").words


@pytest.mark.parametrize("joins_first", [False, True])
def test_a_backup_brings_back_what_the_players_made(table, joins_first):
    ann, folder = table.join("Ann", plays=LEADER), table.referee.barracks.folder
    ann.send("/table/hand-in", key=play_out(ann, name="Ada Lane"))
    backup = table.referee.get("/barracks/backup").data
    before = {path: path.read_bytes() for path in folder.rglob("*.json")}
    shutil.rmtree(folder)
    if joins_first:
        assert "Ada Lane" not in ann.get("/table/characters").words
    # Three of the referee's, her career, and the copy that she handed in.
    assert "brought 5 saves" in table.referee.upload("/barracks/open", backup, "b.zip").words
    assert "5 were here already" in table.referee.upload("/barracks/open", backup, "b.zip").words
    assert {path: path.read_bytes() for path in folder.rglob("*.json")} == before
    assert "waiting for the referee" in ann.get("/table/characters").words
    assert ann.get("/table?format=json").json["name"] == LEADER.name


@pytest.mark.parametrize("listed", ["{", '[{"id": "..", "number": 1, "joined": 1}]'])
def test_a_backup_with_a_damaged_list_of_devices_still_brings_its_saves(table, listed):
    packed, career = io.BytesIO(), f"players/{'a' * 24}/bo.json"
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("players/devices.json", listed)
        archive.writestr(f"barracks/{career}", muster.export(muster.roll(seed=1), "json"))
    assert "brought 1 save" in table.referee.upload("/barracks/open", packed.getvalue(), "b.zip").words
    assert (table.devices(), (table.referee.barracks.folder / career).exists()) == ([], True)


def test_the_referee_takes_only_the_copy_that_was_shown(table):
    ann = table.join("Ann")
    key = play_out(ann, name="Ada Lane")
    ann.send("/table/hand-in", key=key)
    [shown] = table.waiting()
    ann.send("/save/name", key=key, was="Ada Lane", value="Ada Vane")
    ann.send("/table/hand-in", key=key)
    assert "newer copy" in table.referee.send("/players/keep", **shown).words
    table.referee.send("/players/decline", **table.waiting()[0])
    assert (table.waiting(), table.devices()[0].characters) == ([], [])
    assert "Ada Vane" in ann.get("/table/characters").words


def test_a_career_in_play_cannot_be_handed_in(table):
    ann = table.join("Ann")
    key = ann.send("/play", seed=12, answer="enlist").request.args["key"]
    assert "Finish the career" in ann.send("/table/hand-in", key=key).words


def test_handing_in_a_copy_of_someone_else_does_not_win_their_sheet(table):
    table.join("Ann", plays=LEADER)
    bob = table.join("Bob")
    for person in (OTHER, LEADER):
        key = bob.send("/character/keep", link=pack(person)).request.args["key"]
        bob.send("/table/hand-in", key=key)
        if person is LEADER:
            refusal = table.referee.send("/players/bring", **table.waiting()[0], into=table.key)
            assert "Ann already plays this character" in refusal.words
        table.referee.send("/players/keep", **table.waiting()[0])
    assert table.devices()[1].characters == []


def test_the_referee_gives_a_character_and_takes_it_away(table):
    ann = table.join("Ann", plays=OTHER)
    assert table.campaign().find(OTHER.id).player
    assert table.referee.send("/players/give", device=ann.id, who=BARON.id).status_code == 400
    table.referee.send("/players/take", device=ann.id, who=OTHER.id)
    assert table.hurt(ann, OTHER).status_code == 400


def test_a_forgotten_device_leaves_its_careers_among_the_deleted_saves(table):
    ann = table.join("Ann", plays=LEADER)
    play_out(ann, name="Ada Lane")
    table.referee.send("/players/forget", device=ann.id)
    assert [muster.load(file.path).name for file in table.referee.barracks.deleted.files()] == ["Ada Lane"]
    assert table.hurt(ann).status_code == 400


def test_what_either_side_types_stays_text_for_the_other(table):
    table.change(lambda campaign: muster.diary(muster.edit(campaign, name=MARKUP), MARKUP, night=MARKUP))
    ann = table.join(MARKUP, plays=LEADER)
    ann.send("/table/hand-in", key=play_out(ann, name=MARKUP))
    table.hurt(ann)
    pages = [ann.get(f"/table{rest}") for rest in ("", "?tab=diary", "?tab=roster", "/characters")]
    pages += [table.referee.get(path) for path in ("/players", f"/players/handout?key={table.key}")]
    pages += [table.referee.get("/players/character", query_string=table.waiting()[0])]
    for page in pages:
        assert ("<img" in page.text, MARKUP in page.words) == (False, True), page.request.path


def test_a_players_limits(table, monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 1)
    monkeypatch.setattr(guards, "MOST_CAREERS", 1)
    ann = table.join()
    key = play_out(ann)
    assert "1 characters at most" in ann.send("/play", seed=4, move="career").words
    assert "1 characters at most" in ann.send(f"/character/keep?key={key}", link=pack(LEADER)).words
    assert "1 characters at most" in ann.send("/marines/keep", seed=1).words
    monkeypatch.setattr(devices, "MOST_HANDED_IN", 0)
    assert "waiting for the referee already" in ann.send("/table/hand-in", key=key).words
    assert "100 kB" in ann.send("/table/name", name="x" * 200_000).words
    assert "1 to " in ann.send("/table/name", name="x" * 2000).words
    assert "forget some" in ann.application.test_client().get("/?token=players-token").words


def test_the_handout_is_one_file_with_no_secret(table):
    table.join(plays=LEADER)
    handout = table.referee.get(f"/players/handout?key={table.key}")
    assert_no_secret(handout)
    assert (OTHER.name in handout.words, "We crossed the ford." in handout.words) == (True, True)
    assert handout.text.count('class="sheet record') == 1
    assert "<title>Reed War</title>" in handout.text
    assert not re.search(r'<script|src=|href=|url\("(?!data:)', handout.text)


def link_on(page):
    return html.unescape(re.search(r'data-path="([^"]+)"', page.text)[1])


def test_a_link_is_kept_or_brought_into_a_campaign(web):
    key = web.barracks.keep(CAMPAIGN)
    link, life = link_on(web.get("/?seed=7&format=link")), muster.roll(seed=7)
    before = web.files()
    assert life.name in web.send("/character", link=link).words
    assert web.files() == before
    assert web.saved(web.send("/character/keep", link=link).request.args["key"]) == for_players(life)
    assert web.send("/character/bring", link=link, into=key).status_code == 200
    assert web.saved(key).find(life.id).player
    assert f"Reed War (updates {life.name})" in web.send("/character", link=link).words
    started = web.saved(web.send("/character/bring", link=link, into="").request.args["key"])
    assert [person.id for person in started.everyone()] == [life.id]
    assert "its end is missing" in web.send("/character", link=link[:-50]).words


def test_a_link_from_another_sheet_says_so_and_joins_a_campaign(web):
    key, sailor = web.barracks.keep(CAMPAIGN), muster.roll(seed=4, rules=muster.load_rules("navy"))
    assert "under other rules" in web.send("/character", link=pack(sailor)).words
    assert "under other rules" not in web.send("/character", link=pack(LEADER)).words
    web.send("/character/bring", link=pack(sailor), into=key)
    assert web.saved(key).find(sailor.id).character == sailor.character
    assert muster.verify(web.saved(key))


def test_past_2000_characters_the_file_is_offered(web):
    life = muster.edit(muster.roll("serving", seed=1), note="Is the traitor")
    for number in range(20):
        life = muster.edit(life, gain="cash+1", why=muster.roll(seed=number).details.look)
    assert len(pack(life)) > 2000
    page = web.get(f"/save?key={web.barracks.keep(life)}&format=link")
    assert "data-path" not in page.text
    file = web.get(html.unescape(re.search(r'id="as-file" href="([^"]+)"', page.text)[1]))
    assert (file.json["id"], file.json["seed"], "traitor" in file.text) == (life.id, None, False)


def scanned(rows):
    """What a reader makes of rows of light and dark."""
    pixels = bytes(255 * is_light for row in rows for _ in range(4) for is_light in row for _ in range(4))
    return zxingcpp.read_barcode(memoryview(pixels).cast("B", (4 * len(rows), 4 * len(rows[0])))).text


def rows_in(lines):
    return [[cell in lit for cell in line] for line in lines for lit in ("█▀", "█▄")]


def test_serve_prints_two_addresses_and_a_code_that_scans(tmp_path):
    command = [
        sys.executable,
        "-m",
        "muster",
        "serve",
        tmp_path,
        "--port",
        "0",
        "--players",
        "--host",
        "127.0.0.1",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        referee, players, code = process.stdout.readline(), process.stdout.readline(), []
        while (line := process.stdout.readline().rstrip("\n")).startswith(("█", "▀")):
            code.append(line)
        process.terminate()
    tokens = [
        re.fullmatch(rf"{who}: http://127\.0\.0\.1:\d+/\?token=(\w{{20}})\n", line)[1]
        for who, line in (("Referee", referee), ("Players", players))
    ]
    assert tokens[0] != tokens[1]
    assert scanned(rows_in(code)) == players.split()[1]


def test_a_terminal_without_block_characters_gets_a_code_too():
    lines = server.code_as_text("http://192.168.1.5:8000/", Screen(True, 80, False)).splitlines()
    rows = [
        [style == "7" for style, cells in re.findall(r"\[(7|49)m( +)", line) for _ in cells[::2]]
        for line in lines
    ]
    assert scanned(rows) == "http://192.168.1.5:8000/"


def test_the_players_address_is_the_home_networks(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", "169.254.3.3", ("fe80::1", 0, 0), "10.8.0.2", "192.168.1.5"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    hosts = [address.split("/")[2] for address in server.invitation_to("0.0.0.0", 80).codes]
    assert hosts == ["192.168.1.5:80", "10.8.0.2:80", "172.17.0.1:80"]


def test_only_a_server_with_players_imports_the_qr_library():
    script = "import sys, muster.web.server; print({'segno', 'ifaddr'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
