"""Three initials, entered on a gamepad or typed."""

from string import ascii_uppercase

from trekkin.core.input import Button, Press
from trekkin.core.scores import NO_INITIALS

ALPHABET = "?" + ascii_uppercase
_LAST = len(NO_INITIALS) - 1


class InitialsEntry:
    def __init__(self) -> None:
        self.text = NO_INITIALS
        self.cursor = 0
        self.finished = False

    def press(self, press: Press) -> None:
        if press.letter:
            self._put(press.letter)
            self._move(1)
        match press.button:
            case Button.UP | Button.DOWN:
                step = 1 if press.button is Button.UP else -1
                index = ALPHABET.index(self.text[self.cursor]) + step
                self._put(ALPHABET[index % len(ALPHABET)])
            case Button.LEFT:
                self._move(-1)
            case Button.BACK:
                if self.text[self.cursor] == "?":
                    self._move(-1)
                self._put("?")
            case Button.CONFIRM if self.cursor == _LAST:
                self.finished = True
            case Button.RIGHT | Button.CONFIRM:
                self._move(1)
            case Button.START:
                self.finished = True

    def _put(self, letter: str) -> None:
        self.text = self.text[: self.cursor] + letter + self.text[self.cursor + 1 :]

    def _move(self, step: int) -> None:
        self.cursor = min(max(self.cursor + step, 0), _LAST)
