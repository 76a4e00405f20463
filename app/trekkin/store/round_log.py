"""Every round that people played, and how each control fared in it, in SQLite."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from trekkin.core.scores import RoundRecord
from trekkin.store import files
from trekkin.store.backlog import Backlog
from trekkin.store.wall_clock import Moment, WallClock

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
    """
    ALTER TABLE rounds ADD time_is_guess INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE rounds ADD boot TEXT;
    ALTER TABLE rounds ADD uptime_s REAL;
    CREATE TABLE boots (id TEXT PRIMARY KEY, started_unix_s REAL NOT NULL);
    """,
)
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class _Entry(NamedTuple):
    """With no round, it only dates the boot."""

    moment: Moment
    game: str = ""
    finished: RoundRecord | None = None


class RoundLog:
    def __init__(self, path: Path, clock: WallClock, on_change: Callable[[], None]) -> None:
        self.path = path
        self.clock = clock
        self.lock = threading.Lock()
        """SQLite's own would give up on a write after 5 s of a long read."""
        self.backlog = Backlog("the round log", self._write, on_change)

    def add(self, game: str, finished: RoundRecord) -> None:
        self.backlog.add(_Entry(self.clock.now(), game, finished))

    def set_time(self, unix_s: float) -> None:
        """It also dates the rounds that have been played since power-on."""
        self.clock.set(unix_s)
        self.backlog.add(_Entry(self.clock.now()))

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        """Call this off the loop."""
        files.make_folder(self.path.parent)
        with self.lock, closing(sqlite3.connect(self.path)) as database:
            # FULL would not sync the removal of the journal, which is the commit.
            database.execute("PRAGMA synchronous = EXTRA")
            migrate(database)
            yield database

    def _write(self, entries: list[_Entry]) -> None:
        try:
            self._insert(entries)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise
            kept = self.path.rename(files.aside_name(self.path))
            log.warning("%s: %s. It is kept as %s", self.path, error, kept.name)
            self._insert(entries)

    def _insert(self, entries: list[_Entry]) -> None:
        with self.opened() as database, database:
            for moment, game, finished in entries:
                if not moment.is_guess:
                    boot = (moment.boot, moment.unix_s - moment.uptime_s)
                    database.execute("REPLACE INTO boots (id, started_unix_s) VALUES (?, ?)", boot)
                if finished:
                    _insert_round(database, game, moment, finished)


def migrate(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    for number, step in enumerate(MIGRATIONS[version:], start=version + 1):
        database.executescript(f"BEGIN IMMEDIATE; {step} PRAGMA user_version = {number}; COMMIT;")


def _insert_round(
    database: sqlite3.Connection, game: str, moment: Moment, finished: RoundRecord
) -> None:
    *figures, controls = astuple(finished)
    round_id = database.execute(
        "INSERT INTO rounds (game, ended_unix_s, time_is_guess, boot, uptime_s,"
        " play, points, duration_s, players, level, ending)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (game, *moment, *figures),
    ).lastrowid
    database.executemany(
        "INSERT INTO control_results"
        " (round_id, panel, number, control, label, hits, misses, rested)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((round_id, *astuple(tally)) for tally in controls),
    )
