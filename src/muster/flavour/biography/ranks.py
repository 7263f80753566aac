"""Commissions, promotions, and the lack of them."""

from functools import partial

from muster.english import counted, in_words, ordinal, with_article
from muster.flavour.biography.story import Story, reason_for
from muster.flavour.biography.voice import Passage
from muster.model.events import Event
from muster.model.member import is_officer

FIRST_GENERAL = 7


def commission(story: Story) -> Passage | None:
    """For an officer who began in the ranks."""
    made = next((event for event in story["commissioned"] if event.year), None)
    if made is None:
        return None
    earlier = story.life.log[: story.life.log.index(made)]
    ranks = [event.what for event in earlier if event.code in ("promoted", "demoted") and event.what]
    say = partial(
        Passage,
        weight=7.5,
        year=made.year + 0.1,
        nth=ordinal(made.year),
        age=story.age_on_joining + made.year,
        rank=with_article(made.what or "officer"),
    )
    if story["order_commission"]:
        return say(
            "In {their} {nth} year {who_was} commissioned straight from the ranks{reason}.",
            "The army commissioned {them} on the spot at {age}{reason}.",
            reason=reason_for(story["order_commission"]),
        )
    wordings = [
        "In {their} {nth} year {who_was} picked out of the ranks for OCS, and came back {rank}.",
        "OCS made an officer of {them} in {their} {nth} year.",
        "In {their} {nth} year somebody saw an officer in {them}, and OCS agreed.",
        "A commission came by way of OCS, when {who_was} {age}.",
    ]
    if ranks:
        wordings += [
            "{who} had got as far as {old} when the army sent {them} to OCS to start again as {rank}.",
            "{who} gave up being {an_old} for a year at OCS and a commission.",
            "{who} went into OCS {an_old} and came out {rank}.",
        ]
    return say(*wordings, old="".join(ranks[-1:]), an_old=with_article("".join(ranks[-1:])))


def climb(story: Story) -> Passage | None:
    """For three or more promotions in as many years."""
    run: list[Event] = []
    best: list[Event] = []
    for event in story["promoted"]:
        run = [*run, event] if run and run[-1].year == event.year - 1 else [event]
        best = max(best, run, key=len)
    if len(best) < 3:
        return None
    last = best[-1]
    return Passage(
        "Promotion came {count} years running, and made {them} {rank} at {age}.",
        "{count} promotions in as many years took {them} to {title}.",
        "For a stretch of {count} years, {who} hardly had time to sew on one rank before the next arrived.",
        "{who} went up {count} ranks in as many years, to be {rank} at {age}.",
        "At one stretch {who_was} promoted every year for {count} years.",
        weight=0.3 + len(best) * 0.8,
        year=last.year + 0.1,
        count=in_words(len(best)),
        title=last.what,
        rank=with_article(last.what or "rank"),
        age=story.age_on_joining + last.year,
    )


def high_rank(story: Story) -> Passage | None:
    """For a general, the day that they became one."""
    grade = story.character.grade or ""
    made = [event for event in story["promoted"] if event.amount == FIRST_GENERAL]
    if not is_officer(story.life) or int(grade[1:]) < FIRST_GENERAL or not made:
        return None
    return Passage(
        "{who} joined the generals at {age}, in {their} {nth} year of service.",
        "It took {them} {years} to reach a general's rank, a height that few ever see.",
        "By {age}, {who_was} one of the generals.",
        weight=8,
        year=made[-1].year + 0.1,
        age=story.age_on_joining + made[-1].year,
        nth=ordinal(made[-1].year),
        years=counted(made[-1].year, "year"),
    )


def standstill(story: Story) -> Passage | None:
    """For someone who was never promoted, or not for a very long time."""
    years = story.character.years if story.has_log else 0
    changes = [event.year for event in [*story["promoted"], *story["commissioned"], *story["demoted"]]]
    waited = years - max(changes, default=0)
    if not story["promoted"] and not story["demoted"] and waited == years >= 4:
        if story.is_serving:
            return Passage(
                "Promotion has so far passed {them} by.", "{who_has} never been promoted.", weight=3, year=99
            )
        return Passage(
            "Promotion never once came {their} way.",
            "The promotion lists came and went without {their} name on them.",
            "Nobody ever saw fit to promote {them}.",
            weight=1.8 + years / 4,
            year=99,
        )
    if waited < 8:
        return None
    say = partial(Passage, weight=1 + waited / 3, year=99, years=counted(waited, "year"))
    if story.is_serving:
        return say(
            "The last {years} have brought {them} no promotion.", "{who_has} had no promotion for {years}."
        )
    return say(
        "{their} last {span} years brought no promotion.",
        "For the last {years} {who} rose no higher.",
        span=in_words(waited),
    )


def demotion(story: Story) -> Passage | None:
    if not story["demoted"]:
        return None
    last = story["demoted"][-1]
    return Passage(
        "{who_was} broken to {title} at {age}{reason}.",
        "At {age}, {who_was} reduced to {title}{reason}.",
        weight=7,
        year=last.year + 0.5,
        title=last.what,
        age=story.age_on_joining + last.year,
        reason=reason_for(story["order_demote"], "charge sheet"),
    )
