"""A forecast as a table and a few sentences, for the terminal and the web page alike."""

from typing import NamedTuple

from muster.campaign.forecasting import Forecast
from muster.text.english import plural

FIGURES = ("killed", "wounded", "decorated")


class ForecastTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    notes: list[str]


def forecast_table(forecast: Forecast) -> ForecastTable:
    """Put a forecast into words. One soldier's figures are chances, and a unit's are people, with their share."""

    def figure(expected: float) -> str:
        if not expected:
            return "-"
        share = percent(expected / forecast.rolling)
        if forecast.rolling == 1:
            return share
        return "<0.1" if expected < 0.05 else f"{expected:,.1f} ({share})"

    lost = "Killed" if forecast.fatal else "Invalided out"
    rows = [
        [
            row.name,
            percent(row.chance) if row.chance else "if named",
            *(figure(getattr(row, key)) for key in FIGURES),
        ]
        for row in forecast.rows
    ]
    if len(rows) > 1:
        averages = (sum(row.chance * getattr(row, key) for row in forecast.rows) for key in FIGURES)
        rows.append(["As the dice fall", "", *map(figure, averages)])
    return ForecastTable(["Assignment", "Chance", lost, "Wounded", "Decorated"], rows, notes(forecast))


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def notes(forecast: Forecast) -> list[str]:
    lines = []
    if forecast.rolling == 1:
        lines.append(f"The chance of a year away on other duty is {percent(forecast.away)}.")
        lines += ["The year ends a term, so it may be the last."] * forecast.terms_ending
    elif forecast.rolling:
        lines.append(
            f"These are averages for {forecast.rolling:,} soldiers. About {forecast.away:,.0f} will be away on other "
            f"duty, and {forecast.terms_ending:,} will reach the end of a term."
        )
    if forecast.rolling and any(row.killed for row in forecast.rows):
        lines.append("The figures count Cross Training, which can be dangerous in any year.")
    if forecast.at_the_table:
        lines.append(
            f"No dice are rolled for {plural(forecast.at_the_table, 'soldier')}, whose year is played at the table."
        )
    return lines
