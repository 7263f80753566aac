"""The web app under other sheets."""

import re

import pytest
from scripts import MARTEL_WORD, renamed_sheet

import muster
from muster.render.rule_tables import topics
from muster.rules.lint import lint_rules

PAGES = [
    "/?from_seed=1",
    "/play",
    "/unit?from_seed=1",
    "/odds?seed=1&lives=500&by=path",
    "/house-rules",
    "/barracks",
]


def test_one_press_puts_a_shipped_sheet_in_force_and_undo_takes_it_back(web):
    web.send("/house-rules/save", toml="options.max_terms = 3")
    action = re.search(r'id="shipped" method="post" action="([^"]*)"', web.get("/rules").text)[1]
    page = web.send(action, base="navy")
    assert "The League Navy sheet is in force" in page.words
    for address in PAGES:
        assert 'role="alert"' not in web.get(address).text, address
    assert web.get("/?seed=1&format=json").json["ruleset"] == "navy"
    undo = re.search(r'action="(/house-rules/undo[^"]*)"', page.text)[1]
    assert "options.max_terms = 3" in web.send(undo).words


@pytest.mark.parametrize("name", ["none", "../marines", ""])
def test_only_shipped_rules_can_be_put_in_force_by_name(web, name):
    assert "No rules" in web.send("/house-rules/use", base=name).words
    assert web.files() == {}


def test_no_page_keeps_an_old_name(web):
    sheet = renamed_sheet()
    web.send("/house-rules/save", toml=sheet)
    tables = [f"/rules?table={name}" for name in topics(lint_rules(sheet.encode(), "").rules)]
    for address in [
        *PAGES,
        *tables,
        "/?want=Wardens&from_seed=1",
        "/odds?want=Hussars&aim=1&lives=500&seed=1",
    ]:
        page = web.get(address)
        assert (page.status_code, 'role="alert"' in page.text) == (200, False), address
        # Martel is still on offer by name, and the Marines have sergeants of their own.
        text = re.sub(
            r'(?s)<form[^>]*id="shipped".*?</form>|<option value="martel".*?</option>|>marines\.[^<]*',
            "",
            page.text.replace("<wbr>", ""),
        )
        assert MARTEL_WORD.findall(text) == [], address


def test_pages_use_the_sheets_word_for_a_person(visit):
    assert "Roll a sailor" in visit(muster.load_rules("navy")).get("/?seed=1").words
    assert "Roll a soldier" in visit().get("/?seed=1").words
