"""Which sounds go with what the bridge is doing."""

from functools import partial

import msgspec

from trekkin.display.band import perform
from trekkin.games.bridge.rules.phase import Phase
from trekkin.games.bridge.sound import effects, music
from trekkin.games.bridge.view import BridgeView

_SCRAMBLE_FROM_MISSION = 4

_decode = msgspec.msgpack.Decoder(BridgeView).decode


class BridgeSoundtrack:
    def __init__(self) -> None:
        self.effects = effects.EFFECTS
        self.loops = {
            "klaxon": effects.klaxon,
            "drift": partial(perform, music.DRIFT),
            "cruise": partial(perform, music.CRUISE),
            "scramble": partial(perform, music.SCRAMBLE),
        }

    def playing(self, body: bytes) -> tuple[str | None, str | None]:
        view = _decode(body)
        alarm = "klaxon" if view.klaxon and view.phase is Phase.PLAYING else None
        if view.phase in (Phase.NEW_MISSION, Phase.PLAYING):
            return "scramble" if view.mission >= _SCRAMBLE_FROM_MISSION else "cruise", alarm
        return None if view.phase is Phase.GAME_OVER else "drift", alarm
