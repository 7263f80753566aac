"""Reading a house-rules file as far as its TOML."""

import io
import json
import os
import re
import tomllib

from muster.errors import MusterError
from muster.rulebook.entry import TomlTable
from muster.rulebook.problems import too_deep
from muster.text.quoting import printable, shown_path

MOST_BYTES = 1_000_000
# The TOML reader takes minutes over a key of many thousand parts.
LONG_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){100}""", re.M
)


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise MusterError(f"Cannot read {shown_path(path)}: {error.strerror}.", "rules") from None


def read_toml(data: bytes, source: str) -> TomlTable:
    if len(data) > MOST_BYTES:
        raise MusterError(f"{source}: a rules file may be 1 MB at most.", "rules")
    text = decoded(data, source)
    if LONG_KEY.search(text):
        raise too_deep(source)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep(source) from None
    except ValueError as error:
        # Escapes show what the eye cannot: a no-break space, or a curly quote.
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        shown = f" The line is: {ascii(line[:100])[1:-1]}" if line else ""
        message = f"{source}: not valid TOML: {printable(str(error)[:200])}.{shown}"
        raise MusterError(message, "rules") from None


def decoded(data: bytes, source: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding=json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        message = f"{source}: line {line} is not {error.encoding.upper()} text. Save the file as UTF-8."
        raise MusterError(message, "rules") from None
