"""How much of a game had been played at any moment."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from trekkin.games.field.rules.events import ClockEvent, End, Pause, Resume, Stop, Verdict
from trekkin.games.field.rules.view import PausedBy, Phase


class Stretch(NamedTuple):
    """From `time` until the next one."""

    time: int
    elapsed: int
    phase: Phase
    paused_by: PausedBy | None = None
    verdict: Verdict | None = None

    def elapsed_at(self, time: int) -> int:
        return self.elapsed + (time - self.time if self.phase == "running" else 0)


class GameClock:
    def __init__(self, started: int, events_in_order: Iterable[ClockEvent]) -> None:
        self._stretches = [Stretch(started, 0, "running")]
        for event in events_in_order:
            if following := _after(self._stretches[-1], event):
                self._stretches.append(following)
        self._times = [stretch.time for stretch in self._stretches]

    def at(self, time: int) -> Stretch:
        return self._stretches[bisect_right(self._times, time, lo=1) - 1]

    def time_of(self, elapsed: int) -> int:
        """The first moment at which so much had been played."""
        following = bisect_left(self._stretches, elapsed, lo=1, key=lambda each: each.elapsed)
        stretch = self._stretches[following - 1]
        return stretch.time + elapsed - stretch.elapsed

    @property
    def latest(self) -> Stretch:
        return self._stretches[-1]

    @property
    def ended(self) -> int | None:
        return next((each.time for each in self._stretches if each.phase == "over"), None)


def _after(stretch: Stretch, event: ClockEvent) -> Stretch | None:
    elapsed = stretch.elapsed_at(event.time)
    match event, stretch.phase:
        case Pause(params=cause), "running":
            return Stretch(event.time, elapsed, "paused", cause.by)
        case Resume(), "paused":
            return Stretch(event.time, elapsed, "running")
        case End(params=verdict), "running" | "paused":
            return Stretch(event.time, elapsed, "over", verdict=verdict)
        case Stop(), _:
            return Stretch(event.time, elapsed, "stopped")
    return None
