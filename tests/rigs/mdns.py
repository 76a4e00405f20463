"""The kiosk's own mDNS responder, which the kiosk does not start on loopback."""

import socket
import subprocess
import sys
from contextlib import contextmanager

from trekkin.child_link import pack


@contextmanager
def mdns_responder(kiosk):
    ours, theirs = socket.socketpair()
    arguments = map(str, (theirs.fileno(), "127.0.0.1", kiosk.port, kiosk.http_port))
    command = [sys.executable, "-m", "trekkin.discovery.responder", *arguments]
    with subprocess.Popen(command, pass_fds=[theirs.fileno()]) as process, ours:
        theirs.close()
        assert ours.recv(100) == pack(["127.0.0.1"])
        yield
    assert process.returncode == 0
