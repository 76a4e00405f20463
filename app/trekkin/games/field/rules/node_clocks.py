"""When a press happened, by a node that can only count from its own power-on."""

from collections.abc import Sequence

import msgspec

REMEMBERED_OFFSETS = 8
_DRIFT = 0.0005
"""Ten times that of a poor crystal."""
_LAG_MS, _STEADY_WITHIN_MS, _STEADY_FOR_MS = 250, 50, 2000


class ClockOffset(msgspec.Struct):
    """When a node was powered on, by the clock of one run of the server."""

    boot: str
    run: int
    """When that run began. The clocks of two runs need not agree."""
    powered_on: float
    taken: int
    doubt: tuple[int, int] | None = None
    """A later `powered_on` that messages have been pointing to, and since when."""
    newest: tuple[int, int] = (0, 0)
    """The uptime of the last move that was dated, and the time that it was given."""

    def refine(self, now: int, uptime: int, *, afresh: bool = False) -> None:
        """A message can be slow but never early, so the quickest is the truest.

        Messages that were held up come all at once. If they keep coming equally late, it is the
        node's clock that has lost time, as many do while asleep.
        """
        implied, believed = now - uptime, self.powered_on + (now - self.taken) * _DRIFT
        if afresh or implied - believed < _LAG_MS:
            self.doubt = None
        elif not self.doubt or abs(implied - self.doubt[0]) > _STEADY_WITHIN_MS:
            self.doubt = implied, now
        elif now - self.doubt[1] >= _STEADY_FOR_MS:
            self.doubt, afresh = None, True
        self.powered_on, self.taken = implied if afresh else min(implied, believed), now

    def time_of(self, at: int) -> int:
        """Refining must never put a release before its press."""
        time = int(self.powered_on) + at
        if at >= self.newest[0]:
            self.newest = at, (time := max(time, self.newest[1]))
        return time


def time_of_move(
    offsets: Sequence[ClockOffset], boot: str, at: int, run: int, now: int
) -> int | None:
    """None if there is no telling. What falls between two runs stays there, where all is paused."""
    latest = now
    for offset in reversed(offsets):
        if offset.boot == boot:
            if (time := offset.time_of(at)) >= offset.run:
                return min(time, latest, now if offset.run == run else run)
            latest = offset.run
    return None
