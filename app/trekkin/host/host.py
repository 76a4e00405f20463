"""The games of one kiosk, and what they share: the screen, the pads and the data folder."""

import asyncio
import logging
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from trekkin import __version__
from trekkin.core import screen
from trekkin.core.appliance import Report
from trekkin.core.game import Game, GameEntry
from trekkin.core.input import Press
from trekkin.core.konami import KonamiCode
from trekkin.core.setting import Section
from trekkin.host.big_screen import BigScreen
from trekkin.host.session import Session
from trekkin.store import score_file
from trekkin.store.backlog import Backlog
from trekkin.store.round_log import RoundLog
from trekkin.store.score_book import ScoreBook

log = logging.getLogger(__name__)

DATABASE = "trekkin.db"


@dataclass(frozen=True)
class Launch:
    """What a game's `service` is started with. It returns the `Game`."""

    session: Session
    settings: Section
    ip: str
    demo: bool


class Host:
    def __init__(self, venue_name: str, data_dir: Path, settings_fault: str) -> None:
        self._venue_name = venue_name
        self._data_dir = data_dir
        self._settings_fault = settings_fault
        self._rounds = RoundLog(data_dir / DATABASE, self._view_changed)
        self._games: list[tuple[Session, Game]] = []
        """The first has the screen and the pads."""
        self._network: Report | None = None
        self._konami = KonamiCode()
        self.screen: BigScreen | None = None

    async def start(self, entry: GameEntry, settings: Section, ip: str, demo: bool) -> None:
        scores = ScoreBook(self._data_dir / entry.scores_file, self._view_changed)
        on_cue = partial(self._cue, entry)
        session = Session(entry, scores, self._rounds, on_cue, self._view_changed)
        game = await pkgutil.resolve_name(entry.service)(Launch(session, settings, ip, demo))
        self._games.append((session, game))
        session.settle()

    @property
    def greetings(self) -> list[str]:
        return [game.greeting for _, game in self._games]

    @property
    def needs_keyboard(self) -> bool:
        """A display with no window system, as under dispmanx, cannot pass on keys."""
        return bool(self.screen and self.screen.heartbeat and not self.screen.heartbeat.reads_keys)

    def add_screen(self, setup: screen.Setup, on_close: Callable[[], None]) -> BigScreen:
        self.screen = BigScreen(setup, self._build_view, self.press, on_close)
        return self.screen

    def take_report(self, report: Report) -> None:
        if report != self._network:
            self._network = report
            self._view_changed()

    def press(self, press: Press) -> None:
        session, game = self._games[0]
        session.catch_up()
        if self._konami.completed_by(press):
            session.cue("konami")
        game.press(press)
        session.settle()

    async def status(self) -> dict[str, object]:
        session, game = self._games[0]
        if session.saving:
            await asyncio.shield(session.saving)
        return {
            "game": session.entry.name,
            "version": __version__,
            "name": self._venue_name,
            **game.status(),
            "display": self.screen.status() if self.screen else {"state": "off"},
            "problems": self._problems(),
        }

    async def stop(self) -> None:
        for session, game in self._games:
            session.catch_up()
            game.stop()
        await asyncio.gather(*(backlog.settle() for backlog in self._backlogs()))
        for session, _ in self._games:
            if session.scores.backlog.waiting:
                log.error(
                    "These scores could not be saved:\n%s", score_file.render(session.high_scores)
                )

    def _backlogs(self) -> list[Backlog[Any]]:
        return [*(session.scores.backlog for session, _ in self._games), self._rounds.backlog]

    def _problems(self) -> list[str]:
        problems = [*(backlog.problem for backlog in self._backlogs()), self._settings_fault]
        problems += self._network.problems if self._network else ()
        return [problem for problem in problems if problem]

    def _cue(self, entry: GameEntry, name: str) -> None:
        if self.screen and self.screen.link and entry is self._games[0][0].entry:
            self.screen.link.cue(name)

    def _view_changed(self) -> None:
        if self.screen and self.screen.link:
            self.screen.link.view_changed()

    def _build_view(self) -> screen.View | None:
        session, game = self._games[0]
        if session.saving:
            session.view_changed()
            return None
        return screen.View(
            scene=session.entry.scene,
            soundtrack=session.entry.soundtrack,
            now_s=session.now_s,
            surroundings=screen.Surroundings(
                venue=self._venue_name,
                notice=next(iter(self._problems()), ""),
                high_scores=tuple(session.high_scores),
                network=self._network,
            ),
            body=msgspec.Raw(msgspec.msgpack.encode(game.view())),
        )
