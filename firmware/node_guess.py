"""What a node shows while the kiosk is out of reach: the rules, run on from the last `state`."""

_FULL, _LEDS = 100, 8
_RESTS_MS = 5000
_SIGNS = {"red": 1, "blu": -1}
_LIGHTS = {"red": "R", "blu": "B"}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Guess:
    """It decides nothing. The kiosk works out the truth from the presses, once it has them."""

    def __init__(self, state: "dict[str, Any]", now_ms: int) -> None:
        self._terms = state["terms"]
        self._owner, self._bomb = state["owner"] or "", state["bomb"]
        self._former_owner = self._owner or state["former_owner"] or ""
        self._held, self._balance = state["holding"] or "", state["progress"]
        self._blows_ms = now_ms + 1000 * (state["fuse_s"] or 0)
        self._moved_ms, self._balance_then = now_ms, self._balance

    def run_on(self, held: str, now_ms: int) -> "dict[str, Any]":
        """Call it often. Returns the parts of the `state` that may have changed."""
        if held != self._held:
            self._held, self._moved_ms = held, now_ms
            self._balance_then = 0 if self._bomb else self._balance
        if self._bomb:
            self._work_on_bomb(now_ms)
        elif self._terms["mode"] == "sectorControl":
            self._capture(now_ms)
        elif held:
            self._owner, self._balance = held, _FULL * _SIGNS[held]
        fuse_s = -((now_ms - self._blows_ms) // 1000) if self._bomb == "armed" else None
        owner = self._owner or None
        return {"leds": self._leds(), "owner": owner, "bomb": self._bomb, "fuse_s": fuse_s}

    def _earned(self, for_ms: int) -> int:
        return _FULL * max(0, for_ms) // int(1000 * self._terms["capture_s"])

    def _capture(self, now_ms: int) -> None:
        then, for_ms = self._balance_then, now_ms - self._moved_ms
        if self._held:
            goal, step = _FULL * _SIGNS[self._held], self._earned(for_ms)
        else:
            goal = _FULL * _SIGNS.get(self._former_owner, 0)
            step = self._earned(for_ms - _RESTS_MS)
        self._balance = then + max(-step, min(step, goal - then))
        self._owner = {_FULL: "red", -_FULL: "blu"}.get(self._balance, "")
        if self._balance * _SIGNS.get(self._former_owner, 0) <= 0 or self._owner:
            self._former_owner = self._owner

    def _work_on_bomb(self, now_ms: int) -> None:
        if self._bomb == "armed" and now_ms >= self._blows_ms:
            self._bomb = "exploded"
        its_turn = "idle" if self._held == self._terms["attackers"] else "armed"
        self._balance = 0
        if not self._held or self._bomb != its_turn:
            return
        progress = abs(self._balance_then) + self._earned(now_ms - self._moved_ms)
        if progress < _FULL:
            self._balance = progress * _SIGNS[self._held]
        else:
            self._owner, self._bomb = self._held, "armed" if its_turn == "idle" else "defused"
            self._blows_ms = now_ms + int(1000 * self._terms["fuse_s"])

    def _leds(self) -> str:
        rest = _LIGHTS.get(self._owner, ".") if self._bomb else "."
        held = _LIGHTS.get(self._held, "")
        if not self._balance:
            return ((held if self._held != self._owner else "") + rest * _LEDS)[:_LEDS]
        light = "R" if self._balance > 0 else "B"
        bar: str = (light * (1 + (_LEDS - 1) * abs(self._balance) // _FULL) + rest * _LEDS)[:_LEDS]
        return bar[:-1] + held if held and held != light else bar
