"""Checking that a saved unit's chain of command is whole."""

from muster.errors import MusterError
from muster.records.unit import Unit
from muster.text.quoting import quoted


def check_chain(unit: Unit, source: str) -> None:
    """Each member must report to one before, which makes the chain of command a tree."""
    depths: dict[str | None, int] = {None: 0}
    known = {post for element in unit.organisation for post in element.wants}
    for index, member in enumerate(unit.members):
        place = f"{source}: at members[{index}]"
        if member.post in depths or member.post not in known:
            raise MusterError(
                f"{place}: the post {quoted(member.post)} is held twice or is not in the organisation.",
                "file",
            )
        if (
            member.reports_to not in depths
            or (index > 0 and member.reports_to is None)
            or depths[member.reports_to] > 130
        ):
            raise MusterError(
                f"{place}: reports_to is {quoted(member.reports_to)}, which is not an earlier member's post.",
                "file",
            )
        depths[member.post] = depths[member.reports_to] + 1
