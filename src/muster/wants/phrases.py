"""The phrases of a want, such as "three-term", "Sergeant or higher" and "in her thirties".

`PHRASES` lists every shape that a phrase may have. A word that fits none of them is never passed over.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from muster.engine import facts
from muster.errors import quoted
from muster.wants.lexicon import Lexicon, Term, Token
from muster.wants.reading import Problem, Refusal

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

    @property
    def is_unsigned(self) -> bool:
        """Whether it has a number that may be a floor or exact."""
        return not self.sign and self.number.isdigit() and self.number != "0"

    @property
    def is_level(self) -> bool:
        return self.group == "skill" and self.is_unsigned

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
    """`kind` is "need", "joiner", "stray", "idle", or what `value` holds: "count", "name", "pronouns" and so on.

    Attributes:
        needs: Any one of these meets it.
        person: Whether it names a person, as "sergeant" does and "wounded" does not.
        leads: Whether it begins with words that reach over a list, as "good at" and "served in" do.
    """

    kind: str
    needs: tuple[Need, ...] = ()
    value: str = ""
    person: bool = False
    leads: bool = False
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


class Match(Struct):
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

    def need(self, term: Term) -> Need:
        return Need(term.meaning, self.lexicon.group(term), specialty=term.detail)

    def thing(self, *groups: str) -> Term:
        """The word that an amount belongs to. "Gun" is both a skill and a possession, so the caller says which."""
        terms = [term for term in self.token("thing", "role").terms if term.kind == "thing"]
        return next((term for term in terms if self.lexicon.group(term) in groups), terms[0])

    def is_adult(self) -> bool:
        """Whether the amount could be an age."""
        low, high = self.lexicon.words.limit(facts.AGE)
        return all(low <= int(each) <= high for each in re.findall("[0-9]+", self["amount"].meaning))


def phrases_of(text: str, lexicon: Lexicon) -> list[Phrase]:
    """The text cut into the fewest phrases. Raises Refusal if a word is left over, or if two cuts tie."""
    tokens = with_count(with_amounts(with_names(lexicon.tokens(text), text), lexicon), lexicon)
    best: dict[int, tuple[float, list[list[Phrase]]]] = {0: (0, [[]])}
    for first in range(len(tokens)):
        cost, cuts = best[first]
        for phrase in phrases_at(tokens, first, lexicon):
            past, total = first + len(phrase.tokens), cost + cost_of(phrase)
            least, known = best.get(past, (total, []))
            if total <= least:
                tied = [*(known if total == least else []), *([*cut, phrase] for cut in cuts)]
                meanings = {tuple(each[:3] for each in cut if each.needs or each.value): cut for cut in tied}
                best[past] = total, list(meanings.values())[:2]
    cuts = best[len(tokens)][1]
    if strays := [problem_in(each, text, lexicon) for each in cuts[0] if each.kind in ("stray", "doubt")]:
        raise Refusal(*strays)
    if differing := [phrase for phrase in cuts[0] if phrase not in cuts[-1]]:
        start, end = differing[0].start, differing[-1].end
        meant = [", ".join(text[at.start : at.end] for at in cut if start <= at.start < end) for cut in cuts]
        reason = f"{quoted(text[start:end])} could mean two things."
        raise Refusal(Problem(start, end, reason, tuple(meant)))
    return cuts[0]


def cost_of(phrase: Phrase) -> float:
    # In "Medical 3 terms" the number belongs to the word that cannot do without it.
    lacks_number = phrase.group in ("number", "characteristic") and not phrase.needs[0].number
    return 100 if phrase.kind == "stray" else 1.5 if lacks_number else 1


def problem_in(phrase: Phrase, text: str, lexicon: Lexicon) -> Problem:
    token, typed = phrase.tokens[0], quoted(text[phrase.start : phrase.end])
    reason = f"Cannot read {typed} here."
    rewrites: tuple[str, ...] = ()
    if phrase.kind == "doubt":
        reason = f"{typed} could be an age or a length of service."
        rewrites = f"age {phrase.value}", f"{phrase.value} years of service"
    elif token.term("started"):
        reason, rewrites = "A want can say where someone served, but not where they began.", ("served in",)
    elif token.term("slash"):
        reason, rewrites = 'A "/" could mean both or either.', (", ", " or ")
    elif refused := token.term("refused"):
        reason = f"Cannot use {typed}. {refused.meaning}"
    elif token.text in ("!", "~", "-"):
        reason += ' To rule something out, write "no" or "not".'
    elif token.term("amount"):
        reason = f'Cannot tell what {typed} counts. Put it beside its word, as in "3 terms".'
    elif token.text[0].isalnum() and not lexicon.is_known(token):
        reason = f"No word {typed}."
    return Problem(phrase.start, phrase.end, reason, rewrites)


def phrases_at(tokens: list[Token], first: int, lexicon: Lexicon) -> list[Phrase]:
    """For each stretch that begins here, the phrase that the first fitting shape makes of it."""
    found: dict[int, Phrase] = {}
    for shape, make in PHRASES:
        for match in matches(shape, tokens, first, lexicon):
            if phrase := make(match):
                found.setdefault(len(match.tokens), phrase._replace(tokens=match.tokens))
    found.setdefault(1, Phrase("stray", tokens=(tokens[first],)))
    return list(found.values())


def matches(shape: str, tokens: list[Token], first: int, lexicon: Lexicon) -> Iterator[Match]:
    for terms in fits(places_of(shape), tokens, first):
        past = first + len(terms)
        around = tokens[first - 1] if first else EDGE, tokens[past] if past < len(tokens) else EDGE
        yield Match(tuple(tokens[first:past]), terms, *around, lexicon)


@cache
def places_of(shape: str) -> list[list[str]]:
    return [place.replace("?", "|").split("|") for place in shape.split()]


def fits(places: list[list[str]], tokens: list[Token], first: int) -> Iterator[tuple[Term, ...]]:
    """Each way to fill a shape's places from a token on. A place that lists "" may stay empty."""
    if not places:
        yield ()
        return
    if first < len(tokens) and (term := tokens[first].term(*places[0])):
        yield from ((term, *rest) for rest in fits(places[1:], tokens, first + 1))
    if "" in places[0]:
        yield from fits(places[1:], tokens, first)


def merged(tokens: Sequence[Token], *terms: Term) -> Token:
    return Token(tokens[0].start, tokens[-1].end, " ".join(token.text for token in tokens), terms)


def with_names(tokens: list[Token], text: str) -> list[Token]:
    """Makes one token of a name with no quotes: "named Ann Lee", or the capitals in "Sergeant Ann Lee"."""
    found: list[Token] = []
    for place, token in enumerate(tokens):
        if found and token.start < found[-1].end:
            continue
        naming = token.term("named") is not None
        following = tokens[place + naming :] if naming or (found and found[-1].term("rank")) else []
        words = list(takewhile(partial(is_in_name, after=token), following))
        while words and not words[-1].text[0].isalpha():
            words.pop()
        if words and (naming or any(each.text.istitle() and not each.terms for each in words)):
            name = Term("name", text[words[0].start : words[-1].end], detail="" if naming else "unmarked")
            token = merged([token, *words], name)
        found.append(token)
    return found


def is_in_name(token: Token, after: Token) -> bool:
    # "Called up" names nobody.
    is_new = after.text.lower() == "named" and not token.terms
    is_word = token.term("thing", "branch", "status", "rank", "named", "refused", *JOINERS)
    return token.text == "-" or is_new or (token.text[0].isupper() and not is_word)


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
            for match in matches(shape, tokens, place, lexicon):
                if term := join(match):
                    kept = tokens[place].terms if len(match.tokens) == 1 else ()
                    tokens[place : place + len(match.tokens)] = [merged(match.tokens, term, *kept)]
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
    before, after = match.get("before"), match.get("after")
    number = match.terms[1 if before else 0]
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
    number = tokens[first].term("number", "few") if tokens[first:] else None
    run = list(takewhile(lambda token: not token.term(*JOINERS), tokens[first + 1 :]))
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


def needed(*needs: Need, person: bool = False, leads: bool = False, value: str = "") -> Phrase | None:
    return Phrase("need", needs, value, person, leads) if needs else None


def verbatim(match: Match) -> Phrase:
    term = match.terms[0]
    return Phrase(term.kind, value=term.meaning, person=match.tokens[0].term("someone") is not None)


def idle(match: Match) -> Phrase:
    return Phrase("idle", person=match.get("someone", "people") is not None)


def joiner(match: Match) -> Phrase | None:
    # Before a rank or a branch, and alone, "any" is the status.
    is_article = match.before.term("not", "with") or match.after.term("thing", "role", "person", "someone")
    if match.tokens[0].term("status") and not is_article and not match.after.term("adjective", "pronouns"):
        return None
    return Phrase("joiner")


def bare(match: Match) -> Phrase | None:
    token, specialty = match.token(*CONDITIONS), match.get("specialty")
    # "Mechanics" are people, and the first meaning of any other word is its own.
    term = (token.plural and token.term("role", "person")) or token.term(*CONDITIONS[:-1])
    if not term or (specialty and specialty.meaning != term.meaning):
        return None
    need = match.need(term._replace(detail=specialty.detail) if specialty else term)
    return needed(need, person=token.term(*PERSONS) is not None)


def schooled(match: Match) -> Phrase | None:
    """For "Tactics skill" and "Academy graduate"."""
    need = match.need(match.thing("skill"))
    is_meant = need.group == "school" or (need.group == "skill" and match.get("training"))
    return needed(need) if is_meant else None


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
    number, token, specialty = match["amount"], match.token("thing"), match.get("specialty")
    word_first = match.terms[0].kind == "thing"
    as_level = word_first and not match.get("x") and match.token("amount").text[0] not in "<>="
    need = match.need(match.thing("skill" if as_level else "possession"))
    if specialty and specialty.meaning != need.name:
        return None
    # Each small word goes with some things only: "Recon at 2" but not "wounded at 25".
    is_level, is_time = need.group in ("skill", "characteristic"), need.name in TIMES
    misfit = match.get("x", "times") if is_level else match.get("at", "level", *(("x", "times") * is_time))
    # In "medic under 30" and "decorated over 40", the number is an age.
    describes = need.group in ("skill", "school") or (need.group == "count" and token.text.endswith("ed"))
    if misfit or (describes and match.is_adult() and not match.get("dash", "times")):
        return None
    if not word_first and ((token.plural and token.term(*PERSONS)) or (match.get("of") and not is_time)):
        return None
    if need.name == "years" and not word_first and " " not in token.text and match.is_adult():
        return Phrase("doubt", value=match.token("amount").text)
    return needed(*amounts(need._replace(specialty=specialty.detail) if specialty else need, number))


def often(match: Match) -> Phrase | None:
    need, sign = match.need(match["thing"]), match.get("before")
    needs = amounts(need, match["often"]._replace(detail=sign.meaning if sign else ""))
    return needed(*needs) if need.group in ("count", "school") else None


def sign_first(match: Match) -> Phrase | None:
    """For "at least Medical-2", "over Cr10,000" and "pension of Cr6,000", where "Cr" is only the currency."""
    things = [term for term in match.terms if term.kind == "thing"]
    need, sign, number = match.need(things[0]), match.get("before"), match["amount"]
    if things[1:] and (things[1].meaning != "cash" or need.name not in ("cash", "pension")):
        return None
    if sign and (number.detail or not number.meaning.isdigit()):
        return None
    needs = amounts(need, number._replace(detail=sign.meaning) if sign else number)
    return needed(*needs) if (sign or things[1:]) and need.group != "possession" else None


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


def with_a_tool(match: Match) -> Phrase | None:
    """For "good with a rifle", but not "good with a medic"."""
    is_tool = match.need(match.thing("skill")).group == "skill" and not match.token("thing").term(*PERSONS)
    return by_degree(match) if is_tool else None


def ranks(match: Match) -> Phrase | None:
    names = [term.meaning for term in match.terms if term.kind == "rank"]
    sign = match.get("before", "after")
    if any(match.lexicon.group(term) == "ranks" for term in match.terms) or (sign and sign.meaning.isalpha()):
        return None
    text = ("-" if all(name[1:].isdigit() for name in names) else " to ").join(names)
    if sign and sign.meaning != "=":
        text = f"{text}+" if sign.meaning == ">=" else f"{sign.meaning} {text}"
    return needed(Need(text, "rank"), person=True)


def served_in(branch: str) -> Need:
    return Need(f"served {branch}", "served")


def served(match: Match) -> Phrase | None:
    return needed(served_in(match["branch"].meaning), leads=True)


def former(match: Match) -> Phrase | None:
    """An ex-cavalryman served there once, an ex-commando went to the school, and an ex-sergeant has left."""
    term = match.terms[-1]
    group = match.lexicon.group(term)
    if group == "branch":
        return needed(served_in(term.meaning), person=term.kind == "person", leads=True)
    if term.kind in ("someone", "service"):
        return needed(Need("veteran", "status"))
    return needed(match.need(term), person=True, value="" if group == "school" else "former")


def moved(match: Match) -> Phrase | None:
    """The branch that someone left. The one that they joined is the next phrase."""
    term = match.get("branch") or match["person"]
    if match.lexicon.group(term) != "branch" or not match.after.term("branch"):
        return None
    return needed(served_in(term.meaning))


def decade(match: Match) -> Phrase | None:
    tens, part = int(match["decade"].meaning), match.get("part")
    low, high = map(int, (part.meaning if part else "0-9").split("-"))
    possessive = match.get("possessive")
    age = Need("age", "number", "", f"{tens + low}-{tens + high}")
    return needed(age, value=possessive.meaning if possessive else "")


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
    """For "4 people", "medics x3", "a squad of six" and "a four-man cavalry patrol"."""
    number, kind, group = match["amount"], match.get("branch", "role"), match.get("group")
    # A word such as "tank crew" asks for more than a number.
    if number.detail or not number.meaning.isdigit() or (group and "," in group.meaning):
        return None
    if match.get("x") and not match.before.term(*PERSONS, "branch"):
        return None
    return Phrase("count", (match.need(kind),) if kind else (), number.meaning)


def scenery(match: Match) -> Phrase | None:
    # "for the base commander" is no scenery.
    return idle(match) if match.after.term(*JOINERS, "for", "request", "place") else None


def trait(match: Match) -> Phrase:
    return Phrase("trait", value=" ".join(token.text for token in match.tokens))


# `a|b` is either kind of word, and `a?` may be left out. Where two shapes fit the same words, the first is taken.
PHRASES: list[tuple[str, Callable[[Match], Phrase | None]]] = [
    ("|".join(SMALL_WORDS), joiner),
    ("not dash", joiner),
    # A thing, with how much of it.
    ("thing specialty? dash|colon|of|at|level|x? amount times? specialty?", counted),
    ("level|of? amount dash|x|times? thing specialty?", counted),
    ("thing before? often", often),
    ("often dash? thing", often),
    ("thing? colon|of? before? thing dash? amount times?", sign_first),
    ("degree at? dash? thing|role training?", by_degree),
    ("degree at article|their thing", with_a_tool),
    ("thing expert", by_degree),
    ("thing dash? training|graduate", schooled),
    ("attended article? thing", schooled),
    # Rank and branch.
    ("label? before rank", ranks),
    ("rank after", ranks),
    ("rank to|dash rank", ranks),
    ("served article? branch", served),
    ("former dash? branch|rank|role|person|someone|service", former),
    ("served? article? branch|person comma? moved article?", moved),
    ("in article? branch", bare),
    # Age and service.
    ("in possessive|their part? dash? decade", decade),
    ("part? dash? decade", decade),
    ("amount|article decades", decades),
    ("amount", age),
    # How many, and who.
    ("count|pronouns|name|note|also", verbatim),
    ("amount people", count),
    ("x amount", count),
    ("amount dash? size branch|role? group", count),
    ("group of amount", count),
    # A word by itself.
    ("|".join(CONDITIONS) + " specialty?", bare),
    ("very adjective", bare),
    ("very? trait", trait),
    ("feature", trait),
    ("group of?", verbatim),
    # What asks for nothing.
    ("someone|people|service|request|idle", idle),
    ("in|served article service", idle),
    ("label colon|of", joiner),
    ("label", lambda match: Phrase("joiner") if match.after.term("rank") else None),
    ("for article|my? place", scenery),
]
