"""Notices a TV that is switched on after the Pi."""

from contextlib import suppress
from itertools import cycle
from pathlib import Path

from trekkin.appliance.programs import run

_PORTS = Path("/sys/class/drm")


class Television:
    """Until a TV has said what it is, KMS drives it as DVI, which carries no sound."""

    def __init__(self) -> None:
        self._has_answered = _answers()
        # Both keep an HDMI port on. It starts as `on-digital`, from cmdline.txt.
        self._ways_to_force = cycle(("on", "on-digital"))

    def check(self) -> None:
        if self._has_answered:
            return
        self._ask_again()
        if _answers():
            self._has_answered = True
            run("systemctl", "try-restart", "--no-block", "trekkin-display.service")

    def _ask_again(self) -> None:
        """A Pi 3 polls for a TV, but not on a port that is forced on, so `edid` stays empty.

        The kernel does read it again whenever the way in which the port is forced changes.
        """
        way = next(self._ways_to_force)
        for status in _PORTS.glob("card*-HDMI-*/status"):
            with suppress(OSError):
                if status.read_text().strip() == "connected":
                    status.write_text(way)


def _answers() -> bool:
    return any(path.read_bytes() for path in _PORTS.glob("card*-HDMI-*/edid"))
