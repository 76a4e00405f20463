"""How to run one of our own modules as a process."""

import os
import sys


def command(module: str, *arguments: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", module, *arguments


def environment() -> dict[str, str]:
    """On the appliance, only the launcher knows where the release is."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
