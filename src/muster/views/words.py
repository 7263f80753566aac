"""A character's counts and holdings in words. A row of CSV uses these too, so they are kept quick."""

from muster.records.character import MEDALS, Character
from muster.text.english import capitalised, plural

ENDINGS = (".", "!", "?", '."', ".\u201d")


def sentences(texts: list[str]) -> str:
    """What a user typed may lack its full stop."""
    return " ".join(text if text.endswith(ENDINGS) else f"{text}." for text in texts if text)


def with_times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def all_with_times(things: dict[str, int]) -> str:
    return ", ".join([with_times(name, count) for name, count in sorted(things.items())])


def medals_of(character: Character) -> str:
    return ", ".join(
        [with_times(key, count) for key in reversed(MEDALS) if (count := getattr(character.awards, key))]
    )


def background(schools: dict[str, int], honors: str | None) -> str:
    return "; ".join(filter(None, [all_with_times(schools), honors]))


def rights_in_words(character: Character) -> str:
    children, rights = character.estate.children, character.rights
    if not children:
        return "; ".join(rights)
    if "Children" not in rights:
        return "; ".join([*rights, f"Up to {plural(children, 'child', 'children')}"])
    return "; ".join([f"Children (up to {children})" if right == "Children" else right for right in rights])


def land_in_words(character: Character) -> str:
    estate = character.estate
    land = [f"{plural(estate.acres_granted, 'acre')} granted"] if estate.acres_granted else []
    land += [f"may buy {plural(estate.acres_may_buy, 'acre')}"] if estate.acres_may_buy else []
    return capitalised("; ".join(land))
