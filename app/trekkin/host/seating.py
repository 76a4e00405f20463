"""Which phones have a game's seats, and which are waiting for one.

| A phone that                  | While nobody waits      | While others wait            |
|-------------------------------|-------------------------|------------------------------|
| is seated, and loses its line | keeps its seat 10 min   | keeps it 20 s                |
| is seated, and does nothing   | keeps its seat          | is asked to leave after 45 s |
| has just played a game        | keeps its seat          | goes to the back             |
| waits, and loses its line     | keeps its place 10 min, and is passed over meanwhile   |
"""

import asyncio
import secrets
from collections.abc import Callable
from itertools import islice
from typing import Annotated

import msgspec

from trekkin.core.wire import open_envelope
from trekkin.host.listening import is_loopback
from trekkin.host.phone import Line, Phone, Seat, send, turn_away
from trekkin.host.session import Session

MAX_WAITING = 500
MAX_PHONES_PER_ADDRESS = 16
REMEMBERED_S = 600.0
_NEWS_AFTER_S = 0.02
"""How the game stands is not told in the callback that answers a tap."""
HELD_AGAINST_A_QUEUE_S = 20.0
IDLE_AGAINST_A_QUEUE_S = 45.0
BARRED_S = 120.0
KEEP_ALIVE_S = 5
_ROUND_S = 1.0
_BATCH, _BATCH_GAP_S = 16, 0.002


class _Join(msgspec.Struct):
    token: Annotated[str, msgspec.Meta(min_length=16, max_length=64)]


class Seating:
    def __init__(self, session: Session, seats: int, new_seat: Callable[[Phone], Seat]) -> None:
        self._session = session
        self._seats = seats
        self._new_seat = new_seat
        self._loop = asyncio.get_running_loop()
        self._phones: dict[str, Phone] = {}
        self._seated: dict[Phone, None] = {}
        self._queue: dict[Phone, None] = {}
        self._barred_until_s: dict[str, float] = {}
        self.is_closed: Callable[[], bool] = lambda: False
        """The game is taking nobody on just now."""
        self.idle_against_a_queue_s = IDLE_AGAINST_A_QUEUE_S
        self._rounds: asyncio.Task[None] | None = None
        self._has_screen = session.has_screen
        self._news_is_due = False
        self.on_news: Callable[[], None] = lambda: None
        """For the game to tell its seats: in a turn of its own, soon after the view changes."""
        session.watchers += (self._tell_of_screen, self._tell_news_soon)

    def status(self) -> dict[str, int]:
        return {
            "seats": self._seats,
            "seated": sum(bool(phone.line) for phone in self._seated),
            "waiting": len(self._waiting()),
        }

    # What lines do

    def arrive(self, line: Line, first_message: bytes) -> Phone | None:
        token = _token_in(first_message)
        phone = self._phones.get(token) or self._admit(line, token)
        if not phone:
            return None
        if phone.line:
            turn_away(phone.line, "elsewhere", "You are playing in another tab.")
        phone.line, phone.place, phone.touched_s = line, 0, self._loop.time()
        phone.opening = b"" if token else first_message
        with self._session.turn():
            if phone.seat:
                self._show_to_seat(phone)
            self._fill_seats()
        if not phone.seat:
            self._tell_place(phone, self._waiting().index(phone) + 1)
        if not self._rounds or self._rounds.done():
            self._rounds = self._loop.create_task(self._do_rounds())
        return phone

    def hear(self, phone: Phone, body: bytes) -> None:
        if phone.seat:
            phone.touched_s = self._loop.time()
            self._session.catch_up()
            phone.seat.hear(body)
            self._session.settle()

    def drop(self, phone: Phone, line: Line, *, for_good: bool = False) -> None:
        if phone.line is not line:
            return
        phone.line, phone.dropped_s = None, self._loop.time()
        with self._session.turn():
            if for_good or phone.opening:  # With no token, it cannot come back.
                self._forget(phone)
            elif phone.seat:
                phone.seat.drop()

    # What games do, inside a turn

    def make_way(self, phone: Phone) -> None:
        """It has had a game. If someone who has not is waiting, they change places."""
        if self._waiting() and phone.seat:
            self._unseat(phone)
            self._queue[phone] = None
            self._fill_seats()
            if phone.line:
                self._tell_place(phone, len(self._waiting()))

    def remove(self, phone: Phone) -> None:
        self._barred_until_s[phone.token] = self._loop.time() + BARRED_S
        self._dismiss(phone, *_REMOVED)

    def readmit(self, token: str) -> None:
        """Undoes `remove`."""
        self._barred_until_s.pop(token, None)

    def close(self) -> None:
        if self._rounds:
            self._rounds.cancel()
        for phone in self._phones.values():
            if phone.line:
                phone.line.transport.abort()

    def _admit(self, line: Line, token: str) -> Phone | None:
        neighbours = [phone for phone in self._phones.values() if phone.address == line.address]
        if self._barred_until_s.get(token, 0) > self._loop.time():
            turn_away(line, *_REMOVED)
        elif not (is_loopback(line.address) or self._make_room(neighbours, MAX_PHONES_PER_ADDRESS)):
            turn_away(line, "limit", f"At most {MAX_PHONES_PER_ADDRESS} phones from one address.")
        elif not self._make_room(list(self._queue), MAX_WAITING):
            turn_away(line, "full", f"The queue is full, at {MAX_WAITING}.")
        else:
            phone = Phone(token or secrets.token_hex(), line.address)
            self._phones[phone.token], self._queue[phone] = phone, None
            return phone
        return None

    def _make_room(self, phones: list[Phone], most: int) -> bool:
        """Those that have gone never keep out one that is here."""
        if len(phones) < most:
            return True
        if gone := min((p for p in phones if not p.line), key=lambda p: p.dropped_s, default=None):
            with self._session.turn():
                self._forget(gone)
        return bool(gone)

    def _waiting(self) -> list[Phone]:
        return [phone for phone in self._queue if phone.line]

    def _fill_seats(self) -> None:
        for phone in islice(self._waiting(), self._seats - len(self._seated)):
            del self._queue[phone]
            self._seated[phone] = None
            phone.seat, phone.touched_s = self._new_seat(phone), self._loop.time()
            self._show_to_seat(phone)

    def _show_to_seat(self, phone: Phone) -> None:
        assert phone.line
        assert phone.seat
        send(phone.line, "seated")
        if not self._has_screen:
            send(phone.line, "set-screen", {"ours": False})
        phone.seat.arrive(phone.line)

    def _tell_of_screen(self) -> None:
        if self._has_screen != self._session.has_screen:
            self._has_screen = self._session.has_screen
            for line in filter(None, (phone.line for phone in self._seated)):
                send(line, "set-screen", {"ours": self._has_screen})

    def _tell_news_soon(self) -> None:
        if self._seated and not self._news_is_due:
            self._news_is_due = True
            self._loop.call_later(_NEWS_AFTER_S, self._tell_news)

    def _tell_news(self) -> None:
        self._news_is_due = False
        with self._session.turn():
            self.on_news()

    def _tell_place(self, phone: Phone, place: int) -> None:
        if phone.line and not phone.seat:
            phone.place = place
            send(phone.line, "queued", {"place": place})

    def _unseat(self, phone: Phone) -> None:
        seat, phone.seat = phone.seat, None
        if seat:
            del self._seated[phone]
            seat.leave()

    def _forget(self, phone: Phone) -> None:
        self._unseat(phone)
        self._queue.pop(phone, None)
        del self._phones[phone.token]
        self._fill_seats()

    def _dismiss(self, phone: Phone, reason: str, text: str) -> None:
        line, phone.line = phone.line, None
        self._forget(phone)
        if line:
            turn_away(line, reason, text)

    async def _do_rounds(self) -> None:
        """On the loop's clock, and only while there are phones. A crowd is told a few at a time."""
        alive_at_s = self._loop.time() + KEEP_ALIVE_S
        while self._phones:
            await asyncio.sleep(_ROUND_S)
            with self._session.turn():
                self._take_back_seats()
            if says_alive := self._loop.time() > alive_at_s - _ROUND_S / 2:
                alive_at_s += KEEP_ALIVE_S
            told = 0
            for place, phone in enumerate([*self._seated, *self._waiting()], 1 - len(self._seated)):
                if has_moved := place > 0 and place != phone.place:
                    self._tell_place(phone, place)
                if says_alive and phone.line:
                    send(phone.line, "keep-alive")
                if (has_moved or says_alive) and not (told := told + 1) % _BATCH:
                    await asyncio.sleep(_BATCH_GAP_S)

    def _take_back_seats(self) -> None:
        now_s = self._loop.time()
        self._barred_until_s = {t: at_s for t, at_s in self._barred_until_s.items() if at_s > now_s}
        if self._session.paused or self.is_closed():  # Nobody can be blamed for doing nothing.
            for phone in self._seated:
                phone.touched_s = phone.dropped_s = now_s
        for phone in [p for p in self._phones.values() if not p.line]:
            is_wanted = phone.seat and any(each.line for each in self._queue)
            if now_s - phone.dropped_s > (HELD_AGAINST_A_QUEUE_S if is_wanted else REMEMBERED_S):
                self._forget(phone)
        for phone in list(self._seated):
            is_idle = now_s - phone.touched_s > self.idle_against_a_queue_s
            if is_idle and phone.seat and not phone.seat.is_playing and self._waiting():
                self._dismiss(phone, "idle", "Someone was waiting, so they have your seat.")


_REMOVED = ("removed", "Staff have given your seat to someone else.")


def _token_in(body: bytes) -> str:
    try:
        envelope = open_envelope(body)
        is_join = envelope.message == "join"
        return msgspec.json.decode(envelope.data, type=_Join).token if is_join else ""
    except (msgspec.DecodeError, ValueError, RecursionError):
        return ""
