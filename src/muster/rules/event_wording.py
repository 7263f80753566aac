"""The words for every event. Nothing else words one, and nothing reads these words back."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from muster.english import plural, times, with_the
from muster.model.events import Code, Event, Kind


class Wording(NamedTuple):
    """`outcome` is how a save and a service record put it, and `told` how a full log does, if that differs."""

    kind: Kind
    outcome: str
    told: str = ""


WORDINGS: dict[Code, Wording] = {
    "rolled": Wording("roll", ""),
    "made": Wording("roll", "Made"),
    "missed": Wording("roll", "Missed"),
    "characteristic": Wording("roll", "{what} {amount}"),
    "changed": Wording("change", "{amount:+} {what}"),
    "unchanged": Wording("roll", "{what} stays at {amount}"),
    "skill": Wording("skill", "{what}-{amount}"),
    "skill_lost": Wording("roll", "{levels} of {what} lost to the skill cap"),
    # Before service. A code is named for where it first came up, and serves any school of that kind.
    "refused_by_college": Wording("milestone", "Refused by {what}"),
    "refused_by_academy": Wording("milestone", "Refused by {what}"),
    "admitted": Wording("roll", "Admitted"),
    "dropped_out": Wording("milestone", "Dropped out of {what}"),
    "graduated_college": Wording("milestone", "Graduated from {what}"),
    "rotc": Wording("milestone", "Commissioned through {what}"),
    "academy_year": Wording("roll", "{what}"),
    "ejected": Wording("milestone", "Ejected from {what}"),
    "cheated": Wording("milestone", "Caught cheating: expelled, and {what}'s skills are lost"),
    "no_honors": Wording("roll", "{what}"),
    "honors": Wording("milestone", "{what}"),
    "graduated_academy": Wording("milestone", "Graduated from {what}"),
    "enlisted": Wording("milestone", "Enlisted"),
    "drafted": Wording("milestone", "Drafted"),
    "turned_away": Wording("milestone", "Turned away by {what}"),
    "refused_by_branch": Wording("roll", "Refused"),
    "refused_by_all": Wording("milestone", "Refused by every branch"),
    "joined": Wording("milestone", "Joined {what}"),
    # A year
    "basic_training": Wording("school", "Basic Training"),
    "unit_duty": Wording("roll", "Unit duty"),
    "command": Wording("duty", "Command"),
    "staff": Wording("duty", "Staff"),
    "special_duty": Wording("roll", "Special duty"),
    "school": Wording("school", "{what}"),
    "aide_or_attache": Wording("roll", "{what}"),
    "aide": Wording("school", "{what}"),
    "attache": Wording("school", "{what}"),
    "hosted": Wording("duty", "{what}", "Serving with {what}"),
    "posting": Wording("posting", "{what}"),
    "combat": Wording("combat", "{what}", "{what}, in combat"),
    "unhurt": Wording("roll", "Unhurt"),
    "wounded": Wording("wound", "Wounded: {badge}"),
    "wounded_out": Wording("wound", "Wounded and discharged: {badge}"),
    "killed": Wording("death", "Killed"),
    "medal": Wording("medal", "{what}", "Awarded the {what}"),
    "promoted": Wording("promotion", "{what}", "Now {what}"),
    "commissioned": Wording("promotion", "{what}", "Now {what}"),
    # The end of a term, and of service
    "refused_reenlistment": Wording("milestone", "Refused reenlistment"),
    "must_reenlist": Wording("milestone", "Ordered to reenlist"),
    "may_reenlist": Wording("roll", "May reenlist"),
    "term_limit": Wording("milestone", "Retired at the term limit"),
    "refused_by_guards": Wording("milestone", "Refused by {the_what}"),
    "cash": Wording("benefit", "Cr{amount:,}"),
    "possession": Wording("benefit", "{what}"),
    "already_owned": Wording("roll", "{what}"),
    "number_of_dice": Wording("roll", "{amount}D"),
    "children": Wording("roll", "{children}"),
    "acres_may_buy": Wording("roll", "{acres}"),
    "acres_granted": Wording("roll", "{acres}"),
    "income": Wording("roll", "Cr{amount:,} a year"),
    # Orders
    "table": Wording("posting", "In play"),
    "demoted": Wording("change", "Reduced to {what}"),
    "order_assign": Wording("order", "Assigned by the referee"),
    "order_table": Wording("order", "Played at the referee's table"),
    "order_spare": Wording("order", "Spared by the referee"),
    "order_promote": Wording("order", "Promoted by the referee"),
    "order_demote": Wording("order", "Demoted by the referee"),
    "order_reduce": Wording("order", "Reduced to the ranks by the referee"),
    "order_commission": Wording("order", "Commissioned by the referee"),
    "order_transfer": Wording("order", "Transferred by the referee"),
    "order_gain": Wording("order", "Recorded by the referee: {gained}"),
    "order_kill": Wording("order", "Death recorded by the referee"),
    "order_discharge": Wording("order", "Discharged by the referee"),
    "order_dismiss": Wording("order", "Dismissed by the referee"),
    # The Marine rank roll. `what` is the threshold.
    "over_threshold": Wording("roll", "{amount}, over {what}"),
    "within_threshold": Wording("roll", "{amount}, not over {what}"),
    "officer_column": Wording("roll", "Officer"),
    "nco_column": Wording("roll", "NCO"),
    "marine_rank": Wording("roll", "{what}"),
}
# What a service record says of a wound, where the log gives the badge in full.
WOUNDS: dict[Code, str] = {"wounded": "Wounded", "wounded_out": "Wounded and discharged"}
# The reason for the DM that takes a dropped die off its total.
DROPPED = "lowest die dropped"
GAINS = {"wounds": "wound", "combat_ribbons": "combat ribbon", "command_ribbons": "command ribbon"}

DEEDS: dict[Code, str] = {
    "order_spare": "Spared",
    "order_promote": "Promoted",
    "order_demote": "Demoted",
    "order_reduce": "Reduced to the ranks",
    "order_commission": "Commissioned",
    "order_transfer": "Transferred",
    "order_kill": "Killed",
    "order_discharge": "Discharged",
    "order_dismiss": "Dismissed",
}


def badge(title: str, palms: int) -> str:
    return f"{title} with {plural(palms, 'palm')}" if palms else title


def gain(what: str, amount: int) -> str:
    """As in `+1 Recon`, `-Cr500` or `+2 wounds`."""
    sign = "-" if amount < 0 else "+"
    if what == "cash":
        return f"{sign}Cr{abs(amount):,}"
    return sign + (plural(abs(amount), GAINS[what]) if what in GAINS else f"{abs(amount)} {what}")


def gained(what: str, amount: int, medals: Collection[str]) -> str:
    """As in `Wounded`, `Awarded the Star twice` or `+1 Recon`."""
    if amount < 1 or what not in ("wounds", *medals):
        return gain(what, amount)
    words = "Wounded" if what == "wounds" else f"Awarded the {what}"
    return words if amount == 1 else f"{words} {times(amount)}"


@lru_cache(maxsize=8192)
def filled(template: str, what: str | None, amount: int | None, medals: tuple[str, ...] = ()) -> str:
    what, amount = what or "", amount or 0
    return template.format(
        the_what=with_the(what),
        what=what,
        amount=amount,
        badge=badge(what, amount),
        gained=gained(what, amount, medals),
        children=plural(amount, "child", "children"),
        acres=plural(amount, "acre"),
        levels=plural(amount, "level"),
    )


def describe(
    code: Code, what: str | None, amount: int | None, why: str | None, medals: tuple[str, ...] = ()
) -> tuple[Kind, str]:
    """An event's `kind` and `outcome`."""
    kind, template, _ = WORDINGS[code]
    return kind, with_reason(filled(template, what, amount, medals), why)


def new_event(code: Code, label: str, what: str | None = None, amount: int | None = None) -> Event:
    """An event that belongs to no year, with no dice as yet."""
    kind, words = describe(code, what, amount, None)
    return Event("before service", 0, 0, label, [], [], None, kind, words, code, what, amount)


def with_reason(text: str, why: str | None) -> str:
    return f"{text} ({why})" if why else text


def outcome(event: Event, in_full: bool = False) -> str:
    """Worded afresh from the facts. An event keeps its own text where they are not enough.

    That is so for a choice, a gain that may be a medal, and an event whose save does not hold its `what`.
    """
    wording = WORDINGS.get(event.code)
    if wording is None or event.code == "order_gain" or (event.what is None and "what}" in wording.outcome):
        return event.outcome
    template = wording.told if in_full and wording.told else wording.outcome
    return with_reason(filled(template, event.what, event.amount), event.why)


def brief(event: Event) -> str:
    """As a service record has it: `Wounded (Bronze)`."""
    if event.code in WOUNDS and event.what:
        return f"{WOUNDS[event.code]} ({badge(event.what.removesuffix(' Wound Badge'), event.amount or 0)})"
    return outcome(event)


def deed(event: Event, medals: Collection[str]) -> str:
    """As `brief`, but with no reason, for a place that already says that these are the referee's orders."""
    if event.code == "order_gain":
        return gained(event.what or "", event.amount or 0, medals)
    return DEEDS.get(event.code) or brief(event.replace(why=None))


def line(event: Event) -> str:
    """As a full log has it: `Survival 7+: 2+4, +1 (MOS 2+) = 7. Wounded: Bronze Wound Badge.`"""
    told = outcome(event, in_full=True)
    if not event.dice:
        return f"{event.label}: {told}." if event.label else f"{told}."
    working = "+".join(map(str, event.dice))
    for reason, amount in event.dms:
        working += f", {amount:+} ({reason})" if reason else f", {amount:+}"
    if event.dms or len(event.dice) > 1:
        working += f" = {sum(event.dice) + sum(amount for _, amount in event.dms)}"
    label = event.label if event.target is None else f"{event.label} {event.target}+"
    return f"{label}: {working}. {told}." if told else f"{label}: {working}."
