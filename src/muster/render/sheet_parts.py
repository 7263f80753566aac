"""The sections of a character sheet, and the words in them. A row of CSV uses these too, so they are kept quick."""

from collections.abc import Iterable

from msgspec import Struct

from muster.english import capitalised, listed, plural
from muster.errors import printable
from muster.model.character import Character
from muster.model.life import Life
from muster.model.member import Member, profile, status_of
from muster.rules.event_wording import with_reason


class Fact(Struct):
    label: str
    text: str


class Skill(Struct):
    """`blank` is for a general skill whose specialty is still to be written in. A Marine's is a `percent`."""

    name: str
    level: int
    specialty: str = ""
    blank: bool = False
    percent: bool = False

    def __str__(self) -> str:
        if self.percent:
            return f"{self.name} {self.level}%"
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


class Weapons(Facts, tag="weapons"):
    """Each fact is a weapon, and the skill with it."""

    def items(self) -> list[str]:
        return [f"{fact.label} ({fact.text})" if fact.text else fact.label for fact in self.facts]

    def as_facts(self) -> list[Fact]:
        return Section.as_facts(self)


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


ENDINGS = (".", "!", "?", '."', ".\u201d")


def sentences(texts: list[str]) -> str:
    """What a user typed may lack its full stop."""
    return " ".join(text if text.endswith(ENDINGS) else f"{text}." for text in texts if text)


def with_times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def all_with_times(things: dict[str, int]) -> str:
    return ", ".join([with_times(name, count) for name, count in sorted(things.items())])


def medals_of(character: Character) -> str:
    return ", ".join(
        [with_times(key, count) for key, count in reversed(character.awards.medals.items()) if count]
    )


def background(schools: dict[str, int], honors: str | None) -> str:
    return "; ".join(filter(None, [all_with_times(schools), honors]))


def rights_in_words(character: Character) -> str:
    children, rights = character.estate.children, character.rights
    if not children:
        return "; ".join(rights)
    if "Children" not in rights:
        return "; ".join([*rights, f"Up to {plural(children, 'child', 'children')}"])
    return "; ".join([f"Children (up to {children})" if right == "Children" else right for right in rights])


def land_in_words(character: Character) -> str:
    estate = character.estate
    land = [f"{plural(estate.acres_granted, 'acre')} granted"] if estate.acres_granted else []
    land += [f"may buy {plural(estate.acres_may_buy, 'acre')}"] if estate.acres_may_buy else []
    return capitalised("; ".join(land))


FATES = {"killed": "Dead", "missing": "Missing", "away": "Away", "discharged": "Discharged"}
INCIDENTS = {
    "kill": "Killed",
    "spare": "Spared",
    "wound": "Wounded",
    "missing": "Went missing",
    "return": "Returned",
    "discharge": "Discharged",
    "promote": "Promoted",
    "demote": "Demoted",
    "reduce": "Reduced to the ranks",
    "commission": "Commissioned",
}


def fate_of(person: Member) -> list[str]:
    """A word for a death or an absence that is recorded beside the life, if there is one."""
    if person.fate == "missing" and person.state.absence:
        return ["Captured"]
    return [FATES[person.fate]] if person.fate else []


def flags_of(person: Member, places: bool = True) -> list[str]:
    """What a roster says beside a name. Without `places`, of any hurts it says only whether they are down."""
    hurts = hurts_of(person)
    told = [f"{label}: {where}" for label, where in hurts.items()] if places else [*hurts.keys() - {"Hurt"}]
    flags = {"Acting": person.acting and not person.left, "Player": person.player}
    return fate_of(person) + told + [flag for flag, holds in flags.items() if holds]


def flags_in_words(flags: Iterable[str]) -> str:
    return ", ".join(flag[:1].lower() + flag[1:] for flag in flags)


def hurts_of(person: Member) -> dict[str, str]:
    """The places under one label, as in {"Hurt": "END 3/7"} or {"Down": "END 0/7"}, if there are any."""
    if not person.effects or status_of(person) == "dead" or not (now := profile(person)).hurts:
        return {}
    places = " ".join(f"{place} {points.left}/{points.most}" for place, points in now.hurts.items())
    return {"Down" if now.is_down else "Hurt": places}


def missed_by(person: Member) -> tuple[str, ...]:
    """For the closest life to a want that none met, the conditions that it failed."""
    return person.search.missed if isinstance(person, Life) and person.search else ()


def bias_of(person: Member) -> list[str]:
    """A word for a life that is no fair sample of what was asked for."""
    if missed_by(person):
        return ["Closest miss"]
    return ["Steered"] if person.origin == "steered" else []


def post_in_words(person: Member) -> str:
    """As in `Acting Gunner (2.A.gunner)`. The post is given where it names a sub-unit."""
    if not person.post:
        return ""
    standing = "Formerly " if person.left else "Acting " if person.acting else ""
    where = f" ({person.post})" if "." in person.post else ""
    return printable(f"{standing}{person.role}{where}")


def notices_of(person: Member) -> list[Fact]:
    left = ""
    if person.left:
        from muster.campaigns.account import departure_words

        left = departure_words(person)
    # The last incident of someone who left by it is already told in their status.
    told = person.incidents[:-1] if person.left and person.left.why == person.fate else person.incidents
    # Time away is told in the status while it lasts, and is then no news.
    incidents = [
        with_reason(INCIDENTS[each.do], each.why)
        for at, each in enumerate(told)
        if each.do != "away" and not (each.do == "return" and told[at - 1].do == "away")
    ]
    is_veteran = isinstance(person, Life) and person.character.status == "veteran"
    missed = listed(missed_by(person), "and")
    notices = {
        "Post": post_in_words(person),
        "Status": left or (f"Away: {person.state.absence}" if person.fate == "away" else ""),
        **hurts_of(person),
        "Run by": "A player" if person.player else "",
        "Since then" if is_veteran else "At the table": "; ".join(incidents),
        "Missed": missed and f"The closest life found, not a match: it fails {missed}.",
    }
    return facts_from(notices)


def caveats_of(person: Member) -> list[Fact]:
    steered = "Steered: cut and relived to meet the want, so not a fair sample."
    return facts_from({"Origin": steered if person.origin == "steered" else ""})


def search_note(lives: int, died: int, turned_away: int, steered: int, found: int = 1) -> str:
    """How many lives a roll took, and whether they were whole."""
    if lives == 1 and not steered:
        return "The first recruit: none died or were turned away before this one."
    lost = f"{number(died)} died and {number(turned_away)} {was(turned_away)} turned away"
    if not steered:
        when = "before this one" if found == 1 else "along the way"
        return f"It took {lives:,} whole lives: {lost} {when}."
    who = "This one was" if found == 1 else f"{steered:,} of {found:,} {was(steered)}"
    if not died and not turned_away:
        took = plural(lives, "life", "lives")
        return f"It took {took}. {who} steered: parts of the closest life were relived, with fair dice."
    return (
        f"It took {lives:,} lives; of the whole ones, {lost}. "
        f"{who} steered: the closest life was cut and relived, with fair dice."
    )


def number(count: int) -> str:
    return f"{count:,}" if count else "none"


def was(count: int) -> str:
    return "was" if count == 1 else "were"
