"""Files as people make them, and keys of their own."""

import json

import pytest

import muster
from muster.storage.loader import check_known


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_unicode_encoding_opens(tmp_path, suffix, encoding, line_end):
    lives, path = [muster.roll(seed=seed, name="Zoë 山田") for seed in (1, 2)], tmp_path / f"a{suffix}"
    path.write_bytes(muster.export(lives, suffix[1:]).replace("\n", line_end).encode(encoding))
    assert muster.load(path) == lives


def tables_in(value, path=""):
    """Every JSON object with keys of Muster's, once for each kind of place."""
    if isinstance(value, list) and value:
        yield from tables_in(value[-1], f"{path}[{len(value) - 1}]")
    elif isinstance(value, dict):
        yield path, value
        for key, item in value.items():
            yield from tables_in(item, f"{path}.{key}".lstrip("."))


@pytest.mark.parametrize("thing", ["life", "game", "unit"])
def test_an_unknown_key_at_any_depth_is_written_back_or_named(tmp_path, thing):
    record = {
        "life": lambda: muster.roll("terms 2, ribbons 1", seed=1),
        "game": lambda: muster.play(seed=1).life,
        "unit": lambda: muster.unit("team", seed=1),
    }[thing]()
    plain, path = json.loads(muster.export(record, "json")), tmp_path / "a.json"
    refused = []
    for place, table in list(tables_in(plain)):
        # The key's value suits the table, in case that is one whose keys are the user's.
        table["mine"] = next(
            iter(table.values()),
            "x" if place.endswith(("specialties", "weapons", "standing", "titles")) else 1,
        )
        path.write_text(json.dumps(plain), encoding="utf-8")
        try:
            check_known(path)
        except muster.MusterError as error:
            assert (error.path, muster.load(path)) == (f"{place}.mine".lstrip("."), record)
            refused.append(place)
        else:
            assert ("members" in place and place.endswith("rules")) or '"mine"' in muster.export(
                muster.load(path), "json"
            ), place
        del table["mine"]
    assert len(refused) >= 5


def test_a_marine_who_lacks_an_attribute_is_named(tmp_path):
    plain = json.loads(muster.export(muster.unit("team", marines=True, seed=1), "json"))
    del plain["members"][2]["attributes"]["build"]
    (tmp_path / "a.json").write_text(json.dumps(plain))
    with pytest.raises(muster.MusterError, match=r"at members\[2\]: attributes missing required field build"):
        muster.load(tmp_path / "a.json")


def test_an_error_carries_its_place_as_data(tmp_path):
    plain = json.loads(muster.export(muster.roll(seed=1), "json"))
    plain["character"]["age"] = "old"
    (tmp_path / "a.json").write_text(json.dumps(plain))
    with pytest.raises(muster.MusterError) as raised:
        muster.load(tmp_path / "a.json")
    assert (raised.value.field, raised.value.path) == ("file", "character.age")
