"""Asks the local network where a kiosk is."""

import asyncio
import errno
from collections.abc import Sequence

from zeroconf import DNSQuestionType, InterfaceChoice, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from trekkin.discovery import SERVICE

# A firewall, or Avahi on the same port, would swallow an answer sent to us alone.
_TO_EVERYONE = DNSQuestionType.QM
_RESOLVE_MS = 1500


async def find(within_s: float, interfaces: Sequence[str] = ()) -> tuple[str, int]:
    """The address and panel port of the first that answers. Raises TimeoutError if none does."""
    names: asyncio.Queue[str] = asyncio.Queue()

    def notice(name: str, state_change: ServiceStateChange, **rest: object) -> None:
        if state_change is ServiceStateChange.Added:
            names.put_nowait(name)

    try:
        network = AsyncZeroconf(interfaces or InterfaceChoice.All)
    except RuntimeError:
        raise OSError(errno.ENETDOWN, "no network") from None
    async with (
        network,
        asyncio.timeout(within_s),
        AsyncServiceBrowser(network.zeroconf, SERVICE, [notice], question_type=_TO_EVERYONE),
    ):
        while True:
            service = AsyncServiceInfo(SERVICE, await names.get())
            if await service.async_request(network.zeroconf, _RESOLVE_MS, _TO_EVERYONE):
                return service.parsed_addresses()[0], service.port or 0
