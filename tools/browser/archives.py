"""The large files that the worker downloads: Pyodide, Muster with its libraries, and what makes PDFs."""

import gzip
import hashlib
import io
import shutil
import zipfile
from pathlib import Path

from msgspec import Struct

from browser.toolchain import HERE, TOOLS, Toolchain

# Fetched together when either is first imported, for the first PDF. As one file they would pass the 25 MiB
# that some hosts allow.
LATE_PACKAGES = ("typst", "pypdf")
# Parts of the standard library that no web app uses, by the start of their names.
UNUSED = (
    *("_pyrepl", "bdb", "doctest", "pdb", "pickletools", "pydoc", "unittest"),
    *("ftplib", "imaplib", "mailbox", "optparse", "poplib", "smtplib", "xmlrpc"),
)
# Away from a terminal, Muster only asks rich how wide some text is.
USED_OF_RICH = ("__init__.py", "_extension.py", "cells.py")


class Archive(Struct):
    """A file in the site. It is compressed already, since a plain host may not do that."""

    address: str
    size: int


def write_archives(toolchain: Toolchain, work: Path, site: Path) -> dict[str, Archive]:
    """Build the archives in `work`, write them to `site`, and return them by name."""
    standard, packages = work / "standard", work / "src"
    with zipfile.ZipFile(toolchain.pyodide / "python_stdlib.zip") as archive:
        archive.extractall(standard, [name for name in archive.namelist() if not name.startswith(UNUSED)])
    gather_packages(toolchain, work)
    # Bytecode is a sixth smaller without the columns that a traceback underlines.
    toolchain.run("python", "-X", "no_debug_ranges", "-m", "browser.bytecode", standard, packages)
    late = {}
    for name in LATE_PACKAGES:
        shutil.move(packages / name, work / name / name)
        late[name] = zipped(work / name)
    contents = {
        "loader": (toolchain.pyodide / "pyodide.mjs").read_bytes(),
        "runtime": (toolchain.pyodide / "pyodide.asm.mjs").read_bytes(),
        "python": (toolchain.pyodide / "pyodide.asm.wasm").read_bytes(),
        "standard": zipped(standard),
        "muster": zipped(packages),
        **late,
    }
    return {name: write_archive(name, content, site) for name, content in contents.items()}


def gather_packages(toolchain: Toolchain, work: Path) -> None:
    """Put Muster, compiled, in `work`/src, and its libraries beside it."""
    packages = work / "src"
    leftovers = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(TOOLS.parent / "src/muster", packages / "muster", ignore=leftovers)
    toolchain.run("python", "-m", "browser.webassembly", toolchain.pyodide / "python_stdlib.zip", folder=work)
    unwanted = shutil.ignore_patterns("bin", "Scripts", "*.dist-info", "*-linux-gnu.so", "*.c", "*.pyi")
    shutil.copytree(toolchain.libraries, packages, ignore=unwanted, dirs_exist_ok=True)
    for module in (packages / "rich").glob("*.py"):
        if module.name not in USED_OF_RICH:
            module.unlink()
    shutil.copy(HERE / "bridge.py", packages)


def zipped(folder: Path) -> bytes:
    """With no dates, so that the same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                archive.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return packed.getvalue()


def write_archive(name: str, content: bytes, site: Path) -> Archive:
    # Named for its content, so that a browser keeps it across releases. Some hosts would unpack a ".gz".
    path = site / "archives" / f"{name}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
    path.parent.mkdir(exist_ok=True)
    size = path.write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
    return Archive(path.relative_to(site).as_posix(), size)
