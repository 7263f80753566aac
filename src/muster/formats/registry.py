"""The list of formats. To add one, write a module here that defines `FORMAT`, and add its name below."""

import os
from importlib import import_module

from muster.formats.format import Format
from muster.text.matching import one_of

NAMES = ("text", "line", "markdown", "json", "jsonl", "csv", "html", "pdf", "foundry")


def format_named(name: str) -> Format:
    """Only this format's module is imported, so that a command pays for no other."""
    found: Format = import_module(f"muster.formats.{one_of(name, NAMES, 'format', 'format')}").FORMAT
    return found


def all_formats() -> list[Format]:
    return [format_named(name) for name in NAMES]


def format_of_file(path: str | os.PathLike[str]) -> Format | None:
    """The format that a file's suffix means. Where several share a suffix, it means the first."""
    suffix = os.path.splitext(path)[1].lower()
    return next((format for format in map(format_named, NAMES) if suffix in format.suffixes), None)
