"""What a referee can record with one edit, and reading it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from muster.arguments import whole_number
from muster.english import listed
from muster.errors import MusterError, printable, quoted
from muster.flavour.kit import specialties_of
from muster.generate.order_parser import MOST_WHY, gainable
from muster.model.character import COMMON_AWARDS
from muster.model.life import MOST_AMOUNT
from muster.model.record import Data
from muster.rules.rulebook import Rules
from muster.spelling import fold, nearest, one_of, suggestion

# The edits that change a person's story, in the order that they are made. The rest are paperwork.
DEEDS = (
    *("spared", "returned", "wounded", "gain", "commission", "promote", "demote", "transfer"),
    *("missing", "discharge", "killed"),
)
PAPERWORK = ("name", "note", "details", "player")
OPPOSITES = (
    ("killed", "missing", "discharge"),
    ("killed", "spared"),
    ("missing", "returned"),
    ("promote", "demote"),
)
MOST_TIMES = 20
MOST_ITEMS = 100
MEDAL_WORDS = r"\b(medal|award|decoration|badge|heart|star|cross)s?\b"
SIGNED_AMOUNT = r"(?P<sign>[+-]) ?(?P<cr>cr ?)?(?P<amount>[0-9][0-9,]{0,24})"
GAIN_FORMS = (rf"(?P<what>.*?) ?{SIGNED_AMOUNT}", rf"{SIGNED_AMOUNT} ?(?P<what>.*)")


class Edit(Data, kw_only=True):
    """What happened to one person, or alike to several. `muster.edit` describes each field."""

    killed: bool = False
    spared: bool = False
    wounded: bool | int = 0
    missing: bool = False
    returned: bool = False
    discharge: bool = False
    promote: bool | int = 0
    demote: bool | int = 0
    commission: bool = False
    transfer: str | None = None
    gain: Sequence[str] = ()
    name: str | None = None
    note: str | None = None
    details: Sequence[str] = ()
    player: bool | None = None
    why: str | None = None
    leave_empty: bool = False

    def deeds(self) -> list[str]:
        return [deed for deed in DEEDS if getattr(self, deed) not in (None, 0, [], ())]

    def paperwork(self) -> list[str]:
        return [key for key in PAPERWORK if getattr(self, key) not in (None, [], ())]


class TypedGain(NamedTuple):
    what: str
    amount: int


def edit_from(changes: dict[str, object]) -> Edit:
    """An edit from a function's keyword arguments. One gain or detail needs no list around it."""
    for key, value in changes.items():
        one_of(key, Edit.__struct_fields__, "edit")
        if key in ("gain", "details") and isinstance(value, str):
            changes = changes | {key: [value]}
    try:
        return msgspec.convert(changes, Edit)
    except msgspec.ValidationError as error:
        raise MusterError(f"This edit is not valid: {printable(str(error).replace('$.', ''))}.") from None


def checked_edit(edit: Edit) -> Edit:
    """The edit with its reason tidied, unless it says nothing or contradicts itself."""
    deeds = edit.deeds()
    if not deeds and not edit.paperwork():
        raise MusterError("Say what happened, such as --wounded, --promote, --gain Recon+1 or --note TEXT.")
    for group in OPPOSITES:
        both = [deed for deed in group if deed in deeds]
        if len(both) > 1:
            raise MusterError(f"One edit cannot be both --{both[0]} and --{both[1]}.", both[1])
    for key in ("wounded", "promote", "demote"):
        whole_number(int(getattr(edit, key)), 0, MOST_TIMES, f"The number of times for --{key}", key)
    if len(edit.gain) + len(edit.details) > MOST_ITEMS:
        raise MusterError(f"One edit takes {MOST_ITEMS} gains and details at most.", "gain")
    keys = detail_keys(edit)
    for key in keys:
        if (times := [*map(fold, keys)].count(fold(key))) > 1:
            raise MusterError(
                f"The detail {quoted(key)} is given {times} times, but it takes one value.", "detail"
            )
    if edit.note is not None and not edit.note.strip():
        raise MusterError("A note needs some text. To clear the notes, use --detail notes=", "note")
    why = printable(" ".join((edit.why or "").split()))
    if len(why) > MOST_WHY:
        raise MusterError(f"A reason may be {MOST_WHY} characters at most, not {len(why):,}.", "why")
    if why and not deeds:
        raise MusterError(
            "--why is the reason for a casualty, a rank or a gain. For other text, use --note.", "why"
        )
    return edit.replace(why=why or None)


def read_gain(text: str, rules: Rules) -> TypedGain:
    """As in "Recon+1", "+1 STR", "cash-500" or "-Cr500". A name alone, such as "DSM", is one more of it."""
    typed = " ".join(text.replace("\u2212", "-").replace("\u2013", "-").split())[:200]
    names = {name: name for name in gainable(rules)} | {"Cr": "cash", "credits": "cash", "wound": "wounds"}
    names |= {title: key for key, title in rules.tables.titles.award_names.items()}
    match = next(filter(None, (re.fullmatch(form, typed, re.IGNORECASE) for form in GAIN_FORMS)), None)
    if match is None and re.search("[0-9]", typed) and typed not in names:
        raise MusterError(f'A gain has a sign, as in "Recon+1" or "cash-500", not {quoted(text)}.', "gain")
    what = (match["what"] or match["cr"] or "") if match else typed
    amount = int(match["sign"] + match["amount"].replace(",", "")) if match else 1
    if not 0 < abs(amount) <= MOST_AMOUNT:
        raise MusterError(f"The amount in {quoted(text)} must be from 1 to {MOST_AMOUNT:,}.", "gain")
    known = {fold(name): meaning for name, meaning in names.items()}
    if fold(what) not in known:
        raise MusterError(f"There is no {quoted(what)} to gain. {gain_hint(what, names, rules)}", "gain")
    return TypedGain(known[fold(what)], amount)


def gain_hint(what: str, names: Iterable[str], rules: Rules) -> str:
    """The nearest names for a slip of spelling, and otherwise the medals and where to find the rest."""
    titles = rules.tables.titles.award_names
    named = [f"{key} ({titles[key]})" for key in titles if key not in COMMON_AWARDS]
    medals = f"The medals are {listed(named, 'and')}." if named else "These rules have no medals."
    if re.search(MEDAL_WORDS, what, re.IGNORECASE):
        return f"{medals} For a wound badge, use --wounded."
    for skill, specialties in specialties_of(rules).tables.items():
        if fold(what) in map(fold, specialties):
            return f'That is a specialty. Give "{skill}+1", and --detail "{skill}={printable(what)}".'
    if nearest(what, names):
        return suggestion(what, names)
    return f"Give a skill from `muster rules skills`, a characteristic such as STR, cash or a medal. {medals}"


def detail_keys(edit: Edit) -> list[str]:
    return [detail.partition("=")[0] for detail in edit.details]
