"""`trekkin.db`: opening it, bringing it up to date, and setting it aside when it is damaged."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from trekkin.store import files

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
    "CREATE TABLE game_tables (game TEXT PRIMARY KEY, version INTEGER NOT NULL);",
)
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}

Result = TypeVar("Result")


class Database:
    """Use it off the loop."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        """SQLite's own would give up on a write after 5 s of a long read."""
        self.times_set_aside = 0

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        files.make_folder(self.path.parent)
        with self.lock, closing(sqlite3.connect(self.path)) as connection:
            # FULL would not sync the removal of the journal, which is the commit.
            connection.execute("PRAGMA synchronous = EXTRA")
            migrate(connection)
            yield connection

    def run(self, job: Callable[[sqlite3.Connection], Result]) -> Result:
        """As one transaction. If the file proves damaged, the job is run again on a new one."""
        with self.lock:
            try:
                return self._attempt(job)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
                kept = self.path.rename(files.aside_name(self.path))
                self.times_set_aside += 1
                log.warning("%s: %s. It is kept as %s", self.path, error, kept.name)
                return self._attempt(job)

    def _attempt(self, job: Callable[[sqlite3.Connection], Result]) -> Result:
        with self.opened() as connection, connection:
            return job(connection)


def migrate(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, step in enumerate(MIGRATIONS[version:], start=version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {step} PRAGMA user_version = {number}; COMMIT;")
