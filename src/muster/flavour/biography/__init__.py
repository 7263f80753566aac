"""A short biography, which claims nothing that the record does not hold.

Each topic offers a passage: a few wordings of one claim, and a weight for how remarkable it is.
The opening and the ending are always told, with the weightiest passages between them, in order of time.
"""

from muster.errors import MusterError, quoted
from muster.flavour.biography import fighting, medals, ranks, service
from muster.flavour.biography.beginnings import opening
from muster.flavour.biography.endings import endings
from muster.flavour.biography.story import Story
from muster.flavour.biography.voice import Passage, luck, put_into_words
from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.person import Person

TOPICS = (
    fighting.actions,
    fighting.played_actions,
    fighting.peace,
    medals.wounds,
    medals.medal,
    fighting.commands,
    ranks.commission,
    ranks.climb,
    ranks.high_rank,
    ranks.standstill,
    ranks.demotion,
    service.transfer,
    service.guards_refusal,
    service.high_places,
    service.schools,
    service.absence,
    service.kept_on,
    service.skills,
    service.basics,
)
FEWEST_SENTENCES = 3
MOST_SENTENCES = 5
# A lighter passage than this is told only when there is too little else to say.
WORTH_TELLING = 3


def biography(person: Person) -> str:
    """Tell what is remarkable in a life, in three to five sentences.

    It needs only the record, and one record always gives the same words. Without details it uses
    they/them, and names no actions.

    Args:
        person: A soldier's life, or a Marine.

    Returns:
        One paragraph of plain text.

    Raises:
        MusterError: `person` is something else, such as a unit.
    """
    if isinstance(person, Marine):
        from muster.flavour.biography.marines import marine_passages

        return put_into_words(person, marine_passages(person))
    if not isinstance(person, Life):
        raise MusterError(f"A biography is of one soldier or Marine, not of {quoted(person)}.")
    story = Story(person)
    if not person.character.rank:
        from muster.flavour.biography.civilians import without_service

        return put_into_words(person, without_service(story))
    first, last = [opening(story)], endings(story)
    middle = most_remarkable(
        person, [passage for topic in TOPICS if (passage := topic(story))], len(first + last)
    )
    return put_into_words(person, first + middle + last)


def most_remarkable(life: Life, passages: list[Passage], others: int) -> list[Passage]:
    """The passages to tell beside this many other sentences, in order of time."""
    # A little luck keeps two like lives from being told alike.
    by_weight = sorted(passages, key=lambda passage: -passage.weight - luck(life, passage, 100) / 100)
    worthy = sum(passage.weight >= WORTH_TELLING for passage in passages)
    count = min(max(worthy, FEWEST_SENTENCES - others), MOST_SENTENCES - others)
    return sorted(by_weight[:count], key=lambda passage: passage.year)
