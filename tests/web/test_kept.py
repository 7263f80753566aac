"""The pages of the barracks. Each change must be the one that the library makes."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripts import DATA

import muster

SECTION = muster.unit("section", seed=1)
SERVING = muster.roll("serving, Infantry, E2", seed=2, name="Ada Okafor")
PAGES = ("save", "fight", "people", "diary", "year", "find", "add", "seat")
MARKUP = '<i>"</textarea>&lt'


@pytest.fixture
def key(web):
    return web.barracks.keep(SECTION)


def test_casualties_are_marked_and_undone(web, key):
    before, fallen = web.files(), [member.id for member in SECTION.members[2:4]]
    page = web.send(f"/save/edit?key={key}", do="killed", tick=fallen, why="Ambush")
    assert web.saved(key) == muster.edit(SECTION, *fallen, killed=True, why="Ambush")
    assert 'id="undo-now"' in page.text
    assert SECTION.members[2].name in web.get(f"/people?key={key}").words.split("Roll of the fallen")[1]
    web.send(f"/save/undo?key={key}", revision=web.revision(key))
    assert web.files() == before


def test_the_roster_lists_the_missing_and_keeps_its_secrets(web):
    lost = SECTION.members[2]
    unit = muster.edit(muster.edit(SECTION, "leader", note="A traitor"), lost.id, missing=True, why="Ambush")
    key = web.barracks.keep(unit)
    page = web.get(f"/people?key={key}")
    assert (f'name="tick" value="{lost.id}"' in page.text, "A traitor" in page.text) == (True, False)
    prints = [web.get(f"/save?key={key}&format=markdown{extra}").text for extra in ("", "&with=diary")]
    assert prints == [muster.export(unit, "markdown", roster=True), muster.export(unit, "markdown")]
    assert prints[0] != prints[1]
    back = web.send(f"/save/edit?key={key}", do="returned", tick=lost.id, tab="people.show")
    assert ["Missing and away" in each.words for each in (page, back)] == [True, False]
    assert web.saved(key) == muster.edit(unit, lost.id, returned=True)


def test_the_roster_and_the_diary_say_that_a_player_was_next_in_line(web):
    heir = muster.edit(SECTION, "A.leader", killed=True).member("A.leader")
    key = web.barracks.keep(muster.edit(SECTION, heir.id, player=True, name=MARKUP))
    roster = web.send(f"/save/edit?key={key}", do="killed", tick=SECTION.member("A.leader").id)
    for page in (roster, web.get(f"/diary?key={key}")):
        assert f"{MARKUP} was next in line" in page.words
        assert MARKUP not in page.text


def test_a_year_shows_its_chances_first_and_is_lived_once(web, key):
    before = web.files()
    raid = muster.forecast(SECTION, "raid").rows[0]
    assert f"{raid.killed:.1f}" in web.get(f"/year?key={key}").words
    assert web.files() == before
    revision = web.revision(key)
    pages = [web.send(f"/year?key={key}", assignment="raid", revision=revision) for _ in range(2)]
    after = muster.advance(SECTION, assignment="raid")
    assert web.saved(key) == after
    assert muster.tell(after.diary[-1]).paragraphs[0] in pages[0].words


def test_a_players_character_is_seated_as_a_copy(web, key):
    own = web.barracks.keep(SERVING)
    assert "Ada Okafor" in web.get(f"/seat?key={key}").words
    web.send(f"/seat?key={key}", person=f"kept:{own}", post="A.gunner", player=1)
    assert web.saved(key) == muster.assign(SECTION, "A.gunner", SERVING, player=True)
    assert web.saved(own) == SERVING


def test_a_stale_tab_and_the_command_line_lose_nothing(web, key, run):
    gunner, rifleman, revision = SECTION.member("A.gunner"), SECTION.member("A.rifleman-1"), web.revision(key)
    run("edit", web.barracks.path_of(key), "A.gunner", "--note", "From the terminal")
    web.send(f"/save/edit?key={key}", do="replace", tick=rifleman.id)
    after = web.files()
    assert web.saved(key).find(gunner.id).details.notes == "From the terminal"
    assert "This had already changed" in web.send(f"/save/undo?key={key}", revision=revision).words
    for address, fields in (
        ("/save/edit", {"do": "replace", "tick": rifleman.id}),
        ("/save/detail", {"who": gunner.id, "detail": "notes", "was": "", "value": "From a tab"}),
    ):
        assert web.send(f"{address}?key={key}", **fields).status_code == 400
    assert web.files() == after


def test_a_note_typed_with_pauses_is_one_step_and_a_rewrite_another(web, key):
    who, path = SECTION.members[1].id, web.barracks.path_of(key)
    start = path.read_bytes()
    for was, value in pairwise(["", "Owes", "Owes the cook", "Owes the cook Cr50", "Paid", "Paid up"]):
        web.send(f"/save/detail?key={key}&who={who}", detail="notes", was=was, value=value)
    assert "(notes)" in muster.undo(path)
    assert web.saved(key).find(who).details.notes == "Owes the cook Cr50"
    muster.undo(path)
    assert path.read_bytes() == start


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_changes_in_a_list_are_in_the_list_and_its_download(web, name):
    data = muster.export([SERVING, SECTION], name.split(".")[1]).encode()
    key = web.upload("/barracks/open", data, name).request.args["key"]
    web.send(f"/save/name?key={key}&item=1", was="Ada Okafor", value="Bo")
    web.send(f"/save/edit?key={key}&item=2", do="replace", tick="A.rifleman-1")
    assert "Bo" in web.get(f"/save?key={key}").words
    expected = [muster.edit(SERVING, name="Bo"), muster.reroll(SECTION, "A.rifleman-1")]
    assert web.get(f"/save?key={key}&format=json").text == muster.export(expected, "json")


def test_deleting_is_undone_and_a_backup_comes_back(web, key):
    before, backup = web.files(), web.get("/barracks/backup").data
    deleted = web.send(f"/save/delete?key={key}").request.args["done"]
    assert web.get(f"/save?key={key}").status_code == 404
    web.send(f"/save/restore?key={deleted}")
    assert "1 was here already" in web.upload("/barracks/open", backup, "b.zip").words
    assert web.files() == before


def test_a_party_is_one_sheet(web):
    people = [SERVING, muster.marine(seed=1)]
    query = "&".join(f"key={web.barracks.keep(person)}" for person in people)
    assert all(person.name in web.get(f"/party?{query}").words for person in people)
    assert web.get(f"/party?{query}&format=markdown").text == muster.export(people, "markdown", roster=True)


def test_a_download_holds_secrets_only_when_asked(web):
    key = web.barracks.keep(muster.edit(SERVING, note="A traitor"))
    held = [
        "A traitor" in web.get(f"/save?key={key}&format=text{asked}").text for asked in ("", "&secrets=1")
    ]
    assert held == [False, True]


def test_a_users_text_stays_text_on_every_page(web, key):
    own, who = web.barracks.keep(SERVING), SECTION.members[1].id
    for place, person in ((f"key={own}", SERVING), (f"key={key}&who={who}", SECTION.members[1])):
        web.send(f"/save/name?{place}", was=person.name, value=MARKUP)
        for detail in ("notes", "callsign", "kit", "look"):
            was = getattr(person.details, detail)
            was = ", ".join(was) if detail == "kit" else was
            assert web.send(f"/save/detail?{place}", detail=detail, was=was, value=MARKUP).status_code == 200
    pages = [
        web.get(f"/people?key={key}"),
        web.send(f"/save/edit?key={key}", do="killed", tick=who, why=MARKUP),
    ]
    pages += [web.get(f"/{page}?key={key}") for page in ("diary", "people", "add")]
    pages += [
        web.get(each) for each in (f"/save?key={key}&who={who}", f"/save?key={own}", f"/party?key={own}")
    ]
    pages += [web.get("/barracks"), web.send(f"/save/delete?key={own}")]
    assert [(MARKUP in page.words, '<i>"' in page.text) for page in pages] == [(True, False)] * len(pages)


@pytest.mark.parametrize("path", sorted((DATA / "format-1").iterdir()), ids=lambda path: path.name)
def test_a_format_1_save_opens_with_every_page_that_it_links_to(web, path):
    page = web.upload("/barracks/open", path.read_bytes(), path.name)
    links = re.findall(r'href="(/\w+\?key=[^"#]+)', page.text)[:6]
    assert {web.get(link.replace("&amp;", "&")).status_code for link in links} | {page.status_code} == {200}


def test_a_unit_with_nobody_left_still_has_its_pages(web):
    team = muster.unit("team", seed=1)
    key = web.barracks.keep(muster.edit(team, *team.wants_of(), killed=True, leave_empty=True))
    assert {web.get(f"/{page}?key={key}").status_code for page in (*PAGES, "barracks")} == {200}
    assert [web.send(f"/save/fill?key={key}", post="leader").status_code for _ in range(2)] == [200, 400]
    assert len(web.saved(key).members) == 1


FIELDS = """
want among seed from_seed upp name goal new_goal own dice answer move always size branch
experience veterans post under by intelligence charisma rank table item who format with paper pack markdown
tech_level ageing do tick why gain transfer leave_empty detail was value redraw assignment person player page
fallen kind find vs vs_toml toml pick done tab notice added
amount away side to payee correct at text title date secret join end place_of part unit years night offer save
""".split()
WORDS = """
1 2 12 -1 34 enlist 11-0 buck-no back term stop serve aim reprieve roll throw team marines guards leader gunner
json csv foundry line markdown cards path serving dead 777777 killed spared replace promote gain transfer player
Recon+1 notes all raid these kept: pay earn remove reveal name give recap hurt ours 99999999999999999999999
""".split()
SAVES = [
    SERVING,
    muster.play(seed=12).life,
    muster.marine(seed=1),
    team := muster.unit("team", seed=1),
    muster.unit("team", marines=True, seed=1),
    [SERVING, team],
]


def test_no_form_gives_a_server_error_and_one_that_fails_changes_nothing(web):
    routes = [rule for rule in web.application.url_map.iter_rules() if not rule.arguments]

    @settings(max_examples=250)
    @given(
        st.sampled_from([(rule.rule, "POST" if "POST" in rule.methods else "GET") for rule in routes]),
        st.dictionaries(st.sampled_from(FIELDS), st.text(max_size=8) | st.sampled_from(WORDS), max_size=5),
        st.sampled_from(range(len(SAVES))),
    )
    def check(route, fields, save):
        key = web.barracks.keep(SAVES[save])
        fields = {"key": key, "revision": web.revision(key), "lives": "20", "size": "team"} | fields
        before = web.files()
        answer = web.open(route[0], method=route[1], query_string=fields, follow_redirects=False)
        assert answer.status_code < 500
        assert (route[1], answer.status_code) == ("POST", 303) or web.files() == before

    check()


@pytest.mark.parametrize("kind", [{}, {"marines": True}, {"veterans": True}], ids=str)
def test_every_deed_on_offer_can_be_done(web, kind):
    campaign = muster.campaign(muster.unit("team", seed=1, **kind))
    who = campaign.active()[-1].id
    campaign = muster.edit(muster.edit(campaign, gain="cash+9"), who, gain="Cr5")
    typed = {
        "gain": "Cr5",
        "to": "purse",
        "transfer": "cavalry",
        "amount": 5,
        "away": "ill",
        "side": "Rebels",
    }
    for place, fields in (("", {"tick": who}), (f"&who={who}", {})):
        deeds = re.findall(
            r'name="do" value="(\w+)"', web.get(f"/save?key={web.barracks.keep(campaign)}{place}").text
        )
        assert {"killed", "pay", "away"} < set(deeds)
        # These need someone who is absent or hurt, or are not for a person.
        for deed in set(deeds) - {"returned", "heal", "hurt", "earn", "spend"}:
            key = web.barracks.keep(campaign)
            page = web.send(f"/save/edit?key={key}{place}", do=deed, **typed, **fields)
            assert (page.status_code, web.saved(key) != campaign) == (200, True), page.words


def test_a_member_is_copied_out_and_the_unit_is_left_alone(web, key):
    member = SECTION.members[1]
    copied = web.send(f"/save/copy?key={key}&who={member.id}", with_secrets="1")
    assert web.saved(copied.request.args["key"]) == member.alone()
    assert web.saved(key) == SECTION


def test_a_career_that_no_longer_replays_can_still_be_read(web):
    life = muster.play(seed=12).answer("enlist").life
    key = web.barracks.keep(life.replace(dice=[6] * len(life.dice)))
    assert "See the record as it stands" in web.get(f"/play?key={key}").words
    assert life.name in web.get(f"/save?key={key}").words


def test_a_save_keeps_its_secrets_unless_it_is_for_a_player(web):
    key = web.barracks.keep(muster.edit(SECTION, "leader", note="A traitor"))
    saves = [web.get(f"/save?key={key}&format=json{extra}").text for extra in ("", "&for_player=1")]
    assert ["A traitor" in save for save in saves] == [True, False]
