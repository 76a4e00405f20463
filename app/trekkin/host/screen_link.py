"""The server's end of the socket to one display process."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from typing import cast

import msgspec

from trekkin.core import screen
from trekkin.core.wire import FrameReader

VIEW_EVERY_S = 1 / 60
_CUES_HELD = 16

_decode = msgspec.msgpack.Decoder(screen.FromDisplay).decode


class ScreenLink(asyncio.Protocol):
    """Views are built only when one can be sent, so a frozen display costs nothing."""

    def __init__(
        self,
        setup: screen.Setup,
        build_view: Callable[[], screen.View | None],
        on_message: Callable[[screen.FromDisplay], None],
    ) -> None:
        self._setup = setup
        self._build_view = build_view
        self._on_message = on_message
        self._loop = asyncio.get_running_loop()
        self._frames = FrameReader()
        self._transport: asyncio.Transport | None = None
        self._cues: deque[str] = deque(maxlen=_CUES_HELD)
        self._requests: dict[type, screen.ToDisplay] = {}
        self._view_is_stale = True
        self._blocked = False
        self._timer: asyncio.TimerHandle | None = None
        self._sent_s = 0.0
        self.heartbeat: screen.Heartbeat | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # A small buffer, so that a display that thaws is not told a long stale story.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
        self._transport.set_write_buffer_limits(high=0)
        self._transport.write(screen.pack(self._setup))
        self._send_soon()

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = self.heartbeat = None

    def close(self) -> None:
        if self._transport:
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._frames.feed(data)
        for body in self._frames:
            message = _decode(body)
            self._on_message(message)
            if isinstance(message, screen.Heartbeat):
                self.heartbeat = message

    def pause_writing(self) -> None:
        self._blocked = True

    def resume_writing(self) -> None:
        self._blocked = False
        self._send_soon()

    def cue(self, name: str) -> None:
        self._cues.append(name)
        self._send_soon()

    def tell(self, request: screen.ToDisplay) -> None:
        """Of each kind, the newest wins."""
        self._requests[type(request)] = request
        self._send_soon()

    def view_changed(self) -> None:
        self._view_is_stale = True
        self._send_soon()

    def _send_soon(self) -> None:
        if not (self._timer or self._blocked):
            wait_s = self._sent_s + VIEW_EVERY_S - self._loop.time()
            self._timer = self._loop.call_later(max(0, wait_s), self._send)

    def _send(self) -> None:
        self._timer = None
        if not self._transport or self._transport.is_closing():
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
        self._transport.write(b"".join(map(screen.pack, messages)))
