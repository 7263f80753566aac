"""Lifting out of a want what is no condition: a name, a stat line's UPP, and what the sheet does not have."""

import re
from itertools import dropwhile

from muster.errors import MusterError, quoted
from muster.spelling import fold
from muster.wants.prose.grammar import Grammar
from muster.wants.prose.lexicon import LONGEST_TERM, Lexicon
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.refusing import near_names
from muster.wants.prose.upps import find_upp

LONGEST_NAME = 200
QUOTES = r'["\u201c\u201d]'
# A name may hold a nickname, with quotes of its own.
QUOTED = r'["\u201c](?P<quoted>(?:[^"]|"[^"]+")+?|.+?)["\u201d](?=\s*(?:[,;.}]|$)|\s+[a-z0-9])'
NAMING = r"named|called|call (?:him|her|them)|name is|name\**\s*[:=]"
NAMED = rf"(?i:\b(?:{NAMING})\**)\s*(?:{QUOTED}|(?P<bare>[^,;|(\n]+))"
ALSO = rf"\balso {QUOTED}"
KIT = r"(?im)\b(?:equipment|gear|kit|weapons?|armou?r|homeworld|species|notes?)\**\s*:(?P<kit>[^\n:]*?)(?=[\w*]+:|$)"
PROPER_NOUNS = r"\b(?:[A-Z][\w'.]* )+[A-Z][a-z][\w']*(?=$|[,;]| [^\W\d]| [(-])"
# JSON puts its labels in quotes.
QUOTED_LABEL = r'([{,]\s*)"([\w &-]+)" ?:'
SURNAME_FIRST = r"(?P<surname>[A-Z][A-Z'-]+), (?P<given>[A-Z][a-z]+)(?=[,;|]| [(-])"
OWN_LINE = r"(?P<head>[^\n]+?)  [1-9A-F]{6}  Age [0-9]"
# Muster's own line may say how a life was found, or what happened in play. Neither is part of a career.
IN_PLAY = r"  (?:Missing|Steered|Closest miss)\b|(?:(?<=[0-9]{3})|(?<=Cr0))  Dead\b"
# The phrases that may stand beside a name without being part of it.
TITLES = ("rank", "ranks", "branch", "status", "number", "former", "idle", "person", "elsewhere")
BREAKS = ("comma", "open", "close", "stray")


class Lifted:
    """`text` is what is left, with a comma in the place of each thing lifted."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = re.sub(QUOTED_LABEL, r"\1\2:", text)
        self.lexicon = lexicon
        self.names: list[str] = []
        self.foreign: list[str] = []
        if own := re.match(OWN_LINE, text):
            self.lift_own_name(own)
            self.text = re.sub(IN_PLAY, "", self.text)
        self.text = re.sub(ALSO, self.lift_also, self.text)
        self.text = re.sub(NAMED, self.lift_named, self.text)
        self.upp, places = find_upp(self.text)
        for start, end in places:
            self.cut(start, end)
        if self.upp:
            if numbered := re.match(
                r"(?i)(?:#|no\.? ?|npc ?#?)[0-9]{1,3}\b[.):]?|\(?[0-9]{1,3}[.):] ", self.text
            ):
                self.cut(*numbered.span())
            if not self.names:
                self.lift_surname_first()
            if not self.names:
                self.lift_name_from(min(start for start, _ in places))
            self.text = re.sub(KIT, self.lift_kit, self.text)
        elif not self.names:
            self.lift_name_after_rank()

    def cut(self, start: int, end: int) -> None:
        self.text = f"{self.text[:start]},{' ' * (end - start - 1)}{self.text[end:]}"

    def lift_also(self, found: re.Match[str]) -> str:
        self.foreign.append(found["quoted"])
        return ","

    def lift_kit(self, found: re.Match[str]) -> str:
        if re.search(r"(?i)(heavy|hvy|support) $", found.string[: found.start()]):
            return found[0]
        self.foreign += [item for part in found["kit"].split(",") if (item := part.strip(" .*;|"))]
        return ","

    def lift_named(self, found: re.Match[str]) -> str:
        if found["quoted"]:
            self.names.append(found["quoted"])
            return ","
        # An unquoted name ends where the want goes on: "named Ann Lee with Medical".
        first, *others = re.split(r"( +)", found["bare"].strip())
        name = first
        for gap, word in zip(others[::2], others[1::2], strict=True):
            if len(gap) > 1 or not self.continues_a_name(word):
                break
            name += gap + word
        self.names.append(name)
        return "," + found["bare"].strip()[len(name) :] + " "

    def continues_a_name(self, word: str) -> bool:
        if re.search(r"[0-9:=]|^-$|^UPP$", word) or word.isspace():
            return False
        reads = Grammar(word, self.lexicon).phrases()[0]
        if reads.meaning == "story":
            return not word.islower()
        if reads.need.group in (*TITLES, "skill") or fold(word) in self.lexicon.words.words:
            return False
        return reads.kind == "unknown" or not word.islower()

    def lift_own_name(self, found: re.Match[str]) -> None:
        """In a line that Muster wrote, all that lies between the rank and the UPP is the name."""
        titles = [f"{title} " for title in self.lexicon.words.titles.values()]
        rank = max((title for title in titles if found["head"].startswith(title)), key=len, default="")
        civilian = re.search(r"  Civilian\b", self.text) is not None
        start = 0 if civilian else len(rank)
        name = found["head"][start:]
        is_titles = all(
            each.need.group in (*TITLES, *BREAKS, "light") for each in Grammar(name, self.lexicon).phrases()
        )
        if (rank or civilian) and not is_titles and not re.search(r"  |[(,]", name):
            self.names.append(name)
            self.cut(start, found.end("head"))

    def lift_surname_first(self) -> None:
        """A roster may open with "OKORO, Nia"."""
        found = re.match(SURNAME_FIRST, self.text)
        if found and all(
            Grammar(word, self.lexicon).phrases()[0].kind == "unknown" and not near_names(word, self.lexicon)
            for word in found.groups()
        ):
            self.names.append(f"{found['given']} {found['surname'].title()}")
            self.cut(*found.span())

    def lift_name_from(self, head: int) -> None:
        """The name is the first run of words before the UPP that is no rank, branch or the like."""
        grammar = Grammar(self.text[:head], self.lexicon)
        for run in runs(grammar):
            unknown = [each for each in run if each.kind == "unknown"]
            if not unknown:
                continue
            # In "grizzled medic Ann Lee" the name comes last, but "Hunter Lee" is all name.
            while run[0].kind != "unknown" and not is_part_of_name(grammar, run[0], len(unknown)):
                run = run[1:]
            while run[-1].kind != "unknown" and not is_part_of_name(grammar, run[-1], len(unknown)):
                run = run[:-1]
            name = grammar.typed(run[0]._replace(past=run[-1].past))
            if " " not in name and near_names(name, self.lexicon):
                continue
            start, end = grammar.tokens[run[0].first].start, grammar.tokens[run[-1].past - 1].end
            # A nickname at either end keeps both its quotes.
            if len(re.findall(QUOTES, name)) % 2:
                opens = start > 0 and re.match(QUOTES, self.text[start - 1]) is not None
                start, end = (start - 1, end) if opens else (start, end + 1)
            self.names.append(self.text[start:end])
            self.cut(start, end)
            return

    def lift_name_after_rank(self) -> None:
        """With no UPP, a name is known only by its capitals and its place, as in "Sergeant Ann Lee, Cavalry"."""
        for found in re.finditer(PROPER_NOUNS, self.text):
            # What follows may finish a word of the rules, as in "Captain Fwd Obs-1".
            grammar = Grammar(self.text[found.start() : found.end() + LONGEST_TERM], self.lexicon)
            phrases = [each for each in grammar.phrases() if grammar.tokens[each.first].start < len(found[0])]
            name = list(dropwhile(lambda each: each.kind != "unknown", phrases))
            title = [each for each in phrases[: len(phrases) - len(name)] if each.kind != "light"]
            if not name or not title or title[-1].need.group != "rank":
                continue
            if all(
                each.kind == "unknown" and not near_names(grammar.typed(each), self.lexicon) for each in name
            ):
                start = found.start() + grammar.tokens[name[0].first].start
                self.names.append(self.text[start : found.end()])
                self.cut(start, found.end())
                return

    def name(self) -> str | None:
        if len(self.names) > 1:
            raise MusterError(
                f"A want names one person, not {quoted(self.names[0])} and {quoted(self.names[1])}."
            )
        name = " ".join("".join(self.names).split())
        if len(name) > LONGEST_NAME:
            raise MusterError(f"A name takes {LONGEST_NAME} characters at most, not {quoted(name)}.")
        return name or None


def runs(grammar: Grammar) -> list[list[Phrase]]:
    """The stretches of phrases between titles, punctuation and wide gaps."""
    tokens = grammar.tokens
    found: list[list[Phrase]] = [[]]
    for phrase in grammar.phrases():
        # "Max" is a word of the tables, but means nothing here unless it is a name.
        typed = grammar.typed(phrase)
        if phrase.kind == "stray" and typed.isalpha() and (typed.istitle() or tokens.glued(phrase.first)):
            phrase = phrase._replace(kind="unknown")
        elif typed.istitle() and is_surname(grammar, phrase):
            phrase = phrase._replace(kind="unknown", needs=None)
        gap = tokens.text[tokens[phrase.first - 1].end : tokens[phrase.first].start] if phrase.first else ""
        dash = typed in ("-", ":") and not tokens.glued(phrase.past)
        if gap not in ("", " "):
            found.append([])
        if phrase.need.group in (*TITLES, *BREAKS) or dash:
            found.append([])
        else:
            found[-1].append(phrase)
    return found


def is_surname(grammar: Grammar, phrase: Phrase) -> bool:
    """Whether a word of the tables is a name here, as in "Sergeant Young" and "Ann Gates"."""
    scanner = grammar.scanner
    ends_rank = any(
        match.past == phrase.first for place in range(phrase.first) for match in scanner.terms(place, "rank")
    )
    is_skill = bool(scanner.terms(phrase.first, "word"))
    return phrase.meaning == "story" or (ends_rank and phrase.kind in ("role", "person") and not is_skill)


def is_part_of_name(grammar: Grammar, phrase: Phrase, unknown_words: int) -> bool:
    typed = grammar.typed(phrase)
    describes = phrase.kind in ("need", "role") and unknown_words > 1
    return typed[0].isupper() and not describes and typed not in ("A", "The")
