"""Opening saves of formats 1 and 2. No other code knows of them.

Format 1, whose events were only words, becomes format 2 as plain JSON. Whatever has the wrong shape is left alone,
for the reader to complain of. Format 2 fits today's types, and is brought up to date once it is read.
"""

import re
from functools import lru_cache
from typing import Any

from muster.model.campaign import Campaign, Unit
from muster.model.diary import Effect
from muster.model.document import Saved
from muster.model.events import Code
from muster.model.life import Life
from muster.model.member import Member, status_of
from muster.model.person import INCIDENTS, id_from
from muster.model.record import FORMAT

Plain = dict[str, Any]

# Format 1 wrote no longer label and outcome.
MOST_CHARACTERS = 250

# Format 1's words as it released them. They must never follow a change to today's wording.
PHRASES: dict[str, dict[str, Code]] = {
    "roll": {
        "": "rolled",
        "Made": "made",
        "Missed": "missed",
        "Admitted": "admitted",
        "Refused": "refused_by_branch",
        "Unit duty": "unit_duty",
        "Special duty": "special_duty",
        "Unhurt": "unhurt",
        "May reenlist": "may_reenlist",
    },
    "milestone": {
        "Refused by college": "refused_by_college",
        "Refused by the Academy": "refused_by_academy",
        "Dropped out of college": "dropped_out",
        "Graduated from college": "graduated_college",
        "Commissioned through ROTC": "rotc",
        "Ejected from the Academy": "ejected",
        "Caught cheating: expelled, and the Academy's skills are lost": "cheated",
        "Graduated from the Academy": "graduated_academy",
        "Enlisted": "enlisted",
        "Drafted": "drafted",
        "Turned away by the army": "turned_away",
        "Refused by every branch": "refused_by_all",
        "Refused reenlistment": "refused_reenlistment",
        "Ordered to reenlist": "must_reenlist",
        "Retired at the term limit": "term_limit",
    },
    "duty": {"Command": "command", "Staff": "staff"},
    "school": {"Basic Training": "basic_training", "Aide": "aide", "Attache": "attache"},
    "death": {"Killed": "killed"},
}
NAME = r"(?P<what>.+?)"
NUMBER = r"(?P<amount>[+-]?[0-9][0-9,]{0,20})"
BADGE = rf"{NAME}(?: with {NUMBER} palms?)?"
# By kind: a pattern for the label, one for the outcome, and the code. The first to match holds.
PATTERNS: dict[str, list[tuple[str, str, Code]]] = {
    "roll": [
        ("Academy year", NAME, "academy_year"),
        ("Academy honors", NAME, "no_honors"),
        ("Special assignment", NAME, "aide_or_attache"),
        ("STR|DEX|END|INT|EDU|SOC", f"{NAME} {NUMBER}", "characteristic"),
        (".*", f"(?P<what>[A-Z]{{3}}) stays at {NUMBER}", "unchanged"),
        ("Benefit", NAME, "already_owned"),
        (".*, number of dice", f"{NUMBER}D", "number_of_dice"),
        ("Children allowed.*", f"{NUMBER} children", "children"),
        ("Acres to buy.*", f"{NUMBER} acres", "acres_may_buy"),
        ("Acres granted.*", f"{NUMBER} acres", "acres_granted"),
        ("Income.*", f"Cr{NUMBER} a year", "income"),
        (r"Intelligence \+ Charisma", f"{NUMBER}, over {NAME}", "over_threshold"),
        (r"Intelligence \+ Charisma", f"{NUMBER}, not over {NAME}", "within_threshold"),
        ("Officer, d10", "Officer", "officer_column"),
        ("Officer, d10", "NCO", "nco_column"),
        ("Rank, d10", NAME, "marine_rank"),
    ],
    "milestone": [
        ("College honors|Academy honors", NAME, "honors"),
        (".*", f"Joined {NAME}", "joined"),
        (".*", f"Refused by the {NAME}", "refused_by_guards"),
        # Honors that a house rule makes automatic have no throw.
        ("", NAME, "honors"),
    ],
    "duty": [("", NAME, "hosted")],
    "school": [(".*", NAME, "school")],
    "posting": [(".*", NAME, "posting")],
    "combat": [(".*", NAME, "combat")],
    "wound": [
        (".*", f"Wounded: {BADGE}", "wounded"),
        (".*", f"Wounded and discharged: {BADGE}", "wounded_out"),
    ],
    "medal": [(".*", "(?P<what>DSM|VSM|CS)", "medal")],
    "promotion": [(".*", NAME, "promoted")],
    "skill": [(".*", "(?P<what>.+)-(?P<amount>[0-9]{1,9})", "skill")],
    "change": [(".*", f"{NUMBER} (?P<what>[A-Z]{{3}})", "changed")],
    "benefit": [("Cash", f"Cr{NUMBER}", "cash"), ("Benefit|", NAME, "possession")],
}
RECORD = ("kind", "format", "version", "name", "seed", "rules")
PERSON = (*RECORD, "origin", "post", "role", "reports_to", "dice", "log")
# A user's own key in a format-1 save may have a name that format 2 gives a meaning.
KEYS = {
    "life": (*PERSON, "character", "upp", "years", "choices", "question", "search", "play"),
    "marine": (*PERSON, "rank", "column", "seniority", "attributes"),
    "unit": (*RECORD, "size", "branch", "experience", "replacements", "organisation", "members"),
    "element": ("designation", "leader", "wants"),
    "search": ("want", "lives", "died", "turned_away"),
    "event": ("stage", "term", "year", "label", "dice", "dms", "target", "kind", "outcome"),
}


def migrate(record: object, unknown: list[str], path: str = "") -> None:
    """Turn a format-1 record into format 2, in place. The paths of any keys that it drops go in `unknown`."""
    if isinstance(record, dict) and record.get("format") == 2:
        drop_later_keys(record, unknown, path)
    if not isinstance(record, dict) or record.get("format") != 1:
        return
    kind = record.get("kind")
    if kind not in ("life", "marine", "unit"):
        return
    keep_known(record, kind, unknown, path)
    record.setdefault("version", "0.1.0")
    marines = kind == "marine" or (kind == "unit" and record.get("branch") is None)
    record.update(format=2, ruleset="marines" if marines else "martel")
    if kind == "unit":
        for index, element in parts(record, "organisation"):
            keep_known(element, "element", unknown, f"{path}organisation[{index}].")
        for index, member in parts(record, "members"):
            migrate(member, unknown, f"{path}members[{index}].")
        return
    record["id"] = id_from(*(record.get(key) for key in ("seed", "name", "upp", "dice", "choices")))
    for index, event in parts(record, "log"):
        keep_known(event, "event", unknown, f"{path}log[{index}].")
        event.update(facts_in(str(event.get("kind")), str(event.get("label")), str(event.get("outcome"))))
    if kind == "life":
        migrate_life(record, unknown, path)


def migrate_life(life: Plain, unknown: list[str], path: str) -> None:
    if isinstance(life.get("search"), dict):
        keep_known(life["search"], "search", unknown, f"{path}search.")
        life["search"]["years"] = life.get("years")
    # A rolled life did not say which of its seed's lives it was.
    if life.get("origin") in ("played", "played with own dice"):
        life["draws"] = [{"start": 0, "own": life["origin"] != "played"}]
    choices = iter(life["choices"] if isinstance(life.get("choices"), list) else [])
    grade = 1
    before: Plain = {}
    for _, event in parts(life, "log"):
        if event["code"] == "chose":
            event["what"] = next(choices, None)
        elif event["code"] == "promoted":
            # OCS ends with an MOS roll, which a promotion never follows.
            after_ocs = str(before.get("label")).endswith(" MOS")
            commissioned = after_ocs or event.get("stage") == "before service"
            grade = 1 if commissioned else grade + 1
            event.update(code="commissioned" if commissioned else "promoted", amount=grade)
        before = event


def parts(record: Plain, key: str) -> list[tuple[int, Plain]]:
    items = record[key] if isinstance(record.get(key), list) else []
    return [(index, item) for index, item in enumerate(items) if isinstance(item, dict)]


def keep_known(part: Plain, kind: str, unknown: list[str], path: str) -> None:
    for key in [key for key in part if key not in KEYS[kind]]:
        unknown.append(path + key)
        del part[key]


@lru_cache(maxsize=4096)
def facts_in(kind: str, label: str, outcome: str) -> Plain:
    if kind == "choice":
        return {"code": "chose"}
    if outcome in PHRASES.get(kind, ()):
        return {"code": PHRASES[kind][outcome]}
    patterns = PATTERNS.get(kind, []) if len(label) + len(outcome) <= MOST_CHARACTERS else []
    for its_label, its_outcome, code in patterns:
        if re.fullmatch(its_label, label) and (match := re.fullmatch(its_outcome, outcome)):
            found: Plain = match.groupdict()
            if "amount" in found:
                found["amount"] = int((found["amount"] or "0").replace(",", ""))
            return found | {"code": code}
    return {"code": "unknown"}


# A user's own key in a format-2 save may have one of these names.
LATER_KEYS = (
    "side", "irregular", "effects", "purse", "notes", "revealed", "open_to_players", "other_rules", "units", "people",
    "fight",
)  # fmt: skip
EFFECTS = {incident: code for code, incident in INCIDENTS.items()}
ORDERS = {
    "killed": "kill", "spared": "spare", "discharged": "discharge", "promoted": "promote", "demoted": "demote",
    "commissioned": "commission", "transferred": "transfer", "wounded": "gain", "decorated": "gain", "gained": "gain",
}  # fmt: skip


def drop_later_keys(record: Plain, unknown: list[str], path: str) -> None:
    for key in [key for key in record if key in LATER_KEYS]:
        unknown.append(path + key)
        del record[key]
    for group in ("members", "former"):
        for index, person in parts(record, group):
            drop_later_keys(person, unknown, f"{path}{group}[{index}].")


def has_later_keys(item: Saved) -> bool:
    records = [item, *item.served()] if isinstance(item, Unit) else [item]
    return any(getattr(record, key, None) for record in records for key in LATER_KEYS)


def upgrade(item: Saved) -> None:
    """Bring a format-2 record up to date, in place: what lay beside each life becomes its effects."""
    item.format = FORMAT
    if not isinstance(item, Campaign):
        if not item.effects:
            item.effects = tuple(
                Effect(EFFECTS[incident.do], why=incident.why) for incident in item.incidents
            )
        return
    people = {person.id: person for person in item.everyone()}
    for person in people.values():
        upgrade(person)
        if person.left and person.left.year < item.years and has_aged_unseen(person):
            person.effects += (Effect("aged", amount=item.years - person.left.year),)
    link_orders(item, people)


def link_orders(campaign: Campaign, people: dict[str, Member]) -> None:
    """Point each effect of an edit at the first order like it that no other has claimed."""
    claimed: set[tuple[str, int]] = set()
    for entry in campaign.diary:
        for effect in entry.happenings if entry.assignment is None and entry.why else ():
            life, wanted = people.get(effect.id), (ORDERS.get(effect.code), entry.why)
            for place, order in enumerate(life.orders if isinstance(life, Life) else ()):
                if (order.do, order.why) == wanted and (effect.id, place) not in claimed:
                    effect.order = place
                    claimed.add((effect.id, place))
                    break


def has_aged_unseen(person: Member) -> bool:
    """The missing lived table years, and the dead stay as they were."""
    return person.fate != "missing" and status_of(person) != "dead"
