"""Runs every command of the Muster that this Python has installed, in an empty folder."""

import os
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
from importlib.util import find_spec
from pathlib import Path

from muster.cli.main import COMMANDS

MUSTER = str(Path(sysconfig.get_path("scripts"), "muster"))
# Where typst has no wheel, people print the HTML.
PRINTED = "pdf" if find_spec("typst") else "html"
LINES = [
    "roll officer -o a.json",
    "show a.json --verify",
    f"show a.json -o a.{PRINTED}",
    "show a.json -o sheet.html",
    "play b.json",
    "unit section --seed 1 -o u.json",
    "advance u.json --assignment garrison --seed 1",
    "edit u.json leader --note Limps",
    "roll serving,Infantry,E4 --seed 1 -o c.json",
    "assign u.json leader c.json",
    "undo u.json",
    "redo u.json",
    "campaign u.json -o war.json",
    "add war.json a.json --side Rebels",
    "diary war.json --night First",
    "edit war.json all --hurt END=1",
    f"diary war.json --last 1 -o recap.{PRINTED}",
    f"show u.json -o u.{PRINTED}",
    "odds -n 60000 --jobs 2",
    "plan pension",
    "marine --odds",
    "rules rulings",
    "rules --export",
]
PAGES = ["", "play", "static/app.css", "sheet/BarlowSemiCondensed-Bold.ttf", f"?seed=1&format={PRINTED}"]


def run_lines(folder):
    for line in LINES:
        subprocess.run(
            [MUSTER, *line.split()], cwd=folder, input=b"a\n", stdout=subprocess.DEVNULL, check=True
        )


def serve(folder):
    # Not by `muster`, which on Windows is a launcher that would leave the server running when it is ended.
    command = [sys.executable, "-m", "muster", "serve", "barracks", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for page in PAGES:
                assert opener.open(site + page).read()
        finally:
            server.terminate()


missed = set(COMMANDS) - {line.split()[0] for line in LINES} - {"serve"}
assert not missed, f"Add a line here for {', '.join(sorted(missed))}."
with tempfile.TemporaryDirectory(ignore_cleanup_errors=os.name == "nt") as folder:
    run_lines(folder)
    serve(folder)
print("Every command ran.")
