"""A bot's flying. It has the same stick as anyone, and sees the sky only now and then."""

import math
from random import Random

from trekkin.games.drones.rules import layout
from trekkin.games.drones.rules.physics import Drone, Sky, Stick

_SKILLS = {
    # Steps between looks, error in pixels, steps of dawdling after a bomb, and will to defend.
    "easy": (40, 110, 500, 0.15),
    "normal": (20, 55, 200, 0.55),
    "hard": (8, 15, 0, 0.9),
}
_COAST_STEPS = 124
"""How far a drone drifts with no thrust, in steps at its present speed."""
_LEAD_STEPS = 45
_BOMBING_Y = 560
_WHIM_STEPS = 300


class Pilot:
    def __init__(self, sky: Sky, side: int, difficulty: str, random: Random) -> None:
        self._sky, self._side, self._random = sky, side, random
        self._look_every, self._error, self._dawdle, self._will = _SKILLS[difficulty]
        self._stick = Stick()
        self._offset, self._defends, self._height = 0.0, False, _BOMBING_Y

    def stick(self) -> Stick:
        if self._sky.steps % _WHIM_STEPS == 0:
            self._offset = self._random.gauss(0, self._error)
            self._height = _BOMBING_Y + round(self._random.uniform(-260, 80))
            self._defends = self._random.random() < self._will
        if self._sky.steps % self._look_every == 0:
            self._stick = self._decide()
        return self._stick

    def _decide(self) -> Stick:
        sky, side = self._sky, self._side
        own, foe = sky.drones[side], sky.drones[1 - side]
        home_x, target_x = (layout.base_at(each, sky.sway_s)[0] for each in (side, 1 - side))
        is_raided = abs(foe.x - home_x) < 2 * layout.BASE_SIZE[0]
        # A race of bombs is lost by whoever has less health to lose.
        if is_raided and self._defends and own.health <= foe.health:
            return _charge(own, foe)
        aim_x = target_x + self._offset
        is_over_it = abs(own.x - aim_x) < 45 and abs(own.speed_x * _COAST_STEPS) < 150
        bomb = is_over_it and sky.steps >= own.reloaded_at + self._dawdle
        return Stick(
            _toward(aim_x - own.x, own.speed_x), _toward(self._height - own.y, own.speed_y), bomb
        )


def _toward(gap: float, speed: float) -> int:
    miss = gap - speed * _LEAD_STEPS
    return 0 if abs(miss) < 20 else int(math.copysign(1, miss))


def _charge(own: Drone, foe: Drone) -> Stick:
    """At full speed, since the slower of the two is the one that is hurt."""
    return Stick(_toward(foe.x - own.x, 0), _toward(foe.y - own.y, own.speed_y / 2))
