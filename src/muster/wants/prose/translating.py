"""From prose to a reading, by way of the other modules here."""

from functools import lru_cache

from muster.engine import facts
from muster.english import listed
from muster.errors import MusterError, quoted
from muster.spelling import fold
from muster.wants.conditions import read_condition
from muster.wants.prose.counting import with_count
from muster.wants.prose.grammar import Grammar
from muster.wants.prose.joining import Joiner
from muster.wants.prose.lexicon import Lexicon
from muster.wants.prose.needs import Need, Needs, written
from muster.wants.prose.others import without_others
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.refusing import NOT_SIGNS, UNREAD, complaints, near_names
from muster.wants.prose.stat_lines import Lifted
from muster.wants.reading import MOST_CHARACTERS, Reading, Unreadable, after_list
from muster.wants.vocabulary import Vocabulary, owned

MOST_ROLE_DEPTH = 4
MOST_PEOPLE = 10_000


@lru_cache(maxsize=8)
def lexicon_of(words: Vocabulary) -> Lexicon:
    return Lexicon(words, words.roles())


def translate(text: str, words: Vocabulary) -> Reading:
    """Reads prose or a stat line. Raises Unreadable for a word that it cannot use, and else MusterError."""
    lexicon = lexicon_of(words)
    lifted = Lifted(text, lexicon)
    grammar = Grammar(lifted.text, lexicon, stat_line=lifted.upp is not None)
    phrases = [mistyped(grammar, each) if each.kind == "foreign" else each for each in with_count(grammar)]
    phrases = without_others(grammar, phrases)
    if any(each.kind in UNREAD for each in phrases):
        raise Unreadable(complaints(grammar, phrases), offer(lifted, grammar, phrases))
    reading = compose(lifted, grammar, phrases)
    if not str(reading) and not any(each.kind in ("person", "people", "idle") for each in phrases):
        raise MusterError(
            f'{quoted(text)} asks for nothing. A want looks like "Cavalry, Sergeant, Medical-1".'
        )
    return reading


def offer(lifted: Lifted, grammar: Grammar, phrases: list[Phrase]) -> str:
    """The want without what could not be read, unless that was a sign which may have meant "not"."""
    if any(each.kind == "stray" and grammar.typed(each) in NOT_SIGNS for each in phrases):
        return ""
    try:
        return str(compose(lifted, grammar, phrases))
    except MusterError:
        return ""


def mistyped(grammar: Grammar, skill: Phrase) -> Phrase:
    """A skill that is nearly one of ours is a slip, and not one from another edition."""
    name = grammar.tokens.typed(skill.first, skill.past - 1)
    lexicon = grammar.scanner.lexicon
    near = [each for each in near_names(name, lexicon) if not lexicon.is_role(each)]
    return skill._replace(kind="unknown") if near else skill


def compose(lifted: Lifted, grammar: Grammar, phrases: list[Phrase]) -> Reading:
    words = lifted.lexicon.words
    needs = with_levels(needs_of(grammar, phrases), words, exact=lifted.upp is not None)
    if lifted.upp:
        needs = with_possessions(with_age(needs, words), words)
    reading = Reading([read_condition(text, words) for text in dict.fromkeys(map(written, needs))])
    reading.name, reading.upp = lifted.name(), lifted.upp
    reading.after_list = after_list(reading.conditions, words)
    reading.count = count_of(phrases)
    reading.pronouns = pronouns_of(grammar, phrases)
    reading.specialties = specialties_of(needs)
    skills = [grammar.typed(each) for each in phrases if each.kind == "foreign"]
    reading.foreign = skills + [" ".join(each.split()) for each in lifted.foreign]
    if reading.foreign and not reading.upp:
        raise MusterError(
            f"Only a stat line can list what the sheet lacks, such as {quoted(reading.foreign[0])}."
        )
    reading.labels = {
        written(each): written(each, reading.specialties)
        for each in needs
        if written(each) != written(each, reading.specialties)
    }
    if len(str(reading)) > MOST_CHARACTERS:
        raise MusterError(f"Written out, this want is longer than {MOST_CHARACTERS:,} characters.")
    return reading


def needs_of(grammar: Grammar, phrases: list[Phrase], roles: tuple[str, ...] = ()) -> Needs:
    """`roles` are those that are being read, each within the one before."""
    filled = []
    serving = any(each.need.name == "serving" for each in phrases)
    for place, phrase in enumerate(phrases):
        # A "veteran sergeant" who is still serving is a seasoned one.
        describes = any(
            each.need.group in ("rank", "ranks", "role") for each in phrases[place + 1 : place + 2]
        )
        if serving and describes and grammar.typed(phrase).lower() == "veteran" and not roles:
            phrase = phrase._replace(kind="role", meaning="seasoned")
        if phrase.kind == "role":
            phrase = phrase._replace(needs=role_needs(phrase.meaning, grammar.scanner.lexicon, roles))
        elif phrase.kind in (*UNREAD, "foreign"):
            phrase = phrase._replace(needs=[])
        filled.append(phrase)
    return Joiner(grammar, filled).needs()


def role_needs(name: str, lexicon: Lexicon, within: tuple[str, ...] = ()) -> Needs:
    """What a role asks for. Its levels are always floors, in a stat line too."""
    if name in within or len(within) >= MOST_ROLE_DEPTH:
        raise MusterError(
            f"The role {quoted(within[0])} leads back to itself, or through more than {MOST_ROLE_DEPTH} roles."
        )
    grammar = Grammar(lexicon.roles[name], lexicon)
    phrases = grammar.phrases()
    if any(each.kind in UNREAD for each in phrases):
        raise MusterError(
            f"The role {quoted(name)} cannot be read under these rules. {complaints(grammar, phrases)}"
        )
    if pronouns_of(grammar, phrases):
        raise MusterError(f"The role {quoted(name)} may hold conditions only, and no pronouns.")
    needs = needs_of(grammar, phrases, (*within, name))
    return [
        [need._replace(sign=need.sign or ">=") if is_level(need) else need for need in each] for each in needs
    ]


def is_level(need: Need) -> bool:
    return need.group == "skill" and need.number.isdigit() and need.number != "0"


def with_levels(needs: Needs, words: Vocabulary, exact: bool) -> Needs:
    """Gives each number with no sign the one that it stands for. In a stat line, skills and money are exact."""
    unsigned = [need for each in needs for need in each if is_level(need) and not need.sign]

    def signed(need: Need, alone: bool) -> Need:
        if need.sign or not need.number.isdigit() or need.number == "0":
            return need
        if need.group == "skill" and exact:
            # "Rifle-2, SMG-1" are both Gun Combat here, so the higher is the level.
            highest = max((int(each.number) for each in unsigned if each.name == need.name), default=0)
            return need._replace(sign="=" if alone and int(need.number) == highest else ">=")
        word = words.named(need.name)
        if exact and word.fact in (facts.CASH, facts.PENSION):
            return need._replace(sign="=")
        return need if need.group == "skill" or word.exact else need._replace(sign=">=")

    return [
        [signed(need, len(each) == 1 and not need.negated) for need in level_each(each)] for each in needs
    ]


def level_each(condition: list[Need]) -> list[Need]:
    """Beside a skill with a level, one with none is written at 1, lest it seem to share that level."""
    if not any(need.number for need in condition):
        return condition
    bare = [need for need in condition if need.group == "skill" and not need.number and not need.negated]
    return [need._replace(number="1") if need in bare else need for need in condition]


def with_age(needs: Needs, words: Vocabulary) -> Needs:
    """In a stat line with terms and no age, "26 years" is the age if it cannot be the service."""
    numbers = {each[0].name: int(each[0].number) for each in needs if each[0].number.isdigit()}
    longest = (numbers.get("terms", facts.MOST_TERMS) + 1) * facts.TERM_YEARS
    if "age" in numbers or numbers.get("years", 0) < max(longest, words.limit(facts.AGE)[0]):
        return needs
    return [[need._replace(name="age") if need.name == "years" else need for need in each] for each in needs]


def with_possessions(needs: Needs, words: Vocabulary) -> Needs:
    """A stat line gives each skill a level, so there a "Blade" with none is the weapon."""

    def meant(need: Need) -> Need:
        is_weapon = not need.number and fold(owned(need.name)) in words.words
        return Need(owned(need.name), "possession", negated=need.negated) if is_weapon else need

    return [[meant(need) for need in each] for each in needs]


def count_of(phrases: list[Phrase]) -> int | None:
    counts = [int(each.meaning) for each in phrases if each.kind == "count"]
    if len(counts) > 1:
        raise MusterError("A want asks for one number of people. Ask for one kind at a time.")
    if counts and not 1 <= counts[0] <= MOST_PEOPLE:
        raise MusterError(f"A want can ask for 1 to {MOST_PEOPLE:,} people, not {counts[0]:,}.")
    return counts[0] if counts else None


def pronouns_of(grammar: Grammar, phrases: list[Phrase]) -> str | None:
    """A pronoun counts within a longer phrase too, as in "top of her class"."""
    read = [each for each in phrases if each.kind not in UNREAD]
    places = [
        place
        for each in read
        for place in range(each.first, each.past)
        if grammar.tokens.says(place, "he", "his", "himself", "she", "her", "herself")
    ]
    within = [match.term.meaning for place in places for match in grammar.scanner.terms(place, "pronouns")]
    asked = list(dict.fromkeys([each.meaning for each in read if each.kind == "pronouns"] + within))
    if len(asked) > 1:
        raise MusterError(
            f"This want asks for both {listed(asked[:2], 'and')}. Choose one, or leave them out."
        )
    return asked[0] if asked else None


def specialties_of(needs: Needs) -> dict[str, str]:
    """A skill has one specialty: that of its highest level, and a typed one before a role's."""

    def claim(need: Need) -> tuple[bool, int]:
        return need.sign != ">=", int(need.number) if need.number.isdigit() else 0

    named = sorted((need for each in needs for need in each if need.specialty), key=claim, reverse=True)
    specialties: dict[str, str] = {}
    for need in named:
        specialties.setdefault(need.name, need.specialty)
    return specialties
