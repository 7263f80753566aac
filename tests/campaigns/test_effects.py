"""Hurts, gains, kit, pay and absences, for a life, a Marine and an outsider alike."""

import pytest

import muster
from muster.rules.rulebook import Rules

LINE = "Captain Bo Lund 4789AB Age 40 Merchant 5 terms Pilot-2, Rifle-1, Streetwise-0, Rifle, Cr100"


def words(campaign):
    return " ".join(muster.tell(campaign.diary[-1]).paragraphs)


@pytest.fixture(scope="module")
def party():
    soldier = muster.roll("serving, Infantry, E3", upp="4789AB", name="Ada Quill", seed=1)
    veteran = muster.roll("pension", name="Old Ben", seed=1)
    return muster.campaign(soldier, veteran, muster.marine(build=10, name="Vee Marr", seed=1), LINE)


@pytest.fixture(scope="module")
def company():
    return muster.unit("platoon", veterans=True, seed=1)


def test_an_outsider_is_the_line_as_it_stands(party):
    bo, now = party.find("Bo"), muster.profile(party.find("Bo"))
    assert (bo.name, bo.character.rank, bo.character.upp, bo.dice) == ("Bo Lund", "Captain", "4789AB", [])
    assert (now.age, now.cash, now.items) == (40, 100, {"Rifle": 1})
    assert now.skills == {"Pilot": 2, "Rifle": 1, "Streetwise": 0}
    assert "Service record" not in muster.export(bo) and "Merchant" in muster.export(bo)
    assert len(muster.add(party, LINE).people) == 4
    with pytest.raises(muster.MusterError, match="no UPP"):
        muster.add(party, "a corrupt quartermaster")


@pytest.mark.parametrize(
    ("who", "place"), [("Ada", "END"), ("Ben", "STR"), ("Bo", "DEX"), ("Vee", "Left arm")]
)
def test_a_hurt_stops_at_0_never_kills_and_heals(party, who, place):
    whole = muster.profile(party.find(who)).points[place].most
    down = muster.edit(party, who, hurt=f"{place.lower()}=99")
    now = muster.profile(down.find(who))
    assert (now.points[place].left, now.is_down, down.fallen()) == (0, True, [])
    assert "stops at 0" in muster.tell(down.diary[-1]).asides[0]
    assert f"down: {place} 0/{whole}" in muster.export(down, roster=True)
    assert down.find(who).with_effects([]) == party.find(who)
    assert muster.profile(muster.edit(down, who, heal=f"{place}=1").find(who)).points[place].left == 1
    for healed in (
        muster.edit(down, who, heal="all"),
        muster.edit(down, who, heal=f"{place}=99"),
        muster.advance(down),
    ):
        assert muster.profile(healed.find(who)).hurts == {}


@pytest.mark.parametrize("who", ["Ada", "Ben", "Bo"])
def test_anyone_gains_loses_and_hands_over_any_skill_or_item(party, who):
    taker = "Ben" if who == "Ada" else "Ada"
    made = muster.edit(party, who, gain=["Cooking+2", "Juggling+0", "Lucky coin x3"])
    now = muster.profile(made.find(who))
    assert (now.skills["Cooking"], now.skills["Juggling"], now.items["Lucky coin"]) == (2, 0, 3)
    assert all(text in muster.export(made.find(who)) for text in ("Cooking-2", "Juggling-0", "Lucky coin x3"))
    made = muster.edit(
        made, who, lose=["Juggling", "lucky coin"], give=["Lucky coin x2", "Cooking"], to=taker
    )
    now, theirs = muster.profile(made.find(who)), muster.profile(made.find(taker))
    assert ({"Cooking", "Juggling", "Lucky coin"} & {*now.skills, *now.items}) == set()
    assert (theirs.items["Lucky coin"], theirs.skills["Cooking"], muster.verify(made).difference) == (
        2,
        2,
        None,
    )
    with pytest.raises(muster.MusterError, match='has no "Lucky coin"'):
        muster.edit(made, who, lose="Lucky coin")


def test_a_marine_gains_and_loses_a_percentage_and_hands_over_an_item(party):
    made = muster.edit(party, "Vee", gain=["Cooking+20", "Lucky coin x3"])
    assert muster.profile(made.find("Vee")).skills["Cooking"] == 20
    made = muster.edit(made, "Vee", lose="Cooking", give="Lucky coin x2", to="Ada")
    now, theirs = muster.profile(made.find("Vee")), muster.profile(made.find("Ada"))
    assert ("Cooking" in now.skills, now.items["Lucky coin"], theirs.items["Lucky coin"]) == (False, 1, 2)


def test_a_marine_can_lose_a_skill_of_their_own_and_a_gain_counts_once(party):
    skill, level = min(party.find("Vee").bought.items(), key=lambda pair: pair[1])
    better = muster.edit(party, "Vee", gain=f"{skill}+5").find("Vee")
    assert [muster.profile(better).skills[skill] for _ in range(2)] == [level + 5] * 2
    assert skill not in muster.profile(muster.edit(party, "Vee", lose=skill).find("Vee")).skills


def test_what_an_order_holds_is_not_counted_again(party):
    made = muster.edit(party, "Ada", gain=["Recon+1", "cash+70"])
    before, after = party.find("Ada"), made.find("Ada")
    assert [after.orders[each.order].what for each in made.diary[-1].happenings] == ["Recon", "cash"]
    assert (after.effects, muster.profile(after).cash) == ((), before.character.cash + 70)


def test_pay_comes_out_of_the_purse(party):
    def money(campaign):
        return campaign.purse + sum(muster.profile(person).cash for person in campaign.everyone())

    rich = muster.edit(party, gain="cash+1,000", why="An advance")
    paid = muster.edit(rich, "all", pay=200)
    assert (paid.purse, money(paid)) == (200, money(party) + 1000)
    assert words(paid).endswith("were paid Cr200 each. Cr800 came out of the purse, which now holds Cr200.")
    assert muster.edit(rich, pay=200).people == paid.people
    assert muster.edit(paid, "Vee", give="Cr150", to="purse").purse == 350
    for who, changes in [(["all"], {"pay": 51}), ([], {"gain": "cash-201"})]:
        with pytest.raises(muster.MusterError, match="holds only Cr200"):
            muster.edit(paid, *who, **changes)
    with pytest.raises(muster.MusterError, match="has only Cr200"):
        muster.edit(paid, "Vee", give="Cr201", to="Ada")


def test_a_characteristic_that_is_lost_is_told_once_and_never_past_its_limit(party):
    ada = party.find("Ada")
    [line] = [
        each for each in muster.export(muster.edit(ada, gain="END-2")).splitlines() if "Referee" in each
    ]
    assert line.count("END") == 1
    for who in ("Ada", "Bo"):
        for gain in ("STR-9", "STR+14"):
            with pytest.raises(muster.MusterError, match="runs from 1 to 15"):
                muster.edit(party, who, gain=gain)


def test_a_fine_is_recorded_as_what_it_took(party):
    fined = muster.edit(muster.edit(party, "Ada", gain="cash+100"), "Ada", gain="cash-500")
    assert (fined.find("Ada").orders[-1].amount, words(fined)[-11:]) == (-100, "lost Cr100.")


def test_nobody_waits_for_word_of_someone_who_is_away(platoon):
    medic = platoon.member("medic")
    away = muster.advance(muster.edit(platoon, "medic", away="in hospital"), assignment="garrison")
    text = muster.export(away) + muster.export(away.find(medic.id))
    assert "in hospital" in text and "no word" not in text and "issing" not in text
    assert away.find(medic.id) not in away.fallen()
    back = muster.edit(away, "medic", returned=True).member("medic")
    assert (back.id, back.character.age) == (medic.id, medic.character.age + 1)


def test_a_prisoner_was_captured(platoon):
    taken = muster.edit(platoon, "medic", captured=True)
    assert "was captured" in words(taken) and "went missing" not in muster.export(taken).lower()
    assert taken.fallen()[0].fate == "missing"


def test_a_court_martial(platoon):
    leader = platoon.member("1.leader")
    assert muster.edit(platoon, leader.id, reduce=True).find(leader.id).character.grade == "E1"
    out = muster.edit(platoon, leader.id, dismiss=True)
    gone = out.find(leader.id)
    assert (gone.character.status, gone.dice[: len(leader.dice)], gone.character.cash) == (
        "veteran",
        leader.dice,
        0,
    )
    assert "was dismissed" in words(out) and gone.details.kit == []
    marines = muster.edit(muster.unit("squad", marines=True, seed=1), "leader", reduce=True)
    assert (marines.diary[-1].happenings[0].what, muster.verify(marines).difference) == ("Private", None)


def test_in_the_field_only_leaders_posts_are_filled_and_from_within(platoon):
    after = muster.edit(platoon, "2.leader", killed=True)
    moved = [each.post for each in after.members if platoon.find(each.id).post != each.post]
    assert len(moved) == 2 and all(
        platoon.find(after.member(post).id).post.startswith("2.") for post in moved
    )
    assert (len(after.everyone()), len(after.vacancies)) == (31, 1)
    assert muster.edit(after, replacements=True).vacancies == muster.advance(after).vacancies == []


def test_replacements_were_not_in_the_battle_that_they_came_after(platoon):
    unit = muster.advance(platoon, 4, "raid")
    for number, entry in enumerate(unit.diary):
        fought = {(each.date, each.action) for each in unit.diary[: number + 1]}
        recruits = [unit.find(each.id) for each in entry.happenings if each.code == "joined"]
        assert recruits
        assert not fought & {
            (action.date, action.name) for each in recruits for action in each.details.actions
        }


def test_a_player_whose_post_another_player_has_comes_back(platoon, ada):
    lost = muster.edit(muster.assign(platoon, "1.A.gunner", ada, player=True), "Ada", missing=True)
    taken = muster.assign(lost, "1.A.gunner", muster.roll("serving, E2", seed=2), player=True)
    back = muster.edit(taken, ada.id, returned=True)
    assert [(person.id, person.fate) for person in back.people] == [(ada.id, None)]
    seated = muster.assign(back, "1.B.gunner", ada.id)
    assert (seated.member("1.B.gunner").id, seated.people, muster.verify(seated).difference) == (
        ada.id,
        [],
        None,
    )


def test_a_return_never_gives_two_members_one_name(platoon):
    name = platoon.member("medic").name
    with pytest.raises(muster.MusterError, match="already named"):
        muster.edit(muster.edit(platoon, "medic", missing=True), "leader", name=name)
    namesake = muster.edit(muster.edit(platoon, "medic", killed=True), "leader", name=name)
    with pytest.raises(muster.MusterError, match="Rename one"):
        muster.edit(namesake, "medic", spared=True)
    assert muster.edit(namesake, "medic", spared=True, name="Doc").member("medic").name == "Doc"


def test_a_death_at_the_table_is_not_told_as_a_quiet_life():
    ada = muster.roll("serving, years 2, ribbons 0, wounds 0", seed=1)
    story = muster.biography(muster.edit(ada, killed=True, why="Ambush at the ford"))
    assert "mbush at the ford" in story and "No war" not in story


def test_someone_killed_after_a_discharge_is_among_the_fallen(platoon):
    medic = platoon.member("medic")
    dead = muster.edit(muster.edit(platoon, "medic", discharge=True), medic.id, killed=True, why="A duel")
    assert [person.id for person in dead.fallen()] == [medic.id]
    assert "Killed later: A duel" in " ".join(muster.export(dead).partition("Roll of the fallen")[2].split())
    with pytest.raises(muster.MusterError, match=f"{medic.name} is dead, and so cannot be promoted"):
        muster.edit(dead, medic.id, promote=True)
    assert muster.edit(dead, medic.id, spared=True).find(medic.id).left.why == "discharged"


@pytest.mark.parametrize(("who", "count"), [("all", 30), ("2", 9), ("2nd Section", 9), ("2.B", 4)])
def test_a_group_is_everyone_present_in_it(platoon, who, count):
    unit = muster.edit(muster.edit(platoon, "leader", name="Callum Wallace"), "medic", away="on leave")
    assert len(muster.edit(unit, who, hurt="END=1").diary[-1].happenings) == count


def test_mercenaries_are_seasoned_carry_kit_and_grow_older(company):
    assert sum(member.character.age >= 26 for member in company.members) >= 25
    assert all(member.details.kit for member in company.members)
    later = muster.advance(muster.edit(company, "2.A.gunner", killed=True), 3)
    leader, before = later.member("leader"), company.member("leader")
    assert (muster.profile(leader).age, leader.character) == (before.character.age + 3, before.character)
    assert f"Age {before.character.age + 3}" in muster.export(leader)
    assert (later.vacancies, muster.verify(later).difference) == ([], None)


def test_among_veterans_any_rank_takes_any_post(company):
    private, officer = company.member("1.A.rifleman-1"), company.member("leader")
    swapped = muster.advance(muster.assign(company, "leader", private.id))
    assert (swapped.member("leader").id, swapped.member("1.A.rifleman-1").id) == (private.id, officer.id)
    assert not any(member.acting for member in swapped.members)
    hired = muster.assign(muster.add(company, LINE), "leader", "Bo Lund")
    assert (hired.member("leader").name, muster.verify(hired).difference) == ("Bo Lund", None)


def test_a_veterans_wound_earns_no_badge_and_is_told_after_the_army(company):
    before, after = (
        company.member("leader"),
        muster.edit(company, "leader", wounded=True, why="Veld").member("leader"),
    )
    assert (after.character.awards, after.orders) == (before.character.awards, [])
    assert "Since then Wounded (Veld)" in " ".join(muster.export(after).split())


def test_irregulars_show_no_army_rank_or_medal(company):
    band = muster.edit(muster.edit(company, "leader", gain="CS"), irregular=True)
    band = muster.edit(muster.edit(band, "1.leader", killed=True), replacements=True).replace(diary=[])
    text = muster.export(band, "markdown", sheets=True)
    assert [word for word in ("Lieutenant", "Concordiat Star", "DSM", "Corporal") if word in text] == []


def test_a_fight_roster_has_points_weapons_and_the_house_rules_statistics():
    rules = Rules({"kit": {"statistics": {"Rifle": "3D, 400 m", "Cloth armour": "-3"}}})
    made = muster.edit(muster.campaign(LINE, rules=rules), "Bo", hurt="END=3", gain="Cloth armour")
    assert "STR 4, DEX 7, END 5/8, Rifle (Rifle-1; 3D, 400 m), Cloth armour (-3)" in muster.export(
        made, fight=True
    )


@pytest.mark.parametrize("assignment", ["raid", "garrison"])
def test_a_thrown_player_neither_dies_nor_leaves(assignment):
    for seed in range(6):
        ada = muster.roll("serving, Infantry, E2, years 3", seed=seed)
        unit = muster.assign(muster.unit("team", seed=seed + 50), "gunner", ada, player=True)
        later = muster.advance(unit, 2, assignment, throw_players=True)
        after = later.find(ada.id)
        assert (after.character.status, after.character.branch, after.left) == ("serving", "infantry", None)
        assert len(after.dice) > len(ada.dice) and [order.do for order in after.orders].count("spare") == 2
        assert muster.verify(later).difference is None


def played_on(person, years):
    return (
        muster.play(resume=muster.for_players(person), years=person.character.years + years).autopilot().life
    )


@pytest.fixture(scope="module")
def table(platoon, ada):
    seated = muster.assign(platoon, "1.A.gunner", ada, player=True)
    return muster.edit(muster.edit(seated, "Ada", note="A spy"), gain="cash+1000")


def test_a_later_copy_updates_someone_and_what_befell_them_meanwhile_stays(table, ada):
    copy = played_on(table.find(ada.id), 1)
    meanwhile = muster.edit(table, "Ada", pay=300, gain=["Medkit", "Recon+1"], hurt="STR=1", why="Pay day")
    joined = muster.add(meanwhile, copy)
    after, now = joined.find(ada.id), muster.profile(joined.find(ada.id))
    assert (after.dice, after.details.notes, after.seed) == (copy.dice, "A spy", ada.seed)
    assert (now.cash, "Medkit" in now.items, list(now.hurts)) == (copy.character.cash + 300, True, ["STR"])
    assert now.skills["Recon"] == copy.character.skills.get("Recon", 0) + 1
    assert (joined.present, after.details.present, joined.purse) == (table.present, table.present, 700)
    assert muster.verify(joined).difference is None
    assert muster.add(joined, copy).find(ada.id) == after
    assert "Pay day" not in muster.export(muster.diary(joined, "Wages", correct=len(meanwhile.diary)), "json")


def test_a_copy_that_has_left_the_service_gives_up_its_post(table, ada):
    copy = muster.play(resume=muster.for_players(table.find(ada.id))).autopilot().life
    joined = muster.add(table, copy)
    assert joined.find(ada.id).left.why in ("killed", "mustered out")
    assert ([each.post for each in joined.vacancies], muster.verify(joined).difference) == (
        ["1.A.gunner"],
        None,
    )


def test_a_copy_that_cannot_be_joined_is_refused_with_the_first_difference(table, ada):
    copy = played_on(table.find(ada.id), 1)
    with pytest.raises(muster.MusterError, match=r"(die|choice) [0-9]+ is . here, but . in the copy"):
        muster.add(muster.advance(table, throw_players=True), copy)
    with pytest.raises(muster.MusterError, match='lacks the order "after year 2, table'):
        muster.add(muster.advance(table), copy)
    with pytest.raises(muster.MusterError, match="earlier one"):
        muster.add(muster.add(table, copy), ada)


def test_a_skill_is_told_as_a_skill_and_an_item_as_an_item(party):
    assert words(muster.edit(party, "Bo", gain="Pilot+1")).endswith("reached level 3 in Pilot.")
    assert words(muster.edit(party, "Bo", gain="Pilot-1")).endswith("fell to level 1 in Pilot.")
    assert words(muster.edit(party, "Bo", lose="Pilot")).endswith("lost all skill in Pilot.")
    assert words(muster.edit(party, "Bo", gain=["Dagger", "Ada's ring"])).endswith(
        "the Dagger and Ada's ring."
    )
    for gain, item in (("Grenades+3", "Grenades"), ("item:Rations+3", "Rations")):
        now = muster.profile(muster.edit(party, "Bo", gain=gain).find("Bo"))
        assert (now.items[item], item in now.skills) == (3, False)
    with pytest.raises(muster.MusterError, match="Cr500"):
        muster.edit(party, "Bo", gain="500")


def test_the_dead_keep_their_kit_for_others_to_take(party):
    kit = muster.profile(party.find("Ada")).items
    dead = muster.edit(party, "Ada", promote=True, killed=True)
    assert kit and muster.profile(dead.find("Ada")).items.keys() >= kit.keys()
    assert words(dead).startswith(party.find("Ada").character.rank + " Ada")
    [rifle] = [item for item in kit if item.endswith(" Rifle")]
    assert rifle in muster.profile(muster.edit(dead, "Ada", give="rifle", to="Bo").find("Bo")).items


def test_someone_is_knocked_down_once_and_recovers_once(party):
    down = muster.edit(party, "Bo", hurt="STR=99999999999999999999")
    worse = muster.edit(down, "Bo", hurt="END=all")
    better = muster.edit(worse, "Bo", heal="END")
    told = [words(each).removeprefix("Captain Bo Lund ") for each in (down, worse, better)]
    assert told == [
        "was knocked down (STR down to 0).",
        "was hurt (END down to 0).",
        "recovered a little (END back to 8).",
    ]


def test_pay_names_its_sum_once_and_whoever_went_without(platoon):
    medic = platoon.member("medic")
    unit = muster.edit(muster.edit(platoon, gain="cash+5000"), "medic", away="in hospital")
    assert words(muster.edit(unit, "leader", pay=100)).endswith("Cr100. The purse now holds Cr4,900.")
    assert muster.tell(muster.edit(unit, pay=10).diary[-1]).asides == [
        f"No pay went to {medic.name}, being missing or away."
    ]
    with pytest.raises(muster.MusterError, match=f"vacant. {medic.name}, who held it, is away"):
        muster.edit(unit, "medic", pay=10)


def test_players_hear_that_a_turncoat_left_but_not_for_whom(platoon):
    medic = platoon.member("medic")
    gone = muster.edit(platoon, "medic", side="Rebels", why="Bribed")
    assert "went over to Rebels" in words(gone) and "left" not in words(gone)
    handout = muster.for_players(gone)
    assert f"{medic.name} left the unit." in words(handout)
    assert "Rebels" not in muster.export(handout, "json") and "Bribed" not in muster.export(handout, "json")


def test_a_slip_in_a_sides_name_is_caught(party):
    war = muster.edit(party, "Bo", side="Rebels")
    for slip in (
        lambda: muster.edit(war, "Rebles", reveal=True),
        lambda: muster.edit(war, "Ada", side="Rebles"),
    ):
        with pytest.raises(muster.MusterError, match='Did you mean "Rebels"'):
            slip()
    assert muster.edit(war, "Ada", side="side:Rebles").find("Ada").side == "Rebles"


def test_someone_who_was_added_is_seated_from_their_own_save_with_a_word_on_their_skills(platoon, ada):
    assert "Medical" not in ada.character.skills
    seated = muster.assign(muster.add(platoon, ada), "medic", ada)
    assert (seated.member("medic").id, seated.people) == (ada.id, [])
    assert "lacks the skills of a Medic" in muster.tell(seated.diary[-1]).asides[0]


@pytest.mark.parametrize("with_a_unit", [True, False])
def test_a_players_own_year_is_told_under_the_campaigns(platoon, ada, with_a_unit):
    war = muster.add(muster.campaign(*[platoon] * with_a_unit), ada, player=True)
    [_, year] = muster.recap(muster.advance(war, assignment="raid"))
    assert year.heading.startswith("Year 1, ") and "Ada Quillfeather went into" in year.paragraphs[-1]


def test_control_characters_become_plain_text(party):
    war = muster.add(muster.edit(party, "Ada", name="A\x1b[2Jda"), "Sir\x07 Odo 777777 Age 30 Rope\x1b[1m")
    saved = muster.export(muster.diary(war, night="One\x1b[2J", date="\x07"), "json", secrets=True)
    assert "\\u001b" not in saved and "\\u0007" not in saved


def test_a_years_report_lists_who_is_away_and_names_no_hidden_prisoner(platoon):
    war = muster.edit(muster.add(muster.campaign(platoon), LINE, side="Rebels"), "Bo", captured=True)
    war = muster.advance(muster.edit(war, "medic", away="in hospital"), assignment="raid")
    before, year = muster.recap(war)
    assert before.heading == "Before the first night"
    assert dict(year.table)["Still away"] == f"{platoon.member('medic').name} (in hospital)"
    assert "Lund" not in str(year)


def test_a_player_keeps_their_battles_and_look_under_another_calendar(platoon):
    hero = muster.roll("serving, Infantry, E2, combat ribbons >= 2", seed=1)
    later = muster.advance(platoon)
    for war in (muster.add(later, hero, player=True), muster.assign(later, "1.A.gunner", hero, player=True)):
        was, now = hero.details, war.find(hero.id).details
        assert [(each.name, each.date + 1) for each in was.actions] == [
            (each.name, each.date) for each in now.actions
        ]
        assert was.actions and now.look == was.look


@pytest.mark.parametrize("who", ["Bo", "Vee"])
def test_a_wound_is_no_item_for_someone_without_awards(party, who):
    assert muster.edit(party, who, gain="wound").find(who).state.wounds == 1
