import muster


def test_the_form_spends_a_members_points_and_a_refusal_keeps_what_was_typed(web):
    squad = muster.unit("squad", marines=True, seed=1)
    key, medic = web.barracks.keep(squad), squad.find("medic")
    address = f"/save/skills?key={key}&who={medic.id}"
    assert f"0 of {medic.details.skill_points} points left" in web.get(address).words
    assert "Spend skill points" in web.get(f"/save?key={key}&who={medic.id}").words
    refused = web.send(address, **{"level-Stealth": "7"})
    assert "Stealth would be 7%" in refused.words and 'value="7"' in refused.text
    assert web.saved(key).find("medic").bought == medic.bought
    web.send(address, **{"level-Stealth": "25%", "choice-Stealth": "Hiding"})
    assert web.saved(key).find("medic").bought == {"Stealth": 25, "Stealth (Hiding)": 10}
    web.send(address, **{"level-Stealth": "10", "rest": "1"})
    assert web.saved(key).find("medic").unspent == 0
    web.send(address, **{"level-Stealth": "lots", "none": "1"})
    assert web.saved(key).find("medic").bought == {}


def test_a_soldier_has_no_points(web):
    assert "Only a Marine" in web.get(f"/save/skills?key={web.barracks.keep(muster.roll(seed=1))}").words
