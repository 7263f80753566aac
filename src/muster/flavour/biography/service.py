"""Transfers, schools and skills."""

from collections import Counter
from functools import partial

from muster.english import counted, listed, ordinal, times
from muster.flavour.biography.story import Story, branch_words
from muster.flavour.biography.trades import KNACKS, SHADY, mastery
from muster.flavour.biography.voice import Passage
from muster.model.life import MISSING

# What a year at each school was, as it reads after "spent a year".
SCHOOL_YEARS = {
    "Recruiting": "talking other people into joining",
    "Admin": "behind a desk",
    "Procurement": "buying things for the army",
    "Protected Forces": "training to fight in vacuum",
}


def transfer(story: Story) -> Passage | None:
    if len(story.joined) < 2:
        return None
    old, new = story.joined[-2:]
    tries = sum(event.year < new.year for event in story["refused_by_guards"]) + 1
    say = partial(
        Passage,
        year=new.year + 0.6,
        old=branch_words(old),
        new=branch_words(new),
        age=story.age_on_joining + new.year,
        nth=ordinal(tries),
        often=times(len(story.joined) - 1),
    )
    if story.character.branch == "guards" and new.dice:
        if tries > 2:
            return say(
                "At {age}, on {their} {nth} attempt, {who} got into {new}.",
                "{who} kept knocking at the door of {new}, and on the {nth} try it opened.",
                "{new} went on saying no, but {who} went on asking, and got in at the {nth} attempt.",
                weight=9,
            )
        if tries > 1:
            return say(
                "{new} turned {them} down once, but at {age} {who} made it on the {nth} try.",
                "{new} said no before they said yes, and {who_was} {age} by the time {they} got in.",
                "Refused at first, {who} soldiered on in {old}, and got into {new} at {age}.",
                weight=9,
            )
        return say(
            "At {age}, by way of {old}, {who} reached {new}, who take almost nobody.",
            "{new} took {them} at {age}, at the first time of asking.",
            "Service in {old} brought a chance at {new}, and at {age} {who} took it.",
            weight=9,
        )
    was_commando = any(
        event.what == "Commando School" and event.year <= new.year for event in story["school"]
    )
    if story.character.branch == "grenadiers" and was_commando and not story["order_transfer"]:
        return say(
            "Commando School opened the door to {new}, and at {age} {who} went through it.",
            "{who} came through Commando School, and left {old} for {new}.",
            "After Commando School, {old} could not keep {them}, and {they} joined {new} at {age}.",
            weight=6.5,
        )
    if len(story.joined) > 2:
        return say("{who} changed branch {often}, the last time for {new}.", weight=5)
    return say(
        "At {age}, {who} left {old} for {new}.",
        "{who} exchanged {old} for {new} at {age}.",
        "{old} lost {them} to {new} when {they_were} {age}.",
        weight=4,
    )


def guards_refusal(story: Story) -> Passage | None:
    refusals = story["refused_by_guards"]
    if not refusals or any(event.what == refusals[0].what for event in story.joined):
        return None
    return Passage(
        "{who} tried for {guards}{often}, and {guards} said no.",
        "{guards} looked {them} over{often}, and did not take {them}.",
        weight=4.5 + len(refusals),
        year=refusals[-1].year + 0.7,
        guards=branch_words(refusals[0]),
        often=f" {times(len(refusals))}" if len(refusals) > 1 else "",
    )


def high_places(story: Story) -> Passage | None:
    if story["attache"]:
        return Passage(
            "{tours} as an attaché did {their} standing no harm at all.",
            "The army tried {them} at diplomacy too, with {tours} as an attaché.",
            "{who} learned the embassy circuit in {tours} as an attaché.",
            weight=4 + len(story["attache"]),
            year=story["attache"][-1].year,
            tours=counted(len(story["attache"]), "tour"),
        )
    if story["aide"]:
        return Passage(
            "{years} as an aide showed {them} how things are really decided.",
            "{who} spent {years} as an aide, a pace behind somebody important.",
            weight=4.5,
            year=story["aide"][-1].year,
            years=counted(len(story["aide"]), "year"),
        )
    return None


def schools(story: Story) -> Passage | None:
    attended = [event for event in story["school"] if event.what not in ("OCS", "Cross Training")]
    for event in attended:
        learned = [each.what or "" for each in story["skill"] if each.year == event.year and each.dice]
        shady = [SHADY[skill] for skill in learned if skill in SHADY and skill in story.character.skills]
        if len(shady) > 1:
            return Passage(
                "A year {place} taught {them} {arts}, all at the army's expense.",
                "{who} came back from a year {place} with a working knowledge of {arts}.",
                "It was the army that taught {them} {arts}, during a year {place}.",
                weight=3 + len(shady),
                year=event.year,
                place=f"at {event.what}" if "School" in (event.what or "") else f"in {event.what}",
                arts=listed(shady, "and"),
            )
    if not attended:
        return None
    [(name, count)] = Counter(event.what or "" for event in attended).most_common(1)
    year = next(event.year for event in attended if event.what == name)
    say = partial(Passage, year=year, school=name)
    if name in SCHOOL_YEARS:
        return say(
            "{who} spent {years} {doing}.",
            "For {years} the army had {them} {doing}.",
            weight=2 + count * 0.8,
            years=counted(count, "year"),
            doing=SCHOOL_YEARS[name],
        )
    if count > 1:
        return say(
            "The army sent {them} to {school} {often}, just to be on the safe side.",
            "{who} went through {school} not once but {often}.",
            weight=1.5 + count,
            often=times(count),
        )
    if knacks := knacks_learned(story, year):
        return say(
            "A year at {school} taught {them} to {knack}.",
            "{who} came back from {school} knowing how to {knack}.",
            weight=2.8,
            knack=knacks[0],
        )
    return say(
        "{who} spent a year at {school}.", "The army spared {them} for a year at {school}.", weight=2.5
    )


def knacks_learned(story: Story, year: int) -> list[str]:
    """What the skills that were new in this year taught someone to do."""
    known = {event.what for event in story["skill"] if event.year < year}
    skills = [event.what for event in story["skill"] if event.year == year and event.stage == "year"]
    return [KNACKS[skill] for skill in dict.fromkeys(skills) if skill in KNACKS and skill not in known]


def absence(story: Story) -> Passage | None:
    """For someone who was missing, and has come back."""
    years = [event.year for event in story["order_table"] if event.why == MISSING]
    if not years or story.life.fate or story["order_kill"]:
        return None
    return Passage(
        "For {years} the army had no word of {them}.",
        "{who} turned up again after {years} with no word.",
        weight=8,
        year=years[0],
        years=counted(len(years), "year"),
    )


def kept_on(story: Story) -> Passage | None:
    orders = story["must_reenlist"]
    if not orders:
        return None
    last = orders[-1]
    say = partial(Passage, weight=1.6 + len(orders) * 1.3, year=last.year + 0.8, often=times(len(orders)))
    if len(orders) > 1:
        return say(
            "{often}, when a term ran out, the army did not ask whether {they} cared to stay.",
            "The army thought enough of {them}, or was short enough of people, to order {them} back {often}.",
            "{who_was} ordered to reenlist {often}, and had no say in it.",
        )
    return say(
        "When {their} {nth} term ran out, the army did not ask whether {they} cared to stay.",
        "At {age}, {who} found that reenlistment was an order.",
        "The army thought enough of {them}, or was short enough of people, to insist on another term.",
        age=story.age_on_joining + last.year,
        nth=ordinal(last.term),
    )


def skills(story: Story) -> Passage | None:
    levels = story.character.skills
    # Everyone learns to shoot, so that loses any tie.
    best = max(levels, key=lambda skill: (levels[skill], skill != "Gun Combat"), default=None)
    if best is None or levels[best] < 2:
        return None
    specialty = story.life.details.specialties.get(best) if story.life.details else None
    say = partial(
        Passage, weight=min(levels[best], 6) + 0.7, year=98, master=mastery(best, levels[best], specialty)
    )
    if story.is_serving:
        return say(
            "{who_has} become {master}.", "By now {who_is} {master}.", "The army has made {them} {master}."
        )
    return say(
        "Along the way {who} became {master}.",
        "The army made {them} {master}.",
        "Somewhere in all this {who} turned into {master}.",
        "Whatever else could be said of {them}, {they_were} {master}.",
        "By the end {who_was} {master}.",
    )


def basics(story: Story) -> Passage:
    """Something to say of anyone, for when little has happened."""
    learned = knacks_learned(story, 1)
    if story["basic_training"] and learned:
        return Passage(
            "Basic training taught {them} to {knacks}.",
            "In {their} first year {they} learned to {knacks}.",
            "The instructors had a year to teach {them} to {knacks}, and the lessons stuck.",
            weight=2.6 if story.character.years <= 4 else 1,
            year=1,
            knacks=" and to ".join(learned),
        )
    if story.character.years:
        return Passage("{who} took the oath, and the army put {them} to work.", year=1)
    return Passage("{who} took the oath and drew a uniform.", year=1)
