"""The house rules that the barracks keep, as one ordinary rules file among the saves."""

from pathlib import Path

from muster.barracks.folder import Barracks, file_bytes
from muster.errors import MusterError
from muster.saves.changing import change_bytes
from muster.saves.contents import Contents

FILE_NAME = "house-rules.toml"


def house_path(barracks: Barracks) -> Path:
    return barracks.folder / FILE_NAME


def house_bytes(barracks: Barracks) -> bytes | None:
    path = house_path(barracks)
    return file_bytes(path) if path.is_file() else None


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
