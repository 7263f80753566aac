"""The phrases that say how much of something: `Tactics-2`, `three terms`, `high INT`."""

from collections.abc import Iterator

from muster.engine import facts
from muster.spelling import fold
from muster.wants.prose.lexicon import Match
from muster.wants.prose.needs import Need
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.quantities import Quantity, Scanner, needs_of
from muster.wants.prose.subjects import EVERY, Subject, Subjects
from muster.wants.vocabulary import Word

HEX_DIGITS = ("a", "b", "c", "d", "e", "f")
ARTICLES = ("a", "an", "the", "his", "her", "their", "both")
# No level or count of these is as large as an age.
NEVER_SO_HIGH = ("skill", "school")
SKILLED = ("good", "expert")
OLDEST = 99
LONG_SERVICE = 30
LEAST_MONEY = 1000
TIMES = {"x", "\u00d7"}
# With one of these, a number after "Gun" is how many, and not a level.
NUMBER_OWNED = {*TIMES, "*", "<", "<=", "=", "==", ">=", ">"}


class Amounts:
    """Each method yields the phrases of one shape that begin at a place."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.tokens = scanner.tokens
        self.subjects = Subjects(scanner)
        self.words = scanner.lexicon.words.words

    def at(self, place: int) -> Iterator[Phrase]:
        yield from self.word_first(place)
        yield from self.sign_first(place)
        yield from self.number_first(place)
        yield from self.degree_first(place)

    def word_first(self, place: int) -> Iterator[Phrase]:
        """`Tactics-2`, `Age: 38`, `wounded twice`, `STR and END 9+`, `demolitions expert`."""
        tokens = self.tokens
        for subject in self.subjects.at(place):
            several = self.subjects.listed(subject)
            end = several[-1].past
            end += tokens.says(end, ",") and tokens.says(end + 1, *EVERY)
            for_all = tokens.says(end, "at", *EVERY) and not self.scanner.sign_before(end).sign
            if len(several) > 1 and (for_all or subject.word.group == "characteristic"):
                for quantity in self.quantities_after(several[-1]._replace(past=end)):
                    yield self.phrase(place, several, quantity)
            for quantity in self.quantities_after(subject):
                signs = {tokens[each].text.lower() for each in range(subject.past, quantity.past)}
                is_count = signs & TIMES and self.names_a_person(place, subject)
                is_age = self.is_age_after(subject, quantity)
                if not (is_count or is_age or self.counts_the_next_word(subject, quantity)):
                    is_owned = signs & NUMBER_OWNED or self.scanner.sign_before(subject.past).sign
                    meant = subject if is_owned else self.subjects.as_skill(subject)
                    # A specialty may follow the level, as in "Gun Combat-3 (Rifle)".
                    whole = self.subjects.with_specialty(meant._replace(past=quantity.past), has_level=True)
                    yield self.phrase(place, [whole], quantity._replace(past=whole.past))
            for match in self.scanner.terms(self.scanner.past(subject.past, "link"), "degree_after"):
                yield from self.to_a_degree(place, [subject], match, match.past)
            # In "STR high", the degree must end its clause, or it may be the next word's.
            for match in self.scanner.terms(
                self.scanner.past(tokens.past(subject.past, ":", "="), "link"), "degree"
            ):
                if tokens.says(match.past, ",", ";", ".", ")", "and", ""):
                    yield from self.to_a_degree(place, [subject], match, match.past)

    def sign_first(self, place: int) -> Iterator[Phrase]:
        """`max age 30`, `at least Tactics-2`."""
        sign, start = self.scanner.sign_before(place)
        if sign not in ("", "between"):
            for subject in self.subjects.at(start):
                for quantity in self.quantities_after(subject):
                    if not quantity.sign and not self.is_age_after(subject, quantity):
                        signed = quantity._replace(sign=sign)
                        yield self.phrase(place, [self.subjects.as_skill(subject)], signed)

    def quantities_after(self, subject: Subject) -> Iterator[Quantity]:
        tokens, scanner = self.tokens, self.scanner
        place = tokens.past(subject.past, ".", ":", "-")
        if subject.word.group == "skill" and self.is_level_apart(place):
            place += 1
        if subject.word.group == "skill" and tokens.says(place, "/", "+") and tokens.glued(place + 1):
            place += 1
        while (further := scanner.past(place, "link")) > place and not scanner.terms(place, "before"):
            place = further
        place = tokens.past(place, "\u00d7", "*")
        if tokens.says(place, "(", "["):
            for quantity in scanner.quantities(scanner.past(place + 1, "level")):
                # In "medic (34)", the number is an age.
                is_own = subject.word.group == "number" or not self.is_age(quantity)
                if is_own and tokens.says(quantity.past, ")", "]"):
                    yield quantity._replace(past=quantity.past + 1)
        for quantity in scanner.quantities(place):
            yield from self.with_unit(subject.word, quantity)
        sign = scanner.sign_before(place)
        if subject.word.group == "characteristic" and tokens.says(sign.past, *HEX_DIGITS):
            after = scanner.sign_after(sign.past + 1)
            if sign.sign != "between":
                yield Quantity(after.sign or sign.sign, [int(tokens[sign.past].text, 16)], after.past)

    def is_level_apart(self, comma: int) -> bool:
        """Whether a level follows a comma and is no other skill's, as in "Recon, level 2"."""
        start = self.scanner.past(comma + 1, "level")
        if not self.tokens.says(comma, ",") or start == comma + 1:
            return False
        return any(self.tokens.says(each.past, ",", ";", ".", "") for each in self.scanner.quantities(start))

    def with_unit(self, word: Word, quantity: Quantity) -> Iterator[Quantity]:
        """A quantity, and again with the unit that may follow: "3 times", "34 years", "4,000 a year"."""
        past = self.scanner.past(quantity.past, "unit")
        if self.tokens.says(past, "/") and self.tokens.says(past + 1, "yr", "year"):
            past += 2
        for match in self.scanner.terms(quantity.past, "word")[:1]:
            unit = self.words[match.term.meaning].fact
            aged = word.fact == facts.AGE and unit in (facts.AGE, facts.YEARS)
            paid = word.fact in (facts.CASH, facts.PENSION) and unit == facts.CASH
            if (aged or paid) and not self.scanner.number(self.tokens.past(match.past, ":")):
                past = self.scanner.past(match.past, "unit")
        if past > quantity.past:
            yield self.with_sign_after(quantity._replace(past=past))
        yield quantity

    def with_sign_after(self, quantity: Quantity) -> Quantity:
        after = self.scanner.sign_after(quantity.past)
        if after.sign and not quantity.sign:
            return Quantity(after.sign, quantity.values, after.past)
        return quantity

    def names_a_person(self, place: int, subject: Subject) -> bool:
        """In "mechanic x2", the number is how many people."""
        is_own_name = fold(self.tokens.typed(place, subject.past)) in self.words
        return subject.word.group == "skill" and not is_own_name

    def is_age_after(self, subject: Subject, quantity: Quantity) -> bool:
        """In "engineer no older than 30" and "medic <35", the number is too large to be a level."""
        word = subject.word
        if word.group in NEVER_SO_HIGH:
            # "Medical-40" and "Medical = 40" can only be levels, however high.
            dashed = self.tokens.says(subject.past, "-") and self.tokens.glued(subject.past)
            is_level = (dashed or self.tokens.says(subject.past, "=")) and quantity.sign in ("", "=")
            return self.is_age(quantity) and not is_level
        in_words = any(self.tokens[each].kind == "word" for each in range(subject.past, quantity.past))
        takes_any = word.group in ("number", "characteristic") and word.fact != facts.PENSION
        return not takes_any and in_words and self.is_age(quantity)

    def counts_the_next_word(self, subject: Subject, quantity: Quantity) -> bool:
        """Whether the last number is another word's, as in "wounded 2 medals" and "Recon 2 or 3 wounds"."""
        typed = self.tokens[subject.past - 1].text.lower()
        after_adjective = subject.word.group == "count" and typed.endswith("ed") and not quantity.sign
        after_or = quantity.sign == "=" and len(quantity.values) > 1
        if not after_adjective and not after_or:
            return False
        following = [each for each in self.subjects.at(quantity.past) if each.word.group == "count"]
        in_figures = self.tokens[quantity.past - 1].kind == "number"
        return in_figures and bool(following) and not any(self.quantities_after(following[0]))

    def number_first(self, place: int) -> Iterator[Phrase]:
        """`3 terms`, `three-term`, `twice wounded`, `2 levels of Recon`, `Cr4,000 pension`."""
        tokens, scanner = self.tokens, self.scanner
        # "01-3" is a range of grades.
        if tokens[place].text.startswith("0") and tokens[place].text != "0":
            return
        for quantity in scanner.quantities(scanner.past(place, "level")):
            start = scanner.past(tokens.past(quantity.past, "-", "\u00d7", "+"), "unit", "levels_of")
            if tokens.says(quantity.past, "+") and not quantity.sign:
                quantity = quantity._replace(sign=">=")
            for subject in self.subjects.at(start):
                if subject.word.group in NEVER_SO_HIGH and self.is_age(quantity):
                    continue
                # "34 yrs" is too long to be anything but an age.
                typed = tokens.typed(start, subject.past).lower()
                if typed in ("yrs", "yr") and min(quantity.values) >= LONG_SERVICE:
                    subject = subject._replace(word=self.words["age"])
                money = any(tokens.says(each, "cr") for each in range(place, quantity.past))
                if not money or subject.word.fact in (facts.CASH, facts.PENSION):
                    whole = self.with_sign_after(quantity._replace(past=subject.past))
                    yield self.phrase(place, [subject], whole)._replace(meaning="number first")
                    several = self.subjects.listed(subject)
                    if subject.word.group == "characteristic" and tokens.says(start - 1, "in"):
                        yield self.phrase(place, several, quantity._replace(past=several[-1].past))
            if tokens.says(scanner.sign_before(place).past, "cr"):
                yield self.phrase(place, [Subject(self.words["cash"], "", 0)], quantity)

    def lone_number(self, place: int) -> Iterator[Phrase]:
        """A number with no word at all, as in "sergeant, 34", "under 30" or "over 50k"."""
        if not (self.tokens.says(place - 1, "-") and self.tokens.glued(place)):
            for quantity in self.scanner.quantities(place):
                if self.is_age(quantity):
                    yield self.phrase(place, [Subject(self.words["age"], "", 0)], quantity)
                elif all(value >= LEAST_MONEY and value % LEAST_MONEY == 0 for value in quantity.values):
                    yield self.phrase(place, [Subject(self.words["cash"], "", 0)], quantity)

    def is_age(self, quantity: Quantity) -> bool:
        youngest, _ = self.scanner.lexicon.words.limit(facts.AGE)
        return all(youngest <= value <= OLDEST for value in quantity.values)

    def degree_first(self, place: int) -> Iterator[Phrase]:
        """`high INT and EDU`, `good with guns`, `lots of medals`."""
        for match in self.scanner.terms(place, "degree"):
            start = self.tokens.past(
                self.tokens.past(match.past, "-", "in", "at", "with", "of", "on"), *ARTICLES
            )
            before_person = start == match.past and self.scanner.terms(start, "role", "doer")
            of_the_person = self.scanner.past(place, "of_the_person") == match.past
            if before_person and of_the_person and not self.scanner.terms(start, "things"):
                continue
            if before_person and match.term.meaning in SKILLED:
                for subject in self.subjects.of_role(start):
                    yield from self.to_a_degree(place, [subject], match, subject.past)
            for subject in self.subjects.at(start):
                several = self.subjects.listed(self.subjects.as_skill(subject))
                for length in range(len(several), 0, -1):
                    if not any(self.quantities_after(several[length - 1])) or length == 1:
                        yield from self.to_a_degree(place, several[:length], match, several[length - 1].past)

    def to_a_degree(self, place: int, subjects: list[Subject], degree: Match, past: int) -> Iterator[Phrase]:
        amounts = self.scanner.lexicon.tables.degrees[degree.term.meaning].amounts
        word = subjects[0].word
        if amount := amounts.get(word.name) or amounts.get(word.group):
            sign, _, number = amount.rpartition(" ")
            needs = [[Need(each.word.name, word.group, sign, number, each.specialty)] for each in subjects]
            yield Phrase("need", place, past, "degree", needs)

    def phrase(self, place: int, subjects: list[Subject], quantity: Quantity) -> Phrase:
        needs = [
            [need._replace(specialty=each.specialty) for need in needs_of(each.word, quantity)]
            for each in subjects
        ]
        return Phrase("need", place, quantity.past, needs=needs)
