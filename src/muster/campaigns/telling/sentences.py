"""The sentences that tell a diary entry, each without its capital and its full stop."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from muster.campaigns.telling import phrases
from muster.campaigns.telling.phrases import duty_phrase, grouped, is_leader, name_alone, number, series
from muster.campaigns.telling.reshuffle import reshuffle
from muster.english import counted, in_words, listed, ordinal, with_article
from muster.model.diary import DiaryEntry, Happening, HappeningCode
from muster.model.member import plain_role


class Clause(NamedTuple):
    """What is said of some people. It joins the sentence before it, if that is about the same people."""

    ids: list[str]
    subject: str
    predicates: list[str]


Sentence = str | Clause


def run_together(sentences: Iterable[Sentence]) -> list[str]:
    kept: list[Sentence] = []
    for each in sentences:
        last = kept[-1] if kept else ""
        # A clause with a comma of its own would be lost in a list.
        if (
            isinstance(each, Clause)
            and isinstance(last, Clause)
            and each.ids == last.ids
            and not any(", " in words for words in last.predicates + each.predicates)
        ):
            last.predicates.extend(each.predicates)
        else:
            kept.append(each)
    return [
        each if isinstance(each, str) else f"{each.subject} {listed(each.predicates, 'and')}" for each in kept
    ]


def first_name(each: Happening) -> str:
    return each.name.partition(" ")[0]


class Sentences:
    """One entry, as it is being told.

    Attributes:
        alone: Whether it is of one soldier, and not of a unit.
        personal: Whether it is about a few people, as an edit is, and not a unit's whole year.
    """

    def __init__(self, entry: DiaryEntry) -> None:
        self.entry = entry
        self.alone = entry.strength is None
        self.personal = self.alone or entry.assignment is None
        self.by_code = grouped(entry.happenings, lambda each: each.code)
        self.introduced: set[str] = set()
        self.first_names = Counter({each.id: first_name(each) for each in entry.happenings}.values())
        self.most = phrases.PLATOON if (entry.strength or 0) <= phrases.PLATOON else phrases.MOST_NAMED

    def by_paragraph(self) -> list[list[str]]:
        """A year of a unit takes several paragraphs, and anything less only one or two."""
        if self.alone:
            # What a soldier gains on mustering out comes after the leaving.
            story = [[self.year_alone, self.absent, self.casualties, self.honours, self.partings, self.gains]]
        elif self.personal:
            story = [[self.casualties, self.honours, self.gains, self.partings]]
        else:
            story = [
                [self.unit_year, self.casualties],
                [self.honours],
                [self.away, self.absent, self.ageing, self.partings],
            ]
        story.append([self.posts, self.postings_away])
        return [run_together(each for part in parts for each in part()) for parts in story]

    def who(self, each: Happening) -> str:
        """With their rank the first time."""
        name = self.untitled(each) if each.id in self.introduced else phrases.titled(each)
        self.introduced.add(each.id)
        return name

    def untitled(self, each: Happening) -> str:
        """In a personal entry, someone who has been introduced goes by a first name that is theirs alone."""
        is_known = self.personal and each.id in self.introduced and self.first_names[first_name(each)] == 1
        return first_name(each) if is_known else each.name

    def by_what(self, code: HappeningCode) -> dict[str, list[Happening]]:
        return grouped(self.by_code[code], lambda each: each.what)

    def series(self, group: list[Happening], words: Callable[[Happening], str], last: str = "and") -> str:
        return series(group, words, self.most, last)

    def said(self, group: list[Happening], one: str, several: str = "") -> Iterator[Sentence]:
        if group:
            words = (several or one) if len(group) > 1 else one
            yield Clause([each.id for each in group], self.series(group, self.who), [words])

    def unit_year(self) -> Iterator[Sentence]:
        entry, players = self.entry, self.by_code["at the table"]
        away = {each.id for each in self.by_code["special duty"]}
        present = (entry.strength or 0) - len(away)
        if present <= 0:
            yield "nobody was with the unit this year"
        elif entry.combat:
            yield f"{number(present)} {'soldier' if present == 1 else 'soldiers'} {phrases.opening_phrase(entry)}"
            yield from self.said(players, "was among them", "were among them")
            dead = len(self.by_what("killed")[""])
            those = f"the {in_words(present)}" if players else "those"
            yield f"of {those}, {in_words(dead)} did not come back" if dead else "every one of them came back"
        else:
            yield f"the unit {phrases.opening_phrase(entry)}"
            yield from self.said(players, "was there throughout", "were there throughout")
            yield from self.mishap(away)

    def year_alone(self) -> Iterator[Sentence]:
        for each in self.by_code["served"]:
            yield f"{self.who(each)} {phrases.opening_phrase(self.entry)}"
            yield from [] if self.entry.combat else self.mishap(set())
        for each in self.by_code["special duty"]:
            yield f"{self.who(each)} spent the year {duty_phrase(each.what)}"
        yield from self.said(self.by_code["at the table"], "served another year")

    def mishap(self, away: set[str]) -> Iterator[Sentence]:
        if any(each.id not in away for each in self.by_code["killed"] + self.by_code["wounded"]):
            yield phrases.mishap_phrase(self.entry)

    def casualties(self) -> Iterator[Sentence]:
        for duty, dead in sorted(self.by_what("killed").items()):
            where = f" {duty_phrase(duty)}" if duty and not self.alone else ""
            names = series(dead, self.obituary, phrases.PLATOON)
            if len(dead) == 1:
                yield f"{names}{',' if ', ' in names else ''} was killed{where}"
            else:
                yield (
                    f"{number(len(dead))} were killed{where}: {names}" if where else f"the dead were {names}"
                )
        yield from self.said(self.by_code["missing"], "went missing")
        # A soldier who is spared always takes a wound, so the two are told as one.
        one, several = (
            ("was only wounded", "were only wounded") if self.by_code["wounded"] else ("lived", "lived")
        )
        given_up = "had been given up for dead, but"
        yield from self.said(self.by_code["spared"], f"{given_up} {one}", f"{given_up} {several}")
        yield from self.said(self.by_code["returned"], "came back")
        yield from [] if self.by_code["spared"] else self.wounds()

    def wounds(self) -> Iterator[Sentence]:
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
        name, role = self.who(each), plain_role(each.role).lower()
        if each.callsign:
            first, space, rest = each.name.partition(" ")
            name = name.replace(each.name, f'{first} "{each.callsign}"{space}{rest}')
        if self.alone or not role or (is_leader(each) and each.rank.endswith("Leader")):
            return name
        only_one = "." not in each.post and "-" not in each.post
        return f"{name}, {f'the {role}' if only_one else with_article(role)}"

    def honours(self) -> Iterator[Sentence]:
        # The highest medal is kept for last.
        for medal, group in sorted(self.by_what("decorated").items(), key=lambda pair: pair[1][0].amount):
            if self.personal:
                yield from self.said(group, f"won the {medal}")
            else:
                yield f"the {medal} went to {self.series(group, self.who)}"
        for rank, group in self.by_what("commissioned").items():
            yield from self.said(group, f"was commissioned as {with_article(rank)}", "won their commissions")
        yield from self.promotions()
        for rank, group in self.by_what("demoted").items():
            yield from self.said(group, f"was demoted to {rank}", f"were demoted to {rank}")

    def promotions(self) -> Iterator[Sentence]:
        promoted = sorted(self.by_code["promoted"], key=lambda each: -each.amount)
        by_rank = grouped(promoted, lambda each: each.what)
        if self.personal:
            for rank, group in by_rank.items():
                yield from self.said(group, f"was promoted to {rank}", f"were promoted to {rank}")
        elif len(promoted) > phrases.MOST_NAMED:
            highest = [f"{each.name} to {each.what}" for each in promoted[: phrases.NAMED_WHEN_CUT]]
            yield f"{number(len(promoted))} were promoted, among them {phrases.joined(highest)}"
        elif promoted:
            yield phrases.joined(
                [f"{self.series(group, name_alone)} made {rank}" for rank, group in by_rank.items()]
            )

    def gains(self) -> Iterator[Sentence]:
        by_person = grouped(self.by_code["gained"], lambda each: each.id)
        alike = grouped(
            (own[0] for own in by_person.values()), lambda each: phrases.gain_phrase(by_person[each.id])
        )
        for phrase, group in alike.items():
            yield from self.said(group, phrase, f"each {phrase}")

    def ageing(self) -> Iterator[Sentence]:
        """In a unit's year, the only gains recorded are what a player's character lost to age."""
        for own in grouped(self.by_code["gained"], lambda each: each.id).values():
            yield f"age told on {self.who(own[0])}, who {phrases.gain_phrase(own)}"

    def away(self) -> Iterator[Sentence]:
        away = self.by_code["special duty"]
        if len(away) > self.most:
            yield f"{number(len(away))} were away at schools or on other duty"
        elif len(away) == 1:
            yield f"{self.who(away[0])} spent the year {duty_phrase(away[0].what)}"
        elif away:
            duties = self.by_what("special duty").items()
            where = [f"{self.series(group, name_alone)} {duty_phrase(duty)}" for duty, group in duties]
            yield f"{number(len(away))} spent the year away: {phrases.joined(where)}"

    def absent(self) -> Iterator[Sentence]:
        if missing := self.by_code["still missing"]:
            yield f"there was still no word of {self.series(missing, self.who, last='or')}"

    def partings(self) -> Iterator[Sentence]:
        for ending, group in self.by_what("mustered out").items():
            one, several = phrases.ENDINGS.get(ending, phrases.ENDINGS[""])
            yield from self.said(group, f"{one} after {counted(group[0].amount, 'year')}", several)
        for branch, group in self.by_what("transferred").items():
            yield from self.said(group, f"transferred to the {branch}")
        yield from self.said(self.by_code["discharged"], "was discharged", "were discharged")
        yield from self.said(self.by_code["replaced"], "was replaced", "were replaced")
        staying = self.by_code["reenlisted"]
        if len(staying) > 2:
            yield f"{number(len(staying))} signed on for another term"
        else:
            yield from self.said(staying, "signed on for another term")

    def posts(self) -> Iterator[Sentence]:
        return reshuffle(self.entry, self.untitled)

    def postings_away(self) -> Iterator[Sentence]:
        group = self.by_code["posted away"]
        if all(each.what == "outgrown" for each in group):
            outgrown = "had outgrown every post on offer, and"
            return self.said(group, f"{outgrown} was posted away", f"{outgrown} were posted away")
        return self.said(group, "was posted to another unit", "were posted to other units")
