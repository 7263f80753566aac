"""How a search for a want went, in words."""

from muster.text.english import plural


def search_note(lives: int, died: int, turned_away: int, steered: int, found: int = 1) -> str:
    """How many lives a roll took, and whether they were whole."""
    if lives == 1 and not steered:
        return "The first recruit: none died or were turned away before this one."
    lost = f"{number(died)} died and {number(turned_away)} {was(turned_away)} turned away"
    if not steered:
        when = "before this one" if found == 1 else "along the way"
        return f"It took {lives:,} whole lives: {lost} {when}."
    who = "This one was" if found == 1 else f"{steered:,} of {found:,} {was(steered)}"
    if not died and not turned_away:
        took = plural(lives, "life", "lives")
        return f"It took {took}. {who} steered: parts of the closest life were relived, with fair dice."
    return (
        f"It took {lives:,} lives; of the whole ones, {lost}. "
        f"{who} steered: the closest life was cut and relived, with fair dice."
    )


def number(count: int) -> str:
    return f"{count:,}" if count else "none"


def was(count: int) -> str:
    return "was" if count == 1 else "were"
