"""A character as text that fits in a link, after its `#`.

The text is "1." and then the character's save, deflated by zlib, in URL-safe base 64. The save has no secrets,
and lacks whatever a replay gives again.
"""

import base64
import re
import zlib
from typing import Any

import msgspec
from msgspec import Struct

from muster.errors import MusterError
from muster.generate.marine_roll import with_rank_after
from muster.generate.replay import check_replays, replay
from muster.generate.verify import rolled_again, verify
from muster.model.life import Life, Outsider
from muster.model.marine import Marine
from muster.model.member import Member
from muster.model.secrets import for_players
from muster.rules.rulebook import stored_rules
from muster.storage.loader import read_bytes

VERSION = "1"
# Chat apps cut a message at 2,000 characters, and the address before the `#` needs some of them.
LONGEST_SENT = 1_900
LONGEST_READ = 4_000
MOST_UNPACKED = 100_000
REPLAYED = ("character", "question", "log")


class Replay(Struct):
    """What it takes to live a life again. Its `dice` are digits, and `check` stands for what they must give."""

    dice: str
    choices: list[str]
    check: int
    orders: list[dict[str, Any]] = []
    rules: dict[str, Any] = {}
    upp: str | None = None
    years: int | None = None


def pack(person: Member) -> str:
    """The text for a link. It may be longer than `LONGEST_SENT`.

    Raises:
        MusterError: The life's dice no longer give it, so that someone else would arrive.
    """
    person = for_players(person.alone())
    save = person.to_dict()
    if isinstance(person, Life) and not isinstance(person, Outsider):
        check_replays(person, stored_rules(person.rules))
        save = {key: value for key, value in save.items() if key not in REPLAYED}
        save |= {"dice": "".join(map(str, person.dice)), "check": check_of(person)}
        if person.play:
            save["play"]["marks"] = []
    elif isinstance(person, Marine):
        save["log"] = []
    data = zlib.compress(msgspec.json.encode(save), 9)
    return f"{VERSION}.{base64.urlsafe_b64encode(data).decode().rstrip('=')}"


def check_of(life: Life) -> int:
    """It takes only facts that every version's saves have."""
    now = life.character
    facts = [now.upp, now.age, now.status, now.grade, now.cash, now.skills]
    return zlib.crc32(msgspec.json.encode(facts, order="sorted"))


def unpack(link: str) -> Member:
    """The character in a link, or in the part of one after its `#`.

    Raises:
        MusterError: The link is damaged or too large, or does not replay here.
    """
    data = inflated(link)
    try:
        save = msgspec.json.decode(data, type=dict[str, Any])
        if save.get("kind") == "life":
            save = replayed(save)
        person = read_bytes(msgspec.json.encode(save), "its save")
        if isinstance(person, Marine):
            rules = stored_rules(person.rules)
            person.log = with_rank_after(rolled_again(person, rules), person.effects, rules).log
    except (ValueError, msgspec.MsgspecError, RecursionError):
        raise refusal("is damaged: what it holds is not a character") from None
    except MusterError as error:
        raise refusal(f"does not open here: {str(error).rstrip('.')}") from None
    if not isinstance(person, Member):
        raise refusal("holds something other than one character")
    person = for_players(person.alone())
    if difference := verify(person).difference:
        raise refusal(f"does not open here: {difference}")
    return person


def inflated(link: str) -> bytes:
    # Mail breaks long lines, and a sentence may end just after a link.
    text = "".join(link.rpartition("#")[2].split()).rstrip(".,)>")
    if len(text) > LONGEST_READ:
        raise refusal(f"is too long: a character takes {LONGEST_READ:,} characters at most")
    match = re.fullmatch(r"([0-9]{1,4})\.(.*)", text)
    if not match:
        raise refusal('holds no character, which would follow a "#" in it')
    if match[1] != VERSION:
        raise MusterError(
            "This link was made by a newer Muster. Update this one, or ask for the file.", "link"
        )
    inflater = zlib.decompressobj()
    try:
        # A length that no whole text has is one that was cut short, and zlib will say so.
        whole = match[2][:-1] if len(match[2]) % 4 == 1 else match[2]
        data = inflater.decompress(
            base64.b64decode(whole + "=" * (-len(whole) % 4), "-_", validate=True), MOST_UNPACKED + 1
        )
    except (ValueError, zlib.error):
        raise refusal("is damaged: some of its characters have been changed") from None
    if len(data) > MOST_UNPACKED:
        raise refusal(f"is too large: it unpacks to over {MOST_UNPACKED // 1000} kB")
    if not inflater.eof:
        raise refusal("is damaged: its end is missing, as when a message is cut short")
    return data


def replayed(save: dict[str, Any]) -> dict[str, Any]:
    given = msgspec.convert(save, Replay)
    dice, rules = [int(face) for face in given.dice], stored_rules(given.rules)
    life = replay(dice, given.choices, rules, given.upp, given.years, orders=given.orders)
    if check_of(life) != given.check:
        raise MusterError("its dice give someone else in this version of Muster")
    whole = life.to_dict()
    del save["check"]
    return save | {key: whole[key] for key in ("dice", *REPLAYED)}


def refusal(cause: str) -> MusterError:
    return MusterError(f"This link {cause}. Ask for it again, or for the file.", "link")
