"""Beginning a game, or taking one up from a save."""

from muster.details.editing import set_detail
from muster.details.pronouns import read_pronouns
from muster.errors import MusterError
from muster.lives.arguments import read_name, read_seed, read_upp
from muster.lives.living_on import check_replays
from muster.playing.game import Game, read_goal_text
from muster.playing.setup import Setup, drawn_name
from muster.records.base import Record, Seed
from muster.records.life import Draw, Life, Play
from muster.rulebook.comparing import rules_difference
from muster.rulebook.rules import Rules, in_force, stored_rules
from muster.text.quoting import printable
from muster.wants.want import Want


def play(
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    own_dice: bool = False,
    goal: str | None = None,
    years: int | None = None,
    pronouns: str | None = None,
    details: bool = True,
    resume: Record | None = None,
    rules: Rules | None = None,
) -> Game:
    """Begin a career that is lived one choice at a time, or go on with a saved one.

    Args:
        seed: Any number or word. One seed gives the same dice, whatever is chosen. A fresh one by default.
        upp: Start from these characteristics, such as "7A6894", instead of rolling them.
        name: The soldier's name. One is drawn by default.
        own_dice: Ask for every throw, so that a player can roll real dice.
        goal: A want, such as "Guards, O3+", for the advice and the autopilot to play towards.
        years: Stop once this many years are served in all, with the soldier still serving.
        pronouns: Such as "she". A drawn name suits them.
        details: Whether the soldier gains a look, a manner and the rest once the life ends or stops.
        resume: A life to go on with, which keeps its id, UPP, rules, orders and details. An unfinished one
            keeps its dice too. A serving one serves on, by `seed` or `own_dice` if either is given.
        rules: What `load_rules` returns. The built-in rules by default.

    Returns:
        The game, waiting at its first question unless the life is over.

    Raises:
        MusterError: An argument is not allowed or contradicts `resume`, or `resume` cannot be played on.
    """
    name, pronouns = read_name(name), read_pronouns(pronouns)
    if resume is None:
        rules, seed = in_force(rules), read_seed(seed)
        name = name or drawn_name(seed, rules, pronouns)
        draw = Draw(0, own=bool(own_dice))
        setup = Setup(rules, seed, name, upp, years, draw, None, pronouns, bool(details))
        return Game(setup._replace(goal=read_goal_text(goal, setup)), [], [], {}, [])
    life = playable(resume, upp, rules)
    if pronouns and life.details:
        life = set_detail(life, "pronouns", pronouns, stored_rules(life.rules))
    game = resumed(life, seed, bool(own_dice), name or life.name, pronouns, bool(details))
    if life.character.status == "serving":
        game = game.serving_on(years)
    elif years is not None:
        game = game.stopping_after(years)
    if goal is None and game.goal is not None:
        check_saved_goal(game)
    return game if goal is None else game.aiming_for(goal)


def check_saved_goal(game: Game) -> None:
    try:
        Want(game.goal, game.rules, "goal", check_tables=False)
    except MusterError as error:
        raise MusterError(f"The saved goal can no longer be read, so give another. {error}", "goal") from None


def playable(saved: Record, upp: str | None, rules: Rules | None) -> Life:
    if not isinstance(saved, Life):
        raise MusterError("Only one Martel life can be played on, not a Marine, a unit or a list.", "resume")
    if saved.fate is not None:
        raise MusterError(
            f"{printable(saved.name)} cannot be played on, being recorded as {saved.fate}.", "resume"
        )
    if upp is not None and read_upp(upp) != read_upp(saved.upp):
        raise must_keep("UPP")
    if rules is not None and rules_difference(saved.rules, in_force(rules)):
        raise must_keep("rules")
    check_replays(saved, stored_rules(saved.rules))
    return saved.alone()


def must_keep(what: str) -> MusterError:
    return MusterError(f"A resumed life keeps the {what} that it began with.", "resume")


def resumed(
    life: Life, seed: Seed | None, own_dice: bool, name: str, pronouns: str | None, details: bool
) -> Game:
    # Dice that did not come from a game's seed count as the player's own.
    settings = life.play or Play(life.character.status != "serving", None, {}, [])
    draw = draw_for(life, settings, None if seed is None else read_seed(seed), own_dice)
    setup = Setup(
        rules=stored_rules(life.rules),
        seed=read_seed(fresh_seed(life) if seed is None else seed) if life.seed is None else life.seed,
        name=name,
        upp=life.upp,
        years=life.years,
        draw=draw,
        goal=settings.goal,
        pronouns=pronouns or settings.pronouns,
        details=details and (settings.details or pronouns is not None),
        saved=life,
    )
    # Undo must not reach back past a referee's order, nor into years that were lived by other dice.
    is_as_played = life.question is not None or not life.orders
    marks = settings.marks_from(draw.start) if is_as_played else []
    return Game(setup, life.dice, life.choices, settings.standing, marks)


def fresh_seed(life: Life) -> str:
    """From the id, so that it is the same each time, even for a save that has nowhere to keep it."""
    return f"{life.id} played on"


def draw_for(life: Life, settings: Play, seed: Seed | None, own_dice: bool) -> Draw:
    """Where the dice come from now: the game's own source, or a new one for a soldier who serves on."""
    afresh = Draw(len(life.dice), seed=fresh_seed(life))
    last = life.draws[-1] if life.draws else afresh
    if life.seed is None and life.draws and last.seed is None and not (last.own or settings.own_dice):
        # A copy without secrets has lost the seed that it was played by.
        if own_dice:
            return Draw(len(life.dice), own=True)
        return afresh if seed is None else Draw(len(life.dice), seed=str(seed))
    if settings.own_dice and not last.own:
        last = Draw(len(life.dice), own=True)
    same_seed = (
        seed is None
        or (life.seed is None and last.seed is None)
        or str(seed) == (last.seed or str(life.seed))
    )
    if life.character.status != "serving":
        if not same_seed:
            raise must_keep("seed")
        if own_dice and not last.own:
            raise must_keep("dice mode")
        return last
    if own_dice and not last.own:
        return Draw(len(life.dice), own=True)
    if life.play and same_seed and last.seed is None:
        return last
    if seed is not None and life.draws is None:
        raise MusterError("This save is too old to keep a second seed. Leave the seed out.", "seed")
    return afresh if seed is None else Draw(len(life.dice), seed=str(seed))
