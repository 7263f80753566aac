"""The short cut from a log to JSON must give what msgspec makes of the events."""

import copy
import pickle
from contextlib import suppress
from itertools import islice

import msgspec
import pytest

import muster
from muster.engine import COMPILED
from muster.engine.log import events_with, log_json
from muster.rules.rulebook import Rules

# Words that look like the places where the text is cut, and a DM that counts levels.
AWKWARD = {
    "branches": {"cavalry": {"name": 'Horse ,"label":"dice":[]'}},
    "service": {"decoration_dms": {"per Gun Combat": 1, "INT 8+": 1}},
}


@pytest.mark.parametrize(("want", "house"), [("any", {}), ("SOC 12+", {}), ("any", AWKWARD)])
def test_rolled_logs_are_encoded_as_their_events_are(want, house):
    count = (3000 if want == "any" else 100) // (1 if COMPILED else 50)
    for life in islice(muster.rolls(want, seed=1, rules=Rules(house)), count):
        assert log_json(life._log) == msgspec.json.encode(life.log)


def test_orders_and_an_empty_log_are_too():
    for why in ("one reason", "another"):
        orders = [{"year": 0, "do": "promote", "why": why}]
        life = muster.replay([3, 4], ["enlist", "infantry"], upp="777777", years=0, orders=orders)
        assert log_json(life._log) == msgspec.json.encode(life.log)
    assert log_json(muster.replay([], [], upp="777777")._log) == b"[]"


def test_some_events_are_the_same_before_and_after_the_log_is_read():
    life, codes = muster.roll("DSM, wounded", seed=1), frozenset({"medal", "wounded"})
    unread = events_with(life, codes)
    assert unread == [event for event in life.log if event.code in codes] == events_with(life, codes)
    assert {event.code for event in unread} == codes


def test_no_change_to_one_lifes_log_reaches_another():
    first, second = muster.roll(seed=1), muster.roll(seed=1)
    before = second.to_dict()
    for event in first.log:
        for held in (event.dice, event.dms):
            with suppress(TypeError):
                held.append(6)
            with suppress(TypeError):
                held[:] = []
    assert second.to_dict() == before == muster.roll(seed=1).to_dict()


def test_a_copy_of_a_log_is_plain_lists():
    life = muster.roll(seed=1)
    for again in (copy.deepcopy(life), pickle.loads(pickle.dumps(life))):
        assert again == life
        assert type(again.log[0].dice) is list
