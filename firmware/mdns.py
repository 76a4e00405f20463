"""Asks the local network for every kiosk. Unlike looking up a name, this never blocks."""

import asyncio
import socket

_QUESTION = b"\0\1\0\0\0\1\0\0\0\0\0\0\x08_trekkin\x04_tcp\x05local\0\0\x0c\0\1"
_ADDRESS, _TEXT = 1, 16
_LISTEN_STEPS, _STEP_S = 12, 0.05
_MOST_KIOSKS = 8


async def kiosks(own_address: str) -> "list[tuple[str, int]]":
    """Each one's address and web port. A question from any port but 5353 is answered to it."""
    found: list[tuple[str, int]] = []
    asker = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        asker.bind(socket.getaddrinfo(own_address, 0)[0][-1])
        asker.setblocking(False)
        asker.sendto(_QUESTION, socket.getaddrinfo("224.0.0.251", 5353)[0][-1])
        for _ in range(_LISTEN_STEPS):
            try:
                kiosk = read_answer(asker.recv(1500))
            except OSError:
                await asyncio.sleep(_STEP_S)
                continue
            if kiosk and kiosk not in found:
                found.append(kiosk)
    finally:
        asker.close()
    return found[:_MOST_KIOSKS]


def read_answer(packet: bytes) -> "tuple[str, int] | None":
    address, port, at = "", 0, 12
    try:
        for _ in range(_number(packet, 4)):
            at = _past_name(packet, at) + 4
        for _ in range(sum(_number(packet, count) for count in (6, 8, 10))):
            at = _past_name(packet, at) + 10
            kind, size = _number(packet, at - 10), _number(packet, at - 2)
            data, at = packet[at : at + size], at + size
            if kind == _ADDRESS and len(data) == 4:
                address = ".".join(str(byte) for byte in data)
            elif kind == _TEXT and (start := data.find(b"web=")) > 0:
                port = int(data[start + 4 : start + data[start - 1]])
    except (IndexError, ValueError):
        return None
    return (address, port) if address and 0 < port < 65_536 else None


def _number(packet: bytes, at: int) -> int:
    return packet[at] << 8 | packet[at + 1]


def _past_name(packet: bytes, at: int) -> int:
    while 0 < packet[at] < 0xC0:
        at += packet[at] + 1
    return at + (2 if packet[at] else 1)
