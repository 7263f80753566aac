"""The file that `muster play` keeps a life in."""

import os
from contextlib import suppress
from itertools import count

from muster.cli.streams import note
from muster.records.life import Life
from muster.saves.changing import Stale, change_bytes, join_last_changes, locked
from muster.saves.contents import identity
from muster.saves.writing import check_target, lines_for, save
from muster.text.matching import file_stem
from muster.text.quoting import printable


def unused_path(stem: str) -> str:
    paths = (f"{stem}.json" if number == 1 else f"{stem}-{number}.json" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class PlayFile:
    """It never replaces what something else has written since it was opened.

    If it `is_resumed`, it holds a soldier from before this sitting, whom `muster undo` brings back.
    """

    def __init__(self, path: str, is_resumed: bool = False) -> None:
        self.path = path
        self.is_resumed = is_resumed
        self.has_step = False
        self.last_stamp = self.stamp()

    def stamp(self) -> tuple[int, ...] | None:
        with suppress(OSError):
            status = os.stat(self.path)
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def beside(self, life: Life) -> str:
        """A new path in the same folder, from the soldier's name."""
        return unused_path(os.path.join(os.path.dirname(self.path), file_stem(life.name)))

    def keep(self, life: Life) -> None:
        try:
            self.write(life)
        except Stale:
            changed, self.path, self.is_resumed = self.path, self.beside(life), False
            note(printable(f"Something else has changed {changed}, so this life now saves to {self.path}."))
            self.write(life)

    def write(self, life: Life) -> None:
        def as_bytes(_: object) -> bytes:
            self.check_unchanged()
            return b"".join(lines_for(self.path, life))

        if self.is_resumed:
            check_target(self.path, replace=True)
            change_bytes(self.path, as_bytes, "Played on", identity(life))
            self.last_stamp = self.stamp()
            # An answer a step would soon crowd everything else out of the history.
            if self.has_step:
                join_last_changes(self.path)
            self.has_step = True
        else:
            with locked(self.path):
                self.check_unchanged()
                save(life, self.path, replace=True)
                self.last_stamp = self.stamp()

    def check_unchanged(self) -> None:
        if self.stamp() not in (self.last_stamp, None):
            raise Stale("Something else has changed the file.")

    def set_aside(self, life: Life) -> None:
        """Copy a life to a file of its own, so that another can take this one."""
        aside = unused_path(f"{os.path.splitext(self.path)[0]}-earlier")
        save(life, aside)
        note(printable(f"That life is kept in {aside}."))
