"""The sentences that tell a diary entry, each without its capital and its full stop."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from muster.campaign import phrases
from muster.campaign.phrases import counted, duty_phrase, is_leader, post_phrase, role_of, series
from muster.records.diary import Code, DiaryEntry, Happening
from muster.text.prose import in_words, ordinal, with_article

Key = TypeVar("Key")


def grouped(happenings: Iterable[Happening], key: Callable[[Happening], Key]) -> dict[Key, list[Happening]]:
    groups: dict[Key, list[Happening]] = defaultdict(list)
    for each in happenings:
        groups[key(each)].append(each)
    return groups


def titled(each: Happening) -> str:
    return f"{each.rank} {each.name}".strip()


def named(each: Happening) -> str:
    return each.name


def number(count: int) -> str:
    """To open a sentence with, which a figure should not."""
    return in_words(count) if count < 100 else f"in all, {count:,}"


class Sentences:
    def __init__(self, entry: DiaryEntry) -> None:
        self.entry = entry
        self.alone = entry.strength is None
        self.by_code = grouped(entry.happenings, lambda each: each.code)
        self.introduced: set[str] = set()
        self.most = phrases.PLATOON if (entry.strength or 0) <= phrases.PLATOON else phrases.MOST_NAMED

    def by_paragraph(self) -> list[list[str]]:
        """A year of a unit takes several paragraphs, and anything less only one or two."""
        if self.alone:
            # What a soldier gains on mustering out comes after the leaving.
            parts = (self.opening, self.elsewhere, self.casualties, self.honours, self.partings, self.gains)
            return [[sentence for part in parts for sentence in part()]]
        story = [
            [*self.opening(), *self.casualties()],
            [*self.honours(), *self.gains()],
            list(self.elsewhere()),
            list(self.partings()),
        ]
        if self.entry.assignment is None:
            story = [[sentence for paragraph in story for sentence in paragraph]]
        return [*story, [*self.posts(), *self.arrivals()]]

    def who(self, each: Happening) -> str:
        """With their rank the first time. A soldier alone goes by their first name after that."""
        if each.id not in self.introduced:
            self.introduced.add(each.id)
            return titled(each)
        return each.name.partition(" ")[0] if self.alone else each.name

    def by_what(self, code: Code) -> dict[str, list[Happening]]:
        return grouped(self.by_code[code], lambda each: each.what)

    def series(self, group: list[Happening], words: Callable[[Happening], str], last: str = "and") -> str:
        return series(group, words, self.most, last)

    def said(self, group: list[Happening], one: str, several: str = "") -> Iterator[str]:
        if group:
            yield f"{self.series(group, self.who)} {(several or one) if len(group) > 1 else one}"

    def opening(self) -> Iterator[str]:
        entry = self.entry
        if self.alone:
            yield from self.alone_opening()
        if entry.assignment is None or entry.strength is None:
            return
        present = entry.strength - len(self.by_code["special duty"])
        if present <= 0:
            yield "nobody was with the unit this year"
        elif not entry.combat:
            yield f"the unit {phrases.opening_phrase(entry)}"
        else:
            yield f"{number(present)} {'soldier' if present == 1 else 'soldiers'} {phrases.opening_phrase(entry)}"
            dead = len(self.by_what("killed")[""])
            yield f"of those, {in_words(dead)} did not come back" if dead else "every one of them came back"

    def alone_opening(self) -> Iterator[str]:
        for each in self.by_code["served"]:
            yield f"{self.who(each)} {phrases.opening_phrase(self.entry)}"
        for each in self.by_code["special duty"]:
            yield f"{self.who(each)} spent the year {duty_phrase(each.what)}"

    def casualties(self) -> Iterator[str]:
        for duty, dead in sorted(self.by_what("killed").items()):
            where = f" {duty_phrase(duty)}" if duty and not self.alone else ""
            if len(dead) == 1:
                words = self.obituary(dead[0])
                yield f"{words}{',' if ', ' in words else ''} was killed{where}"
            else:
                yield f"the dead{where} were {series(dead, self.obituary, phrases.PLATOON)}"
        yield from self.said(self.by_code["missing"], "went missing")
        yield from self.said(self.by_code["spared"], "had been given up for dead, but lived")
        yield from self.said(self.by_code["returned"], "came back")
        yield from self.wounds()

    def wounds(self) -> Iterator[str]:
        wounded = self.by_code["wounded"]
        away = {} if self.alone else {each.id: each.what for each in self.by_code["special duty"]}

        def how(each: Happening) -> str:
            again = f" for the {ordinal(each.amount)} time" if 1 < each.amount < 100 else ""
            where = f" {duty_phrase(away[each.id])}" if each.id in away else ""
            return again + where if len(wounded) <= self.most else ""

        for words, group in sorted(grouped(wounded, how).items()):
            yield from self.said(group, f"was wounded{words}", f"were wounded{words}")

    def obituary(self, each: Happening) -> str:
        """As their friends knew them, and with their job unless their rank has said it."""
        name, role = self.who(each), role_of(each).lower()
        if each.callsign:
            first, space, rest = each.name.partition(" ")
            name = name.replace(each.name, f'{first} "{each.callsign}"{space}{rest}')
        if self.alone or not role or (is_leader(each) and each.rank.endswith("Leader")):
            return name
        only_one = "." not in each.post and "-" not in each.post
        return f"{name}, {f'the {role}' if only_one else with_article(role)}"

    def honours(self) -> Iterator[str]:
        # The highest medal is kept for last.
        for medal, group in sorted(self.by_what("decorated").items(), key=lambda pair: pair[1][0].amount):
            yield f"the {medal} went to {self.series(group, self.who)}"
        for rank, group in self.by_what("commissioned").items():
            yield from self.said(group, f"was commissioned as {with_article(rank)}", "won their commissions")
        yield from self.promotions()

    def promotions(self) -> Iterator[str]:
        promoted = sorted(self.by_code["promoted"], key=lambda each: -each.amount)
        if len(promoted) > self.most:
            highest = [f"{each.name} to {each.what}" for each in promoted[: phrases.NAMED_WHEN_CUT]]
            yield f"{number(len(promoted))} were promoted, among them {phrases.joined(highest)}"
        else:
            for rank, group in grouped(promoted, lambda each: each.what).items():
                if self.entry.assignment is None:
                    yield from self.said(group, f"was promoted to {rank}", f"were promoted to {rank}")
                else:
                    yield f"{self.series(group, self.who if self.alone else named)} made {rank}"
        for rank, group in self.by_what("demoted").items():
            yield from self.said(group, f"was demoted to {rank}", f"were demoted to {rank}")

    def gains(self) -> Iterator[str]:
        by_person = grouped(self.by_code["gained"], lambda each: each.id)
        alike = grouped(
            (own[0] for own in by_person.values()), lambda each: phrases.gain_phrase(by_person[each.id])
        )
        for phrase, group in alike.items():
            yield from self.said(group, phrase, f"each {phrase}")

    def elsewhere(self) -> Iterator[str]:
        away = [] if self.alone else self.by_code["special duty"]
        if len(away) > self.most:
            yield f"{number(len(away))} were away at schools or on other duty"
        elif len(away) == 1:
            yield f"{self.who(away[0])} spent the year {duty_phrase(away[0].what)}"
        elif away:
            duties = self.by_what("special duty").items()
            where = [f"{self.series(group, named)} {duty_phrase(duty)}" for duty, group in duties]
            yield f"{number(len(away))} spent the year away: {phrases.joined(where)}"
        yield from self.said(self.by_code["at the table"], "lived the year at the table")
        if missing := self.by_code["still missing"]:
            yield f"there was still no word of {self.series(missing, self.who, last='or')}"

    def partings(self) -> Iterator[str]:
        for ending, group in self.by_what("mustered out").items():
            one, several = phrases.ENDINGS.get(ending, phrases.ENDINGS[""])
            yield from self.said(group, f"{one} after {counted(group[0].amount, 'year')}", several)
        for branch, group in self.by_what("transferred").items():
            yield from self.said(group, f"transferred to {phrases.branch_phrase(branch)}")
        for (code, what), (one, several) in phrases.LEAVINGS.items():
            yield from self.said(self.by_what(code)[what], one, several)
        staying = self.by_code["reenlisted"]
        if len(staying) > 2:
            yield f"{number(len(staying))} signed on for another term"
        else:
            yield from self.said(staying, "signed on for another term")

    def posts(self) -> Iterator[str]:
        moves = self.by_code["took post"]
        told = phrases.most_senior(moves, self.most)
        back = {each.id for each in self.by_code["spared"] + self.by_code["returned"]}
        for each in told:
            if each.id in back:
                yield f"{each.name} went back to work as {post_phrase(each)}"
            elif each.amount < 0:
                yield f"{each.name} stepped down to be {post_phrase(each)}"
            elif is_leader(each) and each.what:
                yield f"{each.name} took {'acting ' if each.acting else ''}command of {each.what}"
            else:
                yield f"{each.name} {'took over as' if is_leader(each) else 'became'} {post_phrase(each)}"
        if len(told) < len(moves):
            yield f"behind them, {in_words(len(moves) - len(told))} more changed posts"
        if confirmed := self.by_code["confirmed"]:
            posts = "their posts" if len(confirmed) > 1 else f"the post of {role_of(confirmed[0])}"
            verb = "were" if len(confirmed) > 1 else "was"
            yield f"{self.series(confirmed, named)} {verb} confirmed in {posts}"

    def arrivals(self) -> Iterator[str]:
        joined = self.by_code["joined"]
        if len(joined) == 1:
            yield f"{titled(joined[0])} joined as {post_phrase(joined[0])}"
        elif joined:
            yield f"{number(len(joined))} replacements arrived: {self.series(joined, titled)}"
        if empty := self.by_code["left empty"]:
            yield f"there is now no {self.series(empty, post_phrase, last='or')}"
