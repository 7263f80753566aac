"""What a refusal offers in place of a want. An offer says less than the want did, or says it surely, but never more."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from muster.errors import MusterError
from muster.spelling import fold
from muster.wants.conditions import Condition
from muster.wants.grammar import Sentence
from muster.wants.lexicon import Lexicon, Token, lexicon_of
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
BREAKS = ("comma", "bracket")


class Mender:
    """Works out the offers for one refused want."""

    def __init__(
        self, text: str, words: Vocabulary, read: Callable[[str], Reading], check: Callable[[str], str]
    ) -> None:
        """`read` reads a want. `check` gives its reading, if someone could meet it. Both raise MusterError."""
        self.text = text
        self.lexicon = lexicon_of(words)
        self.read = read
        self.check = check
        self.understood: Reading | None = None
        self.left_out: list[str] = []

    def add_offers(self, refusal: Refusal) -> None:
        """Gives a refusal the best few offers, and never none."""
        refusal.offers = list(dict.fromkeys(self.candidates(refusal.problems)))[:MOST_OFFERS] or [
            Offer("veteran")
        ]
        understood = self.understood
        refusal.understood = understood.parts(understood.conditions) if understood else []
        refusal.left_out = self.left_out

    def candidates(self, problems: list[Problem]) -> Iterator[Offer]:
        rest = self.without(problems)
        if not problems:
            yield from self.lesser()
            return
        corrected = self.corrected(problems)
        if corrected and (want := self.possible(corrected)):
            yield Offer(corrected if corrected.isprintable() else want, corrects=True)
            return
        first = problems[0]
        rewritten = [self.text[: first.start] + each + self.text[first.end :] for each in first.rewrites]
        sure = [Offer(want) for each in rewritten if (want := self.possible(each))]
        sure = sure or list(self.regrouped(self.text))
        yield from sure
        if not sure and rest.strip() and len(self.left_out) <= MOST_LEFT_OUT:
            yield from self.with_notes()

    def corrected(self, problems: list[Problem]) -> str | None:
        text = self.text
        for start, end, *_ in sorted(problems, reverse=True):
            text = text[:start] + (self.lexicon.mended(text[start:end]) or text[start:end]) + text[end:]
        return text if text != self.text else None

    def possible(self, text: str) -> str | None:
        try:
            return self.check(text)
        except MusterError:
            return None

    def without(self, problems: list[Problem]) -> str:
        """The text with no clause that has a problem. Words of character stay, since they become notes."""
        text = self.text
        for _ in range(MOST_ROUNDS):
            if len(problems) > MOST_PROBLEMS:
                break
            tokens = self.lexicon.tokens(text)
            stretches = [self.clause(tokens, each) for each in problems if not each.is_trait]
            for start, end in stretches:
                if typed := text[start:end].strip(" ,"):
                    self.left_out.append(typed)
                text = text[:start] + ",".ljust(end - start) + text[end:]
            try:
                self.understood = self.read(text) if stretches or not problems else self.noted(text)
                return text
            except Refusal as refusal:
                problems = refusal.problems
            except MusterError:
                break
        self.left_out = [self.text]
        return ""

    def noted(self, text: str) -> Reading:
        return Sentence(text, self.lexicon).reading()

    def clause(self, tokens: list[Token], problem: Problem) -> tuple[int, int]:
        """From the last opening word to the next comma, with the rest of any list that it is part of."""
        places = [place for place, token in enumerate(tokens) if token.end > problem.start] or [
            len(tokens) - 1
        ]
        first = last = places[0]
        while first and not tokens[first - 1].term(*BREAKS) and not tokens[first].term(*OPENERS):
            first -= 1
            is_next = all(token.term("and", "article") for token in tokens[first:last])
            if is_next and tokens[first].term("and") and not tokens[first].term("not"):
                break
        # "who has no", "and not with": the words that lead up to an opening word go with it.
        while first and tokens[first - 1].term("not", "or", "and", "is", "wish", *OPENERS):
            first -= 1
        last = self.clause_end(tokens, last, problem.end)
        # A label governs its whole list.
        while tokens[places[0] + 1 :][:1] and tokens[places[0] + 1].term("colon") and tokens[last + 1 :][:1]:
            if tokens[last + 1].text != ",":
                break
            last = self.clause_end(tokens, last + 1, 0)
        while (after := tokens[last + 2 : last + 4]) and self.is_listed(tokens[last], after):
            last = self.clause_end(tokens, last + 2, 0)
        while first > 1 and any(token.term("or") for token in tokens[first : last + 1]):
            begins = next(
                (token for token in tokens[first:] if not token.term("or", "article")), tokens[first]
            )
            if not tokens[first - 1].term("comma") or not (
                tokens[first].term("or") or self.is_listed(tokens[first - 2], [begins])
            ):
                break
            first -= 2
            while first and not tokens[first - 1].term(*BREAKS) and not tokens[first].term(*OPENERS):
                first -= 1
        return tokens[first].start, tokens[last].end

    def clause_end(self, tokens: list[Token], last: int, least: int) -> int:
        while last + 1 < len(tokens) and (tokens[last].end < least or not tokens[last + 1].term(*BREAKS)):
            last += 1
        return last

    def is_listed(self, last: Token, following: list[Token]) -> bool:
        """Whether what follows a comma may go on with the list before it, as in "hates officers, medics or cooks"."""
        if any(token.term("or", "and") for token in following):
            return True
        sorts = [{self.lexicon.group(term) for term in token.terms} for token in (last, following[0])]
        both_plural = last.plural and following[0].plural
        return both_plural or bool(sorts[0] & sorts[1] & {"branch", "skill", "school", "rank", "role"})

    def with_notes(self) -> list[Offer]:
        """The rest of the want, and the same with what was left out as a note, where that claims nothing."""
        plain = ", ".join(self.understood.parts(self.undisputed(self.understood))) if self.understood else ""
        want = self.possible(plain) or self.possible(f"{plain}, serving") if plain else None
        if not want:
            return []
        notes = [note_of(clause, self.lexicon) for clause in self.left_out]
        noted = self.possible(", ".join([want, *(f"note: {note}" for note in notes)])) if all(notes) else None
        return [Offer(each) for each in dict.fromkeys((noted, want)) if each]

    def undisputed(self, reading: Reading) -> list[Condition]:
        """A rank or branch is in doubt if another was left out, as in "a corporal who rose to captain"."""
        clauses = [self.lexicon.tokens(clause) for clause in self.left_out]
        named = [token for tokens in clauses if is_unknown(tokens) for token in tokens if not token.plural]
        groups = {term.kind for token in named for term in token.terms} & {"rank", "branch"}
        group_of = self.lexicon.words.group_of
        return [each for each in reading.conditions if group_of(each.spans[0].fact) not in groups]

    def regrouped(self, text: str) -> Iterator[Offer]:
        """For "a squad of infantry": a unit, if no more than a branch is asked, and a number of people."""
        with suppress(MusterError):
            sentence = Sentence(text, self.lexicon)
            places = [place for place, item in enumerate(sentence.items) if item.phrase.kind == "group"]
            if len(places) != 1 or sentence.phrases("count"):
                return
            leading, group = sentence.items[: places[0] + 1], sentence.items[places[0]].phrase
            following = sentence.run_from(places[0])[1:]
            # The group must be the subject, as it is not in "a sergeant with a squad" or "platoon medic".
            if not all(item.adjoins for item in leading[1:]) or (following and not group.has("of")):
                return
            reading = sentence.reading()
            size = self.lexicon.words.units().get(fold(group.tokens[0].text))
            needs = [need for each in sentence.needs for need in each]
            is_branch = len(needs) == 1 and needs[0].group == "branch" and not needs[0].negated
            if size and not group.tokens[0].plural and str(reading) == (needs[0].name if is_branch else ""):
                yield Offer("", unit=size, branch=str(reading))
            if not group.tokens[0].plural and (want := self.possible(f"{group.value}, {reading}")):
                yield Offer(want)

    def lesser(self) -> Iterator[Offer]:
        """For a want that nobody could meet: a serving soldier, or the same less one condition."""
        reading = self.understood
        if reading is None or not 0 < len(reading.conditions) <= 12:
            return
        if want := self.possible(f"{reading}, serving"):
            yield Offer(want)
        for dropped in reversed(reading.conditions):
            rest = ", ".join(reading.parts([each for each in reading.conditions if each is not dropped]))
            if rest and (want := self.possible(rest)):
                yield Offer(want)


def is_unknown(tokens: list[Token]) -> bool:
    return not all(token.terms for token in tokens) and not is_feeling(tokens)


def is_feeling(tokens: list[Token]) -> bool:
    return any(token.term("attitude") for token in tokens[:2])


def note_of(clause: str, lexicon: Lexicon) -> str | None:
    """A clause as a note, unless it names something of the rules that the life might belie."""
    tokens = lexicon.tokens(clause)
    if "," in clause or not tokens[0].term(*OPENERS):
        return None
    if not is_feeling(tokens) and any(
        token.term(*CONDITIONS, "number", "refused", "unknown", "service", "not") for token in tokens
    ):
        return None
    return re.sub(r"(?i)^(?:who|that) ", "", clause)
