"""Field games: a press to its lights and to its acknowledgement, a reload, and a long game.

Each node presses about once a second, which is far more often than any on a real field.
"""

import asyncio
import itertools
import json
import multiprocessing
import os
import random
import re
import secrets
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

import field_mqtt
import msgspec
import uvloop
from aiohttp import web
from console import signed_in
from phones import Socket
from servers import LOOPBACK, Server, free_port, get, our_server, timed_ms, wait_for_port
from table import row

from trekkin.games.field import GAME, history
from trekkin.games.field.rules import events
from trekkin.games.field.rules.timeline import Timeline
from trekkin.store.database import Database
from trekkin.store.game_tables import GameTables

THINK_S, HOLD_S = (0.3, 1.3), 0.2
HOUR_MS, EVENTS_AN_HOUR = 3_600_000, 10_000
_POST = b"POST /api/v1/nodes/messages HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"


class Presser:
    """A node. A link gives it `send`, calls `greet` once it is open, and passes on answers."""

    def __init__(self, name: str, delays_ms: dict[str, list[float]]) -> None:
        self.name, self._delays_ms = name, delays_ms
        self.own = {"nodeID": name, "key": secrets.token_hex(16), "boot": "only"}
        self.greeted = asyncio.Event()
        self._numbers, self._born_s = itertools.count(), time.perf_counter()
        self._holding, self._awaited, self.is_playing = None, set(), False

    def greet(self) -> None:
        self.send("hello", self.own | {"uptime": self._uptime()})

    def play(self) -> None:
        self.is_playing = True
        wait_s = HOLD_S if self._holding else random.uniform(*THINK_S)
        asyncio.get_running_loop().call_later(wait_s, self._move)

    def hear(self, message: str, data, now_s: float) -> None:
        self.greeted.set()
        assert message != "rejected", data
        is_echo = message == "events"
        if is_echo or (message == "state" and data["holding"] == self._holding):
            self._note("lights", now_s)
        if (is_echo or message == "ack") and self._note("ack", now_s) and self.is_playing:
            self.play()

    def _note(self, what: str, now_s: float) -> bool:
        if is_awaited := what in self._awaited:
            self._awaited.remove(what)
            self._delays_ms[what].append(1000 * (now_s - self._sent_s))
        return is_awaited

    def _uptime(self) -> int:
        return int(1000 * (time.perf_counter() - self._born_s))

    def _move(self) -> None:
        if not self.is_playing:
            return
        button, at = self._holding or random.choice(("red", "blu")), self._uptime()
        event = "buttonRelease" if self._holding else "buttonPress"
        self._holding, self._awaited = None if self._holding else button, {"lights", "ack"}
        move = {"event": event, "button": button, "seq": next(self._numbers), "at": at}
        self._sent_s = self.send("events", self.own | {"uptime": at, "events": [move]})


class _OnWebSocket(Socket):
    def __init__(self, node: Presser) -> None:
        super().__init__("/ws/field/node")
        node.send, self.opened, self.hear = self.send, node.greet, node.hear


class _OnHttp(asyncio.Protocol):
    def __init__(self, node: Presser) -> None:
        node.send, self._node = self._send, node

    def connection_made(self, transport):
        self._transport = transport
        self._node.greet()

    def _send(self, message: str, data: object) -> float:
        body, sent_s = json.dumps({"message": message, "data": data}).encode(), time.perf_counter()
        self._transport.write(_POST % (len(body), body))
        return sent_s

    def data_received(self, data):
        now_s = time.perf_counter()
        for line in data.splitlines():
            if line.startswith(b'{"message"'):
                self._node.hear(json.loads(line)["message"], None, now_s)
            elif line.startswith((b'{"', b',"')):
                name, _, rest = line[2:].decode().partition('":')
                self._node.hear(name, json.JSONDecoder().raw_decode(rest)[0], now_s)


LINKS = {"WebSocket": _OnWebSocket, "HTTP": _OnHttp}


def _serve_echo(port: int) -> None:
    async def over_socket(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        async for message in socket:
            await socket.send_str(message.data)
        return socket

    async def over_http(request):
        return web.Response(body=await request.read())

    app = web.Application()
    app.add_routes([web.get("/{path:.*}", over_socket), web.post("/{path:.*}", over_http)])
    web.run_app(app, host=LOOPBACK, port=port, print=None, loop=uvloop.new_event_loop())


async def _connect(link, port: int, node: Presser, number: int) -> None:
    """From an address of its own, as on a field, since the web port limits the rate of each."""
    loop, own = asyncio.get_running_loop(), (f"127.0.1.{number + 1}", 0)
    await loop.create_connection(lambda: link(node), LOOPBACK, port, local_addr=own)
    await node.greeted.wait()


async def _play(server: Server, way, echo_way, size: int, seconds: float):
    """Each way is a link and a port. Both are played at once, so as to meet the same machine."""
    ours, bare, nodes = defaultdict(list), defaultdict(list), []
    async with await signed_in(server) as referee:
        for number in range(size):
            nodes += Presser(f"node-{number}", ours), Presser(f"echo-{number}", bare)
            await _connect(*way, nodes[-2], number)
            await _connect(*echo_way, nodes[-1], number)
            await referee.post("field/adopt", json={"node": nodes[-2].name})
        await referee.post("field/start", json={"mode": "sectorControl"})
    for node in nodes:
        node.play()
    await asyncio.sleep(seconds)
    return ours, bare


def report(who: str, ours: dict[str, list[float]], echo_ms: list[float], sync_ms: float) -> None:
    lights, acks, bare = (
        statistics.quantiles(each, n=100, method="inclusive")
        for each in (ours["lights"], ours["ack"], echo_ms)
    )
    row(f"{who}: press to LED p50, ms (peer: echo)", lights[49], bare[49])
    row(f"{who}: press to LED p99, ms", lights[98], bare[98], limit=5)
    row(f"{who}: press to ack p50, ms (peer: one fsync)", acks[49], sync_ms)
    row(f"{who}: press to ack p99, ms", acks[98])


def one_sync_ms() -> float:
    with tempfile.TemporaryFile(buffering=0) as file:
        return statistics.median(
            timed_ms(lambda: (file.write(b"x"), os.fsync(file.fileno()))) for _ in range(21)
        )


def bench_presses(seconds: float) -> None:
    echo = multiprocessing.Process(target=_serve_echo, args=[echo_port := free_port()])
    echo.start()
    try:
        wait_for_port(echo_port)
        for (name, link), size in itertools.product(LINKS.items(), (20, 200)):
            with our_server("--headless") as server:
                ways = (link, server.http_port), (link, echo_port)
                ours, bare = uvloop.run(_play(server, *ways, size, seconds))
            report(f"{size} nodes, {name}", ours, bare["lights"], one_sync_ms())
    finally:
        echo.kill()


def bench_mqtt(seconds: float) -> None:
    for size in (20, 200):
        with field_mqtt.echoing_broker() as port:
            toml = f"[field]\nmqtt_broker = {LOOPBACK}\nmqtt_port = {port}"
            with our_server("--headless", toml=toml) as server:
                address = get(server, "/api/v1/network/address")
                roots = f"trekkin/field/{address}", field_mqtt.ECHO_TOPIC
                ways = [(partial(field_mqtt.OnMqtt, root=root), port) for root in roots]
                ours, bare = uvloop.run(_play(server, *ways, size, seconds))
        report(f"{size} nodes, MQTT", ours, bare["lights"], one_sync_ms())


def _ten_hours(size: int, an_hour: int = EVENTS_AN_HOUR) -> list[events.Event]:
    parts = tuple(events.Part(f"node-{number}", "capturePoint") for number in range(size))
    terms = events.Terms("sectorControl", 11 * HOUR_MS, 5000, 1, 60_000, 1, "red", parts)
    game, chance, gap = [events.Start(0, terms)], random.Random(1), HOUR_MS // an_hour
    for number in range(0, 10 * an_hour, 2):
        who = chance.choice(parts).node, chance.choice(("red", "blu")), "only"
        game.append(events.ButtonPress(number * gap, events.ButtonMove(*who, number)))
        game.append(events.ButtonRelease((number + 1) * gap, events.ButtonMove(*who, number + 1)))
    return game


def _store(path: Path, game: list[events.Event]) -> None:
    def write(database: sqlite3.Connection) -> None:
        summary = msgspec.json.encode(history.Summary("game", 0, "sectorControl"))
        database.execute("INSERT INTO field_games (id, body) VALUES ('game', ?)", [summary])
        bodies = enumerate(msgspec.json.encode(event).decode() for event in game)
        insert = "INSERT INTO field_events (timeline, number, body) VALUES ('game', ?, ?)"
        database.executemany(insert, bodies)

    asyncio.run(GameTables(Database(path), GAME.name, GAME.tables, lambda: None).run(write))


def bench_history() -> None:
    """The longest game is also the newest, so it is held in memory as well as read."""

    def peak_mb(server: Server) -> float:
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    async def look_back(server: Server) -> None:
        row("200,000 events: peak resident at start, MB", peak_mb(server), limit=250)
        async with await signed_in(server) as session:
            for path in ("game", "game/timeline.csv", "game/timeline.json"):
                start_s = time.perf_counter()
                await (await session.get(f"field/games/{path}")).read()
                row(f"200,000 events: {path}, s", time.perf_counter() - start_s)
                row(f"200,000 events: peak resident after {path}, MB", peak_mb(server), limit=250)

    with tempfile.TemporaryDirectory() as folder:
        _store(Path(folder, "trekkin.db"), _ten_hours(20, an_hour=20_000))
        with our_server("--headless", "--data-dir", folder) as server:
            asyncio.run(look_back(server))


def bench_reload(game: list[events.Event], size: int) -> None:
    """The baseline only fetches the rows and parses them with the standard library."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trekkin.db")
        _store(path, game)

        def reload(database):
            played = history.read_game(database)
            assert played.timeline.snapshot(played.last_moment).elapsed > 9 * HOUR_MS

        def parse(database):
            return [
                json.loads(body) for (body,) in database.execute("SELECT body FROM field_events")
            ]

        with closing(sqlite3.connect(path)) as database:
            ours_s, bare_s = (
                statistics.median(timed_ms(job, database) for _ in range(3)) / 1000
                for job in (reload, parse)
            )
    row(f"{size} points: reload 100,000 events, s (peer: parse)", ours_s, bare_s, limit=1)


def bench_long_game(game: list[events.Event], size: int) -> None:
    """One event in twenty is a minute late. The whole field is looked at after every tenth."""
    timeline, chance, costs_us = Timeline(game[0]), random.Random(1), []
    arrivals = sorted(game[1:], key=lambda each: each.time + 60_000 * (chance.random() < 0.05))
    for first in range(0, len(arrivals), EVENTS_AN_HOUR):
        start_s, now = time.process_time(), 0
        for number, event in enumerate(arrivals[first : first + EVENTS_AN_HOUR]):
            timeline.add(event)
            timeline.point(event.params.node, now := max(now, event.time))
            if not number % 10:
                timeline.snapshot(now)
        costs_us.append(1e6 * (time.process_time() - start_s) / EVENTS_AN_HOUR)
    figure = f"{size} points: an event in hour ten, us (peer: hour one)"
    row(figure, costs_us[9], costs_us[0], limit=1.25 * costs_us[0])


def bench(seconds: float) -> None:
    bench_presses(seconds)
    bench_mqtt(seconds)
    bench_history()
    for size in (20, 200):
        game = _ten_hours(size)
        bench_reload(game, size)
        bench_long_game(game, size)
