"""What the kiosk's own gamepads and keyboard say."""

from enum import StrEnum
from typing import Annotated

import msgspec


class Button(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    CONFIRM = "confirm"
    BACK = "back"
    START = "start"
    SELECT = "select"


class Press(msgspec.Struct, frozen=True):
    """A button, or a letter from A to Z typed on a keyboard."""

    button: Button | None = None
    letter: Annotated[str, msgspec.Meta(pattern=r"^[A-Z]?\Z")] = ""


class Controller(msgspec.Struct, frozen=True):
    """A pad, or one of the keyboard's two sets of keys."""

    id: str
    name: str
    seat: int
    """From 0: the one that it takes, if it can."""


class Hold(msgspec.Struct, frozen=True):
    """A button going down or coming up, for games of action. With none, the pad is unplugged."""

    controller: Controller
    button: Button | None
    down: bool = False


KEY_SETS = Controller("left keys", "WASD", 0), Controller("right keys", "Arrows", 1)
_LEFT_KEYS, _RIGHT_KEYS = KEY_SETS
_IN_ORDER = (Button.UP, Button.LEFT, Button.DOWN, Button.RIGHT, Button.CONFIRM)
_HELD_KEYS = {
    name: (controller, button)
    for controller, names in (
        (_LEFT_KEYS, "W A S D SPACE"),
        (_RIGHT_KEYS, "KP8 KP4 KP5 KP6 KP0"),
        (_RIGHT_KEYS, "UP LEFT DOWN RIGHT ENTER"),
    )
    for name, button in zip(names.split(), _IN_ORDER, strict=True)
}


def hold_for_key(name: str, down: bool) -> Hold | None:
    """`name` is what SDL or evdev calls the key at that place, whatever the layout."""
    name = name.upper().replace("KEYPAD ", "KP").replace("RETURN", "ENTER")
    return Hold(*_HELD_KEYS[name], down) if name in _HELD_KEYS else None


_NAMED_KEYS = {
    "UP": Button.UP,
    "DOWN": Button.DOWN,
    "LEFT": Button.LEFT,
    "RIGHT": Button.RIGHT,
    "ENTER": Button.CONFIRM,
    "KPENTER": Button.CONFIRM,
    "RETURN": Button.CONFIRM,
    "KEYPAD ENTER": Button.CONFIRM,
    "SPACE": Button.CONFIRM,
    "BACKSPACE": Button.BACK,
    "DELETE": Button.BACK,
}


def press_for_key(name: str) -> Press | None:
    """`name` is what SDL or evdev calls the key."""
    name = name.upper()
    if len(name) == 1 and "A" <= name <= "Z":
        return Press(letter=name)
    return Press(_NAMED_KEYS[name]) if name in _NAMED_KEYS else None
