"""Arbitrary input to each reader gives a result or a MusterError, and nothing else."""

import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripts import DATA

import muster
from muster.rules.career_sheet import OPTIONS
from muster.storage.loader import read_save

TOKENS = [
    *(
        "Guards",
        "Cavalry",
        "Sergeant",
        "General",
        "Guardsman 1st",
        "officer",
        "NCO",
        "serving",
        "dead",
        "any",
        "civilian",
        "served",
    ),
    *(
        "E1",
        "E10",
        "O11",
        "O0",
        "INT",
        "SOC",
        "age",
        "terms",
        "years",
        "cash",
        "CS",
        "Zero-G",
        "MOS",
        "rank",
        "no",
        "or",
        "and",
        "to",
    ),
    *(
        " ",
        " ",
        " ",
        ",",
        ", ",
        "-",
        "+",
        "<",
        ">=",
        "=",
        "..",
        "0",
        "1",
        "3",
        "16",
        "99",
        "9" * 12,
        "k",
        "x",
        "A",
        "\u00b2",
        "\u0130",
    ),
]
WANTS = (
    st.lists(st.sampled_from(TOKENS), max_size=9).map("".join)
    | st.lists(st.sampled_from(TOKENS), max_size=6).map(" ".join)
    | st.text()
)
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from([10**400, 999, 0, "E0", "O99", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)
SERVING = muster.roll("serving, years 4", seed=1)
DEEDS = [
    "assign",
    "table",
    "spare",
    "promote",
    "demote",
    "commission",
    "transfer",
    "gain",
    "kill",
    "discharge",
]
ORDERS = st.one_of(
    st.fixed_dictionaries(
        {"year": st.just(4), "do": st.sampled_from(DEEDS)}, optional={"why": st.text(max_size=4)}
    ),
    st.fixed_dictionaries(
        {
            "year": st.sampled_from([4, None]),
            "do": st.just("gain"),
            "what": st.sampled_from(["STR", "Recon", "wounds", "CS", "cash"]),
            "amount": st.integers(-(10**13), 10**13),
        }
    ),
    st.dictionaries(st.sampled_from(["year", "do", "what", "amount", "why"]), st.sampled_from(DEEDS) | JUNK),
)
CAMPAIGN = muster.advance(muster.unit("team", seed=1), years=2, assignment="raid", seed=1)
SAVES = [
    muster.export(thing, "json")
    for thing in (
        muster.roll("terms 1, SOC 9+", seed=1, rules=muster.load_rules(tech_level=9)),
        muster.marine(seed=1),
        muster.unit("team", seed=1),
        muster.unit("team", marines=True, seed=1),
        muster.play(seed=12, goal="CS").answer("enlist").life,
        CAMPAIGN,
    )
] + [
    (DATA / "format-1" / name).read_text(encoding="utf-8")
    for name in ("unfinished.json", "marine-team.json", "team.json")
]


def attempt(action):
    with suppress(muster.MusterError):
        return action()


@settings(max_examples=1500)
@given(WANTS)
def test_wants(want):
    life = attempt(lambda: muster.roll(want, seed=1, tries=3))
    assert life is None or muster.verify(life).difference is None


@settings(max_examples=300)
@given(
    st.sampled_from(["seed", "upp", "name", "choose", "tries", "rules", "want", "pronouns"]),
    JUNK | st.dictionaries(st.just("branch"), JUNK),
)
def test_arguments_to_roll(name, value):
    life = attempt(lambda: muster.roll(**{"seed": 1, name: value}))
    assert life is None or json.loads(muster.export(life, "json"))["kind"] == "life"


@given(
    st.lists(st.integers(1, 6)) | JUNK,
    st.lists(st.sampled_from(["enlist", "college", "infantry", "yes", "mos"])) | JUNK,
    JUNK,
)
def test_dice_and_choices(dice, choices, years):
    life = attempt(lambda: muster.replay(dice, choices, years=years))
    assert life is None or life.dice == list(dice[: len(life.dice)])


@settings(max_examples=400)
@given(st.lists(ORDERS, max_size=6) | JUNK)
def test_orders(orders):
    life = attempt(lambda: muster.replay(SERVING.dice, SERVING.choices, years=SERVING.years, orders=orders))
    if life is not None:
        (again,) = read_save(io.BytesIO(muster.export(life, "jsonl").encode()), "a.jsonl")
        assert (again, muster.verify(again).difference) == (life, None)
        assert "\x1b" not in muster.export(again, log=True)


@given(st.sampled_from(["dice", "rank", "intelligence", "seed"]), JUNK)
def test_arguments_to_marine(name, value):
    marine = attempt(lambda: muster.marine(**{name: value}))
    assert marine is None or muster.verify(marine).difference is None


@given(st.booleans(), JUNK)
def test_answers(own_dice, answer):
    game = attempt(lambda: muster.play(seed=1, own_dice=own_dice).answer(answer))
    assert game is None or len(game.marks) == 1


@settings(max_examples=300)
@given(st.sampled_from(list(OPTIONS)) | st.text(max_size=5), JUNK)
def test_options(name, value):
    rules = attempt(lambda: muster.load_rules(**{name: value}))
    assert rules is None or len(rules.options) == 12


@given(data=st.binary(max_size=60) | st.text("[]{}.=\"'\n optins1", max_size=60).map(str.encode))
def test_rules_files(house, data):
    rules = attempt(lambda: house(data))
    assert rules is None or muster.roll("any", rules=rules).question is None


@settings(max_examples=800)
@given(st.sampled_from(SAVES), st.data())
def test_edited_saves(text, data):
    holder = plain = json.loads(text)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 4))):
            break
        holder = holder[key]
    holder[key] = data.draw(JUNK)
    opened = attempt(lambda: read_save(io.BytesIO(json.dumps(plain).encode()), "a.json"))
    if opened is not None:
        for format in ("text", "markdown", "csv", "html", "foundry", "json", "line"):
            assert "\x1b" not in str(
                attempt(lambda format=format: muster.export(opened, format, log=True, cards=True))
            )
        attempt(lambda: muster.verify(opened))
        attempt(lambda: muster.play(resume=opened).undo().advice())
        if isinstance(opened, muster.Unit):
            attempt(lambda: muster.reroll(opened, "leader"))
        attempt(lambda: muster.advance(opened, seed=1))
        attempt(lambda: muster.edit(opened, *["leader"] * isinstance(opened, muster.Unit), wounded=True))


@pytest.mark.parametrize(
    ("field", "call"),
    [
        ("progress", lambda: muster.rolls(progress=True)),
        ("progress", lambda: muster.odds(lives=10, progress=True)),
        ("planning", lambda: muster.odds("officer", aim=True, planning=True)),
        ("progress", lambda: muster.plan("officer", progress=True)),
        ("progress", lambda: muster.play(seed=1).advice(progress=True)),
        ("progress", lambda: muster.play(seed=1).autopilot(progress=True)),
        ("progress", lambda: muster.unit("team", progress=True)),
        ("progress", lambda: muster.reroll(muster.unit("team", seed=1), "leader", progress=True)),
        ("progress", lambda: muster.advance(muster.unit("team", seed=1), progress=True)),
    ],
)
def test_progress_that_is_no_function_is_refused_by_name(field, call):
    with pytest.raises(muster.MusterError, match=f"{field}= takes a function") as refused:
        call()
    assert refused.value.field == field
