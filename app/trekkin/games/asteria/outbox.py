"""What is on its way to one client. All of a tick goes in one write."""

import socket

from trekkin.host.phone import Line, write

_KERNEL_BUFFER_BYTES = 16_384
"""About a second of play, so that a stall is noticed before much stale news has been sent."""


class Outbox:
    def __init__(self, unsent: dict["Outbox", None]) -> None:
        self._unsent = unsent
        self._frames: list[bytes] = []
        self.line: Line | None = None

    def connect(self, line: Line | None) -> None:
        self.line, self._frames = line, []
        if line and not line.transport.is_closing():
            options = (socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)
            line.transport.get_extra_info("socket").setsockopt(*options)

    @property
    def is_keeping_up(self) -> bool:
        return self.line is not None and not self.line.transport.get_write_buffer_size()

    def put(self, frame: bytes) -> None:
        self._frames.append(frame)
        self._unsent[self] = None

    def offer(self, frame: bytes) -> None:
        """For what a stalled client can do without."""
        if self.is_keeping_up:
            self.put(frame)

    def flush(self, last: bytes = b"") -> int:
        """Returns how many bytes went before `last`."""
        text = b"".join(self._frames)
        self._frames.clear()
        self._unsent.pop(self, None)
        if self.line and (text or last):
            write(self.line, text + last)
        return len(text)
