"""A round's asteroid field, which a seed and a count decide."""

from typing import NamedTuple

import numpy as np

from trekkin.games.asteria.rules import space
from trekkin.games.asteria.rules.catalogue import (
    ARENA_RADIUS_M,
    BEACON_ZONE_M,
    NO_FACTION,
    PLANET_CENTRE_M,
    PLANET_RADIUS_M,
    Model,
)
from trekkin.games.asteria.rules.record import RECORD, UNITS
from trekkin.games.asteria.rules.space import Array

BASE_ORBIT_M = 1000.0
LARGEST_M = 60.0
_SITES = 6
"""Two bases or three stand on these, and all are kept clear."""
_CLEAR_OF_A_SITE_M = 200.0
_CLUMPS = 24
_USUAL_COUNT = 600


class Field(NamedTuple):
    location: Array
    size: Array
    angles: Array
    yaw_rate: Array


def base_sites(count: int) -> Array:
    return space.on_circle(BASE_ORBIT_M, np.arange(count) * 2 * np.pi / count)


def scatter(seed: int, count: int) -> Field:
    random = np.random.default_rng(seed)

    def anywhere(points: int) -> Array:
        radius_m = (ARENA_RADIUS_M + 200) * np.sqrt(random.random(points))
        return space.on_circle(radius_m, random.uniform(0, 2 * np.pi, points))

    tries = 3 * count + 50
    clumped = anywhere(_CLUMPS)[random.integers(_CLUMPS, size=tries)]
    location = np.where(random.random((tries, 1)) < 0.5, clumped, anywhere(tries))
    location += random.normal(0, (110, 70, 110), (tries, 3))
    is_clear = space.length(location) > BEACON_ZONE_M + 2 * LARGEST_M
    is_clear &= space.length(location - PLANET_CENTRE_M) > PLANET_RADIUS_M + 2 * LARGEST_M
    for site in base_sites(_SITES):
        is_clear &= space.length(location - site) > _CLEAR_OF_A_SITE_M
    location = location[is_clear][:count]
    count = len(location)
    # A crowded field has smaller rocks, so that there is still a way through.
    crowding = max(1, count / _USUAL_COUNT)
    size = 5 + (LARGEST_M - 5) * random.random(count) ** (5 * crowding)
    angles = random.uniform(-np.pi, np.pi, (count, 3))
    return Field(location, size, angles, random.integers(-16, 17, count) * UNITS["spin"])


def records(seed: int, count: int) -> bytes:
    """The big screen makes its own copy, so that it is not sent one with every view."""
    field = scatter(seed, count)
    rocks = np.zeros(len(field.size), RECORD)
    rocks["id"] = np.arange(len(rocks)) + 1
    rocks["model"], rocks["faction"], rocks["hull"] = Model.ASTEROID, NO_FACTION, 255
    rocks["location"] = field.location
    rocks["heading"] = space.quaternions(field.angles) / UNITS["heading"]
    rocks["size"] = field.size / UNITS["size"]
    rocks["spin"][:, 1] = np.rint(field.yaw_rate / UNITS["spin"])
    return rocks.tobytes()
