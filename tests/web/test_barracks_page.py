"""The barracks page, and the addresses that it gives out."""

import html
import io
import re
import zipfile

import pytest

import muster

ADA, BO = (muster.roll("serving, Infantry", seed=seed) for seed in (1, 2))
TEAMS = [muster.unit("team", seed=seed) for seed in (1, 2)]
SEEDLESS = [team.replace(seed=None) for team in TEAMS]
THEIRS = b"options.tech_level = 9\n"


def opened(web, saved):
    return web.upload("/barracks/open", saved, "a.json").request.args["key"]


def address(page, start):
    return html.unescape(re.search(f'"({re.escape(start)}[^"]*)"', page.text)[1])


@pytest.mark.parametrize(
    ("saves", "route", "fields"),
    [
        ((ADA, BO), "/save/edit", {"do": "killed"}),
        ((ADA, BO), "/save/name", {"was": BO.name, "value": "Cy"}),
        ((ADA, BO), "/save/detail", {"detail": "notes", "value": "A traitor"}),
        ((ADA, BO), "/save/copy", {}),
        ((ADA, BO), "/save/delete", {}),
        ((ADA, BO), "/play", {"move": "serve"}),
        (([ADA, BO], [BO, ADA]), "/save/edit", {"do": "killed", "item": 1}),
        (TEAMS, "/save/edit", {"do": "replace", "tick": "leader"}),
        (SEEDLESS, "/save/name", {"was": TEAMS[1].name, "value": "Red"}),
        (TEAMS, "/seat", {"post": "leader", "person": TEAMS[1].members[1].id}),
    ],
)
def test_an_old_page_does_nothing_to_another_save_of_its_files_name(web, saves, route, fields):
    old = opened(web, saves[0])
    web.send(f"/save/delete?key={old}")
    new, before = opened(web, saves[1]), web.files()
    assert (web.send(f"{route}?key={old}", **fields).status_code, web.files()) == (404, before)
    assert web.send(f"{route}?key={new}", **fields).status_code == 200


def test_an_old_page_neither_restores_nor_erases_a_save_deleted_since(web):
    page = web.send(f"/save/delete?key={opened(web, ADA)}")
    restore, erase = address(page, "/save/restore"), address(page, "/barracks/erase")
    assert "gone for good" in web.send(erase).words
    web.send(f"/save/delete?key={opened(web, BO)}")
    assert web.send(restore).status_code == 404
    assert "nothing was done" in web.send(erase).words
    assert [file.name for file in web.barracks.deleted.files()] == ["a.json"]


def test_a_bookmark_of_a_files_name_leads_to_its_save(web):
    key = opened(web, ADA)
    assert web.get(f"/save?key={key[:12]}").request.args["key"] == key


def test_opening_a_file_again_says_what_came_of_it(web):
    key = opened(web, ADA)
    assert "already, so no copy" in web.upload("/barracks/open", ADA).words
    assert len(web.files()) == 1
    web.send(f"/save/edit?key={key}", do="wounded")
    assert "beside a different version" in web.upload("/barracks/open", ADA).words


def test_house_rules_set_aside_can_be_downloaded_used_and_erased(web):
    web.send("/house-rules/save", toml="# mine")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("house-rules.toml", THEIRS)
    page = web.upload("/barracks/open", packed.getvalue(), "a.zip")
    assert web.get(address(page, "/barracks/rules?")).data == THEIRS
    web.send(address(page, "/barracks/rules/use"))
    assert (web.files()["house-rules.toml"], b"# mine\n" in web.files().values()) == (THEIRS, True)
    web.send(address(web.get("/barracks"), "/barracks/rules/erase"))
    assert set(web.files().values()) == {THEIRS}
