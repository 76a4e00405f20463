"""Opening ports, and limits on who may connect to them."""

import asyncio
import errno
import os
import socket
import struct
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address

_BACKLOG = 1024


class StartError(Exception):
    """The kiosk cannot start, and the message is all that its user needs."""


async def listen(
    factory: Callable[[], asyncio.Protocol], ip: str, port: int, purpose: str, flag: str
) -> asyncio.Server:
    listener = bind(ip, port, purpose, flag)
    return await asyncio.get_running_loop().create_server(factory, sock=listener, backlog=_BACKLOG)


def bind(ip: str, port: int, purpose: str, flag: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    try:
        return socket.create_server((ip, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(
                f"port {port} ({purpose}) is already in use: "
                f"stop the program that has it, or choose another with {flag}"
            ) from None
        reason = os.strerror(error.errno) if error.errno else str(error)
        raise StartError(f"cannot listen on {ip} port {port} ({purpose}): {reason}") from None


def peer_address(transport: asyncio.BaseTransport) -> str:
    """Empty if the peer has already gone."""
    peer = transport.get_extra_info("peername")
    return str(peer[0]) if peer else ""


@lru_cache(maxsize=1024)
def is_loopback(address: str) -> bool:
    return bool(address) and ip_address(address).is_loopback


def write_at_once(transport: asyncio.WriteTransport) -> None:
    """With no buffer allowed, uvloop writes at once, and not at the end of the loop's turn."""
    transport.set_write_buffer_limits(high=0)


def answer_at_once(transport: asyncio.WriteTransport) -> None:
    """Over TCP, where the kernel too would hold a small write back."""
    transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    write_at_once(transport)


def reset(transport: asyncio.Transport) -> None:
    """A reset leaves no TIME_WAIT to shut out a peer that comes back from the same port."""
    if not transport.is_closing():
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
            )
    transport.abort()


class ConnectionLimit:
    """Counts connections, in all and by address."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self._most = most
        self._most_per_address = most_per_address
        self._open: Counter[str] = Counter()
        self._total = 0

    def refusal(self, address: str) -> str | None:
        if not address:
            return "it has already gone"
        if self._total >= self._most:
            return f"the limit of {self._most} connections is reached"
        if self._open[address] >= self._most_per_address and not is_loopback(address):
            return f"the limit of {self._most_per_address} connections from one address is reached"
        return None

    def enter(self, address: str) -> None:
        self._total += 1
        self._open[address] += 1

    def leave(self, address: str) -> None:
        self._total -= 1
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]
