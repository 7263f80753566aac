import os
import re
import subprocess
import sys
import tracemalloc
from itertools import islice

import pytest
from reading import read_back, shows, squeezed

import muster
from muster.render.job import NAMES as FORMAT_NAMES
from muster.render.job import Layout, format_named, format_of_file

NAMES = [
    "Zoë O'Neil",
    "<script>alert(1)</script>",
    "=1+1",
    "#strong[x]",
    "*a|b*",
    "[a](b) `c` &amp;",
    "Wx" * 50,
]
LIFE = muster.roll("terms 7, officer, wounds, VSM, SOC 11+", seed=1)


READABLE = ["text", "markdown", "html", "pdf"]


@pytest.mark.parametrize("format", ["text", "line", "markdown", "html", "pdf", "csv", "foundry"])
class TestEveryFormat:
    @pytest.mark.parametrize("name", NAMES, ids=lambda name: name[:10])
    def test_a_name_stays_text(self, format, name):
        assert squeezed(name) in squeezed(read_back(LIFE.replace(name=name), format))

    def test_a_terminal_escape_is_spelled_out(self, format):
        life = LIFE.replace(name="a\x1b[31m\nb")
        text = read_back(life, format)
        assert "\x1b" not in text
        assert "x1b[31m" in text

    def test_nothing_is_cut_off(self, format):
        life = muster.roll("terms 20", seed=1, rules=muster.load_rules(max_terms=20))
        assert len(life.character.skills) >= 25
        text = squeezed(read_back(life, format))
        assert all(squeezed(name) in text for name in life.character.skills)
        assert format in ("csv", "line") or all(
            squeezed(event.outcome) in text for event in life.log if event.kind == "skill"
        )


@pytest.mark.parametrize("format", ["text", "markdown", "html", "pdf"])
def test_the_log_has_every_throw(format):
    survivals = sum(event.label == "Survival" for event in LIFE.log)
    assert (
        len(re.findall(r"Survival\d\+:\d\+\d", squeezed(read_back(LIFE, format, log=True)))) == survivals > 0
    )
    assert "Survival 4+:" not in read_back(LIFE, format)


def test_a_throw_keeps_its_working():
    life = muster.replay([6, 6, 1, 1, 1, 1, 2, 4], ["enlist", "infantry"], upp="777777")
    assert "Survival 7+: 2+4, +1 (MOS 2+) = 7. Wounded: Bronze Wound Badge." in muster.export(life, log=True)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "pdf", "csv"])
@pytest.mark.parametrize("marines", [False, True])
def test_a_unit_shows_every_member(format, marines):
    unit = muster.unit("platoon", marines=marines, seed=1, name="<b>*Ours*")
    roster, with_cards = (squeezed(read_back(unit, format, cards=cards)) for cards in (False, True))
    assert all(squeezed(member.name) in roster for member in unit.members)
    assert format not in ("html", "pdf") or with_cards.count(squeezed(unit.members[-1].name)) == 2


@pytest.mark.parametrize("format", ["html", "pdf"])
def test_the_dead_civilians_the_unfinished_and_marines_print(format):
    people = [
        muster.roll("dead", seed=1),
        muster.roll("civilian", seed=1),
        muster.play(own_dice=True).life,
        muster.marine(seed=1),
    ]
    text = squeezed(read_back(people, format))
    assert all(squeezed(person.name) in text for person in people)


def test_each_module_names_its_own_format():
    assert [format.name for format in map(format_named, FORMAT_NAMES)] == list(FORMAT_NAMES)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("a.txt", "text"),
        ("a.JSON", "json"),
        ("a.htm", "html"),
        ("a.zip", "foundry"),
        ("a.markdown", "markdown"),
    ],
)
def test_a_suffix_means_a_format(path, name):
    assert format_of_file(path).name == name


def test_an_unknown_suffix_means_none():
    assert format_of_file("a.doc") is None


@pytest.mark.parametrize("name", FORMAT_NAMES)
@pytest.mark.parametrize("saved", [LIFE, [LIFE, LIFE], []], ids=["one", "two", "none"])
def test_only_a_pdf_and_a_zip_are_bytes(name, saved):
    binary = name == "pdf" or (name == "foundry" and isinstance(saved, list))
    assert isinstance(muster.export(saved, name), bytes if binary else str)


@pytest.mark.parametrize("name", ["html", "pdf", "foundry"])
def test_too_many_people_are_refused(name):
    with pytest.raises(muster.MusterError, match="holds 5,000 soldiers at most"):
        muster.export([LIFE] * 5001, name)


@pytest.mark.parametrize("name", ["html", "pdf", "foundry"])
def test_a_caller_can_stop_a_long_print(name):
    seen = []

    def stop(done, total):
        seen.append((done, total))
        if done == 2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        list(format_named(name).render([LIFE] * 500, Layout(between_parts=stop)))
    assert seen == [(0, 500), (1, 500), (2, 500)]


@pytest.mark.parametrize("format", [*READABLE, "line", "csv"])
def test_a_steered_soldier_is_marked(format):
    assert shows(LIFE.replace(origin="steered"), format, "steered")
    assert not shows(LIFE.replace(origin="rolled"), format, "steered")


@pytest.mark.parametrize("format", [*READABLE, "csv", "foundry"])
def test_a_saved_closest_miss_says_what_it_missed(format, tmp_path):
    with pytest.raises(muster.NoMatch) as missed:
        muster.roll("Guards, CS 3, Medical-5", seed=1, tries=50)
    muster.save(missed.value.closest, tmp_path / "miss.json")
    closest = muster.load(tmp_path / "miss.json")
    assert closest.search.missed
    assert shows(closest, format, *closest.search.missed) == list(closest.search.missed)
    assert "Closest miss" in muster.export(closest, "line")


@pytest.mark.parametrize("format", [*READABLE, "csv"])
def test_one_child_is_a_child(format):
    character = LIFE.character.replace(rights=[], estate=LIFE.character.estate.replace(children=1))
    assert shows(LIFE.replace(character=character), format, "Up to 1 child", "Up to 1 children") == [
        "Up to 1 child"
    ]


@pytest.mark.parametrize("format", ["text", "csv", "jsonl"])
def test_streams_hold_memory_flat(format):
    def peak(count):
        tracemalloc.start()
        for _ in format_named(format).render(islice(muster.rolls(seed=1, name="A"), count), Layout()):
            pass
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    # The first run fills what is remembered from life to life.
    peak(300)
    assert peak(300) < peak(50) + 400_000


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX pipe")
def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "muster", "roll", "-n", "100000000", "-f", "csv", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"Seed 1\n", 0)
