"""What surrounds every page."""

from flask import request
from msgspec import Struct

from muster.errors import MusterError
from muster.web.in_force import house_rules, switches
from muster.web.site import in_browser

# A redirect names one of these in its address, so that no other text can be put into a page that way.
NOTICES = {
    "kept": "Kept in the barracks.",
    "added": "A copy is now in the barracks.",
    "present": "That file is in the barracks already, so no copy was made.",
    "beside": "A copy is now in the barracks, beside a different version of the same save.",
    "restored": "Brought back to the barracks.",
    "erased": "The deleted saves are gone for good.",
    "undone": "Undone.",
    "stale": "This had already changed, so nothing was done. Here it is as it stands.",
}


class Frame(Struct):
    """Every template knows this as `frame`.

    Attributes:
        house_sign: The sign that house rules are in force, if they are.
        switches: The options switched from those rules, as fields.
        notice: A word on what the last request did.
    """

    house_sign: str | None
    switches: dict[str, str]
    notice: str | None
    in_browser: bool


def frame_of_request() -> Frame:
    try:
        sign = "House rules are in force" if house_rules().house else None
    except MusterError:
        sign = "The house rules have a mistake"
    return Frame(sign, switches(), NOTICES.get(request.args.get("notice", "")), in_browser())
