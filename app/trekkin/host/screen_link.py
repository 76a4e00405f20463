"""The server's end of the socket to one display process."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable

from trekkin.child_link import ChildLink
from trekkin.core import screen
from trekkin.host.supervisor import START_WITHIN_S

VIEW_EVERY_S = 1 / 60
SILENT_FOR_S = 5.0
_CUES_HELD = 16


class ScreenLink(ChildLink):
    """Views are built only when one can be sent, so a frozen display costs nothing."""

    def __init__(
        self,
        setup: screen.Setup,
        build_view: Callable[[], screen.View | None],
        on_message: Callable[[screen.FromDisplay], None],
    ) -> None:
        super().__init__(screen.FromDisplay, self._hear, setup)
        self._build_view = build_view
        self._pass_on = on_message
        self._loop = asyncio.get_running_loop()
        self._cues: deque[str] = deque(maxlen=_CUES_HELD)
        self._requests: dict[type, screen.ToDisplay] = {}
        self._view_is_stale = True
        self._timer: asyncio.TimerHandle | None = None
        self._sent_s = 0.0
        self.heartbeat: screen.Heartbeat | None = None
        self.heartbeat_due_s = START_WITHIN_S

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # A small buffer, so that a display that was frozen does not have old views to get through.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
        super().connection_made(transport)
        self._send_soon()

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self.heartbeat = None

    def resume_writing(self) -> None:
        super().resume_writing()
        self._send_soon()

    def cue(self, name: str) -> None:
        self._cues.append(name)
        self._send_soon()

    def tell(self, request: screen.ToDisplay) -> None:
        """Sends a request. Of each kind, only the newest goes."""
        self._requests[type(request)] = request
        self._send_soon()

    def view_changed(self) -> None:
        self._view_is_stale = True
        self._send_soon()

    def _hear(self, message: screen.FromDisplay) -> None:
        self._pass_on(message)
        if isinstance(message, screen.Heartbeat):
            self.heartbeat, self.heartbeat_due_s = message, SILENT_FOR_S
        elif isinstance(message, screen.Loading):
            self.heartbeat_due_s = START_WITHIN_S

    def _send_soon(self) -> None:
        if not (self._timer or self.is_blocked):
            wait_s = self._sent_s + VIEW_EVERY_S - self._loop.time()
            self._timer = self._loop.call_later(max(0, wait_s), self._send_changes)

    def _send_changes(self) -> None:
        self._timer = None
        if not self.is_open:
            return
        messages: list[screen.ToDisplay] = []
        if self._view_is_stale and (view := self._build_view()):
            self._view_is_stale = False
            messages.append(view)
        messages += map(screen.Cue, self._cues)
        messages += self._requests.values()
        self._cues.clear()
        self._requests.clear()
        self._sent_s = self._loop.time()
        self.send(*messages)
