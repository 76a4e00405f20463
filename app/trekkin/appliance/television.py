"""Notices a TV that is switched on after the Pi."""

from pathlib import Path

from trekkin.appliance.programs import run

_PORTS = Path("/sys/class/drm")


class Television:
    """Until a TV has said what it is, KMS drives it as DVI, which carries no sound."""

    def __init__(self) -> None:
        self._has_answered = _answers()

    def tend(self) -> None:
        if not self._has_answered and _answers():
            self._has_answered = True
            run("systemctl", "try-restart", "--no-block", "trekkin-display.service")


def _answers() -> bool:
    return any(path.read_bytes() for path in _PORTS.glob("card*-HDMI-*/edid"))
