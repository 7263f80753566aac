"""CSV that opens right in a spreadsheet."""

from collections.abc import Iterable, Iterator

from muster.errors import printable

Line = dict[str, str | int | float | None]

# It tells Excel that the file is UTF-8.
BYTE_ORDER_MARK = "\ufeff"
FORMULA_STARTS = ("=", "+", "-", "@")


def text_cell(text: str | None) -> str:
    """Quotes keep LibreOffice from splitting text at a semicolon, and an apostrophe from running it."""
    if not text:
        return ""
    text = printable(text).replace('"', '""')
    return f'"\'{text}"' if text.lstrip().startswith(FORMULA_STARTS) else f'"{text}"'


def row(cells: Iterable[str | int | float | None]) -> str:
    return ",".join(
        [text_cell(cell) if cell is None or isinstance(cell, str) else str(cell) for cell in cells]
    )


def header(names: Iterable[str]) -> bytes:
    """Muster's own column names need no quotes, but a sheet's medal may."""
    cells = [name if name.isidentifier() else text_cell(name) for name in names]
    return f"{BYTE_ORDER_MARK}{','.join(cells)}\r\n".encode()


def write_csv(lines: Iterable[Line]) -> Iterator[bytes]:
    """Every line has the keys of the first."""
    for number, line in enumerate(lines):
        if not number:
            yield header(line)
        yield f"{row(line.values())}\r\n".encode()
