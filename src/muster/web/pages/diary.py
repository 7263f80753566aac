"""A campaign's nights: tonight, the whole diary, writing in it, and finding anyone or any entry."""

from itertools import groupby

from flask import Blueprint, Response
from msgspec import Struct

from muster.campaigns.account import Telling, account, night_heading
from muster.campaigns.nights import write
from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.diary import POST_CODES, DiaryEntry
from muster.model.member import Member, is_present, profile, rank_of, status_of
from muster.model.secrets import open_entries
from muster.spelling import searchable
from muster.storage.undoable_changes import Change
from muster.web.kept_saves import KeptQuery, Toolbar, after_change, change_campaign
from muster.web.listing import names_of, words_in
from muster.web.page import Answer, Paging, page_of, read, render
from muster.web.roster_links import ChainLine
from muster.web.screen import ScreenPage, head_of, lines_of, open_campaign

routes = Blueprint("diary", __name__)

ENTRIES_TONIGHT = 12
ENTRIES_A_PAGE = 40
MOST_WHO_MATTER = 16
MOST_FOUND = 30
# An entry about more people than this, such as a pay day, singles nobody out.
A_FEW = 6


class DiaryQuery(KeptQuery):
    """`at` leads to the page that has the entry with that number, and `correct` opens its form too."""

    page: int = 1
    at: int | None = None
    correct: int | None = None
    find: str = ""


class EntryForm(DiaryQuery):
    """An entry or a night, or with `correct` the new words of an old one, which read `was` on the page."""

    text: str = ""
    secret: bool = False
    title: str | None = None
    date: str = ""
    was: str = ""


class Entry(Struct):
    """One entry as it is told. `address` opens the form that corrects its `words`."""

    number: int
    entry: DiaryEntry
    told: Telling
    address: str
    is_text: bool
    words: str
    secrecy: str


class Night(Struct):
    """`recap` tells it as players may read it. Night 0 is all that came before the first."""

    number: int
    heading: str
    recap: str
    entries: list[Entry] = []


class TonightPage(ScreenPage, kw_only=True):
    """The first page of a campaign.

    Attributes:
        night: The present one, with its latest entries first. It has `earlier` more.
        recaps: The present night and the one before it.
        payees: The groups that can be paid, by the words that name them in an edit.
    """

    template = "tonight.html"
    query: DiaryQuery
    night: Night
    earlier: int
    recaps: list[Night]
    people: list[ChainLine]
    purse: int
    payees: dict[str, str]
    notes: str


class DiaryPage(ScreenPage, kw_only=True):
    """The latest night comes first, and each reads from its start."""

    template = "diary.html"
    query: DiaryQuery
    nights: list[Night]
    paging: Paging


class FindPage(ScreenPage, kw_only=True):
    """`more` is how many others fit."""

    template = "find.html"
    query: DiaryQuery
    people: list[ChainLine]
    entries: list[Entry]
    more: int


def is_text(entry: DiaryEntry) -> bool:
    return not entry.happenings and entry.assignment is None


def words_of(entry: DiaryEntry) -> str:
    """What can be corrected: the referee's text, or else the reason."""
    return entry.text if is_text(entry) else entry.why


def secrecy_of(entry: DiaryEntry, campaign: Campaign) -> str:
    """What keeps it from the players, if anything does."""
    sides = [entry.side, *(each.side for each in entry.happenings)]
    if entry.secret:
        return "Secret"
    if not any(map(campaign.is_hidden, sides)):
        return ""
    return "Partly hidden" if open_entries([entry], campaign) else "Hidden side"


def told(numbers: list[int], campaign: Campaign, place: KeptQuery, endpoint: str) -> list[Entry]:
    """Those entries, but for any that have been struck out."""
    page, entries = place.address(endpoint), []
    for number in numbers:
        entry = campaign.diary[number - 1]
        for part in account({number: entry.replace(secret=False)}, campaign):
            # That a hurt stops at 0 is plain to see here, and a fight has many.
            if any(each.code == "hurt" for each in entry.happenings):
                part.asides.clear()
            address = f"{page}&correct={number}#correction"
            entries.append(
                Entry(
                    number, entry, part, address, is_text(entry), words_of(entry), secrecy_of(entry, campaign)
                )
            )
    return entries


def numbers_in(campaign: Campaign, night: int) -> list[int]:
    return [number for number, entry in enumerate(campaign.diary, 1) if entry.night == night]


def latest_first(numbers: list[int], campaign: Campaign) -> list[int]:
    """Within one year, though, the units' reports stand above those of single people."""

    def year_of(number: int) -> object:
        entry = campaign.diary[number - 1]
        return number if entry.assignment is None else (entry.date,)

    def is_own(number: int) -> bool:
        entry = campaign.diary[number - 1]
        return entry.strength is None or entry.assignment == ""

    return [number for _, year in groupby(reversed(numbers), year_of) for number in sorted(year, key=is_own)]


def night_of(campaign: Campaign, night: int) -> Night:
    entries = [campaign.diary[number - 1] for number in numbers_in(campaign, night)]
    if not night or not entries:
        return Night(night, "Before the first night", "")
    seen = dict(enumerate(open_entries(entries, campaign)))
    lines = [
        line
        for part in account(seen, campaign)
        for line in (part.heading, *part.paragraphs, *map(": ".join, part.table))
    ]
    return Night(night, night_heading(entries[0]), "\n\n".join(filter(None, lines)))


def who_matter(campaign: Campaign, tonight: list[int]) -> list[Member]:
    """The players' characters, then the latest that tonight has touched, the hurt, the absent, and the leaders."""
    entries = (campaign.diary[number - 1] for number in reversed(tonight))
    effects = ([each for each in entry.happenings if each.code not in POST_CODES] for entry in entries)
    living = {person.id: person for person in campaign.everyone() if status_of(person) != "dead"}
    active = [person for person in campaign.active() if person.id in living]
    people = [
        *(person for person in living.values() if person.player and (person.fate or not person.left)),
        *(living[each.id] for few in effects if len(few) <= A_FEW for each in few if each.id in living),
        *(person for person in active if person.effects and person.state.hurts),
        *(person for person in living.values() if person.fate in ("missing", "away")),
        *(unit.members[0] for unit in campaign.all_units() if unit.members),
        *(person for person in reversed(campaign.people) if is_present(person)),
    ]
    return list({person.id: person for person in people}.values())[:MOST_WHO_MATTER]


def tonight_page(campaign: Campaign, toolbar: Toolbar) -> TonightPage:
    query, numbers = read(DiaryQuery), numbers_in(campaign, campaign.night)
    head, night = head_of(campaign, query), night_of(campaign, campaign.night)
    night.entries = told(latest_first(numbers, campaign)[:ENTRIES_TONIGHT], campaign, head.place, "save.show")
    recaps = [night, night_of(campaign, night.number - 1)] if night.number else []
    ours = [unit.name for unit in campaign.all_units() if not unit.side]
    payees = {"all": "Everyone on our side"}
    if len(ours) + bool(campaign.people) > 1:
        payees |= {f"unit:{name}": name for name in ours}
    return TonightPage(
        toolbar=toolbar,
        head=head,
        query=query,
        night=night,
        earlier=max(len(numbers) - ENTRIES_TONIGHT, 0),
        # At the start of a night, it is the last one's recap that is wanted.
        recaps=[each for each in (recaps if numbers[1:] else recaps[::-1]) if each.recap],
        people=lines_of(who_matter(campaign, numbers), campaign, query),
        purse=campaign.purse,
        payees=payees,
        notes=campaign.notes,
    )


@routes.get("/diary")
def show() -> Response:
    query = read(DiaryQuery)
    campaign, toolbar, head = open_campaign(query)
    toolbar.downloads.prefer("diary")
    count, wanted = len(campaign.diary), query.correct or query.at
    numbers, paging = page_of(
        list(range(count, 0, -1)),
        (count - wanted) // ENTRIES_A_PAGE + 1 if wanted else query.page,
        ENTRIES_A_PAGE,
        lambda page: DiaryQuery(key=query.key, item=query.item, page=page).address("diary.show"),
    )
    nights = []
    for number, own in groupby(numbers, lambda number: campaign.diary[number - 1].night):
        nights.append(night_of(campaign, number))
        nights[-1].entries = told(sorted(own), campaign, head.place, "diary.show")
    return render(DiaryPage(toolbar=toolbar, head=head, query=query, nights=nights, paging=paging))


@routes.post("/diary")
def write_entry() -> Answer:
    form = read(EntryForm)
    change_campaign(form, lambda campaign: write(campaign, form.text, secret=form.secret))
    return after_change(form)


@routes.post("/diary/night")
def start_night() -> Answer:
    form = read(EntryForm)

    def started(campaign: Campaign) -> Change:
        return write(campaign, night=form.title or f"Night {campaign.night + 1}", date=form.date)

    change_campaign(form, started)
    return after_change(form)


@routes.post("/diary/correct")
def correct() -> Answer:
    form = read(EntryForm)

    def corrected(campaign: Campaign) -> Change:
        number = form.correct or 0
        entry = campaign.diary[number - 1] if 0 < number <= len(campaign.diary) else None
        if entry is None or words_of(entry).split() != form.was.split():
            raise MusterError(
                "Not saved, since something else has changed this entry. Copy your text, and reload."
            )
        title, date = (form.title or "", form.date) if entry.title else (None, None)
        secret = form.secret if is_text(entry) else None
        return write(campaign, form.text, secret=secret, night=title, date=date, correct=number)

    change_campaign(form, corrected)
    return after_change(form, at=form.correct)


def words_on(person: Member) -> str:
    now, details = profile(person), person.details
    parts = [names_of(person), rank_of(person), person.role, person.post, person.side, person.fate]
    parts += [status_of(person), "player" * person.player, *now.items]
    parts += [f"{skill}-{level}" for skill, level in now.skills.items()]
    parts += [details.notes, details.look, details.manner, details.motive, details.hook] if details else []
    return searchable(" ".join(filter(None, parts)))


def words_about(entry: DiaryEntry) -> str:
    parts = [entry.title, entry.when, entry.text, entry.why, entry.author, entry.action, entry.place]
    parts += [entry.assignment or "", "secret" * entry.secret]
    parts += [f"{each.name} {each.code} {each.what}" for each in entry.happenings]
    return searchable(" ".join(parts))


@routes.get("/find")
def find() -> Response:
    query = read(DiaryQuery)
    campaign, toolbar, head = open_campaign(query)
    words = words_in(query.find)

    def fits(text: str) -> bool:
        return all(word in text for word in words)

    people = [person for person in campaign.everyone() if words and fits(words_on(person))]
    people.sort(key=lambda person: (not fits(searchable(names_of(person))), not is_present(person)))
    numbers = [number for number, entry in enumerate(campaign.diary, 1) if words and fits(words_about(entry))]
    page = FindPage(
        toolbar=toolbar,
        head=head,
        query=query,
        people=lines_of(people[:MOST_FOUND], campaign, query),
        entries=told(numbers[::-1][:MOST_FOUND], campaign, head.place, "diary.show"),
        more=len(people[MOST_FOUND:]) + len(numbers[MOST_FOUND:]),
    )
    return render(page)
