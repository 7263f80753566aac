"""One request: what its address says, the rules that hold for it, and its limits."""

import io
import re
import time
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NoReturn
from urllib.parse import urlencode

from flask import Response, abort, redirect, render_template, request, send_file, url_for

from muster.errors import MusterError
from muster.formats.exporting import FORMATS, Layout, is_binary, rendered
from muster.lives.arguments import read_seed
from muster.rulebook.martel import OPTIONS
from muster.rulebook.rules import Rules
from muster.saves.document import Saved, people_in
from muster.saves.reading import read_save
from muster.text.matching import file_stem, one_of
from muster.text.numbers import whole_number
from muster.text.quoting import printable

MOST_UPLOAD = 40_000_000
MOST_SECONDS = 10
MOST_LISTED = 500
MOST_PRINTED = 500


class NeedsFile(Exception):
    """The address names a file that the browser holds, and this request did not bring it."""


@lru_cache(maxsize=32)
def switched(rules: Rules, options: tuple[tuple[str, str], ...]) -> Rules:
    return rules.with_options(**dict(options))


def as_field(value: object) -> str:
    return str(value).lower()


class Visit:
    """A page puts what its template needs in `shown`, so that a mistake still shows all that came before it."""

    def __init__(self, page: str, base: Rules) -> None:
        self.page = page
        self.base = base
        self.shown: dict[str, Any] = {}
        self.error: MusterError | None = None
        self.deadline = time.monotonic() + MOST_SECONDS

    def __getitem__(self, name: str) -> str | None:
        return request.args.get(name, "").strip() or None

    def number(self, name: str, what: str, low: int, high: int) -> int | None:
        text = self[name]
        if text is None:
            return None
        digits = text.replace(",", "")
        return whole_number(
            int(digits) if re.fullmatch(r"-?[0-9]{1,15}", digits) else text, low, high, what, name
        )

    def option(self, name: str) -> str:
        return self[name] or as_field(self.base.options[name])

    @property
    def switches(self) -> dict[str, str]:
        """The options that differ from those that the server was started with."""
        return {
            name: self.option(name)
            for name in OPTIONS
            if self.option(name) != as_field(self.base.options[name])
        }

    @cached_property
    def rules(self) -> Rules:
        try:
            return switched(self.base, tuple(self.switches.items()))
        except MusterError as error:
            place, _, message = str(error).split("\n")[0].partition(": ")
            raise MusterError(message[:1].upper() + message[1:], place.removeprefix("options.")) from None

    def link(self, page: str, **fields: object) -> str:
        """Another page, under the same options."""
        switches = {} if self.error and self.error.field in OPTIONS else self.switches
        given = {name: value for name, value in (switches | fields).items() if value not in (None, "")}
        return url_for(page) + (f"?{urlencode(given)}" if given else "")

    def here(self, **changes: object) -> str:
        kept = {name: value for name, value in request.args.items() if name not in OPTIONS}
        return self.link(self.page, **(kept | changes))

    def go(self, address: str) -> NoReturn:
        # 307 keeps a posted file with the request.
        abort(redirect(address, 307))

    def seed(self) -> str:
        """The address must hold the seed, or a reload would show someone else."""
        # A form's own field is `from_seed`, so that a mistake never leaves the last random seed in it.
        return self["seed"] or self.go(self.here(seed=self["from_seed"] or read_seed(None)))

    def watch(self, *_: int) -> None:
        if time.monotonic() > self.deadline:
            raise MusterError(
                f"This takes over {MOST_SECONDS} seconds, the web app's limit. The command line has none."
            )

    @cached_property
    def saved(self) -> list[Saved]:
        upload = request.files.get("save")
        if upload is None:
            raise NeedsFile
        opened = read_save(io.BytesIO(upload.read()), printable((upload.filename or "The file")[:100]))
        items = list(islice(opened, MOST_LISTED + 1)) if isinstance(opened, Iterable) else [opened]
        if not 0 < len(items) <= MOST_LISTED:
            raise MusterError(
                f"The web app opens lists of 1 to {MOST_LISTED}; `muster show` opens any.", "file"
            )
        return items

    def offer(self, saved: Saved | list[Saved]) -> None:
        """If the address asks for a format, answer with that download."""
        if self["format"] is None:
            return
        format = one_of(self["format"], FORMATS, "format")
        extra = self["with"]
        layout = Layout(
            extra == "log",
            extra == "cards",
            extra == "sheets",
            "letter" if self["paper"] == "letter" else "a4",
        )
        people = sum(len(people_in(item)) for item in (saved if isinstance(saved, list) else [saved]))
        if format in ("pdf", "html") and people > MOST_PRINTED and (extra or isinstance(saved, list)):
            raise MusterError(
                f"The web app prints records or cards for {MOST_PRINTED} at most. The command line prints more."
            )
        stem = "soldiers" if isinstance(saved, list) else saved.name
        kind = "json" if format == "foundry" and not is_binary(format, saved) else format
        self.download(
            b"".join(rendered(saved, format, layout)), stem + " foundry" * (format == "foundry"), kind
        )

    def download(self, data: bytes, stem: str, format: str) -> NoReturn:
        suffix, media = FORMATS[format]
        name = file_stem(stem) + suffix
        abort(send_file(io.BytesIO(data), media, as_attachment=True, download_name=name))


def as_view(name: str, page: Callable[[Visit], None], rules: Rules) -> Callable[[], Response]:
    def view() -> Response:
        visit = Visit(name, rules)
        template = f"{name}.html"
        try:
            page(visit)
        except NeedsFile:
            template = "fetching.html"
        except MusterError as error:
            visit.error = error
        # To htmx a mistake is a page like any other.
        failed = visit.error is not None and "HX-Request" not in request.headers
        return Response(render_template(template, visit=visit, **visit.shown), 400 if failed else 200)

    return view
