"""A sitting of `muster play`: reading each answer, obeying it, and keeping the life in its file."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count

import click

from muster.cli.console import note, progress_bar, say, say_aside, screen_of
from muster.cli.options import integer, note_reading
from muster.cli.play_screen import Adviser, Display
from muster.errors import MusterError, printable
from muster.generate.game import Game
from muster.model.life import Life
from muster.render.game_view import advice_view, goals_of, outlook_text, reprieve_of, upp_dice_ways
from muster.render.glossary import explanation
from muster.spelling import file_stem, look_up
from muster.storage.history import identity
from muster.storage.undoable_changes import Stale, change_bytes, join_last_changes, locked
from muster.storage.writer import check_target, lines_for, save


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


HELP = """\
  1, 2, ...      an option, by number or by name
  always 1       answer this way every time, until an undo
  u, undo        take back the last thing that you did
  t, term        let the autopilot finish this term
  a, auto        let the autopilot finish the career
  goals          list some goals to aim for
  goal 1         aim for one of those, or for any want: goal officer, age 30+
  p, plan        show the plan for your goal
  stop, stop 8   stop, still serving, when this year ends or after 8 years
  stop off       call off a stop that is to come
  ? WORD         explain a word, such as: ? UPP
  d, dice        show the throws behind what just happened
  f, figures     show every figure for these options, and for the plan
  upp 2D         before your first answer, roll again by: sheet, 2D or 3D
  s, sheet       show the record so far
  q, quit        leave; every answer is already saved"""
PROMPT = "> "
# A script that has lost its place should not be asked for ever.
MOST_MISTAKES = 20


class Terminal:
    def __init__(self, game: Game, file: PlayFile, advice: bool) -> None:
        self.game = game
        self.file = file
        self.advice = advice
        self.screen = screen_of(sys.stdout)
        self.typed = sys.stdin.isatty()
        self.display = Display(self.screen, chances=advice)
        self.is_saved = True
        self.is_file_named = False
        self.is_advice_due = False

    def play(self, is_saved: bool, is_file_named: bool) -> None:
        """Unless the game `is_saved`, its file holds the soldier from before they served on."""
        self.is_saved, self.is_file_named = is_saved, is_file_named
        self.note_the_file(self.game)
        try:
            while True:
                self.display.news(self.game)
                self.is_advice_due = self.advice
                moved = self.ask() if self.game.question else self.ask_at_the_end()
                if moved is None:
                    break
                self.keep(moved)
        except EOFError:
            say()
        except KeyboardInterrupt:
            self.take_leave()
            raise
        self.take_leave()

    def keep(self, game: Game) -> None:
        try:
            self.file.keep(game.life)
        except MusterError as error:
            raise MusterError(
                f"{error} Your last answer is not saved, but those before it are.", "file"
            ) from None
        self.game, self.is_saved = game, True

    def note_the_file(self, game: Game) -> None:
        note(printable(f"Seed {game.dice_seed}. Saving to {self.file.path} after every answer."))

    def take_leave(self) -> None:
        path = printable(self.file.path)
        path = f'"{path}"' if " " in path else path
        if not self.is_saved:
            say(f"\nNothing was played, so the soldier in {path} is still serving, as before.")
        elif self.game.question or self.game.life.character.status == "serving":
            say(f"\nSaved. To go on: muster play {path}")
        else:
            say(f"Saved. To print the sheet: muster show {path} -o sheet.pdf")

    def read(self, prompt: str) -> str:
        say(prompt, end="")
        line = sys.stdin.readline(2000)
        if not line:
            raise EOFError
        if not self.typed:
            say(printable(line.strip()))
        return line.strip().lstrip("\ufeff")

    def read_answer(self, is_first: bool) -> str:
        game, screen = self.game, self.screen
        if game.waiting().kind == "dice":
            return self.read(f"{screen.paint(game.prompt, 'accent')}: ")
        keys = ["u undo", "t/a autopilot term/career", *["always N"] * game.recurring, "d dice", "f figures"]
        keys += ["q quit", "? help", "? WORD explains it"]
        painted = [screen.paint(key, "dim") for key in keys]
        below = screen.fill("", painted, " | ").splitlines() if is_first else []
        if not self.is_advice_due:
            return self.read("\n".join([*below, PROMPT]))
        say()
        if self.typed and screen.width:
            adviser = Adviser(game, screen)
            with adviser.above(below, PROMPT):
                line = self.read("")
            self.is_advice_due = not adviser.is_shown
        else:
            with progress_bar("Planning") as progress:
                lines = outlook_text(advice_view(game, game.advice(progress)), screen)
            line = self.read("\n".join([*lines, *below, PROMPT]))
            self.is_advice_due = False
        return line

    def ask(self) -> Game | None:
        for tries in count(1):
            line = self.read_answer(is_first=tries == 1)
            if line.lower() in ("q", "quit"):
                break
            try:
                if moved := self.obey(line):
                    return moved
            except MusterError as error:
                say_aside(screen_of(sys.stderr).wrap("", str(error)))
                if not self.typed and tries >= MOST_MISTAKES:
                    raise MusterError(
                        f"Stopped after {tries} lines that did not answer the question."
                    ) from None
        return None

    def obey(self, line: str) -> Game | None:
        """The game after this line, or None if it only asked to see something."""
        word, _, rest = (f"? {line[1:]}" if line.startswith("?") else line).partition(" ")
        rest = rest.strip()
        match word.lower():
            case "?" | "h" | "help" if rest:
                self.display.paragraph(explanation(rest, self.game.rules))
            case "d" | "dice":
                self.display.dice(self.game)
            case "f" | "figures":
                self.display.figures(self.game)
            case "goals":
                self.display.goals(self.game)
            case "upp":
                values = {value.split()[0]: value for value in upp_dice_ways(self.game.rules)}
                return self.game.rerolled(look_up(rest, values, "way to roll"))
            case "?" | "h" | "help":
                say(HELP)
            case "s" | "sheet":
                self.display.sheet(self.game)
            case "p" | "plan":
                self.display.plan(self.game)
            case "u" | "undo":
                return self.undo()
            case "t" | "term" | "a" | "auto" | "autopilot":
                with progress_bar("Planning") as progress:
                    return self.game.autopilot("term" if word[0] in "tT" else "career", progress)
            case "goal":
                picks = {str(number): want for number, want in enumerate(goals_of(self.game.rules), 1)}
                aiming = self.game.aiming_for(look_up(rest, picks, "goal") if rest.isdigit() else rest)
                note_reading(None if rest in picks else rest, aiming.rules)
                return aiming
            case "stop" if rest.lower() == "off":
                return self.game.serving_on()
            case "stop":
                return self.game.stopping_after(read_years(rest))
            case "always":
                return self.answer(rest, always=True)
            case _:
                return self.answer(line, always=False)
        return None

    def answer(self, answer: str, always: bool) -> Game:
        shorthand = {str(number): option for number, option in enumerate(self.game.waiting().options, 1)}
        if not answer and shorthand:
            raise MusterError(f"Type a number from 1 to {len(shorthand)}, or ? for help.")
        return self.game.answer((shorthand | {"y": "yes", "n": "no"}).get(answer.lower(), answer), always)

    def undo(self) -> Game:
        undone = self.game.undo()
        are_off = self.game.standing and not undone.standing
        say(self.screen.paint("Undone. Your standing answers are off." if are_off else "Undone.", "medal"))
        self.display.heading = ""
        return undone

    def ask_at_the_end(self) -> Game | None:
        game = self.game
        ways = {} if self.is_saved else {"keep": "keep what happened"}
        ways |= {"go": "go on serving"} if game.life.character.status == "serving" else {}
        ways |= {"next": "next recruit"} | ({"undo": "undo"} if game.marks else {})
        if reprieve := reprieve_of(game):
            self.display.paragraph(reprieve.about, "dim")
            ways[str(game.reprieve)] = reprieve.label.lower()
        ways["quit"] = "quit"
        # In a script a lone letter may be an answer left over, so it takes whole words.
        keys = {(word[0] if self.typed else word): word for word in ways}
        labels = [f"{self.screen.paint(key, 'heading')} {ways[word]}" for key, word in keys.items()]
        say(" | ".join(labels if self.typed else keys))
        way = None
        while way is None:
            key = click.getchar() if self.typed else self.read(PROMPT)
            way = keys.get(key.lower(), "undo" if key == "u" and game.marks else None)
            if way == "quit" or (way is None and not self.typed) or key in ("", "\x1b"):
                return None
        moves: dict[str, Callable[[], Game]] = {
            "undo": self.undo,
            "next": self.next_recruit,
            "go": game.serving_on,
            "keep": lambda: game,
        }
        return moves.get(way, game.reprieved)()

    def next_recruit(self) -> Game:
        """A file or a name that the player chose stays for the one who makes it home."""
        old, recruit = self.game, self.game.next_recruit()
        if old.fell_short and (self.is_file_named or recruit.life.name == old.life.name):
            self.file.set_aside(old.life)
        else:
            if not self.is_saved:
                self.keep(old)
            self.file, self.is_file_named = PlayFile(self.file.beside(recruit.life)), False
        self.display.heading = ""
        self.note_the_file(recruit)
        return recruit


def read_years(typed: str) -> int | None:
    try:
        return integer(typed) if typed else None
    except ValueError as error:
        raise MusterError(f'{error} Type "stop", or a number of years, as in "stop 8".') from None
