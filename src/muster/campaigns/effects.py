"""Applying an effect to anyone: as an order in their life if one can express it, and otherwise beside the life."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple, cast

from msgspec import structs

from muster.campaigns.draft import Draft
from muster.campaigns.narrator import ENDINGS
from muster.english import plural
from muster.errors import MusterError, printable
from muster.generate.order_parser import OrderRefused, gainable
from muster.generate.post_needs import seniority
from muster.generate.replay import check_replays, live_on
from muster.model.character import COMMON_AWARDS
from muster.model.diary import ABSENCES, CASH, DISMISSED, Effect, EffectCode
from muster.model.life import MOST_AMOUNT, Life, Order, OrderKind, Outsider
from muster.model.marine import Marine
from muster.model.member import AnyMember, Member, effect_on, profile, rank_of, status_of, years_served
from muster.model.person import INCIDENTS
from muster.rules.rulebook import Rules, stored_rules

MOST_EFFECTS = 10_000
WOUNDS = "wounds"
STAYING = {"reenlist": ["yes"], "transfer": ["stay"]}
# At the term limit only one throw in 36 keeps a soldier, and this many draws all but surely find it.
MOST_DRAWS = 300


class Kind(NamedTuple):
    """An effect that a referee can bring about.

    Attributes:
        verb: As it reads after "cannot".
        needs: Whom it can befall.
        order: What expresses it in the life of a serving soldier, if anything.
    """

    verb: str
    needs: Literal["anyone", "living", "present", "absent", "dead", "ranked", "employed"]
    order: OrderKind | None = None


KINDS: dict[EffectCode, Kind] = {
    "spared": Kind("be spared", "dead"),
    "returned": Kind("return", "absent"),
    "wounded": Kind("be wounded", "living", "gain"),
    "hurt": Kind("be hurt", "living"),
    "healed": Kind("be healed", "living"),
    "gained": Kind("gain or lose that", "anyone", "gain"),
    "spent": Kind("spend skill points", "living"),
    "forgot": Kind("lose that", "anyone"),
    "item": Kind("gain or lose that", "anyone"),
    "paid": Kind("be paid", "anyone", "gain"),
    "commissioned": Kind("be commissioned", "ranked", "commission"),
    "promoted": Kind("be promoted", "ranked", "promote"),
    "demoted": Kind("be demoted", "ranked", "demote"),
    "reduced": Kind("be reduced to the ranks", "ranked", "reduce"),
    "transferred": Kind("transfer", "ranked", "transfer"),
    "missing": Kind("go missing", "present"),
    "away": Kind("go away", "present"),
    "discharged": Kind("be discharged", "employed", "discharge"),
    "killed": Kind("be killed", "living", "kill"),
}


def obstacle(person: Member, code: EffectCode) -> str | None:
    """What rules an effect out for this person, whatever the dice, as it reads after their name."""
    status, needs = status_of(person), KINDS[code].needs
    is_absent = person.fate in ABSENCES
    if status == "unfinished":
        return "is still being played"
    if code == "spent" and not isinstance(person, Marine):
        return "is not a Marine"
    if needs == "anyone":
        return None
    if needs == "dead":
        return None if status == "dead" else "is not dead"
    if status == "dead":
        return "is dead"
    if needs == "absent":
        return None if is_absent else "is not missing or away"
    if is_absent and (code in (person.fate, "transferred")):
        return f"is {person.fate}"
    if needs == "present" and person.left and not is_absent:
        return "has left the unit"
    if needs == "employed" and person.fate == "discharged":
        return "has been discharged already"
    # A veteran can still be paid off by a unit of veterans.
    is_hired = needs == "employed" and person.post and (not person.left or is_absent)
    if needs in ("ranked", "employed") and status != "serving" and not is_hired:
        return "is not serving"
    return "is a Marine" if code == "transferred" and isinstance(person, Marine) else None


def apply(
    draft: Draft,
    person: Member,
    code: EffectCode,
    what: str = "",
    amount: int = 0,
    other: str = "",
    skills: dict[str, int] | None = None,
) -> Member:
    """Have one thing befall someone, write it in the diary, and return their record as it is afterwards.

    Raises:
        MusterError: It cannot befall them. Its `field` is the code.
    """
    person, verb = draft.get(person), KINDS[code].verb
    if reason := obstacle(person, code):
        raise MusterError(f"{printable(person.name)} {reason}, and so cannot {verb}.", code)
    effect = effect_on(person, code, what, amount).replace(other=other, skills=skills or {})
    order, rest = order_for(person, effect, draft.entry.why), list[Effect]()
    after: Member
    try:
        if code == "spared":
            after, rest = spare(draft, person, effect)
        elif order and isinstance(person, Life):
            effect.order, after = len(person.orders), with_order(person, order)
            if person.fate and status_of(after) != status_of(person):
                after = beside(draft, after, effect)
        else:
            after = beside(draft, person, effect)
    except OrderRefused as refusal:
        raise MusterError(f"{printable(person.name)} cannot {verb}: {refusal.reason}.", code) from None
    if order or code in INCIDENTS or code == "gained":
        after = draft.refreshed(person, after)
    return draft.keep(after, [with_result(effect, person, after), *rest])


def order_for(person: Member, effect: Effect, why: str) -> Order | None:
    do = KINDS[effect.code].order
    if do is None or not isinstance(person, Life) or isinstance(person, Outsider):
        return None
    year = person.character.years if person.character.status == "serving" else None
    if effect.code in ("gained", "paid"):
        is_on_the_sheet = effect.amount and effect.what in gainable(stored_rules(person.rules))
        return Order(year, do, effect.what, effect.amount, why or None) if is_on_the_sheet else None
    if year is None:
        return None
    if effect.code == "wounded":
        return Order(year, do, WOUNDS, 1, why or None)
    do = "dismiss" if do == "discharge" and effect.what == DISMISSED else do
    return Order(year, do, effect.what if do == "transfer" else None, why=why or None)


def replaying(life: Life) -> Rules:
    """The life's rules, unless it no longer replays under them."""
    rules = stored_rules(life.rules)
    try:
        check_replays(life, rules)
    except MusterError as error:
        raise MusterError(
            f"{error} So it cannot take orders, though it still takes names and notes."
        ) from None
    return rules


def with_order(life: Life, order: Order) -> Life:
    seed = f"{life.id}, {order.do} in year {life.character.years}"
    return live_on(life, replaying(life), seed=seed, orders=[order])


def at_the_table(life: Life, seed: str, why: str | None, years: int = 1) -> Life:
    """The life after more years, for which nothing is thrown but ageing and re-enlistment."""
    served = life.character.years
    orders = [Order(served + year, "table", why=why) for year in range(years)]
    return live_on(life, stored_rules(life.rules), seed=seed, orders=orders, years=served + years)


def beside(draft: Draft, person: AnyMember, effect: Effect) -> AnyMember:
    """The person, carrying an effect of the draft's entry."""
    if len(person.effects) >= MOST_EFFECTS:
        raise OrderRefused("", f"a record holds {MOST_EFFECTS:,} effects at most")
    own = Effect(
        effect.code, what=effect.what, amount=effect.amount, order=effect.order, entry=len(draft.diary),
        why=effect.why or (draft.entry.why if draft.entry.assignment is None else ""), date=draft.entry.date,
        skills=effect.skills,
    )  # fmt: skip
    after: Member = person.with_effects([*person.effects, own])
    if isinstance(after, Marine) and KINDS[effect.code].needs == "ranked":
        from muster.generate.marine_roll import with_rank_after

        after = with_rank_after(after, [effect], stored_rules(after.rules))
    return cast(AnyMember, after)


def older(person: AnyMember, years: int) -> AnyMember:
    """The person, with more years outside the service, or fewer. One effect holds them all."""
    years += person.state.years
    others = [effect for effect in person.effects if effect.code != "aged"]
    return cast(AnyMember, person.with_effects([*others, Effect("aged", amount=years)] if years else others))


def medals_of(rules: Rules) -> list[str]:
    """Their keys, the lowest first."""
    return [key for key in rules.tables.titles.award_names if key not in COMMON_AWARDS]


def with_result(effect: Effect, before: Member, after: Member) -> Effect:
    """The effect, with what it came to."""
    code, what = effect.code, effect.what
    character = after.character if isinstance(after, Life) and effect.order is not None else None
    if code == "wounded":
        badge = character.award_titles[WOUNDS] if character else ""
        return effect.replace(what=badge, amount=character.awards.wounds if character else after.state.wounds)
    if code in ("hurt", "healed"):
        now = profile(after)
        return effect.replace(level=now.points[what].left, still_down=now.is_down and profile(before).is_down)
    if code == "transferred" and character:
        return effect.replace(what=character.branch_name, amount=character.years)
    if KINDS[code].needs == "ranked":
        return effect.replace(what=rank_of(after), amount=seniority(after))
    if code in ("killed", "discharged", *ABSENCES):
        return effect.replace(amount=years_served(after))
    if code == "gained" and character and isinstance(before, Life):
        titles = before.character.award_titles | character.award_titles
        medals = medals_of(stored_rules(after.rules))
        if what in medals and effect.amount > 0:
            return effect.replace(code="decorated", what=titles[what], amount=medals.index(what) + 1)
        if what in titles:
            return effect.replace(what=titles[what])
    if code in ("gained", "forgot") and what in profile(before).skills | profile(after).skills:
        return effect.replace(level=profile(after).skills.get(what, 0))
    return effect


def change_purse(draft: Draft, amount: int) -> None:
    """Raises MusterError if the purse is short."""
    if draft.is_alone:
        raise MusterError("Only a unit or a campaign has a purse.", "purse")
    purse = draft.field("purse")
    if purse + amount < 0:
        raise MusterError(f"That takes Cr{-amount:,}, but the purse holds only Cr{purse:,}.", "purse")
    if purse + amount > MOST_AMOUNT * 1000:
        raise MusterError(f"The purse holds Cr{MOST_AMOUNT * 1000:,} at most.", "purse")
    draft.fields["purse"] = purse + amount
    draft.record(Effect("purse", what=CASH, amount=amount, level=purse + amount))


def wound_of(before: Life, after: Life) -> Effect:
    return effect_on(before, "wounded", after.character.award_titles[WOUNDS], after.character.awards.wounds)


def special_duty(before: Life, after: Life) -> str:
    """The special duty that the soldier was on in between, or nothing."""
    had = before.character.schools
    return next((name for name, times in after.character.schools.items() if times > had.get(name, 0)), "")


def thrown_effects(before: Life, after: Life) -> Iterator[Effect]:
    """What the dice did, read from the events that a life has gained."""
    known = len(before.log) if before.character.status == "serving" else shared_events(before, after)
    character, levels, ending = after.character, dict(before.character.skills), ""
    for event in after.log[known:]:
        what, amount = event.what or "", event.amount or 0
        ending = event.code if event.code in ENDINGS else ending
        match event.code:
            case "wounded" | "wounded_out":
                yield wound_of(before, after)
            case "medal":
                standing = medals_of(stored_rules(after.rules)).index(what) + 1
                yield effect_on(before, "decorated", character.award_titles[what], standing)
            case "promoted" | "commissioned":
                yield effect_on(before, event.code, what, seniority(after))
            case "skill":
                yield effect_on(after, "gained", what, amount - levels.get(what, 0)).replace(level=amount)
                levels[what] = amount
            case "changed" | "cash":
                yield effect_on(after, "gained", what if event.code == "changed" else CASH, amount)
            case "joined":
                yield effect_on(after, "transferred", what, character.years)
            case "killed":
                yield effect_on(after, "killed", special_duty(before, after), character.years)
    if character.status == "veteran":
        yield effect_on(after, "mustered out", ending, character.years)


def shared_events(one: Life, other: Life) -> int:
    pairs = zip(one.log, other.log, strict=False)
    return len(list(takewhile(lambda pair: pair[0].code == pair[1].code, pairs)))


def drawn_to_stay(
    life: Life, orders: list[Order], years: int, seed: str, fits: Callable[[Life], bool] = lambda life: True
) -> Life:
    """The life, lived on to the end of a year with dice that are drawn again until the soldier is still serving.

    They are drawn on until it `fits` as well. Failing either, it is as near to that as the rules allow.
    """
    rules, drawn = stored_rules(life.rules), []
    for draw in range(MOST_DRAWS):
        after = live_on(life, rules, seed=f"{seed}, draw {draw}", orders=orders, years=years, choose=STAYING)
        if status_of(after) == "serving" and fits(after):
            return after
        drawn.append(after)
    return next((each for each in drawn if status_of(each) == "serving"), drawn[0])


def spare(draft: Draft, dead: Member, effect: Effect) -> tuple[Member, list[Effect]]:
    """Take back a death. No die follows one, so nothing else in the life changes its meaning.

    Returns:
        The person, wounded but alive at the end of the year that they died in, and the rest of that year's effects.
    """
    if years := years_dead(draft, dead):
        raise OrderRefused(
            "", f"that death was {plural(years, 'year')} ago, and the campaign has lived on since"
        )
    if dead.fate or not isinstance(dead, Life):
        return beside(draft, dead, effect), []
    rules, served, why = replaying(dead), dead.character.years, draft.entry.why or None
    # What was given after the death would otherwise wait for the life to end again.
    orders = [structs.replace(order, year=served) if order.year is None else order for order in dead.orders]
    life = dead.replace(orders=[order for order in orders if order.do != "kill"])
    effect.order = len(life.orders)
    if life.orders != orders:
        kill = next(place for place, order in enumerate(orders) if order.do == "kill")
        draft.move_orders(dead, lambda place: None if place == kill else place - (place > kill))
        wound = Order(served, "gain", WOUNDS, 1, why)
        after = live_on(life, rules, seed=life.id, orders=[wound], years=served)
        return after, [wound_of(dead, after)]
    seating = draft.seating_of(dead)
    after = drawn_to_stay(
        life, [Order(served - 1, "spare", why=why)], served, f"{life.id}, spared in year {served}",
        seating.could_return if seating else lambda life: True,
    )  # fmt: skip
    return after, [each for each in thrown_effects(dead, after) if each.code != "gained"]


def years_dead(draft: Draft, person: Member) -> int:
    """How many years the campaign has lived since someone died in it, or came into it dead."""
    seating = draft.seating_of(person)
    if seating and person.left and person.left.why == "killed":
        return seating.unit.years - person.left.year
    for entry in reversed(draft.diary):
        if any(each.id == person.id and each.code in ("killed", "added") for each in entry.happenings):
            return max(draft.campaign.years - entry.year, 0)
    return 0 if draft.is_alone else draft.campaign.years
