"""The jobs that are timed inside one process. Prints the named job's figure; run.py calls this."""

import io
import sys
import time
from itertools import islice
from statistics import median, quantiles

import muster

WANTS = [
    "Trooper, terms 3",
    "dead, General",
    "dead, Guards, Centurion",
    "Valedictorian, Support",
    "civilian, SOC 6, College",
    "cash >= 200,000",
    "terms 10",
    "wounds 6",
    "Guardsman 5th",
    "Guards, Lieutenant",
    "Battle Ball-3",
    "Broker-3",
    "serving, Guards, O5, age <= 42",
    "served Guards, Support",
    "STR 13",
    "EDU 15, INT 15",
    "Lieutenant, terms 7",
    "command ribbons 15",
    "OCS, Brigadier",
    "Zero-G-4, Artillery",
    "no wounds, ribbons 18",
    "E&E-2, Theft-2",
    "Pistol-5",
    "age 66",
    "Weaponeer, CS",
    "Attache 4",
    "dead, Technical, Trooper, years 6",
    "Grenadiers, Summa Cum Laude, no medals",
    "Interrogation-3, Cavalry, Major",
    "serving, Corporal, age 40+",
]


def seconds(action, clock=time.perf_counter):
    start = clock()
    result = action()
    return clock() - start, result


def odds(seed, lives):
    taken, report = seconds(lambda: muster.odds(lives=lives, seed=seed), time.process_time)
    return report.service_years / taken


def odds_on_two(seed, lives):
    one, two = (
        seconds(lambda jobs=jobs: muster.odds(lives=lives, seed=seed, jobs=jobs))[0] for jobs in (1, 2)
    )
    return one / two


def logged(seed, lives):
    from muster.engine.bulk.tally import tally_lives
    from muster.engine.career import Career
    from muster.engine.chance.dice import Dice
    from muster.engine.choosing.chooser import Chooser

    career = Career(muster.load_rules().tables, Dice(seed), Chooser(seed, {}, None), [])
    career.follow([], [], True, True)
    taken, tallies = seconds(lambda: tally_lives(career, [], 0, lives, 0), time.process_time)
    return tallies[0].years / taken


def wants(seed, count):
    times = [seconds(lambda want=want: muster.roll(want, seed=seed))[0] for want in WANTS[:count]]
    return quantiles(times, n=10)[-1]


def rolled(seed, count):
    return seconds(lambda: list(islice(muster.rolls(seed=seed), count)))[0]


def advice(seed, careers):
    """The slowest question in some long officers' careers."""
    times = []
    for life in islice(muster.rolls("officer, terms 7, Aide", seed=seed), careers):
        for asked in range(len(life.choices)):
            waiting = muster.replay(life.dice, life.choices[:asked])
            times.append(seconds(muster.play(resume=waiting, goal="O6+, Tactics-3").advice)[0])
    return max(times)


def page(address):
    def job(seed, size):
        from muster.web.app import create_app

        client = create_app(muster.load_rules()).test_client()
        saved = (
            muster.export(muster.unit("regiment" if size > 1 else "company", seed=seed), "json").encode()
            if "open" in address
            else b""
        )

        def fetch(number):
            upload = {"save": (io.BytesIO(saved), "a.json")}
            assert client.post(f"{address.format(size)}&seed={seed}{number}", data=upload).status_code == 200

        return median(seconds(lambda number=number: fetch(number))[0] for number in range(5))

    return job


if __name__ == "__main__":
    name, seed, size = sys.argv[1:]
    print((page(name) if name.startswith("/") else globals()[name])(seed, int(size)))
