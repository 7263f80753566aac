"""A unit, as it is handed out and saved."""

from typing import Annotated

from msgspec import Meta

from muster.errors import MusterError
from muster.records.base import Data, Record, Whole
from muster.records.life import Life
from muster.records.marine import Marine
from muster.text.matching import suggestion
from muster.text.quoting import quoted

Member = Life | Marine


class Element(Data):
    """The unit itself, or one sub-unit. `wants` has its own posts, the leader's first, and what each needs."""

    designation: str
    leader: str
    wants: dict[str, str]


class Unit(Record, kw_only=True, tag="unit"):
    """`members` is in roster order, the commander first. A Marine unit has no `branch` or `experience`."""

    size: str
    branch: str | None
    experience: str | None
    replacements: Whole
    organisation: list[Element]
    members: Annotated[list[Life | Marine], Meta(min_length=1)]

    def member(self, post: str) -> Member:
        for member in self.members:
            if isinstance(post, str) and (member.post or "").casefold() == post.strip().casefold():
                return member
        posts = [member.post or "" for member in self.members]
        raise MusterError(f"No post {quoted(post)}. {suggestion(str(post), posts)}", "post")

    def with_member(self, new: Member) -> "Unit":
        """The unit with this person in their post."""
        if any(member.name == new.name and member.post != new.post for member in self.members):
            raise MusterError(f"Another member is already named {quoted(new.name)}.", "name")
        return self.replace(members=[new if member.post == new.post else member for member in self.members])

    def __repr__(self) -> str:
        return f"<Unit {self.name!r}: {len(self.members)} members>"
