"""Saves, one on each line."""

from muster.render.job import FileType, Format
from muster.storage.layout import json_lines

FORMAT = Format(
    name="jsonl",
    label="Saves (JSON Lines)",
    write=lambda job: json_lines(job.items()),
    file=FileType(".jsonl", "application/x-ndjson"),
    long_list=5000,
    is_save=True,
)
