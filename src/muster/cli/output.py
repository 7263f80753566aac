"""Where results go: to standard output or a file, in a format."""

import sys
from collections.abc import Iterable

from msgspec import Struct

from muster.arguments import Progress, no_progress
from muster.cli.console import note, progress_bar, screen_of, terminal_width, write_out
from muster.english import listed
from muster.errors import MusterError, printable, quoted
from muster.model.document import Saved
from muster.model.life import Life
from muster.model.member import Member
from muster.model.secrets import for_each, has_secrets
from muster.render.job import NAMES, FileType, Format, Layout, format_named, format_of_file
from muster.render.terminal import Screen

# The layout's choices that only some formats heed.
HEEDED_BY = {
    "cards": ("pdf", "html"),
    "short": ("markdown",),
    "front_matter": ("markdown",),
    "pack": ("foundry",),
    "fight": ("text", "markdown", "html", "pdf"),
}
# Joining the parts of a PDF keeps up with about this many processes that set them.
MOST_JOBS = 4
SECRETS_LEFT_OUT = "Secrets are left out, such as notes, hooks and the seed. --secrets keeps them."


class Output(Struct, frozen=True):
    """A `path` of None is standard output."""

    format: str
    path: str | None
    force: bool

    @classmethod
    def checked(cls, format: str | None, path: str | None, force: bool) -> "Output":
        """Refuses a bad target now, before any long work."""
        if path is None or path == "-":
            return cls(format or "text", None, force)
        from muster.storage.writer import check_target

        check_target(path, force)
        chosen = format_named(format) if format else format_of_file(path)
        if chosen is None:
            raise MusterError(
                f"Cannot tell the format of {quoted(path)} from its suffix. Add -f with one of {', '.join(NAMES)}."
            )
        check_suffix(path, chosen)
        return cls(chosen.name, path, force)

    @property
    def screen(self) -> Screen:
        return Screen() if self.path else screen_of(sys.stdout)

    def show(
        self,
        saved: Saved | Iterable[Saved],
        layout: Layout,
        count: int | None = None,
        from_unit: bool = False,
    ) -> None:
        format = format_named(self.format)
        if self.path and format.bundle and not layout.diary:
            saved = bundled_to_suit(self.path, format, format.bundle, saved)
        file = format.file if layout.diary else format.file_type(saved)
        if file.binary and self.path is None and terminal_width(sys.stdout):
            raise MusterError(
                f"This output is binary, so it cannot go to a terminal. Add -o FILE{file.suffix}."
            )
        layout, any_secrets = self.dressed(layout, from_unit), False

        def watched(item: Saved) -> Saved:
            nonlocal any_secrets
            any_secrets = any_secrets or has_secrets(item)
            return item

        saved = for_each(saved, watched)
        with progress_bar("Printing") as progress:
            self.write(format.render(saved, layout._replace(between_parts=progress, jobs=MOST_JOBS), count))
        if any_secrets:
            self.note_secrets(layout)

    def note_secrets(self, layout: Layout) -> None:
        """For people who have some: says if the dressed `layout` has left them out."""
        has_place = format_named(self.format).has_secrets or layout.diary
        if has_place and not layout.secrets:
            note(SECRETS_LEFT_OUT)
        elif layout.secrets and not has_place:
            note(f"Secrets are left out: -f {self.format} has no place for them.")

    def dressed(self, layout: Layout, from_unit: bool = False) -> Layout:
        """The layout for this output's screen and reader. Any choice that its format ignores gets a note."""
        for choice, formats in HEEDED_BY.items():
            if self.format not in formats and getattr(layout, choice) != getattr(Layout(), choice):
                note(f"--{choice.replace('_', '-')} matters only with -f {listed(formats)}.")
        format = format_named(self.format)
        secrets = format.shows_secrets(layout.secrets, on_screen=self.path is None, from_unit=from_unit)
        return layout._replace(screen=self.screen, secrets=secrets)

    def write(self, chunks: Iterable[bytes]) -> None:
        if self.path is None:
            write_out(chunks)
            return
        from muster.storage.writer import write_file

        write_file(self.path, chunks, self.force)
        note(f"Wrote {printable(self.path)}.")


def check_suffix(path: str, format: Format) -> None:
    """Any text may be called .txt, and a suffix that means nothing may hold anything."""
    from muster.storage.writer import OTHER_SUFFIXES, suffix_of

    suffix = suffix_of(path)
    if suffix in format.suffixes or (suffix == ".txt" and not format.file.binary):
        return
    if suffix in OTHER_SUFFIXES or format_of_file(path):
        raise MusterError(
            f"This output is {format.name}, so its name cannot end in {suffix}. Use {listed(format.suffixes)}."
        )


def bundled_to_suit(
    path: str, format: Format, bundle: FileType, saved: Saved | Iterable[Saved]
) -> Saved | Iterable[Saved]:
    """One soldier goes into a zip if the file is called one, and several go into nothing else."""
    if path.lower().endswith(bundle.suffix):
        return saved if isinstance(saved, Iterable) else [saved]
    if format.file_type(saved) == bundle and format_of_file(path):
        raise MusterError(
            f"Several soldiers for {format.name} make a zip, so the file's name should end in {bundle.suffix}."
        )
    return saved


class Effort:
    """How many lives a roll's searches took. It shows how a long one is going, out of its `tries`."""

    def __init__(self, progress: Progress = no_progress, tries: int = 0) -> None:
        self.lives = self.died = self.turned_away = self.steered = 0
        self.progress = progress
        self.tries = tries
        self.is_showing = False

    def hear(self, tried: int) -> None:
        self.is_showing = tried < self.tries
        self.progress(tried, self.tries)

    def stop_showing(self) -> None:
        self.hear(self.tries)

    def add(self, person: Member) -> Member:
        if self.is_showing:
            self.stop_showing()
        if isinstance(person, Life) and (search := person.search):
            self.lives += search.lives
            self.died += search.died
            self.turned_away += search.turned_away
            self.steered += person.origin == "steered"
        return person

    def include(self, other: "Effort") -> None:
        self.lives += other.lives
        self.died += other.died
        self.turned_away += other.turned_away
        self.steered += other.steered
