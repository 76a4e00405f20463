"""Keeps a display process running: starts it, and replaces it if it dies or hangs."""

import asyncio
import logging
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from trekkin.core import screen
from trekkin.core.input import Press
from trekkin.host.screen_link import ScreenLink

log = logging.getLogger(__name__)

START_WITHIN_S = 60.0
SILENT_FOR_S = 5.0
_RETRY_S = (0.2, 1.0, 2.0, 5.0, 15.0, 60.0)
_HEALTHY_AFTER_S = 10.0
_STOP_WITHIN_S = 1.5


class ScreenKeeper:
    def __init__(
        self,
        setup: screen.Setup,
        build_view: Callable[[], screen.View | None],
        on_press: Callable[[Press], None],
        on_close: Callable[[], None],
    ) -> None:
        self._setup = setup
        self._build_view = build_view
        self._on_press = on_press
        self._on_close = on_close
        self._loop = asyncio.get_running_loop()
        self._process: asyncio.subprocess.Process | None = None
        self._watchdog: asyncio.TimerHandle | None = None
        self.link: ScreenLink | None = None
        self.heartbeat: screen.Heartbeat | None = None
        self.restarts = 0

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
            self.restarts += 1

    def status(self) -> dict[str, object]:
        beat = self.heartbeat or screen.Heartbeat()
        state = "starting" if not self.heartbeat else "no-screen" if beat.no_screen else "drawing"
        return {
            "state": state,
            "pid": self._process and self._process.pid,
            "restarts": self.restarts,
            "screen": beat.screen,
            "renderer": beat.renderer,
            "frames": beat.frames,
            "fps": beat.fps,
            "detail": beat.detail,
            "sound": beat.sound,
        }

    async def _run_once(self) -> str:
        ours, theirs = socket.socketpair()
        # A small buffer, so that a display that thaws is not told a long stale story.
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
        transport, self.link = await self._loop.create_unix_connection(
            lambda: ScreenLink(self._setup, self._build_view, self._on_message), sock=ours
        )
        try:
            with theirs:
                self._process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "trekkin.display", str(theirs.fileno())),
                    pass_fds=[theirs.fileno()],
                    stdout=subprocess.DEVNULL,
                )
            self._expect_heartbeat(START_WITHIN_S)
            code = await self._process.wait()
            return f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
        finally:
            transport.abort()
            await self._end_process()

    async def _end_process(self) -> None:
        """It leaves by itself when its socket closes, unless it has hung."""
        process = self._process
        if self._watchdog:
            self._watchdog.cancel()
        self._process = self.link = self.heartbeat = None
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

    def _on_message(self, message: screen.FromDisplay) -> None:
        match message:
            case screen.Key(press):
                self._on_press(press)
            case screen.Closed():
                log.info("The window was closed.")
                self._on_close()
            case screen.Heartbeat():
                self._announce(message)
                self.heartbeat = message
                self._expect_heartbeat(SILENT_FOR_S)

    def _announce(self, beat: screen.Heartbeat) -> None:
        before = self.heartbeat or screen.Heartbeat()
        if beat.no_screen and not before.no_screen:
            log.warning("No screen (%s). Play goes on without one.", beat.no_screen)
        if beat.renderer and beat.renderer != before.renderer:
            log.info("The big screen is drawn by %s.", beat.renderer)


def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
