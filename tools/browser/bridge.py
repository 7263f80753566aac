"""Hands requests to the web app with no server between. It runs in the browser, and in the build."""

import re
import sys
from collections.abc import Callable, Iterable
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import NamedTuple

from flask import Flask
from jinja2 import ChoiceLoader, ModuleLoader
from werkzeug.test import Client

from muster.errors import MusterError
from muster.web.app import create_app
from muster.web.context import IN_BROWSER

# precompile.py fills this folder.
COMPILED_TEMPLATES = Path(__file__).with_name("compiled-templates")


class Answer(NamedTuple):
    """A response. `address` is where any redirects ended."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes
    address: str


class NotFetched(BaseException):
    """A package is still on the host. This is no Exception, so that the app does not catch it."""


class LatePackages(MetaPathFinder, Loader):
    """The last resort of an import: it stops a request that needs one of these packages."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = set(names)

    def find_spec(self, name, path=None, target=None):
        return ModuleSpec(name, self) if name in self.names else None

    def exec_module(self, module):
        raise NotFetched


def as_folder(address: str) -> str:
    """A page is a folder on the host. Without its last slash the host redirects, and S3 then drops the query."""
    return re.sub(r"/?(?=[?#]|$)", "/", address, count=1)


def link_to_folders(app: Flask) -> None:
    plain_address = app.url_for

    def url_for(endpoint: str, /, **fields: object) -> str:
        address = plain_address(endpoint, **fields)
        return address if endpoint.rpartition(".")[2] == "static" else as_folder(address)

    app.url_for = app.jinja_env.globals["url_for"] = url_for


class Bridge:
    """The app, with its barracks in `folder`, at the path `root` (which ends with no slash)."""

    def __init__(self, folder: str, root: str, late_packages: Iterable[str] = ()) -> None:
        self.app = create_app(Path(folder))
        self.root = root
        link_to_folders(self.app)
        if COMPILED_TEMPLATES.exists():
            templates = self.app.jinja_env
            templates.loader = ChoiceLoader([ModuleLoader(COMPILED_TEMPLATES), templates.loader])
        sys.meta_path.append(LatePackages(late_packages))

    def pages(self) -> list[str]:
        """The paths that a visitor can open, without their slashes."""
        rules = self.app.url_map.iter_rules()
        return sorted(
            {rule.rule.strip("/") for rule in rules if "GET" in rule.methods and not rule.arguments}
        )

    def answer(
        self,
        method: str,
        address: str,
        headers: Iterable[tuple[str, str]] = (),
        body: bytes = b"",
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> Answer | None:
        """Answer a request for an address below the root. None means that it needs the late packages."""

        def check_wanted(*progress: object) -> None:
            if not is_wanted():
                raise MusterError("Cancelled.")

        def in_browser(environ, start_response):
            path = environ["PATH_INFO"].removesuffix("/") or "/"
            return self.app(environ | {"PATH_INFO": path, IN_BROWSER: check_wanted}, start_response)

        path, _, query = address.partition("?")
        try:
            response = Client(in_browser).open(
                path,
                base_url=f"http://localhost{self.root}",
                query_string=query,
                method=method,
                headers=[(name, value) for name, value in headers],
                data=bytes(body),
                buffered=True,
                follow_redirects=True,
            )
        except NotFetched:
            return None
        last = response.request
        query = last.query_string.decode()
        ended_at = as_folder(last.path) + (f"?{query}" if query else "")
        return Answer(response.status_code, list(response.headers), response.data, ended_at)
