"""Runs the system's own programs."""

import logging
import subprocess
import threading

from trekkin import systemd

log = logging.getLogger(__name__)

_LONGEST_S = 60


def run(*command: str, stdin: str = "") -> str | None:
    """Its output, or None if it failed. Nothing here is worth stopping for: all is tried again."""
    if threading.current_thread() is threading.main_thread():  # Another would hide its hanging.
        systemd.notify("WATCHDOG=1")
    try:
        result = subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_LONGEST_S,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        log.warning("%s: %s", command[0], error)
        return None
    if result.returncode:
        log.info("%s: %s", " ".join(command[:5]), result.stderr.strip()[:200])
    return None if result.returncode else result.stdout


def usable_devices(kind: str) -> dict[str, str]:
    """NetworkManager's profile, or "", for each `wifi` or `ethernet` device that it can use now."""
    devices = run("nmcli", "--terse", "--fields", "TYPE,DEVICE,STATE,CONNECTION", "device")
    rows = sorted(line.split(":", 3) for line in (devices or "").splitlines())
    return {row[1]: row[3] for row in rows if row[0] == kind and not row[2].startswith("un")}
