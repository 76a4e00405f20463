"""Starts our own modules as processes, for work that the server should not carry."""

import asyncio
import os
import subprocess
import sys

_NICENESS = 10


def command(module: str, *arguments: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", module, *arguments


def environment() -> dict[str, str]:
    """On the appliance, only the launcher knows where the release is."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}


async def start(module: str, *arguments: str) -> asyncio.subprocess.Process:
    """Its standard input closes when the server goes, however it goes."""
    return await asyncio.create_subprocess_exec(
        *("nice", f"-n{_NICENESS}", *command(module, *arguments)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment(),
        start_new_session=True,
    )
