"""Phones as gamepads in a `Match`."""

import asyncio

import msgspec

from trekkin.core.input import Button, Press
from trekkin.core.match.match import Match
from trekkin.core.match.players import Kind, Player
from trekkin.core.match.view import Phase
from trekkin.core.wire import open_envelope
from trekkin.host.phone import NEWS_AFTER_S, RELOAD_S, Line, Phone, send
from trekkin.host.seating import Seating
from trekkin.host.session import Session


class _Hold(msgspec.Struct):
    button: Button
    down: bool


class ArcadePhones:
    def __init__(self, match: Match, session: Session) -> None:
        self.match = match
        self.session = session
        self.loop = asyncio.get_running_loop()
        self.seats: dict[_Seat, None] = {}
        self.seating = Seating(session, match.most_seats, lambda phone: _Seat(self, phone))
        self._news_is_due = False
        session.watchers.append(self._tell_news_soon)

    def remove(self, player: Player) -> bool:
        seat = next((seat for seat in self.seats if seat.player is player), None)
        if seat:
            self.seating.remove(seat.phone)
        return bool(seat)

    def _tell_news_soon(self) -> None:
        if self.seats and not self._news_is_due:
            self._news_is_due = True
            self.loop.call_later(NEWS_AFTER_S, self._tell_news)

    def _tell_news(self) -> None:
        self._news_is_due = False
        with self.session.turn():
            if self.session.saving:
                self.session.view_changed()
                return
            for seat in list(self.seats):
                seat.keep_up()


class _Seat:
    def __init__(self, phones: ArcadePhones, phone: Phone) -> None:
        self._phones = phones
        self._match = phones.match
        self._told: object = None
        self._has_played = False
        self._rejoins = True
        self._leaving: asyncio.TimerHandle | None = None
        self.phone = phone
        self.player = Player("Phone", Kind.PHONE)
        phones.seats[self] = None

    @property
    def is_playing(self) -> bool:
        return self.player in self._match

    def arrive(self, line: Line) -> None:
        """Choosing the game is joining it."""
        if self._leaving:
            self._leaving.cancel()
        if self._rejoins or self.is_playing:
            self._match.join(self.player)
        self.player.held.clear()
        self._told, self._rejoins = None, False
        self._phones.session.view_changed()

    def drop(self) -> None:
        self.player.held.clear()
        self._leaving = self._phones.loop.call_later(RELOAD_S, self._give_up_waiting)

    def leave(self) -> None:
        if self._leaving:
            self._leaving.cancel()
        del self._phones.seats[self]
        self._match.leave(self.player)

    def hear(self, body: bytes) -> None:
        match = self._match
        try:
            envelope = open_envelope(body)
            if envelope.message == "hold":
                hold = msgspec.json.decode(envelope.data, type=_Hold)
                match.hold(self.player, hold.button, hold.down)
            elif envelope.message == "press" and match.may_sign(self.player):
                match.enter_initials(msgspec.json.decode(envelope.data, type=Press))
            elif envelope.message == "play":
                match.join(self.player)
            elif envelope.message == "add-robot" and self.player in match.players:
                match.add_bot()
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            if self.phone.line:
                send(self.phone.line, "ignored", {"message": f"bad message: {str(error)[:200]}"})

    def keep_up(self) -> None:
        match, player = self._match, self.player
        is_seated = player in match.players
        if self._has_played and not (is_seated and match.phase is not Phase.START_WAIT):
            self._has_played = False
            self._phones.seating.make_way(self.phone)
            if self.phone.seat is not self:
                return
        self._has_played |= is_seated and match.phase.under_way
        view, session, entry = match.view(), self._phones.session, match.initials
        scene = {
            "match": view,
            "paused": session.paused,
            "seat": player.seat if is_seated else None,
            "next_up": player in match.next_up,
            "points": player.points,
            "left_s": view.until_s and round(view.until_s - session.now_s),
            "signs": match.may_sign(player),
            "refused": bool(entry and entry.refused),
            "own": match.round.news_for(player) if match.round and is_seated else {},
        }
        if scene != self._told and self.phone.line:
            self._told = scene
            send(self.phone.line, "set-scene", scene)

    def _give_up_waiting(self) -> None:
        with self._phones.session.turn():
            self._rejoins = self.is_playing and not self._has_played
            self._match.leave(self.player)
