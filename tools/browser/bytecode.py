"""Replaces the Python source in some folders with bytecode, which starts twice as fast in a browser.

The toolchain's Python runs this, since bytecode suits one version only.
"""

import py_compile
import sys
from pathlib import Path

# Pyodide reads its own docstrings. Everyone else's are only weight.
NEED_DOCSTRINGS = ("pyodide", "_pyodide")


def main(folders: list[str]) -> None:
    for folder in folders:
        for source in Path(folder).rglob("*.py"):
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


if __name__ == "__main__":
    main(sys.argv[1:])
