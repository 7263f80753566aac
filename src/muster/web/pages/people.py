"""A campaign's people: its rosters, those who have left, bringing someone in, and seating them in a post."""

from contextlib import suppress

from flask import Blueprint, Response, request, url_for
from msgspec import Struct

from muster.arguments import read_seed, whole_number
from muster.campaigns.account import rules_of, tell
from muster.campaigns.people import Newcomer, bring_in
from muster.campaigns.posts import STATES, check_can_serve, seat
from muster.errors import MusterError, printable
from muster.flavour.fields import add_note
from muster.generate.roll import RollOptions, RollSequence
from muster.model.campaign import Campaign, Unit, Vacancy
from muster.model.member import Member, plain_role, status_of
from muster.render.character_sheet import title_of
from muster.render.roster import RosterLine, roster_of
from muster.rules.rulebook import Rules, stored_rules
from muster.spelling import fold
from muster.storage.loader import read_bytes
from muster.storage.undoable_changes import Change
from muster.wants.lexicon import lexicon_of
from muster.wants.reading import MOST_CHARACTERS, Refusal
from muster.wants.stat_lines import parse_stat_line
from muster.wants.want import VETERAN, Want
from muster.web.context import MOST_TRIES, barracks, time_limit
from muster.web.kept_saves import KeptQuery, after_change, change_campaign
from muster.web.listing import Listed, entries_in
from muster.web.page import Answer, Link, Paging, page_of, read, render
from muster.web.pages.unit import MARINES, UnitChoices, UnitQuery, roll, unit_choices
from muster.web.roster_links import MOST_LINES, ChainLine, ChainView, chain_of, list_of
from muster.web.screen import OUR_SIDE, ScreenPage, address_of, lines_of, open_campaign

routes = Blueprint("people", __name__)

# A larger campaign is shown one roster at a time.
MOST_AT_ONCE = 100
GONE_A_PAGE = 30
KEPT = "kept:"


class PeopleQuery(KeptQuery):
    """Each list of those who have left has its own page number."""

    absent: int = 1
    others: int = 1
    fallen: int = 1


class Part(Struct):
    """The roster of a unit, or of the people of one side who are in none.

    Attributes:
        side: Its name, which is empty for ours.
        is_first: Whether it is the first of that side's on the page.
    """

    side: str
    is_hidden: bool
    is_first: bool
    chain: ChainView
    unit: Unit | None


class Gone(Struct):
    """Some of those who have left. `key` names its page number."""

    key: str
    title: str
    lines: list[ChainLine]
    paging: Paging


class PeoplePage(ScreenPage, kw_only=True):
    """`others` lead to each roster of a large campaign, and `asides` show just after a change."""

    template = "people.html"
    parts: list[Part]
    others: list[Link]
    gone: list[Gone]
    can_come_back: set[str]
    asides: list[str]


def parts_of(campaign: Campaign) -> list[tuple[str, Unit | list[Member]]]:
    """Side by side, the people of no unit first, since the players are often among them."""
    parts: list[tuple[str, Unit | list[Member]]] = []
    for side in campaign.sides():
        people: list[Member] = [
            each for each in campaign.people if each.side == side and status_of(each) != "dead"
        ]
        parts += [(side, people)] if people else []
        parts += [(side, unit) for unit in campaign.all_units() if unit.side == side]
    return parts


def part_with(person: Member, campaign: Campaign) -> int | None:
    """The number of the roster that has them, if the campaign is too large to show whole."""
    holds = (
        number
        for number, (_, part) in enumerate(parts_of(campaign), 1)
        if any(each.id == person.id for each in (part.members if isinstance(part, Unit) else part))
    )
    return next(holds, None) if len(campaign.active()) > MOST_AT_ONCE else None


def chain_for(part: Unit | list[Member], place: KeptQuery) -> ChainView:
    if not isinstance(part, Unit):
        return list_of(part, (address_of(person.id, place) for person in part))

    def person_at(post: RosterLine) -> str:
        if post.id:
            return address_of(post.id, place)
        return url_for("people.seating", **place.fields(), post=f"{part.name}:{post.post}")

    roster = roster_of(part)
    return chain_of(
        roster, place.under, person_at, lambda post: place.replace(under=post).address("people.show")
    )


def can_serve(person: Member, unit: Unit) -> bool:
    with suppress(MusterError):
        check_can_serve(person, unit)
        return True
    return False


def can_be_called_back(campaign: Campaign) -> dict[str, Member]:
    """By id, the latest to leave first."""
    units = campaign.all_units()
    return {
        person.id: person for unit in units for person in reversed(unit.former) if can_serve(person, unit)
    }


def gone_from(campaign: Campaign, query: PeopleQuery) -> list[Gone]:
    lists: dict[str, list[Member]] = {"absent": [], "others": [], "fallen": []}
    for person in reversed(campaign.everyone()):
        if not person.left and status_of(person) != "dead":
            continue
        is_absent = person.fate in ("missing", "away")
        lists["fallen" if status_of(person) == "dead" else "absent" if is_absent else "others"].append(person)

    def gone(key: str, title: str) -> Gone:
        shown, paging = page_of(
            lists[key],
            getattr(query, key),
            GONE_A_PAGE,
            lambda page: query.replace(done=False, **{key: page}).address("people.show"),
        )
        return Gone(key, title, lines_of(shown, campaign, query), paging)

    titles = {"absent": "Missing and away", "others": "Others who left", "fallen": "Roll of the fallen"}
    return [gone(key, title) for key, title in titles.items() if lists[key]]


@routes.get("/people")
def show() -> Response:
    query = read(PeopleQuery)
    campaign, toolbar, head = open_campaign(query)
    parts, others = list(enumerate(parts_of(campaign), 1)), []
    if parts and len(campaign.active()) > MOST_AT_ONCE:
        for number, (side, part) in parts:
            name = part.name if isinstance(part, Unit) else side or OUR_SIDE
            others.append(Link(name, head.place.replace(part=number).address("people.show")))
        # A roster may have gone since the address was made.
        parts = [parts[min(max(query.part or 1, 1), len(parts)) - 1]]
    shown: list[Part] = []
    for _, (side, part) in parts:
        is_first = not shown or shown[-1].side != side
        unit = part if isinstance(part, Unit) else None
        shown.append(Part(side, campaign.is_hidden(side), is_first, chain_for(part, query.place()), unit))
    page = PeoplePage(
        toolbar=toolbar,
        head=head,
        parts=shown,
        others=others if others[1:] else [],
        gone=gone_from(campaign, query),
        can_come_back=set(can_be_called_back(campaign)),
        asides=tell(campaign.diary[-1]).asides if query.done and campaign.diary else [],
    )
    return render(page)


class AddForm(KeptQuery):
    """Whom to bring in: a `want` in words or a stat line, the `save`s with these keys, a file, or a new unit.

    Attributes:
        offer: A want to roll in place of the words, which were not understood. They become a note.
    """

    want: str = ""
    offer: str | None = None
    save: list[str] = []
    size: str | None = None
    branch: str = ""
    experience: str = "regular"
    veterans: bool = False
    side: str | None = None
    name: str | None = None
    player: bool = False


class AddPage(ScreenPage, kw_only=True):
    """`refusal` says why the words were not understood, and `here` has the ids of everyone in the campaign."""

    template = "add.html"
    query: AddForm
    refusal: Refusal | None
    saves: list[Listed]
    here: set[str]
    choices: UnitChoices
    new_unit: UnitQuery


def want_in(form: AddForm, rules: Rules) -> Want | None:
    """None for a stat line. A word that no career decides, such as "corrupt", is kept as a note."""
    if not form.offer and parse_stat_line(form.want[:4000], lexicon_of(rules.words)):
        return None
    try:
        return Want(form.offer or form.want, rules)
    except Refusal as refusal:
        if refusal.offers and "note:" in refusal.offers[0].want and not refusal.offers[0].corrects:
            return Want(refusal.offers[0].want, rules)
        raise


@routes.get("/add")
def adding() -> Response:
    query, refusal = read(AddForm), None
    campaign, toolbar, head = open_campaign(query)
    rules = rules_of(campaign)
    try:
        want_in(query, rules)
    except Refusal as error:
        refusal = error
    saves = [each for each in entries_in(barracks()) if each.kind not in ("career", "damaged")]
    page = AddPage(
        toolbar=toolbar,
        head=head,
        query=query,
        refusal=refusal,
        saves=[each for each in saves if each.key != query.key][:MOST_LINES],
        here={person.id for person in campaign.everyone()},
        choices=unit_choices(rules),
        new_unit=UnitQuery(branch=rules.tables.heading.usual_branch),
    )
    return render(page)


def newcomers(form: AddForm, campaign: Campaign) -> list[Newcomer]:
    rules = stored_rules(campaign.rules)
    if upload := request.files.get("file"):
        return [read_bytes(upload.read(), printable((upload.filename or "save.json")[-200:]))]
    if form.save:
        return [barracks().open(key).saved for key in form.save]
    if form.size:
        asked = UnitQuery(
            size=form.size, branch=form.branch, experience=form.experience, veterans=form.veterans
        )
        return [roll(asked, rules)]
    if not (form.want or form.offer):
        raise MusterError("Say whom to bring in.", "want")
    if (want := want_in(form, rules)) is None:
        return [form.want]
    if form.tab == "fight.show" and want.conditions[-1] is VETERAN:
        # A veteran has handed in their weapons. Some wants, such as a pension, fit nobody else.
        with suppress(Refusal):
            want = Want(f"{want.text}, serving", rules, offer=False)
    count = whole_number(want.count or 1, 1, MOST_LINES, "The number wanted", "want")
    lives = RollSequence(
        want, rules, RollOptions(read_seed(None), None, tries=MOST_TRIES), time_limit()
    ).lives
    names, found = {fold(person.name) for person in campaign.everyone()}, list[Newcomer]()
    while len(found) < count:
        life = next(lives)
        # Chance may give a name that is taken. One that the want itself gave is refused instead.
        if fold(life.name) not in names or want.name:
            names.add(fold(life.name))
            found.append(add_note(life, form.want) if form.offer and form.want else life)
    return found


@routes.post("/add")
def add() -> Answer:
    form = read(AddForm)

    def added(campaign: Campaign) -> Change:
        who = newcomers(form, campaign)
        made = bring_in(campaign, who, form.side, form.player, form.name)
        if form.tab != "fight.show":
            return made
        ids = [
            each.id for entry in made.entries for each in entry.happenings if each.code == "added" and each.id
        ]
        return made._replace(saved=made.saved.replace(fight=[*campaign.fight, *ids]))

    try:
        change_campaign(form, added)
    except Refusal:
        # The want goes back to its box in an address, which can hold only so much.
        if len(form.want) > MOST_CHARACTERS:
            raise
        return form.replace(offer=None).go_to("people.adding")
    return after_change(form)


class SeatForm(KeptQuery):
    """`person` is the id of anyone in the campaign, or else "kept:" and the key of a save."""

    post: str = ""
    person: str = ""
    player: bool = False


class SeatingPage(ScreenPage, kw_only=True):
    """The choices of each list, by their heading and their value.

    Attributes:
        unfit: For the latest saves that no unit here would take, why not.
        takes: Whom the units do take.
    """

    template = "seating.html"
    query: SeatForm
    people: dict[str, dict[str, str]]
    posts: dict[str, dict[str, str]]
    unfit: list[str]
    takes: list[str]


TAKES = {"serving": "those who are still serving", "veteran": "veterans and outsiders", "marine": "Marines"}


def kind_taken(unit: Unit) -> str:
    return "marine" if unit.ruleset == MARINES else "veteran" if unit.veterans else "serving"


def seat_in_words(seat: Member | Vacancy) -> str:
    holder = title_of(seat) if isinstance(seat, Member) else "Vacant"
    return f"{seat.post} · {plain_role(seat.role)} · {holder}"


@routes.get("/seat")
def seating() -> Response:
    query = read(SeatForm)
    campaign, toolbar, head = open_campaign(query)
    units, here = campaign.all_units(), {person.id: person for person in campaign.everyone()}
    taken = list(dict.fromkeys(map(kind_taken, units)))
    fits = [*taken, "civilian"] if "veteran" in taken else taken
    saves = [each for each in entries_in(barracks()) if each.status and here.keys().isdisjoint(each.names)]
    states = STATES | {"marine": "is a Marine", "killed": "is dead", "discharged": "has been discharged"}

    unfit = [
        f"{each.title} {states.get(each.status, f'is {each.status}')}"
        for each in saves
        if each.status not in fits
    ]

    def choices(people: list[Member]) -> dict[str, str]:
        able = (each for each in people if any(can_serve(each, unit) for unit in units))
        return {each.id: " · ".join(filter(None, [title_of(each), each.post])) for each in able}

    if (called := here.get(query.person)) and called.left and (unit := campaign.unit_of(called)):
        query.post = query.post or f"{unit.name}:{called.post}"
    people = {
        "In no unit": choices([*campaign.people]),
        "From the barracks": {
            KEPT + each.key: " · ".join([each.title, *each.about]) for each in saves if each.status in fits
        },
        "Those who left": choices([*can_be_called_back(campaign).values()]),
    }
    page = SeatingPage(
        toolbar=toolbar,
        head=head,
        query=query,
        people=people | {f"In {unit.name}": choices([*unit.members]) for unit in units},
        posts={
            unit.name: {f"{unit.name}:{each.post}": seat_in_words(each) for each in unit.seats()}
            for unit in units
        },
        unfit=unfit[:3],
        takes=[TAKES[kind] for kind in taken],
    )
    return render(page)


@routes.post("/seat")
def seat_them() -> Answer:
    form = read(SeatForm)

    def seated(campaign: Campaign) -> Change:
        if not form.person.startswith(KEPT):
            return seat(campaign, form.post, form.person)
        person = barracks().open(form.person.removeprefix(KEPT)).saved
        if not isinstance(person, Member):
            raise MusterError("Only one soldier or Marine can be seated.", "person")
        is_here = any(each.id == person.id for each in campaign.everyone())
        return seat(campaign, form.post, person.id if is_here else person, form.player)

    change_campaign(form, seated)
    return after_change(form.replace(tab="people.show"))
