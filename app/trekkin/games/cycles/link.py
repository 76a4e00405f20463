"""The terminals' port. Whatever one of them sends can close only its own connection."""

import asyncio
import socket
from typing import cast

from trekkin.games.cycles.rules import wire
from trekkin.games.cycles.rules.duel import Terminal
from trekkin.games.cycles.rules.pairing import Pairing
from trekkin.host.listening import Gate, peer_address, reset
from trekkin.host.logs import throttled_log
from trekkin.host.session import Session

log = throttled_log(__name__)

MAX_TERMINALS, MAX_TERMINALS_PER_ADDRESS = 512, 8
MAX_REPLIES_AHEAD = 64
"""The original's client is never ahead at all."""
_LINGER_S = 5.0


class TerminalPort:
    def __init__(self, pairing: Pairing, session: Session) -> None:
        self.pairing = pairing
        self.session = session
        self.gate = Gate(MAX_TERMINALS, MAX_TERMINALS_PER_ADDRESS)
        self.terminals: dict[Terminal, None] = {}

    def new_link(self) -> "_Link":
        return _Link(self)


class _Link(asyncio.Protocol):
    def __init__(self, port: TerminalPort) -> None:
        self._port = port
        self._reader = wire.ReplyReader()
        self._terminal: Terminal | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        port, self._address = self._port, peer_address(transport)
        self._transport = cast(asyncio.Transport, transport)
        if refusal := port.gate.refusal(self._address):
            log.warning("Refused a terminal at %s: %s", self._address, refusal)
            reset(self._transport)
            return
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # With no buffer allowed, uvloop writes at once, and not at the end of the loop's turn.
        self._transport.set_write_buffer_limits(high=0)
        port.gate.enter(self._address)
        self._terminal = Terminal(self._send, self._hang_up)
        port.terminals[self._terminal] = None
        with port.session.turn():
            port.pairing.arrive(self._terminal)

    def connection_lost(self, error: Exception | None) -> None:
        port, terminal = self._port, self._terminal
        if terminal:
            port.gate.leave(self._address)
            del port.terminals[terminal]
            with port.session.turn():
                port.pairing.depart(terminal)

    def data_received(self, data: bytes) -> None:
        terminal, session = self._terminal, self._port.session
        assert terminal
        try:
            if len(terminal.replies) + len(data) // 2 > MAX_REPLIES_AHEAD:
                raise wire.BadByteError(f"it is over {MAX_REPLIES_AHEAD} moves ahead of the game")
            terminal.replies += self._reader.feed(data)
        except wire.BadByteError as error:
            log.warning("Closed the terminal at %s: %s", self._address, error)
            terminal.replies.clear()
            reset(self._transport)
            return
        if terminal.duel and terminal.replies:
            session.catch_up()
            terminal.duel.advance()
            session.settle()

    def _send(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def _hang_up(self) -> None:
        """Not at once: a client that has yet to write would die of it, and miss the result."""
        if not self._transport.is_closing():
            self._transport.write_eof()
            asyncio.get_running_loop().call_later(_LINGER_S, self._transport.abort)
