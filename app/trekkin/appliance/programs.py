"""Runs the system's own programs."""

import logging
import subprocess

from trekkin import systemd

log = logging.getLogger(__name__)

_LONGEST_S = 60


def run(*command: str, stdin: str = "") -> str | None:
    """Its output, or None if it failed. Nothing here is worth stopping for: all is tried again."""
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
