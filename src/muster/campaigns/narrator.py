"""The sentences for effects: who is named, what is said of them, and what mattered most in a year."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from muster.english import counted, in_words, listed, ordinal, plural, with_article
from muster.model.diary import CAPTURED, CASH, DISMISSED, NO_POST, POST_CODES, DiaryEntry, Effect, EffectCode
from muster.model.member import plain_role
from muster.rules.rulebook import Rules, rules_or_default
from muster.rules.sheet_words import words_of

Key = TypeVar("Key")
# A sentence names this many, and a row of a year's table this many. A longer list names its most senior.
MOST_NAMED = 6
MOST_IN_A_ROW = 45
NAMED_WHEN_CUT = 3
MOST_MOVES = 4
# By the code of each event that ends a service against the soldier's will.
ENDINGS = {
    "refused_reenlistment": "was refused another term",
    "term_limit": "retired",
    "wounded_out": "was invalided out",
}
# In a year's table, these have their `what` after the name.
NOTED = ("killed", "promoted", "special duty", "transferred", "still away")
DETERMINER = r"(?i)(an?|the|some|his|her|their|[0-9]+|\S+['\u2019]s) "
PREPOSITION = r"(?i)(in|on|at|with|under|aboard|to|for)\b"


def grouped(effects: Iterable[Effect], key: Callable[[Effect], Key]) -> dict[Key, list[Effect]]:
    groups: dict[Key, list[Effect]] = defaultdict(list)
    for each in effects:
        groups[key(each)].append(each)
    return groups


def joined(items: Sequence[str], last: str = "and") -> str:
    """A list in a sentence, with semicolons if its items have commas of their own."""
    if len(items) > 1 and any(", " in re.sub(r"\(.*?\)", "", item) for item in items):
        return f"{'; '.join(items[:-1])}; {last} {items[-1]}"
    return listed(items, last)


def is_leader(effect: Effect) -> bool:
    return effect.post.rpartition(".")[2] == "leader"


def highest_first(effect: Effect) -> tuple[int, bool]:
    """The fewer sub-units in a post's name, the higher it stands."""
    return effect.post.count("."), not is_leader(effect)


def series(
    group: list[Effect], words: Callable[[Effect], str], most: int = MOST_NAMED, last: str = "and"
) -> str:
    """The words for each of a group, or if there are more than `most`, for its most senior and a count."""
    shown = group if len(group) <= most else sorted(group, key=highest_first)[:NAMED_WHEN_CUT]
    others = [plural(len(group) - len(shown), "other")] if len(shown) < len(group) else []
    return joined([*map(words, shown), *others], last)


def was(group: list[Effect]) -> str:
    return "were" if group[1:] else "was"


def number(count: int) -> str:
    """To open a sentence with, which a figure should not."""
    return in_words(count) if count < 100 else f"in all, {count:,}"


def during(name: str, rules: Rules | None) -> str:
    """Where someone was, given a duty, an assignment or a named action."""
    words = words_of(rules_or_default(rules))
    is_on_the_sheet = any((part, name) in words.entries for part in ("assignments", "specials"))
    return words.during(name) if is_on_the_sheet else f"in {name}"


def absence(reason: str) -> str:
    return reason if re.match(PREPOSITION, reason) else f"({reason})"


def post_phrase(effect: Effect) -> str:
    """As in "acting Team Leader of A Team, 2nd Section"."""
    role = f"acting {plain_role(effect.role)}" if effect.acting else plain_role(effect.role)
    return f"{role} {'of' if is_leader(effect) else 'in'} {effect.what}" if effect.what else role


def thing(effect: Effect, amount: int) -> str:
    """As in "Cr500", "the Medkit", "Grenades x3" and "2 DEX"."""
    if effect.what == CASH:
        return f"Cr{abs(amount):,}"
    if effect.code != "item":
        return f"{abs(amount):,} {effect.what}" if amount else effect.what
    if abs(amount) > 1:
        return f"{effect.what} x{abs(amount):,}"
    return effect.what if re.match(DETERMINER, effect.what) else f"the {effect.what}"


def gain_phrases(own: list[Effect]) -> Iterator[str]:
    """As in "gained Cr500" and "reached level 2 in Recon". What was handed over is told of the giver alone."""
    things: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (_, what, other), alike in grouped(own, lambda each: (each.code, each.what, each.other)).items():
        last, amount = alike[-1], sum(each.amount for each in alike)
        is_loss = amount < 0 or last.code == "forgot"
        if other:
            if is_loss:
                things["handed", other].append(thing(last, amount))
        elif last.level is None:
            if amount or is_loss:
                things["lost" if is_loss else "gained", ""].append(thing(last, amount))
        elif is_loss and not last.level:
            things["lost", ""].append(f"all skill in {what}")
        else:
            things["fell to" if is_loss else "reached", ""].append(f"level {last.level} in {what}")
    for (verb, other), items in things.items():
        yield f"{verb} {listed(items, 'and')}" + (f" to {other}" if other else "")


def hurt_phrase(own: list[Effect]) -> str:
    places = [
        f"{each.what} -{each.amount}" if each.level is None else f"{each.what} down to {each.level}"
        for each in own
    ]
    is_felled = any(each.level == 0 and not each.still_down for each in own)
    return f"{'was knocked down' if is_felled else 'was hurt'} ({', '.join(places)})"


def healing_phrase(own: list[Effect]) -> str:
    places = [f"{each.what} back to {each.level}" for each in own if each.level is not None]
    verb = "recovered a little" if own[-1].still_down else "recovered"
    return f"{verb} ({', '.join(places)})" if places else verb


def as_rank(verb: str, effect: Effect) -> str:
    return f"{verb} to {effect.what}" if effect.what else verb


# What is said of someone, given their effects of one kind. For several people, a "was" that opens it becomes "were".
PHRASES: dict[EffectCode, Callable[[list[Effect]], str]] = {
    "added": lambda own: "came into the story" + (f", on the side of {own[0].what}" if own[0].what else ""),
    "updated": lambda own: (
        f"came back from {counted(own[0].amount, 'year')} of service"
        if own[0].amount
        else "was brought up to date"
    ),
    "spared": lambda own: "was given up for dead but lived",
    "returned": lambda own: "came back",
    "wounded": lambda own: (
        "was wounded" + (f" for the {ordinal(own[-1].amount)} time" if 1 < own[-1].amount < 100 else "")
    ),
    "hurt": hurt_phrase,
    "healed": healing_phrase,
    "decorated": lambda own: f"won the {listed([each.what for each in own], 'and the')}",
    "commissioned": lambda own: (
        "was commissioned" + (f" as {with_article(own[-1].what)}" if own[-1].what else "")
    ),
    "promoted": lambda own: as_rank("was promoted", own[-1]),
    "demoted": lambda own: as_rank("was demoted", own[-1]),
    "spent": lambda own: (
        f"spent skill points ({own[-1].what})" if own[-1].what else "took back every skill point"
    ),
    "reduced": lambda own: "was reduced to the ranks",
    "paid": lambda own: f"was paid Cr{own[0].amount:,}",
    "reenlisted": lambda own: "signed on for another term",
    "transferred": lambda own: f"transferred to {own[-1].what}",
    "changed sides": lambda own: f"went over to {own[0].what}" if own[0].what else "came over to our side",
    "parted": lambda own: "left the unit" if own[0].post else "parted company with the rest",
    "missing": lambda own: "was captured" if own[0].what == CAPTURED else "went missing",
    "away": lambda own: f"is now away {absence(own[0].what)}",
    "mustered out": lambda own: (
        f"{ENDINGS.get(own[0].what, 'went home')} after {counted(own[0].amount, 'year')}"
    ),
    "discharged": lambda own: "was dismissed" if own[0].what == DISMISSED else "was discharged",
    "replaced": lambda own: "was replaced",
    "posted away": lambda own: {
        NO_POST: "was left without a post",
        "outgrown": "was posted away, having outgrown every post on offer",
    }.get(own[0].what, "was posted away"),
    "killed": lambda own: "was killed",
}
GAINS = ("gained", "item", "forgot")


def phrases_of(own: list[Effect]) -> tuple[str, ...]:
    """All that is said of one person, in the order that it happened."""
    phrases: list[str] = []
    for code, alike in grouped(own, lambda each: GAINS[0] if each.code in GAINS else each.code).items():
        if code == GAINS[0]:
            phrases += gain_phrases(alike)
        elif code in PHRASES:
            phrases.append(PHRASES[alike[0].code](alike))
    return tuple(phrases)


def for_several(phrase: str) -> str:
    if phrase.startswith(("gained", "lost", "handed")):
        return f"each {phrase}"
    return re.sub(r"^is\b", "are", re.sub(r"^was\b", "were", phrase)) + (
        " each" if phrase.startswith("was paid") else ""
    )


def asides(effects: list[Effect]) -> list[str]:
    by_code = grouped(effects, lambda each: each.code)
    lines = [
        f"{each.name} was next in line to be {post_phrase(each)}, but a player's character moves only "
        f"when you assign them. The post is {each.post}."
        for each in by_code["next in line"]
    ]
    if down := [each for each in by_code["hurt"] if each.level == 0]:
        points = series(down, lambda each: f"{each.name}'s {each.what}")
        lines.append(f"{points} {'stop' if down[1:] else 'stops'} at 0. A hurt never kills by itself.")
    if unpaid := by_code["unpaid"]:
        lines.append(f"No pay went to {series(unpaid, lambda each: each.name)}, being missing or away.")
    lines += [
        f"{each.name} lacks the skills of {with_article(plain_role(each.role))}, but carries that post's kit now."
        for each in by_code["untrained"]
    ]
    gone = {each.id for code in ("killed", "mustered out", "posted away") for each in by_code[code]}
    by_person = grouped((each for each in by_code["redrawn"] if each.id not in gone), lambda each: each.id)
    if people := [own[0] for own in by_person.values()]:
        named = series(
            people, lambda each: f"{each.name} ({listed([line.what for line in by_person[each.id]], 'and')})"
        )
        lines.append(f"Details that were no longer true were drawn again for {named}.")
    return lines


class Narrator:
    """Tells some entries in turn. Someone has their rank the first time, and then a first name that is theirs alone."""

    def __init__(self, entries: Iterable[DiaryEntry], rules: Rules | None) -> None:
        self.rules = rules
        self.words = words_of(rules_or_default(rules))
        self.introduced: set[str] = set()
        names = {each.id: each.name for entry in entries for each in entry.happenings}
        self.first_names = Counter(name.partition(" ")[0] for name in names.values())

    def who(self, effect: Effect) -> str:
        first = effect.name.partition(" ")[0]
        if effect.id not in self.introduced or not effect.id:
            self.introduced.add(effect.id)
            return f"{effect.rank} {effect.name}".strip()
        # The first word of an outsider's name may be a title, and they have no post.
        is_a_name = (effect.post or effect.rank) and len(first) > 2
        return first if is_a_name and self.first_names[first] == 1 else effect.name

    def all_of(self, group: list[Effect], most: int = MOST_NAMED) -> str:
        """A list names its people alike, so if any is new, all have their rank."""
        ids = {each.id for each in group}
        if not ids <= self.introduced:
            self.introduced -= ids
        return series(group, self.who, most)

    def obituary(self, effect: Effect) -> str:
        """As their friends knew them, and with their job unless their rank has said it."""
        first, space, rest = effect.name.partition(" ")
        name = f'{first} "{effect.callsign}"{space}{rest}' if effect.callsign else effect.name
        name, role = f"{effect.rank} {name}".strip(), plain_role(effect.role).lower()
        self.introduced.add(effect.id)
        if not role or role.split()[-1] in effect.rank.lower().split():
            return name
        if role == "leader":
            return f"{name} ({effect.post})"
        is_only_one = "." not in effect.post and "-" not in effect.post
        return f"{name} ({f'the {role}' if is_only_one else with_article(role)})"

    def fortunes(self, effects: Iterable[Effect]) -> Iterator[str]:
        """A sentence for each person, or for each group to whom the same things happened."""
        worded = (
            each.replace(what=self.words.branch(each.what)) if each.code == "transferred" else each
            for each in effects
        )
        by_person = grouped(worded, lambda each: each.id or each.name)
        said = {key: phrases_of(own) for key, own in by_person.items()}
        # Only the effect that kills someone has their callsign, and only the first has their rank beforehand.
        firsts = (
            next((each.replace(rank=own[0].rank) for each in own if each.code == "killed"), own[0])
            for own in by_person.values()
        )
        for phrases, people in grouped(firsts, lambda each: said[each.id or each.name]).items():
            if phrases:
                names = series(people, self.obituary) if people[0].code == "killed" else self.all_of(people)
                yield f"{names} {joined([for_several(each) for each in phrases] if people[1:] else phrases)}"

    def sentences(self, effects: list[Effect]) -> Iterator[str]:
        """Those of a change."""
        by_code = grouped(effects, lambda each: each.code)
        # Pay is told apart, so that one sentence names all who had it. A return to a post is told as that move.
        seated = {each.id for each in by_code["took post"] if len(by_code["returned"]) <= MOST_MOVES}
        yield from (f"{each.what} came out into the open" for each in by_code["revealed"])
        # Whoever is told that someone changed sides need not hear that they left.
        yield from self.fortunes([] if by_code["changed sides"] else by_code["parted"])
        yield from self.fortunes(
            each
            for each in effects
            if each.code not in (*POST_CODES, "paid") and not (each.code == "returned" and each.id in seated)
        )
        yield from self.fortunes(by_code["paid"])
        sums_told = {-each.amount for each in effects if each.id and each.what == CASH}
        for each in by_code["purse"]:
            holds = f"now holds Cr{each.level or 0:,}"
            moved = f"Cr{abs(each.amount):,} {'went into' if each.amount > 0 else 'came out of'} the purse"
            yield f"the purse {holds}" if each.amount in sums_told else f"{moved}, which {holds}"
        back = {each.id for each in by_code["spared"] + by_code["returned"]}
        moves = sorted(
            by_code["took post"] + by_code["confirmed"],
            key=lambda each: (each.id not in back, highest_first(each)),
        )
        named = moves if len(moves) <= MOST_MOVES + 1 else moves[:MOST_MOVES]
        for each in named:
            yield f"{self.who(each)} {move_phrase(each, each.id in back)}"
        if untold := len(moves) - len(named):
            yield f"{number(untold)} more changed posts"
        if (arrivals := by_code["joined"])[1:]:
            yield f"{self.all_of(arrivals)} arrived as replacements"
        elif arrivals:
            yield f"{self.who(arrivals[0])} joined as {post_phrase(arrivals[0])}"
        yield from self.fortunes(by_code["posted away"])
        if missed := [each for each in by_code["left empty"] if is_leader(each) or "." not in each.post]:
            yield f"there is now no {series(missed, post_phrase, MOST_MOVES, 'or')}"

    def spent(self, entry: DiaryEntry) -> str:
        """What the year was, after the name of whoever lived it."""
        assignment = entry.assignment or ""
        if entry.action:
            return f"went into {entry.action}, {with_article(assignment.lower())} at {entry.place}"
        return f"{'saw combat' if entry.combat else 'spent the year'} {during(assignment, self.rules)}"

    def mishap(self, entry: DiaryEntry, away: set[str]) -> Iterator[str]:
        """What went wrong in a year without combat that hurt someone. The dice do not say, so it is only colour."""
        casualties = [
            each for each in entry.happenings if each.code in ("killed", "wounded") and each.id not in away
        ]
        if casualties and not entry.combat:
            ways = self.words.of("assignments", entry.assignment or "").get("mishaps")
            yield ways[entry.year % len(ways)] if ways else "it was not as safe as it should have been"

    def own_year(self, entry: DiaryEntry) -> Iterator[str]:
        first = next((each for each in entry.happenings if each.code != "redrawn"), None)
        if first is None:
            yield "a year passed"
        elif first.code == "served":
            yield f"{self.who(first)} {self.spent(entry)}"
            yield from self.mishap(entry, set())
        elif first.code == "special duty":
            yield f"{self.who(first)} spent the year {during(first.what, self.rules)}"
        elif first.code == "still missing":
            yield f"there was still no word of {self.who(first)}"
        elif first.code == "still away":
            yield f"{self.who(first)} was still away {absence(first.what)}"
        else:
            yield f"{self.who(first)} served another year"
        yield from self.fortunes(entry.happenings)

    def opening(self, entry: DiaryEntry) -> Iterator[str]:
        by_code = grouped(entry.happenings, lambda each: each.code)
        away = {each.id for each in by_code["special duty"]}
        players = [each for each in by_code["at the table"] + by_code["served"] if each.id not in away]
        present = (entry.strength or 0) - len(away)
        dead, wounded = (sum(each.id not in away for each in by_code[code]) for code in ("killed", "wounded"))
        if present <= 0:
            yield "nobody was with the unit this year"
            return
        subject = f"{number(present)} of the unit" if entry.combat else "the unit"
        yield f"{subject} {self.spent(entry)}"
        if players:
            where = "among them" if entry.combat else "there throughout"
            yield f"{self.all_of(players)} {was(players)} {where}"
        yield from self.mishap(entry, away)
        toll = [f"{in_words(dead)} {'did not come back' if entry.combat else 'died'}"] if dead else []
        toll += [f"{in_words(wounded)} {'were' if wounded > 1 else 'was'} wounded"] if wounded else []
        if toll:
            yield re.sub(r"^(?=[0-9])", "in all, ", ", and ".join(toll))
        elif entry.combat:
            yield "every one of them came back unhurt"

    def what_mattered(self, effects: list[Effect]) -> Iterator[str]:
        """The players' year, then the highest of the dead, the highest medal, and a new commander."""
        by_code = grouped(effects, lambda each: each.code)
        players = [each.id for each in by_code["at the table"] + by_code["served"]][:MOST_NAMED]
        for each in by_code["special duty"]:
            if each.id in players:
                yield f"{self.who(each)} spent the year {during(each.what, self.rules)}"
        yield from self.fortunes(each for each in effects if each.id in players)
        dead = sorted(
            by_code["killed"],
            key=lambda each: (not is_leader(each) and "." in each.post, highest_first(each)),
        )
        if len(dead) > NAMED_WHEN_CUT:
            yield f"among the dead were {joined([self.obituary(each) for each in dead[:NAMED_WHEN_CUT]])}"
        else:
            for duty, group in grouped(dead, lambda each: each.what).items():
                where = f" {during(duty, self.rules)}" if duty else ""
                yield f"{series(group, self.obituary)} {was(group)} killed{where}"
        if medals := [each for each in by_code["decorated"] if each.id not in players]:
            best = max(each.amount for each in medals)
            winners = [each for each in medals if each.amount == best]
            yield f"the {winners[0].what} went to {self.all_of(winners, NAMED_WHEN_CUT + 1)}"
        partings = by_code["mustered out"] + by_code["transferred"] + by_code["posted away"]
        yield from self.fortunes(
            each for each in partings if each.post == "leader" and each.id not in players
        )
        for each in by_code["took post"] + by_code["joined"]:
            if each.post == "leader":
                yield f"{self.who(each)} {'arrived to take' if each.code == 'joined' else 'took'} command"


def move_phrase(effect: Effect, is_back: bool) -> str:
    if effect.code == "confirmed":
        return f"was confirmed as {post_phrase(effect)}"
    if is_back:
        return f"returned to duty as {post_phrase(effect)}"
    if effect.amount < 0:
        return f"stepped down to be {post_phrase(effect)}"
    if is_leader(effect) and effect.what:
        return f"took {'acting ' if effect.acting else ''}command of {effect.what}"
    return f"{'took over as' if is_leader(effect) else 'became'} {post_phrase(effect)}"


def year_table(effects: list[Effect]) -> list[tuple[str, str]]:
    """A label and the names under it, for each sort of thing that happened to anyone."""
    by_code = grouped(effects, lambda each: each.code)
    medals = grouped(sorted(by_code["decorated"], key=lambda each: -each.amount), lambda each: each.what)
    missing = grouped(by_code["still missing"], lambda each: each.what == CAPTURED)
    rows = [
        ("Killed", by_code["killed"]),
        ("Wounded", by_code["wounded"]),
        *medals.items(),
        ("Commissioned", by_code["commissioned"]),
        ("Promoted", sorted(by_code["promoted"], key=lambda each: -each.amount)),
        ("On other duty", by_code["special duty"]),
        ("Mustered out", by_code["mustered out"]),
        ("Transferred", by_code["transferred"]),
        ("Posted away", by_code["posted away"]),
        ("Still missing", missing[False]),
        ("Still prisoners", missing[True]),
        ("Still away", by_code["still away"]),
        ("Replacements", by_code["joined"]),
    ]
    table = [(label, names_in_row(group)) for label, group in rows if group]
    if empty := by_code["left empty"]:
        table.append(("Left empty", plural(len(empty), "post")))
    return table


def names_in_row(group: list[Effect]) -> str:
    shown = group if len(group) <= MOST_IN_A_ROW else sorted(group, key=highest_first)[:MOST_NAMED]
    names = []
    for each in shown:
        notes = [each.rank if each.code == "killed" else "", each.what if each.code in NOTED else ""]
        names.append(f"{each.name} ({', '.join(filter(None, notes))})" if any(notes) else each.name)
    return ", ".join(names) + ("" if shown is group else f" and {len(group) - len(shown):,} others")
