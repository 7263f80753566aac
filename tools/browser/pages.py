"""The site's small files: the app's own static files, its first pages, and the shell around them."""

import base64
import hashlib
import mimetypes
import re
import shutil
from http import HTTPStatus
from pathlib import Path

import jinja2
import msgspec
import typst
from flask import Flask

from browser.archives import LATE_PACKAGES, File, files_in
from browser.bridge import Answer, Bridge
from browser.toolchain import HERE, Toolchain

SHELL = HERE / "shell"
TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(HERE / "templates"), autoescape=True)
# Stands for the site's path, which only the browser knows.
ROOT_MARK = "/@muster-root"
FIRST_PAGES = 100
ICON_SIZES = (180, 192, 512)
NAVY = "#16263c"


class Lock(msgspec.Struct):
    info: dict[str, str]
    packages: dict[str, object]


class Release(msgspec.Struct, rename="camel"):
    """What the shell's scripts know about this build.

    Attributes:
        name: Changes whenever any file does.
        pages: The app's paths.
        lock: Pyodide's list of the packages that it may fetch, which is empty.
    """

    name: str
    archives: dict[str, File]
    pages: list[str]
    lock: Lock
    late_packages: tuple[str, ...] = LATE_PACKAGES
    first_pages: int = FIRST_PAGES
    root_mark: str = ROOT_MARK


def write_pages(toolchain: Toolchain, archives: dict[str, File], work: Path, site: Path) -> None:
    bridge = Bridge(str(work / "barracks"), ROOT_MARK)
    copy_static_files(bridge.app, site)
    write_icons(site)
    write(site / "manifest.json", TEMPLATES.get_template("manifest.json").render(navy=NAVY))
    name = fingerprint(site, SHELL, HERE / "templates")
    shell = shutil.copytree(SHELL, site / f"shell-{name}")
    lock = msgspec.json.decode((toolchain.pyodide / "pyodide-lock.json").read_bytes(), type=Lock)
    release = Release(name, archives, bridge.pages(), Lock(lock.info, packages={}))
    write(shell / "release.js", f"export default {as_json(release)};\n")
    small_files = [small_file(site, path) for path in files_in(site) if not path.startswith("archives/")]

    first_pages = [first_page(bridge, seed) for seed in range(1, FIRST_PAGES + 1)]
    for number, page in enumerate(first_pages):
        content = as_json({"address": page.address, "html": page.body.decode()})
        write(site / "first" / f"{name}-{number}.json", content)
    # A file host answers only where there is a file, so each page that may be shared has the same start.
    for path in release.pages:
        root = "../" * len(Path(path).parts) or "./"
        write(site / path / "index.html", start_page(root, shell, first_pages[0]))
    worker = TEMPLATES.get_template("service-worker.js").render(
        cache_script=re.sub(r"(?m)^export ", "", (SHELL / "cache.js").read_text(encoding="utf-8")),
        release=as_json(release),
        small_files=as_json(small_files),
        start_page=as_json(start_page(f"{ROOT_MARK}/", shell, first_pages[0])),
    )
    write(site / "service-worker.js", worker)


def small_file(site: Path, address: str) -> File:
    content = (site / address).read_bytes()
    media_type = mimetypes.guess_type(address)[0] or "application/octet-stream"
    return File(address, len(content), hashlib.sha256(content).hexdigest(), media_type)


def first_page(bridge: Bridge, seed: int) -> Answer:
    page = bridge.answer("GET", f"/?seed={seed}")
    if page.status != HTTPStatus.OK:
        raise SystemExit(f"The site was not built: the app's first page gave the error {page.status}.")
    return page


def start_page(root: str, shell: Path, sample: Answer) -> str:
    """What the host sends for any page. It takes its style sheets and its policy from one of the app's pages."""
    sources = (shell.parent / "static/old-browsers.js", HERE / "templates/rescue.js")
    inline = [source.read_text(encoding="utf-8") for source in sources]
    return TEMPLATES.get_template("index.html").render(
        root=root,
        shell=shell.name,
        scripts=sorted(script.name for script in shell.glob("*.js")),
        inline=inline,
        styles=re.findall(rf'{ROOT_MARK}/([^"?]+\.css)"', sample.body.decode()),
        policy=policy_for_page(dict(sample.headers)["Content-Security-Policy"], inline),
        navy=NAVY,
    )


def policy_for_page(header: str, scripts: list[str]) -> str:
    """The app's own content security policy, as a page that holds these scripts can state it for itself."""
    policy = dict(part.split(" ", 1) for part in header.split("; ")) | {"manifest-src": "'self'"}
    del policy["frame-ancestors"]
    for script in scripts:
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy["script-src"] += f" 'sha256-{digest}'"
    return "; ".join(map(" ".join, policy.items()))


def copy_static_files(app: Flask, site: Path) -> None:
    for rule in app.url_map.iter_rules():
        blueprint, _, endpoint = rule.endpoint.rpartition(".")
        if endpoint == "static":
            owner = app.blueprints[blueprint] if blueprint else app
            shutil.copytree(owner.static_folder, site / rule.rule.partition("<")[0].strip("/"))


def write_icons(site: Path) -> None:
    """The app's icon, with the margin that a phone may cut away."""
    source = f"""
        #set page(width: 1in, height: 1in, margin: 0pt, fill: rgb("{NAVY}"))
        #align(center + horizon, image("static/icon.svg", height: 62%))
    """
    for size in ICON_SIZES:
        icon = typst.compile(source.encode(), root=site, format="png", ppi=size, ignore_system_fonts=True)
        (site / f"icon-{size}.png").write_bytes(icon)


def fingerprint(*folders: Path) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for name in files_in(folder):
            digest.update(name.encode() + (folder / name).read_bytes())
    return digest.hexdigest()[:12]


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
