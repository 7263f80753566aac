import csv
import io
import json
import os
import re
import subprocess
import sys
import tracemalloc
import zipfile
from html.parser import HTMLParser
from itertools import islice

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

import muster
from muster.art.drawings import drawing
from muster.formats.exporting import Layout, rendered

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


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def squeezed(text):
    return "".join(text.split())


def read_back(thing, format, **layout):
    """The text that a reader of this format would see."""
    output = muster.export(thing, format, **layout)
    if format == "pdf":
        return "".join(page.extract_text() for page in pages(output))
    if format in ("html", "markdown"):
        page = Page(output if format == "html" else MarkdownIt().render(output))
        assert not page.tags & {"script", "a", "link", "img"}
        return page.text
    if format == "foundry":
        actor = json.loads(output)
        return " ".join(
            [actor["name"], *(item["name"] for item in actor["items"]), Page(actor["system"]["bio"]).text]
        )
    return output


@pytest.mark.parametrize("format", ["text", "markdown", "html", "pdf", "csv", "foundry"])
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
        assert format == "csv" or all(
            squeezed(event.outcome) in text for event in life.log if event.kind == "skill"
        )


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_seven_term_veteran_fits_one_page(paper, size):
    lives = [
        LIFE,
        muster.roll("General-Field Marshal, terms 7", seed=1),
        *islice(muster.rolls("terms 7", seed=1), 10),
    ]
    printed = pages(muster.export(lives, "pdf", paper=paper))
    assert len(printed) == 12
    assert (round(printed[0].mediabox.width), round(printed[0].mediabox.height)) == size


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


def test_a_long_pdf_is_joined_in_order_and_numbered_throughout():
    lives = list(islice(muster.rolls("terms 1", seed=1), 32))
    texts = [page.extract_text() for page in pages(muster.export(lives, "pdf"))]
    assert all(life.name in text for life, text in zip(lives, texts, strict=True))
    assert texts[-1].endswith("32")


def test_a_missing_glyph_is_an_error():
    with pytest.raises(muster.MusterError, match="No installed font can print"):
        muster.export(LIFE.replace(name="a\U00050000"), "pdf")


def test_every_name_that_muster_gives_prints():
    from muster.details.names import peoples

    letters = "".join(
        sorted({letter for people in peoples() for names in people for letter in "".join(names)})
    )
    assert squeezed(letters) in squeezed(read_back(LIFE.replace(name=letters), "pdf"))
    assert min(len({name for people in peoples() for name in people[part]}) for part in (0, 1)) >= 300


def test_each_grade_and_repeat_has_its_own_drawing():
    names = [f"line-E{grade}" for grade in range(11)] + [f"line-O{grade}" for grade in range(1, 12)]
    names += [
        f"{award}-{count}"
        for award in ("CS", "VSM", "DSM", "wounds", "combat_ribbons")
        for count in range(1, 7)
    ]
    assert len(set(map(drawing, names))) == len(names)


def test_csv_opens_right_in_a_spreadsheet():
    lives = [
        muster.roll("civilian", upp="7777E7", seed=1, name=name) for name in ("Zoë", "=1+1", "-2", "@a", "+b")
    ]
    text = muster.export(lives, "csv")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff")
    assert [row["name"] for row in rows] == ["Zoë", "'=1+1", "'-2", "'@a", "'+b"]
    assert (rows[0]["STR"], rows[0]["SOC"], "7777E7" in text) == ("7", "7", False)


def test_a_wide_space_does_not_hide_a_formula():
    assert "'\u3000=1+1" in muster.export(LIFE.replace(name="\u3000=1+1"), "csv")


def test_a_foundry_actor():
    life = LIFE.replace(
        character=LIFE.character.replace(
            skills={"E&E": 2, "EE": 1, "射撃": 1}, possessions={"Gun": 2}, rank="<i>[[1d6]]"
        )
    )
    actor = json.loads(muster.export(life, "foundry"))
    system, items = actor["system"], actor["items"]
    assert set(actor) == {
        "name",
        "type",
        "img",
        "system",
        "items",
        "effects",
        "flags",
        "prototypeToken",
        "_stats",
    }
    assert [each["value"] for each in system["characteristics"].values()] == [
        *(int(digit, 16) for digit in life.character.upp),
        0,
    ]
    assert (system["finances"]["cash"], system["financeValues"]["cash"]) == (
        str(life.character.cash),
        life.character.cash,
    )
    assert all(
        re.fullmatch("[A-Za-z0-9]{16}", item["_id"]) and item["_stats"]["coreVersion"] == "13.341"
        for item in items
    )
    skills = [item for item in items if item["type"] == "skills"]
    assert len({re.sub("[^A-Za-z0-9]", "", item["name"]) for item in skills} - {""}) == 4
    assert (skills[0]["_id"], skills[0]["system"]["value"], skills[0]["flags"]) == (
        system["untrainedSkill"],
        -3,
        {"twodsix": {"untrainedSkill": True}},
    )
    assert (items[-1]["type"], items[-1]["system"]) == ("equipment", {"quantity": 2})
    assert "<i>" not in system["description"]
    assert "[[" not in system["description"]


def test_several_soldiers_for_foundry_make_a_zip():
    archive = zipfile.ZipFile(io.BytesIO(muster.export([LIFE.replace(name="../x")] * 2, "foundry")))
    assert archive.namelist() == ["1-x.json", "2-x.json"]
    with pytest.raises(muster.MusterError, match="a Marine cannot"):
        muster.export(muster.marine(), "foundry")


@pytest.mark.parametrize("format", ["text", "csv", "jsonl"])
def test_streams_hold_memory_flat(format):
    def peak(count):
        tracemalloc.start()
        for _ in rendered(islice(muster.rolls(seed=1, name="A"), count), format, Layout()):
            pass
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(1000) < peak(50) + 400_000


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX pipe")
def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "muster", "roll", "-n", "100000000", "-f", "csv", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"Seed 1\n", 0)
