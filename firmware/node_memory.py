"""What a node keeps through a power cut, and the only time that it knows."""

import hashlib
import json
import os

from utime import ticks_diff, ticks_ms

MOST_EVENTS = 500
_IDENTITY, _EVENTS = "identity.json", "presses.txt"


class Uptime:
    """`ticks_ms` wraps after twelve days. This does not, if it is read now and then."""

    def __init__(self) -> None:
        self.boot = os.urandom(6).hex()
        self._ms, self._ticks = 0, ticks_ms()

    def ms(self) -> int:
        before, self._ticks = self._ticks, ticks_ms()
        self._ms += int(ticks_diff(self._ticks, before))
        return self._ms


class Identity:
    def __init__(self) -> None:
        try:
            with open(_IDENTITY) as file:
                self._secret, self.network = (str(each) for each in json.load(file))
        except (OSError, ValueError, TypeError):
            self._secret = os.urandom(16).hex()
            self.belong_to("")

    def key_for(self, network: str) -> str:
        """A kiosk that we only said hello to cannot pass for us on another network."""
        return hashlib.sha256((self._secret + network).encode()).digest()[:16].hex()

    def belong_to(self, network: str) -> None:
        self.network = network
        try:
            with open(_IDENTITY + ".new", "w") as file:
                json.dump([self._secret, network], file)
            os.rename(_IDENTITY + ".new", _IDENTITY)
        except OSError as error:
            print("Not saved:", repr(error))


class Backlog:
    """Events not yet acknowledged, as (boot, seq, at, button, is_down), oldest first."""

    def __init__(self) -> None:
        self.events: list[tuple[str, int, int, str, bool]] = []
        self._unsaved: list[tuple[str, int, int, str, bool]] = []
        try:
            with open(_EVENTS, "rb") as file:
                for line in file:
                    self._recall(line)
        except OSError:
            pass

    def _recall(self, line: bytes) -> None:
        try:
            boot, seq, at, button, is_down = json.loads(line)
            is_sound = 0 < seq < 2**40 and 0 <= at < 2**40 and button in ("red", "blu")
            if is_sound and len(bytes.fromhex(boot)) == 6:
                self.events.append((boot, int(seq), int(at), button, bool(is_down)))
        except (ValueError, TypeError):  # The power went as it was written.
            return
        if len(self.events) > MOST_EVENTS:  # The oldest are those that were acknowledged.
            self.events.pop(0)

    def add(self, event: "tuple[str, int, int, str, bool]") -> None:
        self.events.append(event)
        self._unsaved.append(event)

    def save(self) -> None:
        """Apart from `add`, since flash is slow, and the light and the kiosk come first."""
        if self._unsaved:
            try:
                with open(_EVENTS, "a") as file:
                    file.write("".join("\n" + json.dumps(event) for event in self._unsaved))
            except OSError as error:
                print("Not saved:", repr(error))
            self._unsaved = []

    def forget(self, acknowledged: "list[list[object]]") -> None:
        """The file is only ever added to or removed. An event that is sent twice counts once."""
        self.events = [each for each in self.events if [each[0], each[1]] not in acknowledged]
        if not self.events:
            self.clear()

    def clear(self) -> None:
        self.events, self._unsaved = [], []
        try:
            os.remove(_EVENTS)
        except OSError:
            pass
