"""`python -m trekkin.display DESCRIPTOR`, where the descriptor is a socket to the server."""

import signal
import socket
import sys

# Ctrl-C reaches the whole process group. The server stops first, and then closes our socket.
signal.signal(signal.SIGINT, signal.SIG_IGN)

from trekkin.display.libraries import prepare_environment  # noqa: E402

prepare_environment()

from trekkin.display.process import run  # noqa: E402

run(socket.socket(fileno=int(sys.argv[1])))
