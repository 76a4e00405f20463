"""Phones as gamepads in a `Match`."""

import asyncio
from typing import Annotated

import msgspec

from trekkin.core.clock import NEVER
from trekkin.core.input import Button, Press
from trekkin.core.match.match import Match
from trekkin.core.match.players import Kind, Player
from trekkin.core.match.view import MatchView, Phase
from trekkin.core.wire import open_envelope
from trekkin.host.phone import RELOAD_S, Line, Phone, send
from trekkin.host.seating import Seating
from trekkin.host.session import Session

HELD_UNHEARD_S = 1.5
"""A lost line takes longer than this to notice, and nothing may fly on by itself meanwhile."""
IDLE_AGAINST_A_QUEUE_S = 3.0
"""Choosing the game is joining it, so a phone that is not in the match has declined."""


class _Hold(msgspec.Struct):
    button: Button
    down: bool


class _StillHolding(msgspec.Struct):
    buttons: Annotated[list[Button], msgspec.Meta(max_length=len(Button))]


_read_hold = msgspec.json.Decoder(_Hold).decode


class ArcadePhones:
    def __init__(self, match: Match, session: Session) -> None:
        self.match = match
        self.session = session
        self.loop = asyncio.get_running_loop()
        self.seats: dict[_Seat, None] = {}
        self.seating = Seating(session, match.most_seats, lambda phone: _Seat(self, phone))
        self.seating.idle_against_a_queue_s = IDLE_AGAINST_A_QUEUE_S
        self.seating.on_news = self._tell_news

    def remove(self, player: Player) -> bool:
        seat = next((seat for seat in self.seats if seat.player is player), None)
        if seat:
            self.seating.remove(seat.phone)
        return bool(seat)

    def _tell_news(self) -> None:
        if self.session.saving:
            self.session.view_changed()
            return
        self._take_turns()
        view = self.match.view()
        for seat in self.seats:
            seat.keep_up(view)

    def _take_turns(self) -> None:
        """One goes for each who waits: first those who want no rematch, then the longest seated."""
        if done := [seat for seat in self.seats if seat.has_had_its_match]:
            for seat in done:
                seat.has_played = False
            done.sort(key=lambda seat: seat.is_playing)
            for seat in done[: self.seating.status()["waiting"]]:
                self.seating.make_way(seat.phone)


class _Seat:
    def __init__(self, phones: ArcadePhones, phone: Phone) -> None:
        self._phones = phones
        self._match = phones.match
        self._session = phones.session
        self._scene: object = None
        self._own: object = None
        self._rejoins = True
        self._leaving = NEVER
        self.has_played = False
        self.phone = phone
        self.player = Player("Phone", Kind.PHONE)
        phones.seats[self] = None

    @property
    def is_playing(self) -> bool:
        return self.player in self._match

    @property
    def has_had_its_match(self) -> bool:
        is_over = self._match.phase is Phase.START_WAIT or self.player not in self._match.players
        return self.has_played and is_over

    def arrive(self, line: Line) -> None:
        """Choosing the game is joining it."""
        self._leaving.cancel()
        if self._rejoins or self.is_playing:
            self._match.join(self.player)
        self.player.held.clear()
        self._scene = self._own = None
        self._rejoins = False
        self._session.view_changed()

    def drop(self) -> None:
        """On the game's clock, since screens lock during a pause."""
        self.player.held.clear()
        self._leaving = self._session.clock.after(RELOAD_S, self._give_up_waiting)

    def leave(self) -> None:
        self._leaving.cancel()
        del self._phones.seats[self]
        self._match.leave(self.player)

    def hear(self, body: bytes) -> None:
        try:
            envelope = open_envelope(body)
            self._obey(envelope.message, envelope.data)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self._ignore(str(error))

    def keep_up(self, view: MatchView) -> None:
        match, player, session = self._match, self.player, self._session
        is_seated = player in match.players
        self.has_played |= is_seated and match.phase.under_way
        if self._phones.loop.time() - self.phone.touched_s > HELD_UNHEARD_S:
            player.held.clear()
        news = match.round.news_for(player) if match.round and is_seated else {}
        if (own := {"points": player.points, **news}) != self._own:
            self._own = own
            self._say("set-own", own)
        scene = {
            "match": view,
            "paused": session.paused,
            "seat": player.seat if is_seated else None,
            "next_up": player in match.next_up,
            "signs": match.may_sign(player),
            "refused": bool(match.initials and match.initials.refused),
        }
        if scene != self._scene:
            self._scene = scene
            left_s = view.until_s and round(view.until_s - session.now_s, 2)
            self._say("set-scene", {**scene, "left_s": left_s})

    def _obey(self, message: str, data: msgspec.Raw) -> None:
        match, player = self._match, self.player
        if message == "hold":
            hold = _read_hold(data)
            match.hold(player, hold.button, hold.down)
            self._say("held", hold)
        elif message == "still-holding":
            player.held = set(msgspec.json.decode(data, type=_StillHolding).buttons)
        elif message == "press":
            press = msgspec.json.decode(data, type=Press)
            if match.may_sign(player):
                match.enter_initials(press)
        elif message == "play" and player in match.players and match.phase is Phase.GAME_OVER:
            match.hold(player, Button.START, down=True)
            match.hold(player, Button.START, down=False)
        elif message == "play":
            match.join(player)
        elif message == "add-robot":
            if player in match.players:
                match.add_bot()
        else:
            self._ignore(f"this game has no {message!r}")

    def _ignore(self, why: str) -> None:
        self._say("ignored", {"message": f"bad message: {why[:200]}"})

    def _say(self, message: str, data: object) -> None:
        if self.phone.line:
            send(self.phone.line, message, data)

    def _give_up_waiting(self) -> None:
        self._rejoins = self.is_playing and not self.has_played
        self._match.leave(self.player)
