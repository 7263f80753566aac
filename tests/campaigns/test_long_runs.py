"""Long runs of random years, edits, moves and undos, with everything that must hold checked at each step."""

import os
import random
import re
import subprocess
import sys
from collections import Counter
from itertools import count

import pytest
from scripts import ROOT

import muster
from muster.campaigns.account import departure_words, tell
from muster.campaigns.draft import Changed
from muster.campaigns.edits import Edit, apply_edit, edits_for
from muster.campaigns.nights import write
from muster.campaigns.posts import reroll, seat
from muster.campaigns.years import pass_years
from muster.storage.undoable_changes import change, redo, undo

EDITS = [
    *({deed: True} for deed in ("killed", "spared", "wounded", "missing", "returned", "discharge")),
    *({deed: True} for deed in ("promote", "promote", "demote", "commission", "player")),
    {"player": False},
    {"promote": 3},
    {"transfer": "cavalry"},
    {"gain": ["Recon+1"]},
    {"gain": ["VSM"]},
    {"gain": ["cash-500"]},
    {"note": "Owes the cook"},
]
UNITS = {
    "platoon": {"size": "platoon"},
    "team": {"size": "team"},
    "artillery": {"size": "section", "branch": "artillery"},
    "grenadiers": {"size": "section", "branch": "grenadiers"},
    "gentler": {"size": "section", "rules": "gentler"},
    "book 4": {"size": "section", "branch": "technical", "rules": "book4"},
    "drop troops": {"size": "patrol", "branch": "drop troops", "rules": "drop-troops"},
    "veterans": {"size": "section", "veterans": True},
    "marines": {"size": "squad", "marines": True},
}


def standing(person):
    if isinstance(person, muster.Marine):
        return "", person.seniority
    return person.character.grade[0], int(person.character.grade[1:])


def assert_sound(unit):
    seats = {each.post: each for each in [*unit.members, *unit.vacancies]}
    assert sorted(seats) == sorted(post for element in unit.organisation for post in element.wants)
    assert len(seats) == len(unit.members) + len(unit.vacancies)
    assert len({member.name for member in unit.members}) == len(unit.members)
    for member in unit.members:
        leader = seats.get(member.reports_to)
        while leader in unit.vacancies:
            leader = seats.get(leader.reports_to)
        assert leader is None or unit.veterans or standing(leader) >= standing(member), member.post
    assert all(person.left and departure_words(person) for person in unit.former)
    assert muster.verify(unit).difference is None


class Referee:
    def __init__(self, seed, rules):
        self.random = random.Random(seed)
        self.rules = rules
        self.numbers = count()

    def a_year(self, unit):
        assignment = self.random.choice([None, None, "raid", "garrison", "ships troops"])
        changed = pass_years(unit, assignment=assignment, leave_empty=self.random.random() < 0.2)
        after = {person.id: person for person in changed.saved.everyone()}
        for member in unit.members:
            assert after[member.id].character.years == member.character.years + 1
            assert after[member.id].dice[: len(member.dice)] == member.dice
            if member.player:
                assert (after[member.id].post, after[member.id].left) == (member.post, None)
                assert after[member.id].dice == member.dice or after[member.id].character.age >= 34
        return changed

    def an_edit(self, unit):
        fields = self.random.choice(EDITS)
        recent = (
            unit.former[-6:] if fields.keys() & {"spared", "returned"} else unit.members + unit.former[-2:]
        )
        person = self.random.choice(recent or unit.everyone())
        [key] = fields
        on_offer = key in edits_for(person, unit)
        edit = Edit(**fields, leave_empty=self.random.random() < 0.2)
        changed = apply_edit(unit, [person.id], edit)
        assert on_offer
        return changed

    def a_move(self, unit):
        post, person = self.random.choice(unit.seats()).post, self.random.choice(unit.everyone())
        changed = seat(unit, post, person.id)
        assert changed.saved.member(post).id == person.id
        return changed

    def a_newcomer(self, unit):
        post, seed = self.random.choice(unit.seats()).post, f"newcomer {next(self.numbers)}"
        if unit.branch is None:
            person = muster.marine(seed=seed, rules=self.rules)
        else:
            person = muster.roll(
                "veteran" if unit.veterans else "serving, years 1-6", seed=seed, rules=self.rules
            )
        changed = seat(unit, post, person, player=self.random.random() < 0.5)
        assert changed.saved.member(post).id == person.id
        return changed

    def a_reroll(self, unit):
        after = reroll(unit, self.random.choice(unit.seats()).post)
        return Changed(after, after.diary[-1:], "Replaced")


def run_campaign(path, kind, seed, steps):
    options = dict(UNITS[kind])
    rules = options["rules"] = muster.load_rules(
        options.get("rules") and ROOT / f"examples/{options['rules']}.toml"
    )
    unit = muster.unit(**options, seed=seed)
    muster.save(unit, path)
    referee, earlier, done = Referee(seed, rules), [], Counter()
    moves = [referee.an_edit] * 6 + [referee.a_move] * 2 + [referee.a_newcomer, referee.a_reroll]
    moves += [referee.a_year] * (0 if unit.veterans or unit.branch is None else 4)
    for _ in range(steps):
        before, move = path.read_bytes(), referee.random.choice(moves)
        if earlier and referee.random.random() < 0.1:
            undo(path)
            assert path.read_bytes() == earlier.pop()
            unit = muster.load(path)
            continue
        try:
            changed = change(path, move)
        except muster.MusterError:
            assert move != referee.a_year
            assert path.read_bytes() == before
            continue
        done[move.__name__] += 1
        earlier += [before] * (path.read_bytes() != before)
        assert {person.id for person in changed.saved.everyone()} >= {person.id for person in unit.everyone()}
        assert all(tell(entry).paragraphs for entry in changed.entries)
        unit = muster.load(path)
        assert unit == changed.saved
        assert_sound(unit)
    return done


@pytest.mark.parametrize("kind", UNITS)
def test_a_long_campaign(tmp_path, kind):
    done = run_campaign(tmp_path / "unit.json", kind, seed=1, steps=50)
    assert done["an_edit"] >= 5 and done.total() >= 20


HIDDEN = ".{0,150}(?:Zhodani|SECRET)"
TABLE_EDITS = [
    *(
        {deed: True}
        for deed in ("killed", "spared", "wounded", "captured", "returned", "returned", "promote")
    ),
    *({deed: True} for deed in ("reduce", "player", "replacements")),
    {"away": "on leave"},
    {"hurt": ["END=3"]},
    {"hurt": ["Torso=9"]},
    {"heal": ["all"]},
    {"gain": ["Medkit", "Cooking+1"]},
    {"pay": 70},
    {"note": "SECRET note"},
    {"side": "Zhodani"},
    {"side": "ours"},
]


def money(campaign):
    return campaign.purse + sum(muster.profile(person).cash for person in campaign.everyone())


def a_move(dice, campaign):
    people = campaign.everyone()
    one, other = dice.choice(people), dice.choice(people)
    fields = dice.choice(TABLE_EDITS)
    why = "SECRET reason" if one.side and "side" not in fields else "At the ford"
    return dice.choice(
        [
            *[
                lambda saved: apply_edit(
                    saved, [one.id], Edit(**fields, why=None if fields.keys() & {"note", "player"} else why)
                )
            ]
            * 12,
            lambda saved: apply_edit(saved, ["all"], Edit(pay=10)),
            lambda saved: apply_edit(saved, [one.id], Edit(give=["Cr10"], to=other.id)),
            lambda saved: seat(saved, dice.choice(saved.units[0].seats()).post, one.id),
            lambda saved: write(saved, night="Another"),
            lambda saved: write(saved, "SECRET entry", secret=True),
            lambda saved: pass_years(saved, throw_players=dice.random() < 0.5),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_random_campaign_loses_nobody_makes_no_money_and_keeps_its_secrets(tmp_path, seed):
    dice, path = random.Random(seed), tmp_path / "c.json"
    campaign = muster.campaign(
        muster.unit("section", seed=seed),
        muster.roll(seed=f"a{seed}"),
        muster.marine(seed=seed),
        "Bo Lund 4789AB Cr100",
    )
    enemies = [muster.unit("team", veterans=True, seed=f"b{seed}"), muster.unit("team", seed=f"c{seed}")]
    muster.save(
        campaign := muster.edit(muster.add(campaign, *enemies, side="Zhodani"), gain="cash+5000"), path
    )
    made = 0
    for _ in range(70):
        before = path.read_bytes()
        try:
            changed = change(path, a_move(dice, campaign))
        except muster.MusterError:
            assert path.read_bytes() == before
            continue
        after, now = path.read_bytes(), muster.load(path)
        assert now == changed.saved
        old, new = ({person.id: person for person in each.everyone()} for each in (campaign, now))
        assert new.keys() >= old.keys()
        # Only mustering out, and a recruit's own savings, bring money in.
        windfalls = sum(
            muster.profile(person).cash - (muster.profile(old[id]).cash if id in old else 0)
            for id, person in new.items()
            if id not in old or len(person.dice) > len(old[id].dice)
        )
        assert money(now) == money(campaign) + windfalls
        for handout in (muster.export(now, "json", secrets=False), muster.export(now, "markdown")):
            assert re.findall(HIDDEN, handout) == []
        if after != before:
            assert (undo(path), path.read_bytes()) == (changed.label, before)
            assert (redo(path), path.read_bytes()) == (changed.label, after)
        campaign, made = now, made + 1
    assert made >= 30
    assert (
        muster.verify(campaign).difference is None is muster.verify(muster.for_players(campaign)).difference
    )


# It makes a move, or undoes the last, and dies just before its nth step on the disk.
KILLED = """
import os, random, sys
import muster
from muster.storage.undoable_changes import change, undo
from test_long_runs import a_move

path, move, steps = sys.argv[1], sys.argv[2], int(sys.argv[3])

def dying(call):
    def step(*args, **options):
        global steps
        steps -= 1
        return call(*args, **options) if steps else os._exit(9)
    return step

for name in ("fsync", "replace", "rename", "link", "unlink"):
    setattr(os, name, dying(getattr(os, name)))
undo(path) if move == "undo" else change(path, a_move(random.Random(move), muster.load(path)))
"""


@pytest.mark.parametrize("undoes", [False, True])
def test_a_random_campaign_that_is_killed_in_mid_write_is_as_before_or_after(tmp_path, undoes):
    path, twin = tmp_path / "c.json", tmp_path / "twin.json"
    muster.save(muster.campaign(muster.unit("team", seed=1), "Bo Lund 4789AB Cr100"), path)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([os.path.dirname(__file__), *sys.path])}
    states, outcomes, steps = [path.read_bytes()], set(), count(1)
    for move in map(str, count()):
        twin.write_bytes(states[-1])
        try:
            change(twin, a_move(random.Random(move), muster.load(twin)))
        except muster.MusterError:
            continue
        before, after = states[-1], twin.read_bytes()
        if after == before:
            continue
        if undoes:
            change(path, a_move(random.Random(move), muster.load(path)))
        command = [sys.executable, "-c", KILLED, path, "undo" if undoes else move, str(next(steps))]
        code = subprocess.call(command, env=environment)
        assert code in (0, 9) and path.read_bytes() in (before, after)
        assert muster.verify(muster.load(path)).difference is None
        states += [after] * (path.read_bytes() == after)
        for state in reversed(states[:-1]):
            undo(path)
            assert path.read_bytes() == state
        for state in states[1:]:
            redo(path)
            assert path.read_bytes() == state
        if code == 0:
            break
        outcomes.add(states[-1] == after)
    assert outcomes == {False, True}
