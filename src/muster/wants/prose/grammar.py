"""Cutting a want into phrases: the longest at each step, so long as the rest can then be read."""

from collections.abc import Iterator
from typing import NamedTuple

from muster.model.character import MEDALS
from muster.wants.prose.amounts import Amounts
from muster.wants.prose.forms import initials, left_open
from muster.wants.prose.lexicon import Lexicon
from muster.wants.prose.needs import Need
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.quantities import Scanner
from muster.wants.prose.ranks import ranks
from muster.wants.prose.stated_counts import stated_counts
from muster.wants.prose.stretches import stretches
from muster.wants.prose.tokens import ORDINAL_ENDINGS
from muster.wants.vocabulary import Word

MARKS = {
    **dict.fromkeys(",;|\u00b7\u2022", "comma"),
    **dict.fromkeys(".:-*_?#\"'`\u2018\u2019\u201c\u201d\u2026", "light"),
    **dict.fromkeys("([{", "open"),
    **dict.fromkeys(")]}", "close"),
    **dict.fromkeys("&+", "and"),
    "/": "slash",
    "...": "comma",
}
SMALL_WORDS = (
    *("not", "or", "and", "article", "light", "idle", "person", "people"),
    *("former", "then", "one_of", "pronouns", "hedge"),
)
# What a phrase costs when it cannot be used. The cheapest way through the want is the one taken.
COSTS = {"foreign": 1, "stray": 100, "elsewhere": 100, "hedge": 100, "unknown": 150}
ARROWS = ("->", "\u2192")
MOST_FOREIGN_TOKENS = 9
# In the plural, a word of any other group names people: "commandos", "forward observers".
THINGS = ("count", "number", "possession")


class Way(NamedTuple):
    """The first phrase of the best way from some place to the end, and what all of that way costs."""

    cost: int
    phrase: Phrase


class Grammar:
    """In a stat line, a skill that the rules lack is a `foreign` phrase. Anywhere else it is unknown."""

    def __init__(self, text: str, lexicon: Lexicon, stat_line: bool = False) -> None:
        self.scanner = Scanner(text, lexicon)
        self.tokens = self.scanner.tokens
        self.amounts = Amounts(self.scanner)
        self.words = lexicon.words.words
        self.stat_line = stat_line
        end = len(self.tokens)
        self.ways = {end: Way(0, Phrase("end", end, end))}
        for place in reversed(range(end)):
            longest_first = sorted(self.at(place), key=lambda phrase: -phrase.past)
            # "combat skills" is refused whole, though "combat" and "skills" could each be read.
            if longest_first[0].kind == "elsewhere" and self.is_several_words(longest_first[0]):
                longest_first[1:] = [each for each in longest_first[1:] if each.kind == "foreign"]
            ways = [Way(COSTS.get(each.kind, 0) + self.ways[each.past].cost, each) for each in longest_first]
            self.ways[place] = min(ways, key=lambda way: way.cost)

    def phrases(self, place: int = 0) -> list[Phrase]:
        """The best reading from a place to the end."""
        phrases = []
        while place < len(self.tokens):
            phrases.append(self.ways[place].phrase)
            place = phrases[-1].past
        return phrases

    def typed(self, phrase: Phrase) -> str:
        return " ".join(self.tokens.typed(phrase.first, phrase.past).split())

    def is_several_words(self, phrase: Phrase) -> bool:
        return any(match.past > phrase.first + 1 for match in self.scanner.terms(phrase.first, phrase.kind))

    def at(self, place: int) -> Iterator[Phrase]:
        """Every phrase that begins here. Of two as long, the one that comes first is meant."""
        yield from self.plain_any(place)
        yield from self.names(place)
        yield from self.label(place)
        yield from left_open(self.scanner, place)
        yield from ranks(self.scanner, place)
        yield from self.served(place)
        yield from self.or_better(place)
        yield from self.amounts.at(place)
        yield from stretches(self.scanner, place)
        for match in self.scanner.terms(place, *SMALL_WORDS):
            yield Phrase(match.term.kind, place, match.past, match.term.meaning, plural=match.plural)
        yield from self.amounts.lone_number(place)
        yield from self.unit_size(place)
        yield from initials(self.amounts, place)
        if not self.stat_line:
            yield from stated_counts(self.scanner, place)
        yield from self.mark(place)
        yield from self.unreadable(place)

    def plain_any(self, place: int) -> Iterator[Phrase]:
        """`any` is a status, but not in "any medic", "with any medal" or "any general, alive"."""
        before_role = self.scanner.terms(place + 1, "role", "person")
        within = self.tokens.says(place - 1, "with", "has", "have", "had", "of", "in", "seen", "won") and any(
            self.amounts.subjects.at(place + 1)
        )
        alive = any(self.tokens.says(each, "alive", "living") for each in range(len(self.tokens)))
        if self.tokens.says(place, "any") and (before_role or within or alive):
            yield Phrase("article", place, place + 1)

    def names(self, place: int) -> Iterator[Phrase]:
        """A word with no number, or a role."""
        subjects = list(self.amounts.subjects.at(place))
        for match in self.scanner.terms(place, "word", "role"):
            if match.term.kind == "role":
                yield Phrase("role", place, match.past, match.term.meaning, plural=match.plural)
            elif (word := self.words[match.term.meaning]).bare is not None:
                past = self.past_tail(word, match.past)
                meant = word if match.term.specialty else self.amounts.subjects.as_possession(word, place)
                need = Need(meant.name, meant.group, specialty=match.term.specialty)
                yield Phrase(
                    "need", place, past, needs=[[need]], plural=match.plural and word.group not in THINGS
                )
        for word, specialty, past in subjects:
            # A characteristic may yet share a number, as in "STR or END 9+".
            if word.group == "skill" or (word.group == "characteristic" and self.beside_or(place, past)):
                yield Phrase("need", place, past, needs=[[Need(word.name, word.group, specialty=specialty)]])

    def beside_or(self, place: int, past: int) -> bool:
        return self.tokens.says(past, "or", "/") or self.tokens.says(place - 1, "or", "/")

    def past_tail(self, word: Word, place: int) -> int:
        """A school may be followed by "graduate", which alone would mean college."""
        start = self.tokens.past(place, "-")
        past = self.scanner.past(start, "schooled")
        return past if past > start and word.group in ("school", "honors") else place

    def or_better(self, place: int) -> Iterator[Phrase]:
        """`VSM or better`, `at least a DSM`. Any other word alone is a floor already."""
        before = self.scanner.sign_before(place)
        start = self.scanner.past(before.past, "article") if before.sign else place
        for named in self.names(start):
            after = self.scanner.sign_after(named.past)
            if named.need.group in ("count", "skill", "ranks") and {before.sign, after.sign} - {""} == {">="}:
                name = named.need.name
                better = MEDALS[MEDALS.index(name) :] if name in MEDALS else [name]
                needs = [[named.need._replace(name=each) for each in better]]
                yield named._replace(first=place, past=after.past, needs=needs)

    def served(self, place: int) -> Iterator[Phrase]:
        for match in self.scanner.terms(place, "unserved"):
            if self.tokens[match.past].kind != "word" or self.tokens.says(match.past, "and", "but", "or"):
                yield Phrase("need", place, match.past, needs=[[Need("civilian", "status")]])
        # "Joined the Cavalry" names the branch, but "never joined" rules out any time in it.
        kinds = ("served", "joined") if self.tokens.says(place - 1, "never", "not", "didn't") else ("served",)
        for match in self.scanner.terms(place, *kinds):
            start = self.tokens.past(self.tokens.past(match.past, "in", "with", "as"), "the", "a")
            for name in self.scanner.terms(start, "word"):
                if (word := self.words[name.term.meaning]).group == "branch":
                    yield Phrase("need", place, name.past, needs=[[Need(f"served {word.name}", "served")]])

    def unit_size(self, place: int) -> Iterator[Phrase]:
        """In "platoon medic" and "from a cavalry regiment" the unit is idle, but "a platoon" is no want."""
        for match in self.scanner.terms(place, "unit_size"):
            belongs = any(
                self.tokens.says(each, "in", "from", "for") for each in range(max(place - 3, 0), place)
            )
            following = self.scanner.terms(match.past, "word", "rank", "role")
            if following and following[0].term.meaning == "leader" and not belongs:
                yield Phrase("elsewhere", place, following[0].past, "The ladders have no such rank.")
            elif belongs or following:
                yield Phrase("idle", place, match.past)
            else:
                yield Phrase(
                    "elsewhere", place, match.past, "A want describes people. A unit has a roll of its own."
                )

    def label(self, place: int) -> Iterator[Phrase]:
        """`Awards:` heads a list, and `branch=` a value. `pension: no` is a condition."""
        tokens = self.tokens
        for named in self.names(place):
            answered = tokens.says(named.past, ":", "=") and tokens[named.past + 2].kind in ("mark", "end")
            if (
                named.kind == "need"
                and answered
                and tokens.says(named.past + 1, "yes", "true", "no", "false")
            ):
                need = named.need if tokens.says(named.past + 1, "yes", "true") else named.need.opposite()
                yield named._replace(past=named.past + 2, needs=[[need]])
        for term, past, _ in self.scanner.terms(place, "word", "idle"):
            if term.kind == "idle" and tokens.says(past, "!="):
                yield Phrase("not", place, past + 1)
            heads_a_list = (
                term.meaning == "medals" and tokens.says(past, ":") and not self.scanner.number(past + 1)
            )
            if heads_a_list or (term.kind == "idle" and tokens.says(past, "=")):
                yield Phrase("idle", place, past + 1)

    def mark(self, place: int) -> Iterator[Phrase]:
        tokens, text = self.tokens, self.tokens[place].text
        leads_a_word = tokens.glued(place + 1) and tokens[place + 1].kind != "mark"
        exclaims = text == "!" and tokens.glued(place) and not leads_a_word
        divides = text == "/" and (self.stat_line or tokens.says(place - 1, "w"))
        if text == "+" and tokens.glued(place) and not leads_a_word:
            return
        if text in ARROWS:
            following = self.scanner.terms(place + 1, "word")
            moves = any(self.words[each.term.meaning].group == "branch" for each in following)
            yield Phrase("then" if moves else "light", place, place + 1)
        elif exclaims or divides:
            yield Phrase("light", place, place + 1)
        # A dash before a word might be meant as "not".
        elif text in MARKS and not (text == "-" and leads_a_word and not tokens.glued(place)):
            yield Phrase(MARKS[text], place, place + 1)

    def unreadable(self, place: int) -> Iterator[Phrase]:
        tokens = self.tokens
        for quantity in self.scanner.quantities(place):
            yield Phrase("stray", place, quantity.past)
        if tokens[place].kind == "number" and tokens.says(place + 1, *ORDINAL_ENDINGS):
            yield Phrase("unknown", place, place + 2)
        if tokens[place].kind != "word":
            yield Phrase("stray", place, place + 1)
            return
        for match in self.scanner.terms(place, "elsewhere"):
            yield from self.with_level(Phrase("elsewhere", place, match.past, match.term.meaning))
        for match in self.scanner.matches[place]:
            yield Phrase("stray", place, match.past)
        if not self.scanner.matches[place]:
            yield from self.with_level(Phrase("unknown", place, place + 1))
        if self.stat_line:
            yield from self.foreign_skill(place)

    def with_level(self, word: Phrase) -> Iterator[Phrase]:
        """A level may go with a word that cannot be used, so that only the word is blamed."""
        for quantity in self.scanner.quantities(self.tokens.past(word.past, "-")):
            yield word._replace(past=self.tokens.past(quantity.past, *ORDINAL_ENDINGS))
        yield word

    def foreign_skill(self, place: int) -> Iterator[Phrase]:
        """`Gambling-1`, `Jack-of-all-Trades 2`, `Engineer (power) 1`."""
        tokens, past = self.tokens, place
        while past - place < MOST_FOREIGN_TOKENS and (
            tokens[past].kind == "word"
            or tokens.says(past, "-", "(", ")")
            or (tokens.says(past, "/") and tokens.glued(past))
        ):
            past += 1
        known = self.scanner.terms(place, "word", "rank", "idle", "light", "and", "not")
        within = [match for each in range(place, past) for match in self.scanner.terms(each, "word")]
        has_status = any(match.term.meaning in ("serving", "veteran", "dead") for match in within)
        if not known and not has_status and len(tokens[past].text) == 1 and tokens.digits(past) is not None:
            yield Phrase("foreign", place, past + 1)
