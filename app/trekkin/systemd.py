"""Tells systemd that a service is ready, and still alive. Outside systemd it does nothing."""

import os
import socket
from contextlib import suppress


def notify(state: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
            sender.sendto(state.encode(), socket.MSG_DONTWAIT, address.replace("@", "\0", 1))
