"""Telling when a number at the start says how many people: `4 infantry troopers`, but not `4 term veterans`."""

from itertools import takewhile

from muster.wants.prose.grammar import Grammar
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.tokens import ORDINAL_ENDINGS

OPENERS = ("light", "idle", "article", "people")
KINDS_OF_PERSON = ("rank", "ranks", "role", "branch", "status", "person", "people", "pronouns")


def with_count(grammar: Grammar) -> list[Phrase]:
    """The want's phrases, beginning with a `count` if it has one."""
    phrases = grammar.phrases()
    if not grammar.stat_line and (vague := vague_count(grammar, phrases)):
        return vague
    opening = next((each for each in phrases if each.kind not in OPENERS), None)
    number = grammar.scanner.number(opening.first) if opening else None
    if opening is None or number is None or opening.need.group == "rank" or grammar.stat_line:
        return phrases
    for crew in grammar.scanner.terms(grammar.tokens.past(number.past, "-"), "crew"):
        return [Phrase("count", opening.first, crew.past, str(number.value)), *grammar.phrases(crew.past)]
    past = grammar.tokens.past(number.past, "x", "\u00d7")
    if grammar.tokens.glued(past) and grammar.tokens.says(past, *ORDINAL_ENDINGS, "-"):
        return phrases
    rest = grammar.phrases(past)
    after_group = any(each.kind == "people" for each in phrases[: phrases.index(opening)])
    counts = (
        counts_alone(opening, rest, after_group) if opening.past <= past else counts_instead(grammar, rest)
    )
    return [Phrase("count", opening.first, past, str(number.value)), *rest] if counts else phrases


def vague_count(grammar: Grammar, phrases: list[Phrase]) -> list[Phrase]:
    """The phrases of a want that opens as "a few troopers" does, or else none."""
    for phrase in phrases:
        for match in grammar.scanner.terms(phrase.first, "some"):
            rest = grammar.phrases(match.past)
            if rest and counts_instead(grammar, rest) and rest[0].need.group != "skill":
                return [Phrase("count", phrase.first, match.past, match.term.meaning), *rest]
        if phrase.kind not in OPENERS:
            break
    return []


def counts_alone(number: Phrase, rest: list[Phrase], after_group: bool) -> bool:
    """For a number that no word claims. One that could be an age needs a plural, or a branch as in "30 infantry"."""
    people = [each for each in rest if each.need.group in KINDS_OF_PERSON]
    if any(each.plural for each in rest) or (after_group and number.kind == "stray"):
        return True
    if number.kind == "stray":
        return bool(people)
    return bool(people) and people == rest[:1] and people[0].need.group == "branch"


def counts_instead(grammar: Grammar, rest: list[Phrase]) -> bool:
    """For a number that the next word could take, as in "3 wounded sergeants"."""
    if rest[0].kind not in ("need", "role", "person", "people", "pronouns"):
        return False
    group, typed = rest[0].need.group, grammar.typed(rest[0]).lower()
    names_things = group in ("number", "possession") or (group == "count" and typed.endswith("s"))
    description = takewhile(
        lambda phrase: phrase.kind in ("need", "role", "pronouns", "idle", "person", "people"), rest
    )
    return not names_things and any(each.plural for each in description)
