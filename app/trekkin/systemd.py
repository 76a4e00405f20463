"""Tells systemd that a service is ready, and still alive. Outside systemd it does nothing."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def notify(state: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
            sender.sendto(state.encode(), socket.MSG_DONTWAIT, address.replace("@", "\0", 1))


@contextmanager
def watchdog_stretched_to(seconds: int) -> Iterator[None]:
    usual_us = os.environ.get("WATCHDOG_USEC", "0")
    notify(f"WATCHDOG_USEC={seconds * 1_000_000}")
    yield
    notify(f"WATCHDOG_USEC={usual_us}")
