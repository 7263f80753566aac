"""Sheets that stand alone: Martel under other names, the guide's small one, and those that Muster ships."""

import json
import pickle
import re
import tomllib
from itertools import islice

import pytest
from scripts import DATA, MARTEL_WORD, ROOT, renamed, renamed_sheet

import muster
from muster.render import art, character_sheet
from muster.rules.built_in import SECTIONS, shipped
from muster.rules.colours import COLOURS
from muster.rules.event_wording import describe
from muster.rules.lint import lint_rules
from muster.rules.rulebook import Rules, plain_section, stored_rules
from muster.rules.sections import FOR_MARINES
from muster.rules.sheet_words import words_of
from muster.wants.grammar import role_fault
from muster.wants.lexicon import Lexicon

SMALL = (ROOT / "examples/rangers.toml").read_text(encoding="utf-8")
RENAMED = renamed_sheet()
# The same, with only the general sections.
BARE = RENAMED[: RENAMED.index("[marines]")]


def read(text):
    return lint_rules(text.encode(), "sheet.toml")


ZORN = read(RENAMED).rules
SHEET_ALONE = read(BARE).rules
OTHERS = {"renamed": ZORN, "bare": SHEET_ALONE, "small": read(SMALL).rules, "navy": muster.load_rules("navy")}


def martel_words(text):
    """An event's code never changes, so it is no word of the sheet's."""
    return {found.lower() for found in MARTEL_WORD.findall(re.sub(r'"code": ?"\w+"', "", text))}


@pytest.mark.parametrize("name", ["lives.jsonl", "orders.jsonl", "options.jsonl"])
def test_the_same_dice_give_the_same_lives_under_other_names(name):
    for line in (DATA / name).read_text(encoding="utf-8").splitlines():
        case = json.loads(renamed(line))
        rules = SHEET_ALONE.with_options(**case["options"])
        life = muster.replay(
            case["dice"], case["choices"], rules, case["upp"], case["years"], "A", case.get("orders", [])
        )
        character = life.character.to_dict()
        assert {key: character[key] for key in case["character"]} == case["character"]


def test_a_seed_gives_the_same_odds_and_plan_under_other_names():
    reports = [
        muster.odds(want, lives=3000, seed=1, aim=True, rules=rules)
        for want, rules in (("Grenadiers", None), ("Hussars", ZORN))
    ]
    assert reports[0].want.hits == reports[1].want.hits > 0
    assert [renamed(step) for step in reports[0].plan.steps] == reports[1].plan.steps
    assert json.loads(renamed(json.dumps(reports[0].ranks))) == reports[1].ranks


@pytest.mark.parametrize("sheet", ["renamed", "bare"])
def test_no_martel_word_appears_in_any_life(sheet):
    rules = OTHERS[sheet]
    lives = [
        life for want in ("any", "serving") for life in islice(muster.rolls(want, seed=1, rules=rules), 150)
    ]
    lives += [muster.roll(want, seed=1, rules=rules) for want in ("Wardens, GLD", "Equerry, Cadre", "Envoy")]
    for format in ("text", "html", "markdown", "csv", "jsonl", "line"):
        assert martel_words(muster.export(lives, format, secrets=True, log=True)) == set(), format
    assert martel_words(muster.export(lives[-1], "foundry")) == set()


def test_every_command_works_under_other_names_and_a_save_needs_no_file(run, tmp_path):
    (tmp_path / "zorn.toml").write_text(RENAMED, encoding="utf-8")
    shown = [
        run(*command, "--rules", "zorn.toml", stdin="1\n" * 12 + "quit\n")
        for command in [
            ["roll", "serving, Dragoons, BRZ", "--seed", 1, "-o", "one.json"],
            ["unit", "platoon", "--seed", 1, "-o", "unit.json"],
            ["odds", "Wardens", "-n", 2000, "--by", "path", "--seed", 1],
            ["plan", "Lyceum, officer"],
            ["play", "--seed", 1],
            ["rules"],
            *(
                ["rules", table]
                for table in ("lyceum", "citadel", "branches", "ranks", "specials", "awards", "units")
            ),
        ]
    ]
    (tmp_path / "zorn.toml").unlink()
    shown += [
        run(*command)
        for command in [
            ["edit", "one.json", "--gain", "GLD"],
            ["advance", "unit.json", "--assignment", "foray", "--seed", 1],
            ["show", "one.json", "--verify", "--log"],
            ["show", "unit.json", "--verify"],
            ["show", "one.json", "-o", "one.pdf"],
        ]
    ]
    text = "".join(done.out + done.err for done in shown)
    assert martel_words(re.sub(r"(?s)These come with Muster.*?\n\n", "", text)) == set()
    assert muster.load(tmp_path / "one.json").character.awards.GLD == 1


@pytest.mark.parametrize("rules", OTHERS.values(), ids=OTHERS)
def test_lives_under_any_sheet_save_verify_and_pickle(rules, tmp_path):
    lives = list(islice(muster.rolls("any", seed=1, rules=rules), 40))
    muster.save(lives, tmp_path / "lives.json")
    assert muster.load(tmp_path / "lives.json") == lives
    assert [muster.verify(life).difference for life in lives] == [None] * 40
    assert {life.ruleset for life in lives} == {rules.tables.heading.key} != {"martel"}
    assert pickle.loads(pickle.dumps(rules)).house == stored_rules(rules.house).house == rules.house


@pytest.mark.parametrize("sheet", ["bare", "small"])
def test_the_general_sections_name_nothing_that_a_sheet_lacks(sheet):
    document = OTHERS[sheet].document_with(SECTIONS)
    # The Marines are the same under any sheet.
    text = json.dumps(
        [{key: part for key, part in document[name].items() if key not in FOR_MARINES} for name in SECTIONS]
    )
    assert martel_words(text) == set()
    assert document["roles"]["medic"] == "Medical"
    assert muster.unit("platoon", seed=1, rules=OTHERS[sheet]).member("medic").character.skills["Medical"]


def test_a_save_names_a_shipped_sheet_and_holds_only_what_differs(house):
    rules = house('base = "navy"\nenlistment.throw = "2+"')
    assert rules.house == {"base": "navy", "version": 1, "enlistment": {"throw": "2+"}}
    assert rules.with_options(max_terms=2).house["base"] == "navy"
    with pytest.raises(muster.MusterError, match="need version 2 of navy, and this Muster has version 1"):
        stored_rules({"base": "navy", "version": 2})


@pytest.mark.parametrize("name", ["gentler", "book4"])
def test_shipped_house_rules_are_stored_as_differences_and_keep_their_paths(name):
    rules = muster.load_rules(name)
    assert "base" not in rules.house
    assert muster.load_rules(ROOT / "examples" / f"{name}.toml").house == rules.house != {}


@pytest.mark.parametrize("name", shipped())
def test_what_is_shipped_passes_its_own_check(name, run):
    assert "may not do" not in run("rules", "--check", name).out


def test_house_rules_may_add_a_medal_and_close_the_schools(house):
    rules = house('sheet.schools = []\nawards.Cross = { title = "Iron Cross", margin = 4 }')
    life = muster.roll("Cross", seed=1, rules=rules)
    assert list(life.character.awards.medals) == ["DSM", "VSM", "Cross", "CS"]
    throws = [event for event in life.log if event.what == "Cross"]
    assert {sum(event.dice) - event.target for event in throws} <= {4, 5}
    assert muster.replay([], [], rules, "777777").question.throw == "Enlistment"
    assert muster.verify(life).difference is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('base = "none"', 'base = "nvy"', 'base: no base "nvy". Did you mean "navy"'),
        ('name = "Frontier Rangers"', "", "sheet.name: this is missing"),
        ('name = "Frontier Rangers"', 'name = "Marines"', "sheet.key: the Marine rank roll has this key"),
        ("[sheet]", '[sheet]\nschools = ["posse"]', "posse: this is missing"),
        ("[sheet]", '[sheet]\nschools = ["ranks"]', "sheet.schools, item 1: this name is taken"),
        ("[enlistment]", "[enlistmnt]", 'enlistmnt: unknown key. Did you mean "enlistment"'),
        ('selection = "auto"', "elite = true", "branches: every branch is elite"),
        (
            'selection = "auto"',
            'selection = 2\nneeds = ["Spur"]',
            "only a branch with elite = true has needs",
        ),
        ('selection = "auto"', 'selection = 2\nladder = "lime"', 'no ladder "lime". Did you mean "line"'),
        ('selection = "auto"', 'selection = 2\npatch = "puce"', 'no colour "puce"'),
        ('selection = "auto"', 'like = "walkers"', "no branch comes before this one"),
        ("commission = true", "hosted = true", "this needs two entry branches"),
        ("commission = true", 'offer = "rider"', 'no branch "rider"'),
        ("commission = true", 'skill_tables = ["staff"]', 'no skill table "staff"'),
        ("margin = 0", 'margin = 0, ribbon = "red, white"', "stripes from the edge to the middle"),
        ("Spur = ", "Age = ", "awards.Age: this word already means something else"),
        ('"Medical", "+1 END"]', '"Medical"]', "found 5 rows, but this column has 6"),
        ('E2 = "Ranger", ', "", "ranks.line.E2: this grade is missing"),
        (
            ', O1 = "Deputy", O2 = "Warden"',
            "",
            "ranks.line.O1: this grade is missing. Every ladder needs it.",
        ),
        ('base = "none"', "", "sheet.toml: base: not given, so the file is read as house rules. For a whole"),
        (
            '"Shooting."',
            "“Shooting.”",
            'straight quotes (") around text. The line is: "Gun Combat" = “Shooting.”',
        ),
        ("Riding = ", "Riding\u00a0= ", "The line is: Riding\\xa0= "),
        (
            "[ranks]",
            '[college]\nadmission = "8+"\n[ranks]',
            "college: a school is a top-level table, whose key",
        ),
        ("[ranks]", '[schools.college]\nname = "College"\n[ranks]', "schools: a school is a top-level table"),
        ('["Red Cord"]', '"Red Cord"', "but this takes a list in square brackets"),
        ('survival = "4+"', 'survival = "8-"', 'a throw such as "7+" or "auto".'),
    ],
)
def test_a_sheets_mistake_is_named(old, new, message):
    assert old in SMALL
    with pytest.raises(muster.MusterError, match=re.escape(message)):
        read(SMALL.replace(old, new))


@pytest.mark.parametrize(
    ("more", "doubt"),
    [
        (
            '[branches.posse]\nlike = "riders"\nelite = true',
            "branches.posse: no special assignment has its offer",
        ),
        ('[ranks.posse]\nE1 = "Kid"\nO1 = "Boss"', 'ranks.posse: no branch has ladder = "posse"'),
        ("[specials.rodeo]\nname = 'Rodeo'\nsoc = 1", "specials.rodeo: no table leads to this"),
    ],
)
def test_what_nobody_reaches_is_doubted(more, doubt):
    assert read(SMALL).doubts == []
    [found] = read(f"{SMALL}\n{more}").doubts
    assert str(found).startswith(doubt)


def test_a_resolution_that_is_left_out_is_one_mistake():
    with pytest.raises(muster.MusterError) as refusal:
        read(re.sub("resolution.patrol.*", "", SMALL))
    assert [problem.path for problem in refusal.value.problems] == ["branches.riders.resolution.patrol"]


# With no DMs the highest total is 12, and the only decoration throw is 9+.
@pytest.mark.parametrize(
    ("old", "new", "places"),
    [
        ('survival = "4+"', 'survival = "12+"', []),
        ('survival = "4+"', 'survival = "13+"', ["branches.riders.resolution.pursuit.survival"]),
        ("combat_ribbons =", 'Star = { title = "Tin Star", margin = 3 }\ncombat_ribbons =', []),
        ("combat_ribbons =", 'Star = { title = "Tin Star", margin = 4 }\ncombat_ribbons =', ["awards.Star"]),
        ("[awards]", '[awards]\nStar = { title = "Tin Star", margin = 0 }', ["awards.Star"]),
        ("[assignments]", '[assignments]\nchase = "Pursuit"', ["assignments.chase", "assignments.pursuit"]),
    ],
)
def test_what_no_throw_gives_is_doubted(old, new, places):
    assert [doubt.path for doubt in read(SMALL.replace(old, new)).doubts] == places


def test_a_branch_with_no_phrase_reads_well_whatever_its_name():
    assert (
        words_of(read(SMALL.replace(".riders]", ".exploration]")).rules).branch("Exploration")
        == "the Exploration branch"
    )
    assert words_of(muster.load_rules()).branch("Guards") == "the Guards"


def places(table, keys=()):
    for key, value in table.items():
        yield (*keys, key)
        if isinstance(value, dict) and not key.isdigit():
            yield from places(value, (*keys, key))


@pytest.mark.parametrize("junk", [None, 3, "x", [], {}, ["x"], {"x": {}}], ids=repr)
def test_any_part_of_a_sheet_may_be_missing_or_wrong_without_a_crash(junk):
    sheet = OTHERS["bare"].house
    refused = 0
    for *parents, last in [keys for keys in places(sheet) if len(keys) < 4 and keys[0] != "skills"][::3]:
        spoilt = table = json.loads(json.dumps(sheet))
        for key in parents:
            table = table[key]
        table.pop(last) if junk is None else table.update({last: junk})
        try:
            muster.odds(lives=20, seed=1, rules=Rules(spoilt))
        except muster.MusterError:
            refused += 1
    assert refused > 20


def test_a_short_ladder_still_fills_the_general_units():
    short = SMALL.replace(' E4 = "Ramrod", E5 = "Trail Boss",', "").replace('"E5"', '"E3"')
    rules = read(short.replace("[skills]", 'people = ["horseman"]\n[skills]')).rules
    assert list(rules.organisations.general) == ["team", "section", "platoon", "company"]
    # E5-E6 moves down by two grades, and the ladder ends at E3.
    wants = {post.key: post.want for post in rules.organisations.general["company"].posts}
    assert wants["quartermaster"] == "E3, years 6-16"
    company = muster.unit("company", seed=1, rules=rules, details=False)
    posts = ("1.1.A.horseman-1", "1.1.A.leader", "1.1.leader")
    assert [company.member(post).character.grade for post in posts] == ["E1", "E2", "E3"]
    assert sum(each.role == "Horseman" for each in company.members) == 3 * 3 * 2 * 3
    assert f"{len(company.members)} horsemen: " in muster.export(company)


@pytest.mark.parametrize("rules", OTHERS.values(), ids=OTHERS)
def test_every_role_on_offer_can_be_read(rules):
    roles = rules.words.roles()
    assert [name for name in roles if role_fault(name, Lexicon(rules.words, roles))] == []


@pytest.mark.parametrize(
    ("house", "footer", "notes"),
    [
        ({"base": "navy"}, "League Navy", ["Sheet: League Navy", "House rules: none"]),
        (
            {"options": {"tech_level": 9}},
            "Options switched",
            ["Option: tech_level = 9  (was 12)", "House rules: none"],
        ),
        (
            {"base": "navy", "enlistment": {"throw": "2+"}},
            "League Navy, house rules",
            ["Sheet: League Navy", 'House rule: enlistment.throw = "2+"'],
        ),
    ],
)
def test_only_house_rules_are_called_so(house, footer, notes):
    life = muster.roll(seed=1, rules=Rules(house))
    assert character_sheet.footer(life, secrets=False) == footer
    told = muster.verify(life).notes[-2:]
    assert [line[: len(note)] for line, note in zip(told, notes, strict=True)] == notes


def test_a_sheet_draws_its_own_insignia_and_wound_badges():
    own = SMALL.replace('E1 = "Hand"', 'E1 = { title = "Hand", insignia = "Ring, bar 2" }')
    own = own.replace('["Red Cord"]', '[{ title = "Red Cord", ribbon = "black 9, red" }]')
    rules = read(own.replace('selection = "auto"', 'selection = "auto"\npatch = "white"')).rules
    life = muster.roll("serving, E1", seed=1, rules=rules)
    insignia = art.drawing(art.insignia_name(life))
    assert (insignia.count("<circle"), insignia.count("h28")) == (1, 2)
    assert COLOURS["brass"] not in insignia[insignia.index("<g") :]
    badges = [art.drawing(art.ribbon_name(life, "wounds", wounds)) for wounds in (1, 3)]
    assert [
        (COLOURS["red"] in each, COLOURS["purple"] in each, each.count("<polygon")) for each in badges
    ] == [
        (True, False, 0),
        (True, False, 2),
    ]
    for wrong in ("anchor", "bar 4, star 3"):
        with pytest.raises(muster.MusterError, match=r"ranks\.line\.E1\.insignia: .*up to 6 devices"):
            read(own.replace("Ring, bar 2", wrong))


def test_a_missing_name_is_one_mistake():
    with pytest.raises(muster.MusterError, match=r"^sheet.toml: sheet.name: this is missing.$"):
        read(SMALL.replace('name = "Frontier Rangers"', ""))


def test_a_limit_counts_only_what_it_limits():
    medals = "".join(f'M{n}x = {{ title = "Medal {n}", margin = {n} }}\n' for n in range(1, 13))
    with pytest.raises(muster.MusterError, match="awards: found 13 entries, but the limit is 12"):
        read(SMALL.replace("combat_ribbons =", medals + "combat_ribbons ="))


def test_posts_that_a_file_gives_to_a_branch_and_its_kin_raise_no_doubt():
    post = 'posts.cook = { role = "Cook", want = "E1" }'
    more = f'[branches.drovers]\nlike = "riders"\n[units.general.team]\n{post}\n[units.riders.team]\n{post}\n'
    assert read(SMALL + more).doubts == []


def test_only_a_plural_branch_takes_the_article():
    told = [describe("refused_by_guards", name, None, None)[1] for name in ("Flight", "Guards")]
    assert told == ["Refused by Flight", "Refused by the Guards"]


def test_sections_that_are_kept_for_one_sheet_never_serve_another():
    # More sheets than are kept, so some must share a place.
    names = [f"Troop {number}" for number in range(17)]
    for name in names * 2:
        rules = Rules(tomllib.loads(SMALL.replace("Frontier Rangers", name)))
        assert plain_section(rules, "setting")["name"] == name
