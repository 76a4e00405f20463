"""The console's backups: the data files under `games/` in a .tar.gz, as the playbook's have them.

They hold no PIN, and of a game's passwords and keys only hashes. Call these off the loop.
"""

import gzip
import io
import os.path
import shutil
import sqlite3
import tarfile
import zlib
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from trekkin.store import files, notes, score_file
from trekkin.store.database import Database, migrate
from trekkin.store.round_log import RoundLog

MAX_BYTES = 2_000_000_000
"""Packed or not. Five years of a busy venue's rounds."""
_MAX_TEXT_BYTES = 1_000_000
_MAX_MEMBERS = 1_000
_NOT_A_TAR_GZ = (
    *(EOFError, gzip.BadGzipFile, tarfile.TarError, zlib.error),
    *(IndexError, OverflowError, RecursionError, ValueError),  # tarfile's, for some bad headers.
)
_DECIDED = ".restoring"


class BadBackupError(Exception):
    pass


class _Unzipped(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        """tarfile reads an extended header whole, however long that claims to be."""
        if size is None or not 0 <= size <= _MAX_TEXT_BYTES:
            raise tarfile.ReadError
        return super().read(size)


def pack(rounds: RoundLog, names: Collection[str], into: IO[bytes]) -> None:
    database = rounds.database
    folder = database.path.parent
    with tarfile.open(fileobj=into, mode="w:gz", compresslevel=1, dereference=True) as tar:
        for name in names:
            # One that is not there yet is packed empty, or a restore would leave a later one.
            blank = b"{}" * name.endswith(".json")
            content = (folder / name).read_bytes() if (folder / name).exists() else blank
            member = tarfile.TarInfo(f"games/{name}")
            member.size, member.mtime = len(content), int(rounds.clock.now().unix_s)
            tar.addfile(member, io.BytesIO(content))
        # Packed from a copy, so that a round which ends meanwhile does not wait to be saved.
        with NamedTemporaryFile(dir=folder, prefix=".backup-") as copy:
            with database.opened() as original, closing(sqlite3.connect(copy.name)) as duplicate:
                original.backup(duplicate)
            tar.add(copy.name, f"games/{database.path.name}")


def sweep(folder: Path) -> None:
    """Finishes or removes what a backup or restore left behind when the power was cut."""
    if os.path.exists(folder / _DECIDED):
        with suppress(OSError), files.changing(folder):
            _finish_restore(folder)
    for path in folder.glob(".backup-*"):
        with suppress(OSError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def unpack(archive: IO[bytes], names: Collection[str], into: Path) -> list[Path]:
    """All of it is checked before any is used."""
    drafts = {}
    try:
        with (
            _Unzipped(fileobj=archive, mode="rb") as stream,
            tarfile.open(fileobj=stream, mode="r:") as tar,
        ):
            for number, member in enumerate(tar):
                if number > _MAX_MEMBERS or member.offset_data + member.size > MAX_BYTES:
                    raise BadBackupError("it is too big to be a backup")
                name = member.name.removeprefix("games/")
                if name in names and member.isfile() and (content := tar.extractfile(member)):
                    with (into / name).open("wb") as draft:
                        shutil.copyfileobj(content, draft)
                    drafts[name] = into / name
            stream.read(tarfile.RECORDSIZE + 1)  # The checksum is at the very end.
    except _NOT_A_TAR_GZ:
        raise BadBackupError("it is not a whole .tar.gz file, as a backup is") from None
    if not drafts:
        raise BadBackupError("it has no Trekkin' data in it")
    for path in drafts.values():
        try:
            _check(path)
        except (ValueError, sqlite3.Error) as error:
            raise BadBackupError(f"its {path.name} is damaged: {error}") from None
    return list(drafts.values())


def put_in_place(drafts: list[Path], database: Database) -> None:
    """One rename decides it. After that, `sweep` finishes whatever a power cut interrupts."""
    folder = database.path.parent
    with database.lock, files.changing(folder):
        for draft in drafts:
            files.sync(draft)
            if (folder / draft.name).exists():
                files.copy_aside(folder / draft.name, "before-restore")
        files.sync(drafts[0].parent)
        drafts[0].parent.rename(folder / _DECIDED)
        _finish_restore(folder)


def _finish_restore(folder: Path) -> None:
    files.sync(folder)
    for draft in list((folder / _DECIDED).iterdir()):
        # Left there, it would be rolled back into the wrong database.
        if (journal := folder / f"{draft.name}-journal").exists():
            journal.rename(files.aside_name(journal, "before-restore"))
        draft.replace(folder / draft.name)
    (folder / _DECIDED).rmdir()


def _check(path: Path) -> None:
    if path.suffix == ".db":
        with closing(sqlite3.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise ValueError(verdict)
            migrate(database)
            database.execute("SELECT 1 FROM rounds, control_results, boots LIMIT 0")
    elif path.stat().st_size > _MAX_TEXT_BYTES:
        raise ValueError("it is far too long")
    elif path.suffix == ".json":
        notes.parse(path.read_bytes())
    elif (table := score_file.read(path)).faults and not table.scores:
        raise ValueError(table.faults[0])
