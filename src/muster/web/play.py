"""The play page: a game to its address and back."""

import re

from muster.errors import MusterError
from muster.playing import game as games
from muster.playing.game import Game
from muster.reports.advice import news_of
from muster.rulebook.rules import stored_rules
from muster.views.sheet import sheet_of
from muster.web.visit import Visit, as_field


def state(visit: Visit, game: Game) -> dict[str, str]:
    """The fields of a game's address. Seeded dice are left out, since the seed gives them again."""
    life, start = game.life, game.start
    options = {name: as_field(value) for name, value in start.rules.options.items()}
    tables_differ = {**start.rules.house, "options": None} != {**visit.base.house, "options": None}
    fields = {
        "seed": str(start.seed),
        "name": start.name,
        "upp": life.upp,
        "goal": start.goal.text if start.goal else None,
        "own": "1" if start.own_dice else None,
        "dice": "".join(map(str, life.dice)) if start.own_dice else None,
        "choices": ".".join(life.choices),
        "marks": ".".join(f"{dice}-{choices}" for dice, choices in game.marks),
        "standing": ".".join(f"{kind}-{option}" for kind, option in game.standing.items()),
        # Only an opened life's own house rules are too large for an address.
        **({"file": visit["file"], "item": visit["item"]} if tables_differ else {}),
        **{name: value for name, value in options.items() if value != as_field(visit.base.options[name])},
    }
    return {name: value for name, value in fields.items() if value}


def address(visit: Visit, game: Game) -> str:
    return visit.link("play", **(dict.fromkeys(visit.switches) | state(visit, game)))


def game_at(visit: Visit) -> Game:
    rules = visit.rules
    if visit["file"]:
        saved = visit.saved[(visit.number("item", "The item", 1, len(visit.saved)) or 1) - 1]
        if visit["seed"] is None:
            resumed = games.play(resume=saved)
            if resumed.start.years is not None:
                raise MusterError("A life with a year to stop in can be played on only with `muster play`.")
            visit.go(address(visit, resumed))
        rules = stored_rules(saved.rules).with_options(**rules.options)
    new = games.play(
        seed=visit.seed(), upp=visit["upp"], name=visit["name"], own_dice=bool(visit["own"]), rules=rules
    )
    dice, marks = visit["dice"] or "", visit["marks"] or ""
    if not re.fullmatch(r"[1-6]*", dice) or not re.fullmatch(r"(?:[0-9]{1,6}-[0-9]{1,6}(?:\.|$))*", marks):
        raise MusterError("This address is damaged: its dice or its undo marks cannot be read.")
    return Game(
        new.start,
        [int(face) for face in dice] if new.start.own_dice else [],
        re.findall(r"[^.]+", visit["choices"] or ""),
        dict(re.findall(r"(\w{1,20})-(\w{1,60})", visit["standing"] or "")),
        [(int(dice), int(choices)) for dice, choices in re.findall(r"([0-9]+)-([0-9]+)", marks)],
    )


def moved(visit: Visit, game: Game) -> Game | None:
    match visit["move"]:
        case None if answer := visit["answer"]:
            return game.answer(answer, always=bool(visit["always"]))
        case "roll":
            return game.answer(visit["answer"] or "")
        case "aim":
            return game.aiming_for(visit["new_goal"])
        case "undo":
            return game.undo()
        case "term" | "career" as until:
            return game.autopilot(until)
        case "reprieve":
            return game.reprieved()
        case "next":
            return game.next_recruit()
    return None


def play(visit: Visit) -> None:
    game = game_at(visit)
    try:
        game = game.aiming_for(visit["goal"])
        if after := moved(visit, game):
            visit.go(address(visit, after))
        visit.offer(game.life)
    except MusterError as error:
        visit.error = error
    visit.shown |= {
        "game": game,
        "state": state(visit, game),
        "options": game.advice(),
        "news": news_of(game),
        "view": sheet_of(game.life, log=True),
    }
