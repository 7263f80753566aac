"""The planner against the exact best play, under rules cut down until that can be worked out.

There is no school, special duty or transfer, and every skill table but MOS teaches only Brawling. What is
left to choose is the branch, each skill table, and when to leave. The solver shares no code with the engine.
"""

import tomllib
from functools import cache

import pytest
from scripts import ROOT

import muster
from muster.engine import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="a plan takes minutes uncompiled")

SHEET = tomllib.loads((ROOT / "src/muster/rules/martel.toml").read_text(encoding="utf-8"))
ENTRY = ("artillery", "cavalry", "infantry", "support", "technical")
TERM_LIMIT = 4
CUT_DOWN = "\n".join(
    [
        f'[options]\nmax_terms = {TERM_LIMIT}\nageing = false\nfailed_enlistment = "draft"',
        f"[mustering_out.pension]\nterms = {TERM_LIMIT}",
        *(f'[branches.{name}.general_assignment]\n6 = "Staff"\n7 = "Staff"' for name in ENTRY),
        *(
            f"[skill_tables.{name}.rows]\n"
            + "\n".join(f'{row} = "Brawling"' for row in SHEET["skill_tables"][name]["rows"])
            for name in ("army_life", "nco", "ship_life")
        ),
    ]
)
WAYS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


def made(throw, dm=0):
    if throw in ("auto", "none"):
        return float(throw == "auto")
    return sum(chance for total, chance in WAYS.items() if total + dm >= int(throw[:-1]))


def best_in_branch(branch, is_met, wanted):
    mos = set(branch["mos"].values())
    names = {each["name"]: key for key, each in SHEET["assignments"].items()}
    rows = {total: branch["resolution"][names[branch["unit_assignment"][str(total)]]] for total in WAYS}

    def learn(skills, skill):
        """A level past 2 makes no difference, and nor does another skill once there is MOS 2+."""
        levels = dict(skills)
        levels[skill] = min(levels.get(skill, 0) + 1, 2)
        if "MOS 2+" in levels or (levels[skill] == 2 and skill in mos):
            levels = {name: level for name, level in levels.items() if name in wanted} | {"MOS 2+": 1}
        return frozenset(levels.items())

    def mos_roll(years, skills):
        return sum(after(years, learn(skills, branch["mos"][str(face + 1)])) for face in range(1, 7)) / 6

    @cache
    def year(served, skills):
        unskilled = after(served + 1, skills)
        skilled = max(mos_roll(served + 1, skills), after(served + 1, learn(skills, "Brawling")))
        return sum(
            WAYS[total]
            * made(row["survival"], dict(skills).get("MOS 2+", 0))
            * (unskilled + made(row["skills"]) * (skilled - unskilled))
            for total, row in rows.items()
        )

    @cache
    def after(served, skills):
        terms, odd_years = divmod(served, 4)
        if odd_years:
            return year(served, skills)
        leave = float(is_met(terms, dict(skills)))
        # Four more orders to stay in a row is one life in 20,000.
        if terms >= TERM_LIMIT + 4:
            return leave
        stay = year(served, skills)
        return (3 * leave + 3 * stay + 30 * (leave if terms >= TERM_LIMIT else max(leave, stay))) / 36

    return mos_roll(1, learn(frozenset(), "Gun Combat"))


def optimum(is_met, wanted):
    """A refusal costs nothing, so the best play applies to the branches from the best down."""
    branches = [SHEET["branches"][name] for name in ENTRY]
    chance = 0
    for value, admitted in sorted(
        (best_in_branch(branch, is_met, wanted), made(branch["selection"]["throw"])) for branch in branches
    ):
        chance = admitted * value + (1 - admitted) * chance
    return chance


@pytest.mark.parametrize(
    ("want", "is_met", "wanted"),
    [
        ("pension", lambda terms, skills: terms >= TERM_LIMIT, ()),
        (
            "Vehicle-2, Brawling-2",
            lambda terms, skills: skills.get("Vehicle") == skills.get("Brawling") == 2,
            ("Vehicle", "Brawling"),
        ),
    ],
)
def test_a_plan_comes_within_three_percent_of_the_optimum(house, want, is_met, wanted):
    best = optimum(is_met, wanted)
    report = muster.odds(
        want, aim=True, lives=100_000, seed=1, upp="777777", choose={"path": "enlist"}, rules=house(CUT_DOWN)
    )
    assert report.want.chance > 0.97 * best
    # Anything better would have to see the dice to come.
    assert report.want.chance < best + 4 * (best * (1 - best) / report.lives) ** 0.5
