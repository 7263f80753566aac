"""What `muster play` prints of a game, and the advice that arrives while a question is on screen."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from muster.cli.console import progress_bar, say
from muster.english import listed
from muster.errors import MusterError
from muster.generate.game import Game
from muster.model.events import Event
from muster.render.character_sheet import sheet_of
from muster.render.formats import text
from muster.render.game_view import (
    advice_view,
    ending,
    farewell,
    figures_text,
    goal_name,
    goals_of,
    news_of,
    options_text,
    outlook_text,
    plan_figures,
    plan_view,
    stop_note,
    upp_dice_ways,
)
from muster.render.terminal import Screen

DICE_HELP = 'Type each throw\'s faces, as "3 4" or "34". An empty line rolls for you, and ? lists the rest.'


class Display:
    def __init__(self, screen: Screen, chances: bool) -> None:
        self.screen = screen
        self.chances = chances
        # A year's heading stands once, however many questions interrupt it.
        self.heading = ""
        self.told: list[Event] = []

    def paragraph(self, words: str, style: str = "") -> None:
        say(self.screen.wrap("", words, style))

    def news(self, game: Game) -> None:
        """What has happened, and then the question or the finished sheet."""
        screen = self.screen
        # A new goal or a stop to come changes nothing that has happened.
        news, self.told = [] if game.life.log == self.told else news_of(game), game.life.log
        for passage in news:
            lines = [] if passage.heading == self.heading else ["", screen.paint(passage.heading, "heading")]
            self.heading = passage.heading
            if game.own_dice or not passage.sentences:
                lines += [screen.wrap("  ", line.text, line.kind) for line in passage.dice]
            else:
                words = [
                    screen.paint(word, each.kind) for each in passage.sentences for word in each.text.split()
                ]
                lines.append(screen.fill("  ", words, " "))
            say("\n".join(lines))
        if game.question and game.can_reroll and not game.marks:
            self.welcome(game)
        if game.question is None:
            say()
            self.sheet(game)
            self.paragraph(" ".join(farewell(game)), "title")
            if game.goal:
                self.paragraph(ending(game), "promotion" if game.goal_met else "wound")
        elif game.question.kind != "dice":
            self.question(game)
        elif not game.marks:
            self.paragraph(DICE_HELP, "dim")

    def welcome(self, game: Game) -> None:
        ways = upp_dice_ways(game.rules)
        now = ways.pop(game.rules.options["upp_dice"])
        others = [f'"upp {value.split()[0]}" for {way.label.lower()}' for value, way in ways.items()]
        say()
        self.paragraph(
            f"Characteristics are rolled {now.label.lower()}. {now.about} Type {listed(others)}.", "dim"
        )
        self.paragraph(
            'Type "goals" for something to aim at, and "? UPP" or any other word to have it explained.', "dim"
        )

    def dice(self, game: Game) -> None:
        for passage in news_of(game):
            lines = [self.screen.wrap("  ", line.text, line.kind) for line in passage.dice]
            say("\n".join([self.screen.paint(passage.heading, "heading"), *lines]))

    def goals(self, game: Game) -> None:
        for number, name in enumerate(goals_of(game.rules).values(), 1):
            say(f"  {self.screen.paint(f'goal {number}', 'heading')}  {name}")
        self.paragraph('Type one of these, or a goal of your own, as in "goal officer, age 30+".', "dim")

    def figures(self, game: Game) -> None:
        """Those of the options, and those behind any plan."""
        with progress_bar("Planning") as progress:
            options, plan = game.advice(progress), game.plan(progress)
        if not options:
            raise MusterError("There are figures only where there is a choice.")
        say("\n".join(figures_text(advice_view(game, options), self.screen)))
        if plan:
            say("\n".join(["", *plan_figures(plan, self.screen)]))

    def question(self, game: Game) -> None:
        screen = self.screen
        rule = screen.paint(("─" if screen.drawing else "-") * min(screen.width or 72, 100), "dim")
        state = text.compact(sheet_of(game.life, story=False), screen)
        settings = {
            "Goal": goal_name(game),
            "Always": "; ".join(game.standing_answers()),
            "Stop": stop_note(game),
        }
        state += [screen.wrap(text.label(name, screen), value) for name, value in settings.items() if value]
        options = game.options() if self.chances else [each.replace(chance=None) for each in game.options()]
        question = [screen.wrap("", game.prompt, "heading"), *options_text(options, game, screen)]
        say("\n".join([rule, *state, rule, *question]))

    def sheet(self, game: Game) -> None:
        say(text.soldier(sheet_of(game.life), self.screen))

    def plan(self, game: Game) -> None:
        with progress_bar("Planning") as progress:
            plan = game.plan(progress)
        if plan is None:
            raise MusterError('A plan needs a goal. Type "goals" to pick one.')
        view = plan_view(plan)
        self.paragraph(f"Your plan: {goal_name(game)}", "heading")
        for step in view.steps:
            say(self.screen.wrap("  - ", step))
        self.paragraph(view.outcome, "dim")


# Advice that takes no longer than this, in seconds, is shown with its question.
PATIENCE = 0.3
SAVE_CURSOR, RESTORE_CURSOR, SCROLL, CLEAR_LINE = "\x1b7", "\x1b8", "\x1bD", "\x1b[2K"


class Answered(Exception):
    """The player did not wait."""


class Adviser:
    """Works out one question's advice on a thread. Until then, a line of progress stands in its place."""

    def __init__(self, game: Game, screen: Screen) -> None:
        self.game = game
        self.screen = screen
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
            lines = outlook_text(advice_view(self.game, self.game.advice(self.progress)), self.screen)
            with self.lock:
                self.lines = lines
                if self.below is not None and not self.is_answered:
                    self.is_shown = True
                    again = "\n".join(["", *lines, prompt])
                    say(in_place(lines, len(self.below)) if self.screen.colour else again, end="")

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
