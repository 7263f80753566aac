"""The biography of someone who never joined, or has not yet."""

from functools import partial

from muster.english import counted, ordinal
from muster.flavour.biography.beginnings import gifts, honors, refusing_schools
from muster.flavour.biography.story import Story
from muster.flavour.biography.voice import Passage


def without_service(story: Story) -> list[Passage]:
    if gift := gifts(story):
        youth = Passage(
            "{name} started out with {gifts}.",
            "{name} came of age with {gifts}.",
            "{name} set out in life with {gifts}.",
            gifts=gift,
        )
    elif story.character.status == "unfinished":
        youth = Passage("{name} is only just starting out.")
    else:
        youth = Passage(
            "{name} meant to be a soldier.",
            "{name} had a mind to join the army.",
            "The army was {name}'s plan.",
        )
    return [youth, schooling(story), last_word(story)]


def schooling(story: Story) -> Passage:
    say = partial(Passage, schools=refusing_schools(story), years=counted(len(story["academy_year"]), "year"))
    if story["cheated"]:
        return say(
            "{they} won a place at the Academy and lasted {years}, right up to the final examination.",
            "The Academy took {them}, and for {years} {they_were} on the way to a commission.",
        )
    if story["ejected"]:
        return say(
            "{they} got into the Academy, and in {their} {nth} year got thrown out of it.",
            "The Academy took {them} in, and in {their} {nth} year thought better of it.",
            nth=ordinal(len(story["academy_year"]) + 1),
        )
    if story["graduated_college"] or story["graduated_academy"]:
        return say(
            "{they} saw {school} through to the end, and graduated {honors}.",
            "First came {school}, from which {they} graduated {honors}.",
            school="college" if story["graduated_college"] else "the Academy",
            honors=honors(story),
        )
    if story["dropped_out"]:
        return say("College lasted a year.", "{they} gave college a year, and it did not ask for another.")
    if refusing_schools(story) and not story["admitted"]:
        return say(
            "{they} applied to {schools}, and got nowhere.",
            "{they} tried {schools} first, with no luck.",
            "An application to {schools} came to nothing.",
        )
    if story.character.status == "unfinished":
        return say("{they_have} not yet worn a uniform.")
    if not story.has_log:
        return say("Little is recorded of those years.")
    return say(
        "{they} went straight to the recruiting office, without a glance at college.",
        "{they} skipped college and the Academy, and joined the queue at the recruiting office.",
        "As soon as {they_were} old enough, {they} went to enlist.",
        "More schooling did not tempt {them}, but a uniform did.",
        "{they} had one plan, and it was to enlist.",
    )


def last_word(story: Story) -> Passage:
    say = partial(Passage, age=story.character.age)
    if story["cheated"]:
        return say(
            "Then {who_was} caught cheating, and at {age} the army closed its doors to {them} for good.",
            "Caught cheating at the last, {who} came away at {age} with no commission and no career.",
        )
    if story["refused_by_all"]:
        return say("The army said yes and every one of its branches said no, so {who} went home at {age}.")
    if story.character.status == "unfinished":
        return say("What the army will make of {them} is still to be seen.")
    if not story["turned_away"]:
        return say("In the end {who} never served.")
    throw = story["turned_away"][0]
    if throw.target == sum(throw.dice) + sum(amount for _, amount in throw.dms) + 1:
        return say(
            "The army turned {them} away at {age}, by the narrowest of margins.",
            "{who} missed the army's standard by a hair, and stayed a civilian.",
            "It was a near thing, but the recruiters sent {them} home at {age}.",
            "One more mark on the entrance test would have made a soldier of {them}.",
            "On a better day {who} would have passed, but the army gives no second chances.",
            "The recruiters thought about it for some time before they said no.",
        )
    return say(
        "The recruiters looked {them} over and said no, which left {them} at {age} with a life to fill.",
        "The army turned {them} away at {age}, and has had to manage without {them}.",
        "At {age}, {who} failed the army's tests, and that was the whole of {their} military career.",
        "The army did not want {them}, and at {age} {who_was} a civilian for good.",
        "The interview was short, and {who} came out as much a civilian as {they} went in.",
        "The recruiters thanked {them} for coming, and called the next name.",
    )
