"""Which seat a pad has. It goes by the USB port, so the left pad is always the left player."""

import re
from collections.abc import Sequence

from trekkin.core.input import Controller


class Ports:
    def __init__(self, listed: Sequence[str]) -> None:
        self._listed = list(listed)
        self._seen: set[str] = set()
        """An empty port keeps its seat, so that pulling one pad out does not move the others."""

    def notice(self, port: str) -> None:
        self._seen.add(port)

    def controller(self, port: str) -> Controller:
        order = [*self._listed, *sorted(self._seen - set(self._listed), key=_naturally)]
        seat = order.index(port)
        return Controller(port, f"Pad {seat + 1}", seat)


def _naturally(port: str) -> list[str]:
    return [part.zfill(8) for part in re.split(r"(\d+)", port)]
