"""The displays of a built panel or a phone. Only the newest value of each is sent."""

from trekkin.core.phones import Outbox
from trekkin.games.bridge.protocol import Frames

SENDING_ORDER = ("keep-alive", "set-status", "set-display", "set-progress", "set-integrity")


class RemoteReadout:
    __slots__ = ("_frames", "outbox")

    def __init__(self, outbox: Outbox, frames: Frames) -> None:
        self.outbox = outbox
        self._frames = frames

    def show(self, text: str) -> None:
        self.outbox.replace("set-display", self._frames.display(text))

    def flash(self, status: str) -> None:
        self.outbox.replace("set-status", self._frames.status(status))

    def set_progress(self, percent: int) -> None:
        self.outbox.replace("set-progress", self._frames.progress[percent])

    def set_integrity(self, percent: int) -> None:
        self.outbox.replace("set-integrity", self._frames.integrity[percent])
