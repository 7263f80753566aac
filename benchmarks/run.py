"""Times the commands and the library, and prints the figures for docs/performance.md.

    uv run python benchmarks/run.py [WORD]     # only the jobs with WORD in their name
    uv run python benchmarks/run.py --quick    # each job at its smallest size, and fewer times
    uv run python benchmarks/run.py --beside ../released/src    # turn about with another compiled checkout

A job with no other target should be no slower than the last release.
Seeds are fresh each time, so nothing can be tuned to them. With MUSTER_PURE=1 it times the uncompiled engine.
"""

import argparse
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
HOUSE = shlex.quote(str(HERE.parent / "examples" / "gentler.toml"))
STAT_LINE = "Army Captain 797896 Age 34 4 terms Rifle-2, Tactics-1"
PROSE = "I need a retired sergeant who was wounded twice and never went to college"
# As installed, modules have their bytecode and output is buffered.
ENVIRONMENT = {
    key: value
    for key, value in os.environ.items()
    if key not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}


def duration(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def millions(rate):
    return f"{rate / 1e6:.2f} M"


def ratio(times):
    return f"{times:.2f}x"


class Job(NamedTuple):
    """`command` is Muster's arguments, with {size} and {seed}, or else with `shown` a function in inside.py."""

    name: str
    command: str
    sizes: tuple = ("",)
    target: str = ""
    shown: Callable[[float], str] | None = None


# The saves that some jobs work on, by size. Each run gets a fresh copy, as save.json.
SAVES = {
    "platoon": ["unit platoon -o {file}"],
    "regiment": ["unit regiment -o {file}"],
    "regiment after 30 years": ["unit regiment -o {file}", "advance {file} --years 30"],
}
CAMPAIGNS = {
    f"campaign of a {unit}": [
        f"unit {unit} -o ours.json --force",
        "campaign ours.json -o {file}",
        "diary {file} --night Landfall We dug in on the ridge.",
    ]
    for unit in ("company", "regiment")
}
UNITS = ("company", "regiment")
JOBS = [
    Job("`python -c pass`", ""),
    Job("`roll`", "roll -n {size} --seed {seed}", (1, 10), "8x the line above"),
    Job("`roll` under house rules", f"roll --rules {HOUSE} --seed {{seed}}", target="8x too"),
    Job("`roll` under `navy`", "roll --rules navy --seed {seed}", target="8x too"),
    Job("`roll` a want in prose", f"roll {PROSE} --seed {{seed}}"),
    Job("`roll` in everyday words", "roll grizzled combat medic in her thirties --seed {seed}"),
    Job(
        "`roll` a General-Field Marshal", "roll General-Field Marshal -n {size} --seed {seed}", (1, 10), "1 s"
    ),
    Job('`roll "Guards, General"`', "roll Guards, General --seed {seed}", target="1 s"),
    Job('`roll "CS >= 3"`', "roll CS >= 3 --seed {seed}", target="1 s"),
    Job("`roll` a stat line", f"roll {STAT_LINE} --seed {{seed}}"),
    Job("`roll` to CSV", "roll -f csv -n {size} --seed {seed}", (10_000, 100_000)),
    Job("`roll` to JSON lines", "roll -f jsonl -n {size} --seed {seed}", (10_000, 100_000)),
    Job("`roll` to text", "roll -n {size} --seed {seed}", (1_000, 10_000)),
    Job("`roll` to PDF", "roll -f pdf -n {size} --seed {seed}", (1, 100), "500 MB"),
    Job("`roll` to HTML", "roll -f html -n {size} --seed {seed}", (1, 100)),
    Job("`roll` to Foundry", "roll -f foundry -n {size} --seed {seed}", (100, 1_000)),
    Job("`odds`, all cores", "odds -n {size} --seed {seed}", (100_000, 1_000_000)),
    Job("`odds` under `navy`", "odds --rules navy -n {size} --seed {seed}", (100_000, 1_000_000)),
    Job("`plan`", "plan {size} --seed {seed}", ("pension", "Guards, O3+"), "2 s"),
    Job("`plan` under `navy`", "plan {size} --rules navy --seed {seed}", ("pension", "O5+"), "2 s"),
    Job("`unit`", "unit {size} --seed {seed}", ("platoon", *UNITS)),
    Job("`unit` as JSON", "unit {size} --branch artillery -f json --seed {seed}", UNITS),
    Job("`unit` of Guards as JSON", "unit {size} --branch guards -f json --seed {seed}", UNITS),
    Job(
        "`unit --sheets` as PDF",
        "unit {size} --sheets -f pdf --seed {seed}",
        UNITS,
        "0.6x the release, 500 MB",
    ),
    Job("`advance`", "advance save.json --seed {seed}", tuple(SAVES)),
    Job("`edit`", "edit save.json leader --killed", tuple(SAVES)),
    Job("`advance` a campaign", "advance save.json --seed {seed}", tuple(CAMPAIGNS)),
    Job("`edit` a campaign", "edit save.json leader --killed", tuple(CAMPAIGNS)),
    Job("`add` a stat line", f"add save.json {shlex.quote(STAT_LINE)}", tuple(CAMPAIGNS)),
    Job("`diary`, writing", "diary save.json The bridge held.", tuple(CAMPAIGNS)),
    Job("`diary`, reading", "diary save.json", tuple(CAMPAIGNS)),
    Job("`show`", "show save.json", tuple(SAVES)),
    Job("`show --verify`", "show save.json --verify", tuple(SAVES)),
    Job("`marine`", "marine -n {size} --seed {seed}", (1, 10_000)),
    Job("`marine` to CSV", "marine -f csv -n {size} --seed {seed}", (2_000, 20_000)),
    Job("`play` on autopilot", "play --seed {seed}"),
    Job("`odds()`: service years a CPU second", "odds", (1_000_000,), "0.9x the release", millions),
    Job("`odds()` under `navy`: the same", "odds_in_navy", (1_000_000,), "0.9x the release", millions),
    Job('`rolls("any")`: the same', "rolls", (200_000,), "", millions),
    Job('`rolls("any")`, reading every log: the same', "rolls_read", (50_000,), "0.5x the rival", millions),
    Job("`odds()`: two cores against one", "odds_on_two", (1_000_000,), "1.8x", ratio),
    Job("`rolls()`, kept in a list", "rolled", (1_000, 10_000), shown=duration),
    Job("`biography()`", "biographies", (1_000,), shown=duration),
    Job("`roll()`: 9th decile of rare wants", "wants", (30,), "1 s", duration),
    Job("`advice()`: slowest question in careers", "advice", (3,), "150 ms", duration),
]


class Run(NamedTuple):
    """`peak` is in MB, or 0 where the system does not tell."""

    seconds: float
    peak: float
    last_words: bytes


class Failed(Exception):
    pass


def measure(arguments, folder, source):
    """`source` is the folder to import Muster from, or None for the one that is installed."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            env=ENVIRONMENT | ({"PYTHONPATH": str(source)} if source else {}),
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        process.stdin.write(b"a\n")
        process.stdin.close()
        if hasattr(os, "wait4"):
            _, code, usage = os.wait4(process.pid, 0)
            peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        else:
            code, peak = process.wait(), 0
        taken = time.perf_counter() - start
        if code:
            raise Failed(shlex.join(arguments))
        output.seek(max(0, output.tell() - 60))
        return Run(taken, peak, output.read())


def saved(size, folder, source):
    """The file for a size of save, which each version makes for itself the first time that it is needed."""
    file = Path(folder, f"{size}{' beside' if source else ''}.json")
    for command in [] if file.exists() else (SAVES | CAMPAIGNS)[size]:
        measure(["-m", "muster", *shlex.split(command.format(file=shlex.quote(file.name)))], folder, source)
    return file


def run_once(job, size, seed, folder, source):
    if job.shown:
        return measure([str(HERE / "inside.py"), job.command, seed, str(size)], folder, source)
    if not job.command:
        return measure(["-c", "pass"], folder, source)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        if "save.json" in job.command:
            shutil.copy(saved(size, folder, source), Path(scratch, "save.json"))
        command = shlex.split(job.command.format(size=size, seed=seed))
        return measure(["-m", "muster", *command], scratch, source)


def is_enough(runs, taken, quick):
    """Five runs or more, or three if they are slow. When quick, three, or as many as begin within two seconds."""
    if quick:
        return runs == 3 or taken > 2
    return runs >= (3 if taken > 3 else 5) and taken >= 1


def cells(job, size, folder, quick, beside):
    """The figure, and its ratio to the other version's, which is blank for a job that it cannot do."""
    runs, others, taken = [], [], 0
    while not is_enough(len(runs), taken, quick):
        seed = str(random.randrange(10**9))
        runs.append(run_once(job, size, seed, folder, None))
        taken += runs[-1].seconds
        try:
            others += [run_once(job, size, seed, folder, beside)] if beside else []
        except Failed:
            beside = None

    def figure(some):
        return median(float(run.last_words) if job.shown else run.seconds for run in some)

    shown, peak = (job.shown or duration)(figure(runs)), max(run.peak for run in runs)
    return f"{shown}, {peak:.0f} MB" if peak else shown, ratio(
        figure(runs) / figure(others)
    ) if beside else ""


def main(word, quick, beside):
    with tempfile.TemporaryDirectory() as folder:
        print(measure(["-m", "muster", "--version"], folder, None).last_words.decode())
        print("| Job | Size | Measured | Over the other's | Target |\n|---|---|---|---|---|")
        for job in (job for job in JOBS if word in job.name):
            for place, size in enumerate(job.sizes[:1] if quick else job.sizes):
                name, target = ("", "") if place else (job.name, job.target)
                shown_size = f"{size:,}" if isinstance(size, int) else size
                row = (name, shown_size, *cells(job, size, folder, quick, beside), target)
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("word", nargs="?", default="")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--beside", type=lambda folder: Path(folder).resolve())
    main(**vars(parser.parse_args()))
