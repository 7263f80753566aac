"""The labelled sections that a sheet is made of. A format draws each kind, or prints it as plain facts."""

from msgspec import Struct

from muster.text.quoting import printable


class Fact(Struct):
    label: str
    text: str


class Skill(Struct):
    """`blank` is for a general skill whose specialty is still to be written in."""

    name: str
    level: int
    specialty: str = ""
    blank: bool = False

    def __str__(self) -> str:
        return f"{self.name}-{self.level}" + (f" ({self.specialty})" if self.specialty else "")


class Award(Struct):
    """`art` names its ribbon's drawing."""

    text: str
    art: str
    medal: bool


class Track(Struct):
    """Boxes to mark off in play."""

    label: str
    boxes: int


class Section(Struct, tag_field="kind"):
    title: str

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def items(self) -> list[str]:
        """The section as a list in words, if it is one."""
        return []

    def as_facts(self) -> list[Fact]:
        """The section as labelled lines, for a format that does not draw."""
        return facts_from({self.title: ", ".join(self.items())})


class Facts(Section, tag="facts"):
    facts: list[Fact]

    def as_facts(self) -> list[Fact]:
        return self.facts


class Skills(Section, tag="skills"):
    skills: list[Skill]

    def items(self) -> list[str]:
        return [str(skill) for skill in self.skills]


class AwardList(Section, tag="awards"):
    awards: list[Award]

    def items(self) -> list[str]:
        return [award.text for award in self.awards]


class Tracks(Section, tag="tracks"):
    tracks: list[Track]

    def items(self) -> list[str]:
        return [f"{track.label} {track.boxes}" for track in self.tracks]


class Blanks(Section, tag="blanks"):
    """Lines for the player to fill in. Each ends in `unit`."""

    note: str
    lines: int
    unit: str

    def items(self) -> list[str]:
        return [self.note]


def facts_from(texts: dict[str, str]) -> list[Fact]:
    """A fact for each label that has any text."""
    return [Fact(label, printable(text)) for label, text in texts.items() if text]


def fact_section(title: str, texts: dict[str, str]) -> list[Section]:
    """The section, or nothing if it would be empty."""
    facts = facts_from(texts)
    return [Facts(title, facts)] if facts else []
