"""The one cheat code that everybody tries."""

from collections import deque

from trekkin.core.input import Button, Press

_ARROWS = [Button(name) for name in ("up", "up", "down", "down", "left", "right", "left", "right")]
_FACE_BUTTONS = {Button.BACK, Button.CONFIRM}


class KonamiCode:
    def __init__(self) -> None:
        self._recent: deque[Press] = deque(maxlen=len(_ARROWS) + 2)

    def completed_by(self, press: Press) -> bool:
        """Pads disagree on which button is B and which is A, so either order will do."""
        self._recent.append(press)
        buttons = [recent.button for recent in self._recent]
        letters = "".join(recent.letter for recent in self._recent)
        return buttons[:-2] == _ARROWS and (set(buttons[-2:]) == _FACE_BUTTONS or letters == "BA")
