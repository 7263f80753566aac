"""Does at build time what Python would do on every visit: it compiles source and templates, and parses TOML.

The toolchain's Python runs this, since bytecode suits one version only.
"""

import os
import py_compile
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

# Pyodide reads its own docstrings. Everyone else's are only weight.
NEED_DOCSTRINGS = ("pyodide", "_pyodide")
# In seconds. worker.js gives every file this time too, so that what Muster has cached still holds there.
MODIFIED = 1


def replace_with_bytecode(folder: Path) -> None:
    for source in folder.rglob("*.py"):
        name = source.relative_to(folder)
        py_compile.compile(
            str(source),
            cfile=str(source.with_suffix(".pyc")),
            dfile=name.as_posix(),
            doraise=True,
            optimize=0 if name.parts[0] in NEED_DOCSTRINGS else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()


def prepare_app(packages: Path) -> None:
    """Compile every template, and visit every page so that Muster caches the tables that it reads."""
    for table in list(packages.rglob("*.toml")):
        table.with_name("__pycache__").mkdir(exist_ok=True)
    for path in packages.rglob("*"):
        os.utime(path, (MODIFIED, MODIFIED))
    # Last, so that this Python's own msgspec comes before the browser's.
    sys.path.append(str(packages))
    from bridge import COMPILED_TEMPLATES, Bridge

    with TemporaryDirectory() as barracks:
        bridge = Bridge(barracks, "")
        templates = bridge.app.jinja_env
        templates.compile_templates(COMPILED_TEMPLATES, extensions=["html"], zip=None, ignore_errors=False)
        for path in bridge.pages():
            # Here the engine is not compiled, and only the start of a page's work matters.
            until = time.monotonic() + 1
            bridge.answer("GET", f"/{path}", is_wanted=lambda until=until: time.monotonic() < until)
    replace_with_bytecode(COMPILED_TEMPLATES)


def main(standard: Path, packages: Path) -> None:
    replace_with_bytecode(standard)
    replace_with_bytecode(packages)
    prepare_app(packages)
    for binary in packages.rglob("*.so"):
        binary.with_name(f"{binary.name.partition('.')[0]}.pyc").unlink(missing_ok=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
