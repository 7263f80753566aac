"""Setting aside words about someone else: `a major with a bodyguard`, `a colonel's driver`."""

from itertools import takewhile

from muster.wants.prose.grammar import Grammar
from muster.wants.prose.phrase import Phrase

PEOPLE = ("rank", "ranks", "role", "person", "people", "status", "pronouns")
OWNERS = ("his", "her", "their")
POSSESSIVE = ("'s", "\u2019s")


def without_others(grammar: Grammar, phrases: list[Phrase]) -> list[Phrase]:
    """The phrases, with each stretch that is about someone else made into one that cannot be used."""
    kept: list[Phrase] = []
    rest = phrases
    while rest:
        length = owner(grammar, rest)
        if any(is_someone(grammar, each) for each in kept):
            length = length or sought(grammar, rest) or companion(grammar, rest)
        if length:
            reason = "A want describes one kind of soldier."
            kept.append(Phrase("elsewhere", rest[0].first, rest[length - 1].past, reason))
        else:
            kept.append(rest[0])
        rest = rest[length or 1 :]
    return kept


def owner(grammar: Grammar, phrases: list[Phrase]) -> int:
    """How many phrases name an owner: one in "colonel's driver", and none in "captain's rank"."""
    owns = phrases[0].need.group in ("rank", "ranks", "role") and grammar.typed(phrases[0]).endswith(
        POSSESSIVE
    )
    owned = description(phrases[1:])
    return 1 if owns and owned and not is_thing(grammar, owned[-1]) else 0


def sought(grammar: Grammar, phrases: list[Phrase]) -> int:
    """How many phrases make a clause such as "needs bodyguards" or "for a colonel"."""
    verbs = grammar.scanner.terms(phrases[0].first, "seeks")
    if not verbs or (verbs[0].past < phrases[0].past and phrases[0].kind != "light"):
        return 0
    # In "killed as a captain", there is nobody else.
    if grammar.tokens.says(verbs[0].past, "as", "in"):
        return 0
    clause = list(takewhile(lambda each: each.kind not in ("comma", "and"), phrases))
    named = [each for each in clause[1:] if each.need.group not in ("person", "people", "status")]
    return len(clause) if any(is_someone(grammar, each) for each in named) else 0


def companion(grammar: Grammar, phrases: list[Phrase]) -> int:
    """How many phrases make one such as "with a bodyguard", "and his driver" or "with troopers"."""
    link, *rest = phrases
    words = grammar.scanner.terms(link.first, "beside")
    if not rest or not (link.kind == "unknown" or any(each.past == link.past for each in words)):
        return 0
    # In "a medic and a hero", the two may be one person.
    counted = rest[0].kind == "stray" or (rest[0].kind == "article" and link.kind != "and")
    start = 1 if counted or grammar.tokens.says(rest[0].first, *OWNERS) else 0
    described = description(rest[start:])
    if not described or not is_someone(grammar, described[-1]) or described[-1].need.group == "status":
        return 0
    several = described[-1].plural and grammar.tokens.says(link.first, "with")
    return 1 + start + len(described) if start or several else 0


def description(phrases: list[Phrase]) -> list[Phrase]:
    """The opening phrases that describe one person or thing, which the last of them names."""
    return list(takewhile(lambda each: each.kind in ("need", "idle", *PEOPLE), phrases))


def is_someone(grammar: Grammar, phrase: Phrase) -> bool:
    only_describes = grammar.typed(phrase).lower() in (*OWNERS, "him", "serving", "dead", "any")
    return phrase.need.group in PEOPLE and not only_describes and not is_thing(grammar, phrase)


def is_thing(grammar: Grammar, phrase: Phrase) -> bool:
    listed = any(each.past == phrase.past for each in grammar.scanner.terms(phrase.first, "things"))
    labelled = grammar.tokens.says(phrase.first, "rank", "grade")
    return (
        listed or labelled or phrase.kind == "idle" or phrase.need.group in ("number", "count", "possession")
    )
