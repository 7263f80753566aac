"""The house rules that the barracks keep, as one ordinary rules file among the saves, and any set aside."""

import re
from pathlib import Path

from muster.barracks.folder import HOUSE_RULES, Barracks, file_bytes, find_copy, on_disk
from muster.errors import MusterError
from muster.saves.changing import change_bytes
from muster.saves.contents import Contents, digest
from muster.saves.writing import sync_folder

FILE_NAME = HOUSE_RULES
# Rules that are not in force are set aside under a name like these.
ASIDE_NAME = "house-rules-2.toml"
FAULTY_NAME = "faulty-house-rules.toml"
ANY_NAME = re.compile(r"(faulty-)?house-rules(-[0-9]{1,6}){0,20}\.toml")


def house_path(barracks: Barracks) -> Path:
    return barracks.folder / FILE_NAME


def house_bytes(barracks: Barracks) -> bytes | None:
    path = house_path(barracks)
    return file_bytes(path) if path.is_file() else None


def rules_files(barracks: Barracks) -> list[Path]:
    """The house rules in force, and those set aside."""
    return sorted(
        path for path in barracks.folder.glob("*.toml") if ANY_NAME.fullmatch(path.name) and path.is_file()
    )


def set_aside(barracks: Barracks) -> dict[str, Path]:
    """The rules that are kept but not in force, by their digests."""
    return {digest(file_bytes(path)): path for path in rules_files(barracks) if path.name != FILE_NAME}


def aside_path(barracks: Barracks, key: str) -> Path:
    path = set_aside(barracks).get(key)
    if path is None:
        raise MusterError("Those house rules are no longer set aside in these barracks.")
    return path


def use_set_aside(barracks: Barracks, key: str) -> None:
    """Put a copy of some rules in force. Those that were in force are set aside in their turn."""

    def replaced(old: Contents) -> bytes:
        if old.data and not find_copy(old.data, set_aside(barracks).values()):
            barracks.write_new(old.data, ASIDE_NAME)
        return toml

    with barracks.adding():
        toml = file_bytes(aside_path(barracks, key))
        change_bytes(house_path(barracks), replaced, "Used house rules that were set aside")


def erase_set_aside(barracks: Barracks, key: str) -> None:
    with on_disk("erase those house rules"):
        aside_path(barracks, key).unlink()
    sync_folder(barracks.folder)


def set_house_rules(barracks: Barracks, toml: bytes | None, revision: str) -> None:
    """Replace the house rules, or with None remove them. Either can be undone.

    Raises:
        MusterError: The file is no longer at `revision`, the digest of what the user was editing.
    """

    def replaced(old: Contents) -> bytes | None:
        if old.digest != revision and old.data != toml:
            raise MusterError(
                "The house rules were changed elsewhere after you opened them. "
                "Copy your text, reload this page, and add your changes again."
            )
        return toml

    with barracks.adding():
        change_bytes(
            house_path(barracks), replaced, "Saved the house rules" if toml else "Removed the house rules"
        )
