"""Gets a board onto the Wi-Fi, and to the kiosk."""

import asyncio
import select
import socket

import network

_JOIN_WITHIN_S = 20
_CONNECT_WITHIN_S = 3
_TCP, _NO_DELAY = 6, getattr(socket, "TCP_NODELAY", 1)


async def connect(
    name: str, password: str, server: str, port: int
) -> "tuple[asyncio.StreamReader, asyncio.StreamWriter]":
    """Raises OSError or asyncio.TimeoutError. With no `server`, it looks in the usual places."""
    radio = network.WLAN(network.STA_IF)
    if not radio.isconnected():
        await asyncio.wait_for(_join(radio, name, password), _JOIN_WITHIN_S)
    if server:
        return await _open(server, port)
    try:
        return await _open("trekkin.local", port)
    except (OSError, asyncio.TimeoutError):
        return await _open(radio.ifconfig()[2], port)  # On its hotspot, the kiosk is the router.


async def _join(radio: "network.WLAN", name: str, password: str) -> None:
    radio.active(True)
    radio.disconnect()
    radio.config(pm=radio.PM_NONE)  # Power saving would delay each command.
    radio.connect(name, password)
    while not radio.isconnected():  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def _open(host: str, port: int) -> "tuple[asyncio.StreamReader, asyncio.StreamWriter]":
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
