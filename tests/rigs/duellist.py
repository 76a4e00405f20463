"""A client of the Light Cycles port, on a real socket."""

import socket

from rigs.live import PATIENCE_S, eventually

UP, DOWN, LEFT, RIGHT = (bytes((0, heading)) for heading in range(4))
CRASH = b"\x01"
FIRST_TICK = b"\x00\x03\x02"


class Duellist:
    def __init__(self, kiosk):
        address = (kiosk.host, kiosk.ports["cycles"])
        self.socket = socket.create_connection(address, PATIENCE_S)
        self.send = self.socket.sendall
        kiosk.panels.append(self)

    def read(self, size):
        """Fewer bytes mean that the server has closed."""
        data = b""
        try:
            while len(data) < size and (more := self.socket.recv(size - len(data))):
                data += more
        except ConnectionResetError:
            pass
        return data

    def rest(self):
        return self.read(65_536)


def pair(kiosk):
    """Both have read their seat and the first tick."""
    both = Duellist(kiosk), Duellist(kiosk)
    assert [each.read(4) for each in both] == [b"\x00" + FIRST_TICK, b"\x01" + FIRST_TICK]
    return both


def wait_for_terminals(kiosk, number):
    eventually(lambda: kiosk.status()["terminals"] == number)
