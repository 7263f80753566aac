"""A diary entry in words that a referee can read aloud. No other module words one."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from muster.campaign.phrases import (
    AWAY,
    ENDINGS,
    LEAVINGS,
    counted,
    duty_phrase,
    gain_phrase,
    most_senior,
    opening_phrase,
    series,
    times,
    with_article,
)
from muster.records.diary import Code, DiaryEntry, Happening
from muster.records.unit import Member
from muster.text.quoting import printable


class Telling(NamedTuple):
    """A heading and its paragraphs, as plain text."""

    heading: str
    paragraphs: list[str]


def tell(entry: DiaryEntry) -> Telling:
    """Put a diary entry into words.

    Args:
        entry: One of a unit's `diary`, or of a change's `entries`.

    Returns:
        Its heading and paragraphs. In a large unit's year, a long list names the most senior and counts the rest.
    """
    story = Story(entry)
    parts = (story.opening, story.casualties, story.honours, story.elsewhere, story.partings, story.posts)
    paragraphs = [
        " ".join(capitalised(sentence) + "." for sentence in part()) for part in (*parts, story.arrivals)
    ]
    return Telling(printable(heading(entry)), [printable(text) for text in paragraphs if text])


def departure_words(person: Member) -> str:
    """Return why and when a former member left, as in "Killed in the Reed War, 1107". Others have no words."""
    left = person.left
    if left is None:
        return ""
    how = f"{left.why} {duty_phrase(left.action)}" if left.action else left.why
    when = (
        left.date if left.date is not None else f"year {left.year}" if left.year else "before the first year"
    )
    return printable(capitalised(f"{how}, {when}" + (f": {left.reason}" if left.reason else "")))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def heading(entry: DiaryEntry) -> str:
    why = f": {entry.why}" if entry.why else ""
    if entry.assignment is None:
        when = entry.date if entry.date is not None else f"after year {entry.year}" if entry.year else None
        return f"At the table{'' if when is None else f', {when}'}{why}"
    year = f"Year {entry.year}" + (" of service" if entry.strength is None else "")
    date = "" if entry.date is None else f", {entry.date}"
    return f"{year}{date}: {capitalised(entry.action or entry.assignment)}" + (
        f" ({entry.why})" if why else ""
    )


def titled(each: Happening) -> str:
    return f"{each.rank} {each.name}".strip()


def named(each: Happening) -> str:
    return each.name


def post_phrase(each: Happening) -> str:
    role = f"acting {each.role}" if each.acting else each.role
    role = role.removesuffix(" (attached)")
    if not each.what:
        return role
    return f"{role} {'of' if each.post.rpartition('.')[2] == 'leader' else 'in'} {each.what}"


class Story:
    """The sentences of one entry, paragraph by paragraph. Each lacks its capital and its full stop."""

    def __init__(self, entry: DiaryEntry) -> None:
        self.entry = entry
        self.alone = entry.strength is None
        self.by_code: dict[Code, list[Happening]] = defaultdict(list)
        for each in entry.happenings:
            self.by_code[each.code].append(each)
        self.introduced: set[str] = set()

    def who(self, each: Happening) -> str:
        """With their rank the first time. A soldier alone goes by one name after that."""
        if each.id not in self.introduced:
            self.introduced.add(each.id)
            return titled(each)
        return each.name.split()[-1] if self.alone and each.name.strip() else each.name

    def by_what(self, code: Code) -> dict[str, list[Happening]]:
        groups: dict[str, list[Happening]] = defaultdict(list)
        for each in self.by_code[code]:
            groups[each.what].append(each)
        return groups

    def said(self, group: list[Happening], one: str, many: str = "") -> Iterator[str]:
        if group:
            yield f"{series(group, self.who)} {many or one if len(group) > 1 else one}"

    def clauses(
        self, code: Code, phrase: Callable[[str], str], who: Callable[[Happening], str]
    ) -> Iterator[str]:
        """A sentence for each `what` that the people with this code share."""
        for what, group in self.by_what(code).items():
            yield f"{series(group, who)} {phrase(what)}"

    def opening(self) -> Iterator[str]:
        entry = self.entry
        for each in self.by_code["served"]:
            yield f"{self.who(each)} {opening_phrase(entry)}"
        if entry.assignment is None or entry.strength is None:
            return
        present = entry.strength - len(self.by_code["special duty"])
        if entry.strength == 0:
            yield "nobody was left to serve"
        elif present == 0:
            yield "everyone was away on other duty"
        elif not entry.combat:
            yield f"the unit {opening_phrase(entry)}"
        else:
            yield f"{counted(present, 'soldier')} {opening_phrase(entry)}"
            dead = len(self.by_what("killed").get("", []))
            yield f"{counted(dead)} did not come back" if dead else "everyone came back"

    def casualties(self) -> Iterator[str]:
        for duty, dead in sorted(self.by_what("killed").items()):
            where = f" {duty_phrase(duty)}" if duty else ""
            if len(dead) == 1:
                yield f"{self.obituary(dead[0], ',')} was killed{where}"
            else:
                yield f"the dead{where} were {series(dead, self.obituary, in_full=True)}"
        yield from self.said(self.by_code["missing"], "went missing")
        yield from self.said(self.by_code["spared"], "had been given up for dead, but lived")
        yield from self.said(self.by_code["returned"], "came back")
        wounded = self.by_code["wounded"]
        yield from self.said([each for each in wounded if each.amount <= 1], "was wounded", "were wounded")
        for count in sorted({each.amount for each in wounded if each.amount > 1}):
            again = [each for each in wounded if each.amount == count]
            yield from self.said(again, f"was wounded {times(count)}", f"were wounded {times(count)}")

    def obituary(self, each: Happening, close: str = "") -> str:
        role = each.role.removesuffix(" (attached)")
        if not role or role == each.rank:
            return self.who(each)
        only_one = "." not in each.post and "-" not in each.post
        return f"{self.who(each)}, {f'the {role.lower()}' if only_one else with_article(role.lower())}{close}"

    def honours(self) -> Iterator[str]:
        medals = sorted(self.by_what("decorated").items(), key=lambda pair: -len(pair[1]))
        # The rarest comes last.
        for medal, group in medals:
            yield f"the {medal} went to {series(group, self.who)}"
        yield from self.clauses("commissioned", lambda rank: f"won a commission as {rank}", self.who)
        promotions = list(
            self.clauses("promoted", lambda rank: f"made {rank}", self.who if self.alone else named)
        )
        if promotions:
            yield "; ".join(promotions)
        yield from self.clauses("demoted", lambda rank: f"went down to {rank}", self.who)
        gains: dict[str, list[Happening]] = defaultdict(list)
        for each in self.by_code["gained"]:
            gains[each.id].append(each)
        for group in gains.values():
            yield f"{self.who(group[0])} {gain_phrase(group)}"

    def elsewhere(self) -> Iterator[str]:
        away = self.by_code["special duty"]
        if len(away) == 1:
            yield f"{self.who(away[0])} spent the year {duty_phrase(away[0].what)}"
        elif away:
            groups = self.by_what("special duty").items()
            where = [f"{series(group, named)} {duty_phrase(duty)}" for duty, group in groups]
            yield f"{counted(len(away))} {AWAY}: {'; '.join(where)}"
        if at_table := self.by_code["at the table"]:
            yield f"the year was played at the table for {series(at_table, self.who)}"

    def partings(self) -> Iterator[str]:
        for ending, group in self.by_what("mustered out").items():
            one, many = ENDINGS.get(ending, ENDINGS[""])
            service = (
                f" after {counted(group[0].amount, 'year')}" if len(group) == 1 and group[0].amount else ""
            )
            yield from self.said(group, one + service, many)
        yield from self.clauses("transferred", lambda branch: f"transferred to the {branch} branch", self.who)
        for code, (one, many) in LEAVINGS.items():
            yield from self.said(self.by_code[code], one, many)
        staying = self.by_code["reenlisted"]
        if len(staying) > 2:
            yield f"{counted(len(staying))} signed on for another term"
        else:
            yield from self.said(staying, "signed on for another term")

    def posts(self) -> Iterator[str]:
        def took(each: Happening) -> str:
            return f"{each.name} {'took over as' if each.post.endswith('leader') else 'became'} {post_phrase(each)}"

        moves, rest = most_senior(self.by_code["took post"])
        yield from map(took, moves)
        if rest:
            yield f"{counted(rest)} more changed posts"
        if confirmed := self.by_code["confirmed"]:
            posts = series(confirmed, lambda each: f"{each.name} as {post_phrase(each)}")
            yield f"the new rank confirmed {posts}"

    def arrivals(self) -> Iterator[str]:
        joined = self.by_code["joined"]
        if len(joined) == 1:
            yield f"{titled(joined[0])} joined as {post_phrase(joined[0])}"
        elif joined:
            yield f"{counted(len(joined), 'new face')} arrived: {series(joined, titled)}"
        if empty := self.by_code["left empty"]:
            yield f"there is now no {series(empty, post_phrase, last='or')}"
