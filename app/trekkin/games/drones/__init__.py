"""Drone Fight: two drones ram each other, and bomb each other's bases."""

from trekkin.core.game import GameEntry
from trekkin.games.drones.rules.settings import DronesSettings

GAME = GameEntry(
    name="drones",
    title="Drone Fight",
    pitch="Bomb their base. Ram them off yours.",
    cues=(
        *("match-start", "round-start", "bomb-dropped", "ram", "drone-1-hit", "drone-2-hit"),
        *("drone-1-died", "drone-2-died", "round-won", "match-won"),
    ),
    settings=DronesSettings,
    service="trekkin.games.drones.service:start",
    scene="trekkin.games.drones.scene.scene:DronesScene",
    soundtrack="trekkin.games.drones.sound:soundtrack",
    scores_file="drones_scores.txt",
    phone_files="trekkin.games.drones.phone",
    expects_boards=True,
    rank=3,
)
