"""MicroPython's `network`, for a radio that joins at once, and is unheard while pin 100 is high."""

import asyncio

from machine import Pin

STA_IF = 0
_write = asyncio.StreamWriter.write


def _write_if_in_range(stream, data):
    if not Pin(100).value():
        _write(stream, data)


asyncio.StreamWriter.write = _write_if_in_range


class WLAN:
    PM_NONE, PM_POWERSAVE = "awake", "dozing"
    _joined = False

    def __init__(self, interface):
        pass

    def active(self, on):
        pass

    def config(self, pm):
        print("radio", pm)

    def status(self, what):
        return {"rssi": -61}[what]

    def disconnect(self):
        WLAN._joined = False

    def connect(self, name, password):
        print("joined", name)
        WLAN._joined = True

    def isconnected(self):
        return WLAN._joined

    def ifconfig(self):
        return "127.0.0.2", "255.0.0.0", "127.0.0.1", "127.0.0.1"
