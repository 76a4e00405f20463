"""The wired ports, through NetworkManager and BusyBox's DHCP client."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

from trekkin.appliance import profiles
from trekkin.appliance.programs import run, usable_devices

# Four questions, 2 s apart: a server may first spend 3 s making sure that an address is free.
# With `true` as its script, the client leaves the port's addresses alone.
_ASK = ("busybox", "udhcpc", "-f", "-n", "-q", "-t", "4", "-T", "2", "-s", "/bin/true", "-i")
_WATCH_CABLE_EVERY_S = 0.25
_OFFER = re.compile(r"select for \S+, server ([\d.]+)")
_NO_OFFER = "no lease"


class CableMovedError(Exception):
    """The port may now be on another network."""


class WiredPorts:
    def __init__(self) -> None:
        self._link_changes: dict[str, str] = {}

    def connections(self) -> dict[str, str]:
        """The profile in use on each port that has a link."""
        return usable_devices("ethernet")

    def other_dhcp_server(self, port: str) -> str | None:
        """Its address, or None after 8 s of silence. Raises OSError if it could not ask.

        The questions go straight onto the wire, so our own server never hears them.
        """
        with subprocess.Popen(
            [*_ASK, port], stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as client:
            try:
                while client.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        client.wait(_WATCH_CABLE_EVERY_S)
                    self._check_cable(port)
            finally:
                client.kill()
            _, said = client.communicate()
        if offer := _OFFER.search(said):
            return offer[1]
        if _NO_OFFER not in said:
            raise OSError(said.strip().rpartition("\n")[2])
        return None

    def serve(self, port: str) -> None:
        run("nmcli", "connection", "up", profiles.PANEL_LAN, "ifname", port)

    def stop_serving(self) -> None:
        """NetworkManager then takes a profile that asks for an address."""
        run("nmcli", "connection", "down", profiles.PANEL_LAN)

    def _check_cable(self, port: str) -> None:
        """NetworkManager overlooks a link that is back within 6 s, so read the kernel's count."""
        before = self._link_changes.get(port)
        self._link_changes[port] = Path("/sys/class/net", port, "carrier_changes").read_text()
        if before not in (None, self._link_changes[port]):
            raise CableMovedError
