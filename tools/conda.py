# /// script
# requires-python = ">=3.11"
# dependencies = ["py-rattler==0.30.0"]
# ///
"""Installs programs from conda-forge in a folder: `uv run tools/conda.py FOLDER actionlint==1.7.12`."""

import argparse
import asyncio
import os
from datetime import UTC, datetime

from rattler import Platform, VirtualPackage, install, solve

# Later packages are ignored, which pins everything that the named ones depend on.
PUBLISHED_BY = datetime(2026, 11, 1, tzinfo=UTC)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("packages", nargs="+")
    parser.add_argument("--platform", type=Platform, default=Platform.current())
    arguments = parser.parse_args()
    records = await solve(
        ["conda-forge"],
        arguments.packages,
        platforms=[arguments.platform, Platform("noarch")],
        virtual_packages=VirtualPackage.detect(),
        exclude_newer=PUBLISHED_BY,
    )
    await install(records, arguments.folder, platform=arguments.platform, show_progress=False)


asyncio.run(main())
# rattler's threads outlive its work, and one time in five they crash Python as it shuts down.
os._exit(0)
