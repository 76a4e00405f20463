"""What a node keeps through a power cut, and the only time that it knows."""

import hashlib
import json
import os
import struct

from utime import ticks_diff, ticks_ms

MOST_EVENTS = 500
_IDENTITY, _EVENTS = "identity.json", "presses.txt"
_RECORD, _RECORD_BYTES = "<6sIQBB", 20
_BUTTONS = ("red", "blu")

TYPE_CHECKING = False
if TYPE_CHECKING:
    Event = tuple[str, int, int, str, bool]  # boot, seq, at, button, and whether it went down.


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
    """A secret, and the network, certificate and key that the node was adopted with, if it was.

    A certificate is named by its SHA-256, which is empty for a link without TLS.
    """

    def __init__(self) -> None:
        try:
            with open(_IDENTITY) as file:
                self._secret, self.network, *home = (str(each) for each in json.load(file))
            # The first firmware kept neither. Its key must still fit.
            self.certificate, self._key = home or ("", self._new_key(self.network, ""))
        except (OSError, ValueError, TypeError):
            self._secret = os.urandom(16).hex()
            self.belong_to("", "", "")

    def trusts(self, certificate: str) -> bool:
        return self.certificate in ("", certificate)

    def key_for(self, network: str, certificate: str) -> str:
        """Empty if that kiosk is not to be spoken to."""
        if not self.network:
            return self._new_key(network, certificate)
        return self._key if network == self.network and self.trusts(certificate) else ""

    def _new_key(self, network: str, certificate: str) -> str:
        """A kiosk that we only said hello to cannot pass for us, whatever network it claims."""
        # The kiosk chooses its network's name, so that name must not be able to stand for a hash.
        words = certificate + self._secret + network
        return hashlib.sha256(words.encode()).digest()[:16].hex()

    def belong_to(self, network: str, certificate: str, key: str) -> None:
        self.network, self.certificate, self._key = network, certificate, key
        try:
            with open(_IDENTITY + ".new", "w") as file:
                json.dump([self._secret, network, certificate, key], file)
            os.rename(_IDENTITY + ".new", _IDENTITY)
        except OSError as error:
            print("Not saved:", repr(error))


class Backlog:
    """Events not yet acknowledged, oldest first.

    They are packed into one ring. As objects of their own they would so scatter the heap that a
    full backlog left no room to send it.
    """

    def __init__(self) -> None:
        self.count = self._first = 0
        self._ring = bytearray(MOST_EVENTS * _RECORD_BYTES)
        self._unsaved: list[Event] = []
        try:
            with open(_EVENTS, "rb") as file:
                for line in file:
                    self._recall(line)
        except OSError:
            pass

    def _recall(self, line: bytes) -> None:
        try:
            boot, seq, at, button, is_down = json.loads(line)
            if 0 < seq < 2**32 and 0 <= at < 2**40:
                self._append((boot, int(seq), int(at), button, bool(is_down)))
        except (ValueError, TypeError):  # The power went as it was written.
            pass

    def _append(self, event: "Event") -> None:
        boot, seq, at, button, is_down = event
        fields = bytes.fromhex(boot), seq, at, _BUTTONS.index(button), is_down
        if self.count == MOST_EVENTS:  # Only from the file, whose oldest were acknowledged.
            self._drop_oldest()
        struct.pack_into(_RECORD, self._ring, self._offset(self.count), *fields)
        self.count += 1

    def _offset(self, number: int) -> int:
        return (self._first + number) % MOST_EVENTS * _RECORD_BYTES

    def _drop_oldest(self) -> None:
        self._first, self.count = (self._first + 1) % MOST_EVENTS, self.count - 1

    def __getitem__(self, number: int) -> "Event":
        boot, seq, at, team, is_down = struct.unpack_from(_RECORD, self._ring, self._offset(number))
        return boot.hex(), seq, at, _BUTTONS[team], bool(is_down)

    def add(self, event: "Event") -> None:
        self._append(event)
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
        while self.count and list(self[0][:2]) in acknowledged:
            self._drop_oldest()
        if not self.count:
            self.clear()

    def clear(self) -> None:
        self.count, self._unsaved = 0, []
        try:
            os.remove(_EVENTS)
        except OSError:
            pass
