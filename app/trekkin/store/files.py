"""File operations that are whole or absent after a power cut."""

import errno
import fcntl
import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

log = logging.getLogger(__name__)

_LOCK_TRIES = 40


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Keep other kiosks on this machine out of the folder, and sync its entries afterwards."""
    make_folder(folder)
    with _opened(folder) as descriptor:
        _lock(descriptor)
        yield
        try:
            os.fsync(descriptor)
        except OSError as error:  # The change is made. Trying it again would make it twice.
            log.warning("Cannot sync %s: %s", folder, error.strerror)


def replace(path: Path, content: bytes, mode: int = 0o644) -> None:
    """Call this inside `changing`. The draft is beside the file, so the rename is atomic."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep(path: Path, content: bytes) -> None:
    """Save something private, if it has changed. A failure is logged, and stops nothing."""
    with suppress(OSError):
        if path.read_bytes() == content:
            return
    try:
        with changing(path.parent):
            replace(path, content, mode=0o600)
    except OSError as error:
        log.warning("Cannot save %s: %s", path, error.strerror)


def aside_name(path: Path, why: str = "damaged") -> Path:
    names = (path.with_name(f"{path.name}.{why}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def copy_aside(path: Path, why: str = "damaged") -> Path:
    copy = aside_name(path, why)
    try:
        shutil.copyfile(path, copy)
        sync(copy)
        sync(copy.parent)
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    return copy


def _lock(descriptor: int) -> None:
    for _ in range(_LOCK_TRIES):
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.05)
    raise OSError(errno.EBUSY, "another program has locked the folder")


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync(folder.parent)


def sync(path: Path) -> None:
    with _opened(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
