"""Finding places in a life's log. A place is the numbers of dice and choices used before it."""

from collections.abc import Iterator
from typing import NamedTuple

from muster.records.events import Event
from muster.records.life import Life


class Place(NamedTuple):
    dice: int
    choices: int


def end_of(life: Life) -> Place:
    return Place(len(life.dice), len(life.choices))


def steps_from(start: Place, log: list[Event]) -> Iterator[tuple[Place, Event]]:
    """Each throw or choice that is not wholly before `start`, with the place where it begins."""
    place = Place(0, 0)
    for event in log:
        after = Place(place.dice + len(event.dice), place.choices + (event.code == "chose"))
        if after != place and (after.dice > start.dice or after.choices > start.choices):
            yield place, event
        place = after


def events_from(start: Place, log: list[Event]) -> list[Event]:
    first = next((event for _, event in steps_from(start, log)), None)
    return next((log[index:] for index, event in enumerate(log) if event is first), [])


def end_of_term(start: Place, life: Life) -> Place:
    """Where the player takes over again: at the choices that end the term in progress at `start`."""
    (_, first), *later = steps_from(start, life.log)
    if first.stage == "after service":
        return end_of(life)
    # A choice at the end of a term leads into the next, while a throw there is the last of its own.
    is_opening = first.stage == "before service" or (first.stage == "end of term" and first.code == "chose")
    term = first.term + is_opening
    for place, event in later:
        is_closing_choice = event.stage == "end of term" and event.code == "chose" and event.term == term
        if is_closing_choice or event.term > term or event.stage == "after service":
            return place
    return end_of(life)
