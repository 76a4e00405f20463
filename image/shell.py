"""Runs the build's tools, and says how far it has got."""

import subprocess
import sys
import time
from pathlib import Path

_STARTED_S = time.monotonic()


def say(step: str) -> None:
    minutes, seconds = divmod(round(time.monotonic() - _STARTED_S), 60)
    print(f"[{minutes:2}:{seconds:02}] {step}", file=sys.stderr, flush=True)


def run_aloud(*command: str | Path, cwd: Path | None = None) -> None:
    """For the long steps, whose own output is their progress."""
    if code := subprocess.call(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"{command[0]} failed with status {code}")


def run(*command: str | Path, stdin: bytes = b"", cwd: Path | None = None) -> bytes:
    result = subprocess.run(command, input=stdin, cwd=cwd, capture_output=True, check=False)
    if result.returncode:
        output = (result.stdout + result.stderr).decode(errors="replace")
        sys.exit(f"{output[-6000:]}\n{command[0]} failed with status {result.returncode}")
    return result.stdout
