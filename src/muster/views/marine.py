"""A Marine's sheet."""

from muster.details.marine_numbers import marine_numbers
from muster.records.marine import ATTRIBUTES, Marine
from muster.views.sections import Blanks, Section, Track, Tracks, fact_section, facts_from
from muster.views.sheet import MarineSheet, Stat, dotted, kit_of, shared_parts
from muster.views.standing import fate_of, post_in_words
from muster.views.timeline import rows_of

COLUMNS = {"enlisted": "Enlisted", "nco": "NCO", "officer": "Officer"}
# The drawing for each of the sheet's ranks, lowest first. E2 is one chevron.
INSIGNIA = {
    "private": "E0",
    "private_first_class": "E1",
    "lance_corporal": "E2",
    "corporal": "E3",
    "sergeant": "E4",
    "staff_sergeant": "E5",
    "gunnery_sergeant": "E6",
    "master_sergeant": "E7",
    "sergeant_major": "E9",
    "2nd_lieutenant": "O1",
    "1st_lieutenant": "O2",
    "captain": "O3",
    "major": "O4",
}
SHORT_NAMES = {key: key[:3].upper() for key in ATTRIBUTES}
SKILL_LINES = 24


def marine_sheet(marine: Marine, story: bool, secrets: bool) -> MarineSheet:
    summary = ["Marine", f"{COLUMNS[marine.column]} column", *fate_of(marine)]
    numbers = marine_numbers(marine)
    kit = kit_of(marine)
    hits = Tracks("Hit points", [Track(place, points) for place, points in numbers.hit_points.items()])
    body = {
        "Mass": f"{numbers.mass} kg",
        "Throws": f"{numbers.throwing_range} m",
        "Load": f"{numbers.load} kg",
    }
    rolled = marine.details.skill_points if marine.details else None
    points = "2d10 x 10" if rolled is None else str(rolled)
    note = f"{points} points to spend, at 10% to 98% a skill"
    in_play: list[Section] = [hits, Blanks("Skills", note, SKILL_LINES, "%")]
    return MarineSheet(
        **shared_parts(marine, marine.rank, story, secrets),
        caption=dotted(marine.rank),
        insignia=insignia_of(marine),
        summary=summary,
        brief=[post_in_words(marine), *fate_of(marine)] if marine.post else summary,
        caveats=[],
        stats_title="Attributes",
        stats=stats_of(marine),
        sections=[*fact_section("Body", body), *fact_section("Kit", {"Kit": kit})],
        card=facts_from(body | {"Skill points": points, "Kit": kit}),
        hits=hits,
        in_play=in_play,
        throws_title="Rank roll",
        throws=rows_of(marine.log, 0, lines=True),
    )


def stats_of(marine: Marine) -> list[Stat]:
    return [Stat(short, key.capitalize(), marine.attributes.get(key)) for key, short in SHORT_NAMES.items()]


def insignia_of(marine: Marine) -> str:
    """A rank that house rules add wears the insignia of the sheet's rank below it."""
    ranks = list(INSIGNIA)
    if "marines" in marine.rules:
        from muster.rulebook.rules import stored_rules

        ranks = list(stored_rules({"marines": marine.rules["marines"]}).marines.titles)
    reached = [INSIGNIA[rank] for rank in ranks[: marine.seniority] if rank in INSIGNIA]
    return f"marines-{reached[-1] if reached else 'E0'}"
