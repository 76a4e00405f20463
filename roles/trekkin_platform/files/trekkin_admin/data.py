"""The games' stored data: a copy from before an update, and backups."""

import os
import re
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from . import disk

HOME = Path("/var/lib/trekkin")
GAMES, SNAPSHOT = HOME / "games", HOME / "before-update"
_HOTSPOT = HOME / "system/hotspot.json"
_SCORE_ROW = re.compile(r"\d+ \S{1,3} (\d+)")


def take_snapshot() -> None:
    shutil.rmtree(SNAPSHOT, ignore_errors=True)
    _copy_games(SNAPSHOT)
    for path in (*SNAPSHOT.iterdir(), SNAPSHOT, HOME):
        disk.sync(path)


def undo_damage() -> None:
    """A file that a failed release only added to stays: a game may have been played meanwhile."""
    for old in SNAPSHOT.glob("*"):
        if not _still_holds(GAMES / old.name, old):
            _put(GAMES / old.name, old.read_bytes(), "failed-update")


def back_up(archive: Path) -> None:
    """Not the SSH host key: that says which card this is."""
    archive.unlink(missing_ok=True)
    archive.touch(0o600, exist_ok=False)
    with TemporaryDirectory(dir=archive.parent) as folder, tarfile.open(archive, "w:gz") as tar:
        _copy_games(Path(folder, "games"))
        tar.add(Path(folder, "games"), "games")
        if settings := disk.venue_settings():
            tar.add(settings, disk.SETTINGS.name)
        if _HOTSPOT.exists():
            tar.add(_HOTSPOT, _HOTSPOT.name)


def read_backup(archive: Path) -> dict[Path, bytes]:
    """All of it is read before any is used, so a damaged backup changes nothing."""
    contents = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            name = Path(member.name)
            places = {f"games/{name.name}": GAMES / name.name}
            places |= {disk.SETTINGS.name: disk.SETTINGS, _HOTSPOT.name: _HOTSPOT}
            if member.isfile() and member.name in places and (file := tar.extractfile(member)):
                contents[places[member.name]] = file.read()
    return contents


def would_lock_out(contents: dict[Path, bytes]) -> bool:
    keys = disk.keys_in_use()
    if not keys or disk.SETTINGS not in contents:
        return False
    uncommented = re.sub(rb"#.*", b"", contents[disk.SETTINGS])
    return not any(key.encode() in uncommented for key in keys)


def restore(contents: dict[Path, bytes]) -> None:
    for path, content in contents.items():
        with disk.writable(path):
            _put(path, content, "before-restore")
            if path == disk.SETTINGS:
                disk.set_aside(Path(f"{path}.txt"), "before-restore")


def _copy_games(target: Path) -> None:
    target.mkdir(0o700)
    for path in GAMES.glob("[!.]*"):
        if path.is_symlink() or not path.is_file() or path.name.endswith("-journal"):
            continue
        if path.suffix != ".db" or not _copy_database(path, target / path.name):
            shutil.copyfile(path, target / path.name)


def _copy_database(source: Path, target: Path) -> bool:
    """Whole, even while it is being written. False if it is damaged."""
    try:
        with closing(_open(source)) as database, closing(sqlite3.connect(target)) as copy:
            database.backup(copy)
    except sqlite3.Error:
        return False
    return True


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)


def _still_holds(new: Path, old: Path) -> bool:
    if not new.is_file():
        return False
    if new.read_bytes() == old.read_bytes():
        return True
    try:
        return _database_holds(new, old) if new.suffix == ".db" else _scores_hold(new, old)
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def _database_holds(new: Path, old: Path) -> bool:
    with closing(_open(new)) as database:
        database.execute("ATTACH ? AS old", [str(old)])
        for (table,) in database.execute(
            "SELECT name FROM old.sqlite_schema WHERE type = 'table'"
        ).fetchall():
            found = database.execute("SELECT name FROM pragma_table_info(?, 'old')", [table])
            columns = ", ".join(f'it."{name}"' for (name,) in found)
            rows = f'SELECT {columns} FROM {{}}."{table}" AS it'
            if database.execute(f"{rows.format('old')} EXCEPT {rows.format('main')}").fetchone():
                return False
        return bool(database.execute("PRAGMA main.quick_check").fetchone() == ("ok",))


def _scores_hold(new: Path, old: Path) -> bool:
    """Every line is a score, and an old one is gone only if ten as good have pushed it off."""
    lines = new.read_text("utf-8").splitlines()
    points = [int(row[1]) for row in map(_SCORE_ROW.fullmatch, lines) if row]
    gone = map(_SCORE_ROW.fullmatch, set(old.read_text("utf-8").splitlines()) - set(lines))
    pushed_off = (row and len(points) >= 10 and int(row[1]) <= min(points) for row in gone)
    return len(points) == len(lines) and all(pushed_off)


def _put(path: Path, content: bytes, why: str) -> None:
    if path.is_file() and path.read_bytes() == content:
        return
    for replaced in (path, Path(f"{path}-journal")):
        disk.set_aside(replaced, why)
    disk.write(path, content, 0o600 if path == _HOTSPOT else 0o644)
    if path.parent == GAMES:
        os.chown(path, GAMES.stat().st_uid, GAMES.stat().st_gid)
