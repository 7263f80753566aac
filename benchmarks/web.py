"""Times the web app's pages and changes, in one process with no network. It prints rows of a Markdown table.

python benchmarks/web.py
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import count, islice
from pathlib import Path

from flask.testing import FlaskClient

import muster
from muster.storage.barracks import Barracks
from muster.web.app import create_app

SAVES = 2_000
PEOPLE, NIGHTS = 300, 100


def report(job: str, size: str, target: str, request: Callable[[int], object], times: int = 9) -> None:
    """`request` is given a new number each time. The first run is left out, unless there is only one."""
    seconds = []
    for number in range(times + (times > 1)):
        started = time.perf_counter()
        request(number)
        seconds.append(time.perf_counter() - started)
    print(f"| {job} | {size} | {statistics.median(seconds[-times:]) * 1000:,.0f} ms | {target} |", flush=True)


def ask(web: FlaskClient, address: str, **form: object) -> None:
    """A change is timed with the page that it leads to."""
    page = web.open(address, method="POST" if form else "GET", data=form, follow_redirects=True)
    assert page.status_code == 200, page.text


def time_pages(web: FlaskClient) -> None:
    report("Web: roll", "one soldier", "", lambda seed: ask(web, f"/?seed={seed}"))
    report("Web: a question, with advice", "3 options", "150 ms", lambda seed: ask(web, f"/play?seed={seed}"))
    report("Web: odds", "100,000 lives", "", lambda seed: ask(web, f"/odds?seed={seed}"), 3)


def time_unit(web: FlaskClient, barracks: Barracks, unit: muster.Unit, target: str = "") -> None:
    size = f"{unit.size} after {unit.years} years" if unit.years else unit.size
    key = barracks.keep(unit)

    def wound(number: int) -> None:
        ask(web, f"/save/edit?key={key}", do="wounded", tick=unit.members[-1 - number].id)

    def kill(number: int) -> None:
        ask(web, f"/save/edit?key={key}", do="killed", tick=unit.members[-1 - number].id)

    revisions = (barracks.open(key).revision for _ in count())
    report("Web: the roster", size, "", lambda _: ask(web, f"/people?key={key}"), 3)
    report("Web: a wound", size, target, wound, 5)
    report("Web: a death", size, target, kill, 5)
    report("Web: a year's chances", size, "", lambda _: ask(web, f"/year?key={key}"), 3)
    report("Web: a year", size, "", lambda _: ask(web, f"/year?key={key}", revision=next(revisions)), 3)


def long_campaign() -> muster.Campaign:
    """Two companies and some loose people make 300. Each night has eight entries."""
    campaign = muster.add(
        muster.campaign(muster.unit("company", seed=1)), muster.unit("company", seed=2), side="Rebels"
    )
    loose = islice(muster.rolls(seed=3), PEOPLE - len(campaign.everyone()))
    campaign = muster.add(
        campaign, [life.replace(name=f"{life.name} {number}") for number, life in enumerate(loose)]
    )
    people = [person.id for person in campaign.active()]
    for night in range(NIGHTS):
        campaign = muster.diary(campaign, night=f"Patrol {night}")
        for _ in range(3):
            campaign = muster.diary(campaign, "They crossed the river, and found the bridge mined. " * 3)
        for change in ({"hurt": "END=1"}, {"heal": "all"}, {"gain": "Medkit"}, {"gain": "cash+100"}):
            campaign = muster.edit(campaign, people[night], **change)
    return campaign.replace(fight=people[:6] + people[-6:])


def time_campaign(web: FlaskClient, barracks: Barracks) -> None:
    campaign = long_campaign()
    key, people = barracks.keep(campaign), [person.id for person in campaign.fighting()]
    size = f"{len(campaign.everyone())} people, {campaign.night} nights"

    def hurt(number: int) -> None:
        ask(web, f"/fight/points?key={key}", place_of=f"{people[number]} END", do="hurt 1", tab="fight.show")

    def wound(number: int) -> None:
        ask(web, f"/save/edit?key={key}", do="wounded", tick=people[number % 6], tab="people.show")

    report("Web: an entry", size, "50 ms", lambda n: ask(web, f"/diary?key={key}", text=f"Shot {n}"))
    report("Web: a hurt in a fight", size, "50 ms", hurt)
    report("Web: a wound, on a company's roster", size, "50 ms", wound)
    report("Web: finding words", size, "", lambda n: ask(web, f"/find?key={key}&find=patrol+{n}"))


def time_listing(web: FlaskClient, barracks: Barracks) -> None:
    for number, life in enumerate(islice(muster.rolls(seed=1), SAVES)):
        (barracks.folder / f"{number}.json").write_text(muster.export(life, "json"), encoding="utf-8")
    report("Web: the barracks, the first time", f"{SAVES:,} saves", "", lambda _: ask(web, "/barracks"), 1)
    report("Web: a search of them", f"{SAVES:,} saves", "", lambda n: ask(web, f"/barracks?find=recon-{n}"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        web, barracks = create_app(Path(folder)).test_client(), Barracks(Path(folder))
        time_pages(web)
        time_unit(web, barracks, muster.unit("platoon", seed=1), "50 ms")
        time_campaign(web, barracks)
        regiment = muster.unit("regiment", seed=1)
        time_unit(web, barracks, regiment, "500 ms")
        time_listing(web, barracks)
        time_unit(web, barracks, muster.advance(regiment, years=30))


if __name__ == "__main__":
    main()
