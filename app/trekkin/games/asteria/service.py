"""Asteria as the kiosk runs it."""

import os
from collections.abc import Iterator
from itertools import count
from types import ModuleType
from typing import TYPE_CHECKING

from trekkin.core import phones
from trekkin.core.game import Claim, GameOptions
from trekkin.core.phones import Phone, PhoneEvent, PhoneOptions, Standing
from trekkin.core.setting import Section
from trekkin.core.staff import PlayerReport
from trekkin.core.venue_settings import VenueSettings
from trekkin.games.asteria import messages
from trekkin.games.asteria.account import Account
from trekkin.games.asteria.accounts import Accounts
from trekkin.games.asteria.chat import Chat
from trekkin.games.asteria.gate import DeniedError, Gate, wrong
from trekkin.games.asteria.naming import Naming
from trekkin.games.asteria.orders import Staff
from trekkin.games.asteria.report import Report
from trekkin.games.asteria.rules.catalogue import FACTIONS, TICK_S
from trekkin.games.asteria.rules.crews import Pilot
from trekkin.games.asteria.rules.settings import AsteriaSettings
from trekkin.games.asteria.rules.view import AsteriaView, Phase, RoundStatus
from trekkin.games.asteria.seat import Seat
from trekkin.host.arcade import LONGEST_CATCH_UP_S
from trekkin.host.lazy_import import LazyImport
from trekkin.host.session import Launch, Session

if TYPE_CHECKING:
    from trekkin.games.asteria.arena import Arena


async def start(launch: Launch) -> "AsteriaService":
    assert isinstance(launch.settings, AsteriaSettings)
    return AsteriaService(launch.settings, launch.session, launch.venue, launch.demo)


class AsteriaService:
    def __init__(
        self, settings: AsteriaSettings, session: Session, venue: VenueSettings, demo: bool
    ) -> None:
        self.settings, self.session, self.venue, self.demo = settings, session, venue, demo
        self.arena: Arena | None = None
        self._by_phone: dict[Phone, Seat] = {}
        self.seats = self._by_phone.values()
        self.accounts = Accounts(session, venue)
        self.accounts.is_in_use = lambda account: bool(self.pilot_of(account))
        self.accounts.on_load = self._accounts_loaded
        self.gate = Gate(self.accounts, settings.seats, session.random)
        self.naming = Naming(self)
        self.report = Report(self)
        self.chat = Chat(self.seats)
        self.staff = Staff(self)
        self.orders, self.briefing = self.staff.orders, self.report.briefing
        self._numbers = count(1)
        phone_options = PhoneOptions(
            settings.seats,
            messages.decode,
            messages.AUTOMATIC,
            joins_mid_round=True,
            complaint="InvalidMessage",
        )
        self.options = GameOptions(
            phone_options,
            typical_round_s=settings.round_s,
            longest_catch_up_s=LONGEST_CATCH_UP_S,
            longest_work_s=TICK_S * 2 / 3,
        )
        # numpy's arrays here are too small to share out, and BLAS's idle threads spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        self.arena_import = LazyImport(session, "trekkin.games.asteria.arena", self._open_arena)
        self.reload = self.accounts.reload
        self.accounts.start_loading()
        self.staff.review_free_text()

    def _open_arena(self, module: ModuleType) -> None:
        self.arena = module.Arena(self)
        self.screen_changed()

    def _accounts_loaded(self) -> None:
        """At first, and again from a restored backup."""
        self.report.start_afresh()
        self.naming.expire()

    def on_phone(self, event: PhoneEvent) -> None:
        match event:
            case phones.Said(phone, message):
                self._by_phone[phone].obey(message)
            case phones.Connected(phone):
                self.arena_import.load()
                if phone not in self._by_phone:
                    self._by_phone[phone] = Seat(self, phone, next(self._numbers))
                self._by_phone[phone].arrive()
            case phones.Disconnected(phone):
                self._by_phone[phone].drop()
            case phones.Left(phone):
                self._by_phone.pop(phone).leave()

    def standing_of(self, phone: Phone) -> Standing:
        seat = self._by_phone[phone]
        if not (self.arena and (seat.pilot or self.pilot_of(seat.account))):
            return Standing.IDLE
        return Standing.READY if self.arena.scenario.phase is Phase.START_WAIT else Standing.PLAYING

    def has_call_sign(self, call_sign: str) -> bool:
        return self.gate.is_spoken_for(call_sign)

    # Who is flying

    def pilot_of(self, account: Account | None) -> Pilot | None:
        people = self.arena.scenario.roster.people if self.arena and account else ()
        return next((pilot for pilot in people if account and pilot.key == account.call_sign), None)

    def log_in(self, seat: Seat, account: Account) -> None:
        if not (arena := self.arena):
            raise DeniedError("unavailable", "The game cannot start. Please tell the staff.")
        self._recognise(seat, account)
        if account.call_sign in self.accounts.deleted:
            raise wrong(may_return=True)
        if wait_s := self.staff.removed_for_s(account):
            raise DeniedError("slow-down", "Staff have asked you to wait.", wait_s)
        arena.unwatch(seat, tell=True)
        if seat.account and not seat.is_of(account):
            self.log_out(seat)
        for other in [each for each in self.seats if each.is_of(account) and each is not seat]:
            self.log_out(other, for_now=True)
            other.account = None
            other.disconnect("elsewhere")
        name = account.public_name(self.venue.names)
        seat.account = account
        seat.pilot = self.pilot_of(account) or Pilot(name, key=account.call_sign)
        seat.pilot.tell, seat.chat_rules, seat.names = seat.tell, None, None
        self.report.list_as_recent(account)
        career = {
            "username": account.username,
            "best": account.best,
            "kills": account.kills,
            "achievements": account.achievements.split(),
            "answered": self.accounts.answered(account),
        }
        seat.tell("LoginOk", career)
        self.naming.tell(seat)
        arena.scenario.join(seat.pilot)
        arena.watch(seat)
        self.chat.tell_rules(seat)
        seat.tell("RoundStatus", arena.scenario.status())
        arena.tell_high_scores(seat.pilot)

    def _recognise(self, seat: Seat, account: Account) -> None:
        """Accounts that are used from one seat are one person's."""
        accounts, deleted = self.accounts, self.accounts.deleted.get(seat.known_as)
        earlier = deleted.account if deleted else accounts.called(seat.known_as)
        seat.known_as = account.call_sign
        if earlier and account.call_sign not in accounts.deleted:
            accounts.join_person(account, earlier)

    def log_out(self, seat: Seat, *, for_now: bool = False) -> None:
        if self.arena and (pilot := seat.pilot or self.pilot_of(seat.account)):
            seat.pilot = None
            pilot.fall_silent()
            self.arena.unwatch(seat)
            self.arena.save_scores()
            (self.arena.scenario.step_away if for_now else self.arena.scenario.leave)(pilot)

    # The game, as the host sees it

    @property
    def round(self) -> RoundStatus:
        return self.arena.scenario.status() if self.arena else RoundStatus()

    @property
    def claim(self) -> Claim:
        return self.arena.scenario.claim if self.arena else Claim.NONE

    @property
    def has_people(self) -> bool:
        return bool(self.claim)

    def screen_changed(self) -> None:
        if self.arena:
            self.arena.scenario.review()
        elif self.demo and self.session.has_screen:
            self.arena_import.load()

    def view(self) -> AsteriaView:
        best = self.accounts.high_scores
        return self.arena.broadcast.view(best) if self.arena else AsteriaView(high_scores=best)

    def status(self) -> dict[str, object]:
        told, scenario = self.round, self.arena and self.arena.scenario
        people = scenario.roster.people if scenario else []
        battle = scenario.battle if scenario else None
        return {
            "phase": told.phase,
            "busy": self.has_people,
            "left_s": told.left_s,
            "factions": [
                {"name": faction.name, "score": score, "people": heads}
                for faction, score, heads in zip(FACTIONS, told.scores, told.people, strict=False)
            ],
            "winner": None if told.winner is None else FACTIONS[told.winner].name,
            "score": max((pilot.tally.points for pilot in people), default=0),
            "entities": battle.world.count + battle.rocks.count if battle else 0,
        }

    def players(self, start: int) -> Iterator[PlayerReport]:
        for seat, pilot in [(seat, seat.pilot) for seat in self.seats if seat.pilot][start:]:
            showing = (
                f"{FACTIONS[pilot.faction].name}, {pilot.console}: {pilot.tally.points} points"
            )
            yield PlayerReport(seat.number, "phone", pilot.name, "active", showing)

    def settings_changed(self, settings: Section) -> None:
        assert isinstance(settings, AsteriaSettings)
        if self.arena:
            self.arena.scenario.next_settings = settings
        self.settings = settings
        self.naming.review()
        self.staff.review_free_text()

    def pause_changed(self) -> None:
        if self.arena:
            self.arena.announce("RoundStatus", self.round)

    def stop(self) -> None:
        if self.arena:
            self.arena.scenario.stop()
        self.naming.stop()
        self.accounts.stop_loading()
