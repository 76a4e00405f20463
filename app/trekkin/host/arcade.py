"""Runs a `Match` for the kiosk: its pads, keys and phones, and the operator's orders."""

from collections.abc import Iterator
from itertools import islice

from trekkin.core.game import Claim, GameOptions
from trekkin.core.input import Button, Hold, Press
from trekkin.core.match.match import Match
from trekkin.core.match.players import Kind, Player
from trekkin.core.match.settings import MatchSettings
from trekkin.core.match.view import Body, Phase
from trekkin.core.setting import Section
from trekkin.core.staff import Orders, PlayerReport, RefusedError
from trekkin.host.arcade_phones import ArcadePhones
from trekkin.host.session import Session

_JOINING = (Button.CONFIRM, Button.START)
LONGEST_CATCH_UP_S = 0.15


class Arcade:
    def __init__(self, match: Match, session: Session, greeting: str = "") -> None:
        self.match = match
        self.session = session
        self._at_kiosk: dict[str, Player] = {}
        self._phones = phones = ArcadePhones(match, session)
        self.on_phone, self.standing_of = phones.on_phone, phones.standing_of
        self.options = GameOptions(phones.options, greeting, 90.0, LONGEST_CATCH_UP_S)
        self.orders: Orders = {
            "end-round": self._end_round,
            "add-bot": self._add_bot,
            "remove-player": self._remove_player,
        }

    @property
    def claim(self) -> Claim:
        return self.match.claim

    @property
    def has_people(self) -> bool:
        return bool(self.match.people)

    def screen_changed(self) -> None:
        self.match.review()

    def press(self, press: Press) -> None:
        if self.match.may_sign(None):
            self.match.enter_initials(press)
        elif press.button is Button.SELECT or press.letter == "R":
            self.match.add_bot()

    def hold(self, hold: Hold) -> None:
        match, controller = self.match, hold.controller
        player = self._at_kiosk.setdefault(controller.id, Player(controller.name, Kind.PAD))
        player.name, player.preferred_seat = controller.name, controller.seat
        is_out = player not in match or player.absent
        if not hold.button:
            match.leave(player)
        elif is_out and hold.down and hold.button in _JOINING and not match.may_sign(None):
            match.join(player)
        else:
            match.hold(player, hold.button, hold.down)

    def view(self) -> Body[object]:
        match = self.match
        return Body(match.view(), match.round.view() if match.round else None)

    def status(self) -> dict[str, object]:
        match = self.match
        return {
            "phase": match.phase,
            "busy": bool(match.claim),
            "round": match.round_number,
            "seats": [
                {
                    "seat": p.seat + 1,
                    "name": p.name,
                    "kind": p.kind,
                    "wins": p.wins,
                    "points": p.points,
                }
                for p in match.players
            ],
            "winner": match.winner and match.winner.seat + 1,
            "score": max((player.points for player in match.people), default=0),
            "initials": match.initials and match.initials.shown.text,
        }

    def players(self, start: int) -> Iterator[PlayerReport]:
        for player in islice(self.match.players, start, None):
            state = "idle" if player.absent else "active"
            wins = f"Rounds won: {player.wins}"
            yield PlayerReport(player.seat + 1, player.kind, player.name, state, wins)

    def settings_changed(self, settings: Section) -> None:
        assert isinstance(settings, MatchSettings)
        self.match.next_settings = settings

    def stop(self) -> None:
        self.match.stop()

    def _end_round(self) -> None:
        if self.match.phase is Phase.ATTRACT:
            raise RefusedError("No round is on.")
        self.match.stop()

    def _add_bot(self) -> None:
        if not self.match.can_add_bot:
            raise RefusedError("A bot can join only while people wait to start, with a seat free.")
        self.match.add_bot()

    def _remove_player(self, player: int) -> None:
        """In mid-match, a bot takes over."""
        found = next((each for each in self.match.players if each.seat == player - 1), None)
        if not found or (found.is_driven and self.match.phase is not Phase.START_WAIT):
            raise RefusedError(f"Seat {player} has nobody who could be removed now.")
        if phone := next((p for p, each in self._phones.players.items() if each is found), None):
            phone.remove()
        else:
            self.match.leave(found)
