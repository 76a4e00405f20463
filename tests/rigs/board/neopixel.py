"""MicroPython's `neopixel`. Each write goes to stdout."""


class NeoPixel:
    def __init__(self, pin, count):
        self._colours = [(0, 0, 0)] * count

    def __setitem__(self, at, colour):
        self._colours[at] = colour

    def write(self):
        print("pixels", *("".join("01"[level > 0] for level in each) for each in self._colours))
