"""Compiles the engine: with the machine's C compiler, or else with zig.

Failing both, or with MUSTER_PURE=1, the same source runs uncompiled.
"""

import compileall
import os
import sys
import sysconfig
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

from packaging.tags import platform_tags
from setuptools import setup
from setuptools.command.build_ext import build_ext, customize_compiler, new_compiler
from setuptools.errors import BaseError, CCompilerError

sys.path.insert(0, str(Path(__file__).resolve().with_name("tools")))
from compiling import build_with_zig, engine_extensions, this_machine

ZIG = "ziglang==0.17.1"
# Where that version has a wheel. Anywhere else, asking for it would fail the whole install.
ZIG_PLATFORMS = {
    *("macosx_13_0_arm64", "macosx_13_0_x86_64", "win32", "win_amd64", "win_arm64"),
    *(
        f"{libc}_{processor}"
        for libc in ("manylinux_2_17", "musllinux_1_1")
        for processor in ("x86_64", "i686", "aarch64", "armv7l", "ppc64le", "s390x")
    ),
    *("manylinux_2_31_riscv64", "musllinux_1_1_riscv64"),
}
COMPILER_FAILED = (BaseError, CCompilerError, OSError, CalledProcessError, ImportError)
# An editable install, which is what `uv run` makes, keeps its binaries beside the source.
EDITABLE = "editable_wheel" in sys.argv
# Installers also run this file just to ask what it needs, and then there is no call for any C.
BUILDING = EDITABLE or "bdist_wheel" in sys.argv
WANTED = os.environ.get("MUSTER_PURE") != "1" and Path(sysconfig.get_path("include"), "Python.h").exists()


def has_c_compiler():
    """Tries it, since macOS has a `cc` that only offers to install one."""
    with TemporaryDirectory() as scratch:
        trial = Path(scratch, "trial.c")
        trial.write_text("#include <stdio.h>\n")
        try:
            compiler = new_compiler()
            customize_compiler(compiler)
            compiler.compile([str(trial)], output_dir=scratch)
        except COMPILER_FAILED:
            return False
    return True


HAS_COMPILER = WANTED and has_c_compiler()
NEEDS_ZIG = WANTED and not HAS_COMPILER and not ZIG_PLATFORMS.isdisjoint(platform_tags())
COMPILING = HAS_COMPILER or NEEDS_ZIG


def delete_binaries(folder):
    for pattern in ("*.so", "*.pyd"):
        for binary in Path(folder).rglob(pattern):
            binary.unlink()


class BuildOrFallBack(build_ext):
    def build_extension(self, extension):
        if NEEDS_ZIG:
            build_with_zig(extension, this_machine(), Path(self.get_ext_fullpath(extension.name)))
        else:
            super().build_extension(extension)

    def run(self):
        self.parallel = os.cpu_count()
        try:
            super().run()
        except COMPILER_FAILED as error:
            print(f"The engine will run uncompiled: {error}", file=sys.stderr)
            # Half an engine would not import.
            delete_binaries(self.build_lib)
            if EDITABLE:
                delete_binaries("src")
            self.extensions = self.distribution.ext_modules = []


if EDITABLE:
    delete_binaries("src")
    # As any other install has its bytecode, which is half of start-up time.
    compileall.compile_dir("src", quiet=1)
delete_binaries("build")
setup(
    setup_requires=[ZIG] if NEEDS_ZIG else [],
    ext_modules=engine_extensions() if COMPILING and BUILDING else [],
    cmdclass={"build_ext": BuildOrFallBack},
)
