"""What happened to a soldier, found by comparing their record before and after."""

from collections.abc import Iterator

from muster.campaigns.units.diary import happening
from muster.engine import facts
from muster.generate.post_needs import seniority
from muster.model.character import CHARACTERISTICS, RIBBONS, Character, levels_in
from muster.model.diary import Happening
from muster.model.life import Life

# The events that end a service against the soldier's will.
ENDINGS = ("refused_reenlistment", "term_limit", "wounded_out")


def special_duty(before: Life, after: Life) -> str:
    """The special duty that the soldier was on in between, or nothing."""
    had = before.character.schools
    return next((name for name, times in after.character.schools.items() if times > had.get(name, 0)), "")


def fortunes(before: Life, after: Life) -> Iterator[Happening]:
    """Wounds, medals and changes of rank."""
    old, new = before.character, after.character
    if new.awards.wounds > old.awards.wounds:
        yield happening("wounded", before, new.award_titles["wounds"], new.awards.wounds)
    for standing, medal in enumerate(new.awards.medals, 1):
        if getattr(new.awards, medal) > getattr(old.awards, medal):
            yield happening("decorated", before, new.award_titles[medal], standing)
    was, now = seniority(before), seniority(after)
    if was <= facts.OFFICER < now:
        yield happening("commissioned", before, new.rank or "", now)
    elif now != was:
        yield happening("promoted" if now > was else "demoted", before, new.rank or "", now)


def gains(before: Life, after: Life) -> Iterator[Happening]:
    """Changes to skills, characteristics and cash."""
    old, new = levels(before.character), levels(after.character)
    for name in old | new:
        if amount := new.get(name, 0) - old.get(name, 0):
            yield happening("gained", after, name, amount)


def levels(character: Character) -> dict[str, int]:
    characteristics = {
        name: level or 0 for name, level in zip(CHARACTERISTICS, levels_in(character.upp), strict=True)
    }
    return character.skills | characteristics | {"cash": character.cash}


def other_awards(before: Life, after: Life) -> Iterator[Happening]:
    """Ribbons given by order, and any award that was taken back."""
    old, new = before.character, after.character
    titles = old.award_titles | new.award_titles
    for key in old.awards:
        amount = getattr(new.awards, key) - getattr(old.awards, key)
        if amount < 0 or (amount and key in RIBBONS):
            yield happening("gained", after, old.award_titles[key] if amount < 0 else titles[key], amount)


def partings(before: Life, after: Life) -> Iterator[Happening]:
    """A change of branch, and the end of the life or of its service."""
    old, new = before.character, after.character
    if new.branch != old.branch:
        yield happening("transferred", after, new.branch_name or "", new.years)
    if new.status == old.status or new.status == "serving":
        return
    if new.status == "dead":
        yield happening("killed", after, special_duty(before, after), new.years)
    elif any(order.do == "discharge" for order in after.orders):
        yield happening("discharged", after, amount=new.years)
    else:
        ending = next((event.code for event in after.log if event.code in ENDINGS), "")
        yield happening("mustered out", after, ending, new.years)
