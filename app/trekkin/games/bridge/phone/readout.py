"""A phone's displays. They keep what they show, so that a new connection can be told it all."""

import asyncio

from trekkin.core.wire import websocket_message
from trekkin.games.bridge import protocol
from trekkin.games.bridge.outbox import Outbox, WireReadout


class PhoneReadout:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._display = self._status = ""
        self._progress = 0
        self._integrity: int | None = None
        self.wire: WireReadout | None = None

    def attach(self, transport: asyncio.Transport) -> None:
        self.detach()
        self.wire = wire = WireReadout(transport, self._outbox, protocol.ON_WEBSOCKET)
        wire.show(self._display)
        wire.flash(self._status)
        wire.set_progress(self._progress)
        if self._integrity is not None:
            wire.set_integrity(self._integrity)

    def detach(self) -> None:
        if self.wire:
            self.wire.abandon()
        self.wire = None

    def say(self, message: str, data: object) -> None:
        if self.wire:
            self.wire.add(message, websocket_message(message, data))

    def show(self, text: str) -> None:
        self._display = text
        if self.wire:
            self.wire.show(text)

    def flash(self, status: str) -> None:
        self._status = status
        if self.wire:
            self.wire.flash(status)

    def set_progress(self, percent: int) -> None:
        self._progress = percent
        if self.wire:
            self.wire.set_progress(percent)

    def set_integrity(self, percent: int) -> None:
        self._integrity = percent
        if self.wire:
            self.wire.set_integrity(percent)
