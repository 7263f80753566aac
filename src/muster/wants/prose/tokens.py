"""Cutting a want into words, numbers and marks."""

import re
from typing import Literal, NamedTuple

TokenKind = Literal["word", "number", "mark", "end"]

# Whatever is no space, digit or punctuation is a letter, so that accents stay with their words.
LETTER = r"[^\s!-@\[-`{-~\u00b7\u00d7\u2010-\u2027\u2192]"
TOKEN = re.compile(
    rf"(?P<number>[0-9]+(?:,[0-9]{{3}}\b)*(?:\.[0-9]+)?)|(?P<word>{LETTER}+(?:['\u2019]{LETTER}+)*)"
    r"|(?P<mark>[<>=!]=|->(?!=| ?[0-9])|\.\.+|\S)"
)
MOST_DIGITS = 12
RANGE_WORDS = ("-", "..", "to", "through", "thru")
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int
    end: int


class Tokens:
    """The tokens of a text. Any place past the last holds an `end` token, so that looking ahead is safe."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.all = [
            Token(
                "number" if found["number"] else "word" if found["word"] else "mark", found[0], *found.span()
            )
            for found in TOKEN.finditer(text)
        ]

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, place: int) -> Token:
        return self.all[place] if 0 <= place < len(self.all) else Token("end", "", -1, -1)

    def says(self, place: int, *texts: str) -> bool:
        return self[place].text.lower() in texts

    def past(self, place: int, *texts: str) -> int:
        """The next place if one of these is here, or else this one."""
        return place + 1 if self.says(place, *texts) else place

    def glued(self, place: int) -> bool:
        """Whether a token follows the one before it with no space."""
        return 0 < place < len(self.all) and self[place - 1].end == self[place].start

    def typed(self, first: int, past: int) -> str:
        return self.text[self[first].start : self[past - 1].end]

    def digits(self, place: int) -> int | None:
        """The whole number that is written here in figures."""
        text = self[place].text.replace(",", "")
        return (
            int(text)
            if self[place].kind == "number" and text.isdigit() and len(text) <= MOST_DIGITS
            else None
        )
