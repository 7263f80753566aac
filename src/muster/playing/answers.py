"""Reading a player's answer: an option's name, or dice."""

import re

from muster.errors import MusterError
from muster.playing.advice import Option
from muster.records.life import Question
from muster.text.matching import fold, suggestion
from muster.text.quoting import quoted


def read_option(answer: object, options: list[Option]) -> str:
    for option in options:
        if isinstance(answer, str) and fold(answer) in (fold(option.option), fold(option.title)):
            return option.option
    hint = suggestion(str(answer), [option.option for option in options])
    raise MusterError(f"No option {quoted(answer)} here. {hint}", "answer")


def read_dice(answer: object, question: Question) -> list[int]:
    """The faces, or none if the player leaves the throw to Muster."""
    text = (" ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)).strip()
    if question.count == 2 and text in ("11", "12"):
        total = "5 6" if text == "11" else "6 6"
        raise MusterError(
            f'"{text}" could be a total or two faces. '
            f'Put a space or a comma between the faces: "{total}" or "1 {text[1]}".',
            "answer",
        )
    faces = re.sub(r"[\s,+]", "", text)
    if text and not re.fullmatch(f"[1-6]{{{question.count}}}", faces):
        need = "one face" if question.count == 1 else f"{question.count} faces, each"
        example = " ".join("3456"[place % 4] for place in range(question.count))
        raise MusterError(
            f'{question.throw} takes {need} from 1 to 6, such as "{example}", not {quoted(text)}.', "answer"
        )
    return [int(face) for face in faces]
