"""The referee's own part of the diary: nights, entries in free text, and corrections."""

from typing import Any, cast

from muster.arguments import read_text, whole_number
from muster.campaigns.account import summary_of
from muster.campaigns.draft import Changed, Draft, checked_campaign, label_of
from muster.campaigns.edits import read_reason
from muster.errors import MusterError, is_control, quoted
from muster.model.diary import DiaryEntry
from muster.model.member import with_reason_changed
from muster.model.secrets import AnySaved

LONGEST_TEXT = 20_000


def diary(
    campaign: AnySaved,
    text: str | None = None,
    *,
    secret: bool | None = None,
    night: str | None = None,
    date: str | None = None,
    correct: int | None = None,
    author: str | None = None,
) -> AnySaved:
    """Write in a campaign's diary: start a night, add an entry, or correct an old one.

    Args:
        campaign: A unit or a campaign. It is not changed.
        text: An entry, in any words. It is filed under the present night.
        secret: Whether the text is for the referee alone.
        night: The title of a night to start. `date` is when it is played or set, in any words.
        date: See `night`.
        correct: The number of an old entry, counting from 1, for the other arguments to change. For an edit
            or a year, `text` is its reason, which changes on the records too. An empty text strikes it out.
        author: The player who writes, if the referee does not.

    Returns:
        The campaign as it is afterwards.

    Raises:
        MusterError: There is nothing to write, a text is too long, or there is no such entry.
    """
    draft = Draft(checked_campaign(campaign), author="" if author is None else read_text(author, "name"))
    given = {
        "text": None if text is None else read_entry(text),
        "secret": None if secret is None else bool(secret),
        "title": None if night is None else read_text(night, "title"),
        "when": date if date in (None, "") else read_text(date, "date"),
    }
    fields = {key: value for key, value in given.items() if value is not None}
    if correct is not None:
        correct_entry(draft, correct, fields)
    elif date is not None and night is None:
        raise MusterError("A date belongs to a night, so give the night's title too.", "date")
    elif not fields.get("text") and (secret or night is None):
        raise MusterError("An entry needs some text.", "text")
    else:
        draft.entry = draft.entry.replace(night=draft.entry.night + (night is not None), **fields)
    return cast(AnySaved, draft.finish().saved)


def write(campaign: AnySaved, text: str | None = None, **more: Any) -> Changed[AnySaved]:
    """Do as `diary` does, and return what happened as well."""
    after = diary(campaign, text, **more)
    entries = checked_campaign(after).diary[len(checked_campaign(campaign).diary) :]
    label = summary_of(entries[0]) if entries else f"corrected entry {more['correct']:,}"
    return Changed(after, entries, label_of(label))


def read_entry(text: object) -> str:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise MusterError(
            f"An entry is text of up to {LONGEST_TEXT:,} characters, not {quoted(text)}.", "text"
        )
    lines = text.expandtabs(4).strip().splitlines()
    if control := next(filter(is_control, "".join(lines)), None):
        raise MusterError(f"An entry cannot hold the control character {quoted(control)}.", "text")
    return "\n".join(lines)


def correct_entry(draft: Draft, number: int, fields: dict[str, Any]) -> None:
    if not draft.diary:
        raise MusterError("The diary has no entry to correct yet.", "correct")
    place = whole_number(number, 1, len(draft.diary), "The entry's number", "correct") - 1
    entry = draft.diary[place]
    if not fields:
        raise MusterError(f"Say what entry {number:,} should be.", "text")
    if ("title" in fields or "when" in fields) and not entry.title:
        raise MusterError(f"Entry {number:,} does not start a night, so it has no title or date.", "correct")
    if not entry.happenings and entry.assignment is None:
        draft.diary[place] = entry.replace(**fields)
    elif "secret" in fields:
        raise MusterError("A reason goes on people's records, so it cannot be secret.", "secret")
    else:
        draft.diary[place] = with_reason(draft, place, read_reason(fields.get("text"), "text"))


def with_reason(draft: Draft, place: int, why: str) -> DiaryEntry:
    entry, people = draft.diary[place], {person.id: person for person in draft.everyone}
    # A year's reason is a remark on the year, and is on nobody's record.
    for effect in entry.happenings if entry.assignment is None else ():
        if effect.id in people:
            draft.put(with_reason_changed(draft.get(people[effect.id]), effect, place, entry.why, why))
    return entry.replace(why=why)
