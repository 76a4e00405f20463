"""What stands in the arena, and where ships enter it."""

import numpy as np

from trekkin.games.asteria.rules import asteroids, space
from trekkin.games.asteria.rules.catalogue import PLANET_CENTRE_M, PLANET_RADIUS_M, Model, Sound
from trekkin.games.asteria.rules.crews import Crew
from trekkin.games.asteria.rules.sights import SHIPS_SEEN_WITHIN_M
from trekkin.games.asteria.rules.space import Array
from trekkin.games.asteria.rules.world import Part, World

TURRETS_PER_BASE = 3
_EVERYWHERE_M = 1e6
_MOONS = ((9000.0, 420.0, 0.010, 0.25), (12_000.0, 650.0, -0.006, -0.4))
"""Each one's distance, radius, rate and tilt."""
_SHEPHERDS = 6
_ENEMY_AHEAD_M, _CHASE_M, _DOZES_S = 240.0, 600.0, 10.0
_OUT_OF_TURRETS_REACH_M = 580.0


def circling(
    centre: object, radius_m: float, rate: float, phase: float, tilt: float = 0.0
) -> dict[str, object]:
    """The components of an orbit."""
    start, quarter = space.on_circle(radius_m, np.array((phase, phase + np.pi / 2)))
    quarter = quarter * np.cos(tilt) + (0, radius_m * np.sin(tilt), 0)
    return {"orbit": np.array((centre, start, quarter)), "orbit_rate": rate}


def _rock_seen_within_m(size: Array | float) -> Array | float:
    return 500 + 20 * size


def still_rocks(seed: int, count: int) -> World:
    field = asteroids.scatter(seed, count)
    rocks = World(len(field.size))
    rocks.add(
        rocks.capacity,
        Model.ASTEROID,
        location=field.location,
        size=field.size,
        angles=field.angles,
        hull=1,
        seen_within=_rock_seen_within_m(field.size),
    )
    rocks.rates[:, 0] = field.yaw_rate
    return rocks


def add_landmarks(world: World, homes: Array, random: np.random.Generator) -> int:
    """Returns the beacon."""

    def add(model: Model, parts: int, size: float, **components: object) -> int:
        usual = {"seen_within": _EVERYWHERE_M, "hull": 1, "rates": (0.1, 0, 0)}
        return world.add_one(model, parts, size=size, **usual | components)

    add(Model.PLANET, 0, PLANET_RADIUS_M, location=PLANET_CENTRE_M, rates=0)
    for distance_m, size, rate, tilt in _MOONS:
        orbit = circling(PLANET_CENTRE_M, distance_m, rate, random.uniform(0, 2 * np.pi), tilt)
        add(Model.MOON, Part.ORBIT, size, **orbit)
    for faction, home in enumerate(homes):
        add(Model.BASE, Part.SOLID, 60, location=home, faction=faction, sound=Sound.HUM)
    for number in range(_SHEPHERDS):
        orbit = circling((0, 0, 0), 290, 0.06, number * 2 * np.pi / _SHEPHERDS)
        size = random.uniform(18, 34)
        within_m = _rock_seen_within_m(size)
        add(Model.ASTEROID, Part.ORBIT | Part.SOLID, size, seen_within=within_m, **orbit)
    return add(Model.BEACON, Part.SOLID, 30, sound=Sound.HUM)


def add_turret(world: World, home: Array, faction: int, number: int) -> int:
    return world.add_one(
        Model.TURRET,
        Part.ORBIT | Part.HULL | Part.SIGHTS | Part.GUN | Part.SENTRY,
        faction=faction,
        size=14,
        seen_within=SHIPS_SEEN_WITHIN_M,
        hull=1,
        toughness=220,
        assist=1,
        potency=0.45,
        power=1,
        **circling(home, 120, 0.15, number * 2 * np.pi / TURRETS_PER_BASE),
    )


def on_own_side(home: Array, is_opening: bool, random: np.random.Generator) -> tuple[Array, Array]:
    """A place to start, and the way to face. A round opens with the sides about to meet."""
    location = home * (0.27 if is_opening else 0.75) + random.normal(0, (70, 40, 70))
    beside_the_beacon = np.cross(home, (0, 0.12, 0))
    return location, beside_the_beacon - location


def near_an_enemy(
    world: World, crew: Crew, random: np.random.Generator
) -> tuple[Array, Array] | None:
    """On a bot's tail if that can be. For a beginner, it then flies straight for a while."""
    ships = world.having(Part.FLIGHT)
    enemies = ships[world.faction[ships] != crew.faction]
    if not len(enemies):
        return None
    ways = space.nose(world.angles[enemies] * (1, 0, 0))
    starts = world.location[enemies] - ways * _ENEMY_AHEAD_M
    ends = starts + ways * _CHASE_M
    from_centre_m = np.maximum(space.length(starts), space.length(ends))
    cost = 4 * np.maximum(0, from_centre_m - _OUT_OF_TURRETS_REACH_M)
    cost += random.uniform(0, 200, len(enemies)) + 2000 * (world.skill[enemies] == 0)
    is_spoken_for = (
        np.maximum(world.protected_s[enemies], world.dozes_until_s[enemies]) > world.now_s
    )
    best = (cost + 1000 * is_spoken_for).argmin()
    if crew.is_beginner and world.skill[enemy := enemies[best]]:
        world.dozes_until_s[enemy] = world.now_s + _DOZES_S
    return starts[best] + random.normal(0, 8, 3), ways[best]
