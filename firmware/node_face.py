"""A node's eight LEDs and its buzzer."""

import node_config as config
from machine import Pin
from neopixel import NeoPixel
from node_guess import Guess

_COLOURS = {
    ".": (0, 0, 0),
    "R": (255, 0, 0),
    "B": (0, 40, 255),
    "W": (255, 255, 255),
    "A": (255, 100, 0),
    "G": (0, 255, 0),
}
_DARK = "........"
_CHIRP_MS, _NEWS_MS, _BLAST_MS = 40, 500, 2500
_RESULT_SHOWN_MS = 20_000
_GUESS_AFTER_MS = 1500
_WINK_EVERY_MS, _WINK_MS = 4000, 120

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Face:
    def __init__(self) -> None:
        self._leds = NeoPixel(Pin(config.LEDS), len(_DARK))
        self._buzzer = Pin(config.BUZZER, Pin.OUT, value=0)
        self._state: dict[str, Any] = {}
        self._shown = ""
        self._quiet_from_ms = self._dark_from_ms = self._heard_ms = 0
        self._guess: Guess | None = None

    def take(self, state: "dict[str, Any]", now_ms: int) -> None:
        leds = state["leds"]
        if not isinstance(leds, str) or len(leds) != len(_DARK) or set(leds) - set(_COLOURS):
            raise ValueError("no such lights")
        is_in_play = state.get("terms") and state["phase"] == "running"
        self._guess, self._heard_ms = Guess(state, now_ms) if is_in_play else None, now_ms
        self._follow(state, now_ms)

    def _follow(self, state: "dict[str, Any]", now_ms: int) -> None:
        before, self._state = self._state, state
        changed = [key for key in before if before[key] != state.get(key)]
        if "phase" in changed:
            self._dark_from_ms = now_ms + _RESULT_SHOWN_MS
        if "bomb" in changed and state.get("bomb") == "exploded":
            self._sound(_BLAST_MS, now_ms)
        elif any(key in changed for key in ("status", "phase", "owner", "bomb")):
            self._sound(_NEWS_MS, now_ms)
        elif "fuse_s" in changed:
            self.chirp(now_ms)

    def chirp(self, now_ms: int) -> None:
        self._sound(_CHIRP_MS, now_ms)

    def _sound(self, duration_ms: int, now_ms: int) -> None:
        self._quiet_from_ms = max(self._quiet_from_ms, now_ms + duration_ms)

    def show(self, link: str, held: str, now_ms: int) -> None:
        """`link` is empty, `refused`, `waiting` or `adopted`. A held button lights its end."""
        if self._guess:
            self._run_on(self._guess, link, held, now_ms)
        bar = self._bar(link, now_ms)
        if held:
            bar = "W" + bar[1:] if held == "red" else bar[:-1] + "W"
        if bar != self._shown:
            self._shown = bar
            for at, letter in enumerate(bar):
                self._leds[at] = [level * config.BRIGHTNESS // 255 for level in _COLOURS[letter]]
            self._leds.write()
        self._buzzer.value(now_ms < self._quiet_from_ms)

    def _run_on(self, guess: Guess, link: str, held: str, now_ms: int) -> None:
        try:
            guessed = guess.run_on(held, now_ms)
        except (ArithmeticError, LookupError, MemoryError, TypeError, ValueError):
            self._guess = None  # Terms that make no sense must not stop the buttons.
            return
        is_unheard = link != "adopted" or now_ms - self._heard_ms > _GUESS_AFTER_MS
        if is_unheard and any(self._state[key] != guessed[key] for key in guessed):
            self._follow(dict(self._state, **guessed), now_ms)

    def _bar(self, link: str, now_ms: int) -> str:
        if link == "waiting":
            at = 1 + now_ms // 400 % 6
            return _DARK[:at] + "G" + _DARK[at + 1 :]
        bar: str = self._state.get("leds", _DARK)
        if self._state.get("standby_s") and now_ms >= self._dark_from_ms:
            bar = "...G...." if link == "adopted" and now_ms % _WINK_EVERY_MS < _WINK_MS else _DARK
        if link == "adopted" or now_ms % 1000 >= 300:
            return bar
        return bar[:2] + "AAAA" + bar[6:] if link == "refused" else bar[:3] + "AA" + bar[5:]
