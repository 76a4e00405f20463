"""Copies a database that is in use, page by page, with no room needed on any disk.

SQLite's own backup writes to a file, and a full or read-only card has none to give. So this reads
the database's bytes, and takes each page that has a newer version from the write-ahead log.
The formats are described at https://sqlite.org/fileformat.html.

Never use this in a process that has the database open: closing any descriptor of a file drops
all of that process's locks on it.
"""

import io
import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from trekkin.store import sqlite_file

_LOG_HEADER = struct.Struct(">4I8s2I")
"""Magic number, version, page size, checkpoint count, salt and checksum."""
_FRAME_HEADER = struct.Struct(">2I8s2I")
"""Page number, the database's pages if this frame ends a commit, salt and checksum."""
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}
_SQLITE_MAGIC = b"SQLite format 3\0"
_JOURNAL_MODE = slice(18, 20)
_DISK_BLOCK_BYTES = 4096


class Copy(NamedTuple):
    content: IO[bytes]
    size: int
    is_damaged: bool


class _Log(NamedTuple):
    """What has been committed to the write-ahead log."""

    page_bytes: int = _DISK_BLOCK_BYTES
    database_bytes: int = 0
    pages: dict[int, bytes] = {}  # noqa: RUF012
    """The newest version of each, by its offset in the database."""


@contextmanager
def opened(path: Path, check: bool) -> Iterator[Copy]:
    """With `check`, every page is read first, to see whether it is damaged."""
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb", buffering=0))
        try:
            # While this is open, SQLite changes no page of the file that the log does not hold.
            reader = stack.enter_context(closing(sqlite_file.begin_reading(path)))
            is_damaged = check and bool(sqlite_file.damage_in(reader))
        except sqlite3.DatabaseError as error:
            if sqlite_file.error_code(error) == sqlite3.SQLITE_BUSY:
                raise
            is_damaged = True
        log = _read_log(Path(f"{path}-wal"))
        size = log.database_bytes or os.fstat(file.fileno()).st_size
        pages = _Pages(file.fileno(), log, size, is_damaged)
        yield Copy(io.BufferedReader(pages, log.page_bytes), size, is_damaged)


class _Pages(io.RawIOBase):
    def __init__(self, descriptor: int, log: _Log, size: int, is_damaged: bool) -> None:
        self._descriptor = descriptor
        self._log = log
        self._offsets = iter(range(0, size, log.page_bytes))
        self._size = size
        self._is_damaged = is_damaged

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if (offset := next(self._offsets, None)) is None:
            return 0
        length = min(self._log.page_bytes, self._size - offset)
        buffer[:length] = self._log.pages.get(offset) or self._read(offset, length)
        if not offset and buffer[: len(_SQLITE_MAGIC)] == _SQLITE_MAGIC:
            buffer[_JOURNAL_MODE] = b"\1\1"  # The copy is whole, so it needs no log to be opened.
        return length

    def _read(self, offset: int, length: int) -> bytes:
        try:
            return os.pread(self._descriptor, length, offset).ljust(length, b"\0")
        except OSError:
            if not self._is_damaged:
                raise
            return bytes(length)  # One bad block of the card must not cost all the others.


def _read_log(path: Path) -> _Log:
    try:
        while True:
            with path.open("rb") as file:
                header = file.read(_LOG_HEADER.size)
                log = _parse_log(header, file)
                # A writer may start the log afresh meanwhile. It writes a new header first.
                if os.pread(file.fileno(), _LOG_HEADER.size, 0) == header:
                    return log
    except FileNotFoundError:
        return _Log()


def _parse_log(header: bytes, frames: IO[bytes]) -> _Log:
    if len(header) < _LOG_HEADER.size:
        return _Log()
    magic, _, page_bytes, _, salt, *expected = _LOG_HEADER.unpack(header)
    order = _BYTE_ORDERS.get(magic)
    if not order or (checksum := _checksum([0, 0], header[:-8], order)) != expected:
        return _Log()
    committed: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    database_pages, frame_bytes = 0, _FRAME_HEADER.size + page_bytes
    while len(frame := frames.read(frame_bytes)) == frame_bytes:
        number, pages_after, frame_salt, *expected = _FRAME_HEADER.unpack_from(frame)
        page = frame[_FRAME_HEADER.size :]
        checksum = _checksum(checksum, frame[:8] + page, order)
        if frame_salt != salt or checksum != expected:
            break
        pending[(number - 1) * page_bytes] = page
        if pages_after:
            committed |= pending
            pending, database_pages = {}, pages_after
    return _Log(page_bytes, database_pages * page_bytes, committed)


def _checksum(so_far: list[int], data: bytes, order: str) -> list[int]:
    first, second = so_far
    for even, odd in struct.iter_unpack(f"{order}2I", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return [first, second]
