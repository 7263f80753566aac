"""Measures a built site in Chromium: its size, its start, and the speed of its engine.

    uv run python tools/build_site.py site
    uv run --group test python benchmarks/site.py site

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

from playwright.sync_api import sync_playwright

import muster

RUNS = 5
LIVES = 1_000_000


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
    page.set_default_timeout(120_000)
    yield from zip(("first soldier, s", "first roll, s"), start(page, address), strict=True)
    yield "fetched by then, MB", Counting.sent / 1e6
    yield "a later roll, s", seconds_to_fetch(page, f"?seed={seed}")

    began = time.process_time()
    years = muster.odds(lives=LIVES, seed=seed).service_years
    native = time.process_time() - began
    in_browser = seconds_to_fetch(page, f"odds?lives={LIVES}&seed={seed}")
    yield "odds, million service years a second", years / in_browser / 1e6
    yield "odds, as a share of native speed", native / in_browser

    yield "first PDF, s", seconds_to_fetch(page, f"?seed={seed}&format=pdf")
    yield "a later PDF, s", seconds_to_fetch(page, f"?seed={seed + 1}&format=pdf")
    yield from zip(
        ("next visit: first soldier, s", "next visit: first roll, s"), start(page, address), strict=True
    )
    page.close()


def main(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    figures = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(RUNS):
            for name, figure in visit(browser, f"http://127.0.0.1:{server.server_port}/"):
                figures[name].append(figure)
    print(f"| The site | Median of {RUNS} |\n|---|---|")
    for name, measured in figures.items():
        print(f"| {name} | {median(measured):.2f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
