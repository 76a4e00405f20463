"""All five games on one kiosk: its memory at their busiest, and its CPU before and after them."""

import asyncio
import time
from functools import partial

import asteria
import phones
import psutil
import uvloop
from console import signed_in
from servers import NO_RASTER, Server, cpu_ns, our_server, status
from table import row

_SHOWN_S = 6
_QUICK_ENDS = "[bridge]\nend_wait_s = 1\ngame_over_s = 1"


async def _play_every_game(server: Server) -> None:
    """Each has the screen, and so loads its scene and sounds. Asteria is last, with a full room."""
    async with await signed_in(server) as operator:
        for game in ("bridge", "cycles", "drones", "field"):
            await operator.post("pin-game", json={"game": game})
            visitors = (server.http_port, 2, partial(phones.Socket, f"/ws/{game}"))
            await phones.connect_for(_SHOWN_S, [visitors])
        await operator.post("pin-game", json={"game": ""})
    await asteria.crowd(server, 50, _SHOWN_S)


async def _peaks_mb(server: Server, display: psutil.Process) -> tuple[float, ...]:
    playing, seen = asyncio.create_task(_play_every_game(server)), []
    while not playing.done():
        each = [process.memory_info().rss / 1e6 for process in (server.process, display)]
        seen.append((*each, sum(each)))
        await asyncio.sleep(0.05)
    await playing
    return tuple(map(max, zip(*seen, strict=True)))


def _cpu_percent(process: psutil.Process, seconds: float) -> float:
    before_ns = cpu_ns(process)
    time.sleep(seconds)
    return (cpu_ns(process) - before_ns) / 1e7 / seconds


def bench_memory() -> None:
    with our_server("-sfx", toml=_QUICK_ENDS, **NO_RASTER) as server:
        while not (pid := status(server)["display"].get("pid")):
            time.sleep(0.1)
        alone, display, both = uvloop.run(_peaks_mb(server, psutil.Process(pid)))
    row("all five played: server, most resident, MB", alone)
    row("all five played: display, most resident, MB", display)
    row("all five played: both at once, MB", both, limit=300)


def bench_idle(seconds: float) -> None:
    """The peer is the bridge alone."""
    with our_server("--headless", "--game", "bridge") as server:
        time.sleep(1)
        peer = _cpu_percent(server.process, seconds), server.process.memory_info().rss / 1e6
    with our_server("--headless", toml=_QUICK_ENDS) as server:
        time.sleep(1)
        row("every game idle: CPU, %", _cpu_percent(server.process, seconds), peer[0], 0.1)
        row("every game idle: resident, MB", server.process.memory_info().rss / 1e6, peer[1], 50)
        uvloop.run(_play_every_game(server))
        while any(game["phase"] != "attract" for game in status(server)["games"].values()):
            time.sleep(1)
        row("once everyone has left: CPU, %", _cpu_percent(server.process, seconds), peer[0], 0.1)


def bench(seconds: float) -> None:
    bench_memory()
    bench_idle(seconds)
