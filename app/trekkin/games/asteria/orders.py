"""The operator's orders, and the briefing for Asteria's page in the console."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic
from typing import TYPE_CHECKING

from trekkin.core.staff import Orders, RefusedError
from trekkin.games.asteria.accounts import Account
from trekkin.games.asteria.feedback import QUESTIONS
from trekkin.games.asteria.rules.catalogue import FACTIONS
from trekkin.games.asteria.rules.view import Phase
from trekkin.host.seating import BARRED_S

if TYPE_CHECKING:
    from trekkin.games.asteria.service import AsteriaService

_FREE_TEXT = "asteria_free_text"


class Staff:
    def __init__(self, service: "AsteriaService") -> None:
        self._service = service
        self._accounts = service.accounts
        self.barred_until_s: dict[str, float] = {}
        self.orders: Orders = {
            "end-round": self._end_round,
            "add-bot": self._add_bot,
            "remove-player": self._remove_player,
            "mute": self._mute,
            "free-text": self._set_free_text,
            "delete-account": self._delete_account,
            "clear-high-scores": self._clear_high_scores,
            "clear-feedback": self._clear_feedback,
        }

    def briefing(self) -> dict[str, object]:
        service, accounts = self._service, self._accounts
        accounts.load()
        pilots = (
            service.arena.scenario.roster.pilots if service.round.scores and service.arena else []
        )
        seats = {seat.account.name: seat for seat in service.seats if seat.account}
        return {
            "round": service.round,
            "factions": [faction.name for faction in FACTIONS[: service.settings.factions]],
            "bots": sum(pilot.is_bot for pilot in pilots),
            "accounts": len(accounts),
            "free_text": service.chat.free_text,
            "pilots": [
                {
                    "player": seat.number,
                    "name": pilot.name,
                    "faction": pilot.faction,
                    "console": pilot.console,
                    "ship": pilot.crew and pilot.crew.name,
                    "points": pilot.tally.points,
                    "kills": pilot.tally.kills,
                    "deaths": pilot.tally.deaths,
                    "muted": seat.account and seat.account.muted,
                    "connected": not pilot.is_away,
                }
                for pilot in pilots
                if (seat := seats.get(pilot.name))
            ],
            "chat": list(service.chat.recent),
            "high_scores": accounts.high_scores,
            "feedback": [
                {
                    "id": asked.id,
                    "text": asked.text,
                    "answers": [
                        {"answer": answer, "count": accounts.answer_counts[asked.id, answer]}
                        for answer in asked.answers
                    ],
                }
                for asked in QUESTIONS.values()
            ],
        }

    def review_free_text(self) -> None:
        """The console's choice stands until the setting in the file is changed."""
        service, in_file = self._service, self._service.settings.free_text
        then, chosen = service.session.notes.get(_FREE_TEXT, tuple[bool, bool], (in_file, in_file))
        service.chat.free_text = chosen if then == in_file else in_file
        service.chat.review()

    def _set_free_text(self, allowed: bool) -> None:
        self._service.session.notes.put(_FREE_TEXT, (self._service.settings.free_text, allowed))
        self.review_free_text()

    def _end_round(self) -> None:
        if not self._service.arena or self._service.round.phase is not Phase.PLAYING:
            raise RefusedError("No round is on.")
        self._service.arena.scenario.finish("stopped")

    def _add_bot(self) -> None:
        if not self._service.arena or self._service.round.phase is Phase.ATTRACT:
            raise RefusedError("A bot can join only while a round is on.")
        self._service.arena.scenario.roster.add_bot()

    def _remove_player(self, player: int) -> None:
        service = self._service
        if not (seat := next((each for each in service.seats if each.number == player), None)):
            raise RefusedError(f"There is no player {player}.")
        if seat.account:
            self.barred_until_s[seat.account.key] = monotonic() + BARRED_S
        seat.say_farewell("removed")
        service.seating.remove(seat.phone)

    def _named(self, name: str) -> Account:
        if not (account := self._accounts.named(name)):
            raise RefusedError("There is no account of that name.")
        return account

    @asynccontextmanager
    async def _changing_accounts(self) -> AsyncIterator[None]:
        await self._accounts.load()
        with self._service.session.turn():
            yield

    async def _mute(self, name: str, muted: bool) -> None:
        async with self._changing_accounts():
            account = self._named(name)
            account.muted = muted
            self._accounts.save(account)
            self._service.chat.review()

    async def _delete_account(self, name: str) -> None:
        async with self._changing_accounts():
            account = self._named(name)
            for seat in [seat for seat in self._service.seats if seat.is_of(account)]:
                seat.disconnect("removed")
            self._accounts.delete(account)

    async def _clear_high_scores(self) -> None:
        async with self._changing_accounts():
            self._accounts.clear_high_scores()

    async def _clear_feedback(self) -> None:
        async with self._changing_accounts():
            self._accounts.clear_feedback()
