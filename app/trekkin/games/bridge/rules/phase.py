from enum import StrEnum


class Phase(StrEnum):
    ATTRACT = "attract"
    START_WAIT = "start-wait"
    NEW_MISSION = "new-mission"
    PLAYING = "playing"
    END_WAIT = "end-wait"
    GAME_OVER = "game-over"

    @property
    def under_way(self) -> bool:
        return self in (Phase.NEW_MISSION, Phase.PLAYING, Phase.END_WAIT)


class Ending(StrEnum):
    HULL = "hull"
    CREW_LEFT = "crew-left"
    STOPPED = "stopped"
