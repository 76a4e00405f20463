"""Nodes on WebSockets, and phones, which watch the map and may be nodes as well."""

from collections.abc import Callable

from trekkin.core import phones
from trekkin.core.phones import Outbox, Phone, PhoneEvent
from trekkin.core.wire import websocket_message
from trekkin.games.field.hub import Hub
from trekkin.games.field.rules.view import FieldView
from trekkin.host.session import Session
from trekkin.phones.connection import Connection

PHONE_OPTIONS = phones.PhoneOptions(seats=300, decode=bytes, refresh_gap_s=0.2)
"""The hub decodes, so that a phone is answered in the same words as any other node."""


class SocketLink:
    node = ""

    def __init__(self, kind: str, address: str, outbox: Outbox) -> None:
        self.kind = kind
        self.address = address
        self._outbox = outbox

    def say(self, message: str, data: object, *, is_answer: bool = True) -> None:
        self._outbox.put(websocket_message(message, data))
        if is_answer:
            self._outbox.send_first()


class NodeSockets:
    def __init__(self, session: Session, hub: Hub) -> None:
        self._session = session
        self._hub = hub

    def arrive(self, connection: Connection, first_message: bytes) -> SocketLink:
        outbox = self._session.new_outbox(connection.transport)
        self.hear(link := SocketLink("websocket", connection.address, outbox), first_message)
        return link

    def hear(self, link: SocketLink, body: bytes) -> None:
        self._hub.hear(body, link)

    def drop(self, link: SocketLink, connection: Connection, *, for_good: bool) -> None:
        self._hub.drop(link)


class FieldPhones:
    def __init__(self, hub: Hub, view: Callable[[], FieldView]) -> None:
        self._hub = hub
        self._view = view
        self._links: dict[Phone, SocketLink] = {}

    def on_phone(self, event: PhoneEvent) -> None:
        match event:
            case phones.Said(phone, body):
                self._hub.hear(body, self._links[phone])
            case phones.Connected(phone):
                self._links[phone] = SocketLink("phone", phone.address, phone.outbox)
            case phones.Disconnected(phone) | phones.Left(phone) if phone in self._links:
                self._hub.drop(self._links.pop(phone))
            case phones.Refresh(to_tell):
                frame = websocket_message("map", self._view())
                for phone in to_tell:
                    phone.outbox.replace("map", frame)
