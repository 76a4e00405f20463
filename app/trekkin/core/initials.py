"""Three initials, entered on a gamepad or typed. They can never spell anything rude."""

from string import ascii_uppercase

from trekkin.core.input import Button, Press
from trekkin.core.scores import NO_INITIALS

ALPHABET = "?" + ascii_uppercase
_LAST = len(NO_INITIALS) - 1
_RUDE = frozenset(
    """
    ARS ASS AZZ BUM CNT COC COK COQ COX CUM DCK DIC DIK DIX FAG FAP FCK FGT FKU FUC FUK FUQ FUX
    GFY HOE HOR JAP JIZ KKK KOK KUM KYS NAZ NGR NIG NZI PIS POO SEX SHT SUK TIT TWT VAG WNK WOG
    WOP WTF XXX
    """.split()  # noqa: SIM905
)


class InitialsEntry:
    def __init__(self) -> None:
        self.text = NO_INITIALS
        self.cursor = 0
        self.finished = False
        self.refused = False
        """The last letter would have spelt something rude."""

    def press(self, press: Press) -> None:
        self.refused = bool(press.letter) and not self._put(press.letter)
        if press.letter and not self.refused:
            self._move(1)
        match press.button:
            case Button.UP | Button.DOWN:
                step = 1 if press.button is Button.UP else -1
                index = ALPHABET.index(self.text[self.cursor]) + step
                while not self._put(ALPHABET[index % len(ALPHABET)]):
                    index += step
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

    def _put(self, letter: str) -> bool:
        text = self.text[: self.cursor] + letter + self.text[self.cursor + 1 :]
        if text not in _RUDE:
            self.text = text
        return text not in _RUDE

    def _move(self, step: int) -> None:
        self.cursor = min(max(self.cursor + step, 0), _LAST)
