"""A named pipe plays the joystick device, since tests cannot count on having uinput."""

import os
import struct

from rigs.live import eventually

BUTTON, AXIS, AT_OPENING = 1, 2, 0x80
_MOVES = {
    "confirm": (BUTTON, 0, 1),
    "select": (BUTTON, 8, 1),
    "start": (BUTTON, 9, 1),
    "left": (AXIS, 0, -32767),
    "right": (AXIS, 0, 32767),
    "up": (AXIS, 1, -32767),
    "down": (AXIS, 1, 32767),
}


class Joystick:
    def __init__(self, path):
        self.path = path
        os.mkfifo(self.path)
        self.descriptor = os.open(self.path, os.O_RDWR)

    @classmethod
    def plugged_into(cls, kiosk):
        joystick = cls(kiosk.folder / "js0")
        eventually(lambda: kiosk.status()["gamepads"] == ["js0"])
        return joystick

    def send(self, kind, number, *values):
        """In one write, so that a stalled test does not hold a button long enough to repeat."""
        events = (struct.pack("IhBB", 0, value, kind, number) for value in values)
        os.write(self.descriptor, b"".join(events))

    def tap(self, *moves):
        for move in moves:
            self.send(*_MOVES[move], 0)

    def unplug(self):
        self.path.unlink()
        os.close(self.descriptor)
