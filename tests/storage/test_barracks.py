import io
import os
import time
import zipfile

import pytest
from scripts import DATA

import muster
from muster.storage import backup
from muster.storage.barracks import Barracks, NoSuchSave, house_bytes, key_of, safe_name, set_house_rules
from muster.storage.devices import Devices
from muster.storage.history import digest
from muster.web import listing
from muster.web.listing import Listing, search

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


def add(barracks, data, name):
    with barracks.adding():
        return barracks.key_at(barracks.write_new(data, name))


def as_bytes(saved):
    return muster.export(saved, "json").encode()


def test_a_kept_save_is_an_ordinary_file_and_keeping_twice_makes_one(barracks):
    key = barracks.keep(ADA)
    assert muster.load(barracks.path_of(key)) == ADA
    assert barracks.keep(ADA) == key
    muster.save(muster.edit(ADA, note="Owes money"), barracks.path_of(key), replace=True)
    assert barracks.keep(ADA) != key
    assert barracks.open(key).saved.details.notes == "Owes money"


@pytest.mark.parametrize("key", ["", "a.json", "../outside.json", "deleted", key_of("../outside.json", ADA)])
def test_only_a_key_names_a_save(barracks, key):
    add(barracks, as_bytes(ADA), "a.json")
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


def test_an_opened_file_is_copied_byte_for_byte_and_once(barracks):
    data = (DATA / "format-1" / "team.json").read_bytes()
    key, is_new = barracks.add_upload(data, "team.json")
    assert (is_new, barracks.add_upload(data, "team (1).json")) == (True, (key, False))
    with pytest.raises(muster.MusterError, match=r"notes\.json"):
        barracks.add_upload(b"{", "notes.json")
    assert contents(barracks) == {"team.json": data}


def test_a_deleted_save_comes_back_and_overwrites_nothing(barracks):
    deleted = barracks.delete(add(barracks, as_bytes(ADA), "a.json"))
    assert contents(barracks) == {}
    add(barracks, as_bytes(TEAM), "a.json")
    barracks.restore(deleted)
    assert contents(barracks) == {"a.json": as_bytes(TEAM), "a-2.json": as_bytes(ADA)}


def test_erasing_leaves_no_trace_of_a_deleted_save(barracks, run):
    key = barracks.keep(ADA)
    run("edit", barracks.path_of(key), "--note", "A secret")
    barracks.delete(key)
    barracks.erase_deleted()
    assert [path.name for path in barracks.folder.rglob("*") if path.is_file() and path.stat().st_size] == []


def steps_in(barracks):
    return list(barracks.folder.rglob("*.step"))


@pytest.mark.parametrize("newcomer", [ADA, TEAM], ids=["the same bytes", "another save"])
def test_erasing_takes_the_history_though_the_name_is_in_use_again(barracks, run, newcomer):
    key = add(barracks, as_bytes(ADA), "b.json")
    for note in ("A secret", ""):
        run("edit", barracks.path_of(key), "--detail", f"notes={note}")
    assert len(steps_in(barracks)) == 2
    barracks.delete(key)
    path = barracks.path_of(add(barracks, as_bytes(newcomer), "b.json"))
    run("edit", path, "--name", "Bo")
    barracks.erase_deleted()
    assert len(steps_in(barracks)) == 1
    muster.undo(path)
    assert path.read_bytes() == as_bytes(newcomer)


def test_a_history_comes_back_with_its_save_under_another_name(barracks, run):
    key = add(barracks, as_bytes(ADA), "a.json")
    run("edit", barracks.path_of(key), "--note", "A secret")
    deleted = barracks.delete(key)
    run("edit", barracks.path_of(add(barracks, as_bytes(TEAM), "a.json")), "--name", "Red")
    muster.undo(barracks.path_of(barracks.restore(deleted)))
    muster.undo(barracks.folder / "a.json")
    assert contents(barracks) == {"a.json": as_bytes(TEAM), "a-2.json": as_bytes(ADA)}


def test_erasing_spares_the_history_of_a_renamed_save_and_of_the_house_rules(barracks, run):
    for number, name in enumerate(("kept", "removed", "deleted")):
        path = barracks.path_of(add(barracks, as_bytes(muster.roll(seed=number)), f"{name}.json"))
        run("edit", path, "--note", name)
        path.rename(path.with_stem(f"{name}-moved"))
    set_house_rules(barracks, b"# mine", "")
    set_house_rules(barracks, None, digest(b"# mine"))
    (barracks.folder / "removed-moved.json").unlink()
    barracks.delete(barracks.key_at(barracks.folder / "deleted-moved.json"))
    barracks.erase_deleted()
    assert len(steps_in(barracks)) == 3
    muster.undo(barracks.folder / "kept-moved.json")
    muster.undo(barracks.folder / "house-rules.toml")
    assert contents(barracks) == {
        "kept-moved.json": as_bytes(muster.roll(seed=0)),
        "house-rules.toml": b"# mine",
    }


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *((f"O{mark}Dowd", "O'Dowd") for mark in ("\u2019", "\u2018", "\u02bc", "\u00b4", "`", "")),
        ("Ka\u02bbiulani", "Ka'iulani"),
        ("Smith\u2013Jones", "smith-jones"),
        ("Søren Wałęsa", "soren walesa"),
        ("“Red”", '"Red"'),
    ],
)
def test_a_name_is_found_however_it_is_typed(barracks, one, other):
    for name, typed in ((one, other), (other, one)):
        unit = muster.edit(TEAM, "leader", name=f"Pat {name}")
        key = barracks.keep(unit)
        assert key in [entry.key for entry in search(Listing(barracks).entries(), typed)]
        assert unit.find(typed) == unit.member("leader")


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
    add(barracks, as_bytes(ADA), "ada.json")
    add(barracks, as_bytes(TEAM), "team.json")
    add(barracks, b"{damaged", "damaged.json")
    set_house_rules(barracks, b"options.tech_level = 9\n", "")
    data, before = backup.backup(barracks), contents(barracks)

    empty = Barracks(tmp_path / "empty")
    assert backup.restore(empty, data, "a.zip") == backup.Restored(3, 0, "house-rules.toml")
    assert contents(empty) == before

    (barracks.folder / "ada.json").write_bytes(newer := as_bytes(muster.edit(ADA, name="Bo")))
    (barracks.folder / "house-rules.toml").write_bytes(b"# mine")
    assert backup.restore(barracks, data, "a.zip") == backup.Restored(1, 2, "house-rules-2.toml")
    assert (contents(barracks)["ada.json"], contents(barracks)["ada-2.json"]) == (newer, before["ada.json"])
    assert house_bytes(barracks) == b"# mine"
    assert backup.restore(barracks, data, "a.zip").added == 0


def test_a_restored_save_keeps_its_time(barracks, tmp_path):
    times = {"old.json": 1_600_000_000_100_000_000, "new.json": 1_600_000_000_200_000_000}
    for saved, (name, changed) in zip((ADA, TEAM), times.items(), strict=True):
        os.utime(barracks.path_of(add(barracks, as_bytes(saved), name)), ns=(changed, changed))
    empty = Barracks(tmp_path / "empty")
    backup.restore(empty, backup.backup(barracks), "a.zip")
    assert {entry.file_name: entry.changed for entry in Listing(empty).entries()} == times


def test_a_plain_zip_gives_its_local_times_but_none_to_come(barracks):
    past, future = (zipfile.ZipInfo(f"{year}.json", (year, 6, 1, 12, 30, 0)) for year in (2020, 2100))
    backup.restore(barracks, zipped({past: as_bytes(ADA), future: as_bytes(TEAM)}), "a.zip")
    newer, older = Listing(barracks).entries()
    assert (older.when, newer.changed <= time.time_ns()) == ("1 Jun 2020, 12:30", True)


def test_saves_of_one_name_try_each_number_once(barracks, monkeypatch):
    tried, exists = [], os.path.lexists
    monkeypatch.setattr(os.path, "lexists", lambda path: tried.append(str(path)) or exists(path))
    backup.restore(barracks, zipped({f"{number}/a.json": as_bytes(ADA) for number in range(30)}), "a.zip")
    assert len(contents(barracks)) == 30 == sum(path.endswith(".json") for path in tried)


def test_house_rules_set_aside_are_in_the_next_backup_and_stay_aside(barracks, tmp_path):
    set_house_rules(barracks, b"# mine", "")
    for toml in (b"# theirs", b"oops = ["):
        backup.restore(barracks, zipped({"house-rules.toml": toml}), "a.zip")
    empty = Barracks(tmp_path / "empty")
    assert backup.restore(empty, backup.backup(barracks), "a.zip").rules_file == "house-rules.toml"
    assert contents(empty) == {
        "house-rules.toml": b"# mine",
        "house-rules-2.toml": b"# theirs",
        "faulty-house-rules.toml": b"oops = [",
    }


def test_a_zip_from_a_file_manager_comes_back_inside_the_folder(barracks):
    data = zipped({"../up/a.json": as_bytes(ADA), "__MACOSX/._a.json": b"\0", "notes.txt": b"x", "up/": b""})
    backup.restore(barracks, data, "a.zip")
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
    monkeypatch.setattr(backup, "MOST_FILES", 3)
    with pytest.raises(muster.MusterError, match=cause):
        backup.restore(barracks, data, "a.zip")
    assert contents(barracks) == {}


def test_no_damaged_byte_of_a_backup_gives_anything_but_a_refusal(tmp_path):
    data = zipped({"a.json": as_bytes(muster.marine(seed=1))}, compression=zipfile.ZIP_DEFLATED)
    refused = 0
    for place in [*range(60), *range(len(data) - 80, len(data))]:
        barracks = Barracks(tmp_path / str(place))
        try:
            backup.restore(barracks, data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :], "a.zip")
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
    backup.restore(barracks, zipped({"house-rules.toml": b"oops = ["}), "a.zip")
    assert contents(barracks) == {"faulty-house-rules.toml": b"oops = ["}


ANN = "a" * 24


@pytest.fixture
def forgot_ann(barracks):
    """Gives a backup from before the referee forgot her device, which played the team's leader."""
    devices = Devices(barracks)
    barracks.keep(TEAM)
    devices.careers(devices.admit(ANN)).keep(ADA)
    with devices.changing(ANN) as device:
        device.characters.append(TEAM.members[0].id)
    packed = backup.backup(barracks)
    devices.forget(ANN)
    return packed


@pytest.mark.parametrize("comes_again", [False, True])
@pytest.mark.parametrize("is_erased", [False, True])
def test_an_old_backup_gives_a_forgotten_device_nothing(barracks, forgot_ann, comes_again, is_erased):
    devices = Devices(barracks)
    if is_erased:
        barracks.erase_deleted()
    if comes_again:
        devices.admit(ANN)
    restored = backup.restore(barracks, forgot_ann, "old.zip")
    assert (restored.added, restored.present) == ((1, 1) if is_erased else (0, 2))
    assert [device.characters for device in devices.all()] == [[]] * comes_again
    assert devices.careers(devices.admit(ANN)).files() == []
    assert [muster.load(path) for path in barracks.deleted.paths()] == [ADA]


def test_a_backup_remembers_who_was_forgotten(barracks, forgot_ann, tmp_path):
    other = Barracks(tmp_path / "other")
    for packed in (backup.backup(barracks), forgot_ann):
        backup.restore(other, packed, "b.zip")
    assert Devices(other).all() == []


def test_a_device_that_came_again_is_in_a_later_backup(barracks, forgot_ann, tmp_path):
    devices, other = Devices(barracks), Barracks(tmp_path / "other")
    devices.careers(devices.admit(ANN)).keep(ADA)
    backup.restore(other, backup.backup(barracks), "new.zip")
    [device] = Devices(other).all()
    assert len(Devices(other).careers(device).files()) == 1
