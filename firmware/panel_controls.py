"""A panel's switches, buttons and dials. Each `poll` returns whether the state has changed."""

from machine import Pin
from utime import ticks_diff, ticks_ms

DEBOUNCE_MS = 20
# A quarter step for each change of the two pins, as old * 4 + new. Bounces cancel out.
_QUARTERS = (0, -1, 1, 0, 1, 0, 0, -1, -1, 0, 0, 1, 0, 1, -1, 0)
_AT_REST = 0b11


class Contact:
    def __init__(self, pin: int, actions: "dict[str, str]") -> None:
        self.id, self.actions, self.state = f"pin-{pin}", actions, ""
        self._pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        self._moved_ms: int | None = None
        self.poll()

    def poll(self) -> bool:
        """The first edge counts at once, and the bouncing after it is ignored."""
        if self._moved_ms is not None and ticks_diff(ticks_ms(), self._moved_ms) < DEBOUNCE_MS:
            return False
        before, self.state = self.state, "off" if self._pin.value() else "on"
        self._moved_ms = None if self.state == before else ticks_ms()
        return self.state != before


class Dial:
    def __init__(self, pin_a: int, pin_b: int, label: str, positions: "list[object]") -> None:
        self._positions = [str(each) for each in positions]
        self.id, self.state = f"pin-{pin_a}", self._positions[0]
        self.actions = {each: label.replace("%s", each) for each in self._positions}
        self._a, self._b = (Pin(pin, Pin.IN, Pin.PULL_UP) for pin in (pin_a, pin_b))
        self._levels, self._quarters, self._at = _AT_REST, 0, 0
        # An ESP32 sleeps 10 ms at a time, and a whole click can pass in that.
        for pin in (self._a, self._b):
            pin.irq(self._follow, Pin.IRQ_RISING | Pin.IRQ_FALLING)

    def poll(self) -> bool:
        before, self.state = self.state, self._positions[self._at]
        return self.state != before

    def _follow(self, pin: Pin) -> None:
        levels = self._a.value() << 1 | self._b.value()
        self._quarters += _QUARTERS[self._levels << 2 | levels]
        self._levels = levels
        if levels == _AT_REST and self._quarters:
            at, self._quarters = self._at + (1 if self._quarters > 0 else -1), 0
            self._at = min(max(at, 0), len(self._positions) - 1)
