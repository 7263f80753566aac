"""How someone came to the army."""

from functools import partial

from muster.engine import facts
from muster.english import listed, ordinal
from muster.flavour.biography.story import Story, branch_words
from muster.flavour.biography.voice import Passage


def opening(story: Story) -> Passage:
    """The first sentence about someone who joined."""
    if not story.joined:
        return Passage("{name} joined the army at {age}.", age=story.age_on_joining)
    refusals = [branch_words(event) for event in story["refused_by_branch"]]
    say = partial(
        Passage,
        branch=branch_words(story.joined[0]),
        age=story.age_on_joining,
        refusals=listed(refusals, "and"),
        schools=refusing_schools(story),
        honors=honors(story),
        gifts=gifts(story),
    )
    if story["graduated_academy"]:
        return say(*from_the_academy(story))
    if story["graduated_college"]:
        return say(*from_college(story))
    if story["ejected"]:
        return say(
            "{name} was thrown out of the Academy in {their} {nth} year, and joined {branch} as a common soldier.",
            "The Academy was done with {name} in {their} {nth} year there, but {branch} took {them} into the ranks.",
            "{name} set out to be an officer, failed the Academy's {nth} year, and began again in {branch}.",
            nth=ordinal(len(story["academy_year"]) + 1),
        )
    if story["dropped_out"]:
        return say(
            "{name} lasted a year at college, and was in {branch} at {age}.",
            "One year of college was enough for {name}, or for the college, and {branch} had {them} at {age}.",
            "{name} came to {branch} at {age}, with a year of college and no degree.",
            "College did not take, and at {age} {name} traded the lecture hall for {branch}.",
        )
    if story["drafted"]:
        return say(
            "{name} failed the army's entrance tests and was drafted anyway, into {branch}.",
            "The recruiters did not want {name}, but the draft was less particular, and {branch} got {them} at {age}.",
            "{name} was swept into {branch} by the draft at {age}.",
        )
    return say(*from_the_street(story, len(refusals)))


def from_the_academy(story: Story) -> tuple[str, ...]:
    if story["refused_by_college"]:
        return (
            "No college would have {name}, but the Academy did, and turned out an officer for {branch}.",
            "Refused by college, {name} tried the Academy instead, graduated {honors}, and joined {branch}.",
        )
    if story["honors"]:
        return (
            "{name} graduated from the Academy {honors}, and took a commission in {branch}.",
            "{name} left the Academy {honors} at {age}, and went to {branch} with a good deal to live up to.",
            "The Academy sent {name} out {honors}, and {branch} got the benefit.",
            "{name} came to {branch} by the front door, having graduated from the Academy {honors}.",
        )
    return (
        "{name} got through the Academy without troubling the honors list, and was commissioned into {branch}.",
        "The Academy gave {name} no honors, but it did give {them} a commission in {branch}.",
        "{name} was one of the Academy's less celebrated graduates, and began as an officer in {branch} at {age}.",
    )


def from_college(story: Story) -> tuple[str, ...]:
    if story["rotc"] and story["refused_by_academy"]:
        return (
            "The Academy turned {name} down, so {they} went to college and got a commission in {branch} that way.",
            "Refused by the Academy, {name} took the side door: college, ROTC and a commission in {branch}.",
        )
    if story["rotc"] and story["honors"]:
        return (
            "{name} left college with honors and a commission, and took both to {branch}.",
            "{name} found time at college for both honors and ROTC, and joined {branch} as an officer at {age}.",
        )
    if story["rotc"]:
        return (
            "{name} drilled {their} way through college, and joined {branch} as an officer at {age}.",
            "{name} came out of college with a degree in one hand and a commission in {branch} in the other.",
            "College and ROTC made an officer of {name}, at least on paper, and {branch} got {them} at {age}.",
        )
    if story["honors"]:
        return (
            "{name} graduated from college with honors, and then joined {branch} at the very bottom.",
            "An honors degree got {name} no commission, and {they} went into the ranks of {branch} at {age}.",
        )
    return (
        "{name} finished college and then joined {branch} as a common soldier, at {age}.",
        "{name} brought a college degree to the ranks of {branch}, and started at the bottom like anyone else.",
        "At {age}, {name} had a degree, no commission, and a bunk in {branch}.",
    )


def from_the_street(story: Story, refusals: int) -> tuple[str, ...]:
    if refusals > 1:
        return (
            "{name} was turned down by {refusals} before {branch} took {them} in.",
            "{name} went from desk to desk at {age}, and {refusals} had said no before {branch} said yes.",
            "After {refusals} had each had a look at {name} and declined, {they} joined {branch}.",
        )
    if refusals:
        return (
            "{name} asked for {refusals} and got {branch}.",
            "{refusals} would not have {name}, so at {age} {they} joined {branch}.",
            "{name} enlisted at {age} with an eye on {refusals}, and ended up in {branch}.",
            "Turned down by {refusals}, {name} settled for {branch}.",
        )
    schools = (
        "Turned down by {schools}, {name} joined {branch} at {age}.",
        "{name} applied to {schools}, but it was {branch} that said yes.",
        "{name} hoped to study, got a refusal from {schools}, and went into {branch} instead.",
        "The army was not the first plan, but after a refusal from {schools}, {name} signed on with {branch}.",
    )
    gifted = (
        "{name} joined {branch} at {age}, with {gifts}.",
        "{name} had {gifts}, and chose {branch} at {age}.",
        "{name} reported to {branch} at {age}, a recruit with {gifts}.",
        "{name} was {age}, with {gifts}, when {they} signed on with {branch}.",
    )
    plain = (
        "{name} signed on with {branch} at {age}.",
        "{name} walked into a recruiting office at {age}, and walked out in {branch}.",
        "At {age}, {name} put {their} name down for {branch}.",
        "{name} was {age} when {branch} issued {them} with boots and a number.",
    )
    return (schools if refusing_schools(story) else ()) + (gifted if gifts(story) else ()) or plain


def refusing_schools(story: Story) -> str:
    if story["refused_by_college"] and story["refused_by_academy"]:
        return "both college and the Academy"
    return "college" if story["refused_by_college"] else "the Academy" if story["refused_by_academy"] else ""


def honors(story: Story) -> str:
    """How someone graduated."""
    if not story["honors"]:
        return "without honors"
    title = story["honors"][0].what or ""
    return "as Valedictorian" if title == "Valedictorian" else title if "Laude" in title else "with honors"


def gifts(story: Story) -> str:
    """What stood out in a recruit's first characteristics, as it reads after "with", if anything did."""
    levels = [story.first_level(place) for place in range(facts.SOC + 1)]
    if None in levels:
        return ""
    strength, dexterity, endurance, intelligence, education, social = (level or 0 for level in levels)
    stands_out = {
        "far more brains than schooling": intelligence >= 10 and education <= 5,
        "far more schooling than sense": education >= 9 and intelligence <= 5,
        "a first-rate mind and no strength to speak of": intelligence >= 11 and strength <= 3,
        "quick hands and a quicker head": dexterity >= 10 and intelligence > dexterity,
        "a strong back and very little schooling": strength >= 8 and education <= 5,
        "a strong back and the stamina to go with it": strength >= 8 and endurance >= 9,
        "a good education and no connections": education >= 10 and social <= 2,
        "a conjuror's hands and no wind at all": dexterity >= 12 and endurance <= 4,
        "a slight frame that never seemed to tire": strength <= 3 and endurance >= 10,
        "a good mind and the schooling to match": intelligence >= 10 and education >= 10,
        "the reflexes of a cat": dexterity >= 13,
        "more brains than the job called for": intelligence >= 12,
        "the stamina of a pack mule": endurance >= 11,
        "a head full of books": education >= 11,
        "shoulders made for carrying things": strength >= 8,
        "hardly any schooling and no family name to trade on": education <= 4 and social <= 2,
        "quick hands and very little muscle": dexterity >= 11 and strength <= 3,
        "barely the strength to lift a kitbag": strength <= 1,
    }
    return next((gift for gift in stands_out if stands_out[gift]), "")
