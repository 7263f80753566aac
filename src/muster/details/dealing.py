"""Giving details to many people at once, so that no two read alike."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from muster.details.comrades import Comrades
from muster.details.drawing import Drawer
from muster.records.person import Person
from muster.rulebook.rules import Rules

Someone = TypeVar("Someone", bound=Person)


def deal(
    people: Sequence[Someone],
    rules: Rules,
    seed: object,
    among: Iterable[Person] = (),
    present: int | None = None,
) -> list[Someone]:
    """These people with new details, which repeat none of each other's, nor of those that they serve `among`.

    Their posts must be set already. Their lives end in the calendar year `present`, or else in the setting's.
    """
    comrades = Comrades(among, people)
    drawer = Drawer(seed, rules, comrades=comrades)
    dealt = []
    for number, person in enumerate(people):
        details = drawer.draw(person, number, present)
        if details:
            comrades.add(person, details)
        dealt.append(person.replace(details=details))
    return dealt
