"""Reading an address or a form into a page's typed query, and writing one back as an address."""

import re
from typing import Any, Self, TypeVar, get_origin

import msgspec
from flask import abort, request, url_for
from msgspec import Struct, structs

from muster.text.numbers import whole_number


class Query(Struct, kw_only=True, omit_defaults=True):
    """The fields of an address or a form. What a user types is text, so that a mistake can be shown again."""

    def fields(self) -> dict[str, Any]:
        """The fields that are given, as an address has them."""
        given: dict[str, Any] = msgspec.to_builtins(self)
        return {name: 1 if value is True else value for name, value in given.items()}

    def address(self, endpoint: str) -> str:
        return url_for(endpoint, **self.fields())

    def replace(self, **changes: object) -> Self:
        return structs.replace(self, **changes)


AnyQuery = TypeVar("AnyQuery", bound=Query)


def read(kind: type[AnyQuery]) -> AnyQuery:
    """This request's fields. An empty one counts as not given, and one that `kind` lacks is ignored."""
    given: dict[str, str | list[str]] = {}
    for field in structs.fields(kind):
        values = [text.strip() for text in request.values.getlist(field.encode_name) if text.strip()]
        if values:
            # A browser sends a text box's line ends as CR LF.
            values = [text.replace("\r\n", "\n") for text in values]
            given[field.encode_name] = values if get_origin(field.type) is list else values[-1]
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "").replace("$.", "")[:200]
        abort(400, f"This address or form is damaged: {cause}.")


def read_number(text: str | None, low: int, high: int, what: str, field: str) -> int | None:
    """A number as people type it, with or without commas."""
    if text is None:
        return None
    digits = text.replace(",", "")
    return whole_number(
        int(digits) if re.fullmatch(r"-?[0-9]{1,15}", digits) else text, low, high, what, field
    )
