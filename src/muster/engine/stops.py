"""Why a life stopped before its end."""


class Waiting(Exception):
    """The dice or choices ran out. Its arguments: the kind, the options, the throw, the dice needed."""


class Illegal(Exception):
    """A listed choice was not on offer. Its arguments: the choice's place, the kind, the options."""
