"""Playing a career at a terminal, or from a script's lines. This asks and prints; every move is the game's."""

import sys
from collections.abc import Callable
from itertools import count

import click

from muster.cli.options import integer
from muster.cli.play_advice import Adviser
from muster.cli.play_display import Display
from muster.cli.play_file import PlayFile
from muster.cli.progress import progress_bar
from muster.cli.readings import note_reading
from muster.cli.streams import note, say, say_aside, screen_of
from muster.errors import MusterError
from muster.playing.game import Game
from muster.reports.advice import outlook_text
from muster.text.quoting import printable

HELP = """\
  1, 2, ...      an option, by number or by name
  always 1       answer this way every time, until an undo
  u, undo        take back the last thing that you did
  t, term        let the autopilot finish this term
  a, auto        let the autopilot finish the career
  goal WANT      aim for something, such as: goal Guards, O3+
  p, plan        show the plan for your goal
  stop, stop 8   stop, still serving, when this year ends or after 8 years
  stop off       call off a stop that is to come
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
        self.is_advice_explained = False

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
        keys = ["u undo", "t/a autopilot term/career", *["always N"] * game.recurring, "q quit", "? help"]
        below = (
            screen.fill("", [screen.paint(key, "dim") for key in keys], " | ").splitlines()
            if is_first
            else []
        )
        if not self.is_advice_due:
            return self.read("\n".join([*below, PROMPT]))
        say()
        if self.typed and screen.width:
            adviser = Adviser(game, screen, self.is_advice_explained)
            with adviser.above(below, PROMPT):
                line = self.read("")
            self.is_advice_due = not adviser.is_shown
        else:
            with progress_bar("Planning") as progress:
                lines = outlook_text(game.advice(progress), screen, self.is_advice_explained)
            line = self.read("\n".join([*lines, *below, PROMPT]))
            self.is_advice_due = False
        self.is_advice_explained |= not self.is_advice_due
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
        word, _, rest = line.partition(" ")
        match word.lower():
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
                aiming = self.game.aiming_for(rest)
                note_reading(rest, aiming.rules)
                return aiming
            case "stop" if rest.strip().lower() == "off":
                return self.game.serving_on()
            case "stop":
                return self.game.stopping_after(read_years(rest.strip()))
            case "always":
                return self.answer(rest.strip(), always=True)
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
        ways |= {game.reprieve: f"the same dice under {game.reprieve}"} if game.reprieve else {}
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
