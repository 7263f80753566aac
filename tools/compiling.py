"""Turns the engine into C with mypyc, and that C into binaries with zig. setup.py and the site both use it."""

import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from setuptools import Extension

# Hidden symbols let the compiler inline one engine function into another. mypyc's C counts on wrapping sums.
C_FLAGS = ["-O3", "-g0", "-DNDEBUG", "-fvisibility=hidden", "-fwrapv", "-w"]


class Target(NamedTuple):
    """The arguments that make zig compile, and then link, for one kind of machine."""

    compile: list[str]
    link: list[str]
    output: str = "-o"


def engine_extensions() -> list[Extension]:
    """Write the engine under src/ as C: one library, and for each module a stub that calls it."""
    from mypyc.build import mypycify

    sources = sorted(
        str(path) for path in Path("src/muster/engine").rglob("*.py") if path.name != "__init__.py"
    )
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify([*flags, *sources], debug_level="0", group_name="muster.engine.native")


def this_machine() -> Target:
    """zig brings each system's own C headers, so only Python's must be installed."""
    headers = Path(sysconfig.get_path("include"))
    if sys.platform == "win32":
        return windows(headers)
    if sys.platform == "darwin":
        cc = ["cc", "-target", f"{platform.machine().replace('arm64', 'aarch64')}-macos.11.0"]
        return Target([*cc, f"-I{headers}"], [*cc, "-shared", "-O3", "-undefined", "dynamic_lookup"])
    cc = ["cc", "-target", sysconfig.get_config_var("MULTIARCH")]
    # Debian's pyconfig.h includes the real one by its path from /usr/include.
    includes = [f"-I{headers}", "-idirafter", str(headers.parent)]
    return Target([*cc, "-fPIC", *includes], [*cc, "-shared", "-O3", "-s"])


def windows(headers: Path) -> Target:
    """Links to Windows's own C library. `zig cc` would first spend two minutes building another."""
    processor = "aarch64" if sysconfig.get_platform() == "win-arm64" else "x86_64"
    python = Path(sys.base_prefix, "libs", f"python{sysconfig.get_config_var('py_version_nodot')}.lib")
    c_library = Path(os.environ["SYSTEMROOT"], "System32", "ucrtbase.dll")
    return Target(
        compile=[
            *clang(f"{processor}-windows-gnu", headers, ["any-windows-any"]),
            # That library has no snprintf of its own.
            *("-D_UCRT", "-Dsnprintf=PyOS_snprintf"),
        ],
        link=["lld-link", "-lldmingw", "-dll", "-noentry", "-auto-import:no", str(python), str(c_library)],
        output="-out:",
    )


def clang(system: str, headers: Path, c_headers: list[str]) -> list[str]:
    """The compiler inside zig, with Python's headers, some of zig's sets of C headers, and no others."""
    library = zig_folder() / "lib"
    folders = [library / "include", *(library / "libc/include" / name for name in c_headers)]
    includes = [f"-isystem{folder}" for folder in folders]
    return ["clang", f"--target={system}", "-nostdinc", f"-I{headers}", *includes]


def zig_folder() -> Path:
    import ziglang

    return Path(ziglang.__file__).parent


def build_with_zig(extension: Extension, target: Target, binary: Path) -> None:
    zig = zig_folder() / "zig"
    includes = [f"-I{folder}" for folder in extension.include_dirs]
    (source,) = extension.sources
    binary.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        compiled = Path(scratch, "compiled.o")
        subprocess.run([zig, *target.compile, *C_FLAGS, *includes, "-c", source, "-o", compiled], check=True)
        subprocess.run([zig, *target.link, compiled, f"{target.output}{binary}"], check=True)
