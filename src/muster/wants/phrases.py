"""The phrases of a want, such as "three-term", "Sergeant or higher" and "in her thirties".

`PHRASES` lists every shape that a phrase may have. A word that fits none of them is never passed over.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from muster.engine import facts
from muster.errors import quoted
from muster.wants.lexicon import Lexicon, Term, Token

JOINERS = ("comma", "bracket", "and", "but", "or", "either", "one_of", "not", "with", "knows", "is", "who")
SMALL_WORDS = (*JOINERS, "article", "wish")
PERSONS = ("rank", "role", "person", "someone")
CONDITIONS = ("thing", "branch", "status", "adjective", "had", *PERSONS)
THINGS_HAD = ("skill", "count", "possession", "school", "honors")
TIMES = ("age", "terms", "years")
EDGE = Token(0, 0, "", (Term("comma", ""),))


class Need(NamedTuple):
    """One side of an `or`. `group` is its word's, or a kind of role. `sign` is empty where none was typed."""

    name: str
    group: str
    sign: str = ""
    number: str = ""
    specialty: str = ""
    negated: bool = False

    def __str__(self) -> str:
        """As a plain condition."""
        amount = f"{self.number}+" if self.sign == ">=" else f"{self.sign} {self.number}".strip()
        if not self.number:
            text = self.name
        elif self.group == "skill" and amount.isdigit():
            text = f"{self.name}-{amount}"
        else:
            # "Gun 2+" would be the skill.
            text = f"{amount} {self.name}" if self.group == "possession" else f"{self.name} {amount}"
        if not self.negated:
            return text
        return f"{'no' if self.group in THINGS_HAD and not self.number else 'not'} {text}"


class Phrase(NamedTuple):
    """`kind` is "need", "joiner", "stray", or what `value` holds: "count", "name", "pronouns" and so on.

    Attributes:
        needs: Any one of these meets it.
        person: Whether it names a person, as "sergeant" does and "wounded" does not.
        leads: Whether it begins with words that reach over a list, as "good at" and "served in" do.
        doubt: Why it cannot be used as it stands. `rewrites` are what it may have meant.
    """

    kind: str
    needs: tuple[Need, ...] = ()
    value: str = ""
    person: bool = False
    leads: bool = False
    doubt: str = ""
    rewrites: tuple[str, ...] = ()
    tokens: tuple[Token, ...] = ()

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def group(self) -> str:
        return self.needs[0].group if self.needs else self.kind

    def has(self, *kinds: str) -> bool:
        return any(token.term(*kinds) for token in self.tokens)


@dataclass
class Match:
    """The tokens that fit a shape, the term that fills each of its places, and the tokens on either side."""

    tokens: tuple[Token, ...]
    terms: tuple[Term, ...]
    before: Token
    after: Token
    lexicon: Lexicon

    def get(self, *kinds: str) -> Term | None:
        return next((term for term in self.terms if term.kind in kinds), None)

    def token(self, *kinds: str) -> Token:
        return next(token for token, term in zip(self.tokens, self.terms, strict=True) if term.kind in kinds)

    def __getitem__(self, kind: str) -> Term:
        return next(term for term in self.terms if term.kind == kind)

    def need(self, term: Term, sign: str = "", number: str = "") -> Need:
        return Need(term.meaning, self.lexicon.group(term), sign, number, term.detail)

    def thing(self, *groups: str) -> Term:
        """The word that an amount belongs to. "Gun" is both a skill and a possession, so the caller says which."""
        terms = [term for term in self.token("thing", "role").terms if term.kind == "thing"]
        return next((term for term in terms if self.lexicon.group(term) in groups), terms[0])

    def is_adult(self) -> bool:
        """Whether the amount could be an age."""
        low, high = self.lexicon.words.limit(facts.AGE)
        return all(low <= int(each) <= high for each in re.findall("[0-9]+", self["amount"].meaning))


def phrases_of(text: str, lexicon: Lexicon) -> list[Phrase]:
    """The text cut into the fewest phrases. Where two cuts tie, the stretch in which they differ is a doubt."""
    tokens = with_count(with_amounts(with_names(lexicon.tokens(text), text), lexicon), lexicon)
    best: dict[int, tuple[float, list[tuple[Phrase, ...]]]] = {0: (0, [()])}
    for first in range(len(tokens)):
        cost, cuts = best[first]
        for phrase in phrases_at(tokens, first, lexicon):
            past, total = first + len(phrase.tokens), cost + cost_of(phrase)
            longer = [(*cut, phrase) for cut in cuts]
            if past not in best or total < best[past][0]:
                best[past] = total, longer
            elif total == best[past][0]:
                distinct = {meaning(cut): cut for cut in [*best[past][1], *longer]}
                best[past] = total, list(distinct.values())[:2]
    one, *others = best[len(tokens)][1]
    if not others or any(phrase.kind == "stray" for phrase in one):
        return list(one)
    differing = [
        [phrase for phrase in cut if phrase not in other] for cut, other in ((one, *others), (*others, one))
    ]
    start, end = differing[0][0].start, differing[0][-1].end
    doubt = Phrase(
        "stray",
        doubt=f"{quoted(text[start:end])} could mean two things.",
        rewrites=tuple(
            ", ".join(text[phrase.start : phrase.end] for phrase in cut if start <= phrase.start < end)
            for cut in (one, *others)
        ),
        tokens=tuple(token for token in tokens if start <= token.start < end),
    )
    return [*(each for each in one if each.end <= start), doubt, *(each for each in one if each.start >= end)]


def meaning(cut: tuple[Phrase, ...]) -> tuple[object, ...]:
    return tuple((each.needs, each.value) for each in cut if each.needs or each.value)


def cost_of(phrase: Phrase) -> float:
    # In "Medical 3 terms" the number belongs to the word that cannot do without it.
    lacks_number = any(
        not need.number and need.group in ("number", "characteristic") for need in phrase.needs
    )
    return 100 if phrase.kind == "stray" and not phrase.doubt else 1.5 if lacks_number else 1


def phrases_at(tokens: list[Token], first: int, lexicon: Lexicon) -> Iterator[Phrase]:
    """For each stretch that begins here, the phrase that the first fitting shape makes of it."""
    taken = set()
    for places, make in SHAPES:
        for terms in fits(places, tokens, first):
            past = first + len(terms)
            around = tokens[first - 1] if first else EDGE, tokens[past] if past < len(tokens) else EDGE
            match = Match(tuple(tokens[first:past]), terms, *around, lexicon)
            if past not in taken and (phrase := make(match)):
                taken.add(past)
                yield phrase._replace(tokens=match.tokens)
    if first + 1 not in taken:
        yield Phrase("stray", tokens=(tokens[first],))


def fits(places: list[list[str]], tokens: list[Token], first: int) -> Iterator[tuple[Term, ...]]:
    """Each way to fill a shape's places from a token on. A place that lists "" may stay empty."""
    if not places:
        yield ()
        return
    if first < len(tokens) and (term := tokens[first].term(*places[0])):
        yield from ((term, *rest) for rest in fits(places[1:], tokens, first + 1))
    if "" in places[0]:
        yield from fits(places[1:], tokens, first)


def merged(tokens: list[Token], *terms: Term) -> Token:
    return Token(tokens[0].start, tokens[-1].end, " ".join(token.text for token in tokens), terms)


def with_names(tokens: list[Token], text: str) -> list[Token]:
    """Makes one token of a name with no quotes: "named Ann Lee", or the capitals in "Sergeant Ann Lee"."""
    found: list[Token] = []
    for place, token in enumerate(tokens):
        if found and token.start < found[-1].end:
            continue
        naming = token.term("named") is not None
        # "Called up" names nobody.
        any_case = naming and token.text.lower() != "called"
        words: list[Token] = []
        for word in tokens[place + naming :] if naming or (found and found[-1].term("rank")) else []:
            glued = bool(words) and word.start == words[-1].end and word.text in "-."
            proper = word.text[0].isupper() and not word.term("thing", "branch", "status", "rank", "named")
            if not (
                glued
                or proper
                or (any_case and not word.terms)
                or (naming and not words and word.text.istitle())
            ):
                break
            words.append(word)
        while words and not words[-1].text[0].isalpha():
            words.pop()
        sure = any(not word.terms and not word.text.isupper() for word in words)
        if words and (naming or (sure and not any(word.term(*SMALL_WORDS, "refused") for word in words))):
            name = Term("name", text[words[0].start : words[-1].end], detail="" if naming else "unmarked")
            token = merged([token, *words], name)
        found.append(token)
    return found


def with_amounts(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """Makes one token of each amount, as of "at least two", "20k" and "between 2 and 4", and of "(Rifle)"."""
    tokens = list(tokens)
    for place, token in enumerate(tokens):
        earlier = [term for each in tokens[max(place - 2, 0) : place] for term in each.terms]
        groups = [lexicon.group(term) for term in earlier if term.kind not in ("before", "colon")]
        if groups[-1:] == ["characteristic"] and re.fullmatch("[A-Fa-f]", token.text):
            tokens[place] = token._replace(terms=(Term("number", str(int(token.text, 16))),))
    for shape, join in AMOUNTS:
        place = 0
        while place < len(tokens):
            for terms in fits(places_of(shape), tokens, place):
                past = place + len(terms)
                around = tokens[place - 1] if place else EDGE, tokens[past] if past < len(tokens) else EDGE
                if term := join(Match(tuple(tokens[place:past]), terms, *around, lexicon)):
                    kept = tokens[place].terms if len(terms) == 1 else ()
                    tokens[place:past] = [merged(tokens[place:past], term, *kept)]
                    break
            place += 1
    return tokens


def tens(match: Match) -> Term | None:
    first, last = int(match.terms[0].meaning), int(match.terms[-1].meaning)
    in_words = match.tokens[0].text.isalpha() and match.tokens[-1].text.isalpha()
    return Term("number", str(first + last)) if in_words and first % 10 == 0 and last < 10 < first else None


def two_numbers(match: Match) -> Term | None:
    low, high = (term.meaning for term in match.terms if term.kind == "number")
    if match.get("or"):
        # The first number of "Tactics-2 or 3 medals" is spoken for.
        return None if match.before.term("dash") else Term("choice", f"{low} {high}")
    return Term("range", f"{low}-{high}")


def amount(match: Match) -> Term | None:
    before, after, number = match.get("before"), match.get("after"), match.get("number", "range", "choice")
    assert number is not None
    # The "over" of "2 or over 30" is the next number's.
    if after and (before or (match.tokens[-1].text != "+" and match.after.term("number"))):
        return None
    sign = before or after
    if sign and number.kind != "number" and sign.meaning != "=":
        return None
    return Term("amount", number.meaning, detail=sign.meaning if sign and number.kind != "range" else "")


def bracketed(match: Match) -> Term | None:
    term = next((each for each in match.tokens[1].terms if each.kind == "thing" and each.detail), None)
    return term._replace(kind="specialty") if term and match.tokens[0].text == "(" else None


AMOUNTS: list[tuple[str, Callable[[Match], Term | None]]] = [
    ("number dash? number", tens),
    ("number thousand", lambda match: Term("number", f"{match['number'].meaning}000")),
    ("between number and|to number", two_numbers),
    ("number to|dash|or number", two_numbers),
    ("before? number|range|choice after?", amount),
    ("bracket thing bracket", bracketed),
]


def with_count(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """A want may open with how many people: "3 wounded sergeants", but not "3 wounds" or "3 term sergeants"."""
    first = next((place for place, token in enumerate(tokens) if not token.term("request")), len(tokens))
    if tokens[first:][1:] and tokens[first].term("article") and tokens[first + 1].term("few"):
        first += 1
    number = tokens[first].term("number", "few") if tokens[first:] else None
    run: list[Token] = []
    for token in tokens[first + 1 :]:
        if token.term(*JOINERS) or not number:
            break
        run.append(token)
    if not number or not run or run[0].term("dash", "times", "x", "decades", "level"):
        return tokens
    if any(lexicon.group(term) == "number" for term in run[0].terms if term.kind == "thing"):
        return tokens
    nouns = [token for token in run if token.term(*PERSONS, "branch", "people")]
    several = any(token.plural or token.term("branch", "people") for token in nouns)
    # "34 sergeant" may be an age, and "2 Leader" is a level.
    few = int(number.meaning) < lexicon.words.limit(facts.AGE)[0] and not run[0].term("thing", "group")
    if several or few or (number.meaning == "1" and nouns and nouns[0] is not run[0]):
        tokens[first] = tokens[first]._replace(terms=(Term("count", number.meaning),))
    return tokens


def needed(*needs: Need, person: bool = False, leads: bool = False) -> Phrase:
    return Phrase("need", needs, person=person, leads=leads)


def holding(kind: str, place: str | None = None) -> Callable[[Match], Phrase]:
    """A phrase whose value is that of one of its places."""
    return lambda match: Phrase(kind, value=match[place or kind].meaning)


def idle(match: Match) -> Phrase:
    return Phrase("idle", person=match.get("someone", "people") is not None)


def joiner(match: Match) -> Phrase | None:
    # Before a rank or a branch, and alone, "any" is the status.
    is_article = match.before.term("not", "with") or match.after.term("thing", "role", "person", "someone")
    if match.tokens[0].term("status") and not is_article and not match.after.term("adjective", "pronouns"):
        return None
    return Phrase("joiner")


def bare(match: Match) -> Phrase | None:
    token = match.token(*CONDITIONS)
    # "medic" is the role, though "Medic 1" is the skill.
    term = token.term("role") if token.plural else None
    term = term or token.term(*CONDITIONS[:-1])
    if term is None:
        return None
    specialty = match.get("specialty")
    if specialty and specialty.meaning != term.meaning:
        return None
    return needed(
        match.need(specialty._replace(kind="thing") if specialty else term), person=bool(token.term(*PERSONS))
    )


def with_suffix(*groups: str) -> Callable[[Match], Phrase | None]:
    """For "Tactics skill" and "Academy graduate"."""

    def make(match: Match) -> Phrase | None:
        need = match.need(match.thing(*groups))
        return needed(need) if need.group in groups else None

    return make


def amounts(need: Need, term: Term) -> tuple[Need, ...]:
    """A need with an amount, or two of them for "3 or 5". Only time is reckoned roughly."""
    sign, numbers = term.detail, term.meaning.split()
    if len(numbers) > 1:
        return tuple(need._replace(sign="=", number=number) for number in numbers)
    if sign not in ("about", "nearly"):
        return (need._replace(sign=sign, number=term.meaning),)
    low, high = (-2, 2) if sign == "about" else (-3, 0)
    span = f"{max(int(term.meaning) + low, 0)}-{int(term.meaning) + high}"
    return (need._replace(number=span),) if need.name in ("age", "years") else ()


def counted(match: Match) -> Phrase | None:
    """A word with its amount, on either side."""
    number = match.get("amount") or match["often"]
    word_first = match.terms.index(match["thing"]) < match.terms.index(number)
    is_level = word_first and not match.get("x") and match.token("amount", "often").text[0] not in "<>="
    need = match.need(match.thing("skill" if is_level else "possession"))
    token, specialty, sign = match.token("thing"), match.get("specialty"), match.get("before")
    if specialty and specialty.meaning == need.name:
        need, specialty = need._replace(specialty=specialty.detail), None
    if sign and not number.detail and number.meaning.isdigit():
        number, sign = number._replace(detail=sign.meaning), None
    is_level = need.group in ("skill", "characteristic")
    if match.terms[0].kind == "of" and need.name not in TIMES:
        return None
    if specialty or sign or (match.get("at", "level") and not is_level):
        return None
    if match.get("x", "often", "times") and (is_level or need.name in TIMES):
        return None
    # In "medic under 30" and "decorated over 40", the number is an age.
    describes = need.group in ("skill", "school") or (
        need.group == "count" and token.text.lower().endswith("ed")
    )
    if describes and number.kind == "amount" and match.is_adult() and not match.get("dash", "times"):
        return None
    if token.plural and token.term(*PERSONS) and not word_first:
        return None
    needs = amounts(need, number)
    if (
        need.name == "years"
        and not word_first
        and len(token.text.split()) == 1
        and needs
        and match.is_adult()
    ):
        typed = match.token("amount").text
        return Phrase(
            "stray",
            doubt=f"{quoted(f'{typed} years')} could be an age or a length of service.",
            rewrites=(f"age {typed}", f"{typed} years of service"),
        )
    return needed(*needs) if needs else None


def money(match: Match) -> Phrase | None:
    """For "pension of Cr6,000" and "Cr10,000 in savings", where one word is only the currency."""
    names = [term.meaning for term in match.terms if term.kind == "thing"]
    sign, number = match.get("before"), match["amount"]
    if not set(names) <= {"cash", "pension"} or "cash" not in names:
        return None
    needs = amounts(Need(max(names), "number"), number._replace(detail=sign.meaning) if sign else number)
    return needed(*needs) if needs else None


def by_degree(match: Match) -> Phrase | None:
    degree = match.get("degree") or match["expert"]
    token = match.token("thing", "role")
    if match.tokens[0].term("adjective") and token.term(*PERSONS) and not match.get("at"):
        return None
    if token.term("thing"):
        need = match.need(match.thing("skill"))
    else:
        # An "expert pilot" is expert in the role's one skill.
        word = match.lexicon.words.words.get(match.lexicon.key(match.lexicon.roles[match["role"].meaning]))
        need = Need(word.name, word.group) if word else Need("", "")
    degrees = match.lexicon.degrees[degree.meaning]
    sign, _, number = (degrees.get(need.name) or degrees.get(need.group, "")).rpartition(" ")
    person = not match.get("at") and bool(match.get("expert") or token.term(*PERSONS))
    if not number or (person and sign != ">="):
        return None
    return needed(need._replace(sign=sign, number=number), person=person, leads=not person)


def ranks(match: Match) -> Phrase | None:
    names = [term.meaning for term in match.terms if term.kind == "rank"]
    sign = match.get("before", "after")
    if upper := match.get("amount"):
        names.append(names[0][0] + upper.meaning)
    if upper and not names[0][1:].isdigit():
        return None
    if any(match.lexicon.group(term) == "ranks" for term in match.terms) or (sign and sign.meaning.isalpha()):
        return None
    dash = "-" if all(name[1:].isdigit() for name in names) else " to "
    text = dash.join(names)
    if sign and sign.meaning != "=":
        text = f"{text}+" if sign.meaning == ">=" else f"{sign.meaning} {text}"
    return needed(Need(text, "rank"), person=True)


def served(match: Match) -> Phrase:
    return needed(Need(f"served {match['branch'].meaning}", "served"), leads=True)


def former(match: Match) -> Phrase | None:
    """An ex-cavalryman served there once, an ex-commando went to the school, and an ex-sergeant has left."""
    term = match.terms[-1]
    group = match.lexicon.group(term)
    if group == "branch":
        return needed(Need(f"served {term.meaning}", "served"), person=term.kind == "person", leads=True)
    if term.kind in ("someone", "service"):
        return needed(Need("veteran", "status"))
    return needed(match.need(term), person=True)._replace(value="" if group == "school" else "former")


def unserved(match: Match) -> Phrase | None:
    return needed(Need("civilian", "status")) if match.after.term("comma") else None


def moved(match: Match) -> Phrase | None:
    """The branch that someone left. The one that they joined is the next phrase."""
    term = match.get("branch") or match["person"]
    if match.lexicon.group(term) != "branch" or not match.after.term("branch"):
        return None
    return needed(Need(f"served {term.meaning}", "served"))


def decade(match: Match) -> Phrase:
    tens, part = int(match["decade"].meaning), match.get("part")
    low, high = map(int, (part.meaning if part else "0-9").split("-"))
    possessive = match.get("possessive")
    age = needed(Need("age", "number", "", f"{tens + low}-{tens + high}"))
    return age._replace(value=possessive.meaning if possessive else "")


def decades(match: Match) -> Phrase | None:
    number = match.get("amount") or Term("amount", "1")
    if not number.meaning.isdigit():
        return None
    years = number._replace(meaning=f"{number.meaning}0", detail=number.detail or "about")
    return needed(*amounts(Need("years", "number"), years))


def age(match: Match) -> Phrase | None:
    """A number with no word is an age if it stands alone, or with a sign beside a person: "medic under 30"."""
    number = match["amount"]
    ends = match.after.term(*JOINERS) is not None
    alone = ends and match.before.term("comma", "bracket", "is", "and", "but", "not")
    follows = ends and match.before.term(*PERSONS, "branch", "status", "adjective", "pronouns")
    described = ends and match.before.text.lower().endswith("ed") and number.detail
    if not match.is_adult() or not (alone or described or (follows and not match.tokens[0].term("number"))):
        return None
    return needed(*amounts(Need("age", "number"), number))


def count(match: Match) -> Phrase | None:
    number = match["amount"]
    if (
        number.detail
        or not number.meaning.isdigit()
        or (match.get("x") and not match.before.term(*PERSONS, "branch"))
    ):
        return None
    return Phrase("count", value=number.meaning)


def crew(match: Match) -> Phrase | None:
    """For "a four-man cavalry patrol" and "a squad of six". A word such as "tank crew" names a role too."""
    role, kind = match["group"].meaning.partition(", ")[2], match.get("branch", "role")
    needs = (match.need(kind),) if kind else (Need(role, "role"),) if role else ()
    sized = count(match)
    return sized._replace(needs=needs) if sized and not (role and kind) else None


def scenery(match: Match) -> Phrase | None:
    # "for the base commander" is no scenery.
    return idle(match) if match.after.term(*JOINERS, "for", "request", "place") else None


def pronouns(match: Match) -> Phrase:
    return Phrase(
        "pronouns", value=match["pronouns"].meaning, person=match.tokens[0].term("someone") is not None
    )


def trait(match: Match) -> Phrase:
    return Phrase("trait", value=" ".join(token.text for token in match.tokens))


# `a|b` is either kind of word, and `a?` may be left out. Where two shapes fit the same words, the first is taken.
PHRASES: list[tuple[str, Callable[[Match], Phrase | None]]] = [
    ("|".join(SMALL_WORDS), joiner),
    ("not dash", joiner),
    # A thing, with how much of it.
    ("before? thing specialty? dash|colon|of|at|level|x? amount times? specialty?", counted),
    ("thing before? often", counted),
    ("level|of? amount dash|x|times? thing specialty?", counted),
    ("often dash? thing", counted),
    ("thing colon|of? before? thing amount times?", money),
    ("before? thing amount in? thing", money),
    ("amount thing in thing", money),
    ("degree at? dash? thing|role training?", by_degree),
    ("thing expert", by_degree),
    ("thing dash? training", with_suffix("skill", "school")),
    ("thing dash? graduate", with_suffix("school")),
    ("attended article? thing", with_suffix("school")),
    # Rank and branch.
    ("label? before rank", ranks),
    ("before article? label of? rank", ranks),
    ("rank after", ranks),
    ("rank to|dash rank|amount", ranks),
    ("between rank and rank", ranks),
    ("served article? branch", served),
    ("former dash? branch|rank|role|person|someone|service", former),
    ("served? article? branch|person comma? moved article?", moved),
    ("in article? branch", bare),
    # Age and service.
    ("in possessive|their part? dash? decade", decade),
    ("part? dash? decade", decade),
    ("amount|article decades", decades),
    ("amount", age),
    ("not served", unserved),
    # How many, and who.
    ("count", holding("count")),
    ("amount people", count),
    ("x amount", count),
    ("amount dash? size branch|role? group", crew),
    ("group of amount", crew),
    ("pronouns", pronouns),
    ("name", holding("name")),
    ("note", holding("note")),
    ("also", holding("also")),
    # A word by itself.
    ("|".join(CONDITIONS) + " specialty?", bare),
    ("very adjective", bare),
    ("very? trait", trait),
    ("feature", trait),
    ("group of?", holding("group")),
    # What asks for nothing.
    ("someone|people|service|request|idle", idle),
    ("in|served article service", idle),
    ("label colon|of", lambda match: Phrase("joiner")),
    ("label", lambda match: Phrase("joiner") if match.after.term("rank") else None),
    ("for article|my? place", scenery),
]


def places_of(shape: str) -> list[list[str]]:
    return [place.replace("?", "|").split("|") for place in shape.split()]


SHAPES = [(places_of(shape), make) for shape, make in PHRASES]
