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
