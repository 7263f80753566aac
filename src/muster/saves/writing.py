"""Writing a file whole or not at all."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from muster.errors import MusterError
from muster.saves.document import Saved, each_of, json_document, json_lines
from muster.text.quoting import printable, shown_path

Path = str | os.PathLike[str]


def check_target(path: Path, replace: bool) -> None:
    shown = shown_path(path)
    folder = os.path.dirname(os.fspath(path)) or "."
    if os.path.isdir(path) or not os.path.basename(path):
        raise MusterError(f'Cannot write "{shown}": it names a folder, not a file.')
    if not os.path.isdir(folder):
        raise MusterError(f"Cannot write {shown}: there is no folder {printable(folder)}.")
    if not replace and os.path.isfile(path):
        raise MusterError(f"{shown} already exists. Use --force to replace it.")


def write_file(path: Path, chunks: Iterable[bytes], replace: bool) -> None:
    """The new file takes the old one's place only once it is complete."""
    check_target(path, replace)
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, never replaced.
            with open(path, "wb") as file:
                file.writelines(chunks)
        else:
            write_beside(os.path.realpath(path), chunks, replace)
    except OSError as error:
        raise MusterError(f"Cannot write {shown_path(path)}: {error.strerror}.") from None


def write_beside(target: str, chunks: Iterable[bytes], replace: bool) -> None:
    draft = os.path.join(os.path.dirname(target), f".muster-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        # Something may have taken the name during a long write.
        check_target(target, replace)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def save(saved: Saved | Iterable[Saved], path: Path, replace: bool = True) -> None:
    """Save a life, a Marine, a unit or a list of them: one a line if the name ends in .jsonl, else as JSON."""
    suffix = os.path.splitext(shown_path(path))[1].lower()
    if suffix in (".pdf", ".html", ".md", ".csv", ".zip"):
        raise MusterError(
            f"A save is JSON, so its name cannot end in {suffix}. Save as .json, and export from that."
        )
    if suffix == ".jsonl":
        write_file(path, json_lines(each_of(saved)), replace)
    else:
        write_file(path, json_document(saved, len(saved) if isinstance(saved, list) else None), replace)
