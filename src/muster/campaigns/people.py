"""Bringing people and units in: to a new campaign, or to one that is under way."""

import re
from collections.abc import Iterable
from itertools import count, islice

from msgspec import structs

from muster.arguments import read_name, read_seed, read_text
from muster.campaigns.copies import update
from muster.campaigns.draft import Changed, Draft, checked_campaign
from muster.campaigns.sides import change_side, read_side, side_meant, with_sides_renamed
from muster.errors import MusterError, printable, quoted
from muster.flavour.details import refresh_details
from muster.generate.replay import replay
from muster.model.campaign import OURS, Campaign, Unit
from muster.model.diary import DiaryEntry, Effect
from muster.model.document import Saved, each_of
from muster.model.life import Outsider
from muster.model.member import Member, effect_on, status_of
from muster.model.person import Details, id_from
from muster.model.record import FORMAT
from muster.model.secrets import AnySaved
from muster.rules.rulebook import Rules, rules_or_default, stored_rules
from muster.spelling import fold

MOST_PEOPLE = 20_000
LONGEST_LINE = 4000
# What is left of an age, a sum or a count of terms whose number could not be read.
UNREAD_FIGURE = r"(?i)(?:aged?|cr\.?|cash|pension)[ :=-]*[0-9][0-9,]*|[0-9]+ terms?"
Newcomer = Saved | str | Iterable[Saved]


def campaign(*saves: Newcomer, name: str | None = None, rules: Rules | None = None) -> Campaign:
    """Start a campaign, empty or with everyone in some saves on our side.

    Args:
        *saves: People, lists of them, units, campaigns or stat lines. The first with a calendar sets it.
        name: By default, that of its first unit.
        rules: The house rules that give its kit statistics, and that its outsiders' skills are known by.
            By default, those of the first save.

    Returns:
        The campaign. Each unit brings its diary and its purse.

    Raises:
        MusterError: Someone is there twice, or cannot be added.
    """
    items = newcomers(saves)
    first = next((item for item in items if not isinstance(item, str)), None)
    unit = next((item for item in items if isinstance(item, Campaign)), None)
    whole = Campaign(
        format=FORMAT,
        ruleset=first.ruleset if first else rules_or_default(rules).tables.heading.key,
        name=read_name(name) or (unit.name if unit else "The campaign"),
        # It rolls nothing, and only tells this campaign's history from another's.
        seed=read_seed(None),
        rules=first.rules if first and rules is None else rules_or_default(rules).house,
        years=unit.years if unit else 0,
        present=unit.present if unit else None,
    )
    if not items:
        return whole
    made = bring_in(whole, items)
    return made.saved.replace(diary=made.saved.diary[: -len(made.entries)])


def add(
    campaign: AnySaved, *who: Newcomer, side: str | None = None, player: bool = False, name: str | None = None
) -> AnySaved:
    """Bring people or units into a campaign. A later copy of someone who is there already updates them.

    Args:
        campaign: A unit or a campaign. It is not changed.
        *who: People, lists of them, units or campaigns. A text is a stat line, and gives an outsider.
        side: Ours by default. Another stays off handouts until it is revealed.
        player: Mark the people as players' characters.
        name: For one newcomer or one unit, the name to go by.

    Returns:
        The campaign as it is afterwards. Each newcomer's life so far ends in its present year.

    Raises:
        MusterError: A text is no stat line, a name is taken, or a copy cannot be joined to the one there.
    """
    return bring_in(campaign, who, side, player, name).saved


def newcomers(who: Iterable[Newcomer]) -> list[Saved | str]:
    items: list[Saved | str] = []
    for each in who:
        items += [each] if isinstance(each, str) else islice(each_of(each), MOST_PEOPLE + 1)
    return items


def bring_in(
    saved: AnySaved,
    who: Iterable[Newcomer],
    side: str | None = None,
    player: bool = False,
    name: str | None = None,
) -> Changed[AnySaved]:
    """Do as `add` does, and return what happened as well."""
    whole, items, name = checked_campaign(saved), newcomers(who), read_name(name)
    if not items or (name and items[1:]):
        raise MusterError("A name is for one newcomer at a time." if items else "Say whom to add.", "who")
    size = sum(len(item.everyone()) if isinstance(item, Campaign) else 1 for item in (whole, *items))
    if size > MOST_PEOPLE:
        raise MusterError(f"A campaign takes newcomers until it holds {MOST_PEOPLE:,} people.", "who")
    new_side = OURS if side is None else side_meant(whole, side)
    added = []
    for item in items:
        if isinstance(item, Campaign):
            whole, effects = merged(whole, item, new_side, name)
            added += effects
    draft = Draft(whole)
    draft.entry.happenings += added
    known = {person.id: person for person in draft.everyone}
    for item in items:
        if isinstance(item, Campaign):
            continue
        person = outsider(item, stored_rules(whole.rules), name) if isinstance(item, str) else item
        if person.id in known:
            update(draft, draft.get(known[person.id]), person)
            draft.put(draft.get(person).replace(player=True) if player else draft.get(person))
            if side is not None and new_side != draft.get(person).side:
                change_side(draft, [person], [], new_side)
            continue
        person = joining(
            draft, person.replace(name=name or person.name, player=person.player or player), new_side
        )
        known[person.id] = draft.keep(person, [effect_on(person, "added", new_side)])
    return draft.finish()


def outsider(text: str, rules: Rules, name: str | None = None) -> Outsider:
    """Someone from a stat line as it stands, whatever their career."""
    from muster.wants.lexicon import lexicon_of
    from muster.wants.stat_lines import parse_stat_line

    if len(text) > LONGEST_LINE:
        raise MusterError(
            f"A stat line may be {LONGEST_LINE:,} characters at most, not {len(text):,}.", "who"
        )
    text = printable(" ".join(text.split()))
    line = parse_stat_line(text, lexicon_of(rules.words))
    if line is None:
        raise MusterError(
            f'{quoted(text)} is no stat line, since it has no UPP. One reads like "Governor Ana Reyes 6789CB '
            'Age 52 Admin-3, Liaison-2".',
            "who",
        )
    name = name or line.name
    title = " ".join(filter(None, [line.rank, line.title])) or None
    if not (name or title or line.career):
        raise MusterError("This stat line has no name or title, so give the person a name.", "name")
    spelled = {fold(skill): skill for skill in rules.skills}
    for part in (*line.conditions, *(each.text for each in line.items)):
        if re.fullmatch(UNREAD_FIGURE, part):
            raise MusterError(f"The number in {quoted(part)} is out of range, or is given twice.", "who")
        if (found := re.fullmatch(r"(.+?)[ -]+[0-9]{2,}", part)) and fold(found[1]) in spelled:
            raise MusterError(f"A skill's level runs from 0 to 9, so {quoted(part)} cannot be read.", "who")
    skills: dict[str, int] = {}
    specialties: dict[str, str] = {}
    for skill in line.skills:
        key = spelled.get(fold(skill.name), skill.name)
        if key in skills and skill.specialty:
            key = f"{key} ({skill.specialty})"
        elif skill.specialty:
            specialties[key] = skill.specialty
        skills[key] = skill.level
    details = Details(specialties=specialties, kit=[each.text for each in line.items])
    if line.pronouns:
        details.pronouns, details.given = line.pronouns, ["pronouns"]
    details.given.append("kit")
    character = replay([], [], rules, name="-").character.replace(
        status="civilian", upp=line.upp, age=line.age or 0, rank=title if name else None, terms=line.terms or 0,
        skills=skills, cash=line.cash or 0, pension=line.pension or 0,
    )  # fmt: skip
    name = read_text(name or title or line.career, "name")
    career = ", ".join(filter(None, [line.career, *line.conditions]))
    return Outsider(
        format=FORMAT, ruleset=rules.tables.heading.key, name=name, seed=None, rules=rules.house, origin="stat line",
        _id=id_from(name, text), _details=details, character=character, dice=[], choices=[], _log=[], line=text,
        career=career,
    )  # fmt: skip


def redated(person: Member, present: int | None, among: Iterable[Member] = ()) -> Member:
    """The person, with their life so far ending in that calendar year. They take on the history of those years."""
    details = person.details
    if present is None or details is None or details.present is None:
        return person
    last_year = present - person.state.years
    shift = last_year - details.present
    if not shift:
        return person
    if person.player:
        # A player knows their character's battles by name, so only the dates move.
        actions = [structs.replace(each, date=each.date + shift) for each in details.actions]
        return person.replace(details=details.replace(present=last_year, actions=actions))
    return refresh_details(person, person, stored_rules(person.rules), among, last_year)


def joining(draft: Draft, person: Member, side: str) -> Member:
    """A copy of someone from outside, as they come into the campaign."""
    if status_of(person) == "unfinished":
        raise MusterError(
            f"{printable(person.name)} is still being played. Finish or stop that career first.", "who"
        )
    draft.check_name(person)
    if draft.field("present") is None and not isinstance(draft.campaign, Unit) and person.details:
        draft.entry.date = draft.fields["present"] = person.details.present
    person = redated(
        person.alone().without_diary().replace(side=side), draft.field("present"), draft.everyone
    )
    draft.everyone.append(person)
    return person


def merged(whole: Campaign, other: Campaign, side: str, name: str | None) -> tuple[Campaign, list[Effect]]:
    """A campaign with another's units and people. That one's own side becomes `side`, and its diary our past."""
    ids = {person.id for person in whole.everyone()}
    if twin := next((person for person in other.everyone() if person.id in ids), None):
        raise MusterError(
            f"{printable(twin.name)} of {printable(other.name)} is in the campaign already. "
            "People are updated one at a time, each from a save of their own.",
            "who",
        )
    present = other.present if whole.present is None and not isinstance(whole, Unit) else whole.present
    shift = 0 if present is None or other.present is None else present - other.present
    # Its entries go before the first night, unless they are the first that there are.
    start = sum(not entry.night for entry in whole.diary)
    sides = {each: read_side(whole, each) if each else side for each in other.sides()}

    def dated(date: int | None) -> int | None:
        return None if date is None else date + shift

    def arriving(person: Member) -> Member:
        if shift and person.details and person.details.present is not None:
            person = redated(person, person.details.present + person.state.years + shift)
        person = person.with_each_effect(
            lambda each: each.replace(
                entry=None if each.entry is None else each.entry + start, date=dated(each.date)
            )
        )
        left = person.left and structs.replace(person.left, date=dated(person.left.date))
        return person.replace(side=sides.get(person.side, person.side), left=left)

    def moved_on(effect: Effect) -> Effect:
        if effect.entry is None or effect.entry < start:
            return effect
        return effect.replace(entry=effect.entry + len(other.diary))

    whole = whole.with_everyone(lambda person: person.with_each_effect(moved_on))
    other = other.with_everyone(arriving)
    units, names = list(whole.all_units()), {}
    for unit in other.all_units():
        first, taken = name or unit.name, {fold(each.name) for each in units}
        numbered = (f"{first} {number}" if number > 1 else first for number in count(1))
        new = names[unit.name] = next(each for each in numbered if fold(each) not in taken)
        units.append(
            unit.renamed(new).replace(
                side=sides[unit.side], present=dated(unit.present), units=[], people=[], diary=[], purse=0,
                revealed=[], open_to_players=False, fight=[],
            )
        )  # fmt: skip

    def as_our_past(entry: DiaryEntry) -> DiaryEntry:
        entry = with_sides_renamed(entry, sides).replace(date=dated(entry.date))
        if whole.everyone() and entry.assignment and entry.strength is not None:
            entry.unit = names.get(entry.unit) or next(iter(names.values()), "")
        if whole.diary:
            text = "\n".join(filter(None, [entry.title, entry.text]))
            return entry.replace(night=0, title="", when="", text=text)
        return entry

    is_ours = side == OURS
    revealed = [sides.get(each, each) for each in other.revealed if is_ours]
    notes = [whole.notes, "" if isinstance(other, Unit) else other.notes]
    result = whole.with_units(units).replace(
        present=present,
        purse=whole.purse + other.purse * is_ours,
        notes="\n".join(filter(None, notes)),
        revealed=list(dict.fromkeys([*whole.revealed, *revealed])),
        people=[*whole.people, *other.people],
        diary=[*whole.diary[:start], *map(as_our_past, other.diary), *whole.diary[start:]],
    )
    arrived = units[len(whole.all_units()) :]
    effects = [Effect("added", name=unit.name, what=unit.side, side=unit.side) for unit in arrived]
    effects += [effect_on(person, "added", person.side) for person in other.people]
    if other.purse and is_ours:
        effects.append(Effect("purse", amount=other.purse, level=result.purse))
    return result, effects or [Effect("added", name=other.name, what=side, side=side)]
