"""Drone Fight as the kiosk runs it."""

from types import ModuleType

from trekkin.core.match.match import Match, Round
from trekkin.games.drones.rules.settings import DronesSettings
from trekkin.host.arcade import Arcade
from trekkin.host.lazy_import import LazyImport
from trekkin.host.session import Launch, Session

_FIGHT = "trekkin.games.drones.rules.fight"


async def start(launch: Launch) -> "DronesService":
    assert isinstance(launch.settings, DronesSettings)
    match = Match(launch.settings, launch.session, 2, new_fight, demo=launch.demo)
    return DronesService(match, launch.session)


def new_fight(match: Match) -> Round:
    from trekkin.games.drones.rules.fight import Fight

    return Fight(match, seed=match.venue.random.getrandbits(32))


class DronesService(Arcade):
    def __init__(self, match: Match, session: Session) -> None:
        super().__init__(match, session)
        match.is_loaded = False
        self._physics = LazyImport(session, _FIGHT, self._physics_loaded)

    def screen_changed(self) -> None:
        if self.session.has_screen:
            self._physics.load()
        super().screen_changed()

    def _physics_loaded(self, module: ModuleType) -> None:
        self.match.is_loaded = True
        self.match.review()
