"""One client: who it has logged in as, and the answers to what it says."""

import asyncio
from collections.abc import Coroutine
from time import monotonic
from typing import TYPE_CHECKING

from trekkin.core.phones import BadMessageError, Phone
from trekkin.core.rate import TokenBucket
from trekkin.core.staff import RefusedError
from trekkin.games.asteria import messages
from trekkin.games.asteria.account import Account
from trekkin.games.asteria.feedback import QUESTIONS
from trekkin.games.asteria.gate import DeniedError, slow_down
from trekkin.games.asteria.rules.controls import Console
from trekkin.games.asteria.rules.crews import Pilot
from trekkin.host.tasks import Tasks

if TYPE_CHECKING:
    from trekkin.games.asteria.service import AsteriaService

_MOST_ERRANDS = 6
_FAREWELLS = {
    "asked": "Goodbye.",
    "elsewhere": "You have logged in somewhere else.",
    "removed": "Staff have taken you out of the game.",
    "idle": "You were not flying, so your ship has gone home.",
}


class Seat:
    def __init__(self, service: "AsteriaService", phone: Phone, number: int) -> None:
        self._service = service
        self.phone, self.number = phone, number
        self.outbox = phone.outbox
        self.tell = phone.send
        self.account: Account | None = None
        """The last that it logged in to."""
        self.known_as = ""
        """The call sign of the last account whose password it gave, even if it was not let in."""
        self.pilot: Pilot | None = None
        self.chat_rules: object = None
        self.names: object = None
        self._offered: list[str] = []
        self._renames = TokenBucket(per_s=0.1, burst=5)
        self.chat_bucket = TokenBucket(per_s=0.5, burst=5)
        self._new_accounts = TokenBucket(per_s=0.05, burst=3)
        self._logins = TokenBucket(per_s=1, burst=10)
        self._requests = TokenBucket(per_s=2, burst=10)
        self._errands = Tasks()
        self._in_order = asyncio.Lock()

    def is_of(self, account: Account) -> bool:
        """By call sign, since a restored backup brings new objects."""
        return self.account is not None and self.account.call_sign == account.call_sign

    def say_farewell(self, reason: str) -> None:
        self.tell("Disconnected", {"reason": reason, "message": _FAREWELLS[reason]})

    def disconnect(self, reason: str) -> None:
        self._service.log_out(self)
        self.say_farewell(reason)
        self.phone.dismiss()

    def arrive(self) -> None:
        self._errand(self._welcome())

    def drop(self) -> None:
        self._errands.cancel()
        self._service.log_out(self, for_now=True)

    def leave(self) -> None:
        self._errands.cancel()
        self._service.log_out(self)

    def obey(self, request: messages.Request) -> None:
        service, pilot, arena = self._service, self.pilot, self._service.arena
        match request:
            case messages.InputControl(name, value) if pilot and arena:
                if not arena.scenario.operate(pilot, name, value):
                    raise BadMessageError(
                        "Your console has no such control, or it has no such value."
                    )
            case _ if len(self._errands) >= _MOST_ERRANDS:
                raise BadMessageError("Wait for the answers to what you have asked.")
            case messages.CreateAccount() | messages.Login():
                self._errand(self._pass_gate(request))
            case messages.Disconnect():
                self.disconnect("asked")
            case messages.RequestCallSigns():
                self._pace()
                self.tell("CallSigns", {"names": self._call_signs()})
            case _ if not pilot:
                raise BadMessageError("Log in first.")
            case messages.SendChatMessage(channel, message):
                service.chat.say(self, channel, message)
            case messages.Rename(name):
                self._pace()
                self._rename(name)
            case _:
                self._pace()
                self._answer(request)

    def _pace(self) -> None:
        if not (self.outbox.is_keeping_up and self._requests.allows(monotonic())):
            raise BadMessageError("At most 2 requests a second.")

    def _rename(self, name: str) -> None:
        assert self.account
        try:
            if not self._renames.allows(monotonic()):
                raise RefusedError("Wait a moment before changing it again.")
            self._service.naming.rename(self.account, name)
        except RefusedError as refusal:
            self.tell("RenameRefused", {"message": str(refusal)})
        else:
            self._errand(self._acknowledge_name())

    def _answer(self, request: messages.Request) -> None:
        arena, pilot = self._service.arena, self.pilot
        assert arena
        assert pilot
        assert self.account
        roster = arena.scenario.roster
        try:
            match request:
                case messages.RequestPerceivedEntities():
                    self.tell("PerceivedEntityIds", {"ids": arena.perceived_by(self)})
                case messages.RequestPerceptionData(ids):
                    arena.tell_again(self, ids)
                case messages.RequestHighScores():
                    arena.tell_high_scores(pilot)
                case messages.RequestCrews():
                    crews = [
                        {
                            "crew": c.number,
                            "name": c.name,
                            "faction": c.faction,
                            "stations": c.manning,
                        }
                        for c in roster.crews.values()
                        if not c.is_bot and len(c.stations) < len(Console)
                    ]
                    self.tell("Crews", {"crews": crews})
                case messages.JoinCrew(crew, console):
                    roster.join_crew(pilot, crew, console)
                    self._service.chat.tell_rules(self)
                case messages.LeaveCrew():
                    roster.leave_crew(pilot)
                case messages.SendFeedback(question, answer):
                    if question not in QUESTIONS or answer not in QUESTIONS[question].answers:
                        raise BadMessageError(
                            "There is no such question, or it has no such answer."
                        )
                    self._service.accounts.answer(self.account, question, answer)
                    self._errand(self._acknowledge_feedback(question))
        except RefusedError as refusal:
            self.tell("CrewRefused", {"message": str(refusal)})

    # What has to wait for the disk or a hash. Each is answered in the order in which it was asked.

    def _errand(self, work: Coroutine[None, None, None]) -> None:
        async def in_order() -> None:
            async with self._in_order:
                await work

        self._errands.start(in_order()).add_done_callback(lambda errand: work.close())

    def _call_signs(self) -> list[str]:
        self._offered = self._service.gate.free_call_signs()
        return self._offered

    async def _welcome(self) -> None:
        await self._service.accounts.load()
        self.tell("Welcome", {"call_signs": self._call_signs(), **messages.WELCOME})

    async def _pass_gate(self, request: messages.CreateAccount | messages.Login) -> None:
        service, is_login = self._service, isinstance(request, messages.Login)
        name, password = request.username, request.password
        try:
            if not self._logins.allows(monotonic()):
                raise slow_down(self._logins.wait_s(monotonic()))
            if is_login:
                account = await service.gate.admit(name, password, trusted=self.account)
                await service.arena_import.load()
                with service.session.turn():
                    service.log_in(self, account)
            else:
                address, bucket = self.phone.address, self._new_accounts
                account = await service.gate.create(name, password, address, bucket, self._offered)
                service.naming.note_new_name(account)
                if account.needs_approval:
                    service.accounts.save(account)
                is_saved = await service.accounts.on_disk()
                self.tell("AccountCreatedOk", {"username": account.username, "saved": is_saved})
        except DeniedError as denial:
            self.tell("InvalidLogin" if is_login else "InvalidAccountCreation", denial.answer)

    async def _acknowledge_name(self) -> None:
        self.tell("Renamed", {"saved": await self._service.accounts.on_disk()})

    async def _acknowledge_feedback(self, question: str) -> None:
        is_saved = await self._service.accounts.on_disk()
        self.tell("FeedbackReceived", {"question": question, "saved": is_saved})
