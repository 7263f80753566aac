"""Joining a later copy of someone, such as a player brings back, to the one that a campaign holds."""

from collections import Counter

from msgspec import structs

from muster.campaigns.draft import Draft
from muster.campaigns.effects import KINDS, beside
from muster.errors import MusterError, printable, quoted
from muster.flavour.details import refresh_details
from muster.flavour.marine_skills import spending_fault
from muster.generate.order_parser import OrderRefused, describe_order
from muster.generate.post_needs import seniority
from muster.generate.replay import check_replays, live_on
from muster.model.diary import Effect, EffectCode
from muster.model.life import Draw, Life, Outsider
from muster.model.marine import Marine
from muster.model.member import Member, effect_on, rank_of, years_served
from muster.rules.rulebook import rules_difference, stored_rules


def update(draft: Draft, stored: Member, copy: Member) -> None:
    """Bring someone up to a later copy of themselves. What befell them meanwhile stays, as do their secrets."""
    try:
        after, effects = joined(draft, stored, copy)
    except MusterError as error:
        cause = error.reason if isinstance(error, OrderRefused) else str(error).rstrip(".")
        raise MusterError(
            f"This copy of {printable(stored.name)} cannot be joined to the one in the campaign: {cause}.",
            "who",
        ) from None
    if after is not stored:
        years = years_served(after) - years_served(stored)
        after = draft.keep(after, [effect_on(stored, "updated", amount=years), *effects])
        if stored.fate:
            draft.reinstate(after)


def joined(draft: Draft, stored: Member, copy: Member) -> tuple[Member, list[Effect]]:
    """The person with all that the copy adds, and that as effects. It is `stored` itself if the copy adds nothing."""
    after, effects, rules = stored, list[Effect](), stored_rules(stored.rules)
    if isinstance(stored, Life) and isinstance(copy, Life) and not isinstance(stored, Outsider):
        after = joined_life(draft, stored, copy)
        if after is not stored:
            present = draft.field("present")
            last_year = None if present is None else present - after.state.years
            after = refresh_details(stored, after, rules, draft.everyone, last_year)
            effects = standing_changed(stored, after)
    known = Counter((each.code, each.what, each.amount) for each in stored.effects)
    for effect in copy.effects:
        gist = (effect.code, effect.what, effect.amount)
        known[gist] -= 1
        if known[gist] < 0 and effect.code in KINDS:
            after = beside(draft, after, effect)
            if effect.order is None:
                effects.append(effect_on(after, *gist))
    if isinstance(after, Marine) and (fault := spending_fault(after, rules.marines)):
        raise MusterError(fault)
    return after, effects


def standing_changed(stored: Life, after: Life) -> list[Effect]:
    """What the diary needs of the years that were played elsewhere: the rank, the branch, and how they ended."""
    was, now = stored.character, after.character
    effects = []
    if seniority(after) != seniority(stored):
        code: EffectCode = "promoted" if seniority(after) > seniority(stored) else "demoted"
        effects.append(effect_on(stored, code, rank_of(after), seniority(after)))
    if now.branch != was.branch:
        effects.append(effect_on(after, "transferred", now.branch_name or "", now.years))
    if now.status != was.status:
        code = "killed" if now.status == "dead" else "mustered out"
        effects.append(effect_on(after, code, amount=now.years))
    return effects


def joined_life(draft: Draft, stored: Life, copy: Life) -> Life:
    """The stored life, lived on as the copy was. Raises MusterError with the first difference if it cannot be."""
    rules = stored_rules(stored.rules)
    if copy.question:
        raise MusterError("it is still being played")
    if unlike := rules_difference(copy.rules, rules):
        raise MusterError(f"it was played under other rules, since {unlike}")
    for noun, ours, theirs in (("die", stored.dice, copy.dice), ("choice", stored.choices, copy.choices)):
        for place, (one, other) in enumerate(zip(ours, theirs, strict=False), 1):
            if one != other:
                raise MusterError(f"{noun} {place} is {quoted(one)} here, but {quoted(other)} in the copy")
        if len(theirs) < len(ours):
            raise MusterError(f"it is an earlier one, which stops before {noun} {len(theirs) + 1}")
    check_replays(stored, rules)
    check_replays(copy, rules)
    plain = [[structs.replace(order, why=None) for order in life.orders] for life in (stored, copy)]
    shared = next(
        (place for place, pair in enumerate(zip(*plain, strict=False)) if pair[0] != pair[1]),
        min(map(len, plain)),
    )
    is_later = len(copy.dice) > len(stored.dice) or copy.character.years > stored.character.years
    if not is_later and shared == len(copy.orders):
        return stored
    year = copy.character.years if copy.character.status == "serving" else None
    again = []
    for order in stored.orders[shared:]:
        if order.do in ("table", "assign", "spare") or (year is None and order.do != "gain"):
            raise MusterError(f'the copy lacks the order "{describe_order(order)}"')
        again.append(structs.replace(order, year=year))
    draft.move_orders(stored, lambda place: place + (len(copy.orders) - shared) * (place >= shared))
    life = stored.replace(
        dice=copy.dice, choices=copy.choices, years=copy.years, play=copy.play, draws=joined_draws(stored, copy),
        orders=[*stored.orders[:shared], *copy.orders[shared:]],
    )  # fmt: skip
    return live_on(life, rules, seed=f"{life.id}, joined", orders=again)


def joined_draws(stored: Life, copy: Life) -> tuple[Draw, ...] | None:
    """A copy without secrets has lost its seeds, and its new dice came from another."""
    start = len(stored.dice)
    if stored.draws is None or len(copy.dice) == start:
        return stored.draws
    if copy.seed is not None and copy.seed == stored.seed and copy.draws:
        return copy.draws
    later = [draw for draw in copy.draws or () if draw.start >= start]
    later = later if later and later[0].start == start else [Draw(start, own=True), *later]
    unseeded = {"own": True} if copy.seed is None else {"seed": str(copy.seed)}
    later = [draw if draw.own or draw.seed else structs.replace(draw, **unseeded) for draw in later]
    return (*(draw for draw in stored.draws if draw.start < start), *later)
