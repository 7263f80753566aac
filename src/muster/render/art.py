"""Our own insignia, ribbons and timeline marks, drawn once as SVG for the PDF, the HTML sheet and the web.

Each differs from the others in shape as well as colour, so that it reads in black and white.
"""

import re
from functools import lru_cache
from itertools import accumulate
from math import cos, pi, sin

import msgspec

from muster.model.life import Life
from muster.rules.colours import COLOURS, DEVICE, HALF_WIDTH, STRIPE
from muster.rules.rulebook import stored_tables, stored_text
from muster.rules.toml_reader import TomlTable

NAVY, BRASS, RED, WHITE, BLUE, GREEN, PURPLE = (
    COLOURS[name] for name in ("navy", "brass", "red", "white", "blue", "green", "purple")
)
SHIELD = "M3 3h54v44c0 13-14 21-27 26C17 68 3 60 3 47z"
INNER_SHIELD = "M7 7h46v40c0 10-11 17-23 21.5C18 64 7 57 7 47z"
INNER_BORDER = f'<path d="{INNER_SHIELD}" fill="none" stroke="{WHITE}" stroke-width="1"/>'
PATCHES = {
    "line": f'<path d="{SHIELD}" fill="{NAVY}" stroke="{BRASS}" stroke-width="2"/>',
    "marines": f'<rect x="3" y="3" width="54" height="70" rx="14" fill="#2c3a26" stroke="{BRASS}" stroke-width="2"/>',
} | {
    name: f'<path d="{SHIELD}" fill="{colour}" stroke="{BRASS}" stroke-width="2"/>{INNER_BORDER}'
    for name, colour in COLOURS.items()
}
# For the awards that a sheet gives no ribbon: the common ones, and its medals in turn.
COMMON_RIBBONS = {
    "wounds": "purple 7, white",
    "command_ribbons": "brass 3, green 3, brass 3, green 3, brass 3, green",
    "combat_ribbons": "green 14, brass 5, green",
}
MEDAL_RIBBONS = (
    "grey 6, white 3, teal",
    "orange 12, black 3, orange",
    "sky 5, navy 5, sky 5, navy",
    "brass 4, crimson",
)
# On these patches, brass and white would not show.
PALE = ("white", "brass", "sky")
MOST_BADGES = 20
MOST_PARTS = 31
BADGES = ("#a9672c", "#9aa3ab", "#d9a521", "#dfe6ec")


def svg(width: int, height: int, body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" aria-hidden="true">{body}</svg>'


def star(x: float, y: float, radius: float, colour: str = BRASS, points: int = 5, waist: float = 0.42) -> str:
    corners = [(radius * (waist if step % 2 else 1), step * pi / points) for step in range(points * 2)]
    path = " ".join(f"{x + reach * sin(angle):.1f},{y - reach * cos(angle):.1f}" for reach, angle in corners)
    edge = f' stroke="{NAVY}" stroke-width=".25"' if colour == WHITE else ""
    return f'<polygon points="{path}" fill="{colour}"{edge}/>'


def pip(x: float, y: float, radius: float, colour: str = BRASS) -> str:
    return star(x, y, radius, colour, points=4, waist=0.62)


def stroke(path: str, width: float = 4, colour: str = BRASS) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="miter"/>'


def enlisted(grade: int) -> str:
    """Up to three chevrons, then up to three rockers below them, then a device between."""
    if grade <= 1:
        return stroke("M17 35h26") if grade else ""
    chevrons, rockers = min(grade - 1, 3), min(max(grade - 4, 0), 3)
    top = 11 if rockers else 31 - 3.5 * chevrons
    body = "".join(stroke(f"M13 {top + 12 + 6.5 * row}l17-11 17 11", 3.6) for row in range(chevrons))
    body += "".join(
        stroke(f"M{14 + row * 1.5} {42 + 5.5 * row}q{16 - row * 1.5} 10 {32 - row * 3} 0", 3)
        for row in range(rockers)
    )
    devices = {8: pip(30, 37.5, 6), 9: star(30, 38, 6.5, WHITE)}
    return body + (
        star(24.5, 39, 5, WHITE) + star(35.5, 39, 5, WHITE) if grade >= 10 else devices.get(grade, "")
    )


def officer(grade: int) -> str:
    """Pips for junior officers, pips between bars for field grades, and stars for generals."""
    if grade <= 6:
        count = (grade - 1) % 3 + 1
        pips = "".join(pip(30, 35 + (place - (count - 1) / 2) * 16, 8) for place in range(count))
        return pips + (stroke("M15 13v38M45 13v38", 3.5) if grade > 3 else "")
    count = min(grade - 6, 5)
    if count == 1:
        return star(30, 35, 15, WHITE)
    angles = [2 * pi * place / count for place in range(count)]
    return "".join(
        star(30 + 13 * sin(angle), 35 - 13 * cos(angle), 11.5 - count * 0.8, WHITE) for angle in angles
    )


def ribbon(kind: str, design: str, count: int) -> str:
    stripes, edge = "", 0
    for colour, width in re.findall(r"([a-z]+)([0-9]*)", design):
        stripes += f'<rect x="{edge}" width="{60 - 2 * edge}" height="18" fill="{COLOURS[colour]}"/>'
        edge = min(edge + int(width or 0), HALF_WIDTH)
    frame = f'<rect x=".5" y=".5" width="59" height="17" fill="none" stroke="{NAVY}"/>'
    return svg(60, 18, stripes + (wound_badge(count) if kind == "wounds" else repeats(kind, count)) + frame)


def repeats(kind: str, count: int) -> str:
    """A small star for each award after the first, and a large one for each five. The highest medal has one each."""
    fives, ones = divmod(count - 1, 5)
    sizes = [6.8] * min(fives, 4) + [4.2] * ones
    if kind == "highest":
        sizes = [7.5] * min(count, 6)
    step = min(11, 44 / max(len(sizes), 1))
    colour = BRASS if kind == "highest" else WHITE
    return "".join(
        star(30 + (at - (len(sizes) - 1) / 2) * step, 9.5, min(size, step * 0.7), colour)
        for at, size in enumerate(sizes)
    )


def wound_badge(wounds: int) -> str:
    """A disc of bronze, silver, gold or platinum with a notch for each wound, and a palm for each past four."""
    metal = min(wounds, len(BADGES))
    body = f'<circle cx="30" cy="9" r="7" fill="{BADGES[metal - 1]}" stroke="{NAVY}"/>'
    body += "".join(
        stroke(f"M{30 + (at - (metal - 1) / 2) * 2.6:.1f} 5.5v7", 1.3, NAVY) for at in range(metal)
    )
    for palm in range(min(wounds - metal, 6)):
        x = 30 + (-1) ** palm * (10.5 + palm // 2 * 5)
        body += stroke(
            f"M{x} 15V3" + "".join(f"M{x - 2.2} {y}l2.2 2.5 2.2-2.5" for y in (3.5, 6.5, 9.5)), 0.9, GREEN
        )
    return body


MARKS = {
    "combat": pip(6, 6, 6, RED),
    "school": f'<rect x="2" y="2" width="8" height="8" fill="{WHITE}" stroke="{BLUE}" stroke-width="1.6"/>',
    "posting": '<circle cx="6" cy="6" r="2" fill="#77808c"/>',
    "promotion": stroke("M1.5 9.5l4.5-5 4.5 5", 2.6, GREEN),
    "medal": star(6, 6.5, 6, "#b07d10"),
    "wound": stroke("M6 1.5v9M1.5 6h9", 2.8, RED),
    "death": stroke("M2 2l8 8M10 2l-8 8", 2.6, RED),
    "order": f'<path d="M2 .5h1.4v1l7.6 3-7.6 3v4H2z" fill="{PURPLE}"/>',
}


def device(name: str, y: float) -> str:
    if name in ("star", "pip"):
        return star(30, y, 6.5, WHITE) if name == "star" else pip(30, y, 6)
    if name == "ring":
        return f'<circle cx="30" cy="{y}" r="4" fill="none" stroke="{BRASS}" stroke-width="2.4"/>'
    return stroke(f"M16 {y + 4}l14-8 14 8" if name == "chevron" else f"M16 {y}h28", 3.6)


def devices(design: str) -> str:
    """A sheet's own insignia, as one column."""
    names = [name for name, count in re.findall(r"([a-z]+)([1-6]?)", design) for _ in range(int(count or 1))]
    heights = [7.5 if name in ("chevron", "bar") else 12.5 for name in names]
    scale = min(1.5 if len(names) == 1 else 1.15, 50 / sum(heights))
    rows = zip(names, heights, accumulate(heights), strict=True)
    body = "".join(device(name, end - (height + sum(heights)) / 2) for name, height, end in rows)
    return f'<g transform="translate({30 - 30 * scale:.1f} 35) scale({scale:.2f})">{body}</g>'


def design_at(rules: TomlTable, part: str, *keys: str) -> str:
    """A list of parts in a record's rules, as it stands in a drawing's name, or "" if there is none to draw."""
    parts = [each.strip() for each in stored_text(rules, *keys).lower().split(",")]
    is_drawn = len(parts) <= MOST_PARTS and all(each and re.fullmatch(part, each) for each in parts)
    return "_".join(parts).replace(" ", "") if is_drawn else ""


def insignia_name(life: Life) -> str:
    branch, grade = life.character.branch or "", (life.character.grade or "E0").strip()
    return insignia_under(msgspec.json.encode(life.rules), branch, grade)


@lru_cache(maxsize=256)
def insignia_under(rules_json: bytes, branch: str, grade: str) -> str:
    """A roster asks for each of a few ranks many times."""
    rules = msgspec.json.decode(rules_json)
    patch = stored_text(rules, "branches", branch, "patch").lower()
    ladder = stored_text(rules, "branches", branch, "ladder")
    # A grade past the top of a ladder keeps its insignia from the first, as it does its title.
    if not (
        stored_text(rules, "ranks", ladder, grade) or stored_text(rules, "ranks", ladder, grade, "title")
    ):
        ladder = next((key for key in stored_keys(rules, "ranks") if "nco" not in key.split("_")), "")
    own = design_at(rules, DEVICE, "ranks", ladder, grade, "insignia")
    return f"{patch if patch in COLOURS else 'line'}-{own or grade}"


def stored_keys(rules: TomlTable, section: str) -> list[str]:
    """Those of a section of a record's rules, the shipped sheet's first."""
    sections = [tables.get(section) for tables in reversed(stored_tables(rules))]
    return [key for each in sections if isinstance(each, dict) for key in each]


def ribbon_name(life: Life, award: str, count: int) -> str:
    medals = list(life.character.awards.medals)
    # Past the last badge that has a ribbon, each wound adds a star to that.
    for wound in range(min(count, MOST_BADGES), 0, -1) if award == "wounds" else ():
        if own := design_at(life.rules, STRIPE, "awards", award, str(wound), "ribbon"):
            return f"ribbon-{own}-{count - wound + 1}"
    stripes = design_at(life.rules, STRIPE, "awards", award, "ribbon")
    stripes = stripes or COMMON_RIBBONS.get(award) or MEDAL_RIBBONS[medals.index(award) % len(MEDAL_RIBBONS)]
    kind = "wounds" if award == "wounds" else "highest" if [award] == medals[-1:] else "ribbon"
    return f"{kind}-{stripes.replace(' ', '').replace(',', '_')}-{count}"


@lru_cache(maxsize=512)
def drawing(name: str) -> str:
    """A mark such as `combat`, a ribbon such as `ribbon-red9_white-2`, or an insignia such as `line-O3`."""
    if name in MARKS:
        return svg(12, 12, MARKS[name])
    kind, _, detail = name.partition("-")
    if kind not in PATCHES:
        design, _, count = detail.partition("-")
        return ribbon(kind, design, int(count))
    marks = (
        (officer if detail[0] == "O" else enlisted)(int(detail[1:])) if detail[0] in "EO" else devices(detail)
    )
    if kind in PALE:
        marks = marks.replace(BRASS, NAVY).replace(WHITE, NAVY)
    return svg(60, 76, PATCHES[kind] + marks)
