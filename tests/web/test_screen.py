"""The referee's screen. Each change must be the one that the library makes."""

import html
import re

import pytest

import muster
from muster.web.pages import people

MARKUP = '<i>"</textarea>&lt'
PAGES = ("save", "fight", "people", "diary", "year", "find", "add", "seat")
SECTION = muster.unit("section", seed=1)
ADA = muster.roll("serving, Infantry, E2", seed=2, name="Ada Okafor")
GOVERNOR = "Governor Ana Reyes 6789CB Age 52 Admin-3, Liaison-2, Revolver"
PARTY = muster.add(muster.campaign(SECTION, name="The Reed War"), ADA, player=True)
CAMPAIGN = muster.add(PARTY, GOVERNOR, side="Palace")
REYES = CAMPAIGN.find("Reyes")


@pytest.fixture
def key(web):
    return web.barracks.keep(CAMPAIGN)


def recaps(page):
    return [html.unescape(text) for text in re.findall(r'data-copies="([^"]*)"', page.text)]


def test_a_campaign_is_started_empty_or_from_saves_and_comes_first_in_the_barracks(web):
    keys = [web.barracks.keep(each) for each in (SECTION, ADA)]
    made = web.saved(web.send("/barracks/campaign", key=keys, name="Reeds").request.args["key"])
    assert (made.name, [each.id for each in made.everyone()]) == (
        "Reeds",
        [each.id for each in (*SECTION.members, ADA)],
    )
    web.barracks.keep(muster.roll(seed=3, name="Later Comer"))
    words = web.get("/barracks").words
    assert words.index("Reeds") < words.index(SECTION.name) < words.index("Later Comer")
    assert words.count("Has gone on in Reeds") == 2
    empty = web.send("/barracks/campaign").request.args["key"]
    assert {web.get(f"/{page}?key={empty}").status_code for page in PAGES} == {200}
    web.send(f"/year?key={empty}", revision=web.revision(empty), years=2)
    assert web.saved(empty).years == 2


def test_a_night_is_written_and_its_recap_has_no_secret(web, key):
    web.send(f"/diary/night?key={key}", title="The ford", date="3 March")
    web.send(f"/diary?key={key}", text="They crossed.")
    web.send(f"/diary?key={key}", text="A spy watched.", secret=1)
    page = web.send(f"/save/edit?key={key}", do="wounded", tick=REYES.id)
    expected = muster.diary(muster.diary(CAMPAIGN, night="The ford", date="3 March"), "They crossed.")
    expected = muster.edit(muster.diary(expected, "A spy watched.", secret=True), REYES.id, wounded=True)
    assert web.saved(key) == expected
    assert "Secret A spy watched." in page.words
    recap = "Night 1: The ford (3 March)\n\nThey crossed."
    assert recaps(page) == [recap]
    assert recaps(web.send(f"/diary/night?key={key}")) == [recap, "Night 2"]
    web.send(f"/diary?key={key}", text="They rested.")
    files = [web.get(f"/save?key={key}&format=text&with=recap{night}").text for night in ("&night=1", "")]
    found = [[word in file for word in ("crossed", "rested", "spy", "Reyes")] for file in files]
    assert found == [[True, False, False, False], [False, True, False, False]]


def test_entries_and_reasons_are_corrected_unless_they_have_changed(web):
    before = muster.edit(muster.diary(CAMPAIGN, "Teh ford"), ADA.id, wounded=True, why="Ambsh")
    key, last = web.barracks.keep(before), len(before.diary)
    web.send(f"/diary/correct?key={key}", correct=last - 1, was="Teh ford", text="The ford", secret=1)
    web.send(f"/diary/correct?key={key}", correct=last, was="Ambsh", text="Ambush")
    after = muster.diary(
        muster.diary(before, "The ford", secret=True, correct=last - 1), "Ambush", correct=last
    )
    assert web.send(f"/diary/correct?key={key}", correct=last, was="Ambsh", text="Other").status_code == 400
    assert web.saved(key) == after


def test_a_fight_takes_and_heals_points_on_any_side(web, key):
    page = web.send(f"/fight?key={key}", tick=[ADA.id, "side:Palace", f"{SECTION.name}:A"])
    team = [each.id for each in SECTION.members if each.post.startswith("A.")]
    assert set(web.saved(key).fight) == {ADA.id, REYES.id, *team}
    assert "Revolver no skill" in page.words
    # Her UPP begins 678, so her END is 8.
    for fields, left in (
        ({"do": "hurt 3"}, 5),
        ({"do": "heal 1"}, 6),
        ({"do": "hurt", "amount": "40"}, 0),
        ({"do": "heal all"}, 8),
    ):
        page = web.send(f"/fight/points?key={key}", place_of=f"{REYES.id} END", tab="fight.show", **fields)
        assert f"Reyes, END, {left} of 8" in page.text
        assert ("Palace · 0 of 1 standing" in page.words) == (left == 0)
    assert REYES.id not in web.get(f"/save?key={key}&format=json&for_player=1").text
    web.send(f"/fight/points?key={key}", place_of=f"{ADA.id} END", do="leave")
    web.send(f"/fight/points?key={key}", place_of=f"{REYES.id} END", do="killed")
    assert [each.id for each in web.saved(key).fighting()] == team
    web.send(f"/fight?key={key}", end=1)
    assert web.saved(key).fight == []


def test_a_marine_is_hurt_by_location_and_shows_skills_as_percentages(web):
    marine = muster.marine(seed=1)
    key = web.barracks.keep(muster.edit(muster.campaign(marine), marine.id, gain="Medicine+30"))
    assert re.search(r"Medicine \d\d%", web.send(f"/fight?key={key}", tick=marine.id).words)
    web.send(f"/fight/points?key={key}", place_of=f"{marine.id} Left arm", do="hurt 4")
    assert list(web.saved(key).find(marine.id).state.hurts.values()) == [4]


def test_someone_is_asked_for_in_words(web, key):
    page = web.send(f"/add?key={key}", want="a corrupt quartermaster", side="palace")
    new = web.saved(key).people[-1]
    assert (new.side, "Admin" in new.character.skills, new.details.notes) == ("Palace", True, "corrupt")
    assert (page.request.path, new.name in page.words) == ("/save", True)
    web.send(f"/add?key={key}", want="3 sergeants", side="Rebels", tab="fight.show")
    assert [each.side for each in web.saved(key).fighting()] == ["Rebels"] * 3


def test_words_that_no_sheet_has_lead_to_an_offer(web, key):
    page = web.send(f"/add?key={key}", want="a merchant", side="Guild")
    assert (web.saved(key), 'value="Guild"' in page.text) == (CAMPAIGN, True)
    offer = re.search(r'name="offer" value="([^"]*)"', page.text)[1]
    web.send(f"/add?key={key}", want="a merchant", offer=offer)
    assert web.saved(key).people[-1].details.notes == "a merchant"


def test_a_newcomer_never_draws_a_name_that_is_taken(web, key, monkeypatch):
    monkeypatch.setattr(people, "read_seed", lambda seed: 5)
    assert [web.send(f"/add?key={key}", want="veteran").status_code for _ in range(2)] == [200, 200]
    assert len({each.name for each in web.saved(key).people}) == len(CAMPAIGN.people) + 2


def test_saves_files_stat_lines_and_units_are_added(web):
    start = muster.campaign(SECTION, name="The Reed War")
    key = web.barracks.keep(start)
    web.send(f"/add?key={key}", save=web.barracks.keep(ADA), player=1)
    web.send(f"/add?key={key}", want=GOVERNOR, side="Palace")
    expected = muster.add(muster.add(start, ADA, player=True), GOVERNOR, side="Palace")
    assert web.saved(key) == expected
    later = muster.edit(ADA, gain="Medkit")
    web.upload(f"/add?key={key}", later)
    assert web.saved(key) == muster.add(expected, later)
    web.send(f"/add?key={key}", size="team", branch="marines", side="Raiders", name="Red")
    assert [(each.name, each.side, each.ruleset) for each in web.saved(key).units[1:]] == [
        ("Red", "Raiders", "marines")
    ]


@pytest.mark.parametrize(
    ("form", "who", "edit"),
    [
        ({"do": "earn", "amount": "Cr1,500", "payee": "all"}, [], {"gain": "cash+1500"}),
        ({"do": "spend", "amount": "40", "why": "Fuel"}, [], {"gain": "cash-40", "why": "Fuel"}),
        ({"do": "pay", "amount": "100", "payee": "all"}, ["all"], {"pay": 100}),
        ({"do": "reveal", "tick": "side:Palace"}, ["side:Palace"], {"reveal": True}),
        ({"do": "name", "name": "Court", "tick": "side:Palace"}, ["side:Palace"], {"name": "Court"}),
        ({"do": "side", "side": "ours", "who": REYES.id}, [REYES.id], {"side": "ours"}),
        ({"do": "remove", "who": REYES.id, "why": "Oops"}, [REYES.id], {"remove": True}),
        ({"do": "give", "gain": "Revolver", "to": "Ada", "tick": "Ana"}, ["Ana"], {"give": "Revolver", "to": "Ada"}),
        ({"do": "away", "away": "on leave", "tick": "leader"}, ["leader"], {"away": "on leave"}),
        ({"do": "reduce", "tick": "leader"}, ["leader"], {"reduce": True}),
        ({"do": "not_player", "who": ADA.id}, [ADA.id], {"player": False}),
    ],
    ids=lambda value: value.get("do", "") if isinstance(value, dict) else "",
)  # fmt: skip
def test_a_form_makes_the_librarys_edit(web, form, who, edit):
    rich = muster.edit(CAMPAIGN, gain="cash+5000")
    key = web.barracks.keep(rich)
    assert web.send(f"/save/edit?key={key}", **form).status_code == 200
    assert web.saved(key) == muster.edit(rich, *who, **edit)


def test_someone_replaced_keeps_the_reason_and_is_called_back(web, key):
    gunner = SECTION.member("A.gunner")
    page = web.send(f"/save/edit?key={key}", do="replace", tick=gunner.id, why="Drunk", tab="people.show")
    assert web.saved(key).find(gunner.id).left.reason == "Drunk"
    form = web.get(html.unescape(re.search(f'id="call-{gunner.id}" href="([^"]*)"', page.text)[1]))
    person, post = map(
        html.unescape, re.findall(r'<option value="([^"]*)" selected', form.text.split("Seat someone")[1])
    )
    web.send(f"/seat?key={key}", person=person, post=post)
    assert web.saved(key).find("A.gunner").id == gunner.id


def test_nobody_is_offered_a_call_back_that_would_be_refused(web):
    gone = SECTION.member("A.gunner").id
    key = web.barracks.keep(muster.edit(CAMPAIGN, gone, discharge=True))
    pages = [web.get(f"/people?key={key}"), web.get(f"/save?key={key}&who={gone}")]
    assert ["Call back" in page.words for page in pages] == [False, False]


def test_a_units_year_stands_above_a_players_own(web, key):
    words = web.send(f"/year?key={key}", revision=web.revision(key), assignment="raid").words
    assert words.index("Year 1,") < words.index(" of service,")


def test_a_fight_offers_sub_units(web, key):
    team = " ".join(each.id for each in SECTION.members if each.post.startswith("B."))
    assert f'name="join" value="{team}"' in web.get(f"/fight?key={key}").text


def test_a_fight_offers_a_side_that_is_no_unit(web):
    campaign = muster.add(CAMPAIGN, "Bo Lund 777777", side="Palace")
    page = web.get(f"/fight?key={web.barracks.keep(campaign)}")
    assert f'name="join" value="{REYES.id} {campaign.find("Lund").id}"' in page.text


@pytest.mark.parametrize(
    "part", ["Age 99999", "Age -5", "Cr9999999999999999", "100 terms", "Admin-12", "Recon 12"]
)
def test_a_figure_out_of_range_in_a_stat_line_is_refused_and_not_taken_for_kit(web, key, part):
    before = web.files()
    page = web.send(f"/add?key={key}", want=f"Bo Lund 777777, {part}, AK-47")
    assert (page.status_code, f'"{part}"' in page.words, web.files()) == (400, True, before)
    web.send(f"/add?key={key}", want="Bo Lund 777777, AK-47")
    assert web.saved(key).find("Lund").details.kit == ["AK-47"]


def test_a_very_long_want_is_refused_where_it_was_typed(web, key):
    page = web.send(f"/add?key={key}", want="x" * 30_000)
    assert (page.status_code, page.history, "1,000 characters at most" in page.words) == (400, (), True)


def test_a_year_that_several_share_is_named_once(web, key):
    web.send(f"/year?key={key}", assignment="raid", years=2, revision=web.barracks.open(key).revision)
    assert muster.undo(web.barracks.path_of(key)) == "Advanced 2 years: Raid, Raid"


def test_seating_offers_only_those_whom_a_unit_would_take(web):
    marine, veteran = muster.marine(seed=1), muster.roll("veteran", seed=4)
    page = web.get(f"/seat?key={web.barracks.keep(muster.add(muster.add(PARTY, marine), veteran))}")
    assert [f'value="{each.id}"' in page.text for each in (ADA, marine, veteran)] == [True, False, False]


def test_seating_says_what_a_save_lacks(web, key):
    web.barracks.keep(muster.roll("veteran", seed=4, name="Old Tom"))
    words = web.get(f"/seat?key={key}").words
    assert "take only those who are still serving" in words
    assert "Old Tom has mustered out" in words


def test_undo_names_what_it_took_back_and_redo_makes_it_again(web, key):
    web.send(f"/year?key={key}", revision=web.revision(key), assignment="raid")
    after = web.files()
    page = web.send(f"/save/undo?key={key}&who={ADA.id}", revision=web.revision(key))
    assert ("Undone: Advanced 1 year: Raid" in page.words, web.saved(key)) == (True, CAMPAIGN)
    web.send(f"/save/redo?key={key}", revision=web.revision(key))
    assert web.files() == after


def test_a_year_is_thrown_for_the_units_and_players_chosen(web):
    both = muster.add(CAMPAIGN, muster.unit("team", seed=7), side="Rebels", name="Red")
    key = web.barracks.keep(both)
    web.send(f"/year?key={key}", revision=web.revision(key), unit="Red", years=2, throw_players=1)
    assert web.saved(key) == muster.advance(both, 2, units=["Red"], throw_players=True)


def test_notes_on_the_campaign_and_a_unit_never_overwrite_another_tabs(web, key):
    for fields in ({"value": "Own"}, {"value": "Unit", "unit": SECTION.name}):
        assert web.send(f"/save/detail?key={key}", detail="notes", **fields).status_code == 200
        assert (
            web.send(f"/save/detail?key={key}", detail="notes", **fields | {"value": "x"}).status_code == 400
        )
    assert (web.saved(key).notes, web.saved(key).units[0].notes) == ("Own", "Unit")


def test_anyone_and_any_entry_is_found(web):
    gunner = SECTION.member("A.gunner")
    campaign = muster.edit(muster.diary(CAMPAIGN, "A café burned.", secret=True), gunner.id, killed=True)
    key = web.barracks.keep(campaign)

    def found(words):
        text = web.get("/find", query_string={"key": key, "find": words}).text
        return re.findall(r'id="member-(\w+)"', text), re.findall(r'id="entry-(\d+)"', text)

    last = len(campaign.diary)
    assert found("CAFE") == ([], [str(last - 1)])
    assert found(gunner.name) == ([gunner.id], [str(last)])
    assert found("palace liaison-2") == ([REYES.id], [])


def test_a_large_campaign_shows_one_roster_and_leads_back_to_it(web):
    company = muster.unit("company", seed=1)
    key = web.barracks.keep(muster.add(CAMPAIGN, company, side="Rebels"))
    last = company.members[-1]
    assert f"member-{last.id}" not in web.get(f"/people?key={key}").text
    back = re.search(r'id="back" href="([^"#]*)', web.get(f"/save?key={key}&who={last.id}").text)[1]
    assert f'id="member-{last.id}"' in web.get(html.unescape(back)).text


def test_the_diarys_download_has_the_diary_and_cards_in_markdown_are_short_forms(web):
    key = web.barracks.keep(muster.diary(muster.edit(CAMPAIGN, ADA.id, note="A traitor"), "They crossed."))
    first = re.search(r'<select id="with"[^>]*>\s*<option value="(\w*)"', web.get(f"/diary?key={key}").text)[
        1
    ]
    diary, cards = (web.get(f"/save?key={key}&format=markdown&with={each}").text for each in (first, "cards"))
    assert ("They crossed." in diary, "They crossed." in cards) == (True, False)
    assert cards.count("\n## ") + 1 == len(PARTY.active())
    assert ("Reyes" in cards, "A traitor" in cards) == (False, False)


def test_a_users_text_stays_text_on_the_screen(web):
    campaign = muster.add(muster.campaign(name=MARKUP), SECTION, side=MARKUP, name=MARKUP)
    campaign = muster.edit(
        muster.add(campaign, ADA, name=f"A {MARKUP}"), ADA.id, gain=f"item:{MARKUP} gun", why=MARKUP
    )
    campaign = muster.diary(
        muster.edit(campaign, note=MARKUP), MARKUP, night=MARKUP, date=MARKUP, author=MARKUP
    )
    key = web.barracks.keep(campaign.replace(fight=[ADA.id, SECTION.members[0].id]))
    extra = {"key": key, "find": MARKUP, "want": MARKUP, "correct": len(campaign.diary)}
    pages = [web.get(f"/{page}", query_string=extra) for page in (*PAGES, "barracks")]
    pages.append(web.get(f"/save?key={key}&who={ADA.id}"))
    assert [(page.status_code, '<i>"' in page.text) for page in pages] == [(200, False)] * len(pages)


def test_those_who_are_rolled_into_a_fight_are_armed_and_the_killed_still_count(web, key):
    page = web.send(f"/add?key={key}", want="3 infantry troopers", side="Rebels", tab="fight.show")
    assert "3 of 3 standing" in page.words and "Unarmed" not in page.words
    first = web.saved(key).fighting()[0]
    web.send(f"/fight/points?key={key}", place_of=f"{first.id} END", do="killed")
    assert f"2 of 3 standing Killed: {first.name}" in web.send(f"/fight?key={key}", tick=ADA.id).words
    assert web.send(f"/add?key={key}", want="pension", tab="fight.show").status_code == 200


def test_the_diary_marks_what_a_hidden_side_keeps_from_the_players(web, key):
    assert "Hidden side Governor Ana Reyes" in web.get(f"/diary?key={key}").words
    assert "Palace (hidden)" in web.get(f"/save?key={key}").words
    assert "Partly hidden" in web.send(f"/save/edit?key={key}", do="wounded", tick=[ADA.id, REYES.id]).words
    web.send(f"/save/edit?key={key}", do="reveal", tick="side:Palace")
    assert "hidden" not in web.get(f"/diary?key={key}").words.lower()


def test_the_dead_of_no_unit_are_among_the_fallen_with_their_side(web, key):
    page = web.send(f"/save/edit?key={key}", do="killed", tick=[ADA.id, REYES.id], tab="people.show")
    fallen = page.words.partition("Roll of the fallen 2")[2]
    assert "Ada Okafor Player" in fallen and "Ana Reyes Palace (hidden)" in fallen
