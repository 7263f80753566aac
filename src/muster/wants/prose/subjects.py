"""The words that can take a number, with any specialty: `Tactics`, `Rifle`, `Gun Combat (slug)`."""

from collections.abc import Iterator
from typing import NamedTuple

from muster.english import capitalised
from muster.spelling import fold
from muster.wants.prose.quantities import Scanner
from muster.wants.vocabulary import Word, owned

LONGEST_SPECIALTY = 40
EVERY = ("both", "each", "all")


class Subject(NamedTuple):
    """A word of the rules as it was found, and the place just past it."""

    word: Word
    specialty: str
    past: int


class Subjects:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.tokens = scanner.tokens
        self.lexicon = scanner.lexicon
        self.words = scanner.lexicon.words.words

    def at(self, place: int) -> Iterator[Subject]:
        for match in self.scanner.terms(place, "word"):
            word = self.words[match.term.meaning]
            if word.counts and word.group != "served":
                subject = self.with_specialty(Subject(word, match.term.specialty, match.past))
                whole = self.with_object(subject)
                yield from dict.fromkeys((whole, subject))

    def of_role(self, place: int) -> Iterator[Subject]:
        """The skill of a role that asks for nothing else, so that "expert pilot" can raise it."""
        for match in self.scanner.terms(place, "role")[:1]:
            word = self.words.get(fold(self.lexicon.roles[match.term.meaning]))
            if word and word.group == "skill":
                yield Subject(word, "", match.past)

    def with_object(self, subject: Subject) -> Subject:
        """Takes in what a skill is used on, as in "fix an engine" and "drive a truck"."""
        start = self.tokens.past(subject.past, "a", "an", "the", "any")
        for term, past, _ in self.scanner.terms(start, "object", "word"):
            if term.kind == "object" and term.meaning == subject.word.name:
                return subject._replace(past=past)
            if term.specialty and not subject.specialty and self.words[term.meaning] == subject.word:
                return Subject(subject.word, term.specialty, past)
        return subject

    def with_specialty(self, subject: Subject, has_level: bool = False) -> Subject:
        """Takes the brackets after a skill as its specialty, unless they hold conditions of their own."""
        tokens = self.tokens
        first = past = subject.past + 1
        while tokens[past].kind == "word" or tokens.says(past, "-", "/") or self.is_in_name(past):
            past += 1
        bracketed = tokens.says(subject.past, "(", "[") and past > first and tokens.says(past, ")", "]")
        if subject.word.group != "skill" or not bracketed:
            return subject
        for term, end, _ in self.scanner.terms(first, "word"):
            if end == past and term.specialty and self.words[term.meaning] == subject.word:
                return Subject(subject.word, term.specialty, past + 1)
        typed = " ".join(tokens.typed(first, past).split())
        has_level = has_level or tokens.digits(tokens.past(past + 1, "-")) is not None
        expected = has_level or subject.word.name in self.lexicon.tables.specialties
        if expected and 0 < len(fold(typed)) <= len(typed) <= LONGEST_SPECIALTY and self.is_name(first, past):
            return Subject(subject.word, capitalised(typed), past + 1)
        return subject

    def is_in_name(self, place: int) -> bool:
        """Whether a number is part of a word, as in "PGMP-12" and "9mm"."""
        tokens = self.tokens
        joined = (tokens.says(place - 1, "-") and tokens.glued(place)) or tokens.says(place + 1, "mm")
        return tokens[place].kind == "number" and joined and not self.scanner.terms(place - 2, "word", "role")

    def is_name(self, first: int, past: int) -> bool:
        """A specialty has a word that is unknown, or names only skills, as "Pistol" does."""
        scanner, place = self.scanner, first
        unknown, only_skills = False, True
        while place < past:
            if scanner.terms(place, "not", "hedge"):
                return False
            longest = scanner.matches[place][:1]
            words = [self.words[match.term.meaning] for match in scanner.terms(place, "word")]
            unknown = unknown or (not longest and self.tokens[place].kind == "word")
            only_skills = only_skills and any(word.group == "skill" for word in words)
            place = longest[0].past if longest else place + 1
        return unknown or only_skills

    def listed(self, first: Subject) -> list[Subject]:
        """A subject and those of its group that follow in a list, which ends with an "and" or a "both"."""
        subjects, length = [first], 1
        while self.tokens.says(subjects[-1].past, "and", "&", ","):
            place = self.tokens.past(subjects[-1].past + 1, "and")
            following = [each for each in self.at(place) if each.word.group == first.word.group]
            if not following:
                break
            subjects.append(following[0])
            length = len(subjects) if self.tokens.says(place - 1, "and", "&") else length
        for_all = self.tokens.says(self.tokens.past(subjects[-1].past, ","), *EVERY)
        return subjects if for_all else subjects[:length]

    def as_possession(self, word: Word, place: int) -> Word:
        """In "Benefits: High Passage, Blade", the skill's name is the weapon's."""
        weapon = self.words.get(fold(owned(word.name)))
        if weapon is None:
            return word
        for start in reversed(range(place)):
            if self.scanner.terms(start, "belongings"):
                return weapon
            if self.tokens.says(start, "skill", "skills", ";", "."):
                break
        return word

    def as_skill(self, subject: Subject) -> Subject:
        """For a possession, any skill that goes by the same name: `Gun-2` is Gun Combat."""
        if subject.word.group == "possession":
            for term in self.lexicon.terms[fold(subject.word.name)]:
                if term.kind == "word" and self.words[term.meaning].group == "skill":
                    return subject._replace(word=self.words[term.meaning])
        return subject
