"""What the rest of a unit already has, so that a newcomer reads like none of those nearby."""

from bisect import bisect_left
from collections.abc import Iterable

from muster.records.details import Details, Source
from muster.records.life import Life
from muster.records.person import COMPANY, Person


class Comrades:
    """Sorting the posts keeps each sub-unit together, so a place in that order says how near two people are."""

    def __init__(self, among: Iterable[Person], newcomers: Iterable[Person]) -> None:
        others = list(among)
        self.posts = sorted({person.post or "" for person in [*others, *newcomers]})
        self.holders: dict[tuple[str, Source], list[int]] = {}
        self.specialties: dict[str | None, dict[str, str]] = {}
        for person in others:
            if person.details:
                self.add(person, person.details)

    def place(self, person: Person) -> int:
        return bisect_left(self.posts, person.post or "")

    def add(self, person: Person, details: Details) -> None:
        place = self.place(person)
        for part, source in details.sources.items():
            self.holders.setdefault((part, source), []).append(place)
        if isinstance(person, Life):
            branch = person.character.branch
            self.specialties[branch] = details.specialties | self.specialties.get(branch, {})

    def usual_specialty(self, branch: str | None, skill: str) -> str | None:
        """The first that anyone of this branch in the unit had: a unit mostly shares its rifles and vehicles."""
        return self.specialties.get(branch, {}).get(skill)

    def choose(self, person: Person, part: str, sources: Iterable[Source]) -> Source | None:
        """The first of these lines that nobody near has, or else the one whose holder is farthest off."""
        place = self.place(person)
        best, best_gap = None, -1
        for source in sources:
            gap = min([abs(place - held) for held in self.holders.get((part, source), [])], default=COMPANY)
            # People of different companies may share a line.
            if gap >= COMPANY:
                return source
            if gap > best_gap:
                best, best_gap = source, gap
        return best
