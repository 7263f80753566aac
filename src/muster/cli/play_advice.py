"""Advice that arrives while a question is on screen, so that a player never waits for a plan."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from muster.cli.streams import say
from muster.errors import MusterError
from muster.playing.game import Game
from muster.reports.advice import outlook_text
from muster.text.screen import Screen

# Advice that takes no longer than this, in seconds, is shown with its question.
PATIENCE = 0.3
SAVE_CURSOR, RESTORE_CURSOR, SCROLL, CLEAR_LINE = "\x1b7", "\x1b8", "\x1bD", "\x1b[2K"


class Answered(Exception):
    """The player did not wait."""


class Adviser:
    """Works out one question's advice on a thread. Until then, a line of progress stands in its place."""

    def __init__(self, game: Game, screen: Screen, explained: bool) -> None:
        self.game = game
        self.screen = screen
        self.explained = explained
        self.is_shown = False
        self.lines: list[str] | None = None
        self.status = ""
        self.is_answered = False
        # The lines between the advice and the prompt, once they are on screen.
        self.below: list[str] | None = None
        self.lock = threading.Lock()

    @contextmanager
    def above(self, below: list[str], prompt: str) -> Iterator[None]:
        """Print the advice or its progress, then the rest. The caller reads an answer meanwhile."""
        thread = threading.Thread(target=self.work, args=(prompt,), daemon=True)
        thread.start()
        try:
            thread.join(PATIENCE)
            with self.lock:
                say("\n".join([*(self.lines or [self.status]), *below, prompt]), end="")
                self.below, self.is_shown = below, self.lines is not None
            yield
        finally:
            with self.lock:
                self.is_answered = True

    def work(self, prompt: str) -> None:
        # If the terminal has gone, the main thread will find that out and say so.
        with suppress(Answered, MusterError):
            lines = outlook_text(self.game.advice(self.progress), self.screen, self.explained)
            with self.lock:
                self.lines = lines
                if self.below is not None and not self.is_answered:
                    self.is_shown = True
                    moves_cursor = self.screen.colour
                    say(
                        in_place(lines, len(self.below)) if moves_cursor else "\n".join(["", *lines, prompt]),
                        end="",
                    )

    def progress(self, done: int, total: int) -> None:
        doing = "Working out the odds" if self.game.planned else "Making a plan for your goal"
        status = self.screen.paint(f"  {doing}: {20 * done // total * 5}%. You need not wait.", "dim")
        with self.lock:
            if self.is_answered:
                raise Answered
            if status != self.status and self.below is not None and self.screen.colour:
                say(in_place([status], len(self.below)), end="")
            self.status = status


def in_place(lines: list[str], lines_between: int) -> str:
    """Terminal codes that put lines in place of the progress line, and keep whatever is half typed below."""
    added = len(lines) - 1
    make_room = SCROLL * added + f"\x1b[{added}A" if added else ""
    insert = f"\x1b[{added}L" if added else ""
    follow = f"\x1b[{added}B" if added else ""
    text = "\r\n".join(lines)
    return f"{make_room}{SAVE_CURSOR}\x1b[{lines_between + 1}A\r{CLEAR_LINE}{insert}{text}{RESTORE_CURSOR}{follow}"
