"""`panel.toml`: what a builder has wired to which pins."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from trekkin.core.controls import ControlSpec
from trekkin.panel.client import DEFAULT_PORT, parse_address
from trekkin.settings.parsing import SettingsError, read_toml

Pin = Annotated[int, Meta(ge=2, le=27)]
Label = Annotated[str, Meta(max_length=200)]
Position = Annotated[str, Meta(max_length=40)] | Annotated[int, Meta(ge=-(10**18), le=10**18)]
_I2C_PINS = (2, 3)
_HEADER = re.compile(r"\[+\s*(\w+)\s*\]+\s*(#.*)?")
_KEY = re.compile(r"([\w-]+)\s*=")


class _Part(msgspec.Struct, forbid_unknown_fields=True):
    def used_pins(self) -> tuple[int, ...]:
        return tuple(getattr(self, "pins", None) or [getattr(self, "pin")])  # noqa: B009


class Switch(_Part):
    pin: Pin
    on: Label
    off: Label

    def control(self) -> ControlSpec:
        return ControlSpec(f"switch-{self.pin}", "off", {"on": self.on, "off": self.off})


class Button(_Part):
    pin: Pin
    label: Annotated[Label, Meta(pattern=r"\S")]

    def control(self) -> ControlSpec:
        return ControlSpec(f"button-{self.pin}", "off", {"on": self.label})


class Encoder(_Part):
    pins: tuple[Pin, Pin]
    label: Label
    positions: Annotated[tuple[Position, ...], Meta(min_length=2, max_length=100)]

    def __post_init__(self) -> None:
        if "%s" not in self.label:
            raise ValueError('its label needs %s where the position goes, as in "Set warp to %s"')
        if len(set(map(str, self.positions))) < len(self.positions):
            raise ValueError("two of its positions are the same")
        if len(self.label) + 40 * self.label.count("%s") > 256:
            raise ValueError("its label has too many %s")

    def control(self) -> ControlSpec:
        actions = {str(each): self.label.replace("%s", str(each)) for each in self.positions}
        return ControlSpec(f"encoder-{self.pins[0]}", str(self.positions[0]), actions)


class Led(_Part):
    pin: Pin
    shows: Literal["connected", "command", "hurry", "danger"]


class Lcd(_Part):
    address: Annotated[int, Meta(ge=0x20, le=0x3F)] | None = None
    bus: Annotated[int, Meta(ge=0, le=99)] | None = None
    pins: tuple[Pin, Pin, Pin, Pin, Pin, Pin] | None = None
    """RS, E, and D4 to D7."""

    def __post_init__(self) -> None:
        if bool(self.address) == bool(self.pins):
            raise ValueError("it needs either an I2C address, such as 0x27, or six pins")

    def used_pins(self) -> tuple[int, ...]:
        return self.pins or _I2C_PINS


class Wiring(msgspec.Struct, forbid_unknown_fields=True):
    server: Annotated[str, Meta(max_length=260)] = ""
    debounce_ms: Annotated[float, Meta(ge=0, le=500)] = 20
    switch: list[Switch] = []
    button: list[Button] = []
    encoder: list[Encoder] = []
    led: list[Led] = []
    lcd: Lcd | None = None

    def address(self) -> tuple[str, int]:
        server = self.server.strip()
        return parse_address(server, DEFAULT_PORT) if server else ("", DEFAULT_PORT)

    def parts(self) -> Iterator[tuple[str, int, _Part]]:
        for kind in _KINDS:
            listed = getattr(self, kind)
            for index, part in enumerate([listed] if isinstance(listed, Lcd) else listed or ()):
                yield kind, index, part


_KINDS: dict[str, type[_Part]] = {
    "switch": Switch,
    "button": Button,
    "encoder": Encoder,
    "led": Led,
    "lcd": Lcd,
}
_Places = dict[tuple[str, int, str], int]


def parse(text: str) -> Wiring:
    lines = [line.replace("\N{NO-BREAK SPACE}", " ").strip() for line in text.split("\n")]
    places = _survey(lines)
    document = read_toml(lines)
    _check_names(places)
    try:
        wiring = msgspec.convert(document, Wiring, strict=False)
    except msgspec.ValidationError as error:
        raise _explained(str(error), places) from None
    _check_pins(wiring, places)
    if not (wiring.switch or wiring.button or wiring.encoder):
        raise SettingsError("it lists no [[switch]], [[button]] or [[encoder]]")
    try:
        wiring.address()
    except ValueError as error:
        raise SettingsError(f"server: {error}", places.get(("", 0, "server"))) from None
    return wiring


def describe(wiring: Wiring) -> str:
    lines = [f"server: {wiring.server.strip() or 'found by mDNS'}"]
    for kind, _, part in wiring.parts():
        where = f"{kind} on GPIO {', '.join(map(str, part.used_pins()))}"
        if isinstance(part, Switch | Button | Encoder):
            where += f": {' / '.join(part.control().actions.values())}"
        lines.append(f"{where}: {part.shows}" if isinstance(part, Led) else where)
    return "".join(f"{line}\n" for line in lines)


def _survey(lines: list[str]) -> _Places:
    """Note each key's line. Capitals and the number of brackets can mean only one thing."""
    places: _Places = {}
    counts: Counter[str] = Counter()
    table, index = "", 0
    for number, line in enumerate(lines, start=1):
        if header := _HEADER.fullmatch(line):
            table = header[1].lower()
            index, counts[table] = counts[table], counts[table] + 1
            lines[number - 1] = "[lcd]" if table == "lcd" else f"[[{table}]]"
            places[table, index, ""] = number
        elif key := _KEY.match(line):
            name = key[1].lower().replace("-", "_")
            lines[number - 1] = line.lower() if name == "shows" else name + line[len(name) :]
            places[table, index, name] = number
    return places


def _check_names(places: _Places) -> None:
    for (table, _, key), line in places.items():
        known = (_KINDS[table] if key and table in _KINDS else Wiring).__struct_fields__
        if (name := key or table) not in known:
            close = get_close_matches(name, known, n=1)
            hint = f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(known)}."
            is_misplaced = table and key in ("server", "debounce_ms")
            hint = "It belongs at the top, above every [table]." if is_misplaced else hint
            raise SettingsError(f"there is no {name[:40]!r} here. {hint}", line)


def _explained(message: str, places: _Places) -> SettingsError:
    fault, _, path = message.partition(" - at `$.")
    table, index, key = re.findall(r"^(\w*)(?:\[(\d+)\])?\.?(\w*)", path)[0]
    if table not in _KINDS:
        table, key = "", table
    if missing := re.search(r"missing required field `(\w+)`", fault):
        fault = f"it needs a line with {missing[1]} = ..."
    elif key in ("pin", "pins"):
        count = {"encoder": "a list of two", "lcd": "a list of six"}.get(table, "one")
        fault = f"must be {count} of the GPIO numbers 2 to 27, and not a place on the header"
    elif key == "shows":
        fault = 'must be "connected", "command", "hurry" or "danger"'
    elif key in ("label", "on", "off"):
        fault = 'must be the words to shout, in "quotes", of up to 200 characters'
    elif key == "address":
        fault = "must be from 0x20 to 0x3f, without quotes. Most are 0x27 or 0x3f"
    line = places.get((table, int(index or 0), key))
    return SettingsError(f"{' '.join(filter(None, (table, key)))}: {fault}", line)


def _check_pins(wiring: Wiring, places: _Places) -> None:
    users: dict[int, str] = {}
    for kind, index, part in wiring.parts():
        line = places.get((kind, index, ""))
        for pin in part.used_pins():
            if pin in users:
                raise SettingsError(f"GPIO {pin} is also used by {users[pin]}", line)
            users[pin] = f"the {kind} at line {line}"
