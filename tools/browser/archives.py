"""The large files that the worker downloads: Pyodide, Muster with its libraries, and what makes PDFs."""

import gzip
import hashlib
import shutil
import zipfile
from pathlib import Path

import msgspec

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
# Hides the gzip stream from hosts that look inside files: itch.io would unpack it, and Neocities refuse it.
PREFACE = b"Muster archive\0\0"


class File(msgspec.Struct, rename="camel"):
    """A file of the site that a browser keeps.

    Attributes:
        size: The bytes that the host sends.
        hash: The SHA-256 of what is kept.
        type: The media type of what is kept.
    """

    address: str
    size: int
    hash: str
    type: str
    is_kept_unpacked: bool = False


def write_archives(toolchain: Toolchain, work: Path, site: Path) -> dict[str, File]:
    """Build the archives in `work`, write them to `site`, and return them by name."""
    standard, packages = work / "standard", work / "src"
    with zipfile.ZipFile(toolchain.pyodide / "python_stdlib.zip") as archive:
        archive.extractall(standard, [name for name in archive.namelist() if not name.startswith(UNUSED)])
    gather_packages(toolchain, work)
    # Bytecode is a sixth smaller without the columns that a traceback underlines.
    toolchain.run("python", "-X", "no_debug_ranges", "-m", "browser.precompile", standard, packages)
    late = {}
    for name in LATE_PACKAGES:
        shutil.move(packages / name, work / name / name)
        late[name] = packed(work / name)
    contents = {
        "loader": (toolchain.pyodide / "pyodide.mjs").read_bytes(),
        "runtime": (toolchain.pyodide / "pyodide.asm.mjs").read_bytes(),
        "python": (toolchain.pyodide / "pyodide.asm.wasm").read_bytes(),
        "standard": packed(standard),
        "muster": packed(packages),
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


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def packed(folder: Path) -> bytes:
    """A line of JSON with each file's name and size, and then the files, which worker.js need not even copy."""
    files = {name: (folder / name).read_bytes() for name in files_in(folder)}
    sizes = msgspec.json.encode([(name, len(content)) for name, content in files.items()])
    return b"".join([sizes, b"\n", *files.values()])


def write_archive(name: str, content: bytes, site: Path) -> File:
    """It is compressed here, since a plain host may not do that."""
    sent = PREFACE + gzip.compress(content, compresslevel=6, mtime=0)
    # Unpacking would slow every start, but the late packages are large and seldom used.
    is_kept_unpacked = name not in LATE_PACKAGES
    digest = hashlib.sha256(content if is_kept_unpacked else sent).hexdigest()
    address = f"archives/{name}-{hashlib.sha256(sent).hexdigest()[:12]}.bin"
    (site / "archives").mkdir(exist_ok=True)
    (site / address).write_bytes(sent)
    media_type = "application/wasm" if name == "python" else "application/octet-stream"
    return File(address, len(sent), digest, media_type, is_kept_unpacked)
