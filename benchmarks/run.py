"""Times every feature through every interface, compiled and uncompiled, and prints the table.

    uv run python benchmarks/run.py [WORD]    # only the jobs with WORD in their name

Seeds are fresh each time, so nothing can be tuned to them.
"""

import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
HOUSE = ROOT / "examples" / "drop-troops.toml"
RUNS = 5


def duration(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def millions(rate):
    return f"{rate / 1e6:.2f} M"


def ratio(times):
    return f"{times:.2f}x"


# (name, command, sizes, target). The first size is the usual one, and the only one run uncompiled.
COMMANDS = [
    ("`python -c pass`", None, [""], ""),
    ("`roll`", "roll -n {}", [1, 10], "8x the line above"),
    ("`roll` under house rules", f"roll -n {{}} --rules {shlex.quote(str(HOUSE))}", [1, 10], ""),
    ("`roll` a General-Field Marshal", "roll General-Field Marshal -n {}", [1, 10], "1 s"),
    ('`roll "Guards, General"`', "roll Guards, General -n {}", [1], "1 s"),
    ('`roll "CS >= 3"`', "roll CS >= 3 -n {}", [1], "1 s"),
    ('`roll "Technical, Medical-5"`', "roll Technical, Medical-5 -n {}", [1], "1 s"),
    ('`roll "SOC 15"`', "roll SOC 15 -n {}", [1], "1 s"),
    ('`roll "Regimental Sgt Major, age <= 34"`', "roll Regimental Sgt Major, age <= 34 -n {}", [1], "1 s"),
    ("`roll` to CSV", "roll -f csv -n {}", [10_000, 100_000, 1_000_000], "100,000 in 5 s"),
    ("`roll` to text", "roll -n {}", [1_000, 10_000], ""),
    ("`roll` to JSON lines", "roll --force -o {0}.jsonl -n {0}", [1_000, 10_000], ""),
    ("`show --verify` those", "show {}.jsonl --verify", [1_000, 10_000], ""),
    ("`roll` to PDF", "roll -f pdf -n {}", [1, 10, 100], ""),
    ("`roll` to HTML", "roll -f html -n {}", [1, 10, 100], ""),
    ("`roll` to Foundry", "roll -f foundry -n {}", [100, 1_000], ""),
    ("`odds`, all cores", "odds -n {}", [100_000, 1_000_000, 10_000_000], "under 100 MB"),
    ("`unit` as JSON", "unit {} --branch artillery -f json", ["company", "regiment"], "2 s"),
    ("`unit` of Guards as JSON", "unit {} --branch guards -f json", ["company", "regiment"], "2 s"),
    ("`unit --sheets` as PDF", "unit {} --sheets -f pdf", ["company", "regiment"], "company in 3 s"),
    ("`marine`", "marine -n {}", [1, 10_000], ""),
    ("`marine --odds`", "marine --odds", [""], ""),
    ("`play` on autopilot", "play", [""], ""),
]
# (name, job in inside.py, sizes, how to show the figure, target)
INSIDE = [
    ("`odds()`: service years a CPU second", "odds", [100_000, 1_000_000], millions, "2.3 M, aim 3.4 M"),
    ("the engine with its log: the same", "logged", [20_000, 200_000], millions, ""),
    ("`odds()`: two cores against one", "odds_on_two", [300_000, 3_000_000], ratio, "1.8x"),
    ("`rolls()`, kept in a list", "rolled", [1_000, 10_000], duration, ""),
    ("`roll()`: 9th decile of rare wants", "wants", [30], duration, "1 s"),
    ("`advice()`: slowest question in careers", "advice", [1, 10], duration, "150 ms"),
    ("web: roll", "/?want=terms+{}", [1, 7], duration, "50 ms"),
    ("web: Marines", "/marines?", [1], duration, "50 ms"),
    ("web: rules", "/rules?", [1], duration, "50 ms"),
    ("web: play, with advice", "/play?goal=Guards", [1], duration, ""),
    ("web: odds", "/odds?lives={}", [20_000, 1_000_000], duration, ""),
    ("web: a company", "/unit?size=company", [1], duration, ""),
    ("web: open a company (1) or a regiment (12)", "/open?file=a", [1, 12], duration, ""),
]


def measure(arguments, environment, folder):
    """One run: its seconds, its peak memory in MB where the system tells, and its output's last line."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            env=environment,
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
            sys.exit(f"This failed: {shlex.join(arguments)}")
        output.seek(max(0, output.tell() - 60))
        return taken, peak, output.read()


def cell(arguments, environment, folder, show=None):
    runs = []
    while len(runs) < RUNS or sum(run[0] for run in runs) < 1:
        runs.append(measure(arguments(str(random.randrange(10**9))), environment, folder))
        if len(runs) >= 3 and sum(run[0] for run in runs) > 15:
            break
    figure = show(median(float(run[2]) for run in runs)) if show else duration(median(run[0] for run in runs))
    peak = max(run[1] for run in runs)
    return f"{figure}, {peak:.0f} MB" if peak else figure


def builds(folder):
    """The environments for the installed engine, which must be compiled, and for a copy with no binaries."""
    # As installed, modules have their bytecode and output is buffered.
    compiled = {
        key: value
        for key, value in os.environ.items()
        if key not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    }
    shutil.copytree(
        ROOT / "src" / "muster",
        Path(folder, "pure", "muster"),
        ignore=shutil.ignore_patterns("*.so", "*.pyd"),
    )
    uncompiled = compiled | {"PYTHONPATH": str(Path(folder, "pure"))}
    for environment, build in ((compiled, b"(compiled"), (uncompiled, b"(uncompiled")):
        if build not in measure(["-m", "muster", "--version"], environment, folder)[2]:
            sys.exit(
                "The wrong build of the engine is installed. Unset MUSTER_PURE, and check for a C compiler."
            )
    return compiled, uncompiled


def command_line(command, size):
    if command is None:
        return lambda seed: ["-c", "pass"]
    return lambda seed: ["-m", "muster", *shlex.split(command.format(size)), "--seed", seed]


def inside(job, size):
    return lambda seed: [str(ROOT / "benchmarks" / "inside.py"), job, seed, str(size)]


def main(word=""):
    jobs = [(name, command_line, command, sizes, None, target) for name, command, sizes, target in COMMANDS]
    jobs += [(name, inside, job, sizes, show, target) for name, job, sizes, show, target in INSIDE]
    print("| Job | Size | Compiled | Uncompiled | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        compiled, uncompiled = builds(folder)
        for name, arguments, job, sizes, show, target in (job for job in jobs if word in job[0]):
            for place, size in enumerate(sizes):
                cells = [
                    cell(arguments(job, size), build, folder, show)
                    for build in [compiled, uncompiled][: 1 if place else 2]
                ]
                row = ["", f"{size:,}" if isinstance(size, int) else size, cells[0], "", ""]
                if not place:
                    row[0], row[3], row[4] = name, cells[1], target
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
