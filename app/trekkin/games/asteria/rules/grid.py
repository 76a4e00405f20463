"""Finds what is near what, without trying every pair."""

import numpy as np

from trekkin.games.asteria.rules.space import Array, dot

_CELL_M = 64.0
_CELLS_ACROSS = 1024


def _cells(points: Array) -> Array:
    return (points[:, ::2] / _CELL_M + _CELLS_ACROSS / 2).astype(np.intp)


def spread(counts: Array) -> tuple[Array, Array]:
    """For counts of 2 and 3: the owners 0 0 1 1 1, and their turns 0 1 0 1 2."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


class Grid:
    """Spheres, filed under each square of the ring's plane that they reach into."""

    def __init__(self, centres: Array, reach_m: Array) -> None:
        self._centres, self.reach_m = centres, reach_m
        low = _cells(centres - reach_m[:, None])
        across, deep = (_cells(centres + reach_m[:, None]) - low + 1).T
        spheres, turns = spread(across * deep)
        x, z = np.divmod(turns, deep[spheres])
        keys = (low[spheres, 0] + x) * _CELLS_ACROSS + low[spheres, 1] + z
        order = keys.argsort(kind="stable")
        self._keys, self._spheres = keys[order], spheres[order]

    def near(self, points: Array) -> tuple[Array, Array, Array]:
        """Each point that is within a sphere's reach, that sphere, and the way from its centre."""
        x, z = _cells(points).T
        keys = x * _CELLS_ACROSS + z
        first = self._keys.searchsorted(keys)
        askers, turns = spread(self._keys.searchsorted(keys, "right") - first)
        spheres = self._spheres[first[askers] + turns]
        offsets = points.take(askers, axis=0) - self._centres.take(spheres, axis=0)
        within = (dot(offsets, offsets) < self.reach_m[spheres] ** 2).nonzero()[0]
        return askers[within], spheres[within], offsets[within]
