"""Telling a user that the engine is slow, since an installer may have kept quiet about it."""

import os
import sys
from contextlib import suppress

from muster.cli.streams import note
from muster.version import VERSION

REMEDY = (
    "The engine is running uncompiled, about 60 times slower. Install Python's headers (on Debian and Ubuntu, "
    "python3-dev) or a C compiler, then install Muster again; with uv, `uv sync --reinstall-package muster-rpg`. "
    "This is said only once."
)


def tell_once_if_uncompiled() -> None:
    """Once for each version, and never to someone who asked for it with MUSTER_PURE."""
    engine = sys.modules.get("muster.engine")
    if engine is None or engine.COMPILED or os.environ.get("MUSTER_PURE") == "1":
        return
    from platformdirs import user_cache_path

    told = user_cache_path("muster", appauthor=False) / f"told-uncompiled-{VERSION}"
    if not os.path.exists(told):
        note(REMEDY)
        with suppress(OSError):
            told.parent.mkdir(parents=True, exist_ok=True)
            told.touch()
