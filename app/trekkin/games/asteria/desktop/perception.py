"""The entities that this cockpit has been told of, all kept as they were at the latest frame."""

import math
from collections.abc import Sequence

import numpy as np

from trekkin.games.asteria.rules import space
from trekkin.games.asteria.rules.catalogue import Sound
from trekkin.games.asteria.rules.record import FRAME_HEADER, RECORD, UNITS
from trekkin.games.asteria.scene.poses import foreseen

_EARSHOT_M = 260.0
_LASTING_SOUNDS = {Sound.NONE, Sound.ENGINE, Sound.HUM}
_DRIFT_S = 0.0005
"""For each frame: more than two clocks can part in that time."""
_A_PAUSE_S = 0.5


class Perception:
    def __init__(self) -> None:
        self.records = np.zeros(0, RECORD)
        self.names: dict[int, str] = {}
        self.at_s = 0.0
        """On our own clock."""
        self._server_s = 0.0
        self._ahead_s = -math.inf

    def update(self, frame: bytes, now_s: float, listener: int) -> set[int]:
        """Returns the sounds that have just begun near the `listener`."""
        told = np.frombuffer(frame, RECORD, offset=FRAME_HEADER.size)
        _, server_s = FRAME_HEADER.unpack_from(frame)
        known = self.records
        is_new = ~np.isin(told["id"], known["id"])
        kept = known.compress(~np.isin(known["id"], told["id"]))
        kept["location"], headings = foreseen(kept, server_s - self._server_s)
        kept["heading"] = np.rint(headings / UNITS["heading"])
        self.records, self._server_s = np.concatenate([kept, told]), server_s

        # A frame that was held up seems older than it is. The quickest tells the truth.
        ahead_s = server_s - now_s
        has_paused = self._ahead_s - ahead_s > _A_PAUSE_S
        self._ahead_s = ahead_s if has_paused else max(ahead_s, self._ahead_s - _DRIFT_S)
        self.at_s = server_s - self._ahead_s

        ears = self.records["location"][self.records["id"] == listener]
        new = told.compress(is_new)
        is_heard = (space.length(new["location"][:, None] - ears) < _EARSHOT_M).any(axis=1)
        return set(new["sound"][is_heard].tolist()) - _LASTING_SOUNDS

    def lose(self, ids: Sequence[int]) -> None:
        self.records = self.records.compress(~np.isin(self.records["id"], ids))
        for entity in ids:
            self.names.pop(entity, None)
