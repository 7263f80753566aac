"""Where a person stands: their post, what befell them beside the dice, and how they were found."""

from muster.records.life import Life
from muster.records.people import Member
from muster.records.wording import with_reason
from muster.text.english import listed
from muster.text.quoting import printable
from muster.views.sections import Fact, facts_from

FATES = {"killed": "Dead", "missing": "Missing", "discharged": "Discharged"}
INCIDENTS = {
    "kill": "Killed",
    "spare": "Spared",
    "wound": "Wounded",
    "missing": "Went missing",
    "return": "Returned",
    "discharge": "Discharged",
    "promote": "Promoted",
    "demote": "Demoted",
    "commission": "Commissioned",
}


def fate_of(person: Member) -> list[str]:
    """A word for a death or an absence that is recorded beside the life, if there is one."""
    return [FATES[person.fate]] if person.fate else []


def flags_of(person: Member) -> list[str]:
    """What a roster says beside a name."""
    flags = {"Acting": person.acting and not person.left, "Player": person.player}
    return fate_of(person) + [flag for flag, holds in flags.items() if holds]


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
        from muster.campaign.telling import departure_words

        left = departure_words(person)
    # The last incident of someone who left by it is already told in their status.
    told = person.incidents[:-1] if person.left and person.left.why == person.fate else person.incidents
    incidents = [with_reason(INCIDENTS[incident.do], incident.why) for incident in told]
    missed = missed_by(person)
    return facts_from(
        {
            "Post": post_in_words(person),
            "Status": left,
            "Player": "A player's character" if person.player else "",
            "Referee": "; ".join(incidents),
            "Missed": f"The closest life found, not a match: it fails {listed(missed, 'and')}."
            if missed
            else "",
        }
    )


def caveats_of(person: Member) -> list[Fact]:
    steered = "Steered: cut and relived to meet the want, so not a fair sample."
    return facts_from({"Origin": steered if person.origin == "steered" else ""})
