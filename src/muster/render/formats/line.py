"""The classic stat block, a line for each person. It can be pasted back as a want."""

from collections.abc import Iterator

from muster.model.life import Life
from muster.model.member import Member, as_shown
from muster.render.character_sheet import (
    hit_points_in_words,
    marine_stats,
    skills_in_words,
    skills_of,
    summary_of,
    title_of,
)
from muster.render.job import FileType, Format, Job
from muster.render.sheet_parts import bias_of, fate_of


def line_of(person: Member) -> str:
    if isinstance(person, Life):
        person = as_shown(person)
        skills = ", ".join(map(str, skills_of(person)))
        parts = [person.character.upp, *summary_of(person), *bias_of(person), skills]
    else:
        parts = ["Marine", *fate_of(person), ", ".join(map(str, marine_stats(person)))]
        parts += [hit_points_in_words(person), skills_in_words(person)]
    return "  ".join([title_of(person), *parts]).rstrip()


def write(job: Job) -> Iterator[bytes]:
    return (f"{line_of(person)}\n".encode() for person in job.people())


FORMAT = Format(
    name="line",
    label="Stat line",
    write=write,
    file=FileType(".txt", "text/plain"),
    long_list=5000,
    has_secrets=False,
)
