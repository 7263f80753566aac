"""A stretch of a life's log, told to its player: a few sentences for each year, with the dice behind them."""

from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from muster.english import in_words, listed, plural, with_article
from muster.errors import printable
from muster.model.character import IN_FULL
from muster.model.events import Code, Event
from muster.model.life import Life
from muster.render.timeline import Result, lines_of
from muster.rules import event_wording
from muster.rules.rulebook import Rules, stored_rules
from muster.rules.sheet_words import words_of

# Where there are several, the years take them in turn. An event that is not here, and is no mere roll, is told
# as the log has it.
SENTENCES: dict[Code, tuple[str, ...]] = {
    "skill_lost": ("You can hold no more skills, so {what} does not stick.",),
    "unchanged": ("Your {name} stays at {amount}.",),
    "refused_by_college": ("You are turned down by {what}, but lose no time.",),
    "refused_by_academy": ("You are turned down by {what}, but lose no time.",),
    "admitted": ("You win a place at {what}.",),
    "dropped_out": ("It does not suit you, and after a year you drop out.",),
    "graduated_college": ("You see it through, and graduate.",),
    "rotc": ("You pass {what}, and will begin as an officer.",),
    "academy_year": ("{what}.",),
    "ejected": ("You fail the year, and are thrown out of {what}.",),
    "cheated": ("You are caught cheating and expelled, and all that you learned there counts for nothing.",),
    "honors": ("You finish with distinction: {what}.",),
    "graduated_academy": ("You graduate from {what}.",),
    "enlisted": ("The recruiter looks you over, and signs you up.",),
    "drafted": ("The recruiter turns you down, but you are drafted all the same.",),
    "turned_away": ("The recruiter looks you over, and {what} will not have you.",),
    "refused_by_branch": ("There is no place for you in {branch}.",),
    "refused_by_all": ("No branch will have you.",),
    "joined": ("You join {branch}.",),
    "basic_training": ("The year goes on basic training.",),
    "command": ("You are given a command.", "You have a unit of your own to lead."),
    "staff": ("You serve on the staff.", "You are put to work at headquarters."),
    "school": ("You are sent away on special duty: {what}.", "Orders come for a year away: {what}."),
    "aide": ("You are picked to serve as {a}.",),
    "attache": ("You are picked to serve as {a}.",),
    "hosted": ("You serve it with {branch}.",),
    "posting": (
        "Your unit is assigned to {what}.",
        "This year it is {what}.",
        "The orders say {what}.",
    ),
    "combat": (
        "Your unit is sent into combat: {what}.",
        "There is fighting, and you are in it: {what}.",
        "The orders say {what}, and that means combat.",
    ),
    "unhurt": ("You come through unhurt.", "You get through without a scratch.", "Your luck holds."),
    "wounded": ("You are wounded, but you live, and are given the {badge}.",),
    "wounded_out": ("You are badly wounded, but you live. You are sent home with the {badge}.",),
    "killed": ("You are killed.",),
    "medal": ("For your courage you are awarded the {medal}.", "Your conduct earns you the {medal}."),
    "promoted": ("You are promoted to {what}.", "You make {what}.", "You rise to {what}."),
    "commissioned": ("You are now an officer: {a}.",),
    "demoted": ("You are reduced to {what}.",),
    "refused_reenlistment": ("Your term is up, and you are not offered another.",),
    "must_reenlist": ("Your term is up, but you are needed: you are ordered to serve another.",),
    "may_reenlist": ("Your term is up, and you are offered another.",),
    "term_limit": ("You have served as long as anyone may, and retire.",),
    "refused_by_guards": ("There is no place for you in {branch}.",),
    "cash": ("You are paid Cr{amount:,}.",),
    "possession": ("You are given {a}.",),
    "already_owned": ("You are offered another {what}.",),
    "children": ("Your standing allows you {children}.",),
    "acres_may_buy": ("You may buy {acres} of land.",),
    "acres_granted": ("You are granted {acres} of land.",),
    "income": ("You gain an income of Cr{amount:,} a year.",),
    "table": ("This year is played at the table.",),
}
PASSED_OVER = (
    "No promotion comes.",
    "Others are promoted, but not you.",
    "You are passed over for promotion.",
)
CLOSE_CALL = "It is a near thing, but you are not hurt."
NOTHING_MORE = ("Nothing more comes of it.", "The months go by.", "It is a year like many others.")


class Passage(Struct):
    """A year, or what came before, between or after the years."""

    heading: str
    is_combat: bool
    sentences: list[Result]
    dice: list[Result]


def story_of(events: list[Event], life: Life) -> list[Passage]:
    """`events` are the last of the life's log."""
    parts = [list(part) for _, part in groupby(events, lambda event: (event.stage, event.term, event.year))]
    passages = [passage_of(part, life, part is not parts[-1] or not life.question) for part in parts]
    return [each for each, part in zip(passages, parts, strict=True) if each.sentences or was_thrown(part)]


def was_thrown(events: list[Event]) -> bool:
    return any(event.dice for event in events)


def passage_of(events: list[Event], life: Life, is_over: bool) -> Passage:
    first = events[0]
    age = life.character.age - life.character.years + first.year
    headings = {"year": f"Year {first.year}, age {age}", "end of term": f"End of term {first.term}"}
    misses = misses_told(stored_rules(life.rules))
    told = [event for event in events if is_told(event) or (event.code == "missed" and event.label in misses)]
    sentences = []
    for code, run in groupby(told, lambda event: event.code):
        alike = list(run)
        together = {"characteristic": characteristics, "skill": skills}.get(code)
        texts = together(alike) if together else [sentence(event, life) for event in alike]
        sentences += [Result(alike[0].kind, printable(text)) for text in texts]
    if is_over and sentences and sentences[-1].kind in ("posting", "school") and first.stage == "year":
        sentences.append(Result("roll", NOTHING_MORE[first.year % len(NOTHING_MORE)]))
    is_combat = any(event.kind == "combat" for event in events)
    return Passage(
        headings.get(first.stage, first.stage.capitalize()), is_combat, sentences, lines_of(events)
    )


@lru_cache(maxsize=8)
def misses_told(rules: Rules) -> dict[str, tuple[str, ...]]:
    """The missed throws that a player would wonder about, by their labels."""
    tables = rules.tables
    courses = [school.commission for school in tables.schools if school.commission]
    promotions = [each.promotion for branch in tables.branches for each in branch.units.cells]
    return {each.roll.label: PASSED_OVER for each in promotions} | {
        each.throw.roll.label: ("You do not pass, so you will not begin as an officer.",) for each in courses
    }


def is_told(event: Event) -> bool:
    return event.code in (*SENTENCES, "characteristic") or event.kind not in ("roll", "choice")


def sentence(event: Event, life: Life) -> str:
    what, amount = event.what or "", event.amount or 0
    if event.code == "changed":
        cause = "Age tells: your" if event.stage == "end of term" and amount < 0 else "Your"
        return f"{cause} {IN_FULL.get(what, what)} {'rises' if amount > 0 else 'falls'} by {abs(amount)}."
    if event.code == "unhurt" and sum(event.dice) + sum(dm for _, dm in event.dms) - 1 == event.target:
        return CLOSE_CALL
    rules = stored_rules(life.rules)
    forms = misses_told(rules)[event.label] if event.code == "missed" else SENTENCES.get(event.code)
    # An old save's events may lack their `what`.
    if forms is None or (event.what is None and event.amount is None and "{" in forms[0]):
        return f"{event_wording.outcome(event, in_full=True)}."
    return forms[event.year % len(forms)].format(
        what=what,
        amount=amount,
        a=with_article(what),
        name=IN_FULL.get(what, what),
        branch=words_of(rules).branch(what),
        badge=event_wording.badge(what, amount),
        medal=life.character.award_titles.get(what, what),
        children=plural(amount, "child", "children"),
        acres=plural(amount, "acre"),
    )


def characteristics(events: list[Event]) -> list[str]:
    levels = {IN_FULL[event.what or ""]: event.amount or 0 for event in events}
    if len(levels) < len(IN_FULL):
        return [f"Your {name} is {level}." for name, level in levels.items()]
    best, worst = max(levels, key=levels.__getitem__), min(levels, key=levels.__getitem__)
    if levels[best] == levels[worst]:
        return [f"The dice have made you: all {in_words(len(levels))} characteristics are {levels[best]}."]
    return [
        f"The dice have made you. Your best is {best}, at {levels[best]}, "
        f"and your worst is {worst}, at {levels[worst]}. Most people have about 7."
    ]


def skills(events: list[Event]) -> list[str]:
    levels = {event.what or "": event.amount or 0 for event in events}
    new = [name for name, level in levels.items() if level == 1]
    better = [f"level {level} in {name}" for name, level in levels.items() if level != 1]
    return [
        f"You {verb} {listed(what, 'and')}." for verb, what in {"learn": new, "reach": better}.items() if what
    ]
