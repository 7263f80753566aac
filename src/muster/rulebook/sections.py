"""The optional sections of the rules, which cost nothing until they are used."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple


class Section(NamedTuple):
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
    "setting": Section("muster.details.checking", "check_setting", "The calendar, and the names of actions"),
    "names": Section("muster.details.checking", "check_names", "Given and family names"),
    "looks": Section("muster.details.checking", "check_looks", "Builds and features"),
    "manners": Section("muster.details.checking", "check_lines", "How people behave"),
    "motives": Section("muster.details.checking", "check_lines", "What people are after"),
    "hooks": Section("muster.details.checking", "check_lines", "The starts of adventures"),
    "callsigns": Section("muster.details.checking", "check_callsigns", "Nicknames"),
    "specialties": Section("muster.details.checking", "check_specialties", "Kinds of gun, blade and vehicle"),
    "kit": Section("muster.details.checking", "check_kit", "What each post carries"),
    "roles": Section("muster.wants.roles", "read_roles", "Roles and adjectives that a want can name"),
    "units": Section("muster.rulebook.organisations", "Organisations", "Muster's own organisations"),
}
