"""What a referee should know of a diary entry, though it is no part of the story."""

from collections.abc import Iterator

from muster.campaigns.telling.phrases import MOST_NAMED, grouped, post_phrase, series
from muster.english import listed
from muster.model.diary import DiaryEntry, Happening


def asides(entry: DiaryEntry) -> Iterator[str]:
    by_code = grouped(entry.happenings, lambda each: each.code)
    for each in by_code["next in line"]:
        yield (
            f"{each.name} was next in line to be {post_phrase(each)}, but a player's character moves only "
            f"when you assign them. The post is {each.post}."
        )
    by_person = grouped(by_code["redrawn"], lambda each: each.id)

    def lines_of(each: Happening) -> str:
        return f"{each.name} ({listed([line.what for line in by_person[each.id]], 'and')})"

    if people := [lines[0] for lines in by_person.values()]:
        yield f"Details that were no longer true were drawn again for {series(people, lines_of, MOST_NAMED)}."
