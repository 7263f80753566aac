import io
import zipfile

import pytest
from scripts import DATA

import muster
from muster.barracks import backup as backups
from muster.barracks import listing
from muster.barracks.folder import Barracks, NoSuchSave, key_of, safe_name
from muster.barracks.house_rules import house_bytes, set_house_rules
from muster.barracks.listing import Listing, search

ADA = muster.roll("Cavalry, Medical-1", seed=1, name="Adèle Okafor")
TEAM = muster.unit("team", seed=1)


@pytest.fixture
def barracks(tmp_path):
    return Barracks(tmp_path / "barracks")


def contents(barracks):
    return {path.name: path.read_bytes() for path in barracks.folder.glob("*") if path.is_file()}


def zipped(files, **settings):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", **settings) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def as_bytes(saved):
    return muster.export(saved, "json").encode()


def test_a_kept_save_is_an_ordinary_file_and_keeping_twice_makes_one(barracks):
    key = barracks.keep(ADA)
    assert muster.load(barracks.path_of(key)) == ADA
    assert barracks.keep(ADA) == key
    muster.save(muster.edit(ADA, note="Owes money"), barracks.path_of(key), replace=True)
    assert barracks.keep(ADA) != key
    assert barracks.open(key).saved.details.notes == "Owes money"


@pytest.mark.parametrize("key", ["", "a.json", "../outside.json", "deleted", key_of("../outside.json")])
def test_only_a_key_names_a_save(barracks, key):
    barracks.add(as_bytes(ADA), "a.json")
    muster.save(ADA, barracks.folder.parent / "outside.json")
    with pytest.raises(NoSuchSave):
        barracks.open(key)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("My Platoon (2).JSON", "My Platoon (2).json"),
        ("../../up.jsonl", "up.jsonl"),
        ("C:\\saves\\a.txt", "a.json"),
        (".hidden.json", "hidden.json"),
        ("NUL.json", "NUL-save.json"),
        ("x" * 300 + ".json", "x" * 40 + ".json"),
    ],
)
def test_a_name_from_elsewhere_stays_in_the_folder(given, kept):
    assert safe_name(given) == kept


def test_an_opened_file_is_copied_byte_for_byte_each_time(barracks):
    data = (DATA / "format-1" / "team.json").read_bytes()
    assert barracks.add_upload(data, "team.json") != barracks.add_upload(data, "team.json")
    with pytest.raises(muster.MusterError, match=r"notes\.json"):
        barracks.add_upload(b"{", "notes.json")
    assert contents(barracks) == {"team.json": data, "team-2.json": data}


def test_a_deleted_save_comes_back_and_overwrites_nothing(barracks):
    deleted = barracks.delete(barracks.add(as_bytes(ADA), "a.json"))
    assert contents(barracks) == {}
    barracks.add(as_bytes(TEAM), "a.json")
    barracks.restore(deleted)
    assert contents(barracks) == {"a.json": as_bytes(TEAM), "a-2.json": as_bytes(ADA)}


def test_erasing_leaves_no_trace_of_a_deleted_save(barracks, run):
    key = barracks.keep(ADA)
    run("edit", barracks.path_of(key), "--note", "A secret")
    barracks.delete(key)
    barracks.erase_deleted()
    assert [path.name for path in barracks.folder.rglob("*") if path.is_file() and path.stat().st_size] == []


def test_one_damaged_file_is_named_and_hides_no_other(barracks):
    barracks.keep(ADA)
    (barracks.folder / "cut.json").write_bytes(as_bytes(TEAM)[:500])
    entries = {entry.kind: entry for entry in Listing(barracks).entries()}
    assert entries["soldier"].title.endswith("Adèle Okafor")
    assert "cut.json" in entries["damaged"].about[0]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("ADELE", ["soldier"]),
        ("okafor, cavalry medical", ["soldier"]),
        (TEAM.members[2].name, ["unit"]),
        ("okafor team", []),
    ],
)
def test_a_search_needs_every_word(barracks, text, kinds):
    barracks.keep(ADA.replace(character=ADA.character.replace(rank="Sergeant")))
    barracks.keep(TEAM)
    assert [entry.kind for entry in search(Listing(barracks).entries(), text)] == kinds


def test_a_listing_reads_only_what_has_changed(barracks, monkeypatch):
    path = barracks.path_of(barracks.keep(ADA))
    barracks.keep(TEAM)
    known = Listing(barracks)
    known.entries()
    read, read_entry = [], listing.read_entry
    monkeypatch.setattr(
        listing, "read_entry", lambda path, changed: read.append(path) or read_entry(path, changed)
    )
    muster.save(muster.edit(ADA, name="Bo"), path, replace=True)
    assert known.entries()[0].title.endswith(" Bo")
    assert read == [path]


def test_a_backup_comes_back_whole_and_overwrites_nothing(barracks, tmp_path):
    barracks.add(as_bytes(ADA), "ada.json")
    barracks.add(as_bytes(TEAM), "team.json")
    barracks.add(b"{damaged", "damaged.json")
    set_house_rules(barracks, b"options.tech_level = 9\n", "")
    data, before = backups.backup(barracks), contents(barracks)

    empty = Barracks(tmp_path / "empty")
    assert backups.restore(empty, data, "a.zip") == backups.Restored(3, 0, "house-rules.toml")
    assert contents(empty) == before

    (barracks.folder / "ada.json").write_bytes(newer := as_bytes(muster.edit(ADA, name="Bo")))
    (barracks.folder / "house-rules.toml").write_bytes(b"# mine")
    assert backups.restore(barracks, data, "a.zip") == backups.Restored(1, 2, "house-rules-2.toml")
    assert (contents(barracks)["ada.json"], contents(barracks)["ada-2.json"]) == (newer, before["ada.json"])
    assert house_bytes(barracks) == b"# mine"
    assert backups.restore(barracks, data, "a.zip").added == 0


def test_a_zip_from_a_file_manager_comes_back_inside_the_folder(barracks):
    data = zipped({"../up/a.json": as_bytes(ADA), "__MACOSX/._a.json": b"\0", "notes.txt": b"x", "up/": b""})
    backups.restore(barracks, data, "a.zip")
    assert (
        [path.name for path in barracks.folder.parent.rglob("*.json")]
        == ["a.json"]
        == list(contents(barracks))
    )


SOUND = zipped({"a.json": as_bytes(ADA), "b.json": as_bytes(TEAM)})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a zip"),
        (SOUND[:-30], "not a zip"),
        (SOUND.replace(b'"size": "team"', b'"size": "tean"'), "damaged"),
        (zipped({"actor.json": b"{}"}), "no Muster saves"),
        (zipped({"a.json": as_bytes(ADA)}, compression=zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({f"{number}.json": b"" for number in range(4)}), "may hold 3 saves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_backup_is_refused_and_changes_nothing(barracks, monkeypatch, data, cause):
    monkeypatch.setattr(backups, "MOST_FILES", 3)
    with pytest.raises(muster.MusterError, match=cause):
        backups.restore(barracks, data, "a.zip")
    assert contents(barracks) == {}


def test_no_damaged_byte_of_a_backup_gives_anything_but_a_refusal(tmp_path):
    data = zipped({"a.json": as_bytes(muster.marine(seed=1))}, compression=zipfile.ZIP_DEFLATED)
    refused = 0
    for place in [*range(60), *range(len(data) - 80, len(data))]:
        barracks = Barracks(tmp_path / str(place))
        try:
            backups.restore(barracks, data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :], "a.zip")
        except muster.MusterError:
            refused += 1
            assert contents(barracks) == {}
    assert refused > 40


def test_house_rules_are_not_saved_over_a_change_made_elsewhere(barracks):
    set_house_rules(barracks, b"# first", "")
    with pytest.raises(muster.MusterError, match="changed elsewhere"):
        set_house_rules(barracks, b"# second", "")
    assert house_bytes(barracks) == b"# first"


def test_a_backups_house_rules_with_a_mistake_are_kept_but_not_put_in_force(barracks):
    backups.restore(barracks, zipped({"house-rules.toml": b"oops = ["}), "a.zip")
    assert contents(barracks) == {"faulty-house-rules.toml": b"oops = ["}
