"""Drone Fight as the kiosk runs it."""

from trekkin.core.match.match import Match, Round
from trekkin.games.drones.rules.settings import DronesSettings
from trekkin.host.arcade import Arcade
from trekkin.host.lazy_import import LazyImport
from trekkin.host.session import Launch

_FIGHT = "trekkin.games.drones.rules.fight"


async def start(launch: Launch) -> Arcade:
    settings, session = launch.settings, launch.session
    assert isinstance(settings, DronesSettings)
    match: Match
    physics = LazyImport(session, _FIGHT, lambda module: match.review())
    match = Match(settings, session, 2, new_fight, demo=launch.demo, is_loaded=physics.is_loaded)
    return Arcade(match, session)


def new_fight(match: Match) -> Round:
    from trekkin.games.drones.rules.fight import Fight

    return Fight(match, seed=match.venue.random.getrandbits(32))
