"""Stat lines as other tools print them: first their parts, whatever the career, and then the want that they make."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from muster.engine import facts
from muster.errors import MusterError, is_control, quoted
from muster.spelling import fold
from muster.wants.conditions import typeset
from muster.wants.grammar import Needs, Sentence, checked, reading_of
from muster.wants.lexicon import VERBATIM, Lexicon, Term, Token
from muster.wants.phrases import Need
from muster.wants.reading import Problem, Reading, Refusal

CHARACTERISTICS = facts.SLOT_NAMES[: facts.SOC + 1]
NAME = (
    r"\b(?:str(?:ength)?|dex(?:terity)?|end(?:urance)?|int(?:elligence|ellect)?|edu(?:cation)?"
    r"|soc(?:ial(?: standing| status)?)?)\b"
)
VALUE = r"(?:[0-9]{1,2}|[a-f])\b"
# Later editions print each characteristic's DM after it.
DM = r"(?:\s*[(\[]\s*(?:dm ?)?[+-]?[0-9][)\]]| [+-][0-9]\b)?"
GAP = r"[\s,|/:-]+"
LABEL = r"\bupp\b[\s:=]*"
MONEY = r"(?:cr|credits|cash|pension)"
# 797896, UPP: 936-794, and 43AAA6-5 with a seventh figure for psionics
RUN_TOGETHER = (
    rf"(?i)(?:(?P<label>{LABEL})(?P<halves>[0-9a-f]{{3}}[ -]?[0-9a-f]{{3}})"
    r"|(?<![\w+<>=])(?<![0-9],)(?P<upp>[0-9a-f]{6}))(?:-[0-9a-f]\b)?(?![\w+])"
)
ROWS = (
    # UPP 7 9 7 8 9 6
    rf"(?i){LABEL}(?P<values>{VALUE}(?:{GAP}{VALUE}){{5}})",
    # 7-9-7-8-9-6
    rf"(?i)(?<![\w/-])(?P<values>{VALUE}(?:[/-]{VALUE}){{5}})(?![/-]\w)",
    # STR DEX END INT EDU SOC, with their values beneath
    rf"(?i)(?:{NAME}{GAP}){{6}}(?P<values>{VALUE}{DM}(?:{GAP}{VALUE}{DM}){{5}})",
)
# STR 7, but not STR 7+ or STR 7-9
LABELLED = rf"(?i)(?P<name>{NAME})[\s.:=-]{{0,5}}(?P<value>{VALUE})(?![+-]|\s+(?:or|to)\b){DM}"

# What has been read is overwritten with this, so that every place in the text stays where it was.
CUT = "\0"
SUM = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,12}"
EXACT = r"(?![0-9]|[,.][0-9]{3}|[+k]|-[0-9]| or\b)"
PENSION = (
    rf"(?i)(?:pension|retirement pay)[ :=]*(?:cr\.? ?)?(?P<a>{SUM}){EXACT}(?: ?cr\b)?(?: ?/ ?(?:yr|year))?"
    rf"|(?:cr\.? ?)?(?P<b>{SUM})(?: ?cr)? ?/ ?(?:yr|year)(?: (?:pension|retirement pay))?"
)
CASH = (
    rf"(?i)(?<!debt )(?<!debt: )(?:\b(?:cash|credits|money)[ :=]*(?:cr\.? ?)?|\bcr\.? ?)(?P<a>{SUM}){EXACT}"
    rf"(?: ?(?:cr|credits)\b)?|(?<![\w-])(?P<b>{SUM}) ?(?:cr|credits)\b"
)
AGE = (
    rf"(?i)\baged?[ :=]*(?P<a>[0-9]{{1,3}}){EXACT}"
    rf"|(?<![\w-])(?P<b>[0-9]{{2}})[ -]?(?:(?:years?|yrs?)[ -]old|y/?o)\b"
)
TERMS = (
    rf"(?i)(?<![\w-])(?P<a>[0-9]{{1,2}})[ -]terms?\b(?!:)|(?<![a-z] )\bterms?[ :=]*(?P<b>[0-9]{{1,2}}){EXACT}"
)
# Army (7 terms), with any career's name
HEADING = r"(?i)(?P<career>[^\W\d][^\0\n\t(),:;|\d]*?) ?\((?=[0-9]{1,2} terms?\))"
YEARS = r"(?i)(?<![\w-])(?P<a>[0-9]{2}) (?:years|yrs)\b(?! (?:of|in|served))"
SEX = r"(?i:\b(?:sex|gender)[ :=]*(?P<a>\w+)|[(\[](?P<b>[mf]|male|female)[)\]])|(?<=[0-9]{2})(?P<c>[MF])\b"
SUFFIX = r"(?:Jr|Sr|II|III|IV|V|VI)\b\.?"
LABELS = (
    r"(?i)(?<!heavy )(?<!hvy )\b(?:skills?|benefits?|rank|branch|career|service|title"
    r"|equipment|gear|kit|possessions|weapons?|armou?r) ?:"
)
EMPTY_BRACKETS = r"\([\0 ,]*\)"
NAMED = r"(?i)\bname ?[:=] *(?P<a>[^\0,;|(\[\n\t]+?)(?=  | *(?:[\0,;|(\[\n\t]|$| \w+:))"
FIELD = rf"(?:\([^()\0]*\)|, {SUFFIX}|(?<=[0-9]),(?=[0-9]{{3}})|(?! [-/] |  )[^\0,;|\[\]\n\t])+"
# Gun Combat (slug) 2, Rifle-2, Vehicle-1 (Grav), and the "Recon = 1" of a reading
SKILL = (
    r"(?P<name>[^\W\d](?:[^\d()=+<>]|(?<=\w)-(?=\D))*?)(?: ?\((?P<early>[^()]+)\))?(?: ?[-:=] ?| \(?)?"
    r"(?P<level>[0-9])\)?(?![\w+,-]| or\b)(?: \((?P<late>[^()\d]+)\))?\.?(?: +|$)"
)
ITEM = (
    r"(?i)(?:(?P<a>[0-9]{1,2})(?: ?x|\+)? )?(?P<name>[^\W\d].*?)"
    r"(?: ?\(x? ?(?P<b>[0-9]{1,2})\)| x ?(?P<c>[0-9]{1,2}))?"
)
# A raised characteristic, which the UPP already counts.
RAISE = rf"(?i)(?:(?:\+[0-9] ?{NAME}|{NAME} ?\+[0-9]) ?)+"
# Muster's own line may say how a life was found, or what happened in play. Neither is part of a career.
IN_PLAY = r"  (?:Missing|Steered|Closest miss)\b|(?:(?<=[0-9]{3})|(?<=Cr0))  Dead\b"
ORDER = ("ranks", "rank", "age", "terms", "", "cash", "pension", "skill", "possession")


class Skill(NamedTuple):
    """`name` and `specialty` are as the line has them, and `text` is the whole."""

    name: str
    level: int
    specialty: str
    text: str


class Item(NamedTuple):
    name: str
    number: int
    text: str


class StatLine(Struct):
    """What a stat line says, before anything is held against the sheet. What it does not say is None or empty.

    Attributes:
        title: Such as "Sir". `rank` is a rank of any service.
        pronouns: From a sex such as "[F]", or else from the title.
        career: Such as "Army" or "Navy".
        items: Benefits and kit, and whatever else the line lists that is no word of the rules.
        conditions: The rest, each in the words of a want: a branch, a status, "3 years", "DSM".
    """

    upp: str
    name: str | None = None
    title: str | None = None
    rank: str | None = None
    pronouns: str | None = None
    age: int | None = None
    career: str | None = None
    terms: int | None = None
    cash: int | None = None
    pension: int | None = None
    skills: list[Skill] = []
    items: list[Item] = []
    conditions: list[str] = []


def parse_stat_line(text: str, lexicon: Lexicon) -> StatLine | None:
    """The parts of a line from any career, or None if the text has no UPP.

    Raises:
        MusterError: The UPP cannot be, or the line has two.
    """
    text = typeset(text)
    if text.startswith("{"):
        raise MusterError("A want is words or a stat line, and not JSON.")
    unquoted = without(VERBATIM, text).replace("*", " ")
    places = list(find_upps(unquoted))
    if not places:
        return None
    if control := next((char for char in text if is_control(char) and not char.isspace()), None):
        raise MusterError(
            f"This stat line has the character {quoted(control)}, which is not text. Take it out."
        )
    upp, *others = dict.fromkeys(upp for upp, _ in places)
    if others:
        raise MusterError(f"A stat line has one UPP, but this has {upp} and {others[0]}.")
    return Parser(text, unquoted, upp, [place for _, place in places], lexicon).line


def without(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: CUT * len(found[0]), text)


class Parser:
    """Cuts each part out of the text in turn, the most distinctive first."""

    def __init__(self, text: str, rest: str, upp: str, places: list[re.Match[str]], lexicon: Lexicon) -> None:
        self.rest = rest
        self.lexicon = lexicon
        self.youngest = lexicon.words.limit(facts.AGE)[0]
        line = self.line = StatLine(upp)
        for place in places:
            self.cut(*place.span())
        for found in re.finditer(VERBATIM, text):
            if found["name"]:
                line.name = found["name"][1:-1]
            else:
                line.conditions.append(found[0])
        self.take(r"(?i)^(?P<a>(?:#|no\.? ?|npc ?#?)[0-9]{1,3}\b[.):]?|\(?[0-9]{1,3}[.):] )")
        self.rest = without(IN_PLAY, self.rest)
        line.name = line.name or self.take(NAMED)
        heading = re.compile(HEADING).search(self.rest, places[0].end())
        if heading and not any(map(is_standing, self.tokens(heading["career"]))):
            line.career = heading["career"]
            self.cut(*heading.span("career"))
        line.pension, line.cash = self.number(PENSION), self.number(CASH)
        line.age, line.terms = self.number(AGE), self.number(TERMS)
        if sex := self.take(SEX):
            term = self.tokens(sex)[0].term("pronouns")
            line.pronouns = term.meaning if term else None
        if years := self.number(YEARS):
            self.place_years(years)
        self.rest = without(EMPTY_BRACKETS, without(LABELS, self.rest))
        head = min(place.start() for place in places)
        for found in re.finditer(FIELD, self.rest):
            if part := found[0].strip(" -/:"):
                self.read_field(part, found.start() < head)

    def cut(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + CUT * (end - start) + self.rest[end:]

    def take(self, pattern: str) -> str | None:
        """Cuts out the first match, and gives whichever of its groups matched."""
        found = re.search(pattern, self.rest)
        if found is None:
            return None
        self.cut(*found.span())
        return next(value for value in found.groupdict().values() if value)

    def number(self, pattern: str) -> int | None:
        value = self.take(pattern)
        return int(value.replace(",", "")) if value else None

    def place_years(self, years: int) -> None:
        """With no other age, "26 years" is one, unless the terms make it the service."""
        line = self.line
        served = line.terms is not None and years <= (line.terms + 1) * facts.TERM_YEARS
        if line.age is None and years >= self.youngest and not served:
            line.age = years
        else:
            line.conditions.append(f"years {years}")

    def tokens(self, text: str) -> list[Token]:
        return self.lexicon.tokens(text) or [Token(0, 0, "")]

    def read_field(self, text: str, in_head: bool) -> None:
        text = self.without_standing(text, in_head)
        if text and in_head and not (self.line.name or re.search("[0-9]", text) or self.is_wording(text)):
            self.line.name = text
            return
        while (found := re.match(SKILL, text)) and self.is_skill(found["name"]):
            specialty = found["early"] or found["late"] or ""
            skill = Skill(found["name"].strip(), int(found["level"]), specialty, found[0].strip(" ."))
            self.line.skills.append(skill)
            text = text[found.end() :]
        # Some tools put only a space between "HighPsg (1)" and the next.
        for part in re.split(r"(?<=[0-9]\)) +", text) if text else []:
            self.read_remark(part.strip(" ."))

    def without_standing(self, text: str, in_head: bool) -> str:
        """Takes the career, title, rank, sex and age from either end of a field, and leaves what is between."""
        tokens = self.lexicon.tokens(text)
        for end in (0, -1):
            while tokens and self.take_standing(tokens, end, in_head):
                taken = tokens.pop(end)
                text = " " * taken.end + text[taken.end :] if end == 0 else text[: taken.start]
        return text.lstrip(" .").rstrip() if tokens else ""

    def take_standing(self, tokens: list[Token], end: int, in_head: bool) -> bool:
        line, token = self.line, tokens[end]
        neighbour = tokens[1 if end == 0 else -2] if len(tokens) > 1 else None
        alone = neighbour is None or neighbour.term("bracket") is not None
        # After the UPP, the first word of "Leader-1" or "Scout Ship" is no standing.
        if not in_head and not all(is_standing(each) or each.term("number", "colon") for each in tokens):
            return False
        # A surname may be any word, as in "Ann Major", but no name ends with a number or a lone "F".
        ends_name = end and in_head and not alone and not any(each.text == "(" for each in tokens)
        if ends_name and not token.term("number", "pronouns", "bracket", "branch", "service"):
            return False
        is_ranked = line.rank or (neighbour and neighbour.term("after", "dash"))
        if token.term("bracket", "colon"):
            return not (token.text == ")" and not is_standing(neighbour or token))
        if token.text.isdecimal() and line.age is None and int(token.text) >= self.youngest:
            line.age = int(token.text)
        elif token.text.isdecimal() and line.terms is None and line.career and not in_head:
            line.terms = int(token.text)
        elif token.term("service") or (token.term("other_career") and (alone or not (in_head and line.rank))):
            line.career = token.text if token.term("other_career") else line.career or token.text
        elif (term := token.term("title")) and line.title is None and not alone:
            line.title, line.pronouns = token.text, line.pronouns or term.meaning or None
        elif token.term("rank", "other_rank") and not is_ranked:
            line.rank = token.text
        elif (term := token.term("pronouns")) and not token.term("someone") and (alone or end):
            line.pronouns = term.meaning
        elif token.term("branch", "status"):
            line.conditions.append(token.text)
        else:
            return False
        return True

    def is_wording(self, text: str) -> bool:
        """Whether words before the UPP describe someone, as "grizzled medic" does and "Hunter Green" does not."""
        tokens = self.lexicon.tokens(text)
        slipped = len(tokens) == 1 and not self.line.rank and self.lexicon.nearest(text)
        described = all(each.terms for each in tokens) and (not text.istitle() or tokens[0].term("former"))
        return bool(slipped or described)

    def is_skill(self, name: str) -> bool:
        """Any name with a level is a skill, unless the rules know it as something else, as in "wounds 2"."""
        tokens = self.lexicon.tokens(name)
        is_word = len(tokens) == 1 and tokens[0].term("thing")
        is_wording = len(name) < 2 or any(
            each.term("not", "with", "or", "x", "rank", "before") for each in tokens
        )
        return bool(terms_of(name, self.lexicon, "skill")) or not (is_word or is_wording)

    def read_remark(self, text: str) -> None:
        found = re.fullmatch(ITEM, text)
        name = found["name"] if found else text
        number = int(found["a"] or found["b"] or found["c"] or 1) if found else 1
        is_weapon = any(term.detail for term in terms_of(name, self.lexicon, "skill"))
        is_item = is_weapon or re.fullmatch(RAISE, text) or possession_of(name, self.lexicon)
        if not is_item and is_readable(text, self.lexicon):
            self.line.conditions.append(text)
        elif re.search(r"\w", text):
            self.line.items.append(Item(name, number, text))


def is_standing(token: Token) -> bool:
    kinds = ("rank", "other_rank", "service", "other_career", "branch", "status", "pronouns", "bracket")
    return token.term(*kinds) is not None


def is_readable(text: str, lexicon: Lexicon) -> bool:
    try:
        return any(item.phrase.kind in ("need", "count") for item in Sentence(text, lexicon).items)
    except MusterError:
        return False


def terms_of(name: str, lexicon: Lexicon, group: str) -> list[Term]:
    return [
        term for term in lexicon.look_up(name)[0] if term.kind == "thing" and lexicon.group(term) == group
    ]


def possession_of(name: str, lexicon: Lexicon) -> str | None:
    """A stat line gives each skill a level, so there a "Blade" or a "Rifle" with none is the weapon."""
    for term in terms_of(name, lexicon, "possession"):
        return term.meaning
    for term in terms_of(name, lexicon, "skill"):
        owned = lexicon.weapons.get(term.meaning, "")
        if fold(owned) in lexicon.words.words and (term.detail or len(name.split()) == 1):
            return owned
    return None


def find_upps(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each place in a text that gives a UPP or a part of one, with that UPP."""
    for found in re.finditer(RUN_TOGETHER, text):
        if found["label"] or is_upp(found):
            upp = re.sub("[ -]", "", found["halves"] or found["upp"]).upper()
            if "0" in upp:
                raise MusterError(f"The UPP {upp} cannot be: each characteristic runs from 1 to 15, or F.")
            yield upp, found
    if row := next(filter(None, (re.search(pattern, text) for pattern in ROWS)), None):
        values = re.findall(rf"(?i)\b({VALUE}){DM}", row["values"])
        yield as_upp(re.findall(rf"(?i){NAME}", row[0]) or CHARACTERISTICS, values), row
    labelled = list(re.finditer(LABELLED, text))
    if sorted(each["name"][:3].upper() for each in labelled) == sorted(CHARACTERISTICS):
        upp = as_upp([each["name"] for each in labelled], [each["value"] for each in labelled])
        yield from ((upp, each) for each in labelled)


def is_upp(found: re.Match[str]) -> bool:
    """Six figures may be money, and six letters a word."""
    upp, text = found["upp"], found.string
    if not upp.isdigit():
        return upp.isupper() or not upp.isalpha()
    after_money = re.search(rf"(?i)\b{MONEY}[\s.:<>=]*$", text[: found.start()])
    before_money = re.match(rf"(?i) ?{MONEY}\b(?!\W*[0-9])", text[found.end() :])
    return "0" not in upp and not after_money and not before_money


def as_upp(names: Sequence[str], values: list[str]) -> str:
    levels = {
        name[:3].upper(): int(value, 10 if value.isdigit() else 16)
        for name, value in zip(names, values, strict=False)
    }
    for name in CHARACTERISTICS:
        if not 1 <= levels.get(name, 0) <= 15:
            raise MusterError(f"A stat line needs each characteristic once, and {name} runs from 1 to 15.")
    return "".join(f"{levels[name]:X}" for name in CHARACTERISTICS)


def read_stat_line(line: StatLine, text: str, lexicon: Lexicon) -> Reading:
    """The want that a line makes under these rules. Its levels and money are exact.

    Raises:
        Refusal: The line is of another career, or has a slip in it.
    """
    if line.career and not lexicon.tokens(line.career)[0].term("service"):
        raise refusal(text, line.career, f"The sheet has no career {quoted(line.career)}.")
    foreign = [line.rank] if line.rank and not is_readable(line.rank, lexicon) else []
    times = [
        f"{name} {time}" for name, time in (("age", line.age), ("terms", line.terms)) if time is not None
    ]
    ranks = [line.rank] if line.rank and not foreign else []
    try:
        sentence = Sentence(", ".join([*ranks, *times, *line.conditions]), lexicon)
    except Refusal as error:
        # Its problems are places in another text.
        raise MusterError(error.complaint) from None
    money = {"cash": line.cash, "pension": line.pension}
    needs = [each if each[1:] else [with_floor(each[0], lexicon)] for each in sentence.needs]
    needs += [[Need(name, "number", "=", str(sum))] for name, sum in money.items() if sum is not None]
    needs += skills_and_items(line, lexicon, foreign)
    for each in foreign:
        if not any(term.kind == "refused" for term in lexicon.tokens(each)[0].terms) and lexicon.mended(each):
            raise refusal(text, each, f"No word {quoted(each)}.")
    reading, said = reading_of(sorted(needs, key=place_in_line), lexicon), sentence.reading()
    reading.upp, reading.pronouns = line.upp, line.pronouns or said.pronouns
    reading.name = " ".join(f"{line.title or ''} {line.name}".split()) if line.name else None
    reading.count, reading.notes, reading.foreign = said.count, said.notes, said.foreign + foreign
    return checked(reading)


def place_in_line(condition: list[Need]) -> tuple[int, str]:
    """A reading has the order of a printed line, however the line was laid out."""
    need = condition[0]
    place = next((ORDER.index(each) for each in (need.name, need.group) if each in ORDER), ORDER.index(""))
    return place, str(need) if place < ORDER.index("") else ""


def with_floor(need: Need, lexicon: Lexicon) -> Need:
    """A level is exact, and a role's "Blade" is given its floor, lest it read back as the weapon."""
    if need.is_level:
        return need._replace(sign="=")
    is_bare = not need.number and not need.negated and need.name in lexicon.weapons
    return need._replace(sign=">=", number="1") if is_bare else need


def refusal(text: str, part: str, reason: str) -> Refusal:
    start = text.rfind(part)
    return Refusal(Problem(start, start + len(part), reason, ("",)))


def skills_and_items(line: StatLine, lexicon: Lexicon, foreign: list[str]) -> Needs:
    """What the sheet has no word for is added to `foreign`."""
    skills: dict[str, Need] = {}
    specialised = {term.meaning for terms in lexicon.terms.values() for term in terms if term.detail}
    for skill in line.skills:
        whole = terms_of(f"{skill.name} ({skill.specialty})", lexicon, "skill") if skill.specialty else []
        term = next(iter(whole or terms_of(skill.name, lexicon, "skill")), None)
        specialty = "" if whole or skill.specialty.lower() == "any" else skill.specialty
        if term is None or (specialty and term.meaning not in specialised):
            foreign.append(skill.text)
            continue
        known = next((each.detail for each in terms_of(specialty, lexicon, "skill")), "")
        need = Need(term.meaning, "skill", "=", str(skill.level), known or specialty.title() or term.detail)
        # "Rifle-2, SMG-1" are one skill here, so the higher gives the level and the specialty.
        if need.name not in skills or skill.level > int(skills[need.name].number):
            skills[need.name] = need if skill.level else need._replace(specialty="")
    owned: dict[str, int] = {}
    for item in line.items:
        if possession := possession_of(item.name, lexicon):
            owned[possession] = owned.get(possession, 0) + item.number
        elif not re.fullmatch(RAISE, item.text):
            foreign.append(item.text)
    possessions = [Need(name, "possession", "", str(number) * (number > 1)) for name, number in owned.items()]
    return [[need] for need in [*skills.values(), *possessions]]
