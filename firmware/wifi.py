"""Gets a board onto the Wi-Fi, and to the kiosk."""

import asyncio
import select
import socket

import network

_JOIN_WITHIN_S = 20
_CONNECT_WITHIN_S = 3
RETRY_S = 1
_TCP, _NO_DELAY = 6, getattr(socket, "TCP_NODELAY", 1)
# Whatever answers on the port may send JSON of any shape. That must end only the link.
_NONSENSE = (ValueError, LookupError, TypeError, OverflowError, MemoryError)
# An ESP32 raises RuntimeError for any fault of its radio that it has no name for.
LINK_ERRORS = (OSError, EOFError, RuntimeError, asyncio.TimeoutError) + _NONSENSE

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def keep_trying(converse: "Callable[[], Awaitable[None]]") -> None:
    while True:
        try:
            await converse()
        except LINK_ERRORS as error:
            print("No kiosk:", repr(error))
        await asyncio.sleep(RETRY_S)


async def connect(name: str, password: str, server: str, port: int) -> "Streams":
    """Raises OSError or asyncio.TimeoutError. With no `server`, it looks in the usual places."""
    _, router = await join(name, password)
    if server:
        return await dial(server, port)
    try:
        return await dial("trekkin.local", port)
    except (OSError, asyncio.TimeoutError):
        return await dial(router, port)


async def join(name: str, password: str) -> "tuple[str, str]":
    """Returns our address and the router's. On its own hotspot, the kiosk is the router."""
    radio = network.WLAN(network.STA_IF)
    if not radio.isconnected():
        await asyncio.wait_for(_join(radio, name, password), _JOIN_WITHIN_S)
    address, _, router, _ = radio.ifconfig()
    return address, router


async def _join(radio: "network.WLAN", name: str, password: str) -> None:
    radio.active(True)
    radio.disconnect()
    radio.config(pm=radio.PM_NONE)  # Power saving would delay each command.
    radio.connect(name, password)
    while not radio.isconnected():  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def dial(host: str, port: int) -> "Streams":
    reader, writer = await asyncio.wait_for(asyncio.open_connection(host, port), _CONNECT_WITHIN_S)
    link = writer.s  # type: ignore[attr-defined]
    try:
        watch = select.poll()  # MicroPython's open_connection does not tell of a refusal.
        watch.register(link, select.POLLOUT)
        if any(event[1] & (select.POLLERR | select.POLLHUP) for event in watch.poll(0)):
            raise OSError("refused")
        link.setsockopt(_TCP, _NO_DELAY, 1)
    except OSError:
        link.close()
        raise
    return reader, writer
