"""Drone Fight as the kiosk runs it."""

import asyncio
import importlib

from trekkin.core.match.match import Match, Round
from trekkin.games.drones.rules.settings import DronesSettings
from trekkin.host.arcade import Arcade
from trekkin.host.host import Launch

_FIGHT = "trekkin.games.drones.rules.fight"


async def start(launch: Launch) -> "DronesService":
    assert isinstance(launch.settings, DronesSettings)
    match = Match(launch.settings, launch.session, 2, new_fight, demo=launch.demo)
    service = DronesService(match, launch.session)
    match.is_loaded = False
    session = launch.session
    session.watchers.append(
        lambda: service.load_if(bool(match.people) or (launch.demo and session.has_screen))
    )
    return service


def new_fight(match: Match) -> Round:
    from trekkin.games.drones.rules.fight import Fight

    return Fight(match, seed=match.venue.random.getrandbits(32))


class DronesService(Arcade):
    _loading: asyncio.Task[None] | None = None

    def load_if(self, is_wanted: bool) -> None:
        """pymunk takes a Pi seconds and megabytes, which a kiosk that nobody flies on is spared."""
        if is_wanted and not self._loading:
            self._loading = asyncio.create_task(self._load())

    async def _load(self) -> None:
        try:
            await asyncio.to_thread(importlib.import_module, _FIGHT)
        except (ImportError, OSError) as error:
            self.session.report(f"Drone Fight cannot start, as pymunk will not load: {error}")
            return
        with self.session.turn():
            self.match.is_loaded = True
            self.match.review()
