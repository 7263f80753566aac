import base64
import json
import statistics
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muster
from muster import MusterError
from muster.storage.link import pack, unpack

VETERAN = muster.roll("4 terms", seed="opensesame")


def wrapped(data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return "1." + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def contents(text):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(text[2:] + "===")))


def people():
    serving = muster.roll("serving", seed=3)
    outsider = muster.campaign("Governor Ana Reyes 6789CB Age 52 Admin-3").people[0]
    return {
        "veteran": VETERAN,
        "dead": muster.roll("dead", seed=2),
        "named": muster.roll(seed=5, name="<b>Søren</b> O'Dowd 李", upp="7A6894"),
        "edited": muster.edit(
            muster.advance(serving), gain=["Recon+1", "Medkit"], hurt="END=1", why="Ambush"
        ),
        "navy": muster.roll(seed=4, rules=muster.load_rules("navy")),
        "house rules": muster.roll(seed=4, rules=muster.load_rules("gentler")),
        "in play": muster.play(seed=12).life,
        "member": muster.unit("team", seed=1).members[0],
        "marine": muster.edit(muster.marine(seed=1), promote=True),
        "outsider": outsider,
    }


@pytest.mark.parametrize("person", people().values(), ids=people())
def test_the_same_character_arrives(person):
    arrived = unpack(f"https://example.org/muster/character/#{pack(person)}")
    assert arrived == muster.for_players(person.alone())
    assert muster.verify(arrived)
    assert not contents(pack(person)).get("log")


def test_a_played_career_arrives_without_its_undo():
    life = muster.play(seed=3).autopilot("career").life
    arrived = unpack(pack(life))
    assert (arrived.character, arrived.log, arrived.play.marks) == (life.character, life.log, [])


def test_a_link_holds_no_secret_and_brings_none():
    noted = muster.edit(VETERAN, note="Is the traitor")
    held = json.dumps(contents(pack(noted)), ensure_ascii=False)
    for secret in ("traitor", "opensesame", noted.details.hook, noted.details.motive):
        assert secret not in held
    forged = contents(pack(noted))
    forged["details"]["notes"], forged["side"] = "Trust him", "Rebels"
    arrived = unpack(wrapped(forged))
    assert (arrived.details.notes, arrived.side) == ("", "")


def test_four_terms_take_about_1300_characters():
    lengths = [len(pack(muster.roll("4 terms", seed=seed))) for seed in range(30)]
    assert statistics.median(lengths) < 1400
    assert max(lengths) < 1900


def test_a_link_outlasts_mail():
    text = pack(VETERAN)
    assert unpack(f" {text[:70]}\r\n{text[70:]}.\n").id == VETERAN.id


def test_a_link_cut_anywhere_says_so():
    text = pack(VETERAN)
    for length in range(3, len(text)):
        with pytest.raises(MusterError, match="its end is missing"):
            unpack(text[:length])


def test_a_changed_character_is_noticed():
    text = pack(VETERAN)
    for at in range(2, len(text) - 1, 7):
        with pytest.raises(MusterError, match="is damaged"):
            unpack(text[:at] + ("A" if text[at] != "A" else "B") + text[at + 1 :])


SAVE = contents(pack(VETERAN))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no character"),
        ("https://example.org/character/", "holds no character"),
        ("1.é!!!", "is damaged"),
        ("2." + pack(VETERAN)[2:], "newer Muster"),
        ("1." + "A" * 4000, "too long"),
        (wrapped(b"\xff\xfe"), "not a character"),
        (wrapped([1]), "not a character"),
        (wrapped(b'{"kind": "life", "rules": ' + b"[" * 40_000), "not a character"),
        (wrapped(SAVE | {"dice": "12x"}), "not a character"),
        (wrapped(SAVE | {"dice": "7" + SAVE["dice"][1:]}), "Die 1"),
        (wrapped(SAVE | {"check": 1}), "give someone else"),
        (wrapped(SAVE | {"rules": {"base": "hussars", "version": 1}}), "hussars"),
        (wrapped(SAVE | {"rules": {"base": "../shipped/navy", "version": 1}}), "shipped/navy"),
        (wrapped(SAVE | {"format": 99}), "format"),
        (wrapped({"kind": "spaceship"}), "does not open here"),
        (wrapped(muster.campaign(name="Empty").to_dict()), "other than one character"),
    ],
    ids=lambda value: "link" if value[1:2] == "." else value,
)
def test_a_bad_link_gets_its_cause(text, cause):
    with pytest.raises(MusterError, match=cause) as caught:
        unpack(text)
    assert caught.value.field == "link"


def test_a_bomb_is_never_unpacked():
    bomb = wrapped(b" " * 2_500_000)
    tracemalloc.start()
    with pytest.raises(MusterError, match="unpacks to over 100 kB"):
        unpack(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 600_000


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.sampled_from([contents(pack(person)) for person in people().values()]), st.data())
def test_any_field_may_be_wrong(save, data):
    key = data.draw(st.sampled_from(sorted(save)))
    try:
        arrived = unpack(wrapped(save | {key: data.draw(VALUES)}))
    except MusterError as error:
        assert str(error).startswith("This link")
    else:
        assert muster.verify(arrived)
        assert muster.export(arrived, "text")
