"""Reading a list of text from the rules."""

from muster.rulebook.entry import Entry

MOST_ITEMS = 5000
MOST_LISTS = 500


def read_list(entry: Entry, longest: int = 60) -> list[str]:
    """A list of lines. One that is plainly right is passed whole, since every roll reads some 2,000 lines."""
    items = entry.value
    if type(items) is list and set(map(type, items)) == {str} and len(items) <= MOST_ITEMS:
        is_trimmed = all(items) and list(map(str.strip, items)) == items
        if is_trimmed and max(map(len, items)) <= longest and "".join(items).isprintable():
            return items
    return entry.texts(MOST_ITEMS, longest)


def read_lists(entry: Entry) -> dict[str, list[str]]:
    """A table of lists, under names that are the file's to choose."""
    return {key: read_list(each) for key, each in entry.named(MOST_LISTS, as_slugs=False).items()}
