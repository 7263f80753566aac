"""Writes Muster's web app as a static site: `uv run python tools/build_site.py FOLDER`."""

import argparse
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from browser.archives import files_in, write_archives
from browser.notices import write_licences
from browser.pages import write_pages
from browser.toolchain import Toolchain

# Lists what a build wrote, so that the next one replaces those files and no others.
CONTENTS = "contents.txt"


def earlier_files(folder: Path) -> list[str]:
    """The files of the site that is in `folder`. Refuses a folder that holds something else."""
    if (folder / CONTENTS).is_file() and (folder / "service-worker.js").is_file():
        listed = (folder / CONTENTS).read_text(encoding="utf-8").splitlines()
        return [name for name in files_in(folder) if name in listed]
    if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise SystemExit(f"{folder} holds something other than Muster's site. Name a new or empty folder.")
    return []


def publish(site: Path, folder: Path) -> None:
    (site / CONTENTS).write_text("\n".join(files_in(site)), encoding="utf-8")
    for name in earlier_files(folder):
        (folder / name).unlink()
    for old_shell in folder.glob("shell-????????????"):
        old_shell.rmdir()
    shutil.copytree(site, folder, dirs_exist_ok=True)


def build(folder: Path) -> None:
    earlier_files(folder)
    toolchain = Toolchain()
    toolchain.install()
    with TemporaryDirectory() as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        site.mkdir()
        print("Compiling Muster for the browser")
        archives = write_archives(toolchain, work, site)
        write_licences(toolchain, site)
        write_pages(toolchain, archives, work, site)
        publish(site, folder)
    print(f"The site is in {folder}. To try it, serve it with: python3 -m http.server --directory {folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new folder, or one with an earlier build"
    )
    try:
        build(parser.parse_args().folder)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"The site was not built: {error}") from None
