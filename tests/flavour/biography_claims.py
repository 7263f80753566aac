"""Each claim that a biography can make, as a pattern in its words and a check against the log."""

# A pattern reads best on one line.
# ruff: noqa: E501

import re
from itertools import groupby

from muster.flavour.biography.trades import KNACKS

UNITS = (
    "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
NTHS = (
    "none first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
).split()
VALUES = {"a": 1, "once": 1, "twice": 2, "twenty": 20, "thirty": 30, "forty": 40}
VALUES |= {"twentieth": 20, "thirtieth": 30, "fortieth": 40}
VALUES |= {word: value for words in (UNITS, NTHS) for value, word in enumerate(words)}
NUMBER = (
    rf"\b((?:twenty-|thirty-|forty-)?(?:{'|'.join(sorted(VALUES, key=len, reverse=True))})|\d+)\b(?: times)?"
)
BRANCH = r"the (artillery|cavalry|infantry|support|technical|grenadiers|guards)(?: branch)?"


def value(word):
    return int(word) if word.isdigit() else sum(VALUES[part] for part in word.split("-"))


class Log:
    """The record, read without any of the biography's own code."""

    def __init__(self, life):
        self.life, self.character, self.awards = life, life.character, life.character.awards
        self.start = life.character.age - life.character.years
        self.actions = {action.year: action for action in life.details.actions} if life.details else {}

    def all(self, *codes):
        return [event for event in self.life.log if event.code in codes]

    def count(self, *codes):
        return len(self.all(*codes))

    def years(self, *codes, what=None):
        return [event.year for event in self.all(*codes) if what is None or event.what == what]

    def names(self, *codes):
        return [event.what.lower() for event in self.all(*codes)]

    def ages(self, *codes):
        return [self.start + year for year in self.years(*codes)]

    def runs(self, code):
        """The length of each run of years with such an event."""
        years = sorted(set(self.years(code)))
        return [len(list(run)) for _, run in groupby(enumerate(years), lambda pair: pair[1] - pair[0])]

    def at(self, text, years):
        """Whether every place, action and kind of duty that the text names belongs to one of these years."""
        named = [year for year, action in self.actions.items() if mentions(text, action)]
        duties = {"aboard ship": "Ship's Troops", "in training": "Training", "in a raid": "Raid"}
        duties |= {"internal security": "Internal Security", "in a police action": "Police Action"}
        duties |= {"in a counterinsurgency": "Counterinsurgency"}
        served = [self.years("posting", "combat", what=duties[words]) for words in duties if words in text]
        return bool(years) and set(named) <= set(years) and all(set(each) & set(years) for each in served)

    def medals(self):
        return {
            self.character.award_titles[key].lower(): key
            for key in ("DSM", "VSM", "CS")
            if getattr(self.awards, key)
        }

    def missed_by(self):
        throw = self.all("turned_away")[0]
        return throw.target - sum(throw.dice) - sum(amount for _, amount in throw.dms)

    def first(self, name):
        return next(event.amount for event in self.all("characteristic") if event.what == name)

    def stayed_in_rank(self):
        return self.character.years - max([0, *self.years("promoted", "commissioned", "demoted")])


def mentions(text, action):
    return action.place.lower() in text or action.name.lower() in text


def medal_is_true(log, text, title):
    key = log.medals()[title]
    counts = [getattr(log.awards, each) for each in ("CS", "VSM", "DSM")]
    assert next(each for each in ("CS", "VSM", "DSM") if getattr(log.awards, each)) == key
    assert all(value(n) == getattr(log.awards, key) for n in re.findall(f"the first of {NUMBER}", text))
    assert all(value(n) == sum(counts) for n in re.findall(f"{NUMBER} decorations", text))
    won = log.years("medal", what=key)[:1]
    assert all([value(age) - log.start] == won for age in re.findall(r"^at (\d+), under fire", text))
    assert "under fire" not in text or won[0] in log.years("combat")
    assert "very first action" not in text or won == log.years("combat")[:1]
    assert not re.search("no war|far from any battle", text) or won[0] not in log.years("combat")
    return log.years("order_gain", what=key) or log.at(text, won)


def postings(log, text, count, where):
    name = {"in garrison": "Garrison", "on exercises": "Training", "aboard ship": "Ship's Troops"}[where]
    return count == len(log.years("posting", what=name))


def schooled(log, text, count, doing):
    name = {
        "talking": "Recruiting",
        "behind": "Admin",
        "buying": "Procurement",
        "training": "Protected Forces",
    }
    return count == len(log.years("school", what=name[doing]))


def taught(log, text, school, knack):
    """The skill was first learned in a year at that school."""
    skill = next(skill for skill in KNACKS if KNACKS[skill].lower() == knack)
    return log.years("skill", what=skill)[0] in [
        e.year for e in log.all("school") if e.what.lower() == school
    ]


def skilled(log, text, praise):
    level = ["capable", "first-rate", "formidable", "superb", "extraordinary", "legendary"].index(praise) + 2
    best = max(log.character.skills.values())
    trades = {"shot": ["Gun Combat", "Pistol"], "medic": ["Medical"], "mechanic": ["Mechanical"]}
    trades |= {
        "administrator": ["Admin"],
        "tactician": ["Tactics"],
        "driver": ["Vehicle"],
        "scout": ["Recon"],
    }
    told = [skills for word, skills in trades.items() if re.search(rf"\b{word}\b", text)]
    return min(best, 7) == level and all(best in map(log.character.skills.get, skills) for skills in told)


N, B = NUMBER, BRANCH
# Each pattern's check gets the log, the sentence and the groups, with numbers as numbers.
# fmt: off
OPENINGS = {
    r"(?:at|was) (\d+)": lambda log, t, age: age == log.start,
    B: lambda log, t, name: name in log.names("joined")[:1] + log.names("refused_by_branch"),
    rf"(?:joined|into|with|in|to|for|got|chose|when|of|before|and) {B}(?!.* the (?:art|cav|inf|sup|tec))":
        lambda log, t, name: name == log.names("joined")[0],
    rf"(?:asked for|eye on|turned down by|after) {B}": lambda log, t, name: name in log.names("refused_by_branch"),
}
BEFORE_SERVICE = {
    r"(?:refused by|turned down by|refusal from|applied to|application to|tried|no) (?:both )?college":
        lambda log, t: log.count("refused_by_college"),
    r"(?:refused by|down by|refusal from|applied to|application to|both college and) the academy|academy turned|tried the academy first":
        lambda log, t: log.count("refused_by_academy"),
    r"from the academy (?:as|summa|magna)|left the academy|academy sent|through the academy|academy gave|academy's less|academy did|academy instead":
        lambda log, t: log.count("graduated_academy"),
    r"(valedictorian|summa cum laude|magna cum laude)": lambda log, t, title: [title] == log.names("honors"),
    r"with honors|honors degree|both honors": lambda log, t: log.count("honors"),
    r"without honors|no honors|troubling the honors|less celebrated": lambda log, t: not log.count("honors"),
    r"rotc|drilled|degree in one hand|honors and a commission|commission in .* that way": lambda log, t: log.count("rotc"),
    r"finished college|college degree|had a degree|honors degree|from college with|saw college|came college":
        lambda log, t: log.count("graduated_college"),
    r"no commission|common soldier|the (?:very )?bottom|into the ranks": lambda log, t: 0 not in log.years("commissioned"),
    r"a year at college|year of college|college did not take|college lasted|gave college a year":
        lambda log, t: log.count("dropped_out"),
    rf"(?:thrown out of the academy in|academy was done with .* in|failed the academy's|academy.* and in) \w* ?{N} year":
        lambda log, t, nth: log.count("ejected") and nth == log.count("academy_year") + 1,
    r"cheating|final examination|on the way to a commission": lambda log, t: log.count("cheated"),
    r"draft": lambda log, t: log.count("drafted"),
    r"straight to the recruiting|skipped college|old enough|did not tempt|had one plan":
        lambda log, t: not log.count("admitted", "refused_by_college", "refused_by_academy"),
    r"meant to be a soldier|a mind to join|'s plan": lambda log, t: log.count("turned_away", "cheated"),
    r"narrowest|by a hair|near thing|one more mark|better day|thought about it": lambda log, t: log.missed_by() == 1,
    r"turned \w+ away|recruiters (?:looked|thanked)|failed the army's tests|army did not want|interview was":
        lambda log, t: log.count("turned_away"),
    r"brains|first-rate mind|quicker head|good mind": lambda log, t: log.first("INT") >= 10,
    r"than sense": lambda log, t: log.first("INT") <= 5,
    r"more schooling than|good education|full of books|schooling to match": lambda log, t: log.first("EDU") >= 9,
    r"than schooling|little schooling|hardly any schooling": lambda log, t: log.first("EDU") <= 5,
    r"strong back|shoulders": lambda log, t: log.first("STR") >= 8,
    r"no strength|slight frame|little muscle|barely the strength": lambda log, t: log.first("STR") <= 3,
    r"quick hands|conjuror|reflexes": lambda log, t: log.first("DEX") >= 10,
    r"stamina|never seemed to tire": lambda log, t: log.first("END") >= 9,
    r"no wind": lambda log, t: log.first("END") <= 4,
    r"no connections|no family name": lambda log, t: log.first("SOC") <= 2,
}
SERVICE = {
    r"(concordiat star|\w+ service medal)": medal_is_true,
    r"wound|nearly killed|within an inch|in blood|(?:was|were) hit|surgeons":
        lambda log, t: log.awards.wounds and (log.years("order_gain", what="wounds") or log.at(t, log.years("wounded", "wounded_out"))),
    rf"wounded (once|twice|\w+(?= times))|{N} wounds": lambda log, t, n: n in (log.awards.wounds, log.count("wounded")),
    r"wounded again|twice .* nearly killed|had \w+ twice|collected another": lambda log, t: log.count("wounded") == 2,
    r"no battle to blame|no war to wound|quiet year": lambda log, t: log.years("wounded")[0] not in log.years("combat"),
    r"left a mark|scratch|unhurt": lambda log, t: not log.awards.wounds and not log.count("killed"),
    rf"(?:fought in|found|saw|into|\w+) {N} (?:fights|campaigns|years of combat|of \w+ years were)|(?:fought in|sent \w+ into) {N} actions|went to war {N}|^{N} of \w+ years":
        lambda log, t, n: n == log.count("combat"),
    rf"(?:fought for|^for) {N} years running|{N} (?:unbroken|straight) years": lambda log, t, n: [n] == log.runs("combat"),
    r"(?:starting with|^from|actions, from|running, from) (.*?)(?:,|\.?$| to (?:the|op))":
        lambda log, t, name: name == log.actions[log.years("combat")[0]].name.lower(),
    r"(?:campaigns began|fights for \w+, the first|twice, once) at (.*?)(?:,|\.?$| and once)":
        lambda log, t, place: place == log.actions[log.years("combat")[0]].place.lower(),
    r"(?:and later|and once|second lesson came) at (.*?)\.?$": lambda log, t, place: place == log.actions[log.years("combat")[1]].place.lower(),
    r"first came under fire|first taste|introduced \w+ to combat": lambda log, t: mentions(t, log.actions[log.years("combat")[0]]),
    r"one taste|just once|only the one war": lambda log, t: log.count("combat") == 1 and log.character.status != "serving",
    r"fought .* and later|served through .* and then|second lesson": lambda log, t: log.count("combat") == 2,
    r"under fire again|back into combat": lambda log, t: mentions(t, log.actions[log.years("combat")[1]]),
    rf"{N} year found \w+ under fire|{N} year took|under fire .* {N} year": lambda log, t, nth: log.at(t, [nth]) and nth in log.years("combat"),
    r"never sent|no war came|no war has|yet to see|no fighting|waiting for a war|wars all|never saw combat|peaceful|never a battle|asked \w+ to fight|never got one|by other people":
        lambda log, t: not log.count("combat", "table"),
    rf"{N} years (in garrison|on exercises|aboard ship)": postings,
    rf"command under fire {N}|^{N} it was \w+ job|led troops in {N}":
        lambda log, t, n: n == len(led := sorted({*log.years("command")} & {*log.years("combat")})) and log.at(t, led[-1:]),
    r"\bocs\b": lambda log, t: set(log.years("school", what="OCS")) & set(log.years("commissioned")),
    rf"in \w+ {N} year .*(?:ocs|commissioned)|ocs .* {N} year": lambda log, t, nth: nth in log.years("commissioned"),
    r"(?:got as far as|gave up being an?|went into ocs an?) (.*?) (?:when|for a year|and came)":
        lambda log, t, rank: rank == [e.what.lower() for e in log.all("promoted", "demoted") if e.year < max(log.years("commissioned"))][-1],
    rf"promotion came {N}|{N} promotions in|a stretch of {N} years|up {N} ranks|every year for {N}":
        lambda log, t, n: n <= max(log.runs("promoted")),
    r"(?:and made \w+|to be) an? (.*) at (\d+)": lambda log, t, rank, age: (rank, age) in zip(log.names("promoted"), log.ages("promoted"), strict=True),
    r"generals|general's rank": lambda log, t: log.character.grade[0] == "O" and int(log.character.grade[1:]) >= 7,
    r"never once came|promotion lists|fit to promote|passed \w+ by|never been promoted": lambda log, t: not log.count("promoted"),
    rf"last {N} years|no promotion for {N}": lambda log, t, n: n == log.stayed_in_rank(),
    r"(?:broken|reduced) to ([^(]*?)(?: at \d+|$)": lambda log, t, rank: rank in log.names("demoted"),
    rf"(?:left|exchanged) {B} for {B}|{B} lost \w+ to {B}|by way of {B}.* reached {B}|service in {B} brought a chance at {B}|soldiered on in {B}.* into {B}|{B} could not keep .* joined {B}":
        lambda log, t, old, new: [old, new] == log.names("joined")[-2:],
    rf"changed branch {N}": lambda log, t, n: n == log.count("joined") - 1,
    r"opened the door to|came through commando|after commando": lambda log, t: log.years("school", what="Commando School") and log.character.branch == "grenadiers",
    rf"{N} (?:attempt|try)\b": lambda log, t, nth: nth == log.count("refused_by_guards") + 1 and log.character.branch == "guards",
    r"said no before they said yes|refused at first": lambda log, t: log.count("refused_by_guards") and log.character.branch == "guards",
    r"first time of asking": lambda log, t: not log.count("refused_by_guards") and log.character.branch == "guards",
    r"tried for the guards|guards looked": lambda log, t: log.count("refused_by_guards") and "guards" not in log.names("joined"),
    rf"{N} tours? as an attaché": lambda log, t, n: n == log.count("attache"),
    rf"{N} years? as an aide": lambda log, t, n: n == log.count("aide"),
    r"\b(bribery|forgery|interrogation|theft)\b": lambda log, t, skill: skill.capitalize() in log.character.skills,
    rf"{N} years? (?:the army had \w+ )?(talking|behind(?= a desk)|buying|training(?= to fight))": schooled,
    rf"(?:to|through) (\w+ (?:school|college)) (?:not once but )?{N}": lambda log, t, school, n: n == log.names("school").count(school),
    r"(?:year at|came back from) (\w+ (?:school|college))": lambda log, t, school: school in log.names("school"),
    r"(\w+ (?:school|college)) (?:taught \w+|knowing how) to (.*)": taught,
    rf"^{N}, when a term|order \w+ back {N}|to reenlist {N}": lambda log, t, n: n == log.count("must_reenlist"),
    r"cared to stay|was an order|insist on another": lambda log, t: log.count("must_reenlist"),
    r"\b(capable|first-rate|formidable|superb|extraordinary|legendary)\b": skilled,
    r"basic training taught|first year \w+ learned|instructors had a year": lambda log, t: log.count("basic_training"),
    rf"{N} years? (?:the army had|with) no word": lambda log, t, n: n == [order.why for order in log.life.orders].count("missing"),
    r"on the spot": lambda log, t: log.count("order_commission"),
    r"took the oath": lambda log, t: log.count("joined"),
    r"since been killed": lambda log, t: log.life.fate == "killed",
    r"gone missing": lambda log, t: log.life.fate == "missing",
}
ENDINGS = {
    r"(?:at|of|aged|now|was|were|and) (\d+)\b(?! acre)": lambda log, t, age: age == log.character.age,
    rf"{N} years?\b(?! old| that)": lambda log, t, n: n == log.character.years,
    r"killed|died|\bfell\b|for good|did not come out": lambda log, t: log.character.status == "dead" and log.at(t, log.years("killed")),
    r"first action|never been in combat|first fight|first war": lambda log, t: log.years("combat") == log.years("killed"),
    r"been safe|no battle": lambda log, t: log.years("killed")[0] not in log.years("combat"),
    r"declined to keep|refused reenlistment|no further use|would not renew|shown the door": lambda log, t: log.count("refused_reenlistment"),
    r"regulations said|regulations allowed|term limit": lambda log, t: log.count("term_limit"),
    r"enough|thought not|handed in|sign again|took \w+ discharge|first chance|other ideas|called it a day|decided|own accord|hung up|on offer|life back":
        lambda log, t: [event.what for event in log.all("chose") if event.stage == "end of term"][-1] == "no",
    r"one term|second term|first chance": lambda log, t: log.character.terms == 1,
    r"wound taken|too badly": lambda log, t: log.at(t, log.years("wounded_out")),
    r"discharged": lambda log, t: log.count("order_discharge"),
    r"\b(?:is|are|roster has)\b": lambda log, t: log.character.status == "serving",
    r"missing": lambda log, t: log.life.fate == "missing",
    r"(?:serving as|roster as|post of|has \w+ as) ([^,.]*)": lambda log, t, post: post.removeprefix("acting ") in log.life.role.lower() and not log.life.left,
    r"grant of (\d+)": lambda log, t, acres: acres == log.character.estate.acres_granted,
    r"pension": lambda log, t: log.character.pension,
    r"cr([\d,]+\d)": lambda log, t, cash: int(str(cash).replace(",", "")) == log.character.cash,
    r"without a credit": lambda log, t: not log.character.cash,
    r"to remember it by": lambda log, t: "Gun" in log.character.possessions,
    r"for the wall": lambda log, t: "Blade" in log.character.possessions,
    r"high passage": lambda log, t: "High Passage" in log.character.possessions,
}
# fmt: on
