"""MicroPython's `machine` for a board that is not there. Pins come from stdin and go to stdout."""

import select
import sys

_levels, _handlers, _interrupted = {}, {}, []
_input = select.poll()
_input.register(sys.stdin, select.POLLIN)


def _read_levels():
    while not _interrupted and _input.poll(0):
        line = sys.stdin.readline()
        if not line:
            sys.exit()
        pin, level = map(int, line.split())
        _levels[pin] = level
        if pin in _handlers:
            _interrupted.append(pin)
            _handlers[pin]()
            _interrupted.pop()


class Pin:
    IN, OUT, PULL_UP, IRQ_RISING, IRQ_FALLING = range(5)

    def __init__(self, number, mode=None, pull=None, value=None):
        self._number, self._level, self._rests_at = number, None, int(pull == Pin.PULL_UP)
        if value is not None:
            self.value(value)

    def irq(self, handler, trigger):
        _handlers[self._number] = lambda: handler(self)

    def value(self, level=None):
        if level is None:
            _read_levels()
            return _levels.get(self._number, self._rests_at)
        if int(level) != self._level:
            self._level = int(level)
            print("pin", self._number, self._level)
        return None


class SoftI2C:
    def __init__(self, sda, scl, freq):
        pass

    def writeto(self, address, data):
        print("i2c", address, *data)


class WDT:
    def __init__(self, timeout):
        print("watchdog", timeout)

    def feed(self):
        pass


class ADC:
    def __init__(self, pin):
        pass

    def read_u16(self):
        return 38_725


def unique_id():
    return b"\xc0\xff\xee"
