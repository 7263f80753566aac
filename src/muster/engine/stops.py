"""Why a life stopped before its end."""

from muster.records.life import Question


class Waiting(Exception):
    """The dice or the choices ran out."""

    def __init__(self, question: Question) -> None:
        self.question = question


class IllegalChoice(Exception):
    """The listed choice at `place` is not among those that the question offers."""

    def __init__(self, place: int, question: Question) -> None:
        self.place = place
        self.question = question


class IllegalOrder(Exception):
    """The order at `place` is not allowed. `cause` is a key of `lives.orders.REFUSALS`."""

    def __init__(self, place: int, cause: str) -> None:
        self.place = place
        self.cause = cause
