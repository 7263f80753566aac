"""Choosing what a biography tells. It reads the facts of a record, and `biography.toml` has the sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

from msgspec import Struct

from muster.english import counted, in_words, listed, ordinal, phrase_kind, plural, times, with_article
from muster.flavour.kit import specialties_of, weapon_of
from muster.model.character import CHARACTERISTICS, levels_in
from muster.model.diary import CAPTURED, CASH, DISMISSED
from muster.model.events import Code, Event
from muster.model.life import MISSING, Life
from muster.model.marine import ATTRIBUTES, Marine, marine_numbers
from muster.model.member import is_officer, plain_role
from muster.model.person import Details, Person
from muster.rules.rulebook import Rules
from muster.rules.sheet_words import words_of

HIGH_GRADE = 7
# From this level, a skill is given by name as well.
EXPERT = 4
HIGH_ATTRIBUTE, LOW_ATTRIBUTE = 14, 8
# The referee's reason is told only if it is a short phrase.
LONGEST_REASON = 80

# What fills each blank, and the value of each claim. A sentence cannot use one that is None or absent.
Facts = dict[str, str | int | None]


class Passage(Struct):
    """Something that could be told, about these `years` of service. `weight` is how remarkable it is, up to 10."""

    topic: str
    years: Sequence[int] = ()
    weight: float = 0
    facts: Facts = {}


def about(topic: str, years: Sequence[int] = (), weight: float = 0, /, **facts: str | int | None) -> Passage:
    return Passage(topic, years, weight, facts)


def years_of(events: list[Event]) -> list[int]:
    return [event.year for event in events]


def reason(why: str | None) -> Facts:
    """The referee's words, under the blank that their grammar suits."""
    why = (why or "").strip()
    if not why.strip(". ") or len(why) > LONGEST_REASON:
        return {}
    kind, words = phrase_kind(why)
    return {"reason": True, kind: words}


@cache
def count_facts(count: int, last: int) -> Facts:
    return {"count": count, "often": times(count), "years": counted(count, "year"), "nth": ordinal(last)}


def post_of(person: Person) -> str | None:
    if not person.role or person.left or person.fate:
        return None
    return ("acting " if person.acting else "") + plain_role(person.role)


NOTHING: dict[str, list[Event]] = {code: [] for code in get_args(Code)}


class Story(dict[str, list[Event]]):
    """A life's log, sorted for a biography. `story["medal"]` is the events that have that code, in order."""

    def __init__(self, life: Life, details: Details | None, rules: Rules) -> None:
        self.life, self.character, self.words = life, life.character, words_of(rules)
        self.rules = rules
        self.details = details or Details()
        self.events: dict[str, list[Event]] = defaultdict(list)
        for event in life.log:
            self.events[event.code].append(event)
        # An old save may have no log, or events that Muster does not know. Then only the character is told.
        if "unknown" in self.events:
            self.events.clear()
        self.has_log = bool(self.events)
        super().__init__(NOTHING | self.events)
        self.actions = {action.year: action for action in self.details.actions}
        self.fought = years_of(self["combat"])
        self.risks = [event.year for event in self["chose"] if (event.what or "").startswith("risk_")]
        self.later: dict[str, int] = defaultdict(int)
        for order in life.orders:
            if order.year is None and self.character.status == "veteran":
                self.later[order.what or ""] += order.amount or 0
        # The log does not say what fighting there was at the table, so then no action is called the first or only.
        self.was_in_play = bool(
            self["table"]
            or self["order_kill"]
            or (self["order_gain"] and any(map(self.gains, self.character.awards)))
        )

    def in_order(self, code: str, *others: str) -> list[Event]:
        if any(map(self.get, others)):
            return [event for event in self.life.log if event.code == code or event.code in others]
        return self[code]

    def in_year(self, year: int, *codes: str) -> Event | None:
        for code in codes:
            for event in self[code]:
                if event.year == year:
                    return event
        return None

    def gains(self, what: str) -> list[Event]:
        """The referee's changes to a count during the service, which no throw accounts for."""
        changes = [event for event in self["order_gain"] if event.what == what]
        later = [order for order in self.life.orders if order.year is None and order.what == what]
        return changes[: len(changes) - len(later)] if what in self.later else changes

    def at_the_end(self, counts: dict[str, int]) -> dict[str, int]:
        """Skills or awards as they were when the service ended."""
        left = (
            {key: count - self.later.get(key, 0) for key, count in counts.items()} if self.later else counts
        )
        return {key: count for key, count in left.items() if count > 0}

    def name_in(self, *codes: str) -> str | None:
        for code in codes:
            if self[code]:
                return self[code][0].what
        return None

    def life_facts(self) -> Facts:
        """Those that hold whatever the topic."""
        life, character, words = self.life, self.character, self.words
        facts: Facts = dict.fromkeys(self.events, True)
        first = levels_in(life.upp) if life.upp else [event.amount for event in self["characteristic"]]
        facts |= dict(zip(CHARACTERISTICS, first, strict=False))
        college = (
            self.name_in("graduated_college", "dropped_out", "refused_by_college") or words.one_throw_school
        )
        academy = (
            self.name_in("graduated_academy", "ejected", "cheated", "refused_by_academy")
            or words.yearly_school
        )
        refusing = [event.what or college for event in self["refused_by_college"]]
        refusing += [event.what or academy for event in self["refused_by_academy"]]
        entered = self.name_in("admitted")
        facts |= {f"at {school.key}": school.in_text == entered for school in self.rules.tables.schools}
        refusals = [words.branch(event.what or "") for event in self["refused_by_branch"]]
        answers = [event.what for event in self["chose"] if event.stage == "end of term"]
        return facts | {
            "logged": self.has_log,
            "unfinished": character.status == "unfinished",
            "still serving": character.status in ("serving", "unfinished") and life.fate != "missing",
            "missing": life.fate == "missing",
            "captured": life.fate == "missing" and life.state.absence == CAPTURED,
            "by choice": bool(self.in_year(character.years, "may_reenlist")) and answers[-1:] == ["no"],
            "unscathed": not character.awards["wounds"] and character.status != "dead" and not life.incidents,
            "terms": character.terms,
            "actions": None if self.was_in_play else len(self.fought),
            "one_throw_school": college,
            "yearly_school": academy,
            "course": self.name_in("rotc") or words.course,
            "honors_title": self.name_in("honors"),
            "school_year": ordinal(len(self["academy_year"]) + 1),
            "schools": listed([school for school in refusing if school], "and") or None,
            "refusals": listed(refusals, "and") or None,
            "branch": words.branch(self.name_in("joined") or "") if self["joined"] else None,
            "title": character.rank,
            "rank": character.rank and words.rank(character.rank),
            "post": None if post_of(life) == character.rank else post_of(life),
        }

    def year_facts(self, years: Sequence[int]) -> Facts:
        """Those of a passage's years. A blank for one year is for the last."""
        character = self.character
        if not years:
            return {"count": 0, "age": character.age}
        first, last, count = years[0], years[-1], len(years)
        action = self.actions.get(last)
        place = self.place(last)
        is_apart = count > 1 and self.place(first) != place
        return {
            **count_facts(count, last),
            "age": character.age - character.years + last,
            "place": place,
            "where": f"{place} during {action.name}" if action else place,
            "action": action.name if action else None,
            "first_place": self.place(first) if is_apart else None,
            "first_action": self.actions[first].name if is_apart and first in self.actions else None,
            "running": last - first == count - 1,
            "in combat": last in self.fought,
            "first action": [last] == self.fought[:1] and not self.was_in_play,
            "after an action": last in self.fought[1:],
            "took a risk": last in self.risks,
        }

    def place(self, year: int) -> str | None:
        """As in "at Karsk Deep", or for a year with no named action "in training"."""
        if year in self.actions:
            return f"at {self.actions[year].place}"
        duty = self.in_year(year, "combat", "posting")
        return self.words.during(duty.what or "") if duty else None

    def outline(self) -> tuple[list[Passage], list[Passage], list[Passage]]:
        """What is always told first, what may be told next, and what is always told last."""
        if not self.character.rank:
            throws = self["turned_away"]
            missed = [(each.target or 0) - sum(each.dice) - sum(dm for _, dm in each.dms) for each in throws]
            last = Passage("never served", facts={"missed by": missed[0] if missed else None})
            return [about("youth"), about("schooling")], [], [last, *self.afterwards()]
        topics = (
            self.fighting,
            self.peace,
            self.commands,
            self.ranks,
            self.branches,
            self.schools,
            self.skills,
        )
        middle = [passage for topic in topics for passage in topic()]
        return [about("opening", [0])], middle, [self.ending(), *self.afterwards()]

    def fighting(self) -> Iterator[Passage]:
        """The highest medal and the wounds tell of their own actions, so those are not told twice."""
        told = years_of(self["killed"] + self["wounded_out"]) if not self["order_kill"] else []
        hurt = years_of(self["wounded"])
        if medal := self.medal(hurt):
            yield medal
            told += medal.years if medal.topic == "medal" else []
        # A wound that ended the career is left to the ending.
        wounds = self.at_the_end(self.character.awards).get("wounds", 0) - len(self["wounded_out"])
        given = self.gains("wounds")
        if wounds > 0 and (given or not hurt):
            last = given[-1:] if given and (given[-1].amount or 0) > 0 else []
            why = reason(last[0].why if last else None)
            yield about("wounds in play", years_of(last), 5 + min(wounds, 3), wounds=wounds, **why)
        elif wounds > 0 and not (medal and medal.facts.get("wounded then")):
            yield about("wounds", hurt, 3.5 + min(wounds, 4))
            told += hurt
        untold = [year for year in self.fought if year not in told]
        if len(untold) > 1:
            yield about("actions", self.fought, 3 + min(len(self.fought), 8) / 2)
        elif untold:
            yield about("action", untold, 3.2)
        if played := [year for year in years_of(self["table"]) if year in self.actions]:
            yield about("played actions", played, 5 + len(played))
        if len(self.risks) > 1 or set(self.risks).difference(told):
            yield about("heroics", self.risks, 3.5 + min(len(self.risks), 4))

    def medal(self, hurt: list[int]) -> Passage | None:
        ladder = self.character.awards.medals
        held = self.at_the_end(ladder)
        if not held:
            return None
        key, count = list(held)[-1], sum(held.values())
        more = f", the first of {in_words(held[key])}" if held[key] > 1 else ""
        if count > held[key] == 1:
            more = f", the {'higher' if count == 2 else 'highest'} of {in_words(count)} decorations"
        facts: Facts = {"medal": self.words.medal(self.character.award_titles.get(key, key)), "more": more}
        weight = 6 + 4 * ((list(ladder).index(key) + 1) / len(ladder)) ** 2
        won, given = [event.year for event in self["medal"] if event.what == key][:1], self.gains(key)
        if won and not given:
            facts["wounded then"] = hurt == won and not self.gains("wounds")
            return Passage("medal", won, weight, facts)
        facts |= reason(given[0].why if given and not won and (given[0].amount or 0) > 0 else None)
        return Passage("medal in play", years_of(given[:1]), weight + 1, facts)

    def peace(self) -> Iterator[Passage]:
        character = self.character
        is_unmarked = not (
            self.fought or self.was_in_play or self.life.fate or self.life.incidents or self.later
        )
        if self.has_log and is_unmarked and character.years >= 3 and not character.awards["wounds"]:
            duties = Counter(event.what or "" for event in self["posting"]).most_common(2)
            spent = [
                f"{counted(years, 'year')} {self.words.during(name)}" for name, years in duties if years > 1
            ]
            served = range(1, character.years + 1)
            yield about(
                "peace", served, 1.7 + min(character.years / 4, 3), spent=listed(spent, "and") or None
            )
        missing = [event.year for event in self["order_table"] if event.why == MISSING]
        if missing and not self.life.fate and not self["order_kill"]:
            yield about("absence", missing, 8)

    def commands(self) -> Iterator[Passage]:
        years = [year for year in self.fought if self.in_year(year, "command")]
        if len(years) > 1:
            yield about("commands", years, 2.5 + min(len(years), 8) / 2)

    def ranks(self) -> Iterator[Passage]:
        changes = self.in_order("promoted", "demoted", "commissioned")

        def ranked(topic: str, events: list[Event], weight: float, **facts: str | int | None) -> Passage:
            title = events[-1].what or ""
            return about(
                topic, years_of(events), weight, new_title=title, new_rank=self.words.rank(title), **facts
            )

        for before, made in zip([None, *changes], changes, strict=False):
            if made.code == "commissioned" and made.year:
                order, school = self.in_year(made.year, "order_commission"), self.in_year(made.year, "school")
                yield ranked(
                    "commission",
                    [made],
                    7.5,
                    school=self.words.school(school.what or "") if school and not order else None,
                    old_rank=self.words.rank(before.what or "") if before else None,
                    **reason(order.why if order else None),
                )
        run: list[Event] = []
        best: list[Event] = []
        for event in self["promoted"]:
            run = [*run, event] if run and run[-1].year == event.year - 1 else [event]
            best = max(best, run, key=len)
        if len(best) >= 3:
            yield ranked("climb", best, 0.3 + len(best) * 0.8)
        high = [event for event in self["promoted"] if event.amount == HIGH_GRADE]
        if high and is_officer(self.life) and int((self.character.grade or "")[1:]) >= HIGH_GRADE:
            yield ranked("high rank", high[-1:], 7)
        orders = self.in_order("order_demote", "order_reduce")
        if orders and self["demoted"]:
            topic = "reduction" if orders[-1].code == "order_reduce" else "demotion"
            yield ranked(topic, self["demoted"][-1:], 8.5, **reason(orders[-1].why))
        waited = range(max(years_of(changes), default=0) + 1, self.character.years + 1)
        if self.has_log and len(waited) >= (8 if any(years_of(changes)) else 4):
            yield about("standstill", waited, 1.5 + min(len(waited) / 4, 3))
        if kept := years_of(self["must_reenlist"]):
            yield about("kept on", kept, 1.6 + min(len(kept), 3) * 1.2)

    def branches(self) -> Iterator[Passage]:
        joined, refusals, branch = self["joined"], self["refused_by_guards"], self.words.branch
        if len(joined) > 1:
            old, new = joined[-2:]
            tries = 1 + sum(each.what == new.what and each.year < new.year for each in refusals)
            yield about(
                "transfer",
                years_of(joined[1:]),
                9.5 if new.dice else 6 if self.words.is_elite(new.what or "") else 4,
                old_branch=branch(old.what or ""),
                new_branch=branch(new.what or ""),
                selected=bool(new.dice),
                tries=tries,
                attempt=ordinal(tries),
            )
        refusals = [each for each in refusals if each.what == refusals[-1].what]
        if refusals and all(each.what != refusals[0].what for each in joined):
            new_branch = branch(refusals[0].what or "")
            yield about("refusal", years_of(refusals), 4 + min(len(refusals), 3), new_branch=new_branch)

    def learned(self, year: int, key: str) -> list[str]:
        """The sheet's word under this key for each skill that was new in that year."""
        known = {event.what for event in self["skill"] if event.year < year}
        new = [event.what or "" for event in self["skill"] if event.year == year and event.stage == "year"]
        kept = [
            skill for skill in dict.fromkeys(new) if skill not in known and skill in self.character.skills
        ]
        return [] if self.in_year(year, "order_gain") else self.words.each("skills", kept, key)

    def schools(self) -> Iterator[Passage]:
        attended: dict[str, list[int]] = defaultdict(list)
        for event in self["school"] + self["aide"] + self["attache"]:
            # A commission and a year with another branch are told as what they are.
            if not self.in_year(event.year, "commissioned", "posting", "combat"):
                attended[event.what or event.code.capitalize()].append(event.year)
        passages = []
        for name, years in attended.items():
            during, school = self.words.during(name), self.words.school(name)
            facts: Facts = {"at_school": during, "school": school if during == f"at {school}" else None}
            if len(vices := self.learned(years[0], "vice")) > 1:
                passages.append(
                    about("vices", years[:1], 3 + len(vices), vices=listed(vices, "and"), **facts)
                )
            knack = next(iter(self.learned(years[-1], "knack")), None)
            # Of two that took as long, the one that taught more is told.
            taught = sum(event.year in years for event in self["skill"])
            weight = min(0.3 + 2.6 * len(years), 8.5) + min(taught, 20) / 25
            passages.append(about("school", years, weight, knack=knack, **facts))
        yield from sorted(passages, key=lambda passage: -passage.weight)[:1]

    def mastery(self, topic: str, levels: dict[str, int]) -> Iterator[Passage]:
        # What everyone learns in their first year loses any tie.
        first = next((event.what for event in self["skill"] if event.year == 1), None)
        ranked = sorted(levels, key=lambda skill: (-levels[skill], skill == first))
        best = ranked[0] if ranked else ""
        if (level := levels.get(best, 0)) >= 2:
            high = [f"{skill}-{levels[skill]}" for skill in ranked[:4] if levels[skill] >= EXPERT]
            besides = f"; also {listed(high[1:], 'and')}" if high[1:] else ""
            trade = self.trade(best)
            if high:
                trade += f" ({f'level {level}' if best in trade else high[0]}{besides})"
            yield about(topic, (), min(level * 2 - 1, 9.2), skill=best, level=level, trade=trade)

    def trade(self, skill: str) -> str:
        """As in "medic", "grav pilot" or "shot with a rifle"."""
        specialty = self.details.specialties.get(skill)
        if specialty and (armed := self.words.word("skills", skill, "armed")):
            return f"{armed} {with_article(weapon_of(specialty).lower())}"
        thing = specialties_of(self.rules).tables.get(skill, {}).get(specialty, {})
        return str(thing.get("trade", self.words.trade(skill)))

    def skills(self) -> Iterator[Passage]:
        yield from self.mastery("skill", self.at_the_end(self.character.skills))
        knacks = " and to ".join(self.learned(1, "knack")[:2]) if self["basic_training"] else ""
        yield about("basics", [1][: self.character.years], 2, knacks=knacks or None, learned=bool(knacks))

    def ending(self) -> Passage:
        character, details = self.character, self.details
        years = range(1, character.years + 1)
        for code, topic in ENDING_ORDERS.items():
            if self[code]:
                return Passage(topic, years, facts=reason(self[code][-1].why))
        if character.status == "dead":
            return about("killed" if self.has_log else "killed in play", years)
        if character.status != "veteran":
            return about("serving", years)
        goods = ["a pension"] if character.pension else []
        if acres := character.estate.acres_granted:
            goods.append(f"a grant of {plural(acres, 'acre')}")
        # A name that the user gave keeps its capitals.
        weapons = [
            with_article(name if f"owned {thing}" in details.given else name.lower())
            for thing, name in details.weapons.items()
        ]
        keepsake = weapons[0] if weapons and not goods else None
        return about(
            "left", years, goods=f", with {listed(goods, 'and')}" if goods else "", keepsake=keepsake
        )

    def afterwards(self) -> list[Passage]:
        """What has befallen someone since the service: two things at most."""
        if self.character.status not in ("veteran", "civilian"):
            return []
        if not (self.later or self.life.effects or self.life.incidents or self.life.fate):
            return []
        gains = self.life.state.gains
        levels = Counter(self.character.skills) + Counter(
            {key: gains[key] for key in gains if key not in (CASH, *CHARACTERISTICS)}
        )
        learned = {
            key: level for key, level in levels.items() if self.later.get(key, 0) + gains.get(key, 0) > 0
        }
        passages = list(self.mastery("later skill", learned))
        whys = [each.why for each in self.life.orders if each.year is None and each.what == "wounds"]
        since = [each.why for each in self.life.incidents if each.do == "wound"]
        if (wounds := self.later.get("wounds", 0) + len(since)) > 0:
            passages.append(about("later wounds", wounds=wounds, **reason([*whys, *since][-1])))
        return [*passages, *fate(self.life)][-2:]


ENDING_ORDERS = {
    "order_kill": "killed in play",
    "order_dismiss": "dismissed",
    "order_discharge": "discharged",
}


def fate(person: Person) -> list[Passage]:
    """Nothing is told of someone who is only away."""
    if person.fate not in ("killed", "missing", "discharged"):
        return []
    last = next((each for each in reversed(person.effects) if each.code == person.fate), None)
    facts: Facts = {
        "killed since": person.fate == "killed",
        "missing": person.fate == "missing",
        "captured": person.state.absence == CAPTURED,
        "paid off": person.fate == "discharged",
        "turned out": bool(last and last.what == DISMISSED),
    }
    return [Passage("fate", facts=facts | reason(last.why if last and person.fate == "killed" else None))]


BEFELL = {"wound": "wounded", "promote": "promoted", "demote": "demoted", "missing": "posted missing"}


def marine_facts(marine: Marine) -> Facts:
    numbers = marine_numbers(marine)
    return {
        "title": marine.rank,
        "rank": with_article(marine.rank),
        "post": post_of(marine),
        "gone": marine.fate in ("killed", "discharged", "missing"),
        "leader": marine.column != "enlisted" and not marine.incidents,
        "mass": str(numbers.mass),
        "throw": str(numbers.throwing_range),
        "load": str(numbers.load),
    }


def portrait(marine: Marine) -> list[Passage]:
    """The rank, the best attribute and the worst, and what has befallen them."""
    levels = marine.attributes
    worst, *_, second, best = sorted(ATTRIBUTES, key=levels.__getitem__)
    other = worst if levels[worst] <= LOW_ATTRIBUTE else second if levels[second] >= HIGH_ATTRIBUTE else None
    passages = [
        about("marine"),
        about(best, level=levels[best])
        if levels[best] >= HIGH_ATTRIBUTE
        else about("no gift", attribute=best),
        about(other, level=levels[other]) if other else about("no weakness"),
    ]
    counts = Counter(incident.do for incident in marine.incidents)
    # One who is missing now has that as the last sentence.
    counts["missing"] -= marine.fate == "missing"
    things = [f"{BEFELL[do]} {times(count)}" for do, count in counts.items() if do in BEFELL and count > 0]
    things += ["commissioned from the ranks"] if counts["commission"] else []
    things += ["reduced to the ranks"] if counts["reduce"] else []
    return passages + ([about("incidents", incidents=listed(things, "and"))] if things else []) + fate(marine)
