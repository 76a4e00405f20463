"""Announces the kiosk by mDNS, and tells the server its addresses whenever they change.

It is a process of its own, so that a busy network never delays the game's loop. Its arguments are
its link to the server, the address to keep to, the panel port and the web port.
"""

import secrets
import select
import socket
import sys
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr
from zeroconf import Error, ServiceInfo, Zeroconf

from trekkin.child_link import pack
from trekkin.core.appliance import PROBE_ADDRESS
from trekkin.discovery import SERVICE

_LOOK_EVERY_S = 3.0
_REAL = ("wl", "en", "eth")
_VIRTUAL = (
    *("docker", "br-", "virbr", "vmnet", "vboxnet", "lxc", "lxd"),
    *("tun", "tap", "tailscale", "wg", "zt", "ppp"),
)


def main() -> None:
    link, ip, panel_port, web_port = sys.argv[1:]
    announced: list[str] | None = None
    with socket.socket(fileno=int(link)) as server, ExitStack() as announcing:
        while True:
            addresses = own_addresses() if ip_address(ip).is_unspecified else [ip]
            if addresses != announced:
                server.sendall(pack(addresses))
                announcing.close()
                with suppress(OSError, Error):  # An interface that is only half up: try again.
                    for address in addresses:
                        announcing.enter_context(_announce(address, int(panel_port), web_port))
                    announced = addresses
            if select.select([server], [], [], _LOOK_EVERY_S)[0]:
                return


def own_addresses() -> list[str]:
    """Best first: those that phones on a Wi-Fi network are likeliest to reach."""
    found = [
        (ip_address(each.ip).is_link_local, _rank(adapter.name), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and each.ip != PROBE_ADDRESS and not each.ip.startswith("127.")
    ]
    return [address for *_, address in sorted(found, key=lambda row: row[:2])]


def _rank(adapter_name: str) -> int:
    """A VPN's adapter may have any name, but it has no hardware behind it."""
    if adapter_name.startswith(_REAL) or Path("/sys/class/net", adapter_name, "device").exists():
        return 0
    return 2 if adapter_name.startswith(_VIRTUAL) else 1


def _announce(address: str, panel_port: int, web_port: str) -> Zeroconf:
    """Each network is told of the address that the kiosk has on it."""
    name = f"{socket.gethostname().partition('.')[0][:40]}-{secrets.token_hex(3)}"
    service = ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port=panel_port,
        properties={"web": web_port},
        server=f"{name}.local.",
        parsed_addresses=[address],
    )
    zeroconf = Zeroconf([address])
    zeroconf.register_service(service, cooperating_responders=True)
    return zeroconf


if __name__ == "__main__":
    with suppress(ConnectionError):
        main()
