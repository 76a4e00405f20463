"""When an output may be on. There is no I/O here.

| Mode   | Comes with                                | What may fire |
|--------|-------------------------------------------|---------------|
| lights | each start, `disarm`, and arming's lapse  | lights        |
| armed  | `arm`                                     | everything    |
| off    | `all-off`                                 | nothing       |

An output goes from ready to on, to cooling, to ready. A cue that finds it anything but ready, or
finds a pause, is dropped: nothing is stretched, queued or made up for later.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from trekkin.core.staff import RefusedError
from trekkin.effects.messages import Mode, OutputReport, Phase
from trekkin.settings.effects import Output


class Outlet(Protocol):
    """The way to one output."""

    @property
    def trouble(self) -> str:
        """Why it cannot be switched on now."""

    @property
    def is_confirmed_off(self) -> bool:
        """The last switch was to off, and it got as far as this kind of link can tell."""

    def switch(self, on: bool) -> None: ...


class Timer(Protocol):
    def cancel(self) -> None: ...


class Timers(Protocol):
    def time(self) -> float: ...

    def call_later(self, delay_s: float, then: Callable[[], object], /) -> Timer: ...


@dataclass(eq=False)
class _Circuit:
    output: Output
    outlet: Outlet
    phase: Phase = "ready"
    pulses: int = 0
    timer: Timer | None = None


class Switchboard:
    def __init__(
        self,
        outlets: Sequence[tuple[Output, Outlet]],
        armed_s: float,
        timers: Timers,
        on_change: Callable[[], None],
    ) -> None:
        self.mode: Mode = "lights"
        self._circuits = {output.name: _Circuit(output, outlet) for output, outlet in outlets}
        self._armed_s, self._timers, self._on_change = armed_s, timers, on_change
        self._paused = False
        self._lapse: Timer | None = None
        self._lapses_s = 0.0

    @property
    def armed_min(self) -> int:
        left_s = self._lapses_s - self._timers.time() if self.mode == "armed" else 0
        return math.ceil(round(left_s) / 60)

    def cue(self, game: str, name: str, *, is_stale: bool = False) -> None:
        """A stale one may still switch something off."""
        names = {name, f"{game}.{name}"}
        for circuit in self._circuits.values():
            if not names.isdisjoint(circuit.output.until):
                self._end(circuit)
        for circuit in self._circuits.values():
            if not (is_stale or names.isdisjoint(circuit.output.cues) or self._obstacle(circuit)):
                self._fire(circuit)

    def test(self, name: str) -> None:
        circuit = self._circuit(name)
        if obstacle := self._obstacle(circuit):
            raise RefusedError(obstacle)
        self._fire(circuit)

    def stop(self, name: str) -> None:
        self._switch_off(self._circuit(name))

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        if self._lapse:
            self._lapse.cancel()
        if mode == "armed":
            self._lapses_s = self._timers.time() + self._armed_s
            self._lapse = self._timers.call_later(self._armed_s, lambda: self.set_mode("lights"))
        self._switch_off_forbidden()

    def set_paused(self, paused: bool) -> None:
        self._paused = paused
        self._switch_off_forbidden()

    def interrupt(self, outlet: Outlet) -> None:
        """Its link has come or gone, so any pulse is over."""
        for circuit in self._circuits.values():
            if circuit.outlet is outlet:
                self._end(circuit)
        self._on_change()

    def reports(self) -> list[OutputReport]:
        return [
            OutputReport.of(
                c.output,
                phase=c.phase,
                pulses=c.pulses,
                trouble=c.outlet.trouble,
                confirmed_off=c.outlet.is_confirmed_off,
            )
            for c in self._circuits.values()
        ]

    def _circuit(self, name: str) -> _Circuit:
        if name not in self._circuits:
            raise RefusedError("There is no output of that name.")
        return self._circuits[name]

    def _ban(self, output: Output) -> str:
        if self._paused:
            return "Nothing fires during a pause."
        if self.mode == "off":
            return "All effects are off."
        return "" if output.is_light or self.mode == "armed" else "Arm the effects first."

    def _obstacle(self, circuit: _Circuit) -> str:
        busy = {"ready": "", "on": "It is on already.", "cooling": "It is cooling down."}
        return self._ban(circuit.output) or circuit.outlet.trouble or busy[circuit.phase]

    def _switch_off_forbidden(self) -> None:
        for circuit in self._circuits.values():
            if self._ban(circuit.output):
                self._switch_off(circuit)
        self._on_change()

    def _switch_off(self, circuit: _Circuit) -> None:
        if circuit.phase == "on":
            self._end(circuit)
        else:  # We may be wrong about it, and saying so again costs nothing.
            circuit.outlet.switch(False)

    def _fire(self, circuit: _Circuit) -> None:
        circuit.phase, circuit.pulses = "on", circuit.pulses + 1
        circuit.timer = self._timers.call_later(circuit.output.pulse_s, lambda: self._end(circuit))
        circuit.outlet.switch(True)
        self._on_change()

    def _end(self, circuit: _Circuit) -> None:
        if circuit.phase != "on":
            return
        assert circuit.timer
        circuit.timer.cancel()
        circuit.phase = "cooling"
        self._timers.call_later(circuit.output.cooldown_s, lambda: self._make_ready(circuit))
        circuit.outlet.switch(False)
        self._on_change()

    def _make_ready(self, circuit: _Circuit) -> None:
        circuit.phase = "ready"
        self._on_change()
