"""Actions, medals and wounds."""

from collections import Counter
from functools import partial

from muster.details.biography.story import Story, with_reason
from muster.details.biography.voice import Passage, counted, in_words, ordinal, times
from muster.records.events import Event
from muster.text.english import listed

MEDAL_WEIGHTS = {"CS": 10, "VSM": 7, "DSM": 5}
QUIET_YEARS = {"Garrison": "in garrison", "Training": "on exercises", "Ship's Troops": "aboard ship"}


def fighting(story: Story) -> list[Passage]:
    passages = [passage for passage in (medal(story), wounds(story)) if passage]
    # A medal, a wound or a death tells of its own action.
    told = {passage.year for passage in passages} | {event.year for event in story["killed"] if event.dice}
    return passages + [
        passage for passage in (actions(story, told), peace(story), commands(story)) if passage
    ]


def wounds_in_the_log(story: Story) -> list[Event]:
    """The wounds that can be placed. There are none once the referee has changed their count."""
    return [] if story.gains("wounds") else story["wounded"]


def best_medal(story: Story) -> str | None:
    return next((key for key in MEDAL_WEIGHTS if getattr(story.character.awards, key)), None)


def medal_event(story: Story) -> Event | None:
    """The first winning of the best medal, if the dice gave it."""
    key = best_medal(story)
    return next((event for event in story["medal"] if event.what == key), None)


def medal(story: Story) -> Passage | None:
    key = best_medal(story)
    if key is None:
        return None
    awards, won = story.character.awards, medal_event(story)
    count = awards.CS + awards.VSM + awards.DSM
    same = getattr(awards, key)
    more = ""
    if same > 1:
        more = f", the first of {in_words(same)}"
    elif count > 1:
        more = f", the best of {{their}} {in_words(count)} decorations"
    say = partial(Passage, weight=MEDAL_WEIGHTS[key], medal=story.character.award_titles.get(key, key))
    if won is None or story.gains(key):
        return say(
            "{who_was} awarded the {medal}{often}{reason}.",
            "The army gave {them} the {medal}{often}{reason}.",
            year=max([event.year for event in story.gains(key)], default=0) + 0.5,
            often=f" {times(same)}" if same > 1 else "",
            reason=with_reason([event for event in story.gains(key) if (event.amount or 0) > 0]),
        )
    say = partial(
        say, year=won.year, where=story.where(won.year, in_full=True), age=story.age_on_joining + won.year
    )
    if any(wound.year == won.year for wound in wounds_in_the_log(story)):
        return say(
            f"{{where}}, {{who}} took a wound and won the {{medal}}{more}.",
            f"{{who_was}} wounded {{where}}, but came out of it with the {{medal}}{more}.",
            f"{{who}} paid in blood {{where}} for the {{medal}}{more}.",
        )
    wordings = [
        f"{{where}}, {{who}} won the {{medal}}{more}.",
        f"{{who_was}} {{age}} when what {{they}} did {{where}} earned {{them}} the {{medal}}{more}.",
        f"For {{their}} conduct {{where}}, {{who}} received the {{medal}}{more}.",
    ]
    if not more:
        wordings.append("{their} {medal} was won {where}.")
        wordings.append("Somebody noticed what {who} did {where}, and the {medal} followed.")
    if story["combat"] and story["combat"][0].year == won.year:
        wordings.append(f"In {{their}} very first action, {{where}}, {{who}} won the {{medal}}{more}.")
    return say(*wordings)


def wounds(story: Story) -> Passage | None:
    # A wound that ended the career is left to the ending.
    count = story.character.awards.wounds - len(story["wounded_out"])
    placed, won = wounds_in_the_log(story), medal_event(story)
    if count <= 0:
        return None
    if not placed:
        given = story.gains("wounds")
        return Passage(
            "{who_was} wounded {often}{reason}.",
            weight=4 + count,
            year=max([event.year for event in given], default=0) + 0.5,
            often=times(story.character.awards.wounds),
            reason=with_reason([event for event in given if (event.amount or 0) > 0]) if count == 1 else "",
        )
    first, last = placed[0].year, placed[-1].year
    say = partial(Passage, weight=3.5 + count, year=last, first=story.where(first), last=story.where(last))
    if count == 1 and won and won.year == first and not story.gains(won.what or ""):
        return None
    if count == 1 and not story.in_year("combat", first):
        return say(
            "{who} managed to get wounded {first}, with no battle to blame.",
            "It took no war to wound {them}: that happened {first}.",
            "A quiet year turned out not to be, and {who_was} wounded {first}.",
        )
    if count == 1:
        return say(
            "{who_was} wounded {where}, and went back to duty.",
            "{where}, {who} came within an inch of being killed.",
            "{their} luck very nearly ran out {where}, but it was only a wound.",
            "{who} came back wounded from the fighting {first}.",
            "{who_was} hit {where}, at the age of {age}, and lived.",
            where=story.where(first, in_full=True),
            age=story.age_on_joining + first,
        )
    if story.where(first) == story.where(last) or story["wounded_out"]:
        return say(
            "{who_was} wounded {often} and sent back to duty, the first time {first}.", often=times(count)
        )
    if count == 2:
        return say(
            "{who_was} wounded {first}, patched up, and wounded again {last}.",
            "Twice {who_was} nearly killed, first {first} and then {last}.",
            "The surgeons had {them} twice, after wounds {first} and {last}.",
        )
    return say(
        "{who_was} wounded {often}, first {first} and last {last}, and got up every time.",
        "The surgeons came to know {them} well, with {count} wounds to mend, the first taken {first}.",
        often=times(count),
        count=in_words(count),
    )


def actions(story: Story, told: set[float]) -> Passage | None:
    years = [event.year for event in story["combat"]]
    untold = [year for year in years if year not in told]
    if not untold:
        return None
    count, is_named = len(years), bool(story.actions)
    is_unhurt = (
        not story.character.awards.wounds and story.character.status != "dead" and not story.life.incidents
    )
    say = partial(
        Passage,
        year=untold[0] - 0.5 if count <= 2 else years[0] - 0.5,
        count=in_words(count),
        first=story.action_name(years[0]),
        last=story.action_name(years[-1]),
        action=story.action_name(untold[0]),
        where=story.where(untold[0]),
        nth=ordinal(untold[0]),
    )
    if count > 2:
        return say(*many_actions(years, is_named, is_unhurt), weight=3 + min(count, 10) / 2)
    if not is_named:
        return say(
            "{their} {nth} year took {them} into {action}.",
            "{who} came under fire {where} in {their} {nth} year.",
            weight=3,
        )
    if len(untold) == 2:
        return say(
            "{who} fought {where} in {first}, and later in {last}.",
            "{first} was {their} introduction to combat, and {last} the second lesson.",
            "{who} went through {first} and then {last}"
            + (", and came out of both unhurt." if is_unhurt else "."),
            "The army sent {them} into {first}, and when {they} came back from that, into {last}.",
            weight=4,
        )
    if untold[0] != years[0]:
        return say(
            "{who_was} under fire again {where}, in {action}.",
            "{action} took {them} back into combat, {where}.",
            weight=3,
        )
    wordings = [
        "{who} first came under fire {where}, during {action}.",
        "In {their} {nth} year {who_was} sent into {action}, and saw the fighting {where}.",
        "{action} gave {them} a first taste of combat, {where}.",
    ]
    if count == 1 and not story.is_serving and not story["table"] and not story.gains("combat_ribbons"):
        wordings = [
            "{their} one taste of combat came {where}, during {action}.",
            "{who} saw action just once, {where} in {action}.",
            "{action} was {their} only war, and {they} spent it {where}.",
            wordings[1],
        ]
    return say(*wordings, weight=3.5)


def many_actions(years: list[int], is_named: bool, is_unhurt: bool) -> list[str]:
    is_unbroken = years[-1] - years[0] == len(years) - 1
    ending = ", without a scratch." if is_unhurt else "."
    if not is_named:
        return [
            f"{{who}} fought through {{count}} years of combat{ending}",
            "The army sent {them} into {count} actions.",
        ]
    if is_unbroken:
        return [
            f"{{who}} fought for {{count}} years running, from {{first}} to {{last}}{ending}",
            "From {first} to {last}, {who} had {count} straight years of combat.",
        ]
    return [
        f"{{who}} fought in {{count}} actions, from {{first}} to {{last}}{ending}",
        "{first} was the first of {their} {count} campaigns"
        + (", and {they} came through them all unhurt." if is_unhurt else "."),
        "The army found {count} fights for {them}, beginning with {first}"
        + (", and not one left a mark." if is_unhurt else "."),
        "Between {first} and {last}, {who} saw {count} years of combat"
        + (" and never a wound." if is_unhurt else "."),
    ]


def peace(story: Story) -> Passage | None:
    """For someone who served for years and never fought."""
    character = story.character
    if story["combat"] or story["table"] or character.awards.combat_ribbons or character.years < 3:
        return None
    postings = Counter(event.what for event in story["posting"] if event.what in QUIET_YEARS)
    spent = [f"{counted(years, 'year')} {QUIET_YEARS[name or '']}" for name, years in postings.most_common(2)]
    say = partial(Passage, weight=3 + character.years / 4, year=1.5, years=counted(character.years, "year"))
    if character.awards.wounds or character.status == "dead" or story.life.fate or not spent:
        return say("The army never sent {them} into combat.", "No war came {their} way.", weight=2)
    if story.is_serving:
        return say(
            "{who_has} yet to see combat, after {spent}.",
            "So far the army has given {them} {spent}, and no fighting.",
            "No war has come {their} way yet, only such things as {spent}.",
            spent=listed(spent, "and"),
        )
    return say(
        "The wars all happened somewhere else, while {who} put in {spent}.",
        "{who} never saw combat, though {they} did see {spent}.",
        "It was a peaceful sort of soldiering, with {spent} and not a day of battle.",
        "The army found {them} {spent}, but never an enemy.",
        spent=listed(spent, "and"),
    )


def commands(story: Story) -> Passage | None:
    years = [event.year for event in story["combat"] if story.in_year("command", event.year)]
    if len(years) < 2:
        return None
    return Passage(
        "{who} held command under fire {often}, the last time {where}.",
        "{often} it was {their} job to lead troops in battle, most recently {where}.",
        "{who} led troops in {count} actions, the last of them {where}.",
        weight=2.5 + len(years) / 2,
        year=years[-1] + 0.2,
        often=times(len(years)),
        count=in_words(len(years)),
        where=story.where(years[-1]),
    )
