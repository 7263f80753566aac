"""Compares the planner with two yardsticks, on goals that it was not tuned to.

    python benchmarks/planner.py steering [WORD]    # with the hand-written steering that `roll` uses
    python benchmarks/planner.py table [WORD]       # with a table of choices learned from 700,000 lives

WORD keeps only the goals, or the sheets, that contain it. It exits with 1 if a plan is worse than the steering
beyond noise, or if the geometric mean of the ratios is under the yardstick's target.
"""

import random
import sys
import time
from bisect import bisect
from collections import Counter, defaultdict
from itertools import accumulate
from math import exp
from statistics import geometric_mean, median

import muster
from muster.analysis.probability import Share, shares_differ
from muster.analysis.training import WHOLE_LIFE, Goal, learn
from muster.arguments import no_progress
from muster.engine.chooser import Guide
from muster.engine.procedure.whole_life import live
from muster.engine.tally import tally_lives
from muster.wants.want import Want

# Four of each sort. None of these was looked at while the planner's constants were chosen.
GOALS = {
    "ranks": ["Major", "E9+", "O8+", "Corporal"],
    "branches": ["Artillery", "Grenadiers", "Guards, officer", "served Cavalry, Technical"],
    "skills": ["Recon-2", "Computer-2", "Leader-3", "Gun Combat-4"],
    "medals": ["DSM 3+", "VSM 2+", "wounds 2+", "command ribbons 4+"],
    "money": ["cash 20000", "cash 80000", "pension 8000", "High Passage 2+"],
    "SOC": ["SOC 7+", "SOC 9+", "SOC 12+", "SOC 8+, enlisted"],
    "mixtures": [
        "Infantry, O3+, Tactics-2",
        "pension, DSM, no wounds",
        "EDU 11+, Admin-2, age <= 38",
        "NCO, Demolitions-1, cash 10000",
    ],
}
# The way to these is long: through an elite branch, or a skill that a school teaches. Nor were these looked at.
LONG_WAYS = {
    "martel": [
        *("Guards, NCO", "Grenadiers, O4+", "served Guards, pension", "Grenadiers, Survival-2"),
        *("Forgery-1", "Zero-G-2", "Interrogation-1, Streetwise-1", "Recruiting-2"),
    ],
    "navy": ["Flight, enlisted", "Boarders, NCO, Zero-G-1", "Ciphers-1", "Fleet Tactics-1"],
}
BATCH, ENOUGH_HITS, MOST_LIVES = 20_000, 5_000, 400_000
ROUNDS, LIVES_A_ROUND = 14, 50_000


class Table(Guide):
    """A simple policy that shares nothing with the planner, and takes five times the lives to learn.

    An option has a score in general, one by the conditions met, and one by those with the branch and commission.
    After each round, the scores move towards the options that were commoner in the lives that met the goal.
    """

    def __init__(self, goal):
        self.goals = goal.milestones()
        self.scores = defaultdict(float)
        self.odds = {}
        self.trail = []
        self.random = random.Random(1).random
        self.learning = True
        career = goal.career("table", self)
        for first in range(0, ROUNDS * LIVES_A_ROUND, LIVES_A_ROUND):
            taken = Counter()
            for person in range(first, first + LIVES_A_ROUND):
                self.trail = []
                live(career, person, 0)
                if career.meets_all(goal.want.bounds):
                    taken.update(self.trail)
            self.study(taken)
        self.learning = False

    def narrow(self, soldier, choice, offered):
        met = tuple(map(soldier.meets, self.goals))
        state = (choice, met, soldier.grade and soldier.host, soldier.is_officer(), offered)
        options, shares, sums = self.odds.get(state) or self.work_out(state)
        if not self.learning:
            return 1 << options[shares.index(max(shares))]
        option = options[bisect(sums, self.random() * sums[-1])]
        self.trail.append((state, option))
        return 1 << option

    def work_out(self, state):
        options = [option for option in range(state[0].size) if state[-1] >> option & 1]
        weights = [exp(sum(self.scores[key] for key in keys_of(state, option))) for option in options]
        shares = [0.98 * weight / sum(weights) + 0.02 / len(options) for weight in weights]
        self.odds[state] = options, shares, list(accumulate(shares))
        return self.odds[state]

    def study(self, taken):
        seen, expected = Counter(), Counter()
        for state, (options, shares, _) in self.odds.items():
            visits = sum(taken[state, option] for option in options)
            for option, share in zip(options, shares, strict=True):
                for key in keys_of(state, option):
                    seen[key] += taken[state, option]
                    expected[key] += visits * share
        for key in seen:
            self.scores[key] += 3 * (seen[key] - expected[key]) / (seen[key] + expected[key] + 40)
        self.odds = {}


def keys_of(state, option):
    return [(state[:facts], option) for facts in (1, 2, 4)]


# For each: its goals by sheet, how to make it, and the least that the mean ratio should be.
YARDSTICKS = {
    "steering": (
        {"martel": [want for sort in GOALS.values() for want in sort]},
        lambda goal: goal.want.aim(),
        1.5,
    ),
    "table": (LONG_WAYS, Table, 0.97),
}


def measure(goal, guide):
    career = goal.career("benchmark", guide)
    hits = lives = 0
    while hits < ENOUGH_HITS and lives < MOST_LIVES:
        hits += tally_lives(career, goal.want.bounds, lives, BATCH).hits
        lives += BATCH
    return Share(hits, lives)


def goal_of(sheet, want):
    rules = muster.load_rules(None if sheet == "martel" else sheet)
    return Goal(Want(want, rules), rules, [], {}, WHOLE_LIFE)


def main(name="steering", word=""):
    by_sheet, yardstick, target = YARDSTICKS[name]
    wants = [(sheet, want) for sheet in by_sheet for want in by_sheet[sheet] if word in want or word == sheet]
    ratios, times, worse = [], [], []
    print(
        f"| Sheet | Goal | {name.title()} | Plan | Ratio | CPU seconds to plan |\n|---|---|---|---|---|---|"
    )
    for sheet, want in wants:
        goal = goal_of(sheet, want)
        start = time.process_time()
        learned = learn(goal, no_progress)
        times.append(time.process_time() - start)
        other, planned = measure(goal, yardstick(goal)), measure(goal, learned.strategy(goal))
        ratios.append(max(planned.ratio, 1 / planned.lives) / max(other.ratio, 1 / other.lives))
        if ratios[-1] < 1 and shares_differ(other, planned, len(wants)):
            worse.append(want)
        figures = f"{other.ratio:.2%} | {planned.ratio:.2%} | {ratios[-1]:.2f} | {times[-1]:.2f}"
        print(f"| {sheet} | `{want}` | {figures} |", flush=True)
    print(f"\nRatio: {geometric_mean(ratios):.2f} as a geometric mean, and {min(ratios):.2f} at the least.")
    print(f"Time: {median(times):.2f} s at the median, and {max(times):.2f} s at the most.")
    print(f"Worse beyond noise: {'; '.join(worse) or 'none'}.")
    return 1 if (worse and name == "steering") or geometric_mean(ratios) < target else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
