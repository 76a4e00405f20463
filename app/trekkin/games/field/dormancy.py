"""When a paused game has been left, and so gives up the screen. It can still be resumed."""

import asyncio

from trekkin.games.field.hub import Hub
from trekkin.store.wall_clock import WallClock

DORMANT_AFTER_MS = 30 * 60_000
_LOOK_EVERY_S = 5.0
"""The time of day may be set at any moment, and nothing says when."""


class Dormancy:
    def __init__(self, hub: Hub, wall_clock: WallClock) -> None:
        self._hub = hub
        self._wall_clock = wall_clock
        self._next_look: asyncio.TimerHandle | None = None
        self.is_dormant = False

    def review(self) -> None:
        self.stop()
        is_paused = self._hub.play.standing.phase == "paused"
        self.is_dormant = is_paused and self._has_been_left()
        if is_paused:
            self._next_look = asyncio.get_running_loop().call_later(_LOOK_EVERY_S, self._look)

    def stop(self) -> None:
        if self._next_look:
            self._next_look.cancel()

    def _look(self) -> None:
        was_dormant = self.is_dormant
        self.review()
        if self.is_dormant != was_dormant:
            self._hub.play.review()

    def _has_been_left(self) -> bool:
        hub, game = self._hub, self._hub.play.game
        assert game
        paused = game.timeline.clock.latest.time
        if hub.time.now() - paused >= DORMANT_AFTER_MS:
            return True
        if paused >= hub.time.began:
            return False
        # It is from before start-up. A Pi with no clock can tell only by whether a point is here.
        today = self._wall_clock.now()
        if today.is_guess:
            return not any(node.heard for node in hub.inventory.nodes.values())
        paused_that_day = game.summary.started + paused - game.timeline.started
        return 1000 * today.unix_s - paused_that_day >= DORMANT_AFTER_MS
