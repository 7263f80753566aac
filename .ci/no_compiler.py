"""Builds Muster as a Mac with no C compiler would. macOS 13 can have zig, and macOS 12 must do without."""

import os
import platform
import sys
import zipfile
from pathlib import Path
from unittest.mock import patch

from setuptools import build_meta


def as_macos(version):
    return patch.multiple(platform, system=lambda: "Darwin", mac_ver=lambda: (version, ("", "", ""), "arm64"))


folder = sys.argv[1]
os.environ["CC"] = "false"
with as_macos("13.0"):
    assert [need for need in build_meta.get_requires_for_build_wheel() if need.startswith("ziglang")]
with as_macos("12.7"):
    assert build_meta.get_requires_for_build_wheel() == []
    wheel = Path(folder, build_meta.build_wheel(folder))
assert wheel.name.endswith("-py3-none-any.whl")
assert "muster/engine/dice.py" in zipfile.ZipFile(wheel).namelist()
