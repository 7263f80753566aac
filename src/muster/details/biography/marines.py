"""A Marine has no years to tell of, so the biography is a portrait, from attributes, rank and incidents."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from muster.details.biography.endings import post_of
from muster.details.biography.voice import Passage, times, with_article
from muster.details.marine_numbers import marine_numbers
from muster.records.marine import ATTRIBUTES, Marine
from muster.text.english import listed

HIGH = 14
LOW = 8


class Trait(NamedTuple):
    """An attribute as a noun, and wordings for when it is high and low. None of them has a tense."""

    noun: str
    high: tuple[str, ...]
    low: tuple[str, ...]


TRAITS = {
    "strength": Trait(
        "strength",
        (
            "The Corps likes an arm that can put a grenade {throw} metres, and got one.",
            "Heavy things find their way to {them}, up to a load of {load} kilos.",
            "Few recruits have come to the Corps stronger.",
        ),
        (
            "A grenade from {their} hand travels {throw} metres, which is not always far enough.",
            "Nobody ever picked {them} for {their} muscle.",
            "The recruiters must have looked away during the strength test.",
        ),
    ),
    "dexterity": Trait(
        "quickness",
        (
            "{their} reflexes were the first thing that the instructors noticed.",
            "Nature gave {them} a pickpocket's hands.",
            "On the obstacle course, {they} made the others look asleep.",
        ),
        (
            "Comrades soon learned not to hand {them} anything fragile.",
            "Drill was a long struggle between {them} and {their} feet.",
            "Nobody ever called {them} nimble.",
        ),
    ),
    "charisma": Trait(
        "charm",
        (
            "People have always found it easy to say yes to {them}.",
            "Making friends never took {them} longer than a mess queue.",
            "Charm has opened doors for {them} that rank would not.",
        ),
        (
            "Charm was left out of the issue.",
            "Few have ever warmed to {them} on first meeting, or on the second.",
            "Popularity has never been a danger.",
        ),
    ),
    "intelligence": Trait(
        "brains",
        (
            "No briefing ever had to be given to {them} twice.",
            "The Corps got a better mind than it had asked for.",
            "The written tests gave {them} time for a nap.",
        ),
        (
            "Briefings have always gone better for {them} with pictures.",
            "The written tests were a near thing.",
            "Nobody ever accused {them} of thinking too much.",
        ),
    ),
    "willpower": Trait(
        "nerve",
        (
            "The drill instructors tried to find {their} breaking point, and ran out of course.",
            "Nobody has ever had much luck in changing {their} mind.",
            "Giving up never seems to have occurred to {them}.",
        ),
        (
            "Temptation has seldom had to ask {them} twice.",
            "{their} nerve was never the thing to build a plan on.",
            "Resolve has always come to {them} in short lengths.",
        ),
    ),
    "build": Trait(
        "sheer size",
        (
            "At {mass} kilos, {they} gave the armourer some trouble.",
            "The Corps got {mass} kilos of Marine for the price of one.",
            "Others have been known to use {their} {mass} kilos as cover.",
        ),
        (
            "At {mass} kilos, {they} had to have the armour taken in.",
            "The scales made it {mass} kilos, and the medical officer checked twice.",
            "There was never much of {them} to hit, at {mass} kilos.",
        ),
    ),
}
BEFELL = {"wound": "wounded", "promote": "promoted", "demote": "demoted", "missing": "posted missing"}
FATES = {
    "killed": "{who_was} killed in the service.",
    "missing": "{who_is} missing.",
    "discharged": "{who_has} since been discharged.",
}


def marine_passages(marine: Marine) -> list[Passage]:
    fate = [Passage(FATES[marine.fate])] if marine.fate else []
    return [rank(marine), *portrait(marine), *incidents(marine), *fate]


def rank(marine: Marine) -> Passage:
    say = partial(
        Passage,
        rank=with_article(marine.rank),
        title=marine.rank,
        post=post_of(marine),
        is_or_was="was" if marine.fate in ("killed", "discharged") else "is",
    )
    if post_of(marine) and not marine.fate:
        return say(
            "{name} is {rank} of Marines, serving as {post}.",
            "{name}, {title}, is on the roster as {post}.",
            "The post of {post} belongs to {name}, {rank}.",
        )
    if marine.column == "enlisted" or marine.incidents:
        return say(
            "{name} {is_or_was} {rank} in the Marines.",
            "{name} {is_or_was} on the books of the Corps as {rank}.",
        )
    return say(
        "{name} had the wits and the presence, between them, to be picked out, and {is_or_was} {rank} of Marines.",
        "The Corps marked {name} out for responsibility, and made {them} {rank}.",
        "{name} {is_or_was} {rank} of Marines.",
    )


def portrait(marine: Marine) -> list[Passage]:
    """Two sentences, on the best attribute and the worst."""
    levels, numbers = marine.attributes, marine_numbers(marine)
    worst, *_, second, best = sorted(ATTRIBUTES, key=levels.__getitem__)
    say = partial(Passage, mass=numbers.mass, throw=numbers.throwing_range, load=numbers.load)
    if levels[best] >= HIGH:
        first = say(*TRAITS[best].high)
    else:
        first = say(
            "Nothing in {their} test scores made anyone look twice, {gift} coming nearest.",
            "The Corps found no great gift in {them}, and settled for {gift}.",
            gift=TRAITS[best].noun,
        )
    if levels[worst] <= LOW:
        return [first, say(*TRAITS[worst].low)]
    if levels[second] >= HIGH:
        return [first, say(*TRAITS[second].high)]
    return [
        first,
        say("The tests turned up no real weakness.", "The instructors looked for a weak point, and gave up."),
    ]


def incidents(marine: Marine) -> list[Passage]:
    counts = Counter(incident.do for incident in marine.incidents)
    # One who is missing now has that as the last sentence.
    counts["missing"] -= marine.fate == "missing"
    things = [f"{BEFELL[do]} {times(count)}" for do, count in counts.items() if do in BEFELL and count > 0]
    things += ["commissioned from the ranks"] if counts["commission"] else []
    return [Passage("The record shows {them} {things}.", things=listed(things, "and"))] if things else []
