"""Wires the server's parts together, runs them, and stops them cleanly."""

import asyncio
import gc
import importlib
import logging
import os.path
import resource
import signal
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from trekkin import __version__
from trekkin.core import screen
from trekkin.core.game import GameEntry
from trekkin.host.host import Host
from trekkin.host.screen_keeper import ScreenKeeper
from trekkin.host.under_systemd import attended
from trekkin.settings import schema

log = logging.getLogger(__name__)

_DESCRIPTORS_WANTED = 16_384


@dataclass(frozen=True)
class Plan:
    settings: schema.Settings
    settings_fault: str
    games: Sequence[GameEntry]
    headless: bool
    appliance: bool
    demo: bool
    verbose: bool


def data_dir(settings: schema.Settings) -> Path:
    chosen = settings.of(schema.Server).data_dir
    return Path(os.path.expanduser(chosen)) if chosen else platformdirs.user_data_path("trekkin")


async def serve(plan: Plan) -> None:
    stopping = asyncio.Event()
    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    for number in (signal.SIGTERM, signal.SIGINT, *[signal.SIGHUP] * (not under_nohup)):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    _allow_many_connections()
    server, folder = plan.settings.of(schema.Server), data_dir(plan.settings)
    host = Host(plan.settings.of(schema.Kiosk).name, folder, plan.settings_fault)

    async with AsyncExitStack() as running:
        running.push_async_callback(host.stop)
        for game in plan.games:
            await host.start(game, plan.settings.sections[game.name], server.ip, plan.demo)
        # These take longer to load than all the rest, and panels need not wait for them.
        await asyncio.to_thread(_load_slow_modules)
        from trekkin.devices.gamepads import Gamepads
        from trekkin.web.server import serving

        device = plan.settings.of(schema.Gamepad).device
        pads = Gamepads(Path(device) if device else None, host.press, lambda: host.needs_keyboard)

        async def status() -> dict[str, object]:
            return {**await host.status(), "gamepads": pads.names}

        await running.enter_async_context(serving(server.ip, server.http_port, status))
        jobs = [pads.run()]
        if plan.appliance:
            big_screen = host.add_screen(_screen_setup(plan), on_close=lambda: None)
            await running.enter_async_context(
                attended(big_screen, host.take_report, server.ip, server.http_port)
            )
        elif not plan.headless:
            jobs.append(ScreenKeeper(host.add_screen(_screen_setup(plan), stopping.set)).run())
        for job in jobs:
            running.push_async_callback(_cancel, asyncio.create_task(job))
        gc.freeze()  # Nothing loaded so far is garbage, and looking through it would delay input.
        ports = ", ".join([*host.greetings, f"web on port {server.http_port}"])
        log.info("Trekkin' %s at %s: %s. Scores are in %s", __version__, server.ip, ports, folder)
        await stopping.wait()
    log.info("Stopped.")


def _load_slow_modules() -> None:
    """On import, aiohttp would read 2 MB of CA certificates, for a client that we never use."""
    own_file = os.environ.get("SSL_CERT_FILE")
    os.environ["SSL_CERT_FILE"] = os.devnull
    try:
        importlib.import_module("trekkin.web.server")
    finally:
        del os.environ["SSL_CERT_FILE"]
        if own_file:
            os.environ["SSL_CERT_FILE"] = own_file
    importlib.import_module("trekkin.devices.gamepads")


def _screen_setup(plan: Plan) -> screen.Setup:
    display, sound = plan.settings.of(schema.Display), plan.settings.of(schema.Sound)
    return screen.Setup(
        size=schema.parse_size(display.size),
        rotation=display.rotation,
        fullscreen=display.fullscreen,
        sound=sound.enabled,
        output=sound.output,
        volume=sound.volume / 100,
        music_volume=sound.music_volume / 100,
        verbose=plan.verbose,
    )


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _DESCRIPTORS_WANTED)), hard))


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
