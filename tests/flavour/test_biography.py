"""Each sentence states as data what it claims. Here every claim and blank is worked out again from the record."""

# A table of checks reads best with one on a line.
# ruff: noqa: E501

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

import muster
from muster.english import counted, in_words, ordinal, phrase_kind, times
from muster.flavour.biography import Teller
from muster.generate.marine_roll import MarineSequence
from muster.rules.built_in import built_in
from muster.rules.rulebook import Rules, stored_rules
from muster.rules.tags import claims_in

TOPICS = built_in("biography")["biography"]
SHEETS = ["martel", "navy"]
UPP = ["STR", "DEX", "END", "INT", "EDU", "SOC"]
REASONS = {"how", "event", "doing", "deed", "quote"}


def told(person):
    sentences = Teller(person, person.details).sentences()
    assert " ".join(each.text for each in sentences) == muster.biography(person)
    return sentences


class Record:
    """A life, read without any of the biography's own code."""

    def __init__(self, life):
        self.life, self.character, self.awards = life, life.character, life.character.awards
        self.actions = {action.year: action for action in life.details.actions} if life.details else {}
        self.served = list(range(1, life.character.years + 1))
        self.combat = self.years("combat")
        self.risks = [each.year for each in self.all("chose") if each.what.startswith("risk")]
        self.medal = next((key for key in reversed(self.awards.medals) if self.awards[key]), None)

    def all(self, *codes):
        return [event for event in self.life.log if event.code in codes]

    def years(self, *codes, what=None):
        return [event.year for event in self.all(*codes) if what in (None, event.what)]

    def names(self, *codes, year=None):
        return [event.what for event in self.all(*codes) if year in (None, event.year)]

    def unplayed(self):
        return not self.all("table", "order_kill") and not set(self.names("order_gain")) & set(self.awards)

    def missed_by(self):
        [throw] = self.all("turned_away")
        return throw.target - sum(throw.dice) - sum(amount for _, amount in throw.dms)

    def last_rank_order(self):
        return self.all("order_demote", "order_reduce")[-1].code

    def schooling(self, year):
        [name] = self.names("school", "aide", "attache", year=year)
        return name


# Whether each topic is true of a record, in the years that it speaks of.
# fmt: off
TRUE_TOPICS = {
    "opening": lambda r, years: r.character.rank and years == [0],
    "actions": lambda r, years: years == r.combat,
    "action": lambda r, years: len(years) == 1 and years[0] in r.combat,
    "played actions": lambda r, years: set(years) <= set(r.years("table")) & set(r.actions),
    "peace": lambda r, years: years == r.served and not r.combat and r.unplayed() and not r.awards.wounds,
    "wounds": lambda r, years: years == r.years("wounded") and len(years + r.years("wounded_out")) <= r.awards.wounds,
    "wounds in play": lambda r, years: r.awards.wounds and set(years) <= set(r.years("order_gain", what="wounds")),
    "medal": lambda r, years: years == r.years("medal", what=r.medal)[:1] != [],
    "medal in play": lambda r, years: r.medal,
    "heroics": lambda r, years: years == r.risks,
    "commands": lambda r, years: years == sorted(set(r.combat) & set(r.years("command"))),
    "commission": lambda r, years: years == r.years("commissioned") != [0],
    "climb": lambda r, years: years == list(range(years[0], years[-1] + 1)) and set(years) <= set(r.years("promoted")),
    "high rank": lambda r, years: re.fullmatch(r"O([7-9]|1\d)", r.character.grade) and years[0] in r.years("promoted"),
    "standstill": lambda r, years: years == r.served[max([0, *r.years("promoted", "demoted", "commissioned")]):],
    "demotion": lambda r, years: years == r.years("demoted")[-1:] and r.last_rank_order() == "order_demote",
    "reduction": lambda r, years: years == r.years("demoted")[-1:] and r.last_rank_order() == "order_reduce",
    "transfer": lambda r, years: years == r.years("joined")[1:],
    "refusal": lambda r, years: set(years) <= set(r.years("refused_by_guards")),
    "school": lambda r, years: len(years) == r.character.schools[r.schooling(years[0])],
    "vices": lambda r, years: r.schooling(years[0]) and len(r.names("skill", year=years[0])) >= 2,
    "absence": lambda r, years: len(years) == [each.why for each in r.life.orders].count("missing") and not r.life.fate,
    "kept on": lambda r, years: years == r.years("must_reenlist"),
    "skill": lambda r, years: max(r.character.skills.values()) >= 2,
    "basics": lambda r, years: r.character.rank,
    "killed": lambda r, years: years == r.served and r.years("killed") == years[-1:] and not r.all("order_kill"),
    "killed in play": lambda r, years: r.character.status == "dead" and (r.all("order_kill") or not r.life.log),
    "discharged": lambda r, years: r.all("order_discharge"),
    "dismissed": lambda r, years: r.all("order_dismiss") and not r.character.pension,
    "left": lambda r, years: years == r.served and r.character.status == "veteran" and not r.all("order_dismiss"),
    "serving": lambda r, years: years == r.served and r.character.status in ("serving", "unfinished"),
    "later wounds": lambda r, years: r.character.status in ("veteran", "civilian"),
    "later skill": lambda r, years: r.character.status in ("veteran", "civilian"),
    "fate": lambda r, years: r.life.fate,
    **dict.fromkeys(["youth", "schooling", "never served"], lambda r, years: not r.character.rank),
}
# The value of each claim that is not an event's code or a characteristic.
CLAIMS = {
    "count": lambda r, years: len(years),
    "terms": lambda r, years: r.character.terms,
    "actions": lambda r, years: len(r.combat) if r.unplayed() else None,
    "wounds": lambda r, years: r.awards.wounds,
    "running": lambda r, years: years == list(range(years[0], years[-1] + 1)),
    "unscathed": lambda r, years: not r.awards.wounds and not r.all("killed"),
    "in combat": lambda r, years: years[-1] in r.combat,
    "first action": lambda r, years: years[-1:] == r.combat[:1] and r.unplayed(),
    "after an action": lambda r, years: years[-1] > r.combat[0],
    "took a risk": lambda r, years: years[-1] in r.risks,
    "wounded then": lambda r, years: years == r.years("wounded") and not r.years("order_gain", what="wounds"),
    "selected": lambda r, years: bool(r.all("joined")[-1].dice),
    "tries": lambda r, years: 1 + sum(y < years[-1] for y in r.years("refused_by_guards", what=r.names("joined")[-1])),
    "by choice": lambda r, years: r.character.years in r.years("may_reenlist") and "no" in r.names("chose", year=years[-1]),
    "still serving": lambda r, years: r.character.status in ("serving", "unfinished") and r.life.fate != "missing",
    "unfinished": lambda r, years: r.character.status == "unfinished",
    "missing": lambda r, years: r.life.fate == "missing",
    "killed since": lambda r, years: r.life.fate == "killed",
    "captured": lambda r, years: r.life.fate == "missing" and [e.what for e in r.life.effects if e.code == "missing"][-1] == "captured",
    "turned out": lambda r, years: any(each.what == "dismissed" for each in r.life.effects),
    "paid off": lambda r, years: r.life.fate == "discharged",
    "logged": lambda r, years: bool(r.life.log),
    "missed by": lambda r, years: r.missed_by(),
}
# Whether what fills each blank is true.
BLANKS = {
    "age": lambda r, years, text: text == r.character.age - (r.character.years - years[-1] if years else 0),
    "count": lambda r, years, text: text == len(years),
    "often": lambda r, years, text: text == times(len(years)),
    "years": lambda r, years, text: text == counted(len(years), "year"),
    "nth": lambda r, years, text: text == ordinal(years[-1]),
    "action": lambda r, years, text: text == r.actions[years[-1]].name,
    "first_action": lambda r, years, text: text == r.actions[years[0]].name,
    "place": lambda r, years, text: is_place(r, years[-1], text),
    "where": lambda r, years, text: is_place(r, years[-1], text),
    "first_place": lambda r, years, text: is_place(r, years[0], text),
    "title": lambda r, years, text: text == r.character.rank,
    "rank": lambda r, years, text: text.endswith(r.character.rank),
    "post": lambda r, years, text: text.removeprefix("acting ") in r.life.role and not r.life.left,
    "branch": lambda r, years, text: r.names("joined")[0] in text,
    "old_branch": lambda r, years, text: r.names("joined")[-2] in text,
    "new_branch": lambda r, years, text: any(each in text for each in r.names("joined", "refused_by_guards", year=years[-1])),
    "attempt": lambda r, years, text: text == ordinal(CLAIMS["tries"](r, years)),
    "refusals": lambda r, years, text: all(each in text for each in r.names("refused_by_branch")),
    "schools": lambda r, years, text: set(re.split(" and |, ", text)) == set(r.names("refused_by_college", "refused_by_academy")),
    "one_throw_school": lambda r, years, text: text in r.names("graduated_college", "dropped_out", "refused_by_college"),
    "yearly_school": lambda r, years, text: text in r.names("admitted", "refused_by_academy"),
    "course": lambda r, years, text: [text] == r.names("rotc"),
    "honors_title": lambda r, years, text: text == r.character.honors,
    "school_year": lambda r, years, text: text == ordinal(len(r.all("academy_year")) + 1),
    "school": lambda r, years, text: text.endswith(r.schooling(years[-1])),
    "new_title": lambda r, years, text: text in r.names("promoted", "demoted", "commissioned", year=years[-1]),
    "new_rank": lambda r, years, text: text.split(" ", 1)[1] in r.names("promoted", "demoted", "commissioned", year=years[-1]),
    "old_rank": lambda r, years, text: text.split(" ", 1)[1] in r.names("promoted", "demoted"),
    "medal": lambda r, years, text: text.endswith(r.character.award_titles[r.medal]),
    "more": lambda r, years, text: in_words(r.awards[r.medal] if r.awards[r.medal] > 1 else sum(r.awards.medals.values())) in (text or "one"),
    "wounds": lambda r, years, text: text == r.awards.wounds or r.character.status != "serving",
    "goods": lambda r, years, text: ("pension" in text, "acre" in text) == (bool(r.character.pension), bool(r.character.estate.acres_granted)),
    "keepsake": lambda r, years, text: text.split(" ", 1)[1] in [each.lower() for each in r.life.details.weapons.values()],
    "spent": lambda r, years, text: text.startswith(counted(max(Counter(r.names("posting")).values()), "year")),
}
# fmt: on
# These have tests of their own below, or are the person's name and pronouns.
OTHER_BLANKS = {"name", "service", "gift", "master", "knack", "knacks", "vices", "at_school", *REASONS}


def is_place(record, year, text):
    if year in record.actions:
        return text in (
            f"at {record.actions[year].place}{more}" for more in ("", f" during {record.actions[year].name}")
        )
    [duty] = record.names("posting", "combat", year=year)
    return (
        any(word in text for word in re.findall("[a-z]{3,}", duty.lower())) or record.life.ruleset != "martel"
    )


def holds(claim, value):
    if claim.low is None and claim.high is None:
        return bool(value) != claim.is_denied
    return value is not None and value in range(
        claim.low or 0, (99 if claim.high is None else claim.high) + 1
    )


def first_levels(life):
    return {event.what: event.amount for event in life.log if event.code == "characteristic"}


def check(life, sentences=None):
    sentences, record = sentences or told(life), Record(life)
    assert 3 <= len(sentences) <= 5 and "name" in sentences[0].blanks
    assert not life.character.rank or any({"rank", "title"} & set(each.blanks) for each in sentences)
    for sentence in sentences:
        years, facts = list(sentence.passage.years), sentence.facts
        assert TRUE_TOPICS[sentence.passage.topic](record, years), sentence.text
        for claim in sentence.claims:
            if claim.fact == "reason":
                assert bool(REASONS & set(sentence.blanks)) != claim.is_denied
            elif claim.fact.startswith("at "):
                school = stored_rules(life.rules).document[claim.fact[3:]]
                assert holds(claim, record.names("admitted") == [school["in_text"]])
            elif claim.fact != "learned":
                value = CLAIMS[claim.fact](record, years) if claim.fact in CLAIMS else record.all(claim.fact)
                assert holds(claim, value), (claim, sentence.text)
        for blank in sentence.blanks:
            if blank not in OTHER_BLANKS and not blank.startswith(("the", "who")):
                assert BLANKS[blank](record, years, facts[blank]), (blank, sentence.text)
        if "gift" in sentence.blanks:
            [key] = [key for key, gifts in TOPICS["gift"].items() if facts["gift"] in gifts]
            assert all(holds(claim, first_levels(life)[claim.fact]) for claim in claims_in(key))
        if sentence.passage.topic == "skill" and not life.orders:
            skills = life.character.skills
            assert skills[facts["skill"]] == max(skills.values())
            [key] = [
                key for key, words in TOPICS["praise"].items() if any(w in facts["master"] for w in words)
            ]
            assert holds(claims_in(key)[0], skills[facts["skill"]])
    check_grammar(sentences, life)


def check_grammar(sentences, person):
    assert all(each.text[0].isupper() and each.text.endswith((".", "”")) for each in sentences)
    text = " ".join(each.text for each in sentences).replace(person.name, "X")
    faults = r"[{}#]|None|  | [,.]|,,|\.\.|\b(\w+) \1\b(?<!had had)|\b[Aa] [AEIOaeio]|\b[Aa]n [^AEIOUaeiouh8]| one years"
    agreement = r"\b[Tt]hey (was|is|has|does)\b|\b([Ss]he|[Hh]e) (were|are|have)\b"
    assert not re.search(faults, text) and not re.search(agreement, text), text
    pronouns = person.details.pronouns if person.details else "they/them"
    wrong = {"she/her": "he|him|his", "he/him": "she|her", "they/them": "he|him|his|she|her"}[pronouns]
    assert not re.search(rf"\b({wrong})\b", text, re.I), text


def topics(person):
    return [sentence.passage.topic for sentence in told(person)]


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize(
    ("want", "count", "options"),
    [
        ("any", 1000, {}),
        ("serving", 300, {}),
        ("terms 5+", 300, {}),
        ("officer", 200, {}),
        ("any", 300, {"failed_survival": "discharge", "failed_enlistment": "draft", "basic_training": False}),
        ("any", 300, {"cross_training": "mos", "transfer_offers": "career", "max_terms": 10, "heroics": 3}),
    ],
)
def test_every_claim_is_in_the_record(sheet, want, count, options):
    for life in islice(muster.rolls(want, seed=1, rules=muster.load_rules(sheet, **options)), count):
        check(life)


def test_a_bare_life_is_told_with_they_and_without_named_actions():
    for life in islice(muster.rolls("any", seed=2, details=False), 500):
        check(life)


def test_a_life_with_no_log_is_told_from_its_character_alone():
    for life in islice(muster.rolls("any", seed=7, details=False), 200):
        check(life.replace(log=[]))


def test_every_claim_is_in_the_record_through_a_campaign():
    chance = Random(3)
    changes = [{"killed": True}, {"wounded": True}, {"promote": True}, {"demote": True}, {"missing": True}]
    changes += [{"commission": True}, {"discharge": True}, {"transfer": "guards"}, {"player": True}]
    changes += [{"gain": [gain]} for gain in ("VSM+1", "DSM-1", "wounds-1", "Recon+3", "cash+500")]
    unit, made = muster.unit("platoon", seed=3), 0
    for year in range(8):
        unit = muster.advance(unit, seed=year)
        for change in changes:
            why = chance.choice(["held the bridge", "Ambush at the ford", "at dawn", "Drunk, again", None])
            try:
                unit = muster.edit(unit, chance.choice(unit.members).id, why=why, **change)
                made += 1
            except muster.MusterError:
                continue
        for life in unit.everyone():
            check(life)
    assert made > 70


def test_a_check_fails_on_a_biography_of_another_life():
    one, other = muster.roll("wounded, terms 2", seed=1), muster.roll("terms 2, wounds 0", seed=1)
    with pytest.raises(AssertionError):
        check(other, told(one))


def test_a_knack_is_that_of_a_skill_learned_in_that_year():
    skills, seen = muster.load_rules().document["skills"], 0
    for life in islice(muster.rolls(seed=1), 900):
        for sentence in told(life):
            for blank, key in (("knack", "knack"), ("knacks", "knack"), ("vices", "vice")):
                if blank in sentence.blanks:
                    learned = Record(life).names("skill", year=sentence.passage.years[-1])
                    words = {
                        skills[skill].get("words", {}).get(key)
                        for skill in learned
                        if "words" in skills[skill]
                    }
                    assert set(re.split(" and to | and |, ", sentence.facts[blank])) <= words
                    seen += 1
    assert seen > 20


def test_it_picks_what_a_referee_would():
    for seed in range(5):
        assert "Concordiat Star" in muster.biography(muster.roll("CS", seed=seed))
        assert "the guards" in muster.biography(muster.roll("Guards", seed=seed)).lower()
        text = muster.biography(muster.roll("Demolitions 5, Commando School 3, CS 0, not Guards", seed=seed))
        assert "Demolitions-" in text and "Commando School" in text and not re.search(r"Cr\d", text)


@pytest.mark.parametrize(
    ("why", "kind", "words"),
    [
        ("Ambush at the ford", "event", "the ambush at the ford"),
        ("ambush", "event", "an ambush"),
        ("Battle of Karsk", "event", "the Battle of Karsk"),
        ("A raid on the depot.", "event", "a raid on the depot"),
        ("At Karsk Deep", "how", "at Karsk Deep"),
        ("Holding the bridge", "doing", "holding the bridge"),
        ("Held the ford", "deed", "held the ford"),
        ("Morning patrol", "quote", "Morning patrol."),
        ("Shot by a sniper!", "quote", "Shot by a sniper!"),
        ("At dawn, the guns opened", "quote", "At dawn, the guns opened."),
        ("{who} %s", "quote", "{who} %s."),
    ],
)
def test_a_reason_becomes_part_of_the_sentence(why, kind, words):
    assert phrase_kind(why) == (kind, words)
    soldier = muster.roll("serving, wounds 0, years 2", seed=1)
    for change in ({"wounded": True}, {"killed": True}, {"gain": "CS+1"}):
        [sentence] = [each for each in told(muster.edit(soldier, why=why, **change)) if kind in each.blanks]
        assert words.lower() in sentence.text.lower()


@pytest.mark.parametrize("why", [None, "Striking an officer", "Cowardice"])
@pytest.mark.parametrize(("order", "topic"), [("reduce", "reduction"), ("dismiss", "dismissed")])
def test_a_court_martial_is_told(order, topic, why):
    for life in islice(muster.rolls("serving, E5, years 6", seed=1), 10):
        orders = [muster.Order(6, order, why=why)]
        tried = muster.replay(life.dice, life.choices, years=6, orders=orders)
        assert topic in topics(tried) and (why or "").lower() in muster.biography(tried).lower()
        check(tried)


def test_what_befalls_a_veteran_is_told_after_the_service():
    for life in islice(muster.rolls("veteran, wounds 0, Recon 0", seed=1), 20):
        later = muster.edit(life, gain="Recon+6")
        later = muster.edit(later, wounded=True, why="Ambush at the ford")
        assert topics(later)[-3:] == ["left", "later skill", "later wounds"]
        assert not {"wounds", "wounds in play"} & set(topics(later))
        assert all(each.facts["skill"] != "Recon" for each in told(later) if each.passage.topic == "skill")
        dead = muster.edit(later, killed=True, why="Holding the bridge")
        assert topics(dead)[-3:] == ["left", "later wounds", "fate"]
        assert "while holding the bridge" in muster.biography(dead)


def test_nobody_who_is_away_is_told_of_as_missing():
    unit = muster.edit(muster.unit("team", seed=1), "leader", player=True)
    leader = unit.member("leader").id
    away = muster.advance(muster.edit(unit, leader, away="hospital"), seed=1)
    for campaign in (away, muster.edit(away, leader, returned=True)):
        [person] = [each for each in campaign.everyone() if each.id == leader]
        check(person)
        assert not re.search("missing|no word", muster.biography(person))
    assert "fate" not in topics(muster.edit(muster.marine(seed=1), away="leave"))


def test_a_prisoner_is_told_of_as_one():
    for person in (muster.roll("serving", seed=1), muster.roll(seed=1), muster.marine(seed=1)):
        assert "prisoner" in muster.biography(muster.edit(person, captured=True))


def test_an_outsider_has_no_biography():
    [governor] = muster.add(muster.campaign(), "Governor Ilse Brandt 568A9C Age 54 Admin-3").people
    with pytest.raises(muster.MusterError, match="no career"):
        muster.biography(governor)


def test_heroics_are_told():
    lives = islice(muster.rolls("any", seed=1, rules=muster.load_rules(heroics=3)), 600)
    sentences = [sentence for life in lives for sentence in told(life)]
    assert any(each.passage.topic == "heroics" for each in sentences)
    assert any(claim.fact == "took a risk" for each in sentences for claim in each.claims)


def test_someone_killed_at_the_table_is_not_said_to_have_had_no_war():
    for life in islice(muster.rolls("serving, combat ribbons 0, years 4+", seed=1), 20):
        assert "peace" not in topics(muster.edit(life, killed=True, why="Ambush at the ford"))


def test_no_sentence_of_a_list_comes_twice_while_a_true_one_is_unused():
    used = set()
    for life in islice(muster.rolls(seed=2027), 30):
        teller = Teller(life, life.details)
        for sentence in teller.sentences():
            topic = sentence.passage.topic
            if (topic, teller.chosen[topic]) in used:
                others = teller.true_wordings(topic, sentence.facts)
                assert all((topic, each.place) in used for _, each in others if "gift" not in each.blanks)
            used.add((topic, teller.chosen[topic]))


def test_it_reads_facts_and_not_wording():
    life = muster.roll("terms 5+, wounded", seed=4)
    reworded = life.replace(log=[event.replace(label="x", outcome="y") for event in life.log])
    assert muster.biography(reworded) == muster.biography(life)


def test_other_pronouns_are_used_in_each_form():
    text = " ".join(map(muster.biography, islice(muster.rolls(seed=1, pronouns="xe/xem/xyr"), 40)))
    assert all(f" {form} " in text for form in ("xe", "xem", "xyr"))
    assert not re.search(r"\b(he|she|him|his|her|their|xe were)\b", text)


@pytest.mark.parametrize("name", ["{who} {0}", "ada", "Ada de la Cruz", "%s"])
def test_any_name_is_told_as_typed(name):
    assert name in muster.biography(muster.roll(seed=1, name=name))


def test_a_life_in_progress_can_be_told_at_every_point():
    life = muster.roll("terms 2", seed=6)
    for dice in range(0, len(life.dice), 3):
        for choices in range(len(life.choices) + 1):
            try:
                part = muster.replay(life.dice[:dice], life.choices[:choices])
            except muster.MusterError:
                continue
            check(part)


def test_a_marine_is_told_from_the_attributes_and_never_comically():
    comic = [
        line[:-7] for lists in TOPICS.values() for each in lists.values() for line in each if "#" in line
    ]
    for marine in islice(MarineSequence(seed=1), 400):
        sentences, levels = told(marine), marine.attributes
        assert marine.rank in sentences[0].text and len(sentences) == 3
        check_grammar(sentences, marine)
        numbers = {
            "throw": levels["strength"] * 2,
            "mass": max(40, levels["build"] * 5 + 15),
            "load": (levels["strength"] + levels["build"]) * 2,
        }
        for sentence in sentences[1:]:
            assert all(holds(claim, levels[sentence.passage.topic]) for claim in sentence.claims)
            assert all(sentence.facts[key] == str(numbers[key]) for key in numbers)
            assert not any(
                sentence.text.endswith(line.rpartition("}")[2])
                for line in comic
                if line[-2] != "}" and len(line.rpartition("}")[2]) > 20
            )


def test_a_dead_marine_is_spoken_of_in_the_past():
    sentences = told(muster.edit(muster.edit(muster.marine(seed=1), wounded=True), killed=True))
    assert "wounded once" in sentences[-2].text and sentences[-1].passage.topic == "fate"
    assert " is " not in sentences[0].text


def test_a_unit_has_no_biography():
    with pytest.raises(muster.MusterError, match="one soldier or Marine"):
        muster.biography(muster.unit("team", seed=1))


def test_house_rules_can_reword_a_topic(house):
    rules = house(
        '[biography.opening]\nreplace = true\n"STR 7 or more" = "{name} was strong."\n"not STR 7 or more" = "{name} was not."'
    )
    for life in islice(muster.rolls(seed=1, rules=rules), 30):
        was = "strong" if first_levels(life)["STR"] >= 7 else "not"
        assert muster.biography(life).startswith(f"{life.name} was {was}.")


def test_a_topic_with_no_sentences_is_passed_over(house):
    life = muster.roll("CS", seed=1, rules=house("biography.medal.replace = true"))
    assert "Star" not in muster.biography(life) and life.name in muster.biography(life)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('biography.opnening.any = ["x"]', 'no such topic.*"opening"'),
        ('biography.opening.any = ["{medal}."]', 'opening.any.*no blank "{medal}"'),
        ('biography.opening.any = ["{name.x}."]', "no blank"),
        ('biography.opening.any = ["a } b"]', "no blank"),
        ('biography.opening.any = ["a { b"]', "no blank"),
        ('biography.left."by choise" = ["x"]', 'cannot claim "by choise".*"by choice"'),
        ("biography.left.any = [3]", "one line of text"),
        ('branches.support.words.phrase = "the {nmae}"', "branches.support.words.phrase.*blanks"),
        ('skills.Medical.words.trad = "leech"', '"trade"'),
        ("assignments.raid.words.mishaps = [3]", "one line of text"),
    ],
)
def test_a_mistake_is_named(house, text, message):
    with pytest.raises(muster.MusterError, match=message):
        house(text)


def test_a_trade_that_is_named_for_its_skill_does_not_name_it_twice():
    rules = Rules({"skills": {"Xenology": "The study of aliens."}})
    life = muster.edit(muster.roll("terms 1", seed=1, rules=rules), gain="Xenology+5")
    assert muster.biography(life).count("Xenology") == 1
