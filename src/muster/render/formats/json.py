"""A save, as one JSON document."""

from muster.render.job import FileType, Format
from muster.storage.layout import json_document

FORMAT = Format(
    name="json",
    label="Save (JSON)",
    write=lambda job: json_document(job.saved, job.count),
    file=FileType(".json", "application/json"),
    is_save=True,
)
