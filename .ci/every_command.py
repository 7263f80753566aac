"""Runs every command of the Muster that this Python has installed, in an empty folder."""

import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

MUSTER = [str(Path(sys.executable).with_name("muster"))]
COMMANDS = [
    "roll officer -o a.json",
    "show a.json --verify",
    "show a.json -o a.pdf",
    "show a.json -o a.html",
    "play b.json",
    "unit section -o u.pdf",
    "odds -n 30000 --jobs 2",
    "marine --odds",
    "rules rulings",
    "rules --export",
]

with tempfile.TemporaryDirectory() as folder:
    for command in COMMANDS:
        subprocess.run(
            MUSTER + command.split(), cwd=folder, input=b"a\n", stdout=subprocess.DEVNULL, check=True
        )
    with subprocess.Popen(
        [*MUSTER, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            site = server.stdout.readline().split()[3]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for page in (
                "",
                "play",
                "static/htmx.min.js",
                "sheet/BarlowSemiCondensed-Bold.ttf",
                "?format=pdf",
            ):
                assert opener.open(site + page).read()
        finally:
            server.terminate()
print("Every command ran.")
