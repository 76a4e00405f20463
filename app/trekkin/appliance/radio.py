"""The Wi-Fi radio, through NetworkManager and iw."""

import re
from pathlib import Path

from trekkin.appliance import profiles
from trekkin.appliance.programs import run, usable_devices
from trekkin.devices import board

_LARGER_FIRMWARE = Path("/usr/lib/firmware/cypress/cyfmac43455-sdio.bin")
_LARGER_MODELS = re.compile(r"3-model-[ab]-plus|4-(model-b|compute-module)|5.*")
"""Those with a CYW43455. Its SDIO id cannot tell: on a Pi it may give the 43430's."""
_INTERFACES = Path("/sys/class/net")
_USUAL_CAPACITY, _LARGER_CAPACITY = 8, 19


class Radio:
    def __init__(self) -> None:
        self._device = ""

    def connection(self) -> str | None:
        """The profile that it is using: empty for none, and None if there is no radio to use."""
        usable = usable_devices("wifi")
        if not usable:
            return None
        self._device = next((device for device, name in usable.items() if name), next(iter(usable)))
        return usable[self._device]

    def has_other_profiles(self) -> bool:
        """Those of a stock system's owner, who may be logged in over one."""
        rows = (run("nmcli", "--terse", "--fields", "TYPE,NAME", "connection") or "").splitlines()
        names = {row.partition(":")[2] for row in rows if row.startswith("802-11-wireless:")}
        return bool(names - {profiles.VENUE, profiles.HOTSPOT})

    def start(self, profile: str) -> bool:
        command = ("nmcli", "--wait", "45", "connection", "up", profile, "ifname", self._device)
        return run(*command) is not None

    def sees(self, ssid: str) -> bool | None:
        """Looks without closing the hotspot. None if this radio cannot."""
        found = run("iw", "dev", self._device, "scan", "ap-force", "ssid", ssid)
        if found is None:
            return None
        names = re.findall(r"^\tSSID: (.*)$", found, re.MULTILINE)
        # iw writes a backslash, an outer space and anything not ASCII as \xNN.
        return ssid.encode() in {
            name.encode().decode("unicode_escape").encode("latin-1") for name in names
        }

    def guests(self) -> int:
        stations = run("iw", "dev", self._device, "station", "dump") or ""
        return len(re.findall(r"^Station ", stations, re.MULTILINE))

    def capacity(self) -> int:
        is_on_board = (_INTERFACES / self._device / "device/subsystem").resolve().name == "sdio"
        has_the_chip = is_on_board and _LARGER_MODELS.fullmatch(board.model())
        holds_more = has_the_chip and "minimal" in _LARGER_FIRMWARE.resolve().name
        return _LARGER_CAPACITY if holds_more else _USUAL_CAPACITY
