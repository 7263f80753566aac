"""Where a career ended, or where it stands."""

from functools import partial

from muster.english import counted, listed, ordinal, plural, with_article
from muster.flavour.biography.story import Story, reason_for
from muster.flavour.biography.voice import Passage
from muster.model.member import plain_role
from muster.model.person import Person

SMALL_FORTUNE = 20_000
PITTANCE = 1000
KEEPSAKES = {"Gun": "to remember it by", "Blade": "for the wall", "High Passage": "to somewhere else"}
FATES = {
    "killed": "{they_have} since been killed.",
    "missing": "{they_have} since gone missing.",
    "discharged": "{they_have} since been paid off.",
}


def endings(story: Story) -> list[Passage]:
    """The last sentence, and one more for a veteran who has met a fate since."""
    life, character = story.life, story.character
    if character.status == "dead":
        wordings = death(story)
    elif character.status == "veteran":
        wordings = discharge(story)
    else:
        wordings = present_standing(story)
    say = partial(
        Passage,
        age=character.age,
        title=character.rank,
        rank=with_article(character.rank or "soldier"),
        years=counted(character.years, "year"),
        nth=ordinal(character.years),
        where=story.where(character.years, in_full=True),
        goods=goods(story),
        post=post_words(life),
        reason=reason_for(story["order_kill"] or story["order_discharge"]),
    )
    since = [Passage(FATES[life.fate])] if life.fate and character.status == "veteran" else []
    return [say(*wordings), *since]


def death(story: Story) -> tuple[str, ...]:
    if story["order_kill"] or not story.has_log:
        return (
            "{who_was} {rank} of {age} when {they_were} killed{reason}.",
            "{who} died {rank}, at {age}{reason}.",
        )
    if not story.in_year("combat", story.character.years):
        return (
            "{who_was} killed {where} at {age}, {rank}, in a year that should have been safe.",
            "No battle killed {them}: {they} died {where}, {rank} of {age}.",
            "{who} died {where} in {their} {nth} year, {rank} of {age}.",
        )
    if len(story["combat"]) == 1 and not story.was_in_play:
        return (
            "{their} first action was also {their} last: {they_were} killed {where}, {rank} of {age}.",
            "{who} had never been in combat before the year {they} fell, {where}, {rank} of {age}.",
            "{rank} of {age}, {who} went into {their} first fight {where}, and did not come out.",
            "{who} did not survive {their} first war, and died {where}, {rank} of {age}.",
        )
    return (
        "{who_was} killed {where}, {rank} of {age}.",
        "It ended {where}, where {they} died {rank}, aged {age}.",
        "In {their} {nth} year of service, by then {rank}, {who_was} killed {where}.",
        "{who} fell {where}, {rank} with {years} behind {them}.",
        "{who_was} {rank}, and {age} years old, when {their} luck ran out for good {where}.",
    )


def discharge(story: Story) -> tuple[str, ...]:
    if story["wounded_out"]:
        return (
            "A wound taken {where} ended {their} career at {age}, and {they} went home {rank}{goods}.",
            "{who_was} hurt too badly {where} to go on, and came home at {age}, {rank}{goods}.",
        )
    if story["order_discharge"]:
        return ("{who_was} discharged at {age}{reason}, and left as {rank}{goods}.",)
    if story["refused_reenlistment"]:
        return (
            "After {years} the army declined to keep {them}, and {they} left as {rank}{goods}.",
            "Refused reenlistment at {age}, {who} went back to civilian life as {rank}{goods}.",
            "The army had no further use for {them} at {age}, and {they} went home {rank}{goods}.",
            "After {years} the army would not renew, and {who} mustered out as {rank}{goods}.",
            "Shown the door at {age}, {who} walked through it {rank}{goods}.",
        )
    if story["term_limit"]:
        return (
            "{who} stayed until the regulations said no more, and retired at {age} as {rank}{goods}.",
            "After {years}, all that the regulations allowed, {who} retired as {rank}{goods}.",
            "Only the term limit got {them} out of uniform, and {they} retired at {age} as {rank}{goods}.",
        )
    if not story.in_year("may_reenlist", story.character.years):
        return ("After {years} in uniform, {who} retired as {rank}{goods}.",)
    if story.character.terms == 1:
        return (
            "One term was enough, and {who} left at {age} as {rank}{goods}.",
            "Offered a second term, {who} thought not, and walked out {rank}{goods}.",
            "When {their} time was up {who} handed in {their} kit, and went home {rank}{goods}.",
            "{who} did not sign again, and at {age} became a former {title}{goods}.",
            "At {age}, {who} took {their} discharge as {rank}{goods}.",
            "{who} got out at the first chance, {rank} of {age}{goods}.",
            "The army would have kept {them}, but at {age} {who} had other ideas, and left as {rank}{goods}.",
        )
    return (
        "{who} called it a day after {years}, and left as {rank}{goods}.",
        "At {age}, {who} decided that {years} would do, and mustered out {rank}{goods}.",
        "{who} left of {their} own accord at {age}, {rank}{goods}.",
        "After {years} {who} hung up the uniform, and went home {rank}{goods}.",
        "There was another term on offer at {age}, but {who} preferred to leave as {rank}{goods}.",
        "After {years} {who} wanted the rest of {their} life back, and left as {rank}{goods}.",
    )


def goods(story: Story) -> str:
    """The best of what a veteran left with, to end a sentence, if any of it is worth a mention."""
    character, details = story.character, story.life.details
    # What the referee has changed since is not what they left with.
    cash = None if story.gains("cash") else character.cash
    things = []
    if character.estate.acres_granted:
        things.append(f"a grant of {plural(character.estate.acres_granted, 'acre')}")
    if character.pension:
        things.append("a pension")
    if cash and cash >= SMALL_FORTUNE:
        things.append(f"Cr{cash:,} in the bank")
    for thing, count in character.possessions.items():
        if thing in KEEPSAKES:
            name = details.weapons.get(thing, thing) if details else thing
            # A name that the user gave keeps its capitals.
            is_typed = details and f"owned {thing}" in details.given
            things.append(f"{counted(count, name if is_typed else name.lower())} {KEEPSAKES[thing]}")
    if things:
        return f", with {listed(things[:2], 'and')}"
    if cash is None or cash > PITTANCE or character.possessions:
        return ""
    return f", with Cr{cash:,} to show for it" if cash else ", without a credit to show for it"


def post_words(person: Person) -> str:
    """The post that someone holds now, as in "an acting Section Leader", or nothing."""
    if not person.role or person.left:
        return ""
    return ("acting " if person.acting else "") + plain_role(person.role)


def present_standing(story: Story) -> tuple[str, ...]:
    life, character = story.life, story.character
    if life.fate:
        return ("{who_is} {rank} of {age}, and posted missing.",)
    if not character.years:
        return ("At {age}, {who_is} {rank} with {their} first year still ahead.",)
    if character.status == "unfinished":
        return ("At {age}, {who_is} {rank}, and the rest is still to be told.",)
    if post_words(life) and post_words(life) != character.rank:
        # Some ranks, such as Team Leader, are also the names of posts, so each wording says which is which.
        return (
            "Now {age}, {who_has} the rank of {title} and the post of {post}.",
            "After {years} in uniform, {who_is} serving as {post}, with the rank of {title}.",
            "Today, at {age}, {who_is} {rank} in the post of {post}.",
            "The roster has {them} as {post}, with the rank of {title} and {years} of service.",
        )
    return (
        "At {age}, {who_is} {rank} with {years} of service.",
        "{who_is} now {rank}, {age} years old and still serving.",
        "After {years} in uniform, {who_is} {rank}.",
        "Today {who_is} {rank} of {age}, with {years} of service behind {them}.",
    )
