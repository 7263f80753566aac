"""Compares the planner with the hand-written steering that `roll` uses, on goals that it was not tuned to.

    python benchmarks/planner.py [WORD]    # only the goals that contain WORD

It exits with 1 if a plan is worse than the steering beyond noise, or the geometric mean gain is under 1.5.
"""

import sys
import time
from statistics import geometric_mean, median

import muster
from muster.analysis.probability import Share, shares_differ
from muster.analysis.training import WHOLE_LIFE, Goal, learn
from muster.arguments import no_progress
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
LEAST_GAIN = 1.5
BATCH, ENOUGH_HITS, MOST_LIVES = 10_000, 1_000, 300_000


def measure(goal, guide):
    career = goal.career("benchmark", guide)
    hits = lives = 0
    while hits < ENOUGH_HITS and lives < MOST_LIVES:
        hits += tally_lives(career, goal.want.bounds, lives, BATCH).hits
        lives += BATCH
    return Share(hits, lives)


def main(word=""):
    wants = [want for sort in GOALS.values() for want in sort if word in want]
    gains, times, worse = [], [], []
    print("| Goal | Steering | Plan | Gain | CPU seconds to plan |\n|---|---|---|---|---|")
    for want in wants:
        goal = Goal(Want(want, muster.load_rules()), muster.load_rules(), [], {}, WHOLE_LIFE)
        start = time.process_time()
        learned = learn(goal, no_progress)
        times.append(time.process_time() - start)
        steered, planned = measure(goal, goal.want.aim()), measure(goal, learned.strategy(goal))
        gains.append(max(planned.ratio, 1 / planned.lives) / max(steered.ratio, 1 / steered.lives))
        if gains[-1] < 1 and shares_differ(steered, planned, len(wants)):
            worse.append(want)
        print(
            f"| `{want}` | {steered.ratio:.2%} | {planned.ratio:.2%} | {gains[-1]:.2f} | {times[-1]:.2f} |",
            flush=True,
        )
    print(f"\nGain: {geometric_mean(gains):.2f} as a geometric mean, and {min(gains):.2f} at the least.")
    print(f"Time: {median(times):.2f} s at the median, and {max(times):.2f} s at the most.")
    print(f"Worse beyond noise: {'; '.join(worse) or 'none'}.")
    return 1 if worse or geometric_mean(gains) < LEAST_GAIN else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
