"""Writes off the loop, in order, and keeps trying when the disk will not take them."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

RETRY_S = 30.0
STUCK_AFTER_S = 10.0
MAX_WAITING = 10_000

Item = TypeVar("Item")


class Backlog(Generic[Item]):
    def __init__(
        self, what: str, write: Callable[[list[Item]], None], on_attempt: Callable[[], None]
    ) -> None:
        self._what = what
        self._write = write
        self._on_attempt = on_attempt
        self._task: asyncio.Task[None] | None = None
        self._stuck: asyncio.Future[None]
        self._retry: asyncio.TimerHandle | None = None
        self.waiting: list[Item] = []
        self.added = 0
        self.problem = ""

    def add(self, item: Item) -> None:
        self.added += 1
        if len(self.waiting) < MAX_WAITING:
            self.waiting.append(item)
        self._start()

    async def settle(self) -> None:
        """Return once all that is waiting is on disk, or else `problem` says why it is not."""
        self._start()
        if self._task:
            ends = (self._task, self._stuck)
            ended, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()

    def _start(self) -> None:
        if self._retry:
            self._retry.cancel()
        if self.waiting and (not self._task or self._task.done()):
            self._stuck = asyncio.get_running_loop().create_future()
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        loop, problem = asyncio.get_running_loop(), ""
        while self.waiting and not problem:
            batch = self.waiting[:]
            patience = loop.call_later(STUCK_AFTER_S, self._report_stuck)
            try:
                await asyncio.to_thread(self._write, batch)
            except (OSError, sqlite3.Error) as error:
                problem = f"Cannot save {self._what}: {getattr(error, 'strerror', None) or error}"
                self._retry = loop.call_later(RETRY_S, self._start)
            else:
                del self.waiting[: len(batch)]
            finally:
                patience.cancel()
        if problem and problem != self.problem:
            log.error("%s. Play goes on, and saving is tried again every %d s.", problem, RETRY_S)
        elif self.problem and not problem:
            log.info("Saving %s works again, and has caught up.", self._what)
        self.problem = problem
        self._on_attempt()

    def _report_stuck(self) -> None:
        """A dying card can hold a write for minutes, and never fail it. It cannot be given up."""
        if not self._stuck.done():
            self.problem = f"Cannot save {self._what}: the disk is stuck, or very slow"
            log.error("%s. Play goes on, and so does the write.", self.problem)
            self._stuck.set_result(None)
            self._on_attempt()
