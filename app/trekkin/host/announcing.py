"""Keeps the mDNS beacon running, and hears from it what addresses the kiosk has."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress

from trekkin.host import children

log = logging.getLogger(__name__)

_RETRY_S = 30.0


async def announce(
    ip: str, panel_port: int, web_port: int, on_addresses: Callable[[list[str]], None]
) -> None:
    """Until cancelled."""
    while True:
        with suppress(OSError):
            arguments = (ip, str(panel_port), str(web_port))
            beacon = await children.start("trekkin.discovery.beacon", *arguments)
            assert beacon.stdin
            assert beacon.stdout
            try:
                async for line in beacon.stdout:
                    on_addresses(json.loads(line))
            finally:
                beacon.stdin.close()
        log.warning("The kiosk cannot be found by mDNS. Trying again in %d s.", _RETRY_S)
        await asyncio.sleep(_RETRY_S)
