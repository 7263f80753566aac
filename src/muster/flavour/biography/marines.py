"""A Marine has no years to tell of, so the biography is a portrait, from attributes, rank and incidents."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from muster.english import listed, times, with_article
from muster.flavour.biography.endings import post_words
from muster.flavour.biography.voice import Passage
from muster.model.marine import ATTRIBUTES, Marine, marine_numbers

HIGH = 14
LOW = 8


class Trait(NamedTuple):
    """An attribute as a noun, and wordings for when it is high and low. They look back, so they suit the dead too."""

    noun: str
    high: tuple[str, ...]
    low: tuple[str, ...]


TRAITS = {
    "strength": Trait(
        "strength",
        (
            "On the range {they} put a grenade {throw} metres, and the instructor asked to see it again.",
            "Heavy things soon learned to find their way to {them}.",
            "Few recruits ever came to the Corps stronger.",
            "In training {they} carried {load} kilos and asked whether that was all.",
            "Arm wrestling paid for most of {their} drinks at the depot.",
        ),
        (
            "On the grenade range {they} managed {throw} metres, and everyone ducked.",
            "Nobody ever picked {them} for {their} muscle.",
            "The recruiters must have looked away during the strength test.",
            "In {their} long contest with the field pack, the pack generally won.",
            "{they} learned early to leave stiff hatches to somebody else.",
        ),
    ),
    "dexterity": Trait(
        "agility",
        (
            "{their} reflexes were the first thing that the instructors noticed.",
            "Nature gave {them} a pickpocket's hands.",
            "On the obstacle course, {they} made the others look asleep.",
            "{they} could strip a rifle before the instructor had found the stopwatch.",
            "Nothing dropped near {them} ever reached the floor.",
        ),
        (
            "Comrades soon learned not to hand {them} anything fragile.",
            "Drill was a long struggle between {them} and {their} feet.",
            "Nobody ever called {them} nimble.",
            "The obstacle course at the depot still bears {their} marks.",
            "Live grenade day, when it came to {their} turn, drew a very small crowd.",
        ),
    ),
    "charisma": Trait(
        "charm",
        (
            "People always found it easy to say yes to {them}.",
            "Making friends never took {them} longer than a mess queue.",
            "Charm opened doors for {them} that rank would not.",
            "Even the drill instructors caught themselves liking {them}.",
            "By the second week of training, the whole hut was telling {their} jokes.",
        ),
        (
            "The Corps issued {them} with everything but charm.",
            "Few ever warmed to {them} on first meeting, or on the second.",
            "{they_were} never in any danger of being popular.",
            "At the depot, the seat next to {them} was usually free.",
            "Tact was not on the syllabus, and {they} did not pick it up elsewhere.",
        ),
    ),
    "intelligence": Trait(
        "brains",
        (
            "No briefing ever had to be given to {them} twice.",
            "The Corps got a better mind than it had asked for.",
            "The written tests gave {them} time for a nap.",
            "{they} read the manual once, and sent in corrections.",
            "Instructors learned to dread {their} raised hand.",
        ),
        (
            "Briefings always went better for {them} with pictures.",
            "{they} scraped through the written tests.",
            "Nobody ever accused {them} of thinking too much.",
            "Map reading remained a mystery to {them} to the end of the course.",
            "For all that {they} got out of it, the manual might have been in cipher.",
        ),
    ),
    "willpower": Trait(
        "nerve",
        (
            "The drill instructors looked for {their} breaking point, and ran out of course.",
            "Nobody ever had much luck in changing {their} mind.",
            "Giving up seems never to have occurred to {them}.",
            "{they} finished the endurance march on pure spite.",
            "{their} interrogation exercise ended when the interrogators asked for a break.",
        ),
        (
            "Temptation seldom had to ask {them} twice.",
            "{their} nerve was never the thing to build a plan on.",
            "Resolve always came to {them} in short lengths.",
            "{they} meant to quit on most days of training, but never found the resolve.",
            "In any argument, {they} sided with whoever had spoken last.",
        ),
    ),
    "build": Trait(
        "physique",
        (
            "At {mass} kilos, {they} gave the armourer some trouble.",
            "The Corps got {mass} kilos of Marine for the price of one.",
            "On exercises, others used {their} {mass} kilos as cover.",
            "No bunk was ever built with {their} {mass} kilos in mind.",
            "Pilots, told of {their} {mass} kilos, asked {them} to sit in the middle.",
        ),
        (
            "At {mass} kilos, {they} had to have the armour taken in.",
            "The scales made it {mass} kilos, and the medical officer checked twice.",
            "There was never much of {them} to hit, at {mass} kilos.",
            "Weighing {mass} kilos, {they} became the natural choice for air ducts.",
            "The cooks took one look at {their} {mass} kilos, and gave {them} seconds.",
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
        post=post_words(marine),
        is_or_was="was" if marine.fate in ("killed", "discharged") else "is",
    )
    if post_words(marine) and not marine.fate:
        return say(
            "{name} is {rank} of Marines, serving as {post}.",
            "{name}, {title}, is on the roster as {post}.",
            "The post of {post} belongs to {name}, {rank}.",
        )
    if marine.column == "enlisted" or marine.incidents:
        return say(
            "{name} {is_or_was} {rank} in the Marines.",
            "{name} {is_or_was} on the books of the Corps as {rank}.",
            "{name} {is_or_was} a Marine, with the rank of {title}.",
            "The Marines made {rank} of {name}.",
        )
    return say(
        "Picked out early to lead, {name} {is_or_was} {rank} of Marines.",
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
            "{their} best mark was for {gift}, and that was nothing to write home about.",
            "The Corps found no great gift in {them}, and settled for what there was in the way of {gift}.",
            "No test marked {them} out, though {they} did best on {gift}.",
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
