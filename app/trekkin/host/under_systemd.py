"""On the appliance: systemd runs the display, and the system service reports on the network."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path

import msgspec

from trekkin import systemd
from trekkin.core import appliance
from trekkin.host.big_screen import BigScreen

_ALIVE_EVERY_S = 2.0


@asynccontextmanager
async def attended(
    screen: BigScreen, on_report: Callable[[appliance.Report], None], ip: str, http_port: int
) -> AsyncIterator[None]:
    """Enter this last: it says that the server is ready."""
    loop = asyncio.get_running_loop()
    with (
        closing(await loop.create_unix_server(screen.new_link, sock=_display_socket())),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as reports,
    ):
        reports.bind(appliance.REPORT_SOCKET)
        decode = msgspec.json.Decoder(appliance.Report).decode
        loop.add_reader(reports, lambda: on_report(decode(reports.recv(65_536))))
        _publish_status_url(ip, http_port)
        systemd.notify("READY=1")
        alive = asyncio.create_task(_keep_saying_alive())
        try:
            yield
        finally:
            alive.cancel()
            loop.remove_reader(reports)


def _display_socket() -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(appliance.DISPLAY_SOCKET)
    Path(appliance.DISPLAY_SOCKET).chmod(0o660)
    return listener


def _publish_status_url(ip: str, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(ip, ip)
    host = f"[{host}]" if ":" in host else host
    Path(appliance.STATUS_URL_FILE).write_text(f"http://{host}:{port}/api/status")


async def _keep_saying_alive() -> None:
    while True:
        systemd.notify("WATCHDOG=1")
        await asyncio.sleep(_ALIVE_EVERY_S)
