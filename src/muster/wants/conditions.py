"""Reading one condition as players write it. Wants and DMs are both made of these."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from muster.engine import facts
from muster.engine.throws import Bound
from muster.errors import MusterError, quoted
from muster.spelling import DASHES, fold, suggestion
from muster.wants.vocabulary import Span, Vocabulary, Word, grade_name, grade_number

NEGATIONS = ("no", "not", "never", "without", "neither", "nor")
# Every start-up reads the rules' DMs, so no pattern is compiled until a condition needs it.
SIGN = r"(?P<sign><=|>=|==?|<|>)"
AMOUNT = r"(?:cr ?)?(?P<low>[0-9]{1,12})(?P<thousands>k)? ?(?:(?P<open>[+-])|(?:-|to|\.\.) ?(?P<high>[0-9]{1,12}))?"
WORD_FIRST = rf"(?i)(?P<word>.*?[^\W\d])\W??\s?(?:{SIGN}|-|:|(?<= )x)? ?{AMOUNT}"
AMOUNT_FIRST = rf"(?i){SIGN}? ?{AMOUNT} ?(?:x )?(?P<word>[^\W\d].*)"
RANK = rf"(?i)(?:(?:rank|grade)\b ?)?{SIGN}? ?(?P<rank>.*?) ?(?P<open>[+-])?"
# O3 is often misread, and so mistyped, as 03.
GRADE = r"(?i)([eo]|0(?=[1-9]))[ -]?([0-9]{1,2})"
UPP_DIGIT = r"(?i)^((?:str|dex|end|int|edu|soc)\b[ <>=]+)([a-f])\b"
FLOORS = {f"{number}+": number for number in range(16)}
# What pasting brings: marks of no width, and spaces that do not break.
INVISIBLE = dict.fromkeys((0x200B, 0xAD, 0xFEFF), "") | dict.fromkeys((0xA0, 0x2007, 0x2009, 0x202F), " ")
TYPESET = DASHES | {ord("\u2265"): ">=", ord("\u2264"): "<="}
MORE = ("more", "higher", "better", "above", "older", "over")
LESS = ("less", "fewer", "lower", "below", "younger", "under")
SIGN_WORDS = (*MORE, *LESS, "at least", "at most")
PHRASES = (
    (rf" or (?:{'|'.join(MORE)})\b", "+"),
    (rf" or (?:{'|'.join(LESS)})\b", "-"),
    (r"\bat least\b", ">="),
    (r"\bat most\b", "<="),
    (r"\bunder(?= [0-9])", "<"),
    (r"\bover(?= [0-9])", ">"),
    (r"(?<![\w<>=-])([^\W\d]\w*)[ =-]+([0-9]+) or ([0-9]+)$", r"\1 = \2 or = \3"),
    (r"^([0-9]+) or ([0-9]+) ([^\W\d].*)", r"\3 = \1 or = \2"),
)


class UnknownWord(MusterError):
    """Finding the nearest words is slow and most of these are caught, so that waits until one is shown."""

    def __init__(self, message: str, typed: str = "", known: Callable[[], list[str]] | None = None) -> None:
        super().__init__(message)
        self.typed = typed
        self.known = known

    def __str__(self) -> str:
        return super().__str__() + (f" {suggestion(self.typed, self.known())}" if self.known else "")


class Condition(Struct, frozen=True):
    """Holds when any of its spans does."""

    text: str
    spans: list[Span]

    def only(self, *of: int) -> bool:
        """Whether it is about these facts and no others."""
        return all(span.fact in of for span in self.spans)

    def bound(self) -> Bound:
        *others, last = self.spans
        bound = Bound(*last, None)
        for span in reversed(others):
            bound = Bound(*span, bound)
        return bound


def tidy(text: str) -> str:
    """A condition with single spaces, and with signs for such phrases as "at least"."""
    text = " ".join(text.translate(TYPESET).split())
    lowered = text.lower()
    if any(word in lowered for word in SIGN_WORDS) or (" or " in lowered and any(map(str.isdigit, text))):
        for pattern, sign in PHRASES:
            text = re.sub(pattern, sign, text, flags=re.IGNORECASE)
    return text


def read_condition(text: str, words: Vocabulary) -> Condition:
    """Reads one tidy condition, or raises MusterError."""
    first, *others = [text] if fold(text) in words.words else re.split(r"(?i) or ", text)
    lead = first.partition(" ")[0].lower()
    spans = read_alternative(first, words)
    for part in others:
        if lead in NEGATIONS and part.partition(" ")[0].lower() not in NEGATIONS:
            raise MusterError(f'{quoted(text)} could mean two things. Put "no" before each part.')
        # What the first part says holds for the rest: "served Cavalry or Infantry", "terms = 3 or = 5".
        if lead == "served" and fold(part) in words.words and words.words[fold(part)].fact == facts.BRANCH:
            part = f"served {part}"
        elif part.startswith("="):
            part = first.partition("=")[0] + part
        spans += read_alternative(part, words)
    if not spans:
        raise MusterError(f"Nobody can meet {quoted(text)}.")
    return Condition(text, spans)


def read_alternative(text: str, words: Vocabulary) -> list[Span]:
    # Names match whatever their punctuation, so a sign that might mean "not" must never pass for that.
    if ("!" in text or "~" in text or text.startswith("-")) and text not in words.known():
        raise UnknownWord(f'Cannot read {quoted(text)}. To rule something out, write "no" or "not".')
    first, _, rest = text.partition(" ")
    if rest and fold(text) not in words.words:
        if first.lower() in NEGATIONS:
            return opposite(read_alternative(rest, words), words)
        if first.lower() == "served":
            branch = words.words.get(fold(re.sub(r"(?i)^(in |with )?(the )?", "", rest)))
            if branch is None or branch.fact != facts.BRANCH or branch.bare is None:
                raise UnknownWord(f"No branch {quoted(rest)}.", rest, lambda: words.group("branch"))
            return [Span(words.served[branch.bare[0]], 1, facts.UNBOUNDED)]
    return (
        read_word(text, words)
        or read_floor(text, words)
        or read_ranks(text, words)
        or read_amount(text, words)
    )


def opposite(spans: list[Span], words: Vocabulary) -> list[Span]:
    fact = spans[0].fact if spans else facts.STATUS
    if fact == facts.STATUS:
        # Only a want that says `serving` stops a life early.
        others = (facts.VETERAN, facts.DEAD, facts.CIVILIAN)
        left = [status for status in others if not any(span.low <= status <= span.high for span in spans)]
        return [Span(fact, status, status) for status in left]
    low, high = words.limit(fact)
    gaps = []
    for span in sorted(spans):
        gaps.append(Span(fact, low, span.low - 1))
        low = max(low, span.high + 1)
    return [gap for gap in [*gaps, Span(fact, low, high)] if gap.low <= gap.high]


def read_word(text: str, words: Vocabulary) -> list[Span]:
    word = words.words.get(fold(text))
    if word is None or not {"<", ">"}.isdisjoint(text):
        return []
    if word.bare is None:
        likely = words.limit(word.fact)[0] + (3 if word.fact == facts.TERMS else 8)
        raise MusterError(f'{word.name} needs a number, as in "{word.name} >= {likely}".')
    return [Span(word.fact, *word.bare)]


def read_floor(text: str, words: Vocabulary) -> list[Span]:
    """A short cut for "EDU 8+", which is how nearly every DM is written. It needs no pattern."""
    name, _, amount = text.rpartition(" ")
    word = words.words.get(fold(name)) if name.replace(" ", "").isalpha() else None
    if word is None or not word.counts or amount not in FLOORS:
        return []
    lowest, highest = words.limit(word.fact)
    return [Span(word.fact, FLOORS[amount], highest)] if lowest <= FLOORS[amount] <= highest else []


def read_ranks(text: str, words: Vocabulary) -> list[Span]:
    """A grade or title, alone or as a range. A title means the ladder that it is on."""
    match = re.fullmatch(RANK, text)
    assert match is not None
    rank, sign = match["rank"], match["sign"] or match["open"] or "="
    spans = []
    for code in rank_codes(rank, words):
        side = [other for other in words.titles if other // facts.OFFICER == code // facts.OFFICER]
        spans.append(compare(facts.RANK, code, sign, min(side), max(side)))
    spans = spans or list(rank_ranges(rank, words))
    if spans and all(span.low > span.high for span in spans):
        raise MusterError(f"{quoted(text)} is an empty range.")
    spans = [span for span in spans if span.low <= span.high]
    line = [span for span in spans if span.low < facts.LADDER]
    by_grade = len(line) == 1 and (
        re.match(GRADE, rank) is not None or any(span.low == line[0].low + facts.LADDER for span in spans)
    )
    return [line[0]._replace(fact=facts.GRADE)] if by_grade else spans


def rank_ranges(text: str, words: Vocabulary) -> Iterator[Span]:
    """A title may have a dash of its own, so each is tried. "E3-5" leaves out its second letter."""
    for dash in re.finditer(r"-|\.\.| to ", text):
        upper = text[dash.end() :].strip()
        upper = text[0] + upper if upper.isdigit() and upper[0] != "0" else upper
        for low in rank_codes(text[: dash.start()], words):
            for high in rank_codes(upper, words):
                if low // facts.LADDER == high // facts.LADDER:
                    yield Span(facts.RANK, low, high)


def rank_codes(text: str, words: Vocabulary) -> list[int]:
    match = re.fullmatch(GRADE, text.strip())
    if match is None:
        return [code for code, title in words.titles.items() if fold(title) == fold(text)]
    name = f"{'E' if match[1] in 'Ee' else 'O'}{match[2]}"
    grade = grade_number(name)
    if grade not in words.titles or not 0 < int(match[2]) < facts.OFFICER:
        tops = [max(code for code in words.titles if code < end) for end in (facts.OFFICER, facts.LADDER)]
        ladder = f"E1 to {grade_name(tops[0])} and O1 to {grade_name(tops[1])}"
        raise MusterError(f"{name} is not on the ladder, which runs {ladder}.")
    return [grade]


def read_amount(text: str, words: Vocabulary) -> list[Span]:
    text = re.sub(UPP_DIGIT, lambda match: f"{match[1]}{int(match[2], 16)}", text)
    unknown = text
    for pattern in (AMOUNT_FIRST, WORD_FIRST):
        if match := re.fullmatch(pattern, text):
            word = words.words.get(fold(match["word"]))
            if word is not None and word.counts:
                return [amount_span(text, word, match, words)]
            if word is not None:
                raise UnknownWord(f"{word.name} takes no number, as it has in {quoted(text)}.")
            unknown = match["word"]
    if len(fold(unknown)) > 2 and unknown[0].isalpha() and fold(unknown) not in words.words:
        raise UnknownWord(f"No word {quoted(unknown)}.", unknown, words.known)
    raise UnknownWord(
        f'Cannot read {quoted(text)}. Conditions look like "Tactics-2", "INT 10+" or "age <= 34".'
    )


def amount_span(text: str, word: Word, match: re.Match[str], words: Vocabulary) -> Span:
    lowest, highest = words.limit(word.fact)
    low = int(match["low"]) * (1000 if match["thousands"] else 1)
    high = int(match["high"] or low)
    if match["high"]:
        span = Span(word.fact, max(low, lowest), min(high, highest))
    else:
        # "0 wounds" means none, but a skill's level is always a floor.
        exactly = word.exact or (low == 0 and word.group != "skill")
        sign = match["sign"] or match["open"] or ("=" if exactly else "+")
        span = compare(word.fact, low, sign, lowest, highest)
    outside = min(low, high) < lowest or max(low, high) > highest
    if outside and (span.low > span.high or word.group == "characteristic"):
        raise MusterError(f"{quoted(text)} cannot be: {word.name} runs from {lowest} to {highest}.")
    if span.low > span.high:
        raise MusterError(f"{quoted(text)} is an empty range.")
    return span


def compare(fact: int, value: int, sign: str, lowest: int, highest: int) -> Span:
    low, high = {
        "+": (value, highest),
        ">=": (value, highest),
        ">": (value + 1, highest),
        "-": (lowest, value),
        "<=": (lowest, value),
        "<": (lowest, value - 1),
    }.get(sign, (value, value))
    return Span(fact, max(low, lowest), min(high, highest))


def typeset(text: str) -> str:
    """The text that a refusal's problems are places in."""
    return text.translate(TYPESET | INVISIBLE).strip()
