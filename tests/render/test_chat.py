import json
from itertools import islice

import pytest
from markdown_it import MarkdownIt
from reading import Page

import muster
from muster.render.job import Layout, format_named
from muster.render.terminal import Screen

LIFE = muster.roll("terms 3", seed=1, name="Dario Vitale")


def test_a_line_is_the_classic_stat_block():
    character = LIFE.character.replace(
        rank="Sergeant", upp="2A8A82", age=30, branch_name="Cavalry", terms=3, cash=12000,
        skills={"Gun Combat": 3, "Tactics": 1},
    )  # fmt: skip
    details = muster.Details(specialties={"Gun Combat": "Rifle"})
    assert muster.export(LIFE.replace(character=character, details=details, origin="rolled"), "line") == (
        "Sergeant Dario Vitale  2A8A82  Age 30  Cavalry  3 terms  Cr12,000  Gun Combat-3 (Rifle), Tactics-1\n"
    )


def test_a_unit_has_a_line_for_each_member():
    team = muster.unit("team", marines=True, seed=1)
    lines = muster.export(team, "line").splitlines()
    assert [line.split("  ")[0] for line in lines] == [f"{each.rank} {each.name}" for each in team.members]


def test_short_markdown_keeps_a_whole_stat_block_within_a_chat_message():
    for life in islice(muster.rolls("terms 7", seed=1), 15):
        short = muster.export(life, "markdown", short=True)
        assert len(short) <= 2000 < len(muster.export(life, "markdown"))
        assert all(f"{name}-{level}" in short for name, level in life.character.skills.items())


@pytest.mark.parametrize("notes", ["word " * 900, "*" * 3000, "\U0001f600 " * 1200, "line\n" * 600], ids=len)
def test_short_markdown_is_cut_to_fit(notes):
    life = LIFE.replace(details=LIFE.details.replace(notes=notes))
    short = muster.export(life, "markdown", short=True, secrets=True)
    assert len(short.encode("utf-16-le")) <= 2 * 2000
    assert short.endswith("…\n")


def test_a_short_roster_fits_too():
    platoon, company = (muster.unit(size, seed=1) for size in ("platoon", "company"))
    assert all(member.name in muster.export(platoon, "markdown", short=True) for member in platoon.members)
    assert len(muster.export(company, "markdown", short=True)) <= 2000


@pytest.mark.parametrize(
    "name", ["a %%hidden%% b", "a ==marked== b", "a ^block", "key:: value", "12. Fox", "- Fox", "---"]
)
def test_obsidian_and_list_markup_stays_text(name):
    life = LIFE.replace(name=name, details=LIFE.details.replace(notes=name))
    markdown = muster.export(life, "markdown", secrets=True)
    assert not any(mark in markdown for mark in ("%%", "==", " ^", "::"))
    assert f"<li>{name}</li>" in MarkdownIt().render(markdown)
    assert name in Page(MarkdownIt().render(markdown)).text


def test_front_matter_keeps_text_as_text():
    life = muster.roll("civilian", upp="7777E7", seed=1, name='a: "b" # c')
    _, front, body = muster.export(life, "markdown", front_matter=True).split("---\n", 2)
    properties = {
        key: json.loads(value) for key, value in (line.split(": ", 1) for line in front.splitlines())
    }
    assert (properties["name"], properties["upp"][:4], properties["age"]) == (
        life.name,
        "7777",
        life.character.age,
    )
    assert body.strip() == muster.export(life, "markdown").strip()


@pytest.mark.parametrize("name", ["[[[x]]]", "a\uffffb"])
def test_front_matter_has_no_link_and_nothing_that_yaml_refuses(name):
    front = muster.export(LIFE.replace(name=name), "markdown", front_matter=True).split("---\n")[1]
    written = json.loads(front.splitlines()[0].removeprefix("name: "))
    assert front.isascii() and "[[" not in written
    assert written.replace("\u2060", "") == name


def test_front_matter_is_for_one_note():
    with pytest.raises(muster.MusterError, match="needs one soldier or unit"):
        muster.export([LIFE, LIFE], "markdown", front_matter=True)


@pytest.mark.parametrize("width", [0, 80])
def test_a_long_duty_keeps_the_text_columns(width):
    lives = muster.rolls("Cross Training, terms 3", seed=1, details=False)
    life = next(life for life in lives if "Cross Training, Technical, " in muster.export(life))
    text = b"".join(format_named("text").render(life, Layout(screen=Screen(width=width)))).decode()
    years = [line[15:] for line in text.splitlines() if line[:13].replace(" ", "").isdigit()]
    starts = {len(year) - len(year.split("  ", 1)[1].lstrip()) for year in years if "  " in year}
    assert len(starts) == 1
    assert not width or max(map(len, text.splitlines())) <= width
