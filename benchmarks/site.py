"""Measures a built site in Chromium: its size, its start, and the speed of its engine.

    uv run python tools/build_site.py site
    uv run --group test python benchmarks/site.py site [ANOTHER_BUILD]

Two builds are visited in turn, and the last column is the first's figure over the second's.
The site is served from this machine, so the times leave out the network.
"""

import random
import shutil
import sys
import threading
import time
from collections import defaultdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import muster

RUNS = 5
LIVES = 1_000_000
RETURNS = 3


class Counting(SimpleHTTPRequestHandler):
    sent = 0

    def copyfile(self, source, output):
        content = source.read()
        Counting.sent += len(content)
        output.write(content)

    def log_message(self, *message):
        pass


def seconds_to_fetch(page, address):
    return page.evaluate(
        """async (address) => {
            const start = performance.now();
            const response = await fetch(address);
            if (!response.ok) throw new Error(await response.text());
            return (performance.now() - start) / 1000;
        }""",
        address,
    )


def start(page, address):
    """Seconds from opening the site to its first soldier, and to the soldier of a click made then."""
    page.goto(address, wait_until="commit")
    page.wait_for_function("() => document.querySelector('.sheet')")
    shown, first = page.evaluate("performance.now()"), page.url
    page.click("#go")
    page.wait_for_function("(first) => location.href !== first", arg=first)
    return shown / 1000, page.evaluate("performance.now()") / 1000


def visit(browser, address):
    """One new visitor's figures, by name."""
    seed = random.randrange(10**9)
    Counting.sent = 0
    page = browser.new_page()
    yield from zip(("first soldier, s", "first roll, s"), start(page, address), strict=True)
    yield "fetched by then, MB", Counting.sent / 1e6
    yield "a later roll, s", median(seconds_to_fetch(page, f"?seed={seed + later}") for later in range(9))

    began = time.process_time()
    years = muster.odds(lives=LIVES, seed=seed).service_years
    native = time.process_time() - began
    in_browser = seconds_to_fetch(page, f"odds?lives={LIVES}&seed={seed}")
    yield "odds, million service years a second", years / in_browser / 1e6
    yield "odds, as a share of native speed", native / in_browser

    yield "first PDF, s", seconds_to_fetch(page, f"?seed={seed}&format=pdf")
    yield "a later PDF, s", seconds_to_fetch(page, f"?seed={seed + 1}&format=pdf")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    for number in range(2, 2 + RETURNS):
        page.close()
        # Nobody comes back at once, and a browser stores compiled code while it is idle.
        time.sleep(1)
        page = browser.new_page()
        names = (f"visit {number}: first soldier, s", f"visit {number}: first roll, s")
        yield from zip(names, start(page, address), strict=True)
        time.sleep(2)


def serve(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def main(folders):
    addresses = {folder: serve(folder) for folder in folders}
    figures = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        for folder in folders * RUNS:
            # A profile on disk, as people have. A private window keeps its storage in memory.
            with (
                TemporaryDirectory() as profile,
                playwright.chromium.launch_persistent_context(
                    profile, executable_path=shutil.which("chromium")
                ) as browser,
            ):
                browser.set_default_timeout(120_000)
                for name, figure in visit(browser, addresses[folder]):
                    figures[name][folder].append(figure)
    headings = [f"Median of {RUNS}", *(folder.name for folder in folders), *["Ratio"] * (len(folders) - 1)]
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for name, measured in figures.items():
        medians = [median(measured[folder]) for folder in folders]
        ratios = [medians[0] / other for other in medians[1:]]
        print(f"| {name} | {' | '.join(f'{figure:.2f}' for figure in medians + ratios)} |")


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
