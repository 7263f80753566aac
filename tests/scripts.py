"""What many tests share: reading stored saves, and living a life by naming its throws."""

import json
import re
from pathlib import Path

import muster
from muster.rules.built_in import exported_text

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

# An uneventful life: one term in an infantry garrison, with nothing won.
QUIET_THROWS = {
    "Enlistment": 12,
    "selection": 12,
    "Unit assignment": 7,
    "Survival": 12,
    "Reenlistment": 7,
    "Ageing": 12,
}
QUIET_CHOICES = {"path": "enlist", "branch": "infantry", "buck": "no", "reenlist": "no", "muster": "benefit"}
RAID, TRAINING = 2, 9
OFFICER = {"Academy admission": [12], "Academy year": [3, 3, 3, 3], "Academy honors": [9]}


def lived(throws=None, upp="777777", years=None, terms=1, rules=None, **choices):
    """`throws` gives the dice totals for each named throw in turn, and each keyword the answers to a choice."""
    throws = {name: list(totals) for name, totals in (throws or {}).items()}
    choices = {
        kind: [answers] if isinstance(answers, str) else list(answers) for kind, answers in choices.items()
    }
    choices.setdefault("reenlist", ["yes"] * (terms - 1))
    dice, made, asked = [], [], []
    while question := (life := muster.replay(dice, made, rules=rules, upp=upp, years=years)).question:
        if question.kind == "dice":
            quiet = next(
                (
                    total
                    for name, total in QUIET_THROWS.items()
                    if name in question.throw and question.count == 2
                ),
                question.count,
            )
            dice += faces(
                throws[question.throw].pop(0) if throws.get(question.throw) else quiet, question.count
            )
        else:
            asked.append((question.kind, question.options))
            answers = choices.get(question.kind)
            quiet = QUIET_CHOICES.get(question.kind)
            made.append(
                answers.pop(0) if answers else quiet if quiet in question.options else question.options[0]
            )
    unused = {name: left for name, left in (throws | choices).items() if left and name != "reenlist"}
    assert not unused, f"the life never reached {unused}"
    return Lived(life, asked)


def faces(total, count):
    assert count <= total <= 6 * count
    return [total // count + (place < total % count) for place in range(count)]


class Lived:
    def __init__(self, life, asked):
        self.life = life
        self.asked = asked

    def __getattr__(self, name):
        return getattr(self.life.character, name)

    def throws(self, label):
        return [event for event in self.life.log if event.label == label and event.dice]

    def dms(self, label):
        return [sum(amount for _, amount in event.dms) for event in self.throws(label)]

    def offered(self, kind):
        return [options for asked, options in self.asked if asked == kind]


def officer(throws=None, **more):
    """An Academy graduate with no skills and no honors, whose branch throws are at +0."""
    return lived(OFFICER | (throws or {}), path="academy", **more)


def guard(throws=None, terms=3, **more):
    """Commando School in year 2, the Grenadiers for term 2, and the Guards from term 3. Lists start at year 9."""
    throws = dict(throws or {})
    before = {
        "General assignment": [6, 1, 1, 1, 1, 1, 1],
        "Special assignment": [3],
        "Unit assignment": [7] * 6,
        "Promotion": [2] * 6,
    }
    throws |= {name: totals + throws.get(name, []) for name, totals in before.items()}
    return lived(throws, terms=terms, transfer=["grenadiers", "guards", *more.pop("transfer", [])], **more)


def records(path):
    """What a save holds, as a list."""
    opened = muster.load(path)
    return opened if isinstance(opened, list) else [opened]


def plain(path):
    """A save as plain JSON."""
    text = path.read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()] if path.suffix == ".jsonl" else json.loads(text)


def assert_holds(new, old, place=""):
    """Everything in an old save is in the new one, which may have more keys."""
    if isinstance(old, dict):
        for key in old.keys() - {"format"}:
            assert_holds(new[key], old[key], f"{place}.{key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert new == old, place


# Martel's own words, and others for them. Any case, and any spelling as a key, goes the same way.
# fmt: off
RENAMES = {
    "martel": "zorn", "concordiat": "hegemony", "army": "host", "artillery": "bombardiers", "cavalry": "dragoons",
    "infantry": "pikes", "grenadier": "hussar", "guards": "wardens", "college": "lyceum", "academy": "citadel",
    "rotc": "cadre", "ocs": "wardroom", "commando": "stalker", "aide": "equerry", "attache": "envoy",
    "raid": "foray", "garrison": "billet", "counterinsurgency": "pacification", "police action": "clampdown",
    "internal security": "cordon", "protected forces": "voidcorps", "procurement": "purveyance",
    "dsm": "brz", "vsm": "slv", "cs": "gld", "distinguished service": "merit", "valorous": "brave",
    "trooper": "levy", "weaponeer": "armiger", "corporal": "decurion", "sergeant": "optio", "lieutenant": "cornet",
    "colonel": "legate", "brigadier": "tribune", "centurion": "primus", "valedictorian": "laureate",
}
# fmt: on
MARTEL_WORD = re.compile(
    rf"(?<![a-z])(?!css)({'|'.join(RENAMES).replace(' ', '[ _]')})(?=(?:s|m[ae]n)?(?![a-z]))", re.IGNORECASE
)


def renamed(text):
    def rename(found):
        word, other = found[0], RENAMES[found[0].lower().replace("_", " ")]
        return other.upper() if word.isupper() else other.title() if word[0].isupper() else other

    return MARTEL_WORD.sub(rename, text)


def renamed_sheet():
    """Martel's export as a sheet that stands alone, with none of Martel's words."""
    return 'base = "none"\n' + renamed(exported_text())
