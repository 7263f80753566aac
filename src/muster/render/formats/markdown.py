"""Soldiers and units as Markdown. It uses lists, not tables, because chat shows no tables."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from muster.errors import MusterError, printable
from muster.model.campaign import Campaign, Unit
from muster.model.life import Life
from muster.model.marine import percentages
from muster.model.member import Member, as_shown, profile
from muster.render.character_sheet import MarineSheet, Sheet, SoldierSheet, marine_stats, skills_of
from muster.render.job import FileType, Format, Job
from muster.render.roster import Chapter, Roster, RosterLine
from muster.render.sheet_parts import Fact, flags_in_words
from muster.render.views import views_of

# Besides CommonMark's own marks: links and emoji in chat, and Obsidian's comments, highlights and fields.
SPECIAL = re.compile(r"[\\`*_\[\]|~#$!@^{}]|[%=](?=[%=])|(?<=[%=])[%=]|:(?=//|\w+:)|(?<=:):|(?<=www)\.")
LIST_MARK = re.compile(r"^(\s*\d*)([-+.)])(?=[\s-]|$)")
# Discord's limit on one message.
CHAT_LIMIT = 2000
CUT = " …\n"


def escape(text: str) -> str:
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
    return LIST_MARK.sub(r"\1\\\2", SPECIAL.sub(r"\\\g<0>", text)).strip()


def bullet(label: str, text: str) -> str:
    return f"- **{escape(label)}:** {escape(text)}"


def headed(title: str, lines: list[str]) -> list[str]:
    return ["", f"### {escape(title)}", "", *lines] if lines else []


def stat_block(sheet: Sheet) -> list[str]:
    upp = [f"`{sheet.upp}`"] if isinstance(sheet, SoldierSheet) else []
    facts = [*sheet.notices, Fact(sheet.stats_title, ", ".join(map(str, sheet.stats)))]
    facts += [fact for section in sheet.in_play + sheet.sections for fact in section.as_facts()]
    facts += [*sheet.caveats, *sheet.portrait()]
    return [
        f"## {escape(sheet.title)}",
        "",
        " · ".join(upp + [escape(part) for part in sheet.summary]),
        "",
        *(bullet(fact.label, fact.text) for fact in facts),
        *headed(sheet.notes_title, [f"- {escape(note)}" for note in sheet.notes]),
    ]


def record(sheet: Sheet) -> list[str]:
    lines = stat_block(sheet)
    if isinstance(sheet, SoldierSheet):
        lines += headed(sheet.career.title, [bullet(*row) for row in sheet.career.in_words()])
    if isinstance(sheet, MarineSheet) and not sheet.throws:
        lines.append(bullet(sheet.throws_title, sheet.working))
    for row in sheet.throws:
        heading = row.heading if isinstance(sheet, SoldierSheet) else sheet.throws_title
        lines += headed(heading, [f"- {escape(line.text)}" for line in row.lines])
    return lines


def post_line(post: RosterLine, short: bool) -> str:
    role = f"{post.element}: {post.role}" if post.element and post.depth else post.role
    title = f"{post.title} ({flags_in_words(post.flags)})" if post.flags else post.title
    if short:
        return f"- {escape(title)}, {escape(post.role)}"
    age = f"age {post.age}" if post.age else ""
    stats = ", ".join(map(str, post.stats))
    parts = [title, post.upp, age, stats, post.hit_points, post.abilities, post.medals, post.notes]
    key = f" ({escape(post.post)})" if post.post else ""
    return f"{'  ' * post.depth}- **{escape(role)}**{key} {' · '.join(map(escape, filter(None, parts)))}"


def roster(unit: Roster, short: bool) -> list[str]:
    lines = [f"# {escape(unit.opens)}", ""] if unit.opens else []
    lines += [f"## {escape(unit.name)}", "", escape(". ".join(unit.summary)) + ".", ""]
    return lines + [post_line(post, short) for post in unit.posts]


def diary_lines(diary: Chapter) -> list[str]:
    days = []
    for entry in diary.entries:
        days += ["", f"#### {escape(entry.heading)}"] if entry.heading else []
        for paragraph in entry.paragraphs:
            days += ["", escape(paragraph)]
        days += ["", *(bullet(*row) for row in entry.table)] if entry.table else []
    return headed(diary.title, days[1:])


def history(unit: Roster) -> list[str]:
    return (
        chapter_lines(unit.missing)
        + chapter_lines(unit.shared)
        + diary_lines(unit.diary)
        + headed(unit.notes_title, [f"- {escape(note)}" for note in unit.notes])
        + chapter_lines(unit.fallen)
    )


def chapter_lines(chapter: Chapter) -> list[str]:
    return headed(
        chapter.title, [bullet(each.heading, " ".join(each.paragraphs)) for each in chapter.entries]
    )


def length(text: str) -> int:
    """As a chat counts it, where an emoji may be two."""
    return len(text.encode("utf-16-le")) // 2


def for_chat(text: str) -> str:
    """What matters most comes first, so a long text loses its end: whole lines, or else whole sentences or words."""
    if length(text) <= CHAT_LIMIT:
        return text
    kept = text.encode("utf-16-le")[: 2 * (CHAT_LIMIT - len(CUT))].decode("utf-16-le", "ignore")
    lines, _, last = kept.rpartition("\n")
    if ":** " in last:
        return kept[: kept.rindex(" ")] + CUT
    return (lines or kept.rstrip("\\")) + CUT


def write(job: Job) -> Iterator[bytes]:
    short = job.layout.short
    opening = front_matter(job) if job.layout.front_matter else ""
    for number, view in enumerate(views_of(job)):
        if isinstance(view, Chapter):
            lines = diary_lines(view)[1:]
        elif short:
            lines = stat_block(view) if isinstance(view, Sheet) else roster(view, short)
        else:
            lines = record(view) if isinstance(view, Sheet) else roster(view, short) + history(view)
            lines += ["", f"*{escape(view.footer)}*"] if view.footer else []
        text = ("\n" if number or job.layout.continues else opening) + "\n".join(lines) + "\n"
        yield (for_chat(text) if short else text).encode()


FORMAT = Format(
    name="markdown",
    label="Markdown",
    write=write,
    file=FileType(".md", "text/markdown"),
    other_suffixes=(".markdown",),
    long_list=1000,
)


Properties = dict[str, str | int | list[str] | None]

# JSON allows these as they are, but YAML only as escapes.
NOT_IN_YAML = re.compile("[\ufeff\ufffe\uffff]")


def front_matter(job: Job) -> str:
    if isinstance(job.saved, Iterable):
        raise MusterError(
            "Front matter describes one note, so it needs one soldier or unit, not a list.", "front_matter"
        )
    saved = next(job.items())
    properties = of_campaign(saved) if isinstance(saved, Campaign) else of_person(as_shown(saved))
    lines = [f"{key}: {written(value)}" for key, value in properties.items() if value not in (None, "", [])]
    return "\n".join(["---", *lines, "---", "", ""])


def written(value: object) -> str:
    """JSON is YAML too, and its quotes keep a UPP such as 7777E7 from being read as a number."""
    text = printable(value) if isinstance(value, str) else value
    encoded = NOT_IN_YAML.sub(lambda found: ascii(found[0])[1:-1], msgspec.json.encode(text).decode())
    # Obsidian reads [[...]] as a link even here; a word joiner keeps it as text.
    return re.sub(r"\[(?=\[)", r"[\\u2060", encoded)


def of_campaign(unit: Campaign) -> Properties:
    if not isinstance(unit, Unit):
        return {"name": unit.name, "nights": unit.night, "tags": ["muster/campaign"]}
    return {
        "name": unit.name,
        "size": unit.size,
        "branch": unit.branch,
        "strength": len(unit.members),
        "tags": ["muster/unit"],
    }


def of_person(person: Member) -> Properties:
    details = person.details
    properties: Properties = {
        "name": person.name,
        "aliases": [printable(details.callsign)] if details and details.callsign else None,
        "pronouns": details.pronouns if details else None,
        "role": person.role,
    }
    if not isinstance(person, Life):
        stats: Properties = {stat.name.lower(): stat.value for stat in marine_stats(person)}
        stats["skills"] = [percentages({name: level}) for name, level in profile(person).skills.items()]
        return properties | {"rank": person.rank, "status": person.fate} | stats | {"tags": ["muster/marine"]}
    character = person.character
    return properties | {
        "rank": character.rank,
        "grade": character.grade,
        "branch": character.branch_name,
        "status": person.fate or character.status,
        "upp": character.upp,
        "age": character.age,
        "terms": character.terms,
        "cash": character.cash,
        "skills": [str(skill) for skill in skills_of(person)],
        "tags": ["muster/soldier"],
    }
