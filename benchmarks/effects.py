"""From a panel's move, through the cue that it causes, to the far end of each kind of output.

The peer is a bare Python process that answers the same move with ready-made bytes on the same
route.
"""

import json
import multiprocessing
import select
import socket
import statistics
import time
from collections.abc import Callable

from field_mqtt import mosquitto
from servers import LOOPBACK, Server, our_server
from table import row

from trekkin.core.wire import FrameReader
from trekkin.effects import board_wire

NODE = ("127.55.0.1", 5568)
GAP_S = 0.25
"""Ours and the peer take turns, so each output has twice this for its pulse and its cooldown."""
GAME = """
[bridge]
min_crew = 1
start_wait_s = 0
new_mission_s = 0
rest_s = 0
mission_s = 3600
mission_commands = 99999
"""
LAMP = (
    "[[output]]\nname = Lamp\nkind = light\ncues = command-done\npulse_s = 0.05\ncooldown_s = 0.3\n"
)
MQTT_CONNECT = b"\x10\x0c\0\x04MQTT\x04\x02\0\0\0\0"
MQTT_SUBSCRIBE = b"\x82\x09\0\x01\0\x04lamp\0"
MQTT_ON = b"\x30\x08\0\x04lampON"
PIN_HIGH = board_wire.write_pin(33, True)
DMX_FULL = bytes(126) + b"\xff" + bytes(511)


def _connect(port: int, first_words: bytes = b"") -> socket.socket:
    link = socket.create_connection((LOOPBACK, port))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link.sendall(first_words)
    return link


class _Panel:
    def __init__(self, server: Server) -> None:
        self.link, self._frames = _connect(server.port), FrameReader()
        control = {"id": "dial", "state": "a", "actions": {state: state for state in "abc"}}
        self.link.sendall(self._message("announce", {"controls": [control]}))

    def next_move(self) -> bytes:
        asked = ""
        while asked not in ("a", "b", "c") or select.select([self.link], [], [], 0)[0]:
            self._frames.feed(self.link.recv(65_536))
            for message in map(json.loads, self._frames):
                asked = message["data"]["message"] if message["message"] == "set-display" else asked
        return self._message("set-state", {"id": "dial", "state": asked})

    def _message(self, name: str, data: object) -> bytes:
        body = json.dumps({"message": name, "data": data}).encode()
        return len(body).to_bytes(4) + body


def _relay(moves: socket.socket, onward: socket.socket, on: bytes) -> None:
    while moves.recv(4096):
        onward.sendall(on)


def _tcp_pair() -> tuple[socket.socket, socket.socket]:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return _connect(listener.getsockname()[1]), listener.accept()[0]


def _time_ms(near: socket.socket, move: bytes, far: socket.socket, on: bytes) -> float:
    while select.select([far], [], [], 0)[0]:
        far.recv(65_536)
    far.settimeout(5)
    start_s = time.perf_counter()
    near.sendall(move)
    while not far.recv(65_536).endswith(on):
        pass
    return 1000 * (time.perf_counter() - start_s)


def _compare(
    route: str,
    server: Server,
    seconds: float,
    far: socket.socket,
    peers: tuple[socket.socket, socket.socket],
    on: bytes,
    tend: Callable[[], None] = lambda: None,
) -> None:
    """`peers` are the peer's way onward, and the far end of that."""
    near, moves = _tcp_pair()
    peer = multiprocessing.Process(target=_relay, args=[moves, peers[0], on], daemon=True)
    peer.start()
    panel, ours_ms, peer_ms = _Panel(server), [], []
    panel.link.sendall(panel.next_move())
    time.sleep(2)
    for _ in range(max(10, round(seconds / GAP_S / 2))):
        tend()
        time.sleep(GAP_S)
        ours_ms.append(_time_ms(panel.link, move := panel.next_move(), far, on[-512:]))
        time.sleep(GAP_S)
        peer_ms.append(_time_ms(near, move, peers[1], on[-512:]))
    peer.kill()
    ours, bare = (statistics.quantiles(ms, n=10, method="inclusive") for ms in (ours_ms, peer_ms))
    row(f"move to {route}: p50, ms (peer: bare relay)", ours[4], bare[4])
    row(f"move to {route}: p90, ms", ours[8], bare[8])
    (process,) = server.process.children()
    row(f"effects process for {route}: own memory, MB", process.memory_full_info().uss / 1e6)


def _kiosk(effects: str, output: str):
    toml = f"{GAME}[effects]\n{effects}\n{LAMP}{output}"
    return our_server("--headless", "--game", "bridge", toml=toml)


def _board(seconds: float) -> None:
    answers = board_wire.encode(9) * 2 + board_wire.encode(11)
    kiosk = _kiosk("", f"board = {LOOPBACK}\npin = 33")
    with kiosk as server, _connect(server.ports["effects"]) as far:
        _compare("ESP32", server, seconds, far, _tcp_pair(), PIN_HIGH, lambda: far.sendall(answers))


def _mqtt(seconds: float) -> None:
    with mosquitto() as port:
        far = _connect(port, MQTT_CONNECT + MQTT_SUBSCRIBE)
        with _kiosk(f"mqtt_broker = {LOOPBACK}\nmqtt_port = {port}", "topic = lamp") as server:
            _compare("MQTT", server, seconds, far, (_connect(port, MQTT_CONNECT), far), MQTT_ON)


def _sacn(seconds: float) -> None:
    far, onward = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
    far.bind(NODE)
    onward.connect(NODE)
    with far, onward, _kiosk(f"sacn_to = {NODE[0]}", "universe = 1") as server:
        _compare("sACN", server, seconds, far, (onward, far), DMX_FULL)


def bench(seconds: float) -> None:
    for route in (_board, _mqtt, _sacn):
        route(seconds)
