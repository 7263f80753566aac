"""The web app keeps the command line's rule for secrets, and a rename keeps the pronouns."""

import pytest

import muster

SEED, NOTE = "swordfish", "Is the traitor"
UNIT = muster.edit(muster.unit("team", seed=SEED), "leader", note=NOTE)
LEADER = UNIT.member("leader")


@pytest.mark.parametrize(
    ("asked", "is_kept"),
    [
        ("format=json", True),
        ("format=json&for_player=1", False),
        ("format=text", False),
        ("format=html", False),
        ("format=html&secrets=1", True),
        (f"format=json&who={LEADER.id}", False),
        (f"format=json&who={LEADER.id}&secrets=1", True),
    ],
)
def test_a_download_has_secrets_only_if_asked_or_a_whole_save(web, asked, is_kept):
    text = web.get(f"/save?key={web.barracks.keep(UNIT)}&{asked}").text
    assert "Team" in text or LEADER.id in text
    assert (NOTE in text, SEED in text.lower()) == (is_kept, is_kept)


def test_a_rolled_units_member_is_downloaded_for_a_player(web):
    saved = web.get(f"/unit?size=team&seed={SEED}&post=leader&format=json").json
    assert (saved["id"], saved["seed"], saved["details"]["hook"]) == (LEADER.id, None, "")


@pytest.mark.parametrize("fields", [{}, {"with_secrets": "1"}])
def test_a_member_who_is_copied_out_is_bound_for_a_player(web, fields):
    answer = web.send(f"/save/copy?key={web.barracks.keep(UNIT)}&who={LEADER.id}", **fields)
    copy = web.saved(answer.request.args["key"])
    assert (copy.details.notes, copy.seed) == ((NOTE, LEADER.seed) if fields else ("", None))


@pytest.mark.parametrize("page", ["/", "/marines"])
def test_naming_someone_who_was_rolled_keeps_their_pronouns_unless_others_are_typed(web, page):
    def pronouns(seed, fields=""):
        return web.get(f"{page}?seed={seed}&format=json{fields}").json["details"]["pronouns"]

    seed = next(seed for seed in range(30) if pronouns(seed) == "she/her")
    assert pronouns(seed, "&name=Giulia+Vitali") == "she/her"
    assert pronouns(seed, "&name=Giulio+Vitali&pronouns=he") == "he/him"
    assert 'placeholder="she/her"' in web.get(f"{page}?seed={seed}").text


@pytest.mark.parametrize("detail", ["callsign", "notes"])
def test_the_word_redraw_in_a_field_is_text(web, detail):
    key, was = web.barracks.keep(UNIT), getattr(LEADER.details, detail)
    web.send(f"/save/detail?key={key}&who={LEADER.id}", detail=detail, was=was, value="Redraw")
    assert getattr(web.saved(key).member("leader").details, detail) == "Redraw"


def test_playing_on_can_be_undone_though_it_kills_at_once(web):
    key = web.barracks.keep(muster.roll("serving, Infantry, Corporal", seed=8))
    before = web.files()
    web.get(f"/play?key={key}")
    assert web.files() == before
    web.send(f"/play?key={key}", move="serve")
    assert web.saved(key).character.status == "dead"
    web.send(f"/save/undo?key={key}", revision=web.revision(key))
    assert web.files() == before
