from collections import Counter
from itertools import groupby, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muster
from muster.engine.dice import Stream, seeded_dice

OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "tech_level": st.integers(0, 15),
        "failed_survival": st.just("discharge"),
        "failed_enlistment": st.just("draft"),
        "basic_training": st.just(False),
        "cross_training": st.just("mos"),
        "transfer_offers": st.just("career"),
        "ageing": st.just(False),
        "max_terms": st.integers(1, 20),
    },
)
UPPS = st.none() | st.text("123456789ABCDEF", min_size=6, max_size=6)


@pytest.mark.parametrize("sheet", ["martel", "navy"])
@settings(max_examples=200)
@given(
    st.integers(0, 10**9), st.sampled_from(["any", "veteran", "officer, terms 3+", "serving"]), UPPS, OPTIONS
)
def test_any_life(sheet, seed, want, upp, options):
    rules = muster.load_rules(sheet, **options)
    life = muster.roll(want, seed=seed, upp=upp, rules=rules)

    again = muster.replay(life.dice, life.choices, rules=rules, upp=life.upp, years=life.years)
    assert (again.character, again.log, again.question) == (life.character, life.log, None)
    unlogged = next(muster.rolls(want, seed=seed, upp=upp, rules=rules, log=False))
    assert (unlogged.character, unlogged.dice, unlogged.log) == (life.character, life.dice, life.log)

    levels = dict(
        zip(
            ("STR", "DEX", "END", "INT", "EDU", "SOC"),
            (int(digit, 16) for digit in life.character.upp),
            strict=True,
        )
    )
    for event in reversed(life.log):
        if event.kind == "change":
            amount, name = event.outcome.split()
            levels[name] -= int(amount)
        assert all(1 <= level <= 15 for level in levels.values())

    officer_titles = {title for code, title in rules.words.titles.items() if code % 64 > 32}
    for _, events in groupby(life.log, lambda event: event.term):
        assert sum(event.label == "Promotion" and event.outcome in officer_titles for event in events) <= 1


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def first_faces(starts):
    stream = Stream("1", "dice")
    for person, attempt in starts:
        stream.start(person, attempt)
        yield stream.below(6)


@pytest.mark.parametrize(
    "faces",
    [
        lambda: seeded_dice("1", 36_000),
        lambda: [seeded_dice(str(seed), 1)[0] for seed in range(36_000)],
        lambda: list(first_faces((person, 0) for person in range(36_000))),
        lambda: list(first_faces((0, attempt) for attempt in range(36_000))),
    ],
    ids=["one seed", "neighbouring seeds", "neighbouring people", "neighbouring attempts"],
)
def test_the_dice_are_fair_and_neighbours_are_independent(faces):
    faces = faces()
    # The 99.9th percentiles of chi-square with 5 and 35 degrees of freedom.
    assert chi_square(Counter(faces), 6) < 20.52
    assert chi_square(Counter(zip(faces[::2], faces[1::2], strict=True)), 36) < 66.62


def test_the_autopilot_gives_variety():
    lives = list(islice(muster.rolls(seed=1), 1000))
    branches = Counter(life.character.branch for life in lives)
    assert len(branches) == 7
    assert all(20 < count < 300 for count in branches.values())
    assert {life.character.terms for life in lives} >= set(range(1, 8))
    assert {life.choices[0] for life in lives} == {"college", "academy", "enlist"}
    assert len({life.name for life in lives}) == 1000


def test_the_autopilot_seeks_mos_2_first():
    lives = islice(muster.rolls("any", seed=2, choose={"path": "enlist", "branch": "artillery"}), 300)
    first_tables = [
        event.outcome
        for life in lives
        for event in life.log
        if event.label == "Skill table"
        and event.year == 2
        and life.character.branch == "artillery"
        and "Cross Training" not in life.character.schools
    ]
    assert set(first_tables) == {"MOS"}
