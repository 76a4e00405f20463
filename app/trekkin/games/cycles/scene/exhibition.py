"""Bots that ride behind the title, by the real rules."""

from random import Random

from trekkin.games.cycles.rules import pilot
from trekkin.games.cycles.rules.grid import Grid
from trekkin.games.cycles.rules.view import GridView, Trail

STEP_S = 0.1
_MOST_STEPS = 240


class Exhibition:
    def __init__(self, riders: int, head_start: int, now_s: float) -> None:
        self._random = Random(riders + int(now_s))
        self._grid = Grid.for_a_race(riders)
        self._crashed_s: list[float | None] = [None] * riders
        self._steps = 0
        for step in range(head_start, 0, -1):
            self._step(now_s - step * STEP_S)
        self.view = self._view(now_s)

    @property
    def is_over(self) -> bool:
        return self._steps > _MOST_STEPS or self._crashed_s.count(None) < 2

    def advance(self, now_s: float) -> None:
        """At most a step, however long the screen has been away."""
        late_s = now_s - self.view.stepped_s - STEP_S
        if late_s >= 0:
            self._step(now_s)
            self.view = self._view(now_s - late_s % STEP_S)

    def _step(self, now_s: float) -> None:
        grid, self._steps = self._grid, self._steps + 1
        headings = [
            pilot.steer(grid, rider, "normal", self._random) if rider.alive else None
            for rider in grid.riders
        ]
        for rider in grid.step(headings):
            self._crashed_s[grid.riders.index(rider)] = now_s

    def _view(self, stepped_s: float) -> GridView:
        trails = [
            Trail(seat, rider.corners, rider.cell, rider.heading, self._crashed_s[seat])
            for seat, rider in enumerate(self._grid.riders)
        ]
        return GridView(self._grid.width, self._grid.height, trails, stepped_s, STEP_S)
