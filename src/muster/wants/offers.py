"""What a refusal offers in place of a want. An offer says less than the want did, or says it surely, but never more."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from muster.errors import MusterError
from muster.spelling import fold
from muster.wants.conditions import typeset
from muster.wants.grammar import Sentence
from muster.wants.lexicon import Token, lexicon_of
from muster.wants.phrases import CONDITIONS
from muster.wants.reading import Offer, Problem, Reading, Refusal
from muster.wants.vocabulary import Vocabulary

MOST_OFFERS = 3
MOST_ROUNDS = 6
MOST_PROBLEMS = 30
# What is left of a text with more bad clauses than this is no guide to what was meant.
MOST_LEFT_OUT = 3
# A clause begins at one of these. An unknown word may govern all the rest of it.
OPENERS = ("with", "who", "but", "knows", "for")


class Mender:
    """Works out the offers for one refused want."""

    def __init__(
        self,
        refusal: Refusal,
        words: Vocabulary,
        read: Callable[[str, Vocabulary], Reading],
        check: Callable[[str], str],
    ) -> None:
        """`read` reads a want. `check` gives its reading, if someone could meet it. Both raise MusterError."""
        self.refusal = refusal
        self.text = typeset(refusal.want)
        self.lexicon = lexicon_of(words)
        self.read = read
        self.check = check
        self.understood, refusal.left_out = self.leave_out(refusal.problems)

    def add_offers(self) -> None:
        """Gives the refusal the best few offers, and never none."""
        offers = list(dict.fromkeys(self.candidates(self.refusal.problems)))
        self.refusal.offers = offers[:MOST_OFFERS] or [Offer("veteran")]
        if self.understood:
            self.refusal.understood = self.understood.parts(self.understood.conditions)

    def candidates(self, problems: Sequence[Problem]) -> list[Offer]:
        if not problems:
            return self.lesser()
        text = self.text
        for start, end in sorted(((each.start, each.end) for each in problems), reverse=True):
            text = text[:start] + (self.lexicon.mended(text[start:end]) or text[start:end]) + text[end:]
        if text != self.text and (want := self.possible(text)):
            return [Offer(text if text.isprintable() else want, corrects=True)]
        head, tail = self.text[: problems[0].start], self.text[problems[0].end :]
        rewritten = self.offers(*(head + each + tail for each in problems[0].rewrites))
        return rewritten or list(self.regrouped()) or self.remainder()

    def offers(self, *texts: str) -> list[Offer]:
        return [Offer(want) for text in texts if text and (want := self.possible(text))]

    def possible(self, text: str) -> str | None:
        try:
            return self.check(text)
        except MusterError:
            return None

    def leave_out(self, problems: Sequence[Problem]) -> tuple[Reading | None, list[str]]:
        """The reading without the clauses that have a problem, and those. Words of character stay, as notes."""
        text, left_out = self.text, list[str]()
        for _ in range(MOST_ROUNDS):
            if len(problems) > MOST_PROBLEMS:
                break
            tokens = self.lexicon.tokens(text)
            stretches = [self.clause(tokens, each) for each in problems if not each.is_trait]
            for start, end in stretches:
                left_out += filter(None, [text[start:end].strip(" ,")])
                text = text[:start] + ",".ljust(end - start) + text[end:]
            try:
                if problems and not stretches:
                    return Sentence(text, self.lexicon).reading(), left_out
                return self.read(text, self.lexicon.words), left_out
            except Refusal as refusal:
                problems = refusal.problems
            except MusterError:
                break
        return None, [self.text]

    def clause(self, tokens: list[Token], problem: Problem) -> tuple[int, int]:
        """From the last opening word to the next comma, with the rest of any list that it is part of."""
        parts = [list(part) for is_break, part in groupby(tokens, is_a_break) if not is_break]
        touched = [
            at
            for at, part in enumerate(parts)
            if part[-1].end > problem.start and part[0].start < problem.end
        ]
        if not touched:
            return problem.start, problem.end
        first, last = touched[0], touched[-1]
        before = [token for token in parts[first] if token.start < problem.start]
        words = parts[first][opening(before, parts[first][len(before) :]) :]
        # A label governs its whole list.
        is_label = any(token.term("colon") for token in words[:2])
        while parts[last + 1 :] and (is_label or self.is_listed(parts[last], parts[last + 1])):
            last += 1
        while first and words[0] is parts[first][0] and any(token.term("or") for token in parts[touched[0]]):
            if not self.is_listed(parts[first - 1], parts[first]):
                break
            first -= 1
            words = parts[first][opening(parts[first], []) :]
        return words[0].start, parts[last][-1].end

    def is_listed(self, part: list[Token], following: list[Token]) -> bool:
        """Whether what follows a comma may go on with the list before it, as in "hates officers, medics or cooks"."""
        sorts = [{self.lexicon.group(term) for term in token.terms} for token in (part[-1], following[0])]
        alike = sorts[0] & sorts[1] & {"branch", "skill", "school", "rank", "role"}
        both_plural = part[-1].plural and following[0].plural
        return bool(alike) or both_plural or any(token.term("or", "and") for token in following[:2])

    def remainder(self) -> list[Offer]:
        """The rest of the want, and the same with what was left out as a note, where that claims nothing."""
        left_out = self.refusal.left_out
        if self.understood is None or len(left_out) > MOST_LEFT_OUT:
            return []
        # A rank or branch is in doubt if another was left out, as in "a corporal who rose to captain".
        clauses = [self.lexicon.tokens(clause) for clause in left_out]
        unknown = [its for its in clauses if not all(each.terms for each in its) and not is_feeling(its)]
        kinds = {term.kind for its in unknown for each in its if not each.plural for term in each.terms}
        disputed, group_of = kinds & {"rank", "branch"}, self.lexicon.words.group_of
        kept = [each for each in self.understood.conditions if group_of(each.spans[0].fact) not in disputed]
        plain = ", ".join(self.understood.parts(kept))
        rest = self.offers(plain, plain and f"{plain}, serving")[:1]
        notes = [note_of(clause, its) for clause, its in zip(left_out, clauses, strict=True)]
        return self.offers(", note: ".join([rest[0].want, *notes])) + rest if rest and all(notes) else rest

    def regrouped(self) -> Iterator[Offer]:
        """For "a squad of infantry": a unit, if no more than a branch is asked, and a number of people."""
        with suppress(MusterError):
            sentence = Sentence(self.text, self.lexicon)
            places = [place for place, item in enumerate(sentence.items) if item.phrase.kind == "group"]
            if len(places) != 1 or sentence.phrases("count"):
                return
            group, following = sentence.items[places[0]].phrase, sentence.run_from(places[0])[1:]
            # The group must be the subject, as it is not in "a sergeant with a squad" or "platoon medic".
            is_subject = len(sentence.run_from(0)) > places[0] and (group.has("of") or not following)
            if is_subject and not group.tokens[0].plural:
                rest, words = str(sentence.reading()), self.lexicon.words
                size = words.units().get(fold(group.tokens[0].text))
                if size and rest in ("", *words.group("branch")):
                    yield Offer("", unit=size, branch=rest)
                yield from self.offers(f"{group.value}, {rest}")

    def lesser(self) -> list[Offer]:
        """For a want that nobody could meet: a serving soldier, or the same less one condition."""
        reading = self.understood
        if reading is None or not 0 < len(reading.conditions) <= 12:
            return []
        fewer = [
            [each for each in reading.conditions if each is not one] for one in reversed(reading.conditions)
        ]
        return self.offers(f"{reading}, serving", *(", ".join(reading.parts(each)) for each in fewer))


def is_a_break(token: Token) -> bool:
    return token.term("comma", "bracket") is not None


def opening(before: list[Token], rest: list[Token]) -> int:
    """Where the clause begins that holds the first of `rest`. Only an "and" straight before it opens one."""
    tokens = before + rest[:1]
    for place in reversed(range(len(tokens))):
        is_next = tokens[place].term("and") and all(each.term("article") for each in before[place + 1 :])
        if tokens[place].term(*OPENERS) or is_next:
            # "who has no", "and not with": the words that lead up to an opening word go with it.
            while place and tokens[place - 1].term("not", "or", "and", "is", "wish", *OPENERS):
                place -= 1
            return place
    return 0


def is_feeling(tokens: list[Token]) -> bool:
    return any(token.term("attitude") for token in tokens[:2])


def note_of(clause: str, tokens: list[Token]) -> str:
    """A clause as a note, or nothing if it names something of the rules that the life might belie."""
    claims = any(
        token.term(*CONDITIONS, "number", "refused", "unknown", "service", "not") for token in tokens
    )
    is_fit = "," not in clause and tokens[0].term(*OPENERS) and (is_feeling(tokens) or not claims)
    return re.sub(r"(?i)^(?:who|that) ", "", clause) if is_fit else ""
