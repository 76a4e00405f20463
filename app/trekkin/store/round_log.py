"""Every round that people played, and how each control fared in it, in SQLite."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import astuple

from trekkin.core.scores import RoundRecord
from trekkin.store.backlog import Backlog
from trekkin.store.database import Database
from trekkin.store.hearsay import Hearsay
from trekkin.store.wall_clock import Moment, WallClock


class _Entry(NamedTuple):
    """With no round, it only dates the boot."""

    moment: Moment
    game: str = ""
    finished: RoundRecord | None = None
    said_booted_unix_s: float | None = None


class RoundLog:
    def __init__(self, database: Database, clock: WallClock, on_change: Callable[[], None]) -> None:
        self.database = database
        self.clock = clock
        self.backlog = Backlog("the round log", self._write, on_change)
        self._hearsay = Hearsay()

    def add(self, game: str, finished: RoundRecord) -> None:
        self.backlog.add(_Entry(self.clock.now(), game, finished, self._hearsay.booted_unix_s))

    def set_time(self, unix_s: float) -> None:
        """It also dates the rounds that have been played since power-on."""
        self.clock.set(unix_s)
        self.backlog.add(_Entry(self.clock.now()))

    def hear_time(self, address: str, unix_s: float) -> None:
        self._hearsay.hear(address, unix_s, self.clock.now().uptime_s)

    def _write(self, entries: list[_Entry]) -> None:
        self.database.run(partial(_insert, entries))


def _insert(entries: list[_Entry], database: sqlite3.Connection) -> None:
    for moment, game, finished, said_booted_unix_s in entries:
        if not moment.is_guess:
            boot = (moment.boot, moment.unix_s - moment.uptime_s)
            # A row that changed with each round would look like damage to an update's rollback.
            database.execute(
                "INSERT INTO boots (id, started_unix_s) VALUES (?, ?) ON CONFLICT (id)"
                " DO UPDATE SET started_unix_s = excluded.started_unix_s"
                " WHERE abs(started_unix_s - excluded.started_unix_s) > 5",
                boot,
            )
        elif said_booted_unix_s:
            boot = (moment.boot, said_booted_unix_s)
            database.execute("INSERT OR IGNORE INTO boots (id, started_unix_s) VALUES (?, ?)", boot)
        if finished:
            _insert_round(database, game, moment, finished)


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
