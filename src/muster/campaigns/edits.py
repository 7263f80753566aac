"""What a referee can record with one edit, and making it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from muster.arguments import read_text, whole_number
from muster.campaigns.draft import Changed, Draft
from muster.campaigns.effects import apply, change_purse, obstacle
from muster.campaigns.gains import Intent, read_gain, read_points, read_spending, read_typed, with_points
from muster.campaigns.sides import change_side, erase, read_side, rename_side, side_meant
from muster.english import listed, plural
from muster.errors import MusterError, printable, quoted
from muster.flavour.actions import setting_of
from muster.flavour.fields import ALL, HELP, add_note, edit_detail, is_redraw, read_notes, redraw_detail
from muster.generate.order_parser import MOST_WHY
from muster.model.campaign import OURS, Campaign, Group, Unit
from muster.model.diary import ABSENCES, CAPTURED, CASH, DISMISSED, Effect, EffectCode
from muster.model.life import MOST_AMOUNT, Life
from muster.model.marine import Marine, percentages
from muster.model.member import Member, effect_on, is_present, people_named, profile
from muster.model.person import COMPANY
from muster.model.record import Data
from muster.model.secrets import AnySaved
from muster.rules.rulebook import stored_rules
from muster.spelling import fold, one_of

MOST_AT_ONCE = 5000
MOST_TIMES = 20
MOST_ITEMS = 100
PURSE = "purse"


def about(text: str, value: str | None = None) -> Meta:
    """What a field does, and a word for its value. The command line makes its options from these."""
    return Meta(description=text, title=value)


class Edit(Data, kw_only=True):
    """What happened to one person, or alike to several."""

    hurt: Annotated[
        Sequence[str], about("Take points for now, down to 0: END=4, or a Marine's Torso=9.", "PLACE=N")
    ] = ()
    heal: Annotated[
        Sequence[str], about("Give points back: END=2, END for all of it, or all.", "PLACE=N")
    ] = ()
    wounded: Annotated[bool | int, about("They took a wound that goes on the record.")] = 0
    killed: Annotated[bool, about("They died.")] = False
    spared: Annotated[bool, about("They died in the last year or since, but it was only a wound.")] = False
    missing: Annotated[bool, about("They are lost, until they return.")] = False
    captured: Annotated[bool, about("They are prisoners, until they return.")] = False
    away: Annotated[
        str | None, about("They are in hospital, on leave or the like, until they return.", "REASON")
    ] = None
    returned: Annotated[bool, about("They were missing, captured or away, and are back.")] = False
    promote: Annotated[bool | int, about("One grade up.")] = 0
    demote: Annotated[bool | int, about("One grade down.")] = 0
    reduce: Annotated[bool, about("Reduce them to the ranks.")] = False
    commission: Annotated[bool, about("Make them an officer.")] = False
    transfer: Annotated[str | None, about("They join another branch.", "BRANCH")] = None
    discharge: Annotated[bool, about("They muster out now.")] = False
    dismiss: Annotated[bool, about("They are put out of the service, with no benefits or pension.")] = False
    gain: Annotated[
        Sequence[str],
        about(
            "A skill, characteristic, medal, sum or item: Recon+1, Pilot+0, STR-1, cash-500, Medkit.",
            "WHAT",
        ),
    ] = ()
    spend: Annotated[
        Sequence[str],
        about(
            'Set a Marine\'s skill with their points: Medicine=40, or "Firearms (Shotgun)=10". '
            "none takes all back, and rest spends what is left to suit the post.",
            "SKILL=N",
        ),
    ] = ()
    lose: Annotated[Sequence[str], about("An item, or the whole of a skill.", "WHAT")] = ()
    give: Annotated[
        Sequence[str], about("Hand over an item, a sum such as Cr500, or a level of a skill.", "WHAT")
    ] = ()
    to: Annotated[str | None, about("Whom it is handed to, or the purse.", "WHO")] = None
    pay: Annotated[int | None, about("Pay each of them from the purse.", "AMOUNT")] = None
    side: Annotated[
        str | None, about('Move people or a unit to a side, which may be new, or "ours".', "NAME")
    ] = None
    remove: Annotated[bool, about("Take out people or a unit that were added by mistake.")] = False
    replacements: Annotated[bool, about("Fill the empty posts now.")] = False
    why: Annotated[str | None, about("The reason, for the service record and the diary.", "TEXT")] = None
    name: Annotated[str | None, about("Rename a person, a unit or a side, or else the campaign.", "NAME")] = (
        None
    )
    note: Annotated[
        str | None,
        about("Add a line to your secret notes on a person or a unit, or else the campaign.", "TEXT"),
    ] = None
    details: Annotated[Sequence[str], about(HELP, "KEY=VALUE")] = ()
    player: Annotated[bool | None, about("A player runs them, so the dice leave them alone.")] = None
    irregular: Annotated[bool | None, about("Show them, or a unit, without ranks and medals.")] = None
    reveal: Annotated[bool | None, about("Let handouts show a side.")] = None
    open_to_players: Annotated[bool | None, about("Show the campaign on the players' link.")] = None
    leave_empty: Annotated[
        bool, about("Send no replacements. An edit sends none unless they are asked for.")
    ] = False
    author: Annotated[str | None, about("The player who makes this change, for the diary.", "NAME")] = None

    def given(self, *keys: str) -> list[str]:
        """Those of these fields that are not left at their defaults."""
        return [key for key in keys if getattr(self, key) not in (None, [], getattr(NO_EDIT, key))]


NO_EDIT = Edit()

# The fields that change a person's story, in the order that they are applied, with the effect of each.
DEEDS: dict[str, EffectCode] = {
    "spared": "spared", "returned": "returned", "wounded": "wounded", "spend": "spent", "gain": "gained",
    "lose": "gained", "give": "item", "pay": "paid", "hurt": "hurt", "heal": "healed",
    "commission": "commissioned", "promote": "promoted", "demote": "demoted", "reduce": "reduced",
    "transfer": "transferred", "missing": "missing",
    "captured": "missing", "away": "away", "discharge": "discharged", "dismiss": "discharged", "killed": "killed",
}  # fmt: skip
PAPERWORK = ("name", "note", "details", "player", "irregular")
OTHERS = ("side", "remove", "replacements", "reveal", "open_to_players")
OPPOSITES = (
    ("killed", "missing", "captured", "away", "discharge", "dismiss"),
    ("killed", "spared"),
    ("missing", "captured", "away", "returned"),
    ("promote", "demote", "reduce"),
    ("replacements", "leave_empty"),
)


def edit(saved: AnySaved, *who: str, **changes: object) -> AnySaved:
    """Record what happened at the table. A leader's post that this empties is filled at once.

    Args:
        saved: A person, a unit or a campaign. It is not changed.
        *who: Each person that it happened to, by post or name; or "all", a side, a unit or a sub-unit, for
            everyone present in it. With nobody, the edit is to the campaign itself, and `pay` is for "all".
        **changes: Any of these. One that takes a list takes a single text too.
            `hurt`, `heal`: A list, such as "END=4". `heal` also takes "all".
            `killed`, `spared`, `missing`, `captured`, `returned`, `discharge`, `dismiss`, `reduce`,
            `commission`: True if that happened. `away`: The reason, such as "in hospital".
            `wounded`, `promote`, `demote`: True, or how many times. `transfer`: A branch to join.
            `gain`: A list, such as "Recon+1", "STR-1", "cash-500" or "Medkit". Cash for nobody goes to
            the purse. `lose`: Items or whole skills. `give`: What is handed `to` someone, or to "purse".
            `spend`: For a Marine, a list such as "Medicine=40" or "Firearms (Shotgun)=10". "none" takes
            every point back, and "rest" spends those that are left to suit the post.
            `pay`: Credits for each, from the purse.
            `side`: Their new side. `remove`: True to take them out. `replacements`: True to fill empty posts.
            `why`: The reason for all of those. `author`: The player who makes the change.
            `name`: A new name. `note`: A line to add to the referee's secret notes.
            `details`: A list, such as "callsign=Magpie" or "hook=redraw".
            `player`, `irregular`, `reveal` (for a side), `open_to_players`: True or False.

    Returns:
        The person, the unit or the campaign as it is afterwards.

    Raises:
        MusterError: Someone is not found, or any part of the edit is not possible for one of them.
    """
    return apply_edit(saved, who, edit_from(changes)).saved


def edit_from(changes: Mapping[str, object]) -> Edit:
    """An edit from a function's keyword arguments."""
    given = dict(changes)
    for key, value in changes.items():
        one_of(key, Edit.__struct_fields__, "edit")
        if isinstance(value, str) and getattr(NO_EDIT, key, None) == ():
            given[key] = [value]
    try:
        return msgspec.convert(given, Edit)
    except msgspec.ValidationError as error:
        raise MusterError(f"This edit is not valid: {printable(str(error).replace('$.', ''))}.") from None


def read_reason(text: str | None, field: str = "why") -> str:
    why = printable(" ".join((text or "").split()))
    if len(why) > MOST_WHY:
        raise MusterError(f"A reason may be {MOST_WHY} characters at most, not {len(why):,}.", field)
    return why


def checked_edit(edit: Edit) -> Edit:
    """The edit with its texts tidied, unless it says nothing or contradicts itself."""
    given = edit.given(*DEEDS, *PAPERWORK, *OTHERS)
    if not given:
        raise MusterError("Say what happened.", "edit")
    for group in OPPOSITES:
        both = edit.given(*group)
        if len(both) > 1:
            raise MusterError(f'One edit cannot be both "{both[0]}" and "{both[1]}".', both[1])
    if edit.remove and (given != ["remove"] or edit.why):
        raise MusterError(
            "Taking someone out leaves no trace of them, so it goes with nothing else.", "remove"
        )
    for key in ("wounded", "promote", "demote"):
        whole_number(int(getattr(edit, key)), 0, MOST_TIMES, f'The number of times for "{key}"', key)
    if edit.pay is not None:
        whole_number(edit.pay, 1, MOST_AMOUNT, "The pay", "pay")
    if bool(edit.give) != (edit.to is not None):
        raise MusterError("To hand something over, say both what it is and whom it goes to.", "to")
    lists = (edit.gain, edit.lose, edit.give, edit.hurt, edit.heal, edit.details, edit.spend)
    if sum(map(len, lists)) > MOST_ITEMS:
        raise MusterError(f"One edit takes {MOST_ITEMS} gains, hurts and details at most.", "gain")
    keys = detail_keys(edit)
    for key in keys:
        if (times := [*map(fold, keys)].count(fold(key))) > 1:
            raise MusterError(
                f"The detail {quoted(key)} is given {times} times, but it takes one value.", "detail"
            )
    if edit.note is not None and not edit.note.strip():
        raise MusterError('A note needs some text. To clear the notes, set the detail "notes=".', "note")
    why, away = read_reason(edit.why), None if edit.away is None else read_reason(edit.away, "away")
    if away == "":
        raise MusterError('Say where they are, as in "in hospital" or "on leave".', "away")
    if why and not (edit.reveal or edit.given(*DEEDS, "side", "replacements")):
        raise MusterError(
            "A reason goes with something that happened. Other text is a note, or an entry.", "why"
        )
    author = None if edit.author is None else read_text(edit.author, "name")
    return edit.replace(why=why, away=away, author=author)


def detail_keys(edit: Edit) -> list[str]:
    return [detail.partition("=")[0] for detail in edit.details]


def apply_edit(saved: AnySaved, who: Sequence[str], edit: Edit) -> Changed[AnySaved]:
    """Do as `edit` does, and return what happened as well."""
    edit = checked_edit(edit)
    draft = Draft(saved, edit.why or "", edit.author or "")
    if len(who) > MOST_AT_ONCE:
        raise MusterError(f"One edit takes {MOST_AT_ONCE:,} people at most.", "who")
    if edit.open_to_players is not None:
        if who or draft.is_alone:
            raise MusterError("Only a whole unit or campaign is opened to the players.", "open_to_players")
        draft.fields["open_to_players"] = edit.open_to_players
        draft.done.append(f"{'opened' if edit.open_to_players else 'closed'} the campaign to the players")
    named, groups = people_meant(draft, who, edit)
    if not who and not draft.is_alone:
        edit_campaign(draft, edit)
        # The rest of it is for our side's people.
        edit = Edit(pay=edit.pay, replacements=edit.replacements)
        groups = [Group("all", OURS, [each for each in draft.everyone if each.side == OURS])]
    elif edit.reveal is not None and (named or any(group.kind not in ("side", "unit") for group in groups)):
        raise MusterError(
            "A whole side is revealed or hidden, so name one. A person can change sides.", "reveal"
        )
    if edit.name is not None and len(named) + len(groups) > 1:
        raise MusterError("A name is for one person at a time.", "name")
    do_paperwork(draft, named, edit)
    for group in groups if who else ():
        edit_group(draft, group, edit)
    people = list({each.id: each for each in [*named, *members_of(groups, edit)]}.values())
    apply_deeds(draft, people, edit)
    if edit.pay:
        record_unpaid(draft, people, groups)
    move_people(draft, named, groups, edit)
    if edit.replacements:
        send_replacements(draft, named, groups)
    return draft.finish()


def people_meant(draft: Draft, who: Sequence[str], edit: Edit) -> tuple[list[Member], list[Group]]:
    """Those who are named one by one, and the groups."""
    campaign = draft.campaign
    for text in who:
        if not isinstance(text, str):
            raise MusterError(f"Name someone by their post or their name, not {quoted(text)}.", "who")
    if draft.is_alone:
        [person] = campaign.people
        only = f"This save holds only {printable(person.name)}"
        for text in who:
            if text not in (person.id, person.post, ALL) and not people_named(text, [person]):
                raise MusterError(f"{only}, not {quoted(text)}.", "who")
        if edit.given("side", "remove", "replacements"):
            raise MusterError(f"{only}, and no sides or posts.", "campaign")
        return [person], []
    by_id, named, groups = {person.id: person for person in draft.everyone}, {}, []
    for text in who:
        if text not in by_id and (group := campaign.group(text)):
            groups.append(group)
        else:
            person = by_id.get(text) or person_meant(campaign, text, edit)
            named[person.id] = person
    return list(named.values()), groups


def person_meant(campaign: Campaign, who: str, edit: Edit) -> Member:
    """A post means its holder, but only the last to fall in it, or to leave it, can be spared or return."""
    if (edit.spared or edit.returned) and (place := campaign.locate(who)):
        ways = ("killed",) if edit.spared else ABSENCES
        for person in reversed(place[0].former):
            if person.post == place[1] and person.left and person.left.why in ways:
                return person
    if fold(who) == PURSE:
        raise MusterError("To give someone money from the purse, name them and pay them.", "who")
    return campaign.find(who)


def members_of(groups: list[Group], edit: Edit) -> Iterator[Member]:
    """Everyone present, or else those who can be spared or return."""
    back: EffectCode | None = "spared" if edit.spared else "returned" if edit.returned else None
    for group in groups:
        people = [each for each in group.people if (not obstacle(each, back) if back else is_present(each))]
        if not people and edit.given(*DEEDS):
            raise MusterError(f"That fits nobody in {quoted(group.name or ALL)}.", "who")
        yield from people


def apply_deeds(draft: Draft, people: list[Member], edit: Edit) -> None:
    wages, deeds = (edit.pay or 0) * len(people), edit.given(*DEEDS)
    if draft.field("purse") < wages:
        # This is refused, before anyone's life is lived again.
        change_purse(draft, -wages)
    for person in people:
        for key in deeds:
            if key == "give":
                for text in edit.give:
                    hand_over(draft, person, text, edit.to or "")
            elif key == "spend":
                spend(draft, person, edit.spend)
            else:
                for intent in intents(draft, person, key, getattr(edit, key)):
                    apply(draft, person, *intent)
    if edit.pay:
        change_purse(draft, -wages)
    if edit.spared or edit.returned:
        for person in people:
            draft.reinstate(draft.get(person))


def record_unpaid(draft: Draft, paid: list[Member], groups: list[Group]) -> None:
    absent = {each.id: each for group in groups for each in group.people if each.fate in ABSENCES}
    for person in absent.values():
        if not any(each.id == person.id for each in paid):
            draft.record(effect_on(person, "unpaid"))


def intents(draft: Draft, person: Member, key: str, value: Any) -> Iterator[Intent]:
    """Each is read once the one before it has been applied."""
    code = DEEDS[key]
    if key in ("hurt", "heal"):
        for text in value:
            yield from read_points(draft.get(person), text, code)
    elif key in ("gain", "lose"):
        for text in value:
            intent = read_gain(draft.get(person), text, losing=key == "lose")
            if intent.code == "wounded":
                yield from [Intent("wounded")] * min(intent.amount, MOST_TIMES)
            else:
                yield intent
    elif key == "pay":
        yield Intent(code, CASH, value)
    elif isinstance(value, str):
        yield Intent(code, value)
    else:
        yield from [Intent(code, {"captured": CAPTURED, "dismiss": DISMISSED}.get(key, ""))] * int(value)


def spend(draft: Draft, person: Member, texts: Sequence[str]) -> None:
    person = draft.get(person)
    if not isinstance(person, Marine):
        raise MusterError(f"{printable(person.name)} is not a Marine, and so has no skill points.", "spend")
    person = with_points(person)
    skills = read_spending(person, texts)
    draft.put(person)
    apply(draft, person, "spent", percentages(skills), sum(skills.values()), skills=skills)


def hand_over(draft: Draft, giver: Member, text: str, to: str) -> None:
    typed, giver = read_typed(text), draft.get(giver)
    code, what, amount = read_gain(giver, text, losing=True)
    if what == CASH and amount != -abs(typed.amount or 0):
        raise MusterError(f"{printable(giver.name)} has only Cr{-amount:,}.", "give")
    if fold(to) == PURSE and what == CASH:
        apply(draft, giver, code, what, amount, f"the {PURSE}")
        change_purse(draft, -amount)
        return
    if what != CASH and code != "item" and what not in profile(giver).skills:
        raise MusterError(f"Only an item, a sum or a skill can be handed over, not {quoted(text)}.", "give")
    taker = draft.get(draft.campaign.find(to))
    if taker.id == giver.id:
        raise MusterError(f"{printable(giver.name)} would be both the giver and the taker.", "to")
    as_gain = (
        f"item:{what} x{-amount}" if code == "item" else f"{'' if what == CASH else 'skill:'}{what}+{-amount}"
    )
    apply(draft, giver, code, what, amount, taker.name)
    apply(draft, taker, *read_gain(taker, as_gain), giver.name)


def do_paperwork(draft: Draft, people: list[Member], edit: Edit) -> None:
    if people and edit.given(*PAPERWORK):
        for person in people:
            draft.put(with_paperwork(draft, draft.get(person), edit))
        draft.done += paperwork_done(people, edit)


def with_paperwork(draft: Draft, person: Member, edit: Edit) -> Member:
    if edit.name is not None and (name := read_text(edit.name, "name")) != person.name:
        person = person.replace(name=name)
        draft.check_name(person)
    for key in edit.given("player", "irregular"):
        person = person.replace(**{key: getattr(edit, key)})
    for detail in edit.details:
        present = person.left.date if person.left else draft.campaign.present
        if present is not None and not person.left:
            present -= person.state.years
        person = edit_detail(person, detail, stored_rules(person.rules), draft.everyone, present)
    return person if edit.note is None else add_note(person, edit.note)


def paperwork_done(people: list[Member], edit: Edit) -> list[str]:
    """`people` are as they were before it."""
    keys = listed(list(dict.fromkeys(key.strip().lower() for key in detail_keys(edit))), "and")
    names = (
        listed([each.name for each in people], "and") if len(people) < 4 else plural(len(people), "member")
    )
    done = {
        "name": f"renamed {names} to {(edit.name or '').strip()}",
        "note": f"added a note on {names}",
        "details": f"changed the details of {names} ({keys})",
        "player": f"marked {names} as {'' if edit.player else 'no longer '}a player's",
        "irregular": f"marked {names} as {'' if edit.irregular else 'no longer '}irregular",
    }
    return [done[key] for key in edit.given(*PAPERWORK)]


def edit_campaign(draft: Draft, edit: Edit) -> None:
    """Make an edit that names nobody."""
    campaign = draft.campaign
    sums = [read_typed(text) for text in edit.gain]
    is_personal = set(edit.given(*DEEDS, "player", "side", "remove", "reveal")) - {"gain", "pay"}
    if is_personal or any(typed.what != CASH or not typed.amount for typed in sums):
        raise MusterError('Say who: a post such as "leader", a name, a side, or "all".', "who")
    for typed in sums:
        change_purse(draft, typed.amount or 0)
    if isinstance(campaign, Unit):
        edit_unit(draft, 0, edit)
    elif edit.irregular is not None:
        raise MusterError("Say who is irregular: a unit, or a person.", "who")
    else:
        draft.fields |= names_and_notes(draft, campaign, edit)


def names_and_notes(draft: Draft, record: Campaign, edit: Edit) -> dict[str, Any]:
    """The new fields of a unit or a campaign."""
    fields: dict[str, Any] = {}
    noun = "unit" if isinstance(record, Unit) else "campaign"
    if edit.name is not None:
        fields["name"] = read_text(edit.name, "name")
        draft.done.append(f"renamed the {noun} to {fields['name']}")
    for key, _, value in (detail.partition("=") for detail in edit.details):
        if fold(key) == "notes":
            fields["notes"] = read_notes(value)
            draft.done.append(f"changed the notes on {record.name}")
        elif not (isinstance(record, Unit) and fold(key) == ALL and is_redraw(value)):
            raise MusterError(
                f'A {noun} has only notes, so say whose details: a post such as "leader", or a name.', "who"
            )
    if edit.note is not None:
        fields["notes"] = read_notes(f"{fields.get('notes', record.notes)}\n{edit.note}")
        draft.done.append(f"added a note on {record.name}")
    return fields


def edit_unit(draft: Draft, at: int, edit: Edit) -> None:
    unit = draft.units[at]
    fields = names_and_notes(draft, unit, edit)
    if name := fields.get("name"):
        if any(fold(other.name) == fold(name) for other in draft.units if other is not unit):
            raise MusterError(f"Another unit is already named {quoted(name)}.", "name")
        fields["organisation"] = unit.renamed(name).organisation
        draft.diary = [each.replace(unit=name) if each.unit == unit.name else each for each in draft.diary]
    if edit.irregular is not None:
        fields["irregular"] = edit.irregular
        for person in unit.served():
            draft.put(draft.get(person).replace(irregular=edit.irregular))
        draft.done.append(f"marked {unit.name} as {'' if edit.irregular else 'no longer '}irregular")
    if ALL in map(fold, detail_keys(edit)):
        # A bare unit gains a calendar as well, which began in the setting's present year.
        rules, drawn = stored_rules(unit.rules), list[Member]()
        known = draft.campaign.present
        fields["present"] = setting_of(rules).present_year + unit.years if known is None else known
        draft.fields["present"] = fields["present"]
        for member in map(draft.get, unit.members):
            drawn.append(
                redraw_detail(member, ALL, rules, drawn[-COMPANY:], fields["present"] - member.state.years)
            )
            draft.put(drawn[-1])
        draft.done.append("drew every member's details")
    draft.change_unit(at, **fields)


def edit_group(draft: Draft, group: Group, edit: Edit) -> None:
    """The paperwork of a unit or a side is its own. The rest is for each who is present in it."""
    side = group.unit.side if group.unit else group.name
    if edit.reveal is not None:
        if side == OURS:
            raise MusterError("Our own side is never hidden.", "reveal")
        if edit.reveal and side not in draft.field("revealed"):
            draft.record(Effect("revealed", what=side, side=side))
        else:
            draft.done.append(f"{'revealed' if edit.reveal else 'hid'} {side}")
        others = [each for each in draft.field("revealed") if each != side]
        draft.fields["revealed"] = [*others, side] if edit.reveal else others
    if group.kind == "unit" and group.unit:
        edit_unit(draft, draft.place_of(group.unit), edit)
        edit = Edit(player=edit.player)
    elif edit.name is not None and group.kind != "side":
        raise MusterError("A name is for one person, one unit or another side.", "name")
    do_paperwork(draft, list(filter(is_present, group.people)), edit.replace(name=None))


def move_people(draft: Draft, named: list[Member], groups: list[Group], edit: Edit) -> None:
    """Take people out, move them to another side, or rename a side."""
    if edit.name is not None and groups and groups[0].kind == "side":
        side = read_side(draft.campaign, edit.name)
        if side in draft.campaign.sides() and side != groups[0].name:
            raise MusterError(f"There is already a side named {quoted(edit.name)}.", "name")
        rename_side(draft, groups[0], read_text(edit.name, "name"))
        draft.done.append(f"renamed {groups[0].name} to {edit.name.strip()}")
    if edit.side is not None:
        change_side(draft, named, groups, side_meant(draft.campaign, edit.side))
    if edit.remove:
        erase(draft, named, groups)
        draft.done.append(f"took out {listed([each.name or ALL for each in (*named, *groups)], 'and')}")


def send_replacements(draft: Draft, named: list[Member], groups: list[Group]) -> None:
    """To each unit that anyone named is or was in."""
    people = [*named, *(person for group in groups for person in group.people)]
    places = {draft.homes[person.id] for person in people if person.id in draft.homes}
    seatings = {at: draft.seating(at) for at in sorted(places)}
    gaps = [at for at, seating in seatings.items() if len(seating.holders) < len(seating.chain.posts)]
    if not gaps:
        raise MusterError("No post is empty, so no replacements are needed.", "replacements")
    for at in gaps:
        draft.settle(at, draft.depot(at), "refill")


def edits_for(person: Member, campaign: Campaign | None = None) -> list[str]:
    """Return the fields of `Edit` that can be used on someone now.

    Args:
        person: Anyone.
        campaign: The unit or the campaign that they are in, if any.
    """
    possible = list(PAPERWORK)
    # Someone whose rules no longer load still takes paperwork.
    with suppress(MusterError):
        branch = person.character.branch if isinstance(person, Life) else None
        other = next(
            (each.key for each in stored_rules(person.rules).tables.branches if each.key != branch), ""
        )
        trials = {"transferred": Intent("transferred", other), "gained": Intent("gained", CASH, 1)}
        pointless = {"heal": not person.state.hurts, "pay": campaign is None}
        for key, code in DEEDS.items():
            if obstacle(person, code) or pointless.get(key):
                continue
            with suppress(MusterError):
                # These take a place, a thing or a sum, and nothing else stands in their way.
                if key not in ("hurt", "heal", "give", "pay", "spend"):
                    apply(Draft(campaign or person), person, *trials.get(code, Intent(code)))
                possible.append(key)
    return possible
