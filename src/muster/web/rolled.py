"""What the pages that roll something share. Their addresses hold all that it takes to roll it again."""

from flask import abort
from msgspec import Struct

from muster.arguments import read_name, read_seed
from muster.flavour.details import Someone
from muster.flavour.fields import set_detail
from muster.model.document import Document
from muster.model.person import Person
from muster.render.character_sheet import Sheet
from muster.rules.rulebook import stored_rules
from muster.web.context import barracks
from muster.web.downloads import DownloadQuery, Downloads, downloads_for
from muster.web.page import Answer, Link, Query, go_to, read, revision_of
from muster.web.roster_links import ChainView
from muster.web.switches import (
    NO_HOUSE,
    check_same_rules,
    house_mark,
    is_from_other_rules,
    mark_for_address,
    rules_in_force,
    switches,
)

PARTY = "The party"
AMENDMENTS = ("new", "name", "pronouns")


class RolledQuery(Query):
    """The fields that every such address has.

    Attributes:
        from_seed: A form's own seed box, so that the next roll never takes the last one's seed from it.
        house: The mark of the house rules that the address was made under.
    """

    seed: str | None = None
    from_seed: str | None = None
    name: str | None = None
    pronouns: str | None = None
    house: str | None = None


class Rolled(Struct, kw_only=True):
    """What was rolled, with its toolbar. It is a person's `sheet`, or a group's `chain`.

    Attributes:
        pronouns: None for a group, or for someone with no details.
        can_be_named: A party has no name, and one of a group is named once it is kept.
        query: What the toolbar sends to rename, keep or download it.
        back: Leads to the group, from one of its people.
        other_rules: Whether the address was made under other house rules than those in force.
    """

    name: str
    pronouns: str | None
    can_be_named: bool
    query: RolledQuery
    downloads: Downloads
    sheet: Sheet | None = None
    chain: ChainView | None = None
    back: Link | None = None
    other_rules: bool = False

    @property
    def mark(self) -> str:
        """Differs for each thing that is rolled. It stays the same thing when it is named, or someone is replaced."""
        fields = {key: value for key, value in self.query.fields().items() if key not in AMENDMENTS}
        return revision_of(fields, switches())[:8]


def rolled(query: RolledQuery, saved: Document, view: Sheet | ChainView, back: Link | None = None) -> Rolled:
    return Rolled(
        name=PARTY if isinstance(saved, list) else saved.name,
        pronouns=saved.details.pronouns if isinstance(saved, Person) and saved.details else None,
        can_be_named=back is None and not isinstance(saved, list),
        query=query.replace(house=house_mark()),
        downloads=downloads_for(saved),
        sheet=view if isinstance(view, Sheet) else None,
        chain=view if isinstance(view, ChainView) else None,
        back=back,
        other_rules=is_from_other_rules(query.house),
    )


def as_named(query: RolledQuery, person: Someone) -> Someone:
    """The name and pronouns are laid on after the roll, so that each leaves the other as it was shown."""
    person = person.replace(name=read_name(query.name) or person.name)
    if query.pronouns:
        return set_detail(person, "pronouns", query.pronouns, stored_rules(person.rules))
    return person


def go_to_seed(query: RolledQuery, endpoint: str) -> Answer:
    """Where an address with no seed leads, since a reload of it would show someone else.

    Raises:
        MusterError: The seed or an option is a mistake, which would be lost on the way.
    """
    rules_in_force()
    pinned = query.replace(seed=str(read_seed(query.from_seed)), from_seed=None, house=mark_for_address())
    return pinned.go_to(endpoint, **read(DownloadQuery).fields())


def keep(query: RolledQuery, saved: Document) -> Answer:
    """Put what a page showed in the barracks, and go to it there."""
    if query.seed is None:
        abort(409, "This address has no seed, so there is nothing to keep.")
    check_same_rules(query.house or NO_HOUSE)
    return go_to("save.show", key=barracks().keep(saved), notice="kept")
