"""The errors that a user can mend."""


class MusterError(Exception):
    """Bad input. Its text is a sentence that names the cause.

    Attributes:
        field: The argument at fault, such as "want" or "upp", or None.
        path: The place in a rules file or a save, such as "branches.cavalry.mos", or None.
    """

    def __init__(self, message: str, field: str | None = None, path: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.path = path
