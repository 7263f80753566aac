"""The whole barracks as one zip, and bringing one back without overwriting anything."""

import io
import os
import re
import struct
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import Struct

from muster.errors import MusterError, printable
from muster.model.document import MOST_BYTES
from muster.rules.lint import lint_rules
from muster.storage.barracks import (
    ANY_NAME,
    ASIDE_NAME,
    FAULTY_NAME,
    HOUSE_RULES,
    Barracks,
    file_bytes,
    is_save,
    on_disk,
    rules_files,
    safe_name,
)
from muster.storage.devices import DEVICE_ID, Devices, devices_in
from muster.storage.history import digest
from muster.storage.loader import read_bytes
from muster.storage.writer import write_file

MOST_FILES = 20_000
MOST_UNPACKED = 1_000_000_000
# A zip's own times are local, and to two seconds. Its NTFS field has UTC, in ticks of 100 ns since 1601.
NTFS_FIELD = struct.pack("<HHIHH", 0x000A, 32, 0, 1, 24)
TICKS_TO_1970 = 116_444_736 * 10**9
# A zip that was made by hand may have the barracks' own folder around these.
PLAYERS_SAVE = re.compile(rf"(?:.*/)?(players/({DEVICE_ID})(?:/handed-in)?)/[^/]+")
DEVICE_LIST = re.compile(r"(?:.*/)?players/devices\.json")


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


def files_to_back_up(barracks: Barracks) -> list[Path]:
    """The players' are found by their folders, which outlast a damaged list of devices."""
    players = []
    for path in barracks.folder.glob("players/**/*"):
        name = path.relative_to(barracks.folder).as_posix()
        if (
            (PLAYERS_SAVE.fullmatch(name) or DEVICE_LIST.fullmatch(name))
            and is_save(path.name)
            and path.is_file()
        ):
            players.append(path)
    return sorted(barracks.paths()) + rules_files(barracks) + sorted(players)


def backup(barracks: Barracks) -> bytes:
    """Every save, the players' too, and all house rules. Deleted saves and undo histories are left out."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for path in files_to_back_up(barracks):
            name = printable(path.relative_to(barracks.folder).as_posix())
            with on_disk(f"read {name}"):
                member = ZipInfo.from_file(path, name, strict_timestamps=False)
                ticks = path.stat().st_mtime_ns // 100 + TICKS_TO_1970
                member.extra = NTFS_FIELD + ticks.to_bytes(8, "little") * 3
                archive.writestr(member, path.read_bytes(), ZIP_DEFLATED, compresslevel=3)
    return packed.getvalue()


def time_of(member: ZipInfo) -> int:
    """When a file was last changed, in nanoseconds. A time to come would put it ahead of all later work."""
    if ticks := member.extra.partition(NTFS_FIELD)[2][:8]:
        changed = (int.from_bytes(ticks, "little") - TICKS_TO_1970) * 100
    else:
        changed = int(time.mktime((*member.date_time, 0, 0, -1))) * 10**9
    return max(0, min(changed, time.time_ns()))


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
    members = [each for each in archive.infolist() if is_save(name_of(each)) or holds_rules(each)]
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


def path_of(member: ZipInfo) -> str:
    return member.filename.replace("\\", "/")


def name_of(member: ZipInfo) -> str:
    return "" if member.is_dir() else PurePosixPath(path_of(member)).name


def shelf_of(barracks: Barracks, member: ZipInfo, forgotten: set[str]) -> Barracks:
    """A player's save goes back to their device, or where forgetting that put it. All else is the referee's."""
    found = PLAYERS_SAVE.fullmatch(path_of(member))
    if not found or holds_rules(member):
        return barracks
    return barracks.deleted if found[2] in forgotten else Barracks(barracks.folder / found[1])


def holds_rules(member: ZipInfo) -> bool:
    return bool(ANY_NAME.fullmatch(name_of(member)))


def contents(archive: ZipFile, member: ZipInfo) -> bytes:
    """No more is unpacked than the zip declares, whatever it really holds."""
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def is_ours(archive: ZipFile, member: ZipInfo) -> bool:
    try:
        return holds_rules(member) or bool(read_bytes(contents(archive, member), name_of(member)))
    except MusterError:
        return False


def rules_name(toml: bytes, name: str) -> str:
    """Rules with a mistake are not put in force, where they would stop anything from being rolled."""
    try:
        lint_rules(toml, HOUSE_RULES)
    except MusterError:
        return FAULTY_NAME
    return HOUSE_RULES if name == HOUSE_RULES else ASIDE_NAME


def unpack(barracks: Barracks, archive: ZipFile, members: list[ZipInfo]) -> Restored:
    restored = Restored(added=0, present=0)
    written: list[Path] = []
    # Each name's search for a free number goes on from where it stopped.
    free: dict[Path, Iterator[Path]] = {}
    lists = [member for member in members if DEVICE_LIST.fullmatch(path_of(member))]
    # A damaged list must not keep the saves from coming back.
    devices = [device for member in lists for device in devices_in(contents(archive, member)) or []]
    with barracks.adding():
        forgotten = Devices(barracks).forgotten_since(devices) if devices else set()
        paths = files_to_back_up(barracks) + (barracks.deleted.paths() if forgotten else [])
        here = {(path.parent, digest(file_bytes(path))) for path in paths}
        try:
            for member in members:
                if DEVICE_LIST.fullmatch(path_of(member)):
                    continue
                data, is_rules = contents(archive, member), holds_rules(member)
                shelf = shelf_of(barracks, member, forgotten)
                if (shelf.folder, digest(data)) in here:
                    restored.present += not is_rules
                    continue
                name = rules_name(data, name_of(member)) if is_rules else safe_name(name_of(member))
                path = next(free.setdefault(shelf.folder / name, shelf.free_paths(name)))
                shelf.folder.mkdir(parents=True, exist_ok=True)
                write_file(path, [data], replace=False)
                written.append(path)
                # Some network drives keep their own times.
                with suppress(PermissionError):
                    os.utime(path, ns=(time_of(member),) * 2)
                if not is_rules:
                    restored.added += 1
                elif restored.rules_file != HOUSE_RULES:
                    restored.rules_file = path.name
            if devices:
                Devices(barracks).bring_back(devices)
        except BaseException:
            for path in written:
                path.unlink()
            raise
    return restored
