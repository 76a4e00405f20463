"""Nodes on WebSockets, and phones, which watch the map and may be nodes as well."""

import asyncio
from collections.abc import Callable

from trekkin.core.wire import websocket_message
from trekkin.games.field.hub import Hub
from trekkin.games.field.rules.view import FieldView
from trekkin.host.phone import Line, Phone, send
from trekkin.host.seating import Seating
from trekkin.host.session import Session

MAX_PHONES = 300
_MAP_GAP_S = 0.2
_BATCH, _BATCH_GAP_S = 16, 0.002


class LineLink:
    node = ""

    def __init__(self, line: Line, kind: str) -> None:
        self.line = line
        self.kind = kind
        self.address = line.address

    def say(self, message: str, data: object) -> None:
        send(self.line, message, data)


class NodeLines:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def arrive(self, line: Line, first_message: bytes) -> LineLink:
        self.hear(link := LineLink(line, "websocket"), first_message)
        return link

    def hear(self, link: LineLink, body: bytes) -> None:
        self._hub.hear(body, link)

    def drop(self, link: LineLink, line: Line, *, for_good: bool) -> None:
        self._hub.drop(link)


class Watchers:
    def __init__(self, session: Session, hub: Hub, view: Callable[[], FieldView]) -> None:
        self.hub = hub
        self.view = view
        self.links: dict[Phone, LineLink] = {}
        self.seating = Seating(session, MAX_PHONES, lambda phone: _Seat(self, phone))
        self.seating.on_news = self._note_news
        self._has_news = False
        self._telling: asyncio.Task[None] | None = None

    def _note_news(self) -> None:
        self._has_news = True
        if not self._telling or self._telling.done():
            self._telling = asyncio.create_task(self._tell())

    async def _tell(self) -> None:
        """A few at a time, so that a crowd delays no press. A slow phone misses a map or two."""
        while self._has_news and self.links:
            self._has_news = False
            frame = websocket_message("map", self.view())
            for count, link in enumerate(list(self.links.values()), 1):
                transport = link.line.transport
                if transport.get_write_buffer_size():
                    self._has_news = True
                elif not transport.is_closing():
                    transport.write(frame)
                if not count % _BATCH:
                    await asyncio.sleep(_BATCH_GAP_S)
            await asyncio.sleep(_MAP_GAP_S)


class _Seat:
    is_playing = True
    """Watching is all that most phones do, so none is sent away for being idle."""

    def __init__(self, watchers: Watchers, phone: Phone) -> None:
        self._watchers = watchers
        self._phone = phone

    def arrive(self, line: Line) -> None:
        self.drop()
        self._watchers.links[self._phone] = LineLink(line, "phone")
        send(line, "map", self._watchers.view())

    def hear(self, body: bytes) -> None:
        if link := self._watchers.links.get(self._phone):
            self._watchers.hub.hear(body, link)

    def drop(self) -> None:
        if link := self._watchers.links.pop(self._phone, None):
            self._watchers.hub.drop(link)

    def leave(self) -> None:
        self.drop()
