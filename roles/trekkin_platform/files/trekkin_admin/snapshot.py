"""A copy of the games' data from before an update, to undo what a failed release spoils.

People may play, and staff may give orders, while a new release is on trial. All of that stays.
"""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from trekkin.store import files, sqlite_file
from trekkin.store.backup import archive, replacing
from trekkin.store.sqlite_file import quoted

from . import data

FOLDER = data.HOME / "before-update"
_NEVER_CHANGED = ("rounds", "control_results", "score_corrections")
_MOST_ROWS_DELETED_BY_HAND = 10
_TABLE_SIZE = 10
_SCORE_ROW = re.compile(r"(?P<play>\d+) \S{1,3} (?P<points>\d+)")


def take() -> None:
    """The server must be stopped. If this fails, it leaves nothing behind."""
    draft = FOLDER.with_suffix(".new")
    remove()
    try:
        draft.mkdir(0o700)
        for path in data.data_files():
            with archive.whole(path, check=False) as copy, (draft / path.name).open("wb") as file:
                shutil.copyfileobj(copy.content, file)
            files.sync(draft / path.name)
        files.sync(draft)
        draft.rename(FOLDER)
        files.sync(FOLDER.parent)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def remove() -> None:
    for folder in (FOLDER, FOLDER.with_suffix(".new")):
        shutil.rmtree(folder, ignore_errors=True)


def undo_damage() -> None:
    """The server must be stopped. It needs no room: spoilt files and good ones change places."""
    replacing.sweep(data.GAMES)
    spoilt = [old for old in FOLDER.glob("[!.]*") if _is_spoilt(data.GAMES / old.name, old)]
    if spoilt:
        with replacing.drafts_for(data.GAMES) as drafts:
            for old in spoilt:
                (drafts / old.name).hardlink_to(old)
            replacing.put_in_place(drafts, "failed-update")
    remove()


def _is_spoilt(new: Path, old: Path) -> bool:
    if old.name.endswith(sqlite_file.SIDE_FILES):
        return False
    if not new.is_file():
        return True
    if new.suffix == ".db":
        return _is_database_spoilt(new, old)
    with archive.whole(new) as copy:
        content = copy.content.read()
    if content == old.read_bytes():
        return False
    if copy.is_damaged or new.suffix == ".json":
        return copy.is_damaged
    return _is_score_file_spoilt(content, old.read_bytes())


def _is_database_spoilt(new: Path, old: Path) -> bool:
    """A game's table that has only lost rows gets them back here, and that spoils nothing."""
    try:
        with closing(sqlite3.connect(new)) as database, database:
            if sqlite_file.damage_in(database):
                return True
            database.execute("ATTACH ? AS old", [str(old)])
            tables = "SELECT name FROM old.sqlite_schema WHERE type = 'table'"
            return any(
                _check_table(database, name) for (name,) in database.execute(tables).fetchall()
            )
    except sqlite3.DatabaseError as error:
        if sqlite_file.is_damage(error):  # Of the old file, since the new one has been checked.
            return False
        if sqlite_file.error_code(error) == sqlite3.SQLITE_ERROR:  # A table or column has gone.
            return True
        raise


def _check_table(database: sqlite3.Connection, name: str) -> bool:
    """Whether it is beyond mending."""
    found = database.execute("SELECT name FROM pragma_table_info(?, 'old')", [name])
    table, columns = quoted(name), [quoted(column) for (column,) in found]
    differs = " OR ".join(f"was.{column} IS NOT now.{column}" for column in columns)
    pairs = f"SELECT 1 FROM old.{table} AS was LEFT JOIN main.{table} AS now"
    if name in _NEVER_CHANGED:
        return bool(
            database.execute(f"{pairs} ON now.rowid = was.rowid WHERE {differs}").fetchone()
        )
    database.execute(f"{pairs} WHERE {differs} LIMIT 0")  # This fails if a column has gone.
    counts = f"SELECT (SELECT count(*) FROM old.{table}), (SELECT count(*) FROM main.{table})"
    before, after = database.execute(counts).fetchone()
    if before - after > max(_MOST_ROWS_DELETED_BY_HAND, before // 2):
        listed = ", ".join(columns)
        database.execute(
            f"INSERT OR IGNORE INTO main.{table} ({listed}) SELECT {listed} FROM old.{table}"
        )
    return False


def _is_score_file_spoilt(new: bytes, old: bytes) -> bool:
    """An old score may be gone only if staff changed it, or if ten as good have pushed it off."""
    lines = new.decode(errors="replace").splitlines()
    points = [int(row["points"]) for row in map(_SCORE_ROW.fullmatch, lines) if row]
    if len(points) != len(lines):
        return True
    gone = set(old.decode(errors="replace").splitlines()) - set(lines)
    corrected = _corrected_by_staff()
    was_full = len(points) + len(corrected) >= _TABLE_SIZE
    for row in filter(None, map(_SCORE_ROW.fullmatch, gone)):
        is_pushed_off = was_full and all(int(row["points"]) <= each for each in points)
        if not is_pushed_off and (int(row["play"]), int(row["points"])) not in corrected:
            return True
    return False


def _corrected_by_staff() -> set[tuple[int, int]]:
    """Play numbers and points, since the snapshot."""
    found = []
    for folder in (data.GAMES, FOLDER):
        found.append(set[tuple[int, int, int]]())
        with (
            suppress(sqlite3.DatabaseError),
            closing(sqlite_file.begin_reading(folder / "trekkin.db")) as database,
        ):
            found[-1].update(
                database.execute("SELECT id, play, points_before FROM score_corrections")
            )
    return {(play, points) for _, play, points in found[0] - found[1]}
