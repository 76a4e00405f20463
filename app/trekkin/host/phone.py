"""A phone, which outlasts any one of its connections."""

import asyncio
from dataclasses import dataclass
from typing import Protocol

from trekkin.core.wire import websocket_message

RELOAD_S = 3.0
"""A phone that is gone for longer is out of the game, until it is back."""
_MOST_UNSENT_BYTES = 262_144


class Line(Protocol):
    """One WebSocket."""

    address: str
    transport: asyncio.Transport

    def hang_up(self) -> None: ...


class Seat(Protocol):
    """A game's side of a seated phone. Each call is made inside the session's turn."""

    @property
    def is_playing(self) -> bool: ...

    def arrive(self, line: Line) -> None:
        """For the first time, or again. Tell it everything."""

    def drop(self) -> None:
        """Its line is gone. It may be back in a moment, or never."""

    def hear(self, body: bytes) -> None: ...

    def leave(self) -> None: ...


@dataclass(eq=False)
class Phone:
    token: str
    address: str
    touched_s: float = 0.0
    dropped_s: float = 0.0
    line: Line | None = None
    seat: Seat | None = None
    place: int = 0
    """In the queue, as it was last told."""
    opening: bytes = b""
    """A first message that was for the game, kept until there is a seat."""


def send(line: Line, message: str, data: object = None) -> None:
    write(line, websocket_message(message, data))


def write(line: Line, frames: bytes) -> None:
    transport = line.transport
    if transport.is_closing():
        return
    if transport.get_write_buffer_size() > _MOST_UNSENT_BYTES:
        transport.abort()
    else:
        transport.write(frames)


def turn_away(line: Line, reason: str, text: str) -> None:
    send(line, "refused", {"reason": reason, "message": text})
    line.hang_up()
