"""What the app answers as a want is typed. The script's part is in test_browser.py."""

import html
import re

import pytest
from scripts import ROOT

import muster


def typed(web, before, **fields):
    return web.get("/want", query_string={"before": before, **fields})


def test_each_part_is_shown_as_understood_or_not(web):
    answer = typed(web, "cav sgt, would-be spy, 3 terms")
    assert "Cavalry Sergeant terms 3 Not understood: would-be spy" in answer.words
    assert 'data-want="Cavalry, Sergeant, terms 3"' in answer.text


def test_a_word_that_is_half_typed_is_no_mistake_until_it_is_sent(web):
    assert "mistake" not in typed(web, "Cavalry, Serg").text
    sent = web.get("/", query_string={"want": "Cavalry, Serg"})
    assert (sent.status_code, sent.text.count('role="alert"')) == (400, 1)


def test_the_switches_of_the_form_count(web):
    assert "rule out" not in typed(web, "pension").words
    assert "give no pensions" in typed(web, "pension", pension="false").words
    assert typed(web, "pension", tech_level="many").status_code == 200


def test_an_offer_leads_to_a_soldier_with_the_note(web):
    refused = web.get("/", query_string={"want": "a cowardly quartermaster"})
    offer = html.unescape(re.search(r'id="want-offer-1" data-want="([^"]*)"', refused.text)[1])
    sheet = web.get("/", query_string={"want": offer}).text.partition('class="result"')[2]
    assert re.search(r"Notes.{0,80}cowardly", sheet, re.DOTALL)


@pytest.mark.parametrize("text", ["<b>x</b>", 'note: "><b>x</b>', 'named "<b>x</b>"', "\0<b>", "<b>, " * 900])
def test_typed_text_stays_text(web, text):
    for topic in ("", "Rank", "<b>"):
        answer = typed(web, text, topic=topic)
        assert (answer.status_code, "<b>" in answer.text) == (200, False)


def test_a_kept_careers_goal_is_read_under_its_own_rules(web):
    rules = muster.load_rules(ROOT / "examples/drop-troops.toml")
    key = web.barracks.keep(muster.play(seed=12, rules=rules).answer("enlist").life)
    assert f'data-want-box="/want?field=new_goal&amp;key={key}"' in web.get(f"/play?key={key}").text
    assert "Drop Troops" in typed(web, "Drop Tr", field="new_goal", key=key).words
    assert "Drop Troops" not in typed(web, "Drop Tr", field="new_goal").words
