"""The operator's orders. Those about a player hold for all of that person's accounts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic
from typing import TYPE_CHECKING, Annotated, NamedTuple

import msgspec

from trekkin.core.names import LONGEST_NAME, name_key
from trekkin.core.phones import BARRED_S, Phone
from trekkin.core.staff import Orders, RefusedError
from trekkin.games.asteria.account import Account
from trekkin.games.asteria.rules.view import Phase

if TYPE_CHECKING:
    from trekkin.games.asteria.seat import Seat
    from trekkin.games.asteria.service import AsteriaService

_FREE_TEXT = "asteria_free_text"
_Name = Annotated[str, msgspec.Meta(max_length=4 * LONGEST_NAME)]


class _Removal(NamedTuple):
    until_s: float
    phones: list[Phone]


class Staff:
    def __init__(self, service: "AsteriaService") -> None:
        self._service = service
        self._accounts = service.accounts
        self._removals: dict[str, _Removal] = {}
        """By call sign."""
        self.orders: Orders = {
            "end-round": self._end_round,
            "add-bot": self._add_bot,
            "approve-name": self._approve_name,
            "hide-name": self._hide_name,
            "remove-player": self._remove_player,
            "readmit": self._readmit,
            "mute": self._mute,
            "free-text": self._set_free_text,
            "find": self._find,
            "delete-account": self._delete_account,
            "restore-account": self._restore_account,
            "clear-high-scores": self._clear_high_scores,
            "clear-feedback": self._clear_feedback,
        }

    def removed_for_s(self, account: Account) -> float:
        theirs = (self._removals.get(each.call_sign) for each in self._accounts.of_person(account))
        return max([0, *(removal.until_s - monotonic() for removal in theirs if removal)])

    def review_free_text(self) -> None:
        """The console's choice stands until the setting in the file is changed."""
        service, in_file = self._service, self._service.settings.free_text
        then, chosen = service.session.console_state.get(
            _FREE_TEXT, tuple[bool, bool], (in_file, in_file)
        )
        if then != in_file:  # Or it would be in force again once the file was changed back.
            service.session.console_state.put(_FREE_TEXT, (in_file, in_file))
        service.chat.free_text = chosen if then == in_file else in_file
        service.chat.review()

    def _set_free_text(self, allowed: bool) -> None:
        self._service.session.console_state.put(
            _FREE_TEXT, (self._service.settings.free_text, allowed)
        )
        self.review_free_text()

    def _end_round(self) -> None:
        if not self._service.arena or self._service.round.phase is not Phase.PLAYING:
            raise RefusedError("No round is on.")
        self._service.arena.scenario.finish("stopped")

    def _add_bot(self) -> None:
        if not self._service.arena or self._service.round.phase is Phase.ATTRACT:
            raise RefusedError("A bot can join only while a round is on.")
        self._service.arena.scenario.roster.add_bot()

    @asynccontextmanager
    async def _changing_accounts(self) -> AsyncIterator[None]:
        if not await self._accounts.load():
            raise RefusedError(f"{self._service.session.tables.unreadable}. Try again shortly.")
        with self._service.session.turn():
            yield

    def _account(self, name: str) -> Account:
        """By call sign, by username, or by a typed name that only one person has."""
        if not (account := self._accounts.called(name) or self._accounts.named(name)):
            key = name_key(name)
            found = [a for a in self._accounts if a.typed_name and name_key(a.typed_name) == key]
            if len({each.person for each in found}) > 1:
                raise RefusedError("Several players have that name. Give the call sign.")
            if not found:
                raise RefusedError("There is no account of that name.")
            account = found[0]
        self._service.report.list_as_recent(account)
        return account

    def _seats_of(self, account: Account) -> list["Seat"]:
        seats = self._service.seats
        return [seat for seat in seats if seat.account and seat.account.person == account.person]

    async def _find(self, text: _Name) -> dict[str, object]:
        async with self._changing_accounts():
            return {"found": self._service.report.find(text)}

    async def _approve_name(self, name: _Name, typed_name: _Name) -> None:
        async with self._changing_accounts():
            self._service.naming.approve(self._account(name), typed_name)

    async def _hide_name(self, name: _Name) -> None:
        async with self._changing_accounts():
            self._service.naming.take_down(self._account(name))

    async def _mute(self, name: _Name, muted: bool) -> None:
        async with self._changing_accounts():
            for account in (theirs := self._accounts.of_person(self._account(name))):
                account.muted = muted
                self._service.report.list_as_recent(account)
            self._accounts.save(*theirs)
            self._service.chat.review()
            self._service.naming.review()

    def _remove_player(self, player: int | None = None, name: _Name = "") -> None:
        """By the number of a seat, or by name, which also works once they have left."""
        seats = [seat for seat in self._service.seats if seat.number == player]
        if not (seats or name):
            raise RefusedError(f"There is no player {player}." if player else "Say which player.")
        if account := seats[0].account if seats else self._account(name):
            seats, now_s = self._seats_of(account), monotonic()
            self._removals = {k: each for k, each in self._removals.items() if each.until_s > now_s}
            earlier = self._removals.get(account.call_sign, _Removal(0, [])).phones
            phones = [*earlier, *(seat.phone for seat in seats)]
            self._removals[account.call_sign] = _Removal(now_s + BARRED_S, phones)
            self._service.report.list_as_recent(account)
        for seat in seats:
            seat.say_farewell("removed")
            seat.phone.remove()

    def _readmit(self, name: _Name) -> None:
        for account in self._accounts.of_person(self._account(name)):
            for phone in self._removals.pop(account.call_sign, _Removal(0, [])).phones:
                phone.readmit()

    async def _delete_account(self, name: _Name) -> None:
        async with self._changing_accounts():
            account = self._account(name)
            for seat in self._seats_of(account):
                seat.disconnect("removed")
            for each in self._accounts.of_person(account):
                self._accounts.delete(each)
                self._service.report.list_as_recent(each)
                if self._service.arena:
                    self._service.arena.forget(each)

    async def _restore_account(self, name: _Name) -> None:
        async with self._changing_accounts():
            accounts = self._accounts
            deleted = accounts.deleted.get(name)
            if not (account := deleted.account if deleted else accounts.deleted_named(name)):
                raise RefusedError("No account of that name has been deleted in the last day.")
            if rival := accounts.named(account.username):
                raise RefusedError(f"{rival.call_sign} now logs in by that name. Delete it first.")
            for each in [account, *(d.account for d in accounts.deleted.values())]:
                if each.person == account.person and not accounts.named(each.username):
                    accounts.bring_back(each.call_sign)
                    self._service.report.list_as_recent(each)

    async def _clear_high_scores(self) -> None:
        async with self._changing_accounts():
            self._accounts.clear_high_scores()

    async def _clear_feedback(self) -> None:
        async with self._changing_accounts():
            self._accounts.clear_feedback()
