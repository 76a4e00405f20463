"""How the machine is. What it cannot tell is None."""

import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

_SYS = Path("/sys/class")


class Health(msgspec.Struct):
    temperature_c: float | None = None
    undervoltage: bool | None = None
    disk_free_mb: int | None = None


def read(data_dir: Path) -> Health:
    """Call this off the loop: a Pi asks its firmware for some of it."""
    health = Health()
    with suppress(OSError, ValueError):
        health.temperature_c = round(
            int((_SYS / "thermal/thermal_zone0/temp").read_text()) / 1e3, 1
        )
    for name in _SYS.glob("hwmon/*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                health.undervoltage = name.with_name("in0_lcrit_alarm").read_text().strip() == "1"
    with suppress(OSError):
        health.disk_free_mb = shutil.disk_usage(data_dir).free // 10**6
    return health
