"""Lets connections in to the web server: counted, timed, and over TLS if they begin with it.

aiohttp neither counts connections nor times out a mute, and a listener has TLS or has not.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import cast

from trekkin.core.rate import Allowance
from trekkin.host.listening import Gate
from trekkin.host.logs import throttled_log
from trekkin.host.tasks import Tasks
from trekkin.web.guards import allowance_of

log = throttled_log(__name__)

MAX_CONNECTIONS = 1024
MAX_CONNECTIONS_PER_ADDRESS = 32
IDLE_TIMEOUT_S = 30
_LONG_JOB_S = 1800
_TLS_HANDSHAKE = b"\x16"
_REQUESTS_PER_HANDSHAKE = 10
_REFUSAL = "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\n\r\nRefused: {}.\n"


class Door:
    def __init__(
        self,
        new_handler: Callable[[], asyncio.Protocol],
        tls: ssl.SSLContext | None,
    ) -> None:
        self._new_handler = new_handler
        self._tls = tls
        self._loop = asyncio.get_running_loop()
        self._gate = Gate(MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS)
        self._tasks = Tasks()

    def open(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        self._tasks.start(self._accept(listener))

    async def close(self) -> None:
        self._tasks.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _accept(self, listener: socket.socket) -> None:
        while True:
            try:
                connection, (address, *_) = await self._loop.sock_accept(listener)
            except OSError as error:
                log.warning("Cannot accept a web client: %s", error)
                await asyncio.sleep(0.1)
                continue
            if refusal := self._gate.refusal(address):
                log.warning("Refused a web client at %s: %s", address, refusal)
                with connection, suppress(OSError):
                    connection.send(_REFUSAL.format(refusal).encode())
                    connection.recv(65_536)  # Left unread, a request would reset the answer away.
            else:
                self._gate.enter(address)
                self._tasks.start(self._attend(connection, address))

    async def _attend(self, connection: socket.socket, address: str) -> None:
        watched = _Watched(self._new_handler)
        try:
            with suppress(OSError, TimeoutError):
                async with asyncio.timeout(IDLE_TIMEOUT_S):
                    await self._connect(connection, address, watched)
                await watched.until_closed_or_silent()
        finally:
            self._gate.leave(address)
            watched.abort()
            connection.close()

    async def _connect(self, connection: socket.socket, address: str, watched: "_Watched") -> None:
        spoke, context = asyncio.Event(), None
        self._loop.add_reader(connection.fileno(), spoke.set)
        try:
            await spoke.wait()
        finally:
            self._loop.remove_reader(connection.fileno())
        if connection.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
            await asyncio.sleep(allowance_of(address).spend(monotonic(), _REQUESTS_PER_HANDSHAKE))
            context = self._tls
        own = socket.socket(fileno=connection.detach())
        await self._loop.connect_accepted_socket(lambda: watched, own, ssl=context)


def be_patient(transport: asyncio.Transport | None) -> None:
    """For a client that is waiting on us, as for a big backup."""
    if transport and isinstance(watched := transport.get_protocol(), _Watched):
        watched.patience_s = _LONG_JOB_S


def limit_bytes(transport: asyncio.Transport, per_s: int) -> None:
    if isinstance(watched := transport.get_protocol(), _Watched):
        watched.allowance = Allowance(per_s, burst=3 * per_s)


class _Watched(asyncio.Protocol):
    def __init__(self, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._new_handler = new_handler
        self._transport: asyncio.Transport | None = None
        self._closed = asyncio.Event()
        self._active_s = monotonic()
        self.patience_s = IDLE_TIMEOUT_S
        self.allowance: Allowance | None = None

    async def until_closed_or_silent(self) -> None:
        while not self._closed.is_set() and (left_s := self._silence_left_s()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(left_s):
                    await self._closed.wait()

    def _silence_left_s(self) -> float:
        return self._active_s + self.patience_s - monotonic()

    def abort(self) -> None:
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._handler = self._new_handler()
        self._handler.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._closed.set()
        if self._transport:
            self._transport = None
            self._handler.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._active_s = monotonic()
        if self.allowance and self.allowance.spend(self._active_s, len(data)):
            self.abort()
        else:
            self._handler.data_received(data)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._active_s = monotonic()
        self._handler.resume_writing()
