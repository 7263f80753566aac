"""The file that `muster play` keeps a life in."""

import os
from contextlib import suppress
from itertools import count

from muster.cli.streams import note
from muster.records.life import Life
from muster.saves.changing import locked
from muster.saves.writing import save
from muster.text.matching import file_stem
from muster.text.quoting import printable


def unused_path(stem: str) -> str:
    paths = (f"{stem}.json" if number == 1 else f"{stem}-{number}.json" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class PlayFile:
    """It never replaces what something else has written since it was opened."""

    def __init__(self, path: str) -> None:
        self.path = path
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
        with locked(self.path):
            if self.stamp() not in (self.last_stamp, None):
                changed, self.path = self.path, self.beside(life)
                note(
                    printable(f"Something else has changed {changed}, so this life now saves to {self.path}.")
                )
            save(life, self.path, replace=True)
            self.last_stamp = self.stamp()

    def set_aside(self, life: Life) -> None:
        """Copy a life to a file of its own, so that another can take this one."""
        aside = unused_path(f"{os.path.splitext(self.path)[0]}-earlier")
        save(life, aside)
        note(printable(f"That life is kept in {aside}."))
