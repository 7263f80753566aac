"""The optional sections of the rules, which cost nothing until they are used."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple


class OptionalSection(NamedTuple):
    """The function `reader` in `module` takes the section's Entry and the Rules, and returns what it read.

    The built-in tables are in that module's package, in a TOML file named for the section's key.
    """

    module: str
    reader: str
    about: str

    @property
    def package(self) -> str:
        return self.module.rpartition(".")[0]

    def imported_reader(self) -> Callable[..., object]:
        reader: Callable[..., object] = getattr(import_module(self.module), self.reader)
        return reader


# By key in a rules file. A section comes after any that its reader uses.
SECTIONS = {
    "setting": OptionalSection(
        "muster.rules.flavour_lists", "check_setting", "The calendar, and the names of actions"
    ),
    "names": OptionalSection("muster.rules.flavour_lists", "check_names", "Given and family names"),
    "looks": OptionalSection("muster.rules.flavour_lists", "check_looks", "Builds and features"),
    "manners": OptionalSection("muster.rules.flavour_lists", "check_lines", "How people behave"),
    "motives": OptionalSection("muster.rules.flavour_lists", "check_lines", "What people are after"),
    "hooks": OptionalSection("muster.rules.flavour_lists", "check_lines", "The starts of adventures"),
    "callsigns": OptionalSection("muster.rules.flavour_lists", "check_callsigns", "Nicknames"),
    "specialties": OptionalSection(
        "muster.rules.flavour_lists", "check_specialties", "Kinds of gun, blade and vehicle"
    ),
    "kit": OptionalSection("muster.rules.flavour_lists", "check_kit", "What each post carries"),
    "roles": OptionalSection("muster.wants.roles", "read_roles", "Roles and adjectives that a want can name"),
    "units": OptionalSection("muster.rules.organisations", "Organisations", "Muster's own organisations"),
}
