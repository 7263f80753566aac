"""The whole barracks as one zip, and bringing one back without overwriting anything."""

import io
import zlib
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import Struct

from muster.barracks.folder import Barracks, file_bytes, is_save, on_disk, safe_name
from muster.barracks.house_rules import FILE_NAME, house_path
from muster.errors import MusterError
from muster.rulebook.checking import check_rules
from muster.saves.contents import digest
from muster.saves.document import MOST_BYTES
from muster.saves.reading import read_bytes
from muster.saves.writing import write_file
from muster.text.quoting import printable

MOST_FILES = 20_000
MOST_UNPACKED = 1_000_000_000


class Restored(Struct):
    """What came of a backup.

    Attributes:
        added: The saves that were written, under a new name where theirs was taken.
        present: Those that were already here, byte for byte.
        rules_file: The name that its house rules were given, unless it has none or they were here already.
            They are in force only if that is the usual name.
    """

    added: int
    present: int
    rules_file: str | None = None


def own_files(barracks: Barracks) -> list[Path]:
    rules = [house_path(barracks)] if house_path(barracks).is_file() else []
    return sorted(Path(file.path) for file in barracks.files()) + rules


def backup(barracks: Barracks) -> bytes:
    """Every save and the house rules. Deleted saves and undo histories are left out."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
        for path in own_files(barracks):
            with on_disk(f"read {printable(path.name)}"):
                archive.write(path, printable(path.name))
    return packed.getvalue()


def restore(barracks: Barracks, data: bytes, source: str) -> Restored:
    """Add what a backup holds and the barracks lack: all of it, or on any error none.

    Raises:
        MusterError: It is not a sound zip, holds no save, passes a limit, or cannot be written.
    """
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return unpack(barracks, archive, members_of(archive, source))
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise MusterError(
            f"{source} is damaged, or is not a zip. Nothing was brought back.", "file"
        ) from None


def members_of(archive: ZipFile, source: str) -> list[ZipInfo]:
    members = [each for each in archive.infolist() if is_save(name_of(each)) or name_of(each) == FILE_NAME]
    sizes = [member.file_size for member in members]
    if len(members) > MOST_FILES or sum(sizes) > MOST_UNPACKED or max(sizes, default=0) > MOST_BYTES:
        raise MusterError(
            f"{source} is too large. A backup may hold {MOST_FILES:,} saves, of {MOST_BYTES // 10**6} MB each "
            f"and {MOST_UNPACKED // 10**6:,} MB in all.",
            "file",
        )
    if any(
        member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members
    ):
        raise MusterError(
            f"{source} has a password or an unusual compression. Zip the saves plainly.", "file"
        )
    # A damaged save comes back with the rest, but a zip of other things is refused.
    if not any(is_ours(archive, member) for member in members):
        raise MusterError(f"{source} holds no Muster saves.", "file")
    return members


def name_of(member: ZipInfo) -> str:
    return "" if member.is_dir() else PurePosixPath(member.filename.replace("\\", "/")).name


def contents(archive: ZipFile, member: ZipInfo) -> bytes:
    """No more is unpacked than the zip declares, whatever it really holds."""
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def is_ours(archive: ZipFile, member: ZipInfo) -> bool:
    try:
        return name_of(member) == FILE_NAME or bool(read_bytes(contents(archive, member), name_of(member)))
    except MusterError:
        return False


def rules_name(toml: bytes) -> str:
    """Rules with a mistake are not put in force, where they would stop anything from being rolled."""
    try:
        check_rules(toml, FILE_NAME)
    except MusterError:
        return f"faulty-{FILE_NAME}"
    return FILE_NAME


def unpack(barracks: Barracks, archive: ZipFile, members: list[ZipInfo]) -> Restored:
    restored = Restored(added=0, present=0)
    written: list[Path] = []
    with barracks.adding():
        here = {digest(file_bytes(path)) for path in own_files(barracks)}
        try:
            for member in members:
                data, is_rules = contents(archive, member), name_of(member) == FILE_NAME
                if digest(data) in here:
                    restored.present += not is_rules
                    continue
                path = barracks.free_path(rules_name(data) if is_rules else safe_name(name_of(member)))
                write_file(path, [data], replace=False)
                written.append(path)
                if is_rules:
                    restored.rules_file = path.name
                else:
                    restored.added += 1
        except BaseException:
            for path in written:
                path.unlink()
            raise
    return restored
