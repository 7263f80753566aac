"""Where a command's house rules come from."""

import os
from typing import NamedTuple

from muster.errors import MusterError
from muster.rulebook.rules import Rules, load_rules


class RuleOptions(NamedTuple):
    """--rules and --set, read only when a command needs them."""

    path: str | None
    options: dict[str, str]

    @property
    def default(self) -> str | None:
        return os.environ.get("MUSTER_RULES") or None

    def rules(self) -> Rules:
        """For new soldiers: the named file or else MUSTER_RULES, under any options."""
        path = self.default if self.path is None else self.path
        if path is None:
            return Rules({"options": self.options}) if self.options else load_rules()
        try:
            rules = load_rules(path)
        except MusterError as error:
            if self.path is not None:
                raise
            raise MusterError(f"{error} (MUSTER_RULES names this file.)", error.field, error.path) from None
        return rules.with_options(**self.options)

    def named(self) -> Rules | None:
        """For a save, which has its own rules: only those asked for on this command line."""
        return self.rules() if self.path is not None or self.options else None
