"""What a phone is told beyond what any panel is. `types.js` has the shapes."""

import msgspec

from trekkin.core.gadgets import Gadget
from trekkin.games.bridge.robots import Robots
from trekkin.games.bridge.rules.bridge import Bridge
from trekkin.games.bridge.rules.panel import Panel
from trekkin.games.bridge.rules.phase import Phase

_WITH_COUNTDOWN = (Phase.START_WAIT, Phase.END_WAIT, Phase.GAME_OVER)


def controls(panel: Panel, gadgets: list[Gadget]) -> dict[str, object]:
    """In the shape of an `announce`."""
    return {
        "controls": [
            {
                **msgspec.structs.asdict(gadget.spec),
                "state": panel.controls[gadget.spec.id].state,
                "type": gadget.kind,
                "name": gadget.name,
            }
            for gadget in gadgets
        ]
    }


def scene(robots: Robots, panel: Panel) -> dict[str, object]:
    bridge, venue = robots.bridge, robots.venue
    voyage, timer = bridge.voyage, bridge.phase_timer
    counts_down = bridge.phase in _WITH_COUNTDOWN and timer.pending
    return {
        "phase": bridge.phase,
        "paused": venue.paused,
        "number": panel.number,
        "on_duty": panel in bridge.roster.crew,
        "ship": voyage.ship,
        "mission": voyage.mission,
        "score": voyage.points,
        "hull": voyage.hull,
        "full_hull": bridge.settings.hull,
        "warning": bridge.phase.under_way and voyage.hull <= bridge.settings.hull_warning,
        "crew_needed": max(0, bridge.settings.min_crew - len(bridge.roster.crew)),
        "can_add_robot": robots.can_add,
        "left_s": round(timer.due_s - venue.clock.now_s) if counts_down else None,
        "initials": _initials(bridge, panel),
    }


def _initials(bridge: Bridge, panel: Panel) -> dict[str, object] | None:
    """Only for the crew, and only once they have had a moment to stop tapping."""
    signing = bridge.initials
    if not signing or signing.is_guarded or not bridge.is_aboard(panel):
        return None
    entry = signing.drafts.get(panel, signing.shown)
    return {
        "text": entry.text,
        "cursor": entry.cursor,
        "refused": entry.refused,
        "place": bridge.place,
        "yours": panel in signing.drafts,
    }
