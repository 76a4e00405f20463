"""What an open console costs the players, and how long its requests take."""

import asyncio
import multiprocessing
import random
import sqlite3
import statistics
import time
from contextlib import closing

import aiohttp
import crowd
import uvloop
from phones import BUSY_GAME
from servers import LOOPBACK, NO_RASTER, PIN, Server, our_server
from table import row

from trekkin.store.database import migrate

ROUNDS = (300, 100_000)
"""A day's, and a busy year's."""


async def signed_in(server: Server) -> aiohttp.ClientSession:
    session = aiohttp.ClientSession(
        f"https://{LOOPBACK}:{server.http_port}/api/operator/",
        connector=aiohttp.TCPConnector(ssl=False),
        raise_for_status=True,
    )
    answer = await session.post("login", json={"pin": PIN})
    session.headers["Authorization"] = f"Bearer {(await answer.json())['token']}"
    return session


async def _watch(server: Server) -> None:
    """As the page does: the live state, and a picture now and then."""
    async with await signed_in(server) as session, session.ws_connect("live") as live:
        asked_s = time.monotonic() + 3
        async for _ in live:
            if time.monotonic() > asked_s + 1.5:
                asked_s = time.monotonic()
                await (await session.get("screen.jpg")).read()


def _keep_watching(server: Server) -> None:
    asyncio.run(_watch(server))


def _reactions_ms(panels: int, seconds: float, watched: bool) -> list[float]:
    with our_server(toml=BUSY_GAME.replace("100", "100000"), **NO_RASTER) as server:
        watcher = multiprocessing.Process(target=_keep_watching, args=[server], daemon=True)
        if watched:
            watcher.start()
        time.sleep(2)
        seen = uvloop.run(crowd.play(server.host, server.port, panels, seconds))
        if watched:
            assert watcher.is_alive()
            watcher.kill()
    return statistics.quantiles(seen.reactions_ms, n=100, method="inclusive")


def _add_rounds(server: Server, number: int) -> None:
    now_s = time.time()
    with closing(sqlite3.connect(server.data / "trekkin.db")) as database, database:
        migrate(database)
        database.executemany(
            "INSERT INTO rounds"
            " (game, ended_unix_s, duration_s, play, players, level, points, ending)"
            " VALUES ('bridge', ?, 200, 1, 4, 3, ?, 'hull')",
            ((now_s - 315 * at, random.randrange(300_000)) for at in range(number)),
        )


async def _time_requests(server: Server, rounds: int) -> None:
    async with await signed_in(server) as session:
        body = b""
        for path in ("state", "plays?by=hour&zone=Europe/Paris", "plays.csv", "backup", "restore"):
            times_ms = []
            for _ in range(5):
                start_s = time.perf_counter()
                ask = session.post(path, data=body) if path == "restore" else session.get(path)
                answer = await (await ask).read()
                times_ms.append(1000 * (time.perf_counter() - start_s))
            body = answer
            row(
                f"{rounds:,} rounds: {path.partition('?')[0]}, median ms",
                statistics.median(times_ms),
            )


def bench(seconds: float) -> None:
    for panels in (64, 1000):
        alone, watched = (_reactions_ms(panels, seconds, each) for each in (False, True))
        who = f"console open, {panels} panels"
        row(f"{who}: reaction p50, ms (peer: closed)", watched[49], alone[49], 1.2 * alone[49])
        row(f"{who}: reaction p99, ms", watched[98], alone[98])
    for rounds in ROUNDS:
        with our_server("--headless") as server:
            _add_rounds(server, rounds)
            asyncio.run(_time_requests(server, rounds))
