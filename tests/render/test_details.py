import pytest
from reading import Page, read_back, shows, squeezed

import muster
from muster.render.notebook import notebook_html

READABLE = ["text", "markdown", "html", "pdf"]
LIFE = muster.edit(muster.roll("Infantry, serving, combat ribbons 2", seed=1), note="Owes the cook money")
SECRETS = [LIFE.details.motive, LIFE.details.hook, LIFE.details.notes]


def with_details(person, **changes):
    return person.replace(details=person.details.replace(**changes))


@pytest.mark.parametrize("format", [*READABLE, "foundry"])
def test_a_sheet_shows_the_person(format):
    details = LIFE.details
    texts = [details.pronouns, details.look, details.manner, muster.biography(LIFE), *details.kit]
    texts += [details.specialties["Gun Combat"], *(action.name for action in details.actions)]
    assert len(details.actions) >= 2
    assert shows(LIFE, format, *texts) == texts


@pytest.mark.parametrize("format", ["line", "markdown", "html", "pdf", "csv", "foundry"])
@pytest.mark.parametrize(
    "layout", [{}, {"short": True, "front_matter": True, "cards": True}, {"roster": True}], ids=str
)
def test_secrets_stay_off_handouts_chat_and_foundry(format, layout):
    assert all(SECRETS)
    assert shows(LIFE, format, *SECRETS, **layout) == []


@pytest.mark.parametrize("format", [*READABLE, "foundry"])
def test_secrets_are_printed_when_asked_for(format):
    assert shows(LIFE, format, *SECRETS, secrets=True) == SECRETS


def test_text_is_the_referees_unless_told_otherwise():
    assert shows(LIFE, "text", *SECRETS) == SECRETS
    assert shows(LIFE, "text", *SECRETS, secrets=False) == []


@pytest.mark.parametrize("format", [*READABLE, "foundry"])
def test_notes_callsigns_and_kit_stay_text(format):
    texts = [f"<a href=x>{number}</a> #strong[{number}] *a* [b](c) `d`" for number in range(5)]
    life = with_details(
        LIFE,
        callsign=texts[0],
        kit=[texts[1]],
        notes=f"{texts[2]}\n# {texts[3]}\x1b[31m",
        specialties={"Gun Combat": texts[4]},
    )
    assert shows(life, format, *texts, secrets=True) == texts
    assert "\x1b" not in read_back(life, format, secrets=True)


@pytest.mark.parametrize("format", READABLE)
def test_a_career_row_names_its_ribbons(format):
    # A lieutenant's year in command of a raid, and no other combat.
    life = muster.roll("O1, years 2, command ribbons 1, serving", seed=1, details=False)
    text = squeezed(read_back(life, format))
    # Each is named once among the awards, and once in its year.
    assert (text.count("ServiceRibbon"), text.count("CommandRibbon")) == (2, 2)


@pytest.mark.parametrize("format", READABLE)
def test_a_serving_soldier_has_the_rights_that_need_no_roll(format):
    life = muster.roll("serving, years 1, SOC 13", upp="77777D", seed=1, details=False)
    rights = ["Private dwelling", "Vote", "Free passage and travel"]
    assert shows(life, format, *rights, "Land grant") == rights


def test_a_mustering_out_gun_has_a_name():
    life = with_details(muster.roll("terms 2", seed=1), weapons={"Gun": "Revolver"})
    life = life.replace(character=life.character.replace(possessions={"Gun": 2}))
    assert "Gun (Revolver) x2" in muster.export(life)


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize("cards", [False, True])
def test_a_marine_can_be_played(format, cards):
    # The game's own example.
    marine = muster.marine(strength=18, build=18, seed=1)
    texts = ["Head 18", "Torso 72", "Left arm 36", "Right leg 36", "105 kg", "36 m", "72 kg"]
    texts += [*(f"{level}%" for level in marine.details.skills.values()), *marine.details.kit]
    assert shows(marine, format, *texts, cards=cards) == texts


@pytest.mark.parametrize("cards", [False, True])
def test_a_marine_has_a_box_for_each_hit_point(cards):
    html = muster.export(muster.marine(build=10, seed=1), "html", cards=cards)
    assert html.count("<i></i>") == 10 + 40 + 4 * 20


@pytest.mark.parametrize("saved", [LIFE, muster.marine(seed=1), muster.unit("team", seed=1)], ids=repr)
def test_a_notebook_shows_the_sheet_and_styles_nothing_else(saved):
    html = notebook_html(saved)
    assert saved.name in Page(html).text
    assert not Page(html).tags & {"html", "body", "script"}
    assert html.split("<style>")[1].strip().startswith(".muster-notebook {")
    assert ":root" not in html and "url(" not in html


def test_a_note_adds_nothing_else_to_a_bare_sheet():
    bare = muster.roll(seed=1, details=False)
    noted = muster.export(muster.edit(bare, note="Owes the cook money"))
    assert noted.replace("\nNotes        Owes the cook money\n", "") == muster.export(bare)
