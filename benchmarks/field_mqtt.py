"""Field nodes through real Mosquitto. The peer is a bare client that echoes through it."""

import asyncio
import json
import multiprocessing
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvloop
from servers import LOOPBACK, free_port, wait_for_port

_CONNECT = b"\x10\x0c\0\x04MQTT\x04\x02\0\0\0\0"
_PUBLISH, _SUBSCRIBE, _SUBSCRIBED = 0x30, 0x82, 0x90
ECHO_TOPIC = "echo"


@contextmanager
def mosquitto() -> Iterator[int]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "mosquitto.conf")
        options = "allow_anonymous true\nset_tcp_nodelay true\nlog_dest none\n"
        config.write_text(f"listener {port} {LOOPBACK}\n{options}")
        with subprocess.Popen(["/usr/sbin/mosquitto", "-c", config]) as broker:
            try:
                wait_for_port(port)
                yield port
            finally:
                broker.terminate()


def _packet(kind: int, body: bytes) -> bytes:
    size = [len(body)] if len(body) < 128 else [len(body) & 127 | 128, len(body) >> 7]
    return bytes([kind, *size]) + body


def _text(text: str) -> bytes:
    return len(text).to_bytes(2) + text.encode()


class _Client(asyncio.Protocol):
    """By hand, so that the clients' own cost hides none of the server's."""

    def __init__(self, *topics: str) -> None:
        self._topics, self._unread = topics, b""

    def connection_made(self, transport):
        self._transport = transport
        wanted = b"".join(_text(topic) + b"\0" for topic in self._topics)
        transport.write(_CONNECT + _packet(_SUBSCRIBE, b"\0\1" + wanted))

    def data_received(self, data):
        now_s, unread = time.perf_counter(), self._unread + data
        while len(unread) > 2:
            is_long = unread[1] > 127
            end = 2 + is_long + (unread[1] & 127) + is_long * (unread[2] << 7)
            if len(unread) < end:
                break
            kind, body, unread = unread[0] & 0xF0, unread[2 + is_long : end], unread[end:]
            if kind == _SUBSCRIBED:
                self.subscribed()
            elif kind == _PUBLISH:
                start = 2 + int.from_bytes(body[:2])
                self.heard(body[2:start].decode(), body[start:], now_s)
        self._unread = unread

    def publish(self, topic: str, payload: bytes) -> float:
        packet, sent_s = _packet(_PUBLISH, _text(topic) + payload), time.perf_counter()
        self._transport.write(packet)
        return sent_s

    def subscribed(self) -> None:
        pass


class OnMqtt(_Client):
    def __init__(self, node, root: str) -> None:
        self._node, self._topic = node, f"{root}/nodes/{node.name}"
        super().__init__(f"{self._topic}/state", f"{self._topic}/down", f"{root}/server")
        node.send = self._send

    def _send(self, message: str, data: object) -> float:
        body = json.dumps({"message": message, "data": data}).encode()
        return self.publish(f"{self._topic}/up", body)

    def heard(self, topic: str, payload: bytes, now_s: float) -> None:
        if topic.endswith("/server"):
            self._node.greet()
        else:
            self._node.hear(*json.loads(payload).values(), now_s)


class _Echo(_Client):
    def subscribed(self) -> None:
        self._transport.write(_packet(_PUBLISH | 1, _text(f"{ECHO_TOPIC}/server") + b"online"))

    def heard(self, topic: str, payload: bytes, now_s: float) -> None:
        self.publish(f"{topic.removesuffix('/up')}/down", payload)


async def _echo(port: int) -> None:
    loop = asyncio.get_running_loop()
    await loop.create_connection(lambda: _Echo(f"{ECHO_TOPIC}/nodes/+/up"), LOOPBACK, port)
    await loop.create_future()


@contextmanager
def echoing_broker() -> Iterator[int]:
    with mosquitto() as port:
        echo = multiprocessing.Process(target=lambda: uvloop.run(_echo(port)))
        echo.start()
        try:
            yield port
        finally:
            echo.kill()
