"""licences.txt: the licence of everything that the site ships."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from browser.toolchain import HERE, PYODIDE, TOOLS, Toolchain

INTRODUCTION = f"""\
This site is Muster, with the software below. Each part is under its own licence.

Pyodide is the npm package {PYODIDE}, with its standard library compiled to bytecode. Its source is at
https://github.com/pyodide/pyodide. It holds Python, Emscripten, musl, bzip2, Expat, libffi, mpdecimal, zlib and
Zstandard, and also SQLite and XZ Utils, which ask for no notice.

typst holds the Libertinus Serif, New Computer Modern and DejaVu Sans Mono typefaces. Their licences are in the
file NOTICE at https://github.com/typst/typst-assets.
"""


class Licence(NamedTuple):
    of: str
    text: str


def write_licences(toolchain: Toolchain, site: Path) -> None:
    parts = [f"{'=' * 80}\n{licence.of}\n{'=' * 80}\n\n{licence.text}" for licence in licences(toolchain)]
    # The mark tells a browser that this is UTF-8, which a file host may not.
    (site / "licences.txt").write_text("\n\n".join([INTRODUCTION, *parts]), encoding="utf-8-sig")


def licences(toolchain: Toolchain) -> Iterator[Licence]:
    def first(pattern: str) -> Path:
        return min(toolchain.programs.glob(pattern), key=lambda path: len(path.parts))

    files = {"Muster": TOOLS.parent / "LICENSE"}
    for path in sorted((TOOLS.parent / "src").rglob("*-LICENSE.txt")):
        files[path.name.removesuffix("-LICENSE.txt")] = path
    files |= {path.stem: path for path in sorted((HERE / "licences").iterdir())}
    files["Python"] = min(
        [
            *toolchain.programs.glob("lib/python3.*/LICENSE.txt"),
            *toolchain.programs.glob("LICENSE_PYTHON.txt"),
        ]
    )
    files["musl"] = first("**/ziglang/lib/libc/musl/COPYRIGHT")
    files["mypyc, whose runtime is in the engine"] = first("**/mypy-*.dist-info/licenses/LICENSE")
    for library in sorted(toolchain.libraries.glob("*.dist-info")):
        files[library.stem] = min(library.rglob("LICENSE*"))
    for name, path in files.items():
        yield Licence(name, path.read_text(encoding="utf-8"))
    yield Licence("The Rust libraries in typst", typst_parts(toolchain))


def typst_parts(toolchain: Toolchain) -> str:
    (bill,) = toolchain.libraries.glob("typst-*.dist-info/sboms/*.json")
    return "\n".join(
        f"{part['name']} {part['version']}: {part['licenses'][0]['expression']}. {part.get('author', '')}"
        for part in json.loads(bill.read_bytes())["components"]
        if part["scope"] != "excluded"
    )
