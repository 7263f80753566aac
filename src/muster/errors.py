"""The errors that a user can mend, and quoting their input safely in one."""

import os
import reprlib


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


def quoted(value: object) -> str:
    """A value as an error shows it: short, and with nothing that a terminal would act on."""
    if isinstance(value, str):
        return '"' + printable(value if len(value) <= 60 else value[:57] + "...") + '"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return "an enormous number"
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return reprlib.repr(value)


def printable(text: str) -> str:
    """Text with its control characters spelled out."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_control(char) else char for char in text)


def is_control(char: str) -> bool:
    """Whether a character breaks lines, moves a cursor or reorders text. Joiners belong in names."""
    code = ord(char)
    return (
        code < 0x20
        or 0x7F <= code < 0xA0
        or 0x2028 <= code <= 0x202E
        or 0x2066 <= code <= 0x2069
        or 0xD800 <= code <= 0xDFFF
    )


def shown_path(path: object) -> str:
    """A file's name as an error shows it."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise MusterError(f"Expected a file's name, not {quoted(path)}.")
    return printable(str(os.fspath(path)))
