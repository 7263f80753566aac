"""A line about each save in the barracks, and searching them."""

import threading
import time
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from muster.campaigns.account import night_heading
from muster.english import plural
from muster.errors import MusterError, printable
from muster.model.campaign import Campaign, Unit
from muster.model.document import Document, each_of, everyone_in
from muster.model.life import Life
from muster.model.member import Member
from muster.model.secrets import for_players
from muster.render.character_sheet import insignia_of, title_of
from muster.render.roster import losses_of
from muster.spelling import searchable
from muster.storage.barracks import Barracks, file_bytes, key_of, name_key
from muster.storage.devices import MOST_DEVICES
from muster.storage.loader import read_bytes
from muster.web.page import revision_of

SaveKind = Literal["career", "soldier", "marine", "unit", "campaign", "list", "damaged"]
NAMED_IN_A_LIST = 3


class OpenCampaign(NamedTuple):
    """A copy without secrets.

    Attributes:
        key: It names only the file, since the rest of a key is made from the seed.
        revision: A digest of the copy, so that a secret change does not show as one.
    """

    key: str
    copy: Campaign
    revision: str


class Listed(Struct, kw_only=True):
    """One file.

    Attributes:
        kind: A "career" is a life that is still being played.
        about: A few facts, or for a damaged file what is wrong with it.
        words: All that a search looks in.
        status: For one person, such as "serving", "veteran", "marine" or "killed".
        changed: When it was last written, in nanoseconds.
        names: Everyone in it, by id.
        opened: For a campaign that is open to the players, what they may see of it.
    """

    key: str = ""
    file_name: str = ""
    changed: int = 0
    kind: SaveKind
    title: str
    about: list[str]
    insignia: str = "line-E0"
    words: str = ""
    status: str = ""
    names: dict[str, str] = {}
    opened: OpenCampaign | None = None

    @property
    def when(self) -> str:
        """When it was last written, in words. It tells two copies of one soldier apart."""
        return time_in_words(self.changed)


class Listing:
    """The entries of one folder. A file is read again only when it has changed."""

    def __init__(self, barracks: Barracks) -> None:
        self.barracks = barracks
        self.known: dict[tuple[str, int, int, int], Listed] = {}
        # Every phone asks at once after a change, and one reading of the file does for all.
        self.reading = threading.Lock()

    def entries(self) -> list[Listed]:
        """Every save, the latest changed first."""
        known = {}
        with self.reading:
            for file in self.barracks.files():
                try:
                    status = file.stat()
                except FileNotFoundError:
                    continue
                stamp = (file.name, status.st_mtime_ns, status.st_size, status.st_ctime_ns)
                known[stamp] = self.known.get(stamp) or read_entry(Path(file.path), status.st_mtime_ns)
            self.known = known
        return sorted(known.values(), key=lambda entry: (-entry.changed, entry.file_name))


# Each device has its careers, those that it deleted and those that it handed in. The referee has the first two.
@lru_cache(maxsize=3 * MOST_DEVICES + 2)
def listing_of(folder: Path) -> Listing:
    return Listing(Barracks(folder))


def entries_in(barracks: Barracks) -> list[Listed]:
    return listing_of(barracks.folder).entries()


def campaigns_in(barracks: Barracks) -> list[Listed]:
    return [entry for entry in entries_in(barracks) if entry.kind in ("unit", "campaign")]


def time_in_words(nanoseconds: int) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(nanoseconds // 10**9)).lstrip("0")


def words_in(text: str) -> list[str]:
    return searchable(text).replace(",", " ").split()


def search(entries: list[Listed], text: str) -> list[Listed]:
    """Those that have every word of the text, whatever its case, accents and apostrophes."""
    words = words_in(text)
    return [entry for entry in entries if all(word in entry.words for word in words)]


def read_entry(path: Path, changed: int) -> Listed:
    name, saved = printable(path.name), None
    try:
        saved = read_bytes(file_bytes(path), name)
        entry = entry_of(saved)
        entry.names = {person.id: person.name for item in each_of(saved) for person in everyone_in(item)}
        if isinstance(saved, Campaign) and saved.open_to_players:
            copy = for_players(saved)
            entry.opened = OpenCampaign(name_key(path.name), copy, revision_of(copy))
    except MusterError as error:
        entry = Listed(kind="damaged", title=name, about=[str(error)])
    entry.key, entry.file_name, entry.changed = key_of(path.name, saved), name, changed
    entry.words = searchable(" ".join([name, entry.kind, entry.title, *entry.about, entry.words]))
    return entry


def entry_of(saved: Document) -> Listed:
    if isinstance(saved, list):
        names = [printable(item.name) for item in saved[:NAMED_IN_A_LIST]]
        more = "…" if len(saved) > len(names) else ""
        words = " ".join(entry_of(item).words for item in each_of(saved))
        return Listed(
            kind="list", title=f"A list of {len(saved):,}", about=[", ".join(names) + more], words=words
        )
    return campaign_entry(saved) if isinstance(saved, Campaign) else person_entry(saved)


def campaign_entry(campaign: Campaign) -> Listed:
    people, units = campaign.active(), campaign.all_units()
    title = next((entry for entry in reversed(campaign.diary) if entry.title), None)
    about = [
        printable(night_heading(title)) if title else "",
        f"{len(people):,} strong" if isinstance(campaign, Unit) else plural(len(people), "person", "people"),
        f"{plural(campaign.years, 'year')} lived" if campaign.years else "",
        losses_of(campaign) if isinstance(campaign, Unit) else "",
    ]
    kinds = [f"{unit.name} {unit.size} {unit.branch or 'marines'}" for unit in units]
    return Listed(
        kind="unit" if isinstance(campaign, Unit) else "campaign",
        title=printable(campaign.name),
        about=list(filter(None, about)),
        insignia=insignia_of(people[0]) if people else "line-E0",
        words=" ".join([*kinds, *map(names_of, campaign.everyone())]),
    )


def person_entry(person: Member) -> Listed:
    entry = Listed(kind="marine", title=title_of(person), about=["Marine"], insignia=insignia_of(person))
    words = [names_of(person), person.details.notes if person.details else ""]
    entry.status = person.fate or "marine"
    if isinstance(person, Life):
        character = person.character
        entry.kind = "career" if person.question else "soldier"
        entry.status = person.fate or character.status
        standing = "In play" if person.question else entry.status.capitalize()
        about = [character.upp, f"Age {character.age}", character.branch_name, standing]
        entry.about = [printable(part) for part in about if part]
        words += [character.grade or "", *(f"{skill}-{level}" for skill, level in character.skills.items())]
    entry.words = " ".join(words)
    return entry


def names_of(person: Member) -> str:
    return f"{person.name} {person.details.callsign}" if person.details else person.name
