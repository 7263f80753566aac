"""muster play"""

import os
import sys
from contextlib import suppress
from itertools import count

import click

from muster.cli import options
from muster.cli.output import note, screen_of
from muster.cli.rule_options import RuleOptions
from muster.cli.show import only_one
from muster.errors import MusterError
from muster.formats import text
from muster.playing import game as games
from muster.playing.game import Game
from muster.records.life import Life
from muster.reports.advice import news_of, options_text
from muster.saves.reading import open_save
from muster.saves.writing import save
from muster.text.matching import file_stem
from muster.text.quoting import printable
from muster.views.sheet import sheet_of

HELP = """\
  1, 2, ...      an option, by number or by name
  always 1       answer this way every time, until an undo
  u, undo        back to the last question that you answered
  t, term        let the autopilot finish this term
  a, auto        let the autopilot finish the career
  goal WANT      aim for something, such as: goal Guards, O3+
  s, sheet       show the record so far
  q, quit        stop; the life is already saved"""
# A script that has lost its place should not be asked for ever.
MOST_MISTAKES = 20


@click.command()
@click.argument("file", required=False)
@options.seed
@options.upp
@options.name
@click.option("--own-dice", is_flag=True, help="Roll real dice, and type them in.")
@click.option("--goal", metavar="WANT", help="Show each option's chance of reaching this.")
@click.option("--no-advice", is_flag=True, help="Leave out the odds.")
@options.house_rules
def play(
    file: str | None,
    seed: str | None,
    upp: str | None,
    name: str | None,
    own_dice: bool,
    goal: str | None,
    no_advice: bool,
    rule_options: RuleOptions,
) -> None:
    """Live one career, with the odds shown before each choice.

    It is saved after every answer, in FILE or in a new file. An existing FILE is resumed.
    """
    resume = None
    if file is not None and os.path.exists(file):
        resume = only_one(open_save(file), file)
    rules = rule_options.named() if resume else rule_options.rules()
    try:
        game = games.play(
            seed=seed, upp=upp, name=name, own_dice=own_dice, goal=goal, resume=resume, rules=rules
        )
    except MusterError as error:
        raise MusterError(
            f"{error} {printable(file or '')} is left as it is." if resume else str(error)
        ) from None
    if isinstance(resume, Life) and resume.play is None and game.question is None:
        click.echo(text.soldier(sheet_of(resume), screen_of(sys.stdout)), nl=False)
        note("This life is complete, so there is nothing to play.")
        return
    sitting = Sitting(game, file or new_file(game, ""), not no_advice)
    if resume is None or name is not None or goal is not None:
        sitting.keep(game)
    note(f"Seed {game.life.seed}. Saving to {printable(sitting.path)} after every answer.")
    try:
        sitting.run()
    except EOFError:
        click.echo()
    finally:
        sitting.take_leave()


def new_file(game: Game, folder: str) -> str:
    stem = file_stem(game.life.name)
    paths = (os.path.join(folder, f"{stem}{f'-{number}' * (number > 1)}.json") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class Sitting:
    """Asks and prints. Every move is the game's."""

    def __init__(self, game: Game, path: str, advice: bool) -> None:
        self.game = game
        self.path = path
        self.advice = advice
        self.screen = screen_of(sys.stdout)
        self.typed = sys.stdin.isatty()
        self.heading = ""
        self.last_stamp = self.stamp()

    def keep(self, game: Game) -> None:
        if self.stamp() not in (self.last_stamp, None):
            changed, self.path = self.path, new_file(game, os.path.dirname(self.path))
            note(printable(f"Something else has changed {changed}, so this life now saves to {self.path}."))
        save(game.life, self.path, replace=True)
        self.game, self.last_stamp = game, self.stamp()

    def stamp(self) -> tuple[int, int, int] | None:
        with suppress(OSError):
            status = os.stat(self.path)
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def run(self) -> None:
        while True:
            self.tell()
            moved = self.ask() if self.game.question else self.ask_at_the_end()
            if moved is None:
                return
            self.keep(moved)

    def tell(self) -> None:
        game, screen = self.game, self.screen
        for row in news_of(game):
            lines = text.log([row], screen)
            # A year's heading stands once, however many questions interrupt it.
            click.echo("\n".join(lines[2:] if row.heading == self.heading else lines))
            self.heading = row.heading
        if game.question is None:
            click.echo("\n" + text.soldier(sheet_of(game.life), screen))
        elif game.question.kind != "dice":
            rule = screen.paint(("─" if screen.drawing else "-") * min(screen.width or 72, 100), "dim")
            state = text.compact(sheet_of(game.life, story=False), screen)
            offered = (
                game.advice() if self.advice else [option.replace(chance=None) for option in game.options()]
            )
            goal = [f"{text.label('Goal', screen)}{game.start.goal.text}"] if game.start.goal else []
            keys = ["u undo", "t/a autopilot term/career", *["always N"] * game.recurring, "q quit", "? help"]
            question = [screen.paint(game.prompt, "heading"), *options_text(offered, screen)]
            click.echo(
                "\n".join([rule, *state, *goal, rule, *question, screen.paint(" | ".join(keys), "dim")])
            )
        elif not game.marks:
            click.echo(
                screen.wrap(
                    "",
                    'Type each throw as "3 4" or "34". An empty line rolls for you, and ? lists the rest.',
                    "dim",
                )
            )

    def read(self, prompt: str) -> str:
        click.echo(prompt, nl=False)
        line = sys.stdin.readline(1000)
        if not line:
            raise EOFError
        if not self.typed:
            click.echo(printable(line.strip()))
        return line.strip().lstrip("\ufeff")

    def ask(self) -> Game | None:
        dice = self.game.waiting().kind == "dice"
        for mistakes in count(1):
            line = self.read(f"{self.screen.paint(self.game.prompt, 'accent')}: " if dice else "> ")
            try:
                if line.lower() in ("q", "quit"):
                    return None
                if line.lower() in ("?", "h", "help"):
                    click.echo(HELP)
                elif line.lower() in ("s", "sheet"):
                    click.echo(text.soldier(sheet_of(self.game.life), self.screen))
                else:
                    return self.move(line)
            except MusterError as error:
                click.echo(str(error), err=True)
                if not self.typed and mistakes >= MOST_MISTAKES:
                    raise MusterError(
                        f"Stopped after {mistakes} lines that did not answer the question."
                    ) from None
        return None

    def move(self, line: str) -> Game:
        game = self.game
        word, _, rest = line.partition(" ")
        match word.lower():
            case "u" | "undo":
                return self.undo()
            case "t" | "term":
                return game.autopilot("term")
            case "a" | "auto" | "autopilot":
                return game.autopilot("career")
            case "goal":
                return game.aiming_for(rest)
        always = word.lower() == "always"
        answer = rest.strip() if always else line
        shorthand = {str(number): option for number, option in enumerate(game.waiting().options, 1)}
        if not answer and shorthand:
            raise MusterError(f"Type a number from 1 to {len(shorthand)}, or ? for help.")
        return game.answer((shorthand | {"y": "yes", "n": "no"}).get(answer.lower(), answer), always)

    def undo(self) -> Game:
        undone = self.game.undo()
        click.echo(
            self.screen.paint(
                "Undone." + " Your standing answers are off." * bool(self.game.standing), "medal"
            )
        )
        self.heading = ""
        return undone

    def ask_at_the_end(self) -> Game | None:
        game = self.game
        ways = {"next": "next recruit"} | ({"undo": "undo"} if game.marks else {})
        ways |= {game.reprieve: f"the same dice under {game.reprieve}"} if game.reprieve else {}
        # In a script a lone letter may be an answer left over, so it takes whole words.
        keys = {(word[0] if self.typed else word): word for word in [*ways, "quit"]}
        labels = [
            f"{self.screen.paint(key, 'heading')} {ways.get(word, 'quit')}" for key, word in keys.items()
        ]
        click.echo(" | ".join(labels if self.typed else keys))
        while True:
            key = click.getchar() if self.typed else self.read("> ")
            way = keys.get(key.lower(), "undo" if key == "u" and game.marks else None)
            if way == "quit" or (way is None and not self.typed) or key in ("", "\x1b"):
                return None
            if way == "undo":
                return self.undo()
            if way == "next":
                recruit = game.next_recruit()
                self.path, self.heading = new_file(recruit, os.path.dirname(self.path)), ""
                note(f"Seed {recruit.life.seed}. Saving to {printable(self.path)} after every answer.")
                return recruit
            if way is not None:
                return game.reprieved()

    def take_leave(self) -> None:
        path = printable(self.path)
        path = f'"{path}"' if " " in path else path
        if self.game.question:
            click.echo(f"\nSaved. To go on: muster play {path}")
        else:
            click.echo(f"Saved. To print the sheet: muster show {path} -o sheet.pdf")
