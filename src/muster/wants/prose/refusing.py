"""Saying which words could not be read, and what may have been meant."""

from muster.english import listed
from muster.errors import quoted
from muster.spelling import fold
from muster.wants.prose.grammar import Grammar
from muster.wants.prose.lexicon import NAMES, Lexicon
from muster.wants.prose.phrase import Phrase

UNREAD = ("unknown", "stray", "elsewhere", "hedge")
NOT_SIGNS = ("!", "!=", "~", "-")
MOST_NAMED = 4
MOST_SUGGESTIONS = 3
SHORTEST_SUGGESTED = 5


def complaints(grammar: Grammar, phrases: list[Phrase]) -> str:
    """A sentence or two for each phrase that could not be read."""
    phrases = with_unknown_joined(grammar, phrases)
    unread = [place for place, phrase in enumerate(phrases) if phrase.kind in UNREAD]
    said = dict.fromkeys(complaint(grammar, phrases, place) for place in unread[:MOST_NAMED])
    return " ".join(said) + (" There are more." if len(unread) > MOST_NAMED else "")


def with_unknown_joined(grammar: Grammar, phrases: list[Phrase]) -> list[Phrase]:
    """Unknown words side by side are one mistake, as in "Hvy Wepons"."""
    joined: list[Phrase] = []
    for phrase in phrases:
        after_word = (
            joined and joined[-1].kind == "unknown" and grammar.tokens[phrase.first - 1].kind == "word"
        )
        if after_word and phrase.kind == "unknown":
            phrase = joined.pop()._replace(past=phrase.past)
        joined.append(phrase)
    return joined


def complaint(grammar: Grammar, phrases: list[Phrase], place: int) -> str:
    phrase = phrases[place]
    typed = grammar.typed(phrase)
    if phrase.kind == "elsewhere":
        return f"Cannot use {quoted(typed)}. {phrase.meaning}"
    if phrase.kind == "hedge":
        return f"Cannot use {quoted(typed)}: every condition of a want must be met."
    if phrase.kind == "unknown":
        return unknown_word(grammar, phrases, place)
    if typed in NOT_SIGNS:
        return f'Cannot read {quoted(typed)} here. To rule something out, write "no" or "not".'
    for match in grammar.scanner.terms(phrase.first, "word"):
        word = grammar.words[match.term.meaning]
        example = grammar.scanner.lexicon.words.example(word)
        return f'{word.name} needs a number, as in "{word.name} >= {example}".'
    before = [each for each in phrases[:place] if each.kind != "light"][-1:]
    if any(grammar.scanner.quantities(phrase.first)):
        if before and before[0].kind in ("need", "role") and not before[0].need.number:
            return takes_no_number(grammar, before[0], phrase)
        return f'Cannot tell what {quoted(typed)} counts. Put it beside its word, as in "3 terms" or "Tactics-2".'
    return f"Cannot read {quoted(typed)} here."


def takes_no_number(grammar: Grammar, named: Phrase, number: Phrase) -> str:
    whole = grammar.typed(named._replace(past=number.past))
    sentence = f"{quoted(grammar.typed(named))} takes no number, as it has in {quoted(whole)}."
    for ending in grammar.amounts.word_first(named.past - 1):
        return f"{sentence} Did you mean {quoted(ending.need.written())}?"
    return sentence


def unknown_word(grammar: Grammar, phrases: list[Phrase], place: int) -> str:
    tokens, lexicon = grammar.tokens, grammar.scanner.lexicon
    first = phrases[place].first
    past = first + 1
    # The phrase may end with a level, which is not at fault.
    while past < phrases[place].past and tokens[past].kind == "word" and not grammar.scanner.matches[past]:
        past += 1
    word = grammar.typed(Phrase("unknown", first, past))
    if place and grammar.typed(phrases[place - 1]).lower() == "served":
        return f"No branch {quoted(word)}. Use {listed([quoted(name) for name in lexicon.words.group('branch')])}."
    # The slip may be in one word of a longer name, as in "Gardsman 1st" or "Gun Combta".
    for start, end in ((first, past + 2), (first - 1, past), (first, past + 1), (first, past)):
        if start >= 0 and end <= len(tokens):
            in_full = " ".join(lexicon.in_full(each.text) for each in tokens.all[start:end])
            near = [
                name
                for name in near_names(in_full, lexicon)
                if end - start == 1 or (" " in name and not lexicon.is_role(name))
            ]
            if near:
                return f"No word {quoted(word)}. Did you mean {listed([quoted(name) for name in near])}?"
    after_rank = place and phrases[place - 1].need.group == "rank" and word.istitle()
    return f"No word {quoted(word)}." + (
        f" If it is a name, write: named {quoted(word)}." if after_rank else ""
    )


def near_names(text: str, lexicon: Lexicon) -> list[str]:
    """The names that are a slip or two of the finger away: one for a short word, and two for a long one."""
    typed = fold(text)
    allowed = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
    slips = {}
    for key, (term, *_) in lexicon.terms.items():
        alike = (
            key[:1] == typed[:1] and len(key) >= SHORTEST_SUGGESTED and abs(len(key) - len(typed)) <= allowed
        )
        if alike and key != typed and term.kind in NAMES and not term.spelling.startswith("the "):
            # Roles are so many that one is two slips from many a real word.
            slips[term.spelling] = slips_between(typed, key) * (
                2 if term.kind == "role" and allowed > 1 else 1
            )
    fewest = min([allowed, *slips.values()])
    return [name for name, count in slips.items() if count == fewest][:MOST_SUGGESTIONS]


def slips_between(typed: str, meant: str) -> int:
    """How many letters were added, dropped, changed, or swapped with the next."""
    rows = [list(range(len(meant) + 1))]
    for down, letter in enumerate(typed, 1):
        row = [down]
        for along, other in enumerate(meant, 1):
            slips = min(rows[-1][along] + 1, row[-1] + 1, rows[-1][along - 1] + (letter != other))
            if down > 1 and along > 1 and letter == meant[along - 2] and other == typed[down - 2]:
                slips = min(slips, rows[-2][along - 2] + 1)
            row.append(slips)
        rows.append(row)
    return rows[-1][-1]
