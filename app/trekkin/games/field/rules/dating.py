"""When a press happened, by a node that can only count from its own power-on."""

from collections.abc import Sequence

import msgspec

REMEMBERED = 8
_DRIFT = 0.0005
"""Ten times that of a poor crystal."""


class Bearing(msgspec.Struct):
    """How one power-on of a node stood to the clock of one run of the server."""

    boot: str
    run: int
    """When that run began. The clocks of two runs need not agree."""
    powered_on: float
    taken: int

    def refine(self, now: int, uptime: int, *, afresh: bool = False) -> None:
        """A message can be slow but never early, so the quickest is the truest."""
        believed = now if afresh else self.powered_on + (now - self.taken) * _DRIFT
        self.powered_on, self.taken = min(now - uptime, believed), now


def date(bearings: Sequence[Bearing], boot: str, at: int, run: int, now: int) -> int | None:
    """None if there is no telling. What falls between two runs stays there, where all is paused."""
    latest = now
    for bearing in reversed(bearings):
        if bearing.boot == boot:
            time = int(bearing.powered_on) + at
            if time >= bearing.run:
                return min(time, latest, now if bearing.run == run else run)
            latest = bearing.run
    return None
