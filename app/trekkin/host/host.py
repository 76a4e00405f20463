"""The games of one kiosk, and what they share: the screen, the pads and the data folder."""

import asyncio
import logging
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec

from trekkin import __version__
from trekkin.core import screen
from trekkin.core.game import Game, GameEntry
from trekkin.core.input import Press
from trekkin.core.konami import KonamiCode
from trekkin.core.setting import Section
from trekkin.host.big_screen import BigScreen
from trekkin.host.seating import Seating
from trekkin.host.session import Session
from trekkin.host.whereabouts import Whereabouts
from trekkin.store import score_file
from trekkin.store.backlog import Backlog
from trekkin.store.notes import Notes
from trekkin.store.round_log import RoundLog
from trekkin.store.score_book import ScoreBook
from trekkin.store.wall_clock import WallClock

log = logging.getLogger(__name__)

DATABASE = "trekkin.db"
NOTES = "console.json"


@dataclass(frozen=True)
class Launch:
    """What a game's `service` is started with. It returns a `Service`."""

    session: Session
    settings: Section
    ip: str
    demo: bool


class Service(Game, Protocol):
    seating: Seating


class Running(NamedTuple):
    session: Session
    game: Service


class Host:
    def __init__(
        self,
        venue_name: str,
        data_dir: Path,
        settings_fault: str,
        whereabouts: Whereabouts,
        clock: WallClock,
    ) -> None:
        self._venue_name = venue_name
        self._settings_fault = settings_fault
        self._konami = KonamiCode()
        self.data_dir = data_dir
        self.whereabouts = whereabouts
        self.rounds = RoundLog(data_dir / DATABASE, clock, self.view_changed)
        self.notes = Notes(data_dir / NOTES, self.view_changed)
        self.games: dict[str, Running] = {}
        self.screen: BigScreen | None = None
        self.pinned = ""
        whereabouts.on_change = self.view_changed

    async def start(self, entry: GameEntry, settings: Section, ip: str, demo: bool) -> None:
        scores = ScoreBook(self.data_dir / entry.scores_file, self.view_changed)
        on_cue = partial(self._cue, entry)
        session = Session(entry, scores, self.rounds, self.notes, on_cue, self.view_changed)
        game = await pkgutil.resolve_name(entry.service)(Launch(session, settings, ip, demo))
        self.games[entry.name] = Running(session, game)
        session.settle()

    @property
    def on_screen(self) -> Running:
        return self.games.get(self.pinned) or next(iter(self.games.values()))

    @property
    def greetings(self) -> list[str]:
        return [game.greeting for _, game in self.games.values()]

    @property
    def needs_keyboard(self) -> bool:
        """A display with no window system, as under dispmanx, cannot pass on keys."""
        return bool(self.screen and self.screen.heartbeat and not self.screen.heartbeat.reads_keys)

    def add_screen(self, setup: screen.Setup, on_close: Callable[[], None]) -> BigScreen:
        self.screen = BigScreen(setup, self._build_view, self.press, on_close)
        return self.screen

    def press(self, press: Press) -> None:
        session, game = self.on_screen
        if session.paused:
            return
        with session.turn():
            if self._konami.completed_by(press):
                session.cue("konami")
            game.press(press)

    def set_paused(self, paused: bool) -> None:
        for session, game in self.games.values():
            if session.paused != paused:
                with session.turn():
                    session.set_paused(paused)
                    game.pause_changed()

    async def status(self) -> dict[str, object]:
        session, game = self.on_screen
        if session.saving:
            await asyncio.shield(session.saving)
        invitation = self.whereabouts.invitation
        return {
            "game": session.entry.name,
            "version": __version__,
            "name": self._venue_name,
            **game.status(),
            "paused": session.paused,
            "phones": game.seating.status(),
            "join_url": invitation and invitation.url,
            "display": self.screen.status() if self.screen else {"state": "off"},
            "problems": self._problems(),
        }

    @property
    def unsaved(self) -> int:
        return sum(len(backlog.waiting) for backlog in self._backlogs())

    async def save(self) -> str:
        """Returns once all is on disk, or else with the reason that it is not."""
        await asyncio.gather(*(backlog.settle() for backlog in self._backlogs()))
        return next((backlog.problem for backlog in self._backlogs() if backlog.problem), "")

    async def stop(self) -> None:
        for session, game in self.games.values():
            session.catch_up()
            game.stop()
        await self.save()
        for session, _ in self.games.values():
            if session.scores.backlog.waiting:
                log.error(
                    "These scores could not be saved:\n%s", score_file.render(session.high_scores)
                )

    def view_changed(self) -> None:
        if self.screen and self.screen.link:
            self.screen.link.view_changed()

    def _backlogs(self) -> list[Backlog[Any]]:
        scores = (session.scores.backlog for session, _ in self.games.values())
        return [*scores, self.rounds.backlog, self.notes.backlog]

    def _problems(self) -> list[str]:
        problems = [*(backlog.problem for backlog in self._backlogs()), self._settings_fault]
        problems += self.whereabouts.report.problems if self.whereabouts.report else ()
        return [problem for problem in problems if problem]

    def _cue(self, entry: GameEntry, name: str) -> None:
        if self.screen and self.screen.link and entry is self.on_screen.session.entry:
            self.screen.link.cue(name)

    def _build_view(self) -> screen.View | None:
        session, game = self.on_screen
        if session.saving:
            session.view_changed()
            return None
        return screen.View(
            scene=session.entry.scene,
            soundtrack=session.entry.soundtrack,
            now_s=session.now_s,
            pauses=session.pauses,
            surroundings=screen.Surroundings(
                venue=self._venue_name,
                notice=next(iter(self._problems()), ""),
                high_scores=tuple(session.high_scores),
                network=self.whereabouts.report,
                invitation=self.whereabouts.invitation,
                paused=session.paused,
            ),
            body=msgspec.Raw(msgspec.msgpack.encode(game.view())),
        )
