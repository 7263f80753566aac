"""What a soldier and a Marine have in common."""

from hashlib import blake2b
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, field

from muster.records.deferred import Deferred, DeferringRecord
from muster.records.details import Details

Origin = Literal["rolled", "to order", "steered", "played", "played with own dice"]


class Person(DeferringRecord, kw_only=True):
    """A life or a Marine.

    Attributes:
        id: Derived from the person as first made. It never changes.
        origin: How the dice and choices were arrived at.
        details: Pronouns, looks, kit and notes, or None for a bare sheet.
        post: For a member of a unit, the post held. `role` is its title.
        reports_to: The post that this one reports to, or None for a commander.
    """

    _id: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}$", max_length=12)] = field(name="id")
    origin: Origin
    post: str | None = None
    role: str | None = None
    reports_to: str | None = None
    _details: Details | None = field(name="details", default=None)

    id = Deferred[str]()
    details = Deferred[Details | None]()

    def complete(self) -> Self:
        self._id, self._details = self.id, self.details
        return self


def id_from(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=6).hexdigest()
