"""What a game's timeline is made of: `{event, time, params}`, with times in milliseconds."""

from collections.abc import Hashable

import msgspec

from trekkin.games.field.rules.view import Ending, Mode, PausedBy, Role, Team

RULES = 2
"""A game is always folded by the rules that it was played under. Under version 1, rulings brought
domination's target no nearer, and a part-drained point did not recover."""


class _Params(msgspec.Struct, frozen=True, gc=False, rename="camel"):
    pass


class Part(_Params, frozen=True):
    """One node's part in a game. The playbook lists them."""

    node: str
    mode: Role
    name: str = ""
    x: float = 0.5
    y: float = 0.5
    channel: int = 1


class Terms(_Params, frozen=True):
    mode: Mode
    time_limit: int
    capture_rate: int
    target: int
    pay_every: int
    fuse: int
    attackers: Team
    playbook: tuple[Part, ...]
    rules: int = RULES

    def __post_init__(self) -> None:
        if min(self.time_limit, self.capture_rate, self.target, self.pay_every, self.fuse) < 1:
            raise ValueError("a length of time must be over 0")

    @property
    def defenders(self) -> Team:
        return "blu" if self.attackers == "red" else "red"


class ButtonMove(_Params, frozen=True):
    node: str
    button: Team
    boot: str
    seq: int


class Which(_Params, frozen=True):
    node: str


class Ruling(_Params, frozen=True, omit_defaults=True):
    node: str
    team: Team | None
    released: bool = False
    """The node has left the field, and so the game."""


class Cause(_Params, frozen=True):
    by: PausedBy


class Award(_Params, frozen=True):
    team: Team
    points: int


class Result(_Params, frozen=True):
    red: int
    blu: int
    winner: Team | None


class Verdict(_Params, frozen=True):
    ending: Ending
    winner: Team | None = None
    """Only if the referee named one."""
    announced: Result | None = None
    """As it stood at the end, before any late press."""


class _Event(msgspec.Struct, frozen=True, gc=False, tag_field="event"):
    time: int


class Start(_Event, frozen=True, tag="start"):
    params: Terms


class Pause(_Event, frozen=True, tag="pause"):
    params: Cause


class Resume(_Event, frozen=True, tag="resume"):
    params: Cause


class End(_Event, frozen=True, tag="end"):
    """Written however a game ends, so that no late press can reopen it."""

    params: Verdict


class Stop(_Event, frozen=True, tag="stop"):
    params: _Params = _Params()


class Adjust(_Event, frozen=True, tag="adjust"):
    params: Award


class ButtonPress(_Event, frozen=True, tag="buttonPress"):
    params: ButtonMove


class ButtonRelease(_Event, frozen=True, tag="buttonRelease"):
    params: ButtonMove


class NodeRestart(_Event, frozen=True, tag="nodeRestart"):
    params: Which


class Override(_Event, frozen=True, tag="override"):
    params: Ruling


ButtonEvent = ButtonPress | ButtonRelease
PointEvent = ButtonEvent | NodeRestart | Override
ClockEvent = Pause | Resume | End | Stop
Event = Start | Adjust | ClockEvent | PointEvent


def identity(event: Event) -> Hashable:
    """A node's event is the same one whatever time its second sending works out to."""
    if isinstance(event, ButtonEvent):
        return event.params.node, event.params.boot, event.params.seq
    return event


def order(event: Event) -> tuple[int, str, int, bytes]:
    """Events of one millisecond also have an order, which is not that of their arrival."""
    if isinstance(event, ButtonEvent):
        return event.time, event.params.boot, event.params.seq, b""
    return event.time, "", 0, msgspec.json.encode(event)
