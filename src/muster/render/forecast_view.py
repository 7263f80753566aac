"""A forecast as a table and a few sentences, for the terminal and the web page alike."""

from typing import NamedTuple

from muster.campaigns.forecast import Forecast, Prospect
from muster.english import plural
from muster.render.terminal import Screen


class Expected(NamedTuple):
    """One soldier's `figure` is a chance. A unit's is a number of people, and has their `share` beside it."""

    figure: str
    share: str = ""

    def __str__(self) -> str:
        return f"{self.figure} ({self.share})" if self.share else self.figure


class ForecastRow(NamedTuple):
    """One way to spend the year.

    Attributes:
        key: The assignment's, which is empty for a year as the dice fall.
        chance: Of its being rolled, which is empty if it cannot be.
        expected: How many are lost, wounded and decorated.
        danger: Its losses against those of the worst row, from 0 to 1.
    """

    key: str
    name: str
    chance: str
    expected: list[Expected]
    danger: float


class ForecastTable(NamedTuple):
    """`heads` are those of each row's `expected`. If there is a choice, the last row is for the dice's."""

    heads: list[str]
    rows: list[ForecastRow]
    notes: list[str]


def forecast_table(forecast: Forecast) -> ForecastTable:
    def expected(people: float) -> Expected:
        if not people:
            return Expected("-")
        share = whole_percent(people / forecast.rolling)
        if forecast.rolling == 1:
            return Expected(share)
        return Expected("<0.1") if people < 0.05 else Expected(f"{people:,.1f}", share)

    prospects = forecast.rows + ([as_the_dice_fall(forecast.rows)] if len(forecast.rows) > 1 else [])
    worst = max(each.killed for each in prospects) or 1
    rows = [
        ForecastRow(
            each.key,
            each.name,
            whole_percent(each.chance) if each.chance else "",
            [expected(people) for people in (each.killed, each.wounded, each.decorated)],
            each.killed / worst,
        )
        for each in prospects
    ]
    heads = ["Killed" if forecast.fatal else "Invalided out", "Wounded", "Decorated"]
    return ForecastTable(heads, rows, notes(forecast))


def as_the_dice_fall(prospects: list[Prospect]) -> Prospect:
    return Prospect(
        key="",
        name="As the dice fall",
        chance=0,
        killed=sum(each.chance * each.killed for each in prospects),
        wounded=sum(each.chance * each.wounded for each in prospects),
        decorated=sum(each.chance * each.decorated for each in prospects),
    )


def forecast_text(forecast: Forecast, screen: Screen) -> str:
    table = forecast_table(forecast)
    header = ["Assignment", "Chance", *table.heads]
    rows = [
        [row.name, row.chance or ("if named" if row.key else ""), *map(str, row.expected)]
        for row in table.rows
    ]
    heading, *lines = screen.columns([header, *rows], right=tuple(range(1, len(header))))
    notes = [screen.wrap("", note) for note in table.notes]
    return "\n".join([screen.paint(heading, "heading"), *lines, "", *notes])


def whole_percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def notes(forecast: Forecast) -> list[str]:
    lines = []
    if forecast.rolling == 1:
        lines.append(f"The chance of a year away on other duty is {whole_percent(forecast.away)}.")
        lines += ["The year ends a term, so it may be the last."] * forecast.terms_ending
    elif forecast.rolling:
        lines.append(
            f"These are averages for {forecast.rolling:,} people. About {forecast.away:,.0f} will be away on other "
            f"duty, and {forecast.terms_ending:,} will reach the end of a term."
        )
    if forecast.rolling and any(row.killed for row in forecast.rows):
        lines.append("The figures count duty with another branch, which can be dangerous in any year.")
    if forecast.at_the_table:
        lines.append(
            f"Only ageing is rolled for {plural(forecast.at_the_table, 'person', 'people')}, "
            "whose year is played at the table."
        )
    return lines
