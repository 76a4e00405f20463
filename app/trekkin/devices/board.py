"""Which Raspberry Pi this is, from its device tree."""

from contextlib import suppress
from pathlib import Path

_COMPATIBLE = Path("/sys/firmware/devicetree/base/compatible")
_MAKER = "raspberrypi,"


def model() -> str:
    """Such as `3-model-b-plus` or `5-model-b`. It is empty on any other machine."""
    with suppress(OSError):
        name = _COMPATIBLE.read_text().partition("\0")[0]
        if name.startswith(_MAKER):
            return name.removeprefix(_MAKER)
    return ""
