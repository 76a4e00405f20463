"""As much of HTTP and WebSocket as it takes to talk to a kiosk."""

import asyncio
import binascii
import json
import os
import struct

import wifi

_LONGEST_ANSWER = 4096
_MOST_HEADERS = 40
_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_FINAL = _MASKED = 0x80

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Connection:
    """First any number of `get`s, then `upgrade`, and from then on messages."""

    def __init__(self, streams: "wifi.Streams", host: str) -> None:
        self._reader, self._writer = streams
        self._host = host
        self._writing = asyncio.Lock()

    async def get(self, path: str) -> "Any":
        return json.loads(await self._read(await self._ask(path, "", b"200")))

    async def upgrade(self, path: str) -> None:
        nonce = binascii.b2a_base64(os.urandom(16)).strip().decode()
        headers = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        await self._ask(path, f"{headers}Sec-WebSocket-Key: {nonce}\r\n", b"101")

    async def send(self, message: str, data: object) -> None:
        await self._send_frame(_TEXT, json.dumps({"message": message, "data": data}).encode())

    async def receive(self) -> "tuple[str, Any]":
        while True:
            first, size = await self._read(2)
            if size > 125:
                size = int.from_bytes(await self._read(2 if size == 126 else 8), "big")
            kind, body = first & 15, await self._read(size)
            if kind == _TEXT:
                heard = json.loads(body)
                return heard["message"], heard["data"]
            if kind == _CLOSE:
                raise EOFError
            if kind == _PING:
                await self._send_frame(_PONG, body)

    async def close(self) -> None:
        await self._writer.wait_closed()

    async def _ask(self, path: str, headers: str, status: bytes) -> int:
        """Returns the length of the answer's body."""
        await self._write(f"GET {path} HTTP/1.1\r\nHost: {self._host}\r\n{headers}\r\n".encode())
        if (await self._read(12))[9:] != status:
            raise ValueError("no field games there")
        length = 0
        for _ in range(_MOST_HEADERS):
            line = (await self._reader.readline()).lower()
            if line == b"\r\n":
                return length
            if line.startswith(b"content-length:"):
                length = int(line[15:].strip())
        raise EOFError

    async def _read(self, size: int) -> bytes:
        if size > _LONGEST_ANSWER:
            raise ValueError("the answer is too long")
        return await self._reader.readexactly(size) if size else b""

    async def _send_frame(self, kind: int, body: bytes) -> None:
        if len(body) > 125:
            head = struct.pack(">BBH", _FINAL | kind, _MASKED | 126, len(body))
        else:
            head = bytes((_FINAL | kind, _MASKED | len(body)))
        await self._write(head + bytes(4) + body)  # A mask only guards proxies from web pages.

    async def _write(self, data: bytes) -> None:
        async with self._writing:
            self._writer.write(data)
            await self._writer.drain()
