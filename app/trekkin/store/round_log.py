"""Every round that people played, and how each control fared in it, in SQLite."""

import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from trekkin.core.scores import RoundRecord
from trekkin.store import files
from trekkin.store.backlog import Backlog

log = logging.getLogger(__name__)

# Step N makes schema version N. Steps only add, so that an older release can still open the data.
MIGRATIONS = (
    """
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        ended_unix_s REAL NOT NULL,
        duration_s REAL NOT NULL,
        play INTEGER NOT NULL,
        players INTEGER NOT NULL,
        level INTEGER NOT NULL,
        points INTEGER NOT NULL,
        ending TEXT NOT NULL
    );
    CREATE TABLE control_results (
        round_id INTEGER NOT NULL REFERENCES rounds (id),
        panel TEXT NOT NULL,
        number INTEGER NOT NULL,
        control TEXT NOT NULL,
        label TEXT NOT NULL,
        hits INTEGER NOT NULL,
        misses INTEGER NOT NULL,
        rested INTEGER NOT NULL
    );
    """,
)
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class _Entry(NamedTuple):
    game: str
    ended_unix_s: float
    finished: RoundRecord


class RoundLog:
    def __init__(self, path: Path, on_change: Callable[[], None]) -> None:
        self._path = path
        self.backlog = Backlog("the round log", self._write, on_change)

    def add(self, game: str, finished: RoundRecord) -> None:
        self.backlog.add(_Entry(game, time.time(), finished))

    def _write(self, entries: list[_Entry]) -> None:
        files.make_folder(self._path.parent)
        try:
            self._insert(entries)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise
            kept = self._path.rename(files.aside_name(self._path))
            log.warning("%s: %s. It is kept as %s", self._path, error, kept.name)
            self._insert(entries)

    def _insert(self, entries: list[_Entry]) -> None:
        with closing(sqlite3.connect(self._path)) as database:
            # FULL would not sync the removal of the journal, which is the commit.
            database.execute("PRAGMA synchronous = EXTRA")
            _migrate(database)
            with database:
                for entry in entries:
                    _insert_round(database, *entry)


def _migrate(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    for number, step in enumerate(MIGRATIONS[version:], start=version + 1):
        database.executescript(f"BEGIN IMMEDIATE; {step} PRAGMA user_version = {number}; COMMIT;")


def _insert_round(
    database: sqlite3.Connection, game: str, ended_unix_s: float, finished: RoundRecord
) -> None:
    *figures, controls = astuple(finished)
    round_id = database.execute(
        "INSERT INTO rounds (game, ended_unix_s, play, points, duration_s, players, level, ending)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (game, ended_unix_s, *figures),
    ).lastrowid
    database.executemany(
        "INSERT INTO control_results"
        " (round_id, panel, number, control, label, hits, misses, rested)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((round_id, *astuple(tally)) for tally in controls),
    )
