"""Compiles the engine under src/ to WebAssembly, in place. The toolchain's Python runs this.

zig stands in for Emscripten. The engine calls little but Python, so WASI's C headers are near enough.
"""

import re
import shutil
import sys
import sysconfig
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compiling import Target, build_with_zig, clang, engine_extensions

Settings = dict[str, str | int]


def pyodide_settings(standard_library: str) -> Settings:
    """What Pyodide's Python was configured with."""
    module: dict[str, Settings] = {}
    with zipfile.ZipFile(standard_library) as archive:
        exec(archive.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), module)
    return module["build_time_vars"]


def write_headers(settings: Settings, folder: Path) -> None:
    """This Python's headers, with a pyconfig.h that describes Pyodide."""
    shutil.copytree(sysconfig.get_path("include"), folder)
    defined = [
        f"#define {name} {value}"
        for name, value in settings.items()
        if isinstance(value, int) and value and re.match(r"(HAVE|SIZEOF|ALIGNOF|DOUBLE|WITH|Py|PY)_", name)
    ]
    (folder / "pyconfig.h").write_text("\n".join(["#define _GNU_SOURCE 1", *defined, ""]))


def browser(headers: Path) -> Target:
    return Target(
        compile=[
            *clang("wasm32-unknown-emscripten", headers, ["wasm-wasi-musl", "generic-musl"]),
            *("-fPIC", "-D__wasi__", "-D_WASI_EMULATED_SIGNAL"),
        ],
        link=[
            *("wasm-ld", "-shared", "--experimental-pic", "--strip-all"),
            *("--unresolved-symbols=import-dynamic", "--import-memory"),
        ],
    )


def main(standard_library: str) -> None:
    settings = pyodide_settings(standard_library)
    write_headers(settings, Path("headers"))
    target = browser(Path("headers"))
    # mypyc reads this as it is imported, and then writes 32-bit C.
    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = settings["SIZEOF_SIZE_T"]
    with ThreadPoolExecutor() as pool:
        builds = []
        for extension in engine_extensions():
            binary = Path("src", f"{extension.name.replace('.', '/')}{settings['EXT_SUFFIX']}")
            builds.append(pool.submit(build_with_zig, extension, target, binary))
    for build in builds:
        build.result()


if __name__ == "__main__":
    main(sys.argv[1])
