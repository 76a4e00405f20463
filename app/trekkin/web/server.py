"""The web port and its limits."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import cast

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from trekkin.core.rate import Allowance
from trekkin.host.listening import Gate, listen, peer_address, reset
from trekkin.host.logs import throttled_log

log = throttled_log(__name__)

MAX_CONNECTIONS = 512
MAX_CONNECTIONS_PER_ADDRESS = 32
REQUESTS_PER_S = 200
MAX_BODY_BYTES = 65_536
IDLE_TIMEOUT_S = 30
_LONGEST_DELAY_S = 1.0

Status = Callable[[], Awaitable[dict[str, object]]]


@asynccontextmanager
async def serving(ip: str, port: int, status: Status) -> AsyncIterator[None]:
    async def get_status(request: web.Request) -> web.Response:
        body = msgspec.json.encode(await status())
        return web.json_response(body=body, headers={"Cache-Control": "no-store"})

    app = web.Application(middlewares=[_limit_rate], client_max_size=MAX_BODY_BYTES)
    app.router.add_get("/api/status", get_status)
    runner = web.AppRunner(
        app, access_log=None, logger=log, keepalive_timeout=IDLE_TIMEOUT_S, shutdown_timeout=0.5
    )
    log.addFilter(_without_traceback_for_bad_requests)
    await runner.setup()
    try:
        assert runner.server
        new_handler, gate = runner.server, Gate(MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS)
        server = await listen(lambda: _Gated(gate, new_handler), ip, port, "web", "--http-port")
        try:
            yield
        finally:
            server.close()
    finally:
        await runner.cleanup()


def _without_traceback_for_bad_requests(record: logging.LogRecord) -> bool:
    if record.exc_info and isinstance(record.exc_info[1], HttpProcessingError):
        record.msg, record.args = "Bad web request: %.100r", (record.exc_info[1].message,)
        record.exc_info = None
    return True


@lru_cache(maxsize=4 * MAX_CONNECTIONS)
def _allowance(address: str | None) -> Allowance:
    return Allowance(REQUESTS_PER_S, burst=REQUESTS_PER_S)


@web.middleware
async def _limit_rate(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A client that waits for each answer is only slowed. One that does not is refused."""
    allowance = _allowance(request.remote)
    if allowance.spend(time.monotonic(), cost=0) > _LONGEST_DELAY_S:
        raise web.HTTPTooManyRequests(text=f"At most {REQUESTS_PER_S} requests a second.")
    if delay_s := allowance.spend(time.monotonic()):
        await asyncio.sleep(delay_s)
    return await handler(request)


class _Gated(asyncio.Protocol):
    """Stands before aiohttp's protocol, which neither counts connections nor times out a mute."""

    def __init__(self, gate: Gate, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._gate = gate
        self._new_handler = new_handler
        self._handler: asyncio.Protocol | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._address = peer_address(transport)
        if refusal := self._gate.refusal(self._address):
            log.warning("Refused a web client at %s: %s", self._address, refusal)
            reset(self._transport)
            return
        self._gate.enter(self._address)
        self._watch_for_silence()
        self._handler = self._new_handler()
        self._handler.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        if self._handler:
            self._silence.cancel()
            self._gate.leave(self._address)
            self._handler.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        if self._handler:
            self._silence.cancel()
            self._watch_for_silence()
            self._handler.data_received(data)

    def pause_writing(self) -> None:
        if self._handler:
            self._handler.pause_writing()

    def resume_writing(self) -> None:
        if self._handler:
            self._handler.resume_writing()

    def _watch_for_silence(self) -> None:
        loop = asyncio.get_running_loop()
        self._silence = loop.call_later(IDLE_TIMEOUT_S, self._transport.abort)
