"""Every erasure, in a file beside the database, where it outlives a change to an older copy."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from bot.core.database import storage_errors

SUFFIX = "-erasures"

# Each entry begins its line and has a fixed length, so a power cut can spoil only the last one.
_ENTRY = re.compile(rb"([0-9a-f]{32}) ([0-9]{12})")


def beside(database: Path) -> Path:
    return Path(f"{database}{SUFFIX}")


def load(database: Path) -> dict[bytes, int]:
    """The time of each fingerprint's latest erasure."""
    with storage_errors(), suppress(FileNotFoundError):
        entries = _ENTRY.findall(beside(database).read_bytes())
        return dict(sorted((bytes.fromhex(person.decode()), int(at)) for person, at in entries))
    return {}


def append(database: Path, erasures: Mapping[bytes, int]) -> int:
    """They are on the disk when this returns the length that the file had before."""
    path = beside(database)
    with storage_errors():
        path.touch(0o600)
        with path.open("ab") as file:
            length = file.tell()
            file.writelines(f"\n{who.hex()} {at:012}".encode() for who, at in erasures.items())
            file.flush()
            os.fsync(file.fileno())
        if not length and os.name == "posix":  # a new file's name is written with its folder
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    return length


def take_back(database: Path, length: int) -> None:
    """For an erasure that failed, so that it is not made at some later start."""
    with storage_errors():
        os.truncate(beside(database), length)


def take_in(database: Path, erasures: Mapping[bytes, int]) -> None:
    """Add those that it lacks: a database may come from another machine or an older release."""
    if new := later(erasures, than=load(database)):
        append(database, new)


def later(erasures: Mapping[bytes, int], *, than: Mapping[bytes, int]) -> dict[bytes, int]:
    return {person: at for person, at in erasures.items() if at > than.get(person, 0)}
