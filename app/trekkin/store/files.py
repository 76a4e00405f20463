"""File operations that are whole or absent after a power cut."""

import errno
import fcntl
import logging
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, get_args

from trekkin.store.sqlite_file import SIDE_FILES

log = logging.getLogger(__name__)

Reason = Literal["damaged", "cleared", "before-restore", "failed-update"]
"""Why a file was set aside. The copy is named for it, as in `trekkin.db.damaged-1`."""
REASONS: tuple[Reason, ...] = get_args(Reason)
MOST_COPIES, MOST_COPIES_BYTES = 3, 500_000_000
"""Of one file, for one reason."""
_SET_ASIDE = re.compile(rf"\.({'|'.join(REASONS)})-[0-9]+")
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


def replace(path: Path, content: bytes, mode: int = 0o644, keep_as: Reason | None = None) -> None:
    """Call this inside `changing`. With `keep_as`, a copy of the old file is set aside."""
    draft = path.with_name(f".{path.name}.new")  # Beside the file, so that the rename is atomic.
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if keep_as:
            _copy_aside(path, keep_as)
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


def is_set_aside(name: str) -> bool:
    return bool(_SET_ASIDE.search(name))


def aside_name(path: Path, why: Reason = "damaged") -> Path:
    newest = max(_copies(path, why), default=0)
    return path.with_name(f"{path.name}.{why}-{newest + 1}")


def _copy_aside(path: Path, why: Reason) -> None:
    copy = aside_name(path, why)
    try:
        shutil.copyfile(path, copy)
        sync(copy)
        sync(copy.parent)
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    _drop_old_copies(path, why)


def move_aside(path: Path, why: Reason = "damaged") -> None:
    """With a database's side files, which would otherwise be taken for its successor's."""
    copy = aside_name(path, why)
    for suffix in (*SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{copy}{suffix}")
    _drop_old_copies(path, why)


def _drop_old_copies(path: Path, why: Reason) -> None:
    """The newest always stays. Older ones stay while they are few and small."""
    total_bytes = 0
    for rank, (_, copy) in enumerate(sorted(_copies(path, why).items(), reverse=True)):
        with suppress(OSError):
            total_bytes += copy.lstat().st_size
            if rank and (rank >= MOST_COPIES or total_bytes > MOST_COPIES_BYTES):
                for suffix in (*SIDE_FILES, ""):
                    Path(f"{copy}{suffix}").unlink(missing_ok=True)


def _copies(path: Path, why: Reason) -> dict[int, Path]:
    pattern = re.compile(rf"{re.escape(path.name)}\.{why}-([0-9]+)")
    found = filter(None, (pattern.fullmatch(each.name) for each in path.parent.iterdir()))
    return {int(match[1]): path.with_name(match[0]) for match in found}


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
