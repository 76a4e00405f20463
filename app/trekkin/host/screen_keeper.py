"""On a desktop: starts the display process, and replaces it if it dies or hangs."""

import asyncio
import logging
import socket
import subprocess
from contextlib import suppress

from trekkin.host import children
from trekkin.host.big_screen import BigScreen

log = logging.getLogger(__name__)

START_WITHIN_S = 60.0
SILENT_FOR_S = 5.0
_RETRY_S = (0.2, 1.0, 2.0, 5.0, 15.0, 60.0)
_HEALTHY_AFTER_S = 10.0
_STOP_WITHIN_S = 1.5


class ScreenKeeper:
    def __init__(self, screen: BigScreen) -> None:
        self._screen = screen
        self._loop = asyncio.get_running_loop()
        self._process: asyncio.subprocess.Process | None = None
        self._watchdog: asyncio.TimerHandle | None = None
        screen.on_heartbeat = lambda: self._expect_heartbeat(SILENT_FOR_S)
        screen.on_loading = lambda: self._expect_heartbeat(START_WITHIN_S)

    async def run(self) -> None:
        """Until cancelled."""
        failures = 0
        while True:
            started_s = self._loop.time()
            try:
                outcome = await self._run_once()
            except OSError as error:
                outcome = f"could not be started ({error})"
            failures = 0 if self._loop.time() - started_s > _HEALTHY_AFTER_S else failures + 1
            delay_s = _RETRY_S[min(failures, len(_RETRY_S) - 1)]
            log.warning("The display %s. Play goes on; restarting it in %g s.", outcome, delay_s)
            await asyncio.sleep(delay_s)

    async def _run_once(self) -> str:
        ours, theirs = socket.socketpair()
        _, link = await self._loop.create_unix_connection(self._screen.new_link, sock=ours)
        try:
            with theirs:
                self._process = await asyncio.create_subprocess_exec(
                    *children.command("trekkin.display", str(theirs.fileno())),
                    pass_fds=[theirs.fileno()],
                    stdout=subprocess.DEVNULL,
                )
            self._expect_heartbeat(START_WITHIN_S)
            code = await self._process.wait()
            return f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
        finally:
            link.close()
            await self._end_process()

    async def _end_process(self) -> None:
        """It leaves by itself when its socket closes, unless it has hung."""
        process, self._process = self._process, None
        if self._watchdog:
            self._watchdog.cancel()
        if process and process.returncode is None:
            try:
                await asyncio.wait_for(process.wait(), _STOP_WITHIN_S)
            except TimeoutError:
                _kill(process)
                await process.wait()

    def _expect_heartbeat(self, within_s: float) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        self._watchdog = self._loop.call_later(within_s, self._on_hang, within_s)

    def _on_hang(self, silent_s: float) -> None:
        if self._process:
            log.warning("The display has been silent for %g s.", silent_s)
            _kill(self._process)


def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
