"""Compiles the engine with mypyc. With no C compiler, or MUSTER_PURE=1, the same source runs uncompiled."""

import compileall
import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# An editable install, which is what `uv run` makes, keeps its binaries beside the source.
EDITABLE = "editable_wheel" in sys.argv


def delete_binaries(folder):
    for pattern in ("*.so", "*.pyd"):
        for binary in Path(folder).rglob(pattern):
            binary.unlink()


def extensions():
    if os.environ.get("MUSTER_PURE") == "1":
        return []
    from mypyc.build import mypycify

    sources = sorted(
        str(path) for path in Path("src/muster/engine").rglob("*.py") if path.name != "__init__.py"
    )
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify([*flags, *sources], opt_level="3", debug_level="0", group_name="muster.engine.native")


class BuildOrFallBack(build_ext):
    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            # Lets the C compiler inline one engine function into another.
            extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
        super().build_extension(extension)

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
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
setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOrFallBack})
