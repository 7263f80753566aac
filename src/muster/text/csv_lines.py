"""CSV that opens right in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from muster.errors import MusterError

Line = dict[str, str | int | float | None]


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_csv(lines: Iterable[Line]) -> Iterator[bytes]:
    """The byte-order mark tells Excel that this is UTF-8."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    header = None
    for line in lines:
        if header is None:
            header = list(line)
            buffer.write("\ufeff")
            writer.writerow(map(as_text, header))
        elif list(line) != header:
            raise MusterError(
                "One CSV file cannot mix lives, Marines and members of units: their columns differ."
            )
        writer.writerow([as_text(cell) if type(cell) is str else cell for cell in line.values()])
        yield buffer.getvalue().encode()
        buffer.seek(0)
        buffer.truncate()
