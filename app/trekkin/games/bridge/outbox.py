"""What is waiting to be sent to panels. Only the newest value of each kind is kept."""

import asyncio
import fcntl
from itertools import islice

from trekkin.games.bridge.protocol import Frames
from trekkin.host.session import Session

_BATCH = 24
_BATCH_GAP_S = 0.001
_CHECK_EVERY_BYTES = 512
_STALLED_RETRY_S = 0.1
_SIOCOUTQNSD = 0x894B
_ZERO = bytes(4)


class Outbox:
    """A broadcast goes out in small batches, so that input is answered between them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._loop = asyncio.get_running_loop()
        self._next_batch: asyncio.TimerHandle | None = None
        self.waiting: dict[WireReadout, None] = {}

    def send_first(self, readout: object) -> None:
        readout = getattr(readout, "wire", readout)  # A phone's stands before its connection's.
        if (
            isinstance(readout, WireReadout)
            and readout in self.waiting
            and not self._session.saving
        ):
            del self.waiting[readout]
            readout.send()

    def send(self) -> None:
        if not self._next_batch:
            self._send_batch()

    def _send_batch(self) -> None:
        self._next_batch = None
        waiting = self.waiting
        if not waiting or self._session.saving:
            return
        for readout in list(islice(waiting, _BATCH)):
            del waiting[readout]
            readout.send()
        if waiting:
            self._next_batch = self._loop.call_later(_BATCH_GAP_S, self._send_batch)


class WireReadout:
    """A panel's displays, at the far end of a socket."""

    __slots__ = (
        "_display",
        "_extra",
        "_frames",
        "_integrity",
        "_outbox",
        "_progress",
        "_retry",
        "_status",
        "_transport",
        "_unchecked_bytes",
        "_waiting",
    )

    def __init__(self, transport: asyncio.Transport, outbox: Outbox, frames: Frames) -> None:
        self._transport = transport
        self._frames = frames
        self._outbox = outbox
        self._waiting = outbox.waiting
        self._status = self._display = self._progress = self._integrity = b""
        self._extra: dict[str, bytes] = {}
        self._unchecked_bytes = 0
        self._retry: asyncio.TimerHandle | None = None

    def show(self, text: str) -> None:
        self._display = self._frames.display(text)
        self._waiting[self] = None

    def flash(self, status: str) -> None:
        self._status = self._frames.status(status)
        self._waiting[self] = None

    def set_progress(self, percent: int) -> None:
        self._progress = self._frames.progress[percent]
        self._waiting[self] = None

    def set_integrity(self, percent: int) -> None:
        self._integrity = self._frames.integrity[percent]
        self._waiting[self] = None

    def keep_alive(self) -> None:
        self.add("keep-alive", self._frames.keep_alive)

    def add(self, kind: str, frame: bytes) -> None:
        """Any other message. These go first."""
        self._extra[kind] = frame
        self._waiting[self] = None

    def abandon(self) -> None:
        self._waiting.pop(self, None)
        if self._retry:
            self._retry.cancel()

    def send(self) -> None:
        if self._transport.is_closing():
            return
        if self._unchecked_bytes > _CHECK_EVERY_BYTES and self._is_stalled():
            if not self._retry:
                self._retry = asyncio.get_running_loop().call_later(
                    _STALLED_RETRY_S, self._try_again
                )
            return
        data = self._status + self._display + self._progress + self._integrity
        self._status = self._display = self._progress = self._integrity = b""
        if self._extra:
            data = b"".join(self._extra.values()) + data
            self._extra.clear()
        self._unchecked_bytes += len(data)
        self._transport.write(data)

    def _is_stalled(self) -> bool:
        """The kernel would queue minutes of stale values before it refused a write."""
        descriptor = self._transport.get_extra_info("socket").fileno()
        if descriptor < 0 or fcntl.ioctl(descriptor, _SIOCOUTQNSD, _ZERO) != _ZERO:
            return True
        self._unchecked_bytes = 0
        return False

    def _try_again(self) -> None:
        self._retry = None
        self._waiting[self] = None
        self._outbox.send()
