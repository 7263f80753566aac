"""These tests use a site that tools/build_site.py has written, in the folder that MUSTER_SITE names."""

import os
import shutil
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

SUB_PATH = "/our%20games/muster/"


class Host(ThreadingHTTPServer):
    """A plain file host on this machine, which a test can take offline or make hold back large files or scripts.

    Attributes:
        like: The name of a host whose ways it copies.
        spoilt: For files whose path has this text, a function that gives the bytes to send, or None for a 404.
    """

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder = folder
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.online = True
        self.sends_archives, self.sends_scripts = threading.Event(), threading.Event()
        self.send_everything()
        self.asked = []
        self.like = None
        self.spoilt = {}

    def send_everything(self):
        self.sends_archives.set()
        self.sends_scripts.set()


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if "/archives/" in self.path:
            self.server.sends_archives.wait()
        if "/static/" in self.path and self.path.endswith(".js"):
            self.server.sends_scripts.wait()
        if not self.server.online:
            return
        self.server.asked.append(self.path)
        with suppress(ConnectionError):
            self.answer()

    def answer(self):
        path, like = Path(self.translate_path(self.path)), self.server.like
        address = self.path.partition("?")[0]
        if path.is_dir() and like == "itch.io":
            return self.send_error(403)
        if path.is_dir() and like == "S3" and not address.endswith("/"):
            return self.send(302, b"", {"Location": f"{address}/"})
        if not path.is_file():
            return super().do_GET()
        content = path.read_bytes()
        for text, spoil in self.server.spoilt.items():
            content = spoil(content) if text in address else content
        if content is None:
            return self.send_error(404)
        headers = {"Content-Type": self.guess_type(path), "Cache-Control": "max-age=600"}
        if like == "itch.io" and content.startswith(b"\x1f\x8b"):
            headers["Content-Encoding"] = "gzip"
        if like == "itch.io" and path.suffix == ".html":
            content += b"<!-- The host adds to every page. -->"
        return self.send(200, content, headers)

    def send(self, status, content, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        return super().translate_path(
            path.removeprefix(SUB_PATH[:-1]) if path.startswith(SUB_PATH) else "/none"
        )

    def log_message(self, *message):
        pass


@pytest.fixture(scope="session")
def built():
    if "MUSTER_SITE" not in os.environ:
        pytest.skip("MUSTER_SITE names no built site; .ci/site builds one")
    return Path(os.environ["MUSTER_SITE"])


@pytest.fixture
def host(built):
    with Host(built) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        yield host
        host.send_everything()
        host.shutdown()


@pytest.fixture(scope="module")
def chromium(built):
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-quic"],
        )


@pytest.fixture
def visitor(chromium, host):
    """A browser that has never seen the site. It must meet no script's error, and ask no other host."""
    context = chromium.new_context(base_url=host.address)
    context.set_default_timeout(120_000)
    faults, asked = [], []
    context.on("weberror", lambda error: faults.append(error.error.message))
    context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    context.on("request", lambda request: asked.append(request.url))
    yield context
    context.close()
    assert faults == []
    assert [address for address in asked if not address.startswith((host.address, "blob:", "data:"))] == []


@pytest.fixture
def page(visitor):
    return visitor.new_page()
