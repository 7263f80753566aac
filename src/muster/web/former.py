"""Someone who has left a unit, as its pages list them."""

from msgspec import Struct

from muster.campaign.telling import departure_words
from muster.records.people import Member
from muster.views.people import insignia_of
from muster.views.sheet import title_of
from muster.web.chain import anchor_of
from muster.web.kept import KeptQuery


class Former(Struct):
    """`words` say why and when they left."""

    id: str
    title: str
    insignia: str
    words: str
    anchor: str
    address: str


def former(person: Member, query: KeptQuery) -> Former:
    return Former(
        id=person.id,
        title=title_of(person),
        insignia=insignia_of(person),
        words=departure_words(person),
        anchor=anchor_of(person.id),
        address=query.place().replace(who=person.id).address("save.show"),
    )


def is_missing(person: Member) -> bool:
    return person.fate == "missing" and person.left is not None and person.left.why == "missing"
