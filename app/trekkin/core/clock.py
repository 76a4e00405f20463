"""Game time. Rules set timers here, and whoever owns the clock moves it."""

import heapq
import math
from collections.abc import Callable
from itertools import count

_SWEEP_AT_LEAST = 256


class Timer:
    __slots__ = ("action", "arguments", "due_s")

    def __init__(
        self, due_s: float, action: Callable[..., None] | None, arguments: tuple[object, ...] = ()
    ) -> None:
        self.due_s = due_s
        self.action = action
        self.arguments = arguments

    def cancel(self) -> None:
        self.action, self.arguments = None, ()

    @property
    def pending(self) -> bool:
        return self.action is not None


NEVER = Timer(math.inf, None)


class Clock:
    def __init__(self) -> None:
        self.now_s = 0.0
        self._timers: list[tuple[float, int, Timer]] = []
        self._order = count()
        self._sweep_at = _SWEEP_AT_LEAST

    def after(self, delay_s: float, action: Callable[..., None], *arguments: object) -> Timer:
        return self.at(self.now_s + delay_s, action, *arguments)

    def at(self, due_s: float, action: Callable[..., None], *arguments: object) -> Timer:
        if len(self._timers) >= self._sweep_at:
            self._sweep()
        timer = Timer(max(due_s, self.now_s), action, arguments)
        heapq.heappush(self._timers, (timer.due_s, next(self._order), timer))
        return timer

    @property
    def next_due_s(self) -> float:
        timers = self._timers
        while timers and timers[0][2].action is None:
            heapq.heappop(timers)
        return timers[0][0] if timers else math.inf

    def advance_to(self, now_s: float) -> None:
        """Run what is due, in order. Each action sees its own due time as the present."""
        timers = self._timers
        while timers and timers[0][0] <= now_s:
            due_s, _, timer = heapq.heappop(timers)
            if action := timer.action:
                self.now_s, timer.action = due_s, None
                action(*timer.arguments)
        self.now_s = max(self.now_s, now_s)

    def _sweep(self) -> None:
        """Most timers are cancelled long before they are due, and would pile up."""
        self._timers[:] = [entry for entry in self._timers if entry[2].action]
        heapq.heapify(self._timers)
        self._sweep_at = max(_SWEEP_AT_LEAST, 2 * len(self._timers))
