"""A large save stays in memory from page to page, and is never other than the file."""

import json

import pytest

import muster
from muster.storage import loader, undoable_changes


@pytest.fixture
def key(web, monkeypatch):
    monkeypatch.setattr(undoable_changes, "LARGE", 0)
    return web.barracks.keep(muster.unit("section", seed=1, rules=muster.load_rules(tech_level=9)))


def test_pages_and_changes_decode_the_file_once(web, key, monkeypatch):
    sources, decode = [], loader.decode
    monkeypatch.setattr(loader, "decode", lambda *given: sources.append(given[1]) or decode(*given))
    web.get(f"/save?key={key}")
    web.send(f"/save/edit?key={key}", do="wounded", tick="leader")
    assert "was wounded" in web.get(f"/diary?key={key}").words
    assert len(sources) == 1


def test_memory_and_file_agree_after_each_change_even_one_that_is_refused(web, key):
    path = web.barracks.path_of(key)
    edits = [
        (200, {"do": "killed", "tick": "leader"}),
        (400, {"do": "spared", "tick": ["leader", "A.gunner"]}),
        (200, {"do": "missing", "tick": "B.gunner"}),
        (200, {"do": "gain", "gain": "Recon+1", "tick": "A.gunner"}),
        (200, {"do": "replace", "tick": "A.leader"}),
    ]
    for status, form in edits:
        assert web.send(f"/save/edit?key={key}", **form).status_code == status
        assert web.saved(key) == muster.load(path)
        web.send(f"/year?key={key}", revision=web.revision(key), assignment="raid")
        assert web.saved(key) == muster.load(path)
    assert web.saved(key).years == len(edits)


def test_a_change_made_elsewhere_is_seen_and_its_unknown_key_is_not_lost(web, key):
    path = web.barracks.path_of(key)
    web.get(f"/save?key={key}")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"name": "The Reeds", "motto": "Bend"}))
    assert "The Reeds" in web.get(f"/save?key={key}").words
    assert '"motto"' in web.send(f"/save/edit?key={key}", do="wounded", tick="leader").words
    assert json.loads(path.read_bytes())["motto"] == "Bend"
