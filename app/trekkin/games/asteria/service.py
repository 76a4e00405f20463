"""Asteria as the kiosk runs it."""

import asyncio
import importlib
import os
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

from trekkin.core.game import Claim
from trekkin.core.input import Hold, Press
from trekkin.core.setting import Section
from trekkin.core.staff import PlayerReport
from trekkin.core.venue_settings import VenueSettings
from trekkin.games.asteria.account import Account
from trekkin.games.asteria.accounts import Accounts
from trekkin.games.asteria.chat import Chat
from trekkin.games.asteria.gate import DeniedError, Gate, wrong
from trekkin.games.asteria.naming import Naming
from trekkin.games.asteria.orders import Staff
from trekkin.games.asteria.outbox import Outbox
from trekkin.games.asteria.report import Report
from trekkin.games.asteria.rules.catalogue import FACTIONS, TICK_S
from trekkin.games.asteria.rules.crews import Pilot
from trekkin.games.asteria.rules.settings import AsteriaSettings
from trekkin.games.asteria.rules.view import AsteriaView, RoundStatus
from trekkin.games.asteria.seat import Seat
from trekkin.host.arcade import LONGEST_CATCH_UP_S
from trekkin.host.phone import Phone
from trekkin.host.seating import Seating
from trekkin.host.session import Launch, Session

if TYPE_CHECKING:
    from trekkin.games.asteria.arena import Arena

IDLE_S = 180.0
"""A phone left lying about must not keep the big screen from other games."""


async def start(launch: Launch) -> "AsteriaService":
    assert isinstance(launch.settings, AsteriaSettings)
    return AsteriaService(launch.settings, launch.session, launch.venue, launch.demo)


class AsteriaService:
    greeting = ""

    def __init__(
        self, settings: AsteriaSettings, session: Session, venue: VenueSettings, demo: bool
    ) -> None:
        self.settings, self.session, self.venue, self.demo = settings, session, venue, demo
        self.arena: Arena | None = None
        self.seats: dict[Seat, None] = {}
        self.unsent: dict[Outbox, None] = {}
        self.accounts = Accounts(session, venue)
        self.accounts.is_in_use = lambda account: bool(self.pilot_of(account))
        self.accounts.on_load = self._accounts_loaded
        self.gate = Gate(self.accounts, settings.seats, session.random)
        self.naming = Naming(self)
        self.report = Report(self)
        self.chat = Chat(self.seats)
        self.seating = Seating(session, settings.seats, self._new_seat)
        self.staff = Staff(self)
        self.orders, self.briefing = self.staff.orders, self.report.briefing
        self._numbers = count(1)
        self._loading: asyncio.Task[None] | None = None
        session.longest_catch_up_s = LONGEST_CATCH_UP_S
        session.longest_work_s = TICK_S * 2 / 3
        session.on_settle = self._flush
        self.staff.review_free_text()

    def load(self) -> "asyncio.Future[None]":
        """numpy takes a Pi seconds and megabytes, which a kiosk that nobody flies on is spared."""
        self._loading = self._loading or asyncio.create_task(self._load())
        return asyncio.shield(self._loading)

    async def _load(self) -> None:
        # These arrays are too small to share out, and BLAS's idle threads spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        try:
            await asyncio.to_thread(importlib.import_module, "numpy.random")
            module = await asyncio.to_thread(importlib.import_module, "trekkin.games.asteria.arena")
        except (ImportError, OSError) as error:
            self.session.report(f"Asteria cannot start, as numpy will not load: {error}")
            return
        with self.session.turn():
            self.arena = module.Arena(self)
            self.screen_changed()

    def _accounts_loaded(self) -> None:
        """At first, and again from a restored backup."""
        self.report.start_afresh()
        self.naming.expire()

    def _new_seat(self, phone: Phone) -> Seat:
        self.load()
        self.seats[seat := Seat(self, phone, next(self._numbers))] = None
        return seat

    def _flush(self) -> None:
        while self.unsent:
            next(iter(self.unsent)).flush()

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
        seat.active_s = self.session.clock.now_s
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

    def look_round(self) -> None:
        """Once a second, while there is a battle."""
        self.chat.review()
        for seat in self.seats:
            if seat.pilot and self.session.clock.now_s - seat.active_s > IDLE_S:
                self.session.clock.after(0, seat.disconnect, "idle")

    def take_turns_soon(self) -> None:
        """Once they have seen the results, the longest seated make way for any who wait."""

        def take_turns() -> None:
            played = [seat for seat in played_the_round if seat in self.seats]
            for seat in played[: self.seating.status()["waiting"]]:
                self.seating.make_way(seat.phone)

        played_the_round = [seat for seat in self.seats if seat.pilot]
        self.session.clock.after(self.settings.game_over_s * 0.8, take_turns)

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
            self.load()

    def press(self, press: Press) -> None:
        """A cockpit needs a screen of its own, so the kiosk's pads fly nothing."""

    def hold(self, hold: Hold) -> None:
        pass

    def view(self) -> AsteriaView:
        self.accounts.start_loading()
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

    def retune(self, settings: Section) -> None:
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
        self.seating.close()
        self.naming.stop()
        self.accounts.stop_loading()
