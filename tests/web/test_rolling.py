"""The pages whose addresses hold all that they show."""

import json
import re

import pytest
from scripts import ROOT

import muster
from muster.web import context

DROP_TROOPS = (ROOT / "examples/drop-troops.toml").read_bytes()
SAFER_RAIDS = '[branches.infantry.resolution]\nraid.survival = "5+"'


def test_the_first_page_has_a_soldier_whose_address_can_be_shared(web, visit):
    page = web.get("/")
    seed = page.request.args["seed"]
    assert muster.roll(seed=seed).name in page.words
    assert visit().get(f"/?seed={seed}").text == page.text
    assert not web.barracks.folder.exists()


@pytest.mark.parametrize("format", ["text", "line", "markdown", "json", "jsonl", "csv", "html", "foundry"])
def test_a_download_is_what_the_library_gives(web, format):
    name = 'Zoë "x"\nSet-Cookie: a'
    life = muster.edit(muster.roll("officer", seed=3, rules=muster.load_rules(tech_level=9)), name=name)
    got = web.get(
        "/", query_string={"want": "officer", "seed": 3, "name": name, "tech_level": 9, "format": format}
    )
    assert got.text == muster.export(life, format, secrets=format.startswith("json"))
    assert re.fullmatch(r"attachment; filename=[\w.-]+", got.headers["Content-Disposition"])


def test_a_long_name_gives_each_format_a_file_of_its_own(web):
    formats = ("json", "foundry", "text", "line")
    names = {
        web.get(f"/?seed=1&name={'x' * 99}&format={each}").headers["Content-Disposition"] for each in formats
    }
    assert len(names) == len(formats)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/keep?seed=1&want=officer&name=Ada", lambda: muster.roll("officer", seed=1).replace(name="Ada")),
        ("/unit/keep?seed=1&size=team&branch=guards", lambda: muster.unit("team", branch="guards", seed=1)),
        ("/marines/keep?seed=1&rank=Major", lambda: muster.marine(seed=1, rank="Major")),
    ],
)
def test_one_click_keeps_what_was_shown(web, address, expected):
    assert web.saved(web.post(address).request.args["key"]) == expected()


def test_a_want_shows_its_reading_and_its_count(web):
    assert "Want Sergeant Infantry terms 3 veteran" in web.get("/?want=Sgt,+infantry,+3+terms").words
    assert web.get("/?want=4+infantry+troopers").text.count('class="member ') == 4
    assert len(web.saved(web.post("/keep?seed=1&want=4+infantry+troopers").request.args["key"])) == 4


def test_a_mistake_shows_beside_its_field_and_keeps_what_was_typed(web):
    page = web.get("/?want=<b>Cavlry&upp=777777")
    assert page.status_code == 400
    assert re.search(r'id="want" name="want" value="&lt;b&gt;Cavlry"[^>]*aria-invalid', page.text)
    assert 'value="777777"' in page.text
    assert 'name="from_seed" value=""' in page.text
    page = web.get("/?max_terms=0")
    assert 'id="max_terms-mistake"' in page.text
    assert "max_terms=0" not in page.text


def test_nothing_is_offered_that_can_only_fail(web):
    assert 'value="foundry"' in web.get("/").text
    assert 'value="foundry"' not in web.get("/marines").text + web.get("/unit?branch=marines").text
    sizes = dict(
        re.findall(r'<option value="(\w+)" data-branches="([^"]*)"', web.get("/unit?size=team").text)
    )
    assert "marines" in sizes["platoon"]
    assert "marines" not in sizes["regiment"]


def test_a_large_unit_is_shown_a_part_at_a_time(web):
    whole = web.get("/unit?size=battalion&seed=1")
    assert whole.text.count('class="member ') < 30
    address, posts = re.search(r'href="([^"]+)">All (\d+) posts', whole.text).groups()
    assert web.get(address.replace("&amp;", "&")).text.count('class="member ') == int(posts)


def test_switched_options_go_along_with_every_link_and_upload(web):
    page = web.upload("/barracks/open?tech_level=9", muster.roll(seed=1))
    assert "Tech level: 9" in page.words
    assert 'href="/unit?tech_level=9"' in page.text


def test_a_table_has_the_names_that_the_command_takes(web):
    assert "Benefits, cash and the pension" in web.get("/rules?table=cash").words


def test_house_rules_are_checked_saved_marked_and_undone(web):
    assert "1 change, and no mistakes" in web.send("/house-rules", toml=SAFER_RAIDS).words
    refused = web.send("/house-rules/save", toml=SAFER_RAIDS.replace("infantry", "infantri"))
    assert (refused.status_code, "infantry" in refused.words, web.files()) == (400, True, {})

    saved = web.send("/house-rules/save", toml=SAFER_RAIDS)
    for page in ("/", "/play", "/unit?size=team", "/marines", "/odds?lives=10", "/barracks"):
        assert "House rules are in force" in web.get(page).words
    assert "<ins>5+</ins> <del>7+</del>" in web.get("/rules").text
    web.send("/house-rules/undo", revision=re.search(r'name="revision" value="(\w+)"', saved.text)[1])
    assert "House rules are in force" not in web.get("/").words


def test_loaded_house_rules_lie_over_those_of_the_command_line(visit):
    web = visit(muster.load_rules(tech_level=9))
    web.upload("/house-rules/load", DROP_TROOPS, "drop.toml")
    life = json.loads(web.get("/?want=Drop+Troops&format=json").data)
    assert (life["character"]["branch"], life["rules"]["options"]["tech_level"]) == ("drop_troops", 9)


def test_a_mistake_made_in_the_rules_file_outside_can_be_mended_in_the_page(web):
    web.send("/house-rules/save", toml=SAFER_RAIDS)
    (web.barracks.folder / "house-rules.toml").write_text("oops = [")
    assert "The house rules have a mistake" in web.get("/").words
    assert "oops = [" in web.get("/house-rules").text
    assert web.get("/barracks").status_code == 200


def test_what_was_rolled_under_other_house_rules_is_not_kept_as_someone_else(web):
    address = web.get("/").request.full_path
    web.send("/house-rules/save", toml=SAFER_RAIDS)
    assert web.post(address.replace("/", "/keep", 1)).status_code == 409
    assert "made under other house rules" in web.get(f"{address}&house=abcdef").words


@pytest.mark.parametrize("address", ["/?", "/unit?size=team&", "/marines?", "/play?"])
def test_a_bookmark_made_under_no_house_rules_is_not_passed_off_as_the_same(web, address):
    warning, bookmark = "made under other house rules", f"{address}seed=2"
    page = web.get(bookmark)
    sent = f"""{bookmark}&house={re.search(r'name="house" value="(.*?)"', page.text)[1]}"""
    assert warning not in page.words + web.get(sent).words
    web.send("/house-rules/save", toml=SAFER_RAIDS)
    assert warning in web.get(bookmark).words
    assert web.get(f"{sent}&format=json").status_code == 409
    assert web.send("/play?seed=2&house=none", answer="enlist").status_code == 409
    assert warning not in web.get(address).words


def test_odds_compare_two_sets_of_rules_and_keep_the_seed(web):
    query = {"seed": "x", "lives": 2000, "failed_enlistment": "draft", "vs": "these"}
    query["vs_toml"] = 'options.failed_enlistment = "civilian"'
    page = web.get("/odds", query_string=query)
    assert "Got into the army" in page.words
    assert 'name="seed" value="x"' in page.text
    rules = muster.load_rules(failed_enlistment="draft")
    report = muster.odds(seed="x", lives=2000, rules=rules, vs=muster.load_rules())
    assert web.get("/odds", query_string=query | {"format": "json"}).json == report.to_dict()


def test_long_work_stops_at_its_limits(web, monkeypatch):
    assert "1,000,000" in web.get("/odds?lives=1000001").words
    key = web.barracks.keep(muster.unit("platoon", seed=1))
    before = web.files()
    monkeypatch.setattr(context, "MOST_SECONDS", -1)
    pages = [
        web.get(each)
        for each in ("/?want=CS,VSM+4", "/odds", "/unit", f"/save?key={key}&format=pdf&with=sheets")
    ]
    pages += [web.send(f"/year?key={key}", revision=web.revision(key))]
    pages += [web.send(f"/save/edit?key={key}", do="replace", tick="leader")]
    assert ["the web app's limit" in page.words for page in pages] == [True] * 6
    assert web.files() == before


def test_a_rolled_units_replacements_are_in_its_address_and_go_with_keep(web):
    expected = muster.unit("team", seed=1)
    for post in ("gunner", "leader", "gunner"):
        expected = muster.reroll(expected, post)
    query = "size=team&seed=1&new=gunner&new=leader&new=gunner"
    page = web.get(f"/unit?{query}")
    assert all(member.name in page.words for member in expected.members)
    assert web.saved(web.post(f"/unit/keep?{query}").request.args["key"]) == expected
    assert "cook" in web.get("/unit?size=team&seed=1&new=cook").words
