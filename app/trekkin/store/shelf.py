"""A game's own tables in `trekkin.db`, which makes them part of every backup and rollback."""

import asyncio
import logging
import os.path
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from trekkin.store.backlog import Backlog, Item
from trekkin.store.database import Database, Result

log = logging.getLogger(__name__)

READ_AGAIN_S = 2


class Shelf:
    def __init__(
        self, database: Database, game: str, steps: Sequence[str], on_attempt: Callable[[], None]
    ) -> None:
        self.database = database
        self._game = game
        self._steps = steps
        self._on_attempt = on_attempt
        self.unreadable = ""
        self.backlogs: list[Backlog[Any]] = []
        self.restore_listeners: list[Callable[[], Awaitable[None]]] = []
        """A backup has been put in place, so whatever was read from here is out of date."""

    async def run(self, job: Callable[[sqlite3.Connection], Result]) -> Result:
        """Off the loop, as one transaction. Raises OSError and sqlite3.Error."""
        return await asyncio.to_thread(self._run, job)

    async def read(self, job: Callable[[sqlite3.Connection], Result], nothing: Result) -> Result:
        """As `run`, but it makes no database where nothing has been stored yet."""
        is_there = await asyncio.to_thread(os.path.exists, self.database.path)
        return await self.run(job) if is_there else nothing

    async def load(
        self, what: str, job: Callable[[sqlite3.Connection], Result], nothing: Result
    ) -> Result:
        """As `read`, but it tries until it works. Meanwhile `unreadable` tells staff why not."""
        try:
            while True:
                try:
                    return await self.read(job, nothing)
                except (OSError, sqlite3.Error) as error:
                    problem = f"Cannot read {what}: {getattr(error, 'strerror', None) or error}"
                if problem != self.unreadable:
                    log.error("%s. It is tried again every %d s.", problem, READ_AGAIN_S)
                    self.unreadable = problem
                    self._on_attempt()
                await asyncio.sleep(READ_AGAIN_S)
        finally:
            if self.unreadable:
                self.unreadable = ""
                self._on_attempt()

    def backlog(
        self, what: str, write: Callable[[list[Item], sqlite3.Connection], None]
    ) -> Backlog[Item]:
        """One that the kiosk waits for as it closes, and whose trouble it reports."""

        def write_batch(items: list[Item]) -> None:
            self._run(partial(write, items))

        self.backlogs.append(backlog := Backlog(what, write_batch, self._on_attempt))
        return backlog

    def _run(self, job: Callable[[sqlite3.Connection], Result]) -> Result:
        return self.database.run(lambda connection: job(self._migrated(connection)))

    def _migrated(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        query = "SELECT version FROM game_tables WHERE game = ?"
        (version,) = connection.execute(query, (self._game,)).fetchone() or (0,)
        if version < len(self._steps):
            connection.executescript(f"BEGIN IMMEDIATE; {';'.join(self._steps[version:])}")
            row = (self._game, len(self._steps))
            connection.execute("REPLACE INTO game_tables (game, version) VALUES (?, ?)", row)
            connection.commit()
        return connection
