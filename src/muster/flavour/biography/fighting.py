"""Actions fought, or the lack of them."""

from collections import Counter
from functools import partial

from muster.english import counted, in_words, listed, ordinal, times
from muster.flavour.biography.medals import medal_event, wounds_in_the_log
from muster.flavour.biography.story import Story
from muster.flavour.biography.voice import Passage

QUIET_YEARS = {"Garrison": "in garrison", "Training": "on exercises", "Ship's Troops": "aboard ship"}


def actions(story: Story) -> Passage | None:
    # A medal, a wound or a death tells of its own action.
    marked = [medal_event(story), *wounds_in_the_log(story), *story["wounded_out"], *story["killed"]]
    told = {event.year for event in marked if event and event.dice}
    years = [event.year for event in story["combat"]]
    untold = [year for year in years if year not in told]
    if not untold:
        return None
    count, is_named = len(years), bool(story.actions)
    is_unhurt = (
        not story.character.awards.wounds and story.character.status != "dead" and not story.life.incidents
    )
    say = partial(
        Passage,
        year=untold[0] - 0.5 if count <= 2 else years[0] - 0.5,
        count=in_words(count),
        often=times(count),
        first=story.action_name(years[0]),
        last=story.action_name(years[-1]),
        first_place=story.where(years[0]),
        last_place=story.where(years[-1]),
        action=story.action_name(untold[0]),
        where=story.where(untold[0]),
        nth=ordinal(untold[0]),
    )
    if count > 2:
        return say(*many_actions(years, is_named, is_unhurt), weight=3 + min(count, 10) / 2)
    if not is_named:
        return say(
            "{their} {nth} year took {them} into {action}.",
            "{who} came under fire {where} in {their} {nth} year.",
            weight=3,
        )
    if story.was_in_play:
        return say("{their} {nth} year found {them} under fire {where}, during {action}.", weight=3)
    if len(untold) == 2:
        return say(
            "{who} fought {first_place} during {first}, and later {last_place}.",
            "{first} introduced {them} to combat, and the second lesson came {last_place}.",
            "{who} served through {first} and then {last}"
            + (", and came out of both unhurt." if is_unhurt else "."),
            "{who} went to war twice, once {first_place} and once {last_place}.",
            weight=4,
        )
    if untold[0] != years[0]:
        return say(
            "{who_was} under fire again {where}, during {action}.",
            "{action} took {them} back into combat, {where}.",
            weight=3,
        )
    wordings = [
        "{who} first came under fire {where}, during {action}.",
        "{their} {nth} year found {them} under fire {where}, during {action}.",
        "{action} gave {them} a first taste of combat, {where}.",
    ]
    if count == 1 and not story.is_serving:
        wordings = [
            "{their} one taste of combat came {where}, during {action}.",
            "{who} saw action just once, {where} during {action}.",
            "{who} had only the one war, and spent it {where}.",
            wordings[1],
        ]
    return say(*wordings, weight=3.5)


def played_actions(story: Story) -> Passage | None:
    """For a player's character, who went with the unit."""
    years = [event.year for event in story["table"] if event.year in story.actions]
    if not years:
        return None
    say = partial(
        Passage,
        weight=5 + len(years),
        year=years[0] - 0.5,
        first=story.action_name(years[0]),
        last=story.action_name(years[-1]),
        where=story.where(years[-1]),
    )
    if len(years) == 1:
        return say(
            "{who} fought with the unit {where}, during {last}.", "{who_was} there {where}, during {last}."
        )
    return say("{who} served with the unit through {first}, and {they_were} still with it {where}.")


def many_actions(years: list[int], is_named: bool, is_unhurt: bool) -> list[str]:
    """Each wording has its own way to add that no wound came of them."""
    if years[-1] - years[0] == len(years) - 1:
        unnamed = {
            "For {count} years running, {who_was} in combat": "and never took a scratch",
            "{who} had {count} straight years of war": "and came through unhurt",
        }
        named = {
            "{who} fought for {count} years running, from {first} to {last}": "and never took a scratch",
            "Starting with {first}, {who} had {count} unbroken years of fighting": "and came through unhurt",
        }
    else:
        unnamed = {
            "The army sent {them} into {count} actions": "and got {them} back unhurt from each",
            "{count} of {their} years were spent at war": "and none of them left a mark",
        }
        named = {
            "{who} fought in {count} actions, from {first} to {last}": "and never took a scratch",
            "{their} {count} campaigns began {first_place}, with {first}": "and none of them left a mark",
            "The army found {count} fights for {them}, the first {first_place}": "and got {them} back unhurt",
            "From {first} to {last}, {who} saw {count} years of combat": "and came through unhurt",
            "{who} went to war {often}, starting with {first}": "and came home each time without a scratch",
        }
    wordings = named if is_named else unnamed
    return [f"{fought}, {unhurt}." if is_unhurt else f"{fought}." for fought, unhurt in wordings.items()]


def peace(story: Story) -> Passage | None:
    """For someone who served for years and never fought."""
    character = story.character
    if story["combat"] or story.was_in_play or character.awards.combat_ribbons or character.years < 3:
        return None
    postings = Counter(event.what or "" for event in story["posting"] if event.what in QUIET_YEARS)
    spent = [
        f"{counted(years, 'year')} {QUIET_YEARS[name]}"
        for name, years in postings.most_common(2)
        if years > 1
    ]
    say = partial(Passage, weight=1.7 + character.years / 4, year=1.5, spent=listed(spent, "and"))
    if character.awards.wounds or character.status == "dead" or story.life.fate:
        return say("The army never sent {them} to a war.", "No war came {their} way.", weight=2)
    if story.is_serving and spent:
        return say(
            "{who_has} yet to see combat, after {spent}.",
            "So far the army has given {them} {spent}, but no fighting.",
            "{who_has} put in {spent}, waiting for a war that has not come.",
        )
    if story.is_serving:
        return say("{who_has} yet to see combat.", "No war has come {their} way so far.")
    if spent:
        return say(
            "The wars all happened somewhere else, while {who} put in {spent}.",
            "{who} never saw combat, though {they} did see {spent}.",
            "It was a peaceful sort of soldiering, with {spent}.",
            "The army gave {them} {spent}, but never a battle.",
        )
    return say(
        "The wars all happened somewhere else.",
        "Nobody ever asked {them} to fight.",
        "{who} trained for a war, but never got one.",
        "If there was fighting in those years, it was done by other people.",
    )


def commands(story: Story) -> Passage | None:
    years = [event.year for event in story["combat"] if story.in_year("command", event.year)]
    if len(years) < 2:
        return None
    return Passage(
        "{who} held command under fire {often}, the last time {where}.",
        "{often} it was {their} job to lead troops in battle, the last time {where}.",
        "{who} led troops in {count} actions, the last of them {where}.",
        weight=2.5 + len(years) / 2,
        year=years[-1] + 0.2,
        often=times(len(years)),
        count=in_words(len(years)),
        where=story.where(years[-1]),
    )
