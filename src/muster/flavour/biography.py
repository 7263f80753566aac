"""A short biography, which claims nothing that the record does not hold.

The opening and the ending are always told, with the weightiest passages between them, in order of time.
Each is worded by a sentence whose claims are true of it, and which the others around it have used least.
"""

import itertools
from binascii import crc32
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from muster.engine.dice import Stream
from muster.english import capitalised, in_words, times, with_article
from muster.errors import MusterError, printable, quoted
from muster.flavour.actions import setting_of
from muster.flavour.names import forms_of
from muster.flavour.story import Facts, Passage, Story, marine_facts, portrait
from muster.model.life import Life, Outsider
from muster.model.marine import Marine
from muster.model.person import THEY, Details, Person
from muster.rules.rulebook import Rules, plain_section, rules_to_show
from muster.rules.sheet_words import BLANK, words_of
from muster.rules.tags import COMIC, Claim, claims_in

FEWEST_SENTENCES = 3
MOST_SENTENCES = 5
# A lighter passage than this is told only when there is too little else to say.
WORTH_TELLING = 3
# These sum up the whole service, so they come after what happened in it.
TOLD_LATE = ("skill", "standstill")
# These are told from their first year, and the rest from their last.
TOLD_EARLY = ("actions", "played actions", "peace", "basics")
REASONS = ("how", "event", "doing", "deed", "quote")
# These blanks are numbers that a sentence may also claim something of.
SPELLED: dict[str, Callable[[int], str]] = {"count": in_words, "wounds": times}
NOTICED = {"came", "went", "left", "spent", "took", "sent", "made", "combat", "first", "got", "now"}

# How often each wording has been used, by its topic and its place there.
Uses = dict[tuple[str, int], int]


class Wording(NamedTuple):
    place: int
    text: str
    blanks: tuple[str, ...]


# A wording, and what its list claims.
Option = tuple[tuple[Claim, ...], Wording]


class Sentence(NamedTuple):
    """`facts` are all that it could draw on, and `claims` those that it states."""

    text: str
    passage: Passage
    claims: tuple[Claim, ...]
    blanks: tuple[str, ...]
    facts: Facts


@lru_cache(maxsize=512)
def options_of(
    rules: Rules, topic: str, is_comic: bool
) -> list[tuple[tuple[Claim, ...], set[str], list[Option]]]:
    """A topic's lists, each with what it claims and every blank that it has."""
    places, lists = itertools.count(), []
    for key, texts in section_of(rules).get(topic, {}).items():
        claims = claims_in(key)
        options = [
            (claims, Wording(place, text.removesuffix(COMIC), blanks_in(text)))
            for text, place in zip(texts, places, strict=False)
            if is_comic or not text.endswith(COMIC)
        ]
        lists.append((claims, {blank for _, wording in options for blank in wording.blanks}, options))
    return lists


def blanks_in(text: str) -> tuple[str, ...]:
    return tuple(blank[1:-1] for blank in BLANK.findall(text))


@lru_cache(maxsize=8)
def section_of(rules: Rules) -> dict[str, dict[str, list[str]]]:
    return plain_section(rules, "biography")


def biography(person: Person) -> str:
    """Tell what is remarkable in a life, in three to five sentences.

    It needs only the record, and one record always gives the same words. Without details it uses
    they/them, and names no actions.

    Args:
        person: A soldier's life, or a Marine.

    Returns:
        One paragraph of plain text.

    Raises:
        MusterError: `person` is something else, such as a unit or an outsider.
    """
    if not isinstance(person, Life | Marine):
        raise MusterError(f"A biography is of one soldier or Marine, not of {quoted(person)}.")
    if isinstance(person, Outsider):
        raise MusterError(f"{quoted(person.name)} came from a stat line, and has no career to tell of.")
    return printable(" ".join(sentence.text for sentence in Teller(person, person.details).sentences()))


def wordings_for(person: Person, details: Details, uses: Uses | None = None) -> dict[str, int]:
    teller = Teller(person, details, uses)
    teller.sentences()
    return teller.chosen


class Teller:
    """Words one biography. `chosen` has the place of each topic's wording, which the person's details keep.

    So the record is enough to tell it again. For a topic that has none yet, it takes a wording that the people
    around have used least, by their `uses`.
    """

    def __init__(self, person: Person, details: Details | None, uses: Uses | None = None) -> None:
        self.person, self.rules = person, rules_to_show(person.rules)
        self.uses = uses or {}
        self.stream = Stream(person.id, "biography")
        self.is_comic = setting_of(self.rules).is_comic_for(person)
        self.kept = dict(details.wordings) if details else {}
        self.chosen: dict[str, int] = {}
        self.pronouns = details.pronouns if details else THEY
        self.gift = 0
        self.noticed: set[str] = set()
        self.reasons: set[str] = set()
        words = words_of(self.rules)
        self.story = Story(person, details, self.rules) if isinstance(person, Life) else None
        self.facts: Facts = {"service": words.service}
        if isinstance(person, Marine):
            self.facts |= marine_facts(person)
        elif self.story:
            self.facts |= self.story.life_facts()

    def luck(self, topic: str, limit: int) -> int:
        """A number below `limit` that is always the same for this person and this topic."""
        self.stream.start(crc32(topic.encode()), 0)
        return self.stream.below(limit)

    def passages(self) -> list[Passage]:
        if isinstance(self.person, Marine):
            return portrait(self.person)
        assert self.story
        first, middle, last = self.story.outline()
        # A little luck keeps two like lives from being told alike.
        middle.sort(key=lambda passage: -passage.weight - self.luck(passage.topic, 50) / 100)
        worthy, others = sum(passage.weight >= WORTH_TELLING for passage in middle), len(first + last)
        count = min(max(worthy, FEWEST_SENTENCES - others), MOST_SENTENCES - others)
        return [*first, *sorted(middle[:count], key=when), *last]

    def sentences(self) -> list[Sentence]:
        passages = self.passages()
        # The ending is worded first, since it must give the rank and the rest need not.
        places = (len(passages) - 1, *range(len(passages) - 1))
        worded = {place: self.sentence(passages[place], by_name=place % 2 == 0) for place in places}
        return [sentence for place in sorted(worded) if (sentence := worded[place])]

    def sentence(self, passage: Passage, by_name: bool) -> Sentence | None:
        """None if house rules leave nothing true to say."""
        facts = self.facts | subject_words(self.person.name, self.pronouns, by_name)
        facts |= self.story.year_facts(passage.years) if self.story else {}
        facts |= passage.facts
        if facts.get("reason") and not self.is_new_reason(facts):
            facts = {key: facts[key] for key in facts if key not in ("reason", *REASONS)}
        if passage.topic in ("opening", "youth"):
            facts["gift"] = self.phrase("gift", facts)
        if "trade" in facts:
            facts["master"] = with_article(f"{self.phrase('praise', facts) or ''} {facts['trade']}".strip())
        chosen = self.choose(passage.topic, facts)
        if chosen is None:
            return None
        claims, wording = chosen
        text = filled(wording, facts)
        self.noticed |= marks(text).difference(self.person.name.split())
        text = text if wording.text.startswith("{name}") else capitalised(text)
        return Sentence(text, passage, claims, wording.blanks, facts)

    def is_new_reason(self, facts: Facts) -> bool:
        """One edit gives all its deeds one reason, which is worth telling only once."""
        [why] = [str(facts[key]) for key in REASONS if key in facts]
        is_new = why not in self.reasons
        self.reasons.add(why)
        return is_new

    def phrase(self, topic: str, facts: Facts) -> str | None:
        chosen = self.choose(topic, facts)
        return chosen and filled(chosen[1], facts)

    def choose(self, topic: str, facts: Facts) -> Option | None:
        options = self.true_wordings(topic, facts)
        if not options:
            return None
        kept = self.kept.pop(topic, None)
        choice = next((each for each in options if each[1].place == kept), None) or self.new(
            topic, options, facts
        )
        if topic == "gift":
            # A gift counts as used only once a sentence tells it.
            self.gift = choice[1].place
        else:
            self.chosen.setdefault(topic, choice[1].place)
        if "gift" in choice[1].blanks:
            self.chosen["gift"] = self.gift
        return choice

    def new(self, topic: str, options: list[Option], facts: Facts) -> Option:
        """Of the least used, one that least repeats this biography's other sentences. Luck settles a tie."""
        start = self.luck(topic, len(options))
        options = options[start:] + options[:start]
        if self.uses:
            staleness = [self.staleness(topic, wording) for _, wording in options]
            least = min(staleness)
            options = [each for each, uses in zip(options, staleness, strict=True) if uses == least]
        best, fewest = options[0], len(self.noticed)
        for option in options:
            if not fewest:
                break
            if (repeats := len(self.noticed & marks(filled(option[1], facts)))) < fewest:
                best, fewest = option, repeats
        return best

    def staleness(self, topic: str, wording: Wording) -> int:
        uses = self.uses.get((topic, wording.place), 0)
        return max(uses, self.uses.get(("gift", self.gift), 0)) if "gift" in wording.blanks else uses

    def true_wordings(self, topic: str, facts: Facts) -> list[Option]:
        options: list[Option] = []
        for claims, blanks, alike in options_of(self.rules, topic, self.is_comic):
            for claim in claims:
                if not claim.holds(facts.get(claim.fact)):
                    break
            else:
                if None not in map(facts.get, blanks):
                    options += alike
                else:
                    options += [each for each in alike if None not in map(facts.get, each[1].blanks)]
        return options


def when(passage: Passage) -> float:
    if passage.topic in TOLD_LATE or not passage.years:
        return float("inf")
    return passage.years[0] - 0.5 if passage.topic in TOLD_EARLY else passage.years[-1]


def filled(wording: Wording, facts: Facts) -> str:
    for key, spell in SPELLED.items():
        if key in wording.blanks:
            facts = facts | {key: spell(int(facts[key] or 0))}
    return wording.text.format_map(facts)


@lru_cache(maxsize=64)
def marks(text: str) -> set[str]:
    """What a reader would notice if it came twice: the first word, names, numbers, and a few words more."""
    return set(map(mark_of, capitalised(text).split())) - {""}


@lru_cache(maxsize=4096)
def mark_of(typed: str) -> str:
    word = typed.strip(",.:()")
    return word if word[:1].isupper() or word.isdigit() or word in NOTICED else ""


@lru_cache(maxsize=4)
def subject_words(name: str, pronouns: str, by_name: bool) -> Facts:
    """`{who}` is a pronoun, or with `by_name` the family name, so that not every sentence says "she"."""
    forms = forms_of(pronouns)
    names = name.split()
    # There is no telling which part of a longer name, or of a typed phrase, is the family's.
    is_named = by_name and len(names) in (1, 2) and all(each[0].isupper() for each in names)
    they, who = forms.they, names[-1] if is_named else forms.they
    words: Facts = {"name": name, "they": they, "them": forms.them, "their": forms.their, "who": who}
    for one, many in (("was", "were"), ("is", "are"), ("has", "have")):
        words[f"they_{many}"] = f"{they} {many if they == 'they' else one}"
        words[f"who_{one}"] = f"{who} {many if who == 'they' else one}"
    return words
