"""Saves, one on each line."""

from muster.formats.format import FileType, Format
from muster.saves.layout import json_lines

FORMAT = Format(
    name="jsonl",
    label="Saves (JSON Lines)",
    write=lambda job: json_lines(job.items()),
    file=FileType(".jsonl", "application/x-ndjson"),
    long_list=5000,
    is_save=True,
)
