import re
from collections import Counter
from itertools import islice

import pytest

import muster
from muster.flavour.details import REMEMBERED, look_apart, shapes_of
from muster.generate.marine_roll import MarineSequence
from muster.generate.roll import RollOptions, RollSequence
from muster.rules.rulebook import plain_section
from muster.rules.tags import known_tags
from muster.wants.want import Want

RULES = muster.load_rules()
LINES = ("look", "manner", "motive", "hook")


def line_lists(rules, marked=False):
    lists = {part: plain_section(rules, "looks")[f"{part}s"] for part in ("build", "feature")}
    lists |= {part: plain_section(rules, f"{part}s") for part in ("manner", "motive", "hook", "callsign")}
    return {
        part: {
            fact: [line if marked else line.removesuffix(" #comic") for line in each]
            for fact, each in by_fact.items()
        }
        for part, by_fact in lists.items()
    }


def rolled(want, count, **arguments):
    return list(islice(muster.rolls(want, seed=1, **arguments), count))


def happened(life, code):
    return any(event.code == code for event in life.log)


def level(life, name):
    return int(life.character.upp[["STR", "DEX", "END", "INT", "EDU", "SOC"].index(name)], 16)


# What must be so of someone who has a line from each list, written apart from the code that decides it.
MEANINGS = {
    "living": lambda life: life.character.status != "dead",
    "small": lambda life: level(life, "STR") <= 3,
    "middling": lambda life: 4 <= level(life, "STR") <= 8,
    "big": lambda life: level(life, "STR") >= 9,
    "quick": lambda life: level(life, "DEX") >= 11,
    "clumsy": lambda life: level(life, "DEX") <= 5,
    "frail": lambda life: level(life, "END") <= 4,
    "tough": lambda life: level(life, "END") >= 10,
    "slow": lambda life: level(life, "INT") <= 4,
    "clever": lambda life: level(life, "INT") >= 11,
    "unschooled": lambda life: level(life, "EDU") <= 4,
    "learned": lambda life: level(life, "EDU") >= 10,
    "low status": lambda life: level(life, "SOC") <= 2,
    "high status": lambda life: level(life, "SOC") >= 10,
    "young": lambda life: life.character.age <= 22,
    "older": lambda life: life.character.age >= 42,
    "served": lambda life: life.character.years,
    "private": lambda life: life.character.grade in ("E1", "E2"),
    "nco": lambda life: re.fullmatch("E([5-9]|10)", life.character.grade),
    "in the ranks": lambda life: life.character.status == "serving" and life.character.grade[0] == "E",
    "officer": lambda life: life.character.grade[0] == "O",
    "general": lambda life: re.fullmatch("O([7-9]|1.)", life.character.grade),
    "combat": lambda life: happened(life, "combat"),
    "no combat": lambda life: life.character.years and not happened(life, "combat"),
    "combat command": lambda life: life.character.awards.command_ribbons,
    "wounded": lambda life: happened(life, "wounded"),
    "often wounded": lambda life: life.character.awards.wounds >= 3,
    "decorated": lambda life: happened(life, "medal"),
    "CS": lambda life: life.character.awards.CS,
    "estate": lambda life: life.character.estate.acres_granted,
    "pension": lambda life: life.character.pension,
    "rich": lambda life: life.character.cash >= 50_000,
    "poor": lambda life: not life.character.cash and not life.character.pension,
    "refused reenlistment": lambda life: happened(life, "refused_reenlistment"),
    "ordered to reenlist": lambda life: happened(life, "must_reenlist"),
    "refused by the Guards": lambda life: (
        happened(life, "refused_by_guards") and life.character.branch != "guards"
    ),
    "refused by the Academy": lambda life: happened(life, "refused_by_academy"),
    "dropped out": lambda life: happened(life, "dropped_out"),
    "ejected": lambda life: happened(life, "ejected"),
    "cheated": lambda life: happened(life, "cheated"),
}


def is_true(fact, life):
    character = life.character
    if fact in MEANINGS:
        return MEANINGS[fact](life)
    if fact.endswith("-2"):
        return character.skills[fact[:-2]] >= 2
    held = [*character.skills, *character.schools, *(f"owns {thing}" for thing in character.possessions)]
    return fact in ("any", character.status, character.branch, *held)


@pytest.fixture(scope="module")
def crowd():
    return rolled("any", 2000) + rolled("serving", 500) + rolled("terms 5+", 500)


def test_every_line_is_from_a_list_that_is_true_of_the_person(crowd):
    lists = line_lists(RULES)
    for life in crowd:
        for part, source in life.details.sources.items():
            assert is_true(source.fact, life), (source.fact, life)
            words = re.sub(r"\{.*", "", lists[part][source.fact][source.line])
            assert words.lower() in getattr(life.details, part, life.details.look).lower()
    assert len({life.details.sources["hook"].fact for life in crowd}) > 50


def test_nothing_in_the_words_contradicts_the_record(crowd):
    for life in crowd:
        details = life.details
        words = f"{details.look} {details.manner}"
        assert level(life, "STR") >= 9 or not re.search("Burly|Brawny|Huge|Powerful|massive", words)
        assert life.character.awards.wounds or not re.search(r"\b(scars?|shrapnel|limp|stitches)\b", words)
        assert life.character.years or not details.callsign
        assert all(getattr(details, line).endswith((".", '."', '?"')) for line in LINES), details
        assert "{" not in "".join(getattr(details, line) for line in LINES)


def test_a_line_names_only_the_action_that_it_is_about(crowd):
    named = 0
    for life in crowd:
        for part, source in life.details.sources.items():
            code = {"wounded": "wounded", "decorated": "medal", "dead": "killed"}.get(source.fact)
            if code and "{place}" in line_lists(RULES)[part][source.fact][source.line]:
                years = [event.year for event in life.log if event.code == code]
                text = getattr(life.details, part, life.details.look)
                assert any(action.place in text for action in life.details.actions if action.year in years)
                named += 1
    assert named > 50


def test_lines_follow_from_neither_name_nor_pronouns():
    def lines(**arguments):
        return [[getattr(life.details, line) for line in LINES] for life in rolled("any", 50, **arguments)]

    assert lines() == lines(pronouns="she") == lines(pronouns="he") == lines(name="Ada")


def test_details_use_none_of_the_dice():
    for bare, full in zip(rolled("any", 30, details=False), rolled("any", 30), strict=True):
        assert bare.details is None
        assert bare == full.replace(details=None)


def test_the_order_of_first_use_makes_no_difference():
    backwards = [life.details for life in reversed(rolled("any", 20))]
    assert [life.details for life in rolled("any", 20)] == backwards[::-1]


@pytest.mark.parametrize("arguments", [{}, {"branch": "guards"}, {"branch": "support"}, {"marines": True}])
def test_no_two_in_a_company_share_a_line_or_half_a_name(arguments):
    members = muster.unit("company", seed=1, **arguments).members
    for line in ("manner", "motive", "hook", "callsign"):
        texts = [text for member in members if (text := getattr(member.details, line))]
        assert len(set(texts)) == len(texts) > 20
    halves = [half for member in members for half in look_apart(member.details.look, RULES)[1:]]
    words = [word for member in members for word in member.name.split()]
    assert len(set(halves)) == len(halves) and len(set(words)) == len(words)


def repeats_in_platoons(members):
    lines = Counter(
        (tuple(member.post.split(".")[:2]), part, source)
        for member in members
        for part, source in member.details.sources.items()
    )
    return [line for line, count in lines.items() if count > 1]


def test_no_platoon_of_a_battalion_repeats_itself_even_with_replacements():
    unit = muster.unit("battalion", seed=2)
    assert repeats_in_platoons(unit.members) == []
    # Someone who is promoted in from another company is still who they were.
    company = {member.id: member.post[0] for member in unit.members}
    later = muster.advance(unit, assignment="raid", seed=1).members
    assert (
        repeats_in_platoons(each for each in later if company.get(each.id, each.post[0]) == each.post[0])
        == []
    )


@pytest.mark.parametrize("want", ["veteran", "any", "serving, officer"])
def test_a_list_repeats_no_line_while_one_that_suits_is_unused(want):
    lists, used = line_lists(RULES), set()
    for life in rolled(want, REMEMBERED):
        for part, source in life.details.sources.items():
            if (part, source.fact, source.line) in used:
                facts = ["dead"] if source.fact == "dead" else ["any", source.fact]
                plain = [
                    (fact, place)
                    for fact in facts
                    for place, line in enumerate(lists[part][fact])
                    if "{" not in line
                ]
                assert all((part, *each) in used for each in plain)
            used.add((part, source.fact, source.line))


@pytest.mark.parametrize("skipped", [3, REMEMBERED - 2, REMEMBERED, REMEMBERED + 7])
def test_part_of_a_list_is_the_same_rolled_by_itself(skipped):
    part = RollSequence(Want("veteran", RULES), RULES, RollOptions(1))
    part.skip(skipped)
    assert list(islice(part.lives, 5)) == rolled("veteran", skipped + 5)[skipped:]


def test_looks_take_every_shape_and_come_apart_again():
    lists, shapes = line_lists(RULES), Counter()
    for life in rolled("veteran", 10 * len(shapes_of(RULES))):
        shape, build, _ = look_apart(life.details.look, RULES)
        source = life.details.sources["build"]
        assert build.lower() == lists["build"][source.fact][source.line].lower()
        shapes[shape] += 1
    assert len(shapes) >= 8 and set(shapes.values()) == {10}


def comic_lines(people):
    lists = line_lists(RULES, marked=True)
    sources = [item for person in people for item in person.details.sources.items()]
    assert not any("#" in getattr(person.details, line) for person in people for line in LINES)
    return sum(lists[part][source.fact][source.line].endswith("#comic") for part, source in sources), sources


def test_a_setting_can_leave_the_comic_lines_out_with_enough_left_for_a_company(house):
    assert comic_lines(rolled("veteran", 30))[0] > 10
    comic, sources = comic_lines(muster.unit("company", seed=1, rules=house("setting.comic = false")).members)
    assert comic == 0 and len(set(sources)) == len(sources) > 500


def test_marines_have_no_comic_lines_unless_the_setting_asks(house):
    comic, sources = comic_lines(list(islice(MarineSequence(seed=1), 140)))
    assert comic == 0 and len(set(sources)) == len(sources)
    assert (
        comic_lines(list(islice(MarineSequence(seed=1, rules=house("setting.comic_marines = true")), 30)))[0]
        > 10
    )


def test_no_line_is_common_among_people_rolled_apart():
    people = [muster.roll(seed=seed).details for seed in range(600)]
    for line in LINES:
        assert Counter(getattr(details, line) for details in people).most_common(1)[0][1] < 18
    assert 0.3 < sum(bool(details.callsign) for details in people) / 600 < 0.5


def test_the_built_in_lines_are_all_different_and_can_all_come_up():
    for part, lists in line_lists(RULES).items():
        lines = [line for each in lists.values() for line in each]
        assert len(set(lines)) == len(lines), part
        assert set(lists) <= known_tags(RULES)
    assert not any(", with " in line for each in line_lists(RULES)["build"].values() for line in each)


def test_names_suit_pronouns(crowd):
    peoples = plain_section(RULES, "names").values()
    kinds = {name: kind for people in peoples for kind in ("she", "he", "any") for name in people[kind]}
    assert len(kinds) >= 300 and len({name for people in peoples for name in people["family"]}) >= 300
    assert (kinds["Aoife"], kinds["Dario"], kinds["Rowan"]) == ("she", "he", "any")
    for life in crowd + rolled("any", 100, pronouns="she") + rolled("any", 100, pronouns="they"):
        assert kinds[life.name.split()[0]] in ("any", life.details.pronouns.split("/")[0])
    assert {life.details.pronouns for life in crowd} == {"she/her", "he/him", "they/them"}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("she", "she/her"),
        ("She / Her / Hers", "she/her"),
        ("male", "he/him"),
        ("non-binary", "they/them"),
        ("she/they", "she/they"),
        ("Xe/xem/xyr", "xe/xem/xyr"),
    ],
)
def test_pronouns_as_people_type_them(typed, read):
    assert muster.roll(seed=1, pronouns=typed).details.pronouns == read


@pytest.mark.parametrize("typed", ["", "xe", "shee", "a/b/{c}", 3])
def test_other_pronouns_are_refused(typed):
    with pytest.raises(muster.MusterError, match="xe/xem/xyr"):
        muster.roll(seed=1, pronouns=typed)


def test_a_typed_name_gets_they_unless_pronouns_are_given():
    assert muster.roll(name="Dario Vitale").details.pronouns == "they/them"
    assert muster.marine(name="Dario Vitale").details.pronouns == "they/them"
    assert muster.roll(name="Dario Vitale", pronouns="she").details.pronouns == "she/her"


def test_soldiers_rolled_apart_share_one_history(crowd):
    history = {}
    for life in crowd + [muster.roll("terms 3", seed=seed) for seed in range(20)]:
        fought = [(event.year, event.what) for event in life.log if event.code == "combat"]
        assert [(action.year, action.kind) for action in life.details.actions] == fought
        for action in life.details.actions:
            assert action.date == 412 - life.character.years + action.year
            assert (
                history.setdefault((action.date, action.kind), action.name + action.place)
                == action.name + action.place
            )
    assert len(set(history.values())) == len(history) > 70


def test_who_fought_together():
    members = muster.unit("platoon", seed=1).members
    there = {}
    for member in members:
        for event in member.log:
            if event.code == "combat":
                there.setdefault((412 - member.character.years + event.year, event.what), []).append(member)
    shared = muster.shared_actions(members)
    assert {(each.date, each.kind): each.people for each in shared} == {
        key: people for key, people in there.items() if len(people) > 1
    }
    assert [each.date for each in shared] == sorted((each.date for each in shared), reverse=True) != []
    with pytest.raises(muster.MusterError, match="list of soldiers"):
        muster.shared_actions("platoon")


def test_each_general_skill_and_weapon_is_named(crowd):
    for life in crowd:
        character, details = life.character, life.details
        assert set(details.specialties) == {"Gun Combat", "Heavy Weapons", "Blade", "Vehicle"} & set(
            character.skills
        )
        assert set(details.weapons) == {"Gun", "Blade"} & set(character.possessions)
        assert details.weapons.get("Gun") in (None, details.specialties.get("Gun Combat"))
        assert bool(details.kit) == (character.status == "serving")


def test_specialties_suit_the_tech_level_and_branch():
    def used(want, tech_level):
        lives = rolled(want, 150, rules=muster.load_rules(tech_level=tech_level))
        return {name for life in lives for name in [*life.details.specialties.values(), *life.details.kit]}

    assert not used("serving", 7) & {
        "Laser Rifle",
        "Laser Carbine",
        "Grav",
        "Plasma Gun",
        "Combat armour",
        "Musket",
    }
    assert {"Musket", "Wagon"} <= used("serving", 3)
    assert "Laser Rifle" in used("Infantry", 12) - used("Support", 12)


def test_a_want_can_ask_for_pronouns_and_a_specialty():
    details = muster.roll("woman, Gun, Gun Combat (slug) 2", seed=1).details
    assert details.pronouns == "she/her"
    assert (details.specialties["Gun Combat"], details.weapons["Gun"]) == ("Slug", "Slug Rifle")


def test_kit_follows_the_post():
    unit = muster.unit("platoon", seed=1)
    gunner, medic, leader = (unit.member(post).details for post in ("1.A.gunner", "medic", "leader"))
    assert gunner.kit[:2] == [gunner.specialties["Gun Combat"], gunner.specialties["Heavy Weapons"]]
    assert "Medical kit" in medic.kit and "Automatic Pistol" in leader.kit and "Combat armour" in leader.kit
    crewman = muster.unit("team", branch="cavalry", seed=1).member("gunner").details
    assert crewman.specialties["Heavy Weapons"] not in crewman.kit
    assert "Smartgun" in muster.unit("team", marines=True, seed=1).member("gunner").details.kit


def test_a_marines_numbers():
    # The game's own example.
    numbers = muster.marine_numbers(muster.marine(strength=18, build=18, details=False))
    assert (numbers.mass, numbers.throwing_range, numbers.load) == (105, 36, 72)
    assert list(numbers.hit_points.values()) == [18, 72, 36, 36, 36, 36]
    assert muster.marine_numbers(muster.marine(build=2)).mass == 40


def test_a_marines_skill_points_are_2d10_times_10_and_size_follows_build():
    many = list(islice(MarineSequence(seed=1), 2000))
    points = [marine.details.skill_points for marine in many]
    assert set(points) == set(range(20, 201, 10))
    assert sum(points) / len(points) == pytest.approx(110, abs=3)
    for marine in many:
        size, both = (
            marine.details.sources["build"].fact,
            [marine.attributes[key] for key in ("strength", "build")],
        )
        assert (size != "big" or min(both) >= 14) and (size != "small" or max(both) <= 8)


def test_a_campaign_gives_no_line_twice_though_its_first_holder_has_gone():
    everyone = muster.advance(muster.unit("platoon", seed=1), years=8, seed=1).everyone()
    sources = [item for person in everyone for item in person.details.sources.items()]
    assert len(everyone) > 60 and len(set(sources)) == len(sources)


def test_printing_people_does_not_change_what_they_are_like():
    lives = list(islice(muster.rolls(seed=1), 3))
    first = muster.export(lives)
    assert muster.export(lives) == first
    assert all(life.details.hook in first for life in lives)


def test_the_dead_keep_their_kit_for_others_to_pick_up():
    platoon = muster.unit("platoon", seed=1)
    gunner = next(each for each in platoon.members if "gunner" in each.post)
    [fallen] = muster.edit(platoon, gunner.post, killed=True).former
    assert fallen.details.kit == gunner.details.kit != []
