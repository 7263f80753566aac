"""The tables in force, with what house rules change marked."""

from flask import Blueprint, Response
from msgspec import Struct

from muster.errors import MusterError
from muster.render.rule_tables import Table, marked_tables, table_name, topics
from muster.rules.rulebook import house_changes
from muster.storage.barracks import house_bytes
from muster.storage.history import digest
from muster.web.context import barracks
from muster.web.page import Page, Query, read, render
from muster.web.switches import (
    OptionField,
    Shipped,
    barracks_rules,
    option_form,
    rules_in_force,
    shipped_rules,
)

routes = Blueprint("rules", __name__)


class RulesQuery(Query):
    table: str = "resolution"


class TopicLink(Struct):
    key: str
    title: str
    about: str
    is_changed: bool = False


class RulesPage(Page, kw_only=True):
    """`changes` has a line for each thing that the house rules and the switches change."""

    template = "rules.html"
    topics: list[TopicLink]
    options: list[OptionField]
    shipped: list[Shipped]
    revision: str
    topic: TopicLink | None = None
    tables: list[Table] = []
    changes: list[str] = []


@routes.get("/rules")
def show() -> Response:
    query = read(RulesQuery)
    links = {
        key: TopicLink(key, "MOS" if key == "mos" else key.replace("_", " ").capitalize(), topic.about)
        for key, topic in topics(barracks_rules()).items()
    }
    page = RulesPage(
        topics=list(links.values()),
        options=option_form(),
        shipped=shipped_rules(),
        revision=digest(house_bytes(barracks())),
    )
    try:
        page.topic = links[table_name(query.table, barracks_rules())]
        rules = rules_in_force()
        page.tables, page.changes = marked_tables(page.topic.key, rules), house_changes(rules.house)
        for topic in page.topics if page.changes else []:
            topic.is_changed = any(
                table.was or table.changed_notes for table in marked_tables(topic.key, rules)
            )
    except MusterError as error:
        page.error = error
    return render(page)
