"""What the server and the effects process say to each other: JSON, one message to a line."""

from typing import Literal

import msgspec

from trekkin.settings.effects import Effects, Output

REPORT_EVERY_S = 1.0
LONGEST_LINE = 1 << 20

Mode = Literal["off", "lights", "armed"]
Phase = Literal["ready", "on", "cooling"]


class Setup(msgspec.Struct):
    effects: Effects
    outputs: tuple[Output, ...]
    ip: str
    verbose: bool
    mode: Mode = "lights"
    paused: bool = False


class Cue(msgspec.Struct, tag=True):
    game: str
    name: str
    said_s: float
    """On the monotonic clock, which processes share."""


class Pause(msgspec.Struct, tag=True):
    paused: bool


class SetMode(msgspec.Struct, tag=True):
    mode: Mode


class Test(msgspec.Struct, tag=True):
    output: str


class Stop(msgspec.Struct, tag=True):
    output: str


class ReadPin(msgspec.Struct, tag=True):
    board: str
    pin: int


Wish = SetMode | Test | Stop | ReadPin


class Order(msgspec.Struct, tag=True):
    number: int
    wish: Wish


class Answer(msgspec.Struct, tag=True):
    number: int
    refusal: str = ""
    level: int | None = None


class OutputReport(msgspec.Struct):
    name: str
    kind: str
    place: str
    cues: tuple[str, ...]
    phase: Phase = "ready"
    pulses: int = 0
    trouble: str = ""
    confirmed_off: bool = False

    @classmethod
    def of(
        cls, output: Output, phase: Phase, pulses: int, trouble: str, confirmed_off: bool
    ) -> "OutputReport":
        about = (output.name, output.kind, output.place, output.cues)
        return cls(*about, phase, pulses, trouble, confirmed_off)


class BoardReport(msgspec.Struct):
    address: str
    firmware: str
    named: bool
    said: str


class Report(msgspec.Struct):
    mode: Mode
    armed_min: int
    outputs: list[OutputReport]
    boards: list[BoardReport]


class News(msgspec.Struct, tag=True):
    report: Report


ToEffects = Cue | Pause | Order
ToServer = News | Answer


def line(message: Setup | ToEffects | ToServer) -> bytes:
    return msgspec.json.encode(message) + b"\n"
