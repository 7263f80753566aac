"""Whether a save was made under the rules that someone gives."""

from muster.rulebook.entry import TomlTable
from muster.rulebook.overlay import RuleChange, changes
from muster.rulebook.rules import Rules, base_document, sections_in


def rules_difference(saved: TomlTable, rules: Rules) -> str | None:
    """The first house rule that only one side has, in words, or None if they are the same."""
    theirs, ours = telling_changes(saved), telling_changes(rules.house)
    for keys, change in theirs.items():
        if ours.get(keys) != change:
            return f"the save has a house rule that the given rules lack: {change}"
    for keys, change in ours.items():
        if keys not in theirs:
            return f"the given rules have a house rule that the save lacks: {change}"
    return None


def telling_changes(house: TomlTable) -> dict[tuple[str, ...], RuleChange]:
    """`takes_after` changes no life, and a format-1 save lacks it, so it is left out."""
    every = changes(house, base_document(sections_in(house)))
    return {change.keys: change for change in every if change.keys[-1] != "takes_after"}
