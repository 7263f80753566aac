"""Medals and wounds."""

from functools import partial

from muster.english import in_words, times
from muster.flavour.biography.story import Story, reason_for
from muster.flavour.biography.voice import Passage
from muster.model.events import Event

MEDAL_WEIGHTS = {"CS": 10, "VSM": 7, "DSM": 5}


def wounds_in_the_log(story: Story) -> list[Event]:
    """The wounds that can be placed. There are none once the referee has changed their count."""
    return [] if story.gains("wounds") else story["wounded"]


def best_medal(story: Story) -> str | None:
    return next((key for key in MEDAL_WEIGHTS if story.character.awards.get(key)), None)


def medal_event(story: Story) -> Event | None:
    """The first winning of the best medal, if the dice gave it."""
    key = best_medal(story)
    return next((event for event in story["medal"] if event.what == key), None)


def medal(story: Story) -> Passage | None:
    key = best_medal(story)
    if key is None:
        return None
    awards, won = story.character.awards, medal_event(story)
    count = sum(awards.medals.values())
    same = getattr(awards, key)
    more = ""
    if same > 1:
        more = f", the first of {in_words(same)}"
    elif count > 1:
        more = f", the {'higher' if count == 2 else 'highest'} of {{their}} {in_words(count)} decorations"
    say = partial(Passage, weight=MEDAL_WEIGHTS[key], medal=story.character.award_titles.get(key, key))
    if won is None or story.gains(key):
        given = [event for event in story.gains(key) if (event.amount or 0) > 0]
        return say(
            "{who_was} awarded the {medal}{often}{reason}.",
            "The army gave {them} the {medal}{often}{reason}.",
            year=max([event.year for event in story.gains(key)], default=0) + 0.5,
            often=f" {times(same)}" if same > 1 else "",
            reason=reason_for(given, "citation" if same == 1 else "citation for one"),
        )
    say = partial(
        say,
        year=won.year,
        where=story.where(won.year, in_full=True),
        place=story.where(won.year),
        age=story.age_on_joining + won.year,
    )
    if [wound.year for wound in wounds_in_the_log(story)] == [won.year]:
        return say(
            f"{{where}}, {{who}} took a wound and won the {{medal}}{more}.",
            f"{{who_was}} wounded {{where}}, but came out of it with the {{medal}}{more}.",
            f"{{who}} paid in blood {{place}} for the {{medal}}{more}.",
        )
    if not story.in_year("combat", won.year):
        return say(
            f"{{who}} needed no war to win the {{medal}}{more}: it was earned {{place}}.",
            f"Something that {{who}} did {{place}}, far from any battle, earned {{them}} the {{medal}}{more}.",
        )
    wordings = [
        f"{{where}}, {{who}} won the {{medal}}{more}.",
        f"At {{age}}, under fire {{place}}, {{who}} earned the {{medal}}{more}.",
        f"{{who}} came away from the fighting {{place}} with the {{medal}}{more}.",
        f"For {{their}} conduct {{where}}, {{who}} received the {{medal}}{more}.",
    ]
    if not more:
        wordings.append("{their} {medal} was won {where}.")
        wordings.append("{their} part in the fighting {place} was noticed, and the {medal} followed.")
    if not story.was_in_play and story["combat"][0].year == won.year:
        wordings.append(f"In {{their}} very first action, {{where}}, {{who}} won the {{medal}}{more}.")
    return say(*wordings)


def wounds(story: Story) -> Passage | None:
    # A wound that ended the career is left to the ending.
    count = story.character.awards.wounds - len(story["wounded_out"])
    placed, won = wounds_in_the_log(story), medal_event(story)
    if count <= 0:
        return None
    if not placed:
        return wounds_in_play(story)
    first, last = placed[0].year, placed[-1].year
    say = partial(Passage, weight=3.5 + count, year=last, first=story.where(first), last=story.where(last))
    if count == 1 and won and won.year == first and not story.gains(won.what or ""):
        return None
    if count == 1 and not story.in_year("combat", first):
        return say(
            "{who} managed to get wounded {first}, with no battle to blame.",
            "It took no war to wound {them}, only a bad day {first}.",
            "In what should have been a quiet year, {who_was} wounded {first}.",
        )
    if count == 1:
        return say(
            "{who_was} wounded {where}, and went back to duty.",
            "{where}, {who} came within an inch of being killed.",
            "{their} luck wore thin {first}, where a wound very nearly finished {them}.",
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
            "{who} got over one wound {first}, and collected another {last}.",
        )
    return say(
        "{who_was} wounded {often}, first {first}, and got up every time.",
        "The surgeons came to know {them} well, with {count} wounds to mend, the first taken {first}.",
        "By the time {who_was} hit {last}, it was getting to be a habit: that made {count} wounds.",
        often=times(count),
        count=in_words(count),
    )


def wounds_in_play(story: Story) -> Passage:
    """For wounds that cannot be placed."""
    count, given = story.character.awards.wounds, story.gains("wounds")
    year = max([event.year for event in given], default=0)
    say = partial(Passage, weight=4 + count, year=year + 0.5, often=times(count))
    if [event.amount for event in given] != [count] or count > 1:
        return say("{who_was} wounded {often}.", "The medical record shows {them} wounded {often}.")
    return say(
        "At {age}, {who_was} wounded{reason}.",
        "A wound came at {age}{reason}, and {who} lived through it.",
        age=story.age_on_joining + year,
        reason=reason_for(given),
    )
