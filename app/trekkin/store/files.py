"""File operations that are whole or absent after a power cut."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Keep other kiosks on this machine out of the folder, and sync its entries afterwards."""
    make_folder(folder)
    with _opened(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
        os.fsync(descriptor)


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


def aside_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def copy_aside(path: Path) -> Path:
    copy = aside_name(path)
    try:
        shutil.copyfile(path, copy)
        _sync(copy)
        _sync(copy.parent)
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    return copy


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync(folder.parent)


def _sync(path: Path) -> None:
    with _opened(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
