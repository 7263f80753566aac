"""What `muster play` prints of a game."""

from muster.cli.progress import progress_bar
from muster.cli.streams import say
from muster.errors import MusterError
from muster.formats import text
from muster.playing.game import Game
from muster.reports.advice import ending, news_of, options_text
from muster.reports.plans import plan_text
from muster.text.screen import Screen
from muster.views.people import sheet_of

DICE_HELP = 'Type each throw\'s faces, as "3 4" or "34". An empty line rolls for you, and ? lists the rest.'


class Display:
    def __init__(self, screen: Screen, chances: bool) -> None:
        self.screen = screen
        self.chances = chances
        # A year's heading stands once, however many questions interrupt it.
        self.heading = ""

    def news(self, game: Game) -> None:
        """What has happened, and then the question or the finished sheet."""
        screen = self.screen
        for row in news_of(game):
            lines = text.log([row], screen)
            say("\n".join(lines[2:] if row.heading == self.heading else lines))
            self.heading = row.heading
        if game.question is None:
            say()
            self.sheet(game)
            if game.goal:
                say(screen.wrap("", ending(game), "promotion" if game.goal_met else "wound"))
        elif game.question.kind != "dice":
            self.question(game)
        elif not game.marks:
            say(screen.wrap("", DICE_HELP, "dim"))

    def question(self, game: Game) -> None:
        screen = self.screen
        rule = screen.paint(("─" if screen.drawing else "-") * min(screen.width or 72, 100), "dim")
        state = text.compact(sheet_of(game.life, story=False), screen)
        settings = {
            "Goal": game.goal,
            "Always": "; ".join(game.standing_answers()),
            "Stop": "" if game.life.years is None else f"after service year {game.life.years}",
        }
        state += [screen.wrap(text.label(name, screen), value) for name, value in settings.items() if value]
        options = game.options() if self.chances else [each.replace(chance=None) for each in game.options()]
        question = [screen.paint(game.prompt, "heading"), *options_text(options, screen)]
        say("\n".join([rule, *state, rule, *question]))

    def sheet(self, game: Game) -> None:
        say(text.soldier(sheet_of(game.life), self.screen))

    def plan(self, game: Game) -> None:
        with progress_bar("Planning") as progress:
            plan = game.plan(progress)
        if plan is None:
            raise MusterError("A plan needs a goal. Type one, such as: goal Guards, O3+")
        say(plan_text(plan, self.screen))
