"""Phones as gamepads in a `Match`."""

from time import monotonic
from typing import Annotated

import msgspec

from trekkin.core import phones
from trekkin.core.input import Button, Press
from trekkin.core.match.match import Match
from trekkin.core.match.players import Kind, Player
from trekkin.core.match.view import MatchView, Phase
from trekkin.core.phones import Phone, PhoneEvent, PhoneOptions, Standing
from trekkin.core.wire import message_decoder
from trekkin.host.session import Session

HELD_UNHEARD_S = 1.5
"""A lost connection takes longer to notice, and nothing may fly on by itself meanwhile."""
IDLE_AGAINST_A_QUEUE_S = 3.0
"""Choosing the game is joining it, so a phone that is not in the match has declined."""


class _Hold(msgspec.Struct):
    button: Button
    down: bool


class _StillHolding(msgspec.Struct):
    buttons: Annotated[list[Button], msgspec.Meta(max_length=len(Button))]


class _Play(msgspec.Struct):
    pass


class _AddRobot(msgspec.Struct):
    pass


_MESSAGES = {
    "hold": _Hold,
    "still-holding": _StillHolding,
    "press": Press,
    "play": _Play,
    "add-robot": _AddRobot,
}


class ArcadePhones:
    def __init__(self, match: Match, session: Session) -> None:
        self._match = match
        self._session = session
        self._heard_s: dict[Phone, float] = {}
        self.players: dict[Phone, Player] = {}
        self.options = PhoneOptions(
            match.most_seats,
            message_decoder(_MESSAGES),
            idle_against_a_queue_s=IDLE_AGAINST_A_QUEUE_S,
        )

    def standing_of(self, phone: Phone) -> Standing:
        match, player = self._match, self.players[phone]
        if player in match.players and match.phase is not Phase.START_WAIT:
            return Standing.PLAYING
        return Standing.READY if player in match else Standing.IDLE

    def on_phone(self, event: PhoneEvent) -> None:
        match event:
            case phones.Said(phone, message):
                self._heard_s[phone] = monotonic()
                self._obey(phone, self.players[phone], message)
            case phones.Connected(phone):
                player = self.players.setdefault(phone, Player(phone.call_sign, Kind.PHONE))
                if phone.wants_turn or player in self._match:
                    self._match.join(player)
            case phones.Disconnected(phone):
                self.players[phone].held.clear()
            case phones.FellAsleep(phone):
                self._match.leave(self.players[phone])
            case phones.Left(phone):
                self._heard_s.pop(phone, None)
                self._match.leave(self.players.pop(phone))
            case phones.Refresh(to_tell):
                view = self._match.view()
                for phone in to_tell:
                    self._refresh(phone, self.players[phone], view)

    def _obey(self, phone: Phone, player: Player, message: object) -> None:
        match = self._match
        if isinstance(message, _Hold):
            match.hold(player, message.button, message.down)
            phone.send("held", message)
        elif isinstance(message, _StillHolding):
            player.held = set(message.buttons)
        elif isinstance(message, Press):
            if match.may_sign(player):
                match.enter_initials(message)
        elif isinstance(message, _AddRobot):
            if player in match.players:
                match.add_bot()
        elif player in match.players and match.phase is Phase.GAME_OVER:
            match.hold(player, Button.START, down=True)
            match.hold(player, Button.START, down=False)
        else:
            match.join(player)

    def _refresh(self, phone: Phone, player: Player, view: MatchView) -> None:
        match, session = self._match, self._session
        is_seated = player in match.players
        if monotonic() - self._heard_s.get(phone, 0) > HELD_UNHEARD_S:
            player.held.clear()
        news = match.round.news_for(player) if match.round and is_seated else {}
        phone.update("set-own", {"points": player.points, **news})
        scene = {
            "match": view,
            "paused": session.paused,
            "seat": player.seat if is_seated else None,
            "next_up": player in match.next_up,
            "signs": match.may_sign(player),
            "refused": bool(match.initials and match.initials.shown.refused),
        }
        left_s = view.until_s and round(view.until_s - session.now_s, 2)
        phone.update("set-scene", scene, {"left_s": left_s})
