"""Streams of bytes. Each must be read alike however it is cut up on the way."""

from contextlib import suppress
from typing import ClassVar

import msgspec

from trekkin.core import wire
from trekkin.effects import board_wire
from trekkin.games.cycles.rules import wire as cycles_wire
from trekkin.panel.client import PanelClient


class _Stream:
    refusal: ClassVar[type[Exception]]

    def feed(self, data):
        size = 1 + len(data) % 7
        pieces = [data[at : at + size] for at in range(0, len(data), size)]
        assert self._read([data]) == self._read(pieces)

    def _read(self, pieces):
        try:
            return repr(list(self.messages(pieces)))  # As text, since NaN equals nothing.
        except self.refusal as error:
            return str(error)


class PanelFrames(_Stream):
    seeds = (wire.message_frame("add-robot") * 2 + wire.frame(b""),)
    refusal = wire.OversizeFrameError

    def messages(self, pieces):
        reader = wire.FrameReader()
        for piece in pieces:
            reader.feed(piece)
            yield from reader


class CyclesWire(_Stream):
    seeds = (b"\0\3\0\0\0\2\1",)
    refusal = cycles_wire.BadByteError

    def messages(self, pieces):
        reader = cycles_wire.ReplyReader()
        return (reply for piece in pieces for reply in reader.feed(piece))


class BoardWire(_Stream):
    sizes = (1, 5, 4, 4, 8, 1, 2, 3, 3, 0, 4, 0)
    seeds = tuple(board_wire.encode(kind, b"7" * size) * 2 for kind, size in enumerate(sizes))
    refusal = board_wire.BadFrameError

    def messages(self, pieces):
        reader = board_wire.FrameReader()
        return (frame for piece in pieces for frame in reader.feed(piece))


TO_A_PANEL = (
    wire.seal("set-display", {"message": "Vent the gravy"}),
    wire.seal("set-status", {"message": "Well done"}),
    wire.seal("set-progress", {"value": 50}),
    wire.seal("set-integrity", {"value": 20}),
    wire.seal("keep-alive"),
)


class PanelClientMessages:
    seeds = TO_A_PANEL

    def feed(self, data):
        with suppress(msgspec.DecodeError, RecursionError, ValueError):  # It connects again.
            PanelClient([], lambda _: None)._receive(bytearray(data))
