"""Chat: a channel for everyone, and one for each faction."""

from collections import deque
from collections.abc import Collection
from itertools import count
from time import monotonic
from typing import TYPE_CHECKING

import msgspec

from trekkin.core.spelling import tidied
from trekkin.core.text_filter import has_contact_details, starred
from trekkin.core.wire import websocket_message
from trekkin.games.asteria.rules.catalogue import FACTIONS
from trekkin.games.asteria.rules.phrases import PHRASES

if TYPE_CHECKING:
    from trekkin.games.asteria.seat import Seat

UNIVERSAL = "universal"
LONGEST_MESSAGE = 120
_REFUSALS = {
    "muted": "Staff have switched your chat off.",
    "channel": "You are not in that channel.",
    "length": f"A message is 1 to {LONGEST_MESSAGE} characters.",
    "phrases-only": "Only the quick phrases are on just now.",
    "contact-details": "Links and phone numbers cannot be sent.",
    "slow-down": "Wait a moment before saying more.",
}


class ChatLine(msgspec.Struct):
    """As staff see it."""

    number: int
    call_sign: str
    channel: str
    user: str
    message: str
    faction: int


def _channels(seat: "Seat") -> tuple[str, ...]:
    return (UNIVERSAL, FACTIONS[seat.pilot.faction].name.lower()) if seat.pilot else ()


class Chat:
    def __init__(self, seats: Collection["Seat"]) -> None:
        self._seats = seats
        self.free_text = False
        self.recent: deque[ChatLine] = deque(maxlen=30)
        self._numbers = count(1)

    def review(self) -> None:
        for seat in self._seats:
            self.tell_rules(seat)

    def tell_rules(self, seat: "Seat") -> None:
        """If they are not what it was last told."""
        if seat.pilot and seat.account:
            rules = {
                "channels": _channels(seat),
                "free_text": self.free_text,
                "muted": seat.account.muted,
            }
            if rules != seat.chat_rules:
                seat.chat_rules = rules
                seat.tell("ChatRules", rules)

    def say(self, seat: "Seat", channel: str, message: str) -> None:
        pilot = seat.pilot
        assert pilot
        if reason := self._objection(seat, channel, message):
            seat.tell("ChatRefused", {"reason": reason, "message": _REFUSALS[reason]})
            return
        message = starred(tidied(message))
        line = ChatLine(next(self._numbers), pilot.key, channel, pilot.name, message, pilot.faction)
        self.recent.append(line)
        said = {"channel": channel, "user": line.user, "message": message, "faction": line.faction}
        frame = websocket_message("ReceiveChatMessage", said)
        for listener in self._seats:
            if channel in _channels(listener) and listener.outbox.is_keeping_up:
                listener.outbox.put(frame)

    def _objection(self, seat: "Seat", channel: str, message: str) -> str:
        if seat.account and seat.account.muted:
            return "muted"
        if channel not in _channels(seat):
            return "channel"
        if not (self.free_text or message in PHRASES):
            return "phrases-only"
        if len(message) > LONGEST_MESSAGE or not tidied(message):
            return "length"
        if not seat.chat_bucket.allows(monotonic()):
            return "slow-down"
        return "contact-details" if has_contact_details(tidied(message)) else ""
