"""Joining a want's phrases into conditions: how far "or" and "not" reach, and what could mean two things."""

from itertools import product
from math import prod
from typing import NamedTuple

from muster.errors import MusterError, quoted
from muster.wants.conditions import read_condition
from muster.wants.lexicon import ROLES, Lexicon
from muster.wants.phrases import SMALL_WORDS, TIMES, Need, Phrase, phrases_of, served_in
from muster.wants.reading import MOST_CHARACTERS, Problem, Reading, Refusal, after_list

MOST_CONDITIONS = 64
MOST_ROLE_DEPTH = 4
MOST_PEOPLE = 10_000
LONGEST_NAME = 200
TWO_THINGS = "{} could mean two things."
PART_RULED_OUT = "Cannot tell how much of {} is ruled out."
GAP_WORDS = (*SMALL_WORDS, "label")
BREAKS = {"comma", "bracket"}
ONE_KIND = "A want describes one kind of soldier."
# Phrases that are understood, and refused all the same. A name is, if it has no "named" and may be a slip.
NO_CONDITION = {
    "group": "{} is several people, or a unit.",
    "trait": "No career decides {}.",
    "also": "Only a stat line can list what the sheet lacks, such as {}.",
    "name": "No word {}.",
}

# Each inner list is one condition, which any of its needs will meet.
Needs = list[list[Need]]


class Item(NamedTuple):
    """A phrase with the joining words before it. `start` is where the first of those begins."""

    phrase: Phrase
    gap: list[str]
    start: int

    def after(self, *kinds: str) -> bool:
        return any(kind in self.gap for kind in kinds)

    @property
    def adjoins(self) -> bool:
        """Whether it stands straight after the item before, as in "cavalry sergeant"."""
        return set(self.gap) <= {"wish", "label"}

    @property
    def sort(self) -> str:
        """Alternatives of one sort can share the words around them, as in "cavalry or infantry sergeant"."""
        group = self.phrase.group
        if group in ("branch", "served", "status", "adjective"):
            return group
        return "person" if self.is_someone else "thing"

    @property
    def is_someone(self) -> bool:
        """A word such as "Leader" is a person only in "a leader" and "leaders"."""
        phrase = self.phrase
        is_counted = self.after("article") or phrase.tokens[-1].plural
        return phrase.person and (is_counted or not phrase.has("thing", "branch"))


class Sentence:
    """Raises Refusal, with the stretch at fault, for anything that it is not sure of."""

    def __init__(self, text: str, lexicon: Lexicon, roles: tuple[str, ...] = ()) -> None:
        self.text = text
        self.lexicon = lexicon
        self.roles = roles
        self.items = self.with_gaps(phrases_of(text, lexicon))
        self.check_joining_words()
        self.check_one_person()
        self.needs = [each for group in self.groups() for each in self.needs_of(group)]

    def refuse(self, first: Item, last: Item, reason: str, *rewrites: str) -> Refusal:
        """`reason` may quote the stretch as {}. Each rewrite stands in for the last item's joining words."""
        start, end = first.phrase.start, last.phrase.end
        head, tail = self.text[start : last.start].rstrip(), self.text[last.phrase.start : end]
        mended = tuple(head + each + tail for each in rewrites)
        return Refusal(Problem(start, end, reason.format(quoted(self.text[start:end])), mended))

    def with_gaps(self, phrases: list[Phrase]) -> list[Item]:
        items: list[Item] = []
        waiting: list[Phrase] = []
        for phrase in phrases:
            if phrase.kind == "joiner":
                waiting.append(phrase)
                continue
            gap = [term.kind for each in waiting for term in each.tokens[0].terms if term.kind in GAP_WORDS]
            items.append(Item(phrase, gap, (waiting or [phrase])[0].start))
            waiting = []
        if loose := [each for each in waiting if not each.has(*BREAKS, "wish")]:
            start, end = loose[0].start, loose[-1].end
            reason = f'{quoted(self.text[start:end])} asks for nothing. A want looks like "3 terms, INT 9+".'
            raise Refusal(Problem(start, end, reason))
        return items

    def run_from(self, place: int) -> list[Item]:
        """An item and those that adjoin it."""
        past = next((at for at in range(place + 1, len(self.items)) if not self.items[at].adjoins), None)
        return self.items[place:past]

    def check_joining_words(self) -> None:
        for place, item in enumerate(self.items):
            phrase, run, earlier = item.phrase, self.run_from(place), self.items[max(place - 1, 0)]
            # What a comma cuts off from its condition reaches nothing: "no (Medical)".
            reaching = [at for at, kind in enumerate(item.gap) if kind in ("not", "or")]
            cut_off = reaching and BREAKS & set(item.gap[reaching[0] :])
            if cut_off or item.gap.count("not") > 1 or (item.after("or") and not place):
                raise self.refuse(earlier, item, "Cannot tell how to join {}.")
            if item.after("not") and (not phrase.needs or phrase.has("very") or phrase.value):
                raise self.refuse(item, item, "Cannot tell what is ruled out by {}.")
            if item.after("knows") and phrase.group != "skill":
                raise self.refuse(item, item, "{} is no skill.")
            if item.after("but") and not item.after("not"):
                anyone = any(word.startswith("any") for word in self.text[: item.start].lower().split())
                if anyone or item.sort in ("person", "branch"):
                    raise self.refuse(earlier, item, TWO_THINGS, ", not ", ", ")
            if len(run) > 1:
                self.check_run(item, run)

    def check_run(self, item: Item, run: list[Item]) -> None:
        phrase, following = item.phrase, run[1].phrase
        prefixed = self.text[: phrase.start].lower().endswith(("non", "non-", "non "))
        if item.after("not") and (item.after("article") or item.sort != "thing") and not prefixed:
            raise self.refuse(item, run[-1], PART_RULED_OUT)
        # "old wounds" are no old soldier's, and a "pension clerk" has no pension.
        is_bare = [bool(each.needs) and not each.needs[0].number for each in (phrase, following)]
        of_thing = is_bare[1] and run[1].sort == "thing" and not any(each.phrase.person for each in run[1:])
        owned = is_bare[0] and phrase.group in ("possession", "number") and not phrase.person
        if (phrase.group in ("adjective", "trait") and of_thing) or (owned and following.person):
            raise self.refuse(item, run[1], "Cannot read {} together.")
        if phrase.group == "rank" and following.group == "adjective" and following.tokens[0].text.istitle():
            raise self.refuse(item, run[1], "{} may hold a name.", " named ", ", ")
        names = [each.needs[0].name if each.needs else "" for each in (phrase, following)]
        since_leaving = names[0] in ("veteran", "dead") and names[1] == "years"
        if since_leaving or (names[0] in TIMES[1:] and following.has("in") and following.needs):
            raise self.refuse(item, run[1], "Cannot use {}. A want counts the whole of someone's service.")

    def check_one_person(self) -> None:
        """Refuses "a major with a bodyguard" and "a medic and a sniper", but not "a sergeant who is a medic"."""
        first: Item | None = None
        for place, item in enumerate(self.items):
            if place and item.adjoins:
                continue
            run = self.run_from(place)
            someone = next((each for each in run if each.is_someone), None)
            someone = someone or (run[-1] if item.after("article") and run[-1].phrase.person else None)
            is_had = item.after("with") and not item.after("is", "label")
            if is_had and (someone or item.sort == "adjective"):
                raise self.refuse(item, run[-1], f"Cannot use {{}}. {ONE_KIND}")
            if someone and first and not item.after("is", "or", "not", "label", "either"):
                both_plural = someone.phrase.tokens[-1].plural and first.phrase.tokens[-1].plural
                if item.after("and", "article") or both_plural:
                    raise self.refuse(item, run[-1], f"{{}} may be someone else. {ONE_KIND}")
            if someone and not item.after("not"):
                first = first or someone

    def groups(self) -> list[list[Item]]:
        """The items, with those that are alternatives together."""
        groups: list[list[Item]] = []
        for item in self.items:
            last = groups[-1] if groups else []
            alike = bool(last) and last[-1].phrase.group == item.phrase.group
            if item.after("or") or (alike and last[0].after("one_of") and item.after("comma", "and")):
                last.append(item)
                # "A, B, or C" is one list. So is "A, B or C", of things that nobody is two of.
                is_list = item.after("comma") or item.phrase.group in ("branch", "rank")
                while is_list and item.after("or") and self.continues_a_list(groups):
                    groups[-2:] = [groups[-2] + groups[-1]]
            else:
                groups.append([item])
        for place, group in enumerate(groups):
            self.check_group(groups[place - 1] if place else [], group, [*groups, []][place + 1])
        return groups

    def continues_a_list(self, groups: list[list[Item]]) -> bool:
        if len(groups) < 2 or len(groups[-2]) > 1 or not groups[-1][0].after("comma"):
            return False
        first = groups[-1][0]
        return set(first.gap) <= {"comma", "article"} and is_alike(groups[-2][0], first)

    def check_group(self, before: list[Item], group: list[Item], after: list[Item]) -> None:
        first, last = group[0], group[-1]
        if before and before[0].after("not") and is_alike(before[-1], first) and first.gap == ["and"]:
            raise self.refuse(before[-1], first, TWO_THINGS, ", no ", ", ")
        if first.after("not") and first.sort == "person" and after and after[0].gap[:1] == ["with"]:
            raise self.refuse(first, after[0], PART_RULED_OUT)
        if len(group) == 1:
            return
        if not all(item.phrase.needs and not item.phrase.value for item in group):
            raise self.refuse(first, last, "Cannot choose between {}.")
        left = bool(before) and bool(before[-1].phrase.needs) and not first.after(*BREAKS)
        right = bool(after) and bool(after[0].phrase.needs) and not after[0].after(*BREAKS)
        apart = any(item.after("article", "with", "is", *BREAKS) for item in group[1:])
        if len({item.sort for item in group}) > 1:
            two_kinds = left or right or (bool(before) and last.after(*BREAKS))
        else:
            both_sides = left and right and (first.adjoins or apart) and after[0].adjoins
            two_kinds = first.sort == "person" and (both_sides or (apart and (left or right)))
        if two_kinds or any(item.after("bracket") for item in group[1:]):
            whole = before[-1] if left else first, after[0] if right else last
            raise self.refuse(*whole, f"{{}} may be two kinds of soldier. {ONE_KIND}")
        governed = len(before) == 1 and first.gap == ["comma"] and before[0].after("not", "with", "knows")
        if len(before) == 1 and is_alike(before[0], first) and (first.gap == ["and"] or governed):
            raise self.refuse(before[0], first, TWO_THINGS, ", and either ", " or ")
        if after and after[0].gap == ["and"] and is_alike(last, after[0]) and not first.after("either"):
            raise self.refuse(last, after[0], TWO_THINGS, ", ")

    def needs_of(self, group: list[Item]) -> Needs:
        sides = [self.needs_in(item, group) for item in group]
        negated = [item.after("not") for item in group]
        try:
            if negated[0] and not all(negated):
                return [condition for side in sides for condition in none_of(side)]
            return any_of([none_of(side) if no else side for side, no in zip(sides, negated, strict=True)])
        except MusterError as error:
            raise self.refuse(group[0], group[-1], str(error)) from None

    def with_shared_words(self, item: Item, group: list[Item]) -> tuple[Need, ...]:
        """The level of "Leader or Tactics 2+" reaches back, and "good at" and "served in" reach on."""
        needs = item.phrase.needs
        if len(needs) != 1 or needs[0].number or len(item.phrase.tokens) > 1:
            return needs
        need, place = needs[0], self.items.index(item)
        while place and set(self.items[place].gap) - {"article"} in ({"and"}, {"or"}):
            place -= 1
            lead = self.items[place].phrase
            if lead.leads and (lead.group, need.group) == ("served", "branch"):
                return (served_in(need.name),)
            if lead.leads and lead.group == need.group:
                return (lead.needs[0]._replace(name=need.name, specialty=need.specialty),)
        last = group[-1].phrase
        shared = need.group == "characteristic" or (need.group == "skill" and not last.has("dash"))
        if shared and last.group == need.group and (last.needs[0].sign or need.group != "skill"):
            return (last.needs[0]._replace(name=need.name, specialty=need.specialty),)
        return needs

    def needs_in(self, item: Item, group: list[Item]) -> Needs:
        phrase, needs = item.phrase, list(self.with_shared_words(item, group))
        if not needs:
            return []
        left = [[Need("veteran", "status")]] if phrase.value == "former" else []
        try:
            if phrase.group in ROLES:
                return left + role_needs(needs[0].name, self.lexicon, self.roles)
            read_condition(written(needs), self.lexicon.words)
        except MusterError as error:
            raise Refusal(Problem(phrase.start, phrase.end, str(error))) from None
        return [*left, needs]

    def phrases(self, *kinds: str) -> list[Phrase]:
        return [item.phrase for item in self.items if item.phrase.kind in kinds]

    def only(self, what: str, phrases: list[Phrase]) -> str | None:
        """The one value that some phrases give."""
        for phrase in phrases:
            if phrase.value != phrases[0].value:
                reason = f"A want asks for one {what}, not both {phrases[0].value} and {phrase.value}."
                raise Refusal(Problem(phrase.start, phrase.end, reason))
        return phrases[0].value if phrases else None

    def reading(self) -> Reading:
        reading = reading_of(self.needs, self.lexicon)
        ages = [each for each in self.phrases("need") if each.has("possessive")]
        reading.pronouns = self.only("set of pronouns", self.phrases("pronouns") + ages)
        reading.name = self.only("name", self.phrases("name"))
        count = self.only("number of people", self.phrases("count"))
        reading.count = int(count) if count else None
        reading.notes = [each.value for each in self.phrases("note", "trait")]
        reading.foreign = [each.value for each in self.phrases("also")]
        if reading.count is not None and not 1 <= reading.count <= MOST_PEOPLE:
            raise MusterError(f"A want can ask for 1 to {MOST_PEOPLE:,} people, not {reading.count:,}.")
        return reading


def read_prose(text: str, lexicon: Lexicon) -> Reading:
    """Raises Refusal unless every word has one sure meaning."""
    sentence = Sentence(text, lexicon)
    reading = sentence.reading()
    problems = []
    for each in sentence.phrases(*NO_CONDITION):
        typed = each.value if each.kind != "group" else each.tokens[0].text
        is_slip = each.tokens[0].terms[0].detail == "unmarked" and lexicon.nearest(typed.split()[0])
        if each.kind != "name" or is_slip:
            reason = NO_CONDITION[each.kind].format(quoted(typed))
            problems.append(Problem(each.start, each.end, reason, is_trait=each.kind == "trait"))
    if problems:
        raise Refusal(*problems)
    return checked(reading)


def checked(reading: Reading) -> Reading:
    if len(reading.name or "") > LONGEST_NAME:
        raise MusterError(f"A name takes {LONGEST_NAME} characters at most, not {quoted(reading.name)}.")
    if len(str(reading)) > MOST_CHARACTERS:
        raise MusterError(f"Written out, this want is longer than {MOST_CHARACTERS:,} characters.")
    return reading


def reading_of(needs: Needs, lexicon: Lexicon) -> Reading:
    words = lexicon.words
    needs = [[signed(need, each, lexicon) for need in each] for each in needs]
    reading = Reading([read_condition(text, words) for text in dict.fromkeys(map(written, needs))])
    reading.after_list = after_list(reading.conditions, words)
    # A skill has one specialty: that of its highest level, and a typed one before a role's.
    named = [need for each in needs for need in each if need.specialty]
    for need in sorted(named, key=lambda need: (need.sign != ">=", need.number), reverse=True):
        reading.specialties.setdefault(need.name, need.specialty)
    labels = {written(each, reading.specialties): written(each) for each in needs}
    reading.labels = {text: label for label, text in labels.items() if label != text}
    return reading


def signed(need: Need, condition: list[Need], lexicon: Lexicon) -> Need:
    """A need with the sign or level that it stands for written out."""
    if need.group == "skill":
        # Beside a skill with a level, one with none is written at 1, lest it seem to share that level.
        beside = not need.number and not need.negated and any(each.number for each in condition)
        return need._replace(number="1") if beside else need
    return need._replace(sign=">=") if need.is_unsigned and not lexicon.words.named(need.name).exact else need


def written(condition: list[Need], specialties: dict[str, str] | None = None) -> str:
    """A condition in plain words, with those of its specialties that are among the ones given."""
    # A plain "no" or "served" would reach over the alternatives that follow it, so those come last.
    ordered = sorted(dict.fromkeys(condition), key=lambda need: (need.negated, need.group == "served"))
    shown = specialties or {}
    return " or ".join(
        f"{need} ({need.specialty})" if shown.get(need.name) == need.specialty else str(need)
        for need in ordered
    )


def role_needs(name: str, lexicon: Lexicon, within: tuple[str, ...] = ()) -> Needs:
    """What a role asks for. `within` are the roles that are being read, each inside the one before."""
    if name in within or len(within) >= MOST_ROLE_DEPTH:
        raise MusterError(
            f"The role {quoted(within[0])} leads back to itself, or through more than {MOST_ROLE_DEPTH} roles."
        )
    try:
        sentence = Sentence(lexicon.roles[name], lexicon, (*within, name))
    except Refusal as refusal:
        raise MusterError(f"The role {quoted(name)} cannot be read under these rules. {refusal}") from None
    if any(item.phrase.kind not in ("need", "idle") for item in sentence.items):
        raise MusterError(f"The role {quoted(name)} may hold conditions only, and no pronouns.")
    # A role's levels are floors, in a stat line too.
    return [[need._replace(sign=">=") if need.is_level else need for need in each] for each in sentence.needs]


def role_fault(name: str, lexicon: Lexicon) -> str | None:
    """Why a role cannot be used under the lexicon's rules, if it cannot."""
    if (term := lexicon.terms[lexicon.key(name)][0]).kind not in ROLES:
        return f"This word already means something else: the {lexicon.group(term)} {term.meaning}. Rename the role."
    try:
        return None if role_needs(name, lexicon) else "A role needs at least one condition."
    except MusterError as error:
        return str(error)


def is_alike(one: Item, other: Item) -> bool:
    return one.phrase.group == other.phrase.group and bool(one.phrase.needs) and one.phrase.group != "number"


def any_of(alternatives: list[Needs]) -> Needs:
    """The conditions that hold just when one of the alternatives does."""
    if prod(map(len, alternatives)) > MOST_CONDITIONS:
        raise MusterError('This want has too many roles around "or" or "not". Ask for fewer at a time.')
    return [list(dict.fromkeys(need for part in parts for need in part)) for parts in product(*alternatives)]


def none_of(needs: Needs) -> Needs:
    """The conditions that hold just when these do not all hold."""
    return any_of(
        [[[need._replace(negated=not need.negated, specialty="")] for need in each] for each in needs]
    )
