"""The devices that have come by the players' link. They are kept in the barracks' `players` folder."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from muster.errors import MusterError
from muster.model.member import Member
from muster.storage.barracks import Barracks, file_bytes, key_of, on_disk
from muster.storage.undoable_changes import locked
from muster.storage.writer import write_file

MOST_DEVICES = 100
MOST_CAREERS = 200
MOST_HANDED_IN = 20
# It names a folder.
DEVICE_ID = "[0-9a-f]{24}"


class Device(Struct, kw_only=True):
    """One player's browser.

    Attributes:
        id: A digest of the secret in its cookie.
        number: Tells it from the others, whatever they are called.
        joined: When it first came, in nanoseconds.
        characters: The ids of the people whom the referee lets it play.
        forgotten: When the referee forgot it, or 0. It stays listed only so that no backup brings it back.
    """

    id: Annotated[str, Meta(pattern=rf"\A{DEVICE_ID}\Z")]
    number: int
    joined: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    name: str = ""
    characters: list[str] = []
    forgotten: int = 0

    @property
    def player(self) -> str:
        return self.name or f"Player {self.number}"


class Devices:
    """The list is one file, and each device has a folder of saves beside it."""

    def __init__(self, barracks: Barracks) -> None:
        self.barracks = barracks
        self.path = barracks.folder / "players" / "devices.json"

    def listed(self) -> list[Device]:
        devices = devices_in(file_bytes(self.path)) if self.path.exists() else []
        if devices is None:
            raise MusterError(
                "The list of players' devices is damaged. The referee can delete players/devices.json "
                "in the barracks. The players' careers will stay."
            )
        return devices

    def all(self) -> list[Device]:
        return [device for device in self.listed() if not device.forgotten]

    def forgotten_since(self, earlier: list[Device]) -> set[str]:
        """The ids of those devices of a backup that the referee has forgotten since it was made."""
        times = {device.id: device.forgotten for device in self.listed() if device.forgotten}
        return {old.id for old in earlier if not old.forgotten and old.joined <= times.get(old.id, -1)}

    def find(self, id: str) -> Device:
        return among(self.all(), id)

    def admit(self, id: str) -> Device:
        """The device with this id, which is added if it is new."""
        if all(device.id != id for device in self.all()):
            with self.changing_all() as devices:
                enrol(devices, id, time.time_ns())
        return self.find(id)

    def bring_back(self, earlier: list[Device]) -> None:
        """Add the devices of a backup. One that was here all along stays as it is, and none loses a character."""
        with self.changing_all() as devices:
            forgotten = self.forgotten_since(earlier)
            for old in earlier:
                is_here = any((each.id, each.joined) == (old.id, old.joined) for each in devices)
                if is_here or old.forgotten or old.id in forgotten:
                    continue
                device = enrol(devices, old.id, old.joined)
                taken = {id for each in devices for id in each.characters}
                device.name, device.joined = device.name or old.name, old.joined
                device.characters += [id for id in old.characters if id not in taken]
            devices += [old for old in earlier if old.forgotten]

    @contextmanager
    def changing(self, id: str) -> Iterator[Device]:
        with self.changing_all() as devices:
            yield among(devices, id)

    @contextmanager
    def changing_all(self) -> Iterator[list[Device]]:
        with on_disk("make the players' folder"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self.path):
            devices = self.all()
            yield devices
            # Only the last time that a device was forgotten matters.
            gone = sorted(
                (each for each in self.listed() + devices if each.forgotten), key=attrgetter("forgotten")
            )
            listed = [
                *{each.id: each for each in gone}.values(),
                *(each for each in devices if not each.forgotten),
            ]
            write_file(self.path, [msgspec.json.format(msgspec.json.encode(listed))], replace=True)

    def careers(self, device: Device) -> Barracks:
        """All the barracks that the device can see."""
        return Barracks(self.path.parent / device.id)

    def handed_in(self, device: Device) -> Barracks:
        """The copies that wait for the referee."""
        return Barracks(self.careers(device).folder / "handed-in")

    def hand_in(self, device: Device, person: Member) -> None:
        """Leave a copy for the referee, in place of any earlier one."""
        tray = self.handed_in(device)
        if len(tray.files()) >= MOST_HANDED_IN:
            raise MusterError(f"{MOST_HANDED_IN} of your characters are waiting for the referee already.")
        self.withdraw(device, person, but=tray.keep(person))

    def settle(self, id: str, person: Member, plays: bool) -> None:
        """The referee has dealt with a copy. With `plays`, the character is the device's unless another has it."""
        with self.changing_all() as devices:
            device = among(devices, id)
            if plays and all(person.id not in each.characters for each in devices):
                device.characters.append(person.id)
            self.withdraw(device, person)

    def withdraw(self, device: Device, person: Member, but: str = "") -> None:
        tray = self.handed_in(device)
        for path in tray.paths():
            saved = tray.saved_in(path)
            if isinstance(saved, Member) and saved.id == person.id and key_of(path.name, saved) != but:
                with on_disk("remove a character that was handed in"):
                    path.unlink()

    def forget(self, id: str) -> None:
        """Its saves go among the referee's deleted ones, from where they can be restored."""
        with self.changing_all() as devices:
            device = among(devices, id)
            careers = self.careers(device)
            for shelf in (careers, careers.deleted, self.handed_in(device)):
                for path in shelf.paths():
                    shelf.hand_over(shelf.key_at(path), self.barracks.deleted)
            shutil.rmtree(careers.folder, ignore_errors=True)
            device.name, device.characters, device.forgotten = "", [], max(time.time_ns(), device.joined)


def devices_in(data: bytes) -> list[Device] | None:
    """None if the list is damaged."""
    try:
        return msgspec.json.decode(data, type=list[Device])
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        return None


def enrol(devices: list[Device], id: str, joined: int) -> Device:
    if all(device.id != id for device in devices):
        if len(devices) >= MOST_DEVICES:
            raise MusterError(f"A table has {MOST_DEVICES} devices at most. Ask the referee to forget some.")
        number = max((device.number for device in devices), default=0) + 1
        devices.append(Device(id=id, number=number, joined=joined))
    return among(devices, id)


def among(devices: list[Device], id: str) -> Device:
    for device in devices:
        if device.id == id:
            return device
    raise MusterError("That device has been forgotten.")
