"""The jobs that are timed inside one process. Prints the named job's figure; run.py calls this."""

import sys
import time
from itertools import islice
from statistics import quantiles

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
GOAL = "O6+, Tactics-3"


def seconds(action, clock=time.perf_counter):
    start = clock()
    result = action()
    return clock() - start, result


def odds(seed, lives, rules=None):
    taken, report = seconds(lambda: muster.odds(lives=lives, seed=seed, rules=rules), time.process_time)
    return report.service_years / taken


def odds_in_navy(seed, lives):
    return odds(seed, lives, muster.load_rules("navy"))


def odds_on_two(seed, lives):
    one, two = (
        seconds(lambda jobs=jobs: muster.odds(lives=lives, seed=seed, jobs=jobs))[0] for jobs in (1, 2)
    )
    return one / two


def rolls(seed, lives):
    """Each life has its record and its log's facts."""
    rolled = islice(muster.rolls("any", seed=seed), lives)
    taken, years = seconds(lambda: sum(life.character.years for life in rolled), time.process_time)
    return years / taken


def rolls_read(seed, lives):
    """The same, and each log is read, which words its events."""
    rolled = islice(muster.rolls("any", seed=seed), lives)
    taken, years = seconds(
        lambda: sum(life.character.years for life in rolled if life.log), time.process_time
    )
    return years / taken


def wants(seed, count):
    times = [seconds(lambda want=want: muster.roll(want, seed=seed))[0] for want in WANTS[:count]]
    return quantiles(times, n=10)[-1]


def rolled(seed, count):
    return seconds(lambda: list(islice(muster.rolls(seed=seed), count)))[0]


def advice(seed, careers):
    """The slowest question in some long officers' careers, once the goal's plan is made."""
    muster.play(goal=GOAL).plan()
    times = []
    for life in islice(muster.rolls("officer, terms 7, Aide", seed=seed), careers):
        for asked in range(len(life.choices)):
            waiting = muster.replay(life.dice, life.choices[:asked])
            times.append(seconds(muster.play(resume=waiting, goal=GOAL).advice)[0])
    return max(times)


def biographies(seed, count):
    lives = [life.complete() for life in islice(muster.rolls(seed=seed), count)]
    return seconds(lambda: list(map(muster.biography, lives)))[0]


if __name__ == "__main__":
    name, seed, size = sys.argv[1:]
    print(globals()[name](seed, int(size)))
