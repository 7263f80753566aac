"""Turns the engine into C with mypyc, and that C into binaries with zig. setup.py and the site both use it."""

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
ZIG_PROCESSORS = {"amd64": "x86_64", "win32": "x86", "arm64": "aarch64"}


class Target(NamedTuple):
    """The arguments that make zig compile, and then link, for one kind of machine."""

    compile: list[str]
    link: list[str]


def engine_extensions(c_folder: str = "build") -> list[Extension]:
    """Write the engine under src/ as C: one library, and for each module a stub that calls it."""
    from mypyc.build import mypycify

    sources = sorted(
        str(path) for path in Path("src/muster/engine").rglob("*.py") if path.name != "__init__.py"
    )
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify(
        [*flags, *sources], debug_level="0", group_name="muster.engine.native", target_dir=c_folder
    )


def this_machine() -> Target:
    """zig brings each system's own C headers, so only Python's must be installed."""
    headers = Path(sysconfig.get_path("include"))
    if sys.platform == "win32":
        system = ZIG_PROCESSORS[sysconfig.get_platform().removeprefix("win-")] + "-windows-gnu"
        library = "python" + sysconfig.get_config_var("py_version_nodot") + ".lib"
        linked = [str(Path(sys.base_prefix, "libs", library))]
    elif sys.platform == "darwin":
        system = ZIG_PROCESSORS.get(platform.machine(), platform.machine()) + "-macos.11.0"
        linked = ["-undefined", "dynamic_lookup"]
    else:
        system, linked = sysconfig.get_config_var("MULTIARCH"), []
    cc = ["cc", "-target", system]
    # Debian's pyconfig.h includes the real one by its path from /usr/include.
    return Target(
        compile=[*cc, "-fPIC", f"-I{headers}", "-idirafter", str(headers.parent)],
        link=[*cc, "-shared", "-O3", "-s", *linked],
    )


def zig_folder() -> Path:
    import ziglang

    return Path(ziglang.__file__).parent


def build_with_zig(extension: Extension, target: Target, binary: Path) -> None:
    zig = zig_folder() / "zig"
    includes = [f"-I{folder}" for folder in extension.include_dirs]
    (source,) = extension.sources
    # The linker leaves more than the binary behind on Windows, so it works in a folder of its own.
    with TemporaryDirectory() as scratch:
        compiled, linked = Path(scratch, "compiled.o"), Path(scratch, binary.name)
        subprocess.run([zig, *target.compile, *C_FLAGS, *includes, "-c", source, "-o", compiled], check=True)
        subprocess.run([zig, *target.link, compiled, "-o", linked], check=True)
        binary.parent.mkdir(parents=True, exist_ok=True)
        binary.write_bytes(linked.read_bytes())
