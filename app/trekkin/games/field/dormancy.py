"""When a paused game has been left, and so gives up the screen. It can still be resumed."""

from trekkin.games.field.hub import Hub
from trekkin.host.session import Session

DORMANT_AFTER_MS = 30 * 60_000


def is_dormant(hub: Hub, session: Session) -> bool:
    if not (game := hub.play.game) or hub.play.snapshot.phase != "paused":
        return False
    paused = game.timeline.clock.latest.time
    if hub.time.now() - paused >= DORMANT_AFTER_MS:
        return True
    if paused >= hub.time.began:
        return False
    # It is from before start-up. A Pi with no clock can tell only by whether a point is here.
    today = session.wall_clock.now()
    if today.is_guess:
        return not any(node.heard for node in hub.inventory.nodes.values())
    paused_that_day = game.summary.started + paused - game.timeline.started
    return 1000 * today.unix_s - paused_that_day >= DORMANT_AFTER_MS
