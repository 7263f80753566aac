"""A fight: who is in it, what they fight with, and taking and healing their points."""

from flask import Blueprint, Response
from msgspec import Struct

from muster.campaigns.account import rules_of
from muster.campaigns.draft import checked_campaign
from muster.campaigns.edits import Edit, apply_edit
from muster.english import plural
from muster.errors import MusterError, printable
from muster.model.campaign import Campaign
from muster.model.document import Saved
from muster.model.marine import Marine, best_first
from muster.model.member import Member, is_present, profile, status_of
from muster.render.fight import Fighter, fighter
from muster.render.sheet_parts import Skill
from muster.storage.undoable_changes import Change, Rewrite
from muster.web.kept_saves import KeptQuery, after_change, change, change_campaign
from muster.web.page import Answer, if_unchanged, read, read_number, render
from muster.web.roster_links import MOST_LINES, ChainLine
from muster.web.screen import OUR_SIDE, ScreenPage, lines_of, open_campaign

routes = Blueprint("fight", __name__)

MOST_OFFERED = 24
MOST_LOOSE = 10
MOST_POINTS = 999


class FightForm(KeptQuery):
    """`tick` has people or groups to bring in, and a `join` button has several ids. `end` takes everyone out."""

    tick: list[str] = []
    join: str = ""
    end: bool = False


class PointsForm(KeptQuery):
    """`place_of` is someone's id, a space and one of their places. The `do` button's amount is typed if it has none."""

    place_of: str = ""
    do: str = ""
    amount: str | None = None


class Card(Struct):
    line: ChainLine
    fighter: Fighter
    skills: list[str]


class Side(Struct):
    """`killed` has the names of those who have died in this fight."""

    name: str
    cards: list[Card]
    killed: list[str]


class FightPage(ScreenPage, kw_only=True):
    """`offers` are the ids of those who could join it, under the name of their group."""

    template = "fight.html"
    sides: list[Side]
    offers: list[tuple[str, list[str]]]


def side_of(side: str, campaign: Campaign, place: KeptQuery) -> Side:
    people, rules, cards = [each for each in campaign.fighting() if each.side == side], rules_of(campaign), []
    for person, line in zip(people, lines_of(people, campaign, place), strict=True):
        skills = best_first(profile(person).skills).items()
        words = [str(Skill(*each, percent=isinstance(person, Marine))) for each in skills]
        cards.append(Card(line, fighter(person, rules), words))
    fought = (each for each in campaign.everyone() if each.id in campaign.fight and each.side == side)
    return Side(
        side or OUR_SIDE, cards, [printable(each.name) for each in fought if status_of(each) == "dead"]
    )


def offers_in(campaign: Campaign) -> list[tuple[str, list[str]]]:
    sides = {side: [each for each in campaign.people if each.side == side] for side in campaign.sides()}
    groups: list[tuple[str, list[Member]]] = [
        ("The players", [person for person in campaign.active() if person.player]),
        *((unit.name, [*unit.members]) for unit in campaign.all_units()),
        *((side, people) for side, people in sides.items() if side and people[1:]),
        *((person.name, [person]) for person in reversed(campaign.people[-MOST_LOOSE:]) if not person.player),
    ]
    for unit in campaign.all_units():
        for element in sorted(unit.organisation[1:], key=lambda each: each.leader.count("."))[:MOST_OFFERED]:
            name = f"{unit.name}: {element.designation}" if campaign.all_units()[1:] else element.designation
            path = element.leader.rpartition(".")[0]
            groups.append((name, [each for each in unit.members if (each.post or "").startswith(f"{path}.")]))
    offers = [
        (printable(name), [each.id for each in people if is_present(each) and each.id not in campaign.fight])
        for name, people in groups
        if len(people) <= MOST_LINES
    ]
    return [offer for offer in offers if offer[1]][:MOST_OFFERED]


@routes.get("/fight")
def show() -> Response:
    query = read(KeptQuery)
    campaign, toolbar, head = open_campaign(query)
    if unchanged := if_unchanged(toolbar.revision):
        return unchanged
    toolbar.downloads.prefer("fight")
    sides = [side_of(side, campaign, query) for side in campaign.sides()]
    sides = [side for side in sides if side.cards or side.killed]
    return render(FightPage(toolbar=toolbar, head=head, sides=sides, offers=offers_in(campaign)))


@routes.post("/fight")
def choose() -> Answer:
    form = read(FightForm)

    def chosen(campaign: Campaign) -> Change:
        if form.end:
            return Rewrite(campaign.replace(fight=[]), "Ended the fight")
        asked = [person for who in (*form.tick, *form.join.split()) for person in campaign.select(who)]
        people = list({person.id: person for person in asked if is_present(person)}.values())
        if not people:
            raise MusterError("Only those who are present can fight. Tick at least one.")
        made = campaign.replace(fight=list(dict.fromkeys([*campaign.fight, *(each.id for each in people)])))
        if (count := len(made.fighting())) > MOST_LINES:
            raise MusterError(f"A fight holds {MOST_LINES} at most, and that would make {count:,}.")
        names = plural(len(people), "person", "people") if people[1:] else people[0].name
        return Rewrite(made, printable(f"Brought {names} into the fight"))

    change_campaign(form, chosen)
    return after_change(form.replace(tab="fight.show", who=None, under=None, part=None))


@routes.post("/fight/points")
def points() -> Answer:
    form = read(PointsForm)
    (who, _, place), (do, _, amount) = form.place_of.partition(" "), form.do.partition(" ")

    def changed(saved: Saved) -> Change:
        if do == "leave":
            campaign = checked_campaign(saved)
            fight = [each for each in campaign.fight if each != who]
            label = printable(f"Took {campaign.find(who).name} out of the fight")
            return Rewrite(campaign.replace(fight=fight), label)
        if do in ("killed", "wounded"):
            return apply_edit(saved, [who], Edit().replace(**{do: True}))
        points = amount or read_number(form.amount or "", 1, MOST_POINTS, "The number of points", "amount")
        text = [f"{place}={points}"]
        return apply_edit(saved, [who], Edit(heal=text) if do == "heal" else Edit(hurt=text))

    change(form, changed)
    return after_change(form)
