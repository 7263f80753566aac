"""Everything that the build downloads. It is all pinned, and kept in the user's cache folder."""

import base64
import hashlib
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

HERE = Path(__file__).parent
TOOLS = HERE.parent
PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
# The same Python as Pyodide's, for its headers and its bytecode. Node.js brings npm, which fetches Pyodide.
PROGRAMS = ["python==3.14.2", "nodejs==24.16.0", "pip==26.2.1"]
WHEEL_PLATFORMS = ["pyemscripten_2026_0_wasm32", "manylinux_2_17_x86_64"]


class Toolchain:
    def __init__(self) -> None:
        pins = [Path(__file__), HERE / "compilers.txt", HERE / "shipped.txt", TOOLS / "conda.py"]
        key = hashlib.sha256(b"".join(path.read_bytes() for path in pins)).hexdigest()[:12]
        self.folder = user_cache_path("muster", ensure_exists=True) / f"site-{key}"
        self.programs = self.folder / "programs"
        self.commands = self.programs if os.name == "nt" else self.programs / "bin"
        self.pyodide = self.folder / "package"
        self.libraries = self.folder / "libraries"

    def install(self) -> None:
        finished = self.folder / "finished"
        with FileLock(self.folder.with_suffix(".lock")):
            if finished.exists():
                return
            print(f"Fetching the tools, once, to {self.folder}")
            shutil.rmtree(self.folder, ignore_errors=True)
            uv = os.environ.get("UV", "uv")
            subprocess.run([uv, "run", "--quiet", TOOLS / "conda.py", self.programs, *PROGRAMS], check=True)
            self.pip_install("compilers.txt")
            platforms = [f"--platform={platform}" for platform in WHEEL_PLATFORMS]
            self.pip_install("shipped.txt", f"--target={self.libraries}", "--require-hashes", *platforms)
            self.fetch_pyodide()
            finished.touch()

    def pip_install(self, pins: str, *options: str) -> None:
        quietly = ["-qq", "--no-compile", "--root-user-action=ignore"]
        self.run("python", "-m", "pip", "install", *quietly, "--no-deps", "-r", HERE / pins, *options)

    def fetch_pyodide(self) -> None:
        self.run("npm", "pack", "--silent", "--pack-destination", self.folder, PYODIDE)
        (archive,) = self.folder.glob("pyodide-*.tgz")
        if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(PYODIDE_SHA512):
            raise SystemExit(f"{archive} is not the pinned {PYODIDE}: its checksum differs.")
        with tarfile.open(archive) as packed:
            packed.extractall(self.folder)

    def run(self, command: str, *arguments: str | Path, folder: Path | None = None) -> None:
        """Run one of the toolchain's commands. Its Python finds the modules in tools/."""
        environment = os.environ | {
            "PATH": f"{self.commands}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(TOOLS),
        }
        program = shutil.which(command, path=self.commands)
        subprocess.run([program, *arguments], cwd=folder, env=environment, check=True)
