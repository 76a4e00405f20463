"""The world around an arena: a sunset behind hills, stars, and a grid to the horizon."""

import numpy as np
from numpy.typing import ArrayLike

from trekkin.core import palette
from trekkin.display import shapes
from trekkin.display.gpu import Floats
from trekkin.display.match.drawing import Drawing, Style

_FAR = 900.0
_SUN_RADIUS, _SUN_HEIGHT, _SUN_BANDS = 170.0, 30.0, 18
_INK = np.array(palette.rgb(palette.INK))
_SUN_TOP, _SUN_FOOT = np.array(palette.rgb(palette.VIOLET)), np.array(palette.rgb(palette.PINK))
_AROUND = np.linspace(-np.pi, np.pi, 97)
_HILLS = 14 + 70 * np.random.default_rng(4).random(97) ** 2 * np.minimum(1, np.abs(_AROUND) * 2.4)


def sky(afterglow: int) -> Floats:
    """Back to front."""
    low, dusk = np.array(palette.rgb(afterglow)), np.array(palette.rgb(palette.VIOLET))
    sunward = np.exp(-2 * _AROUND**2)[:, None]
    dome = [
        _ring(_FAR, height, _INK + glow * (0.3 * dusk + 0.26 * low * sunward))
        for height, glow in ((0, 1.2), (90, 0.75), (220, 0.3), (480, 0.06), (4000, 0))
    ]
    hills = [_ring(_FAR, 0, _INK + 0.16 * dusk), _ring(_FAR, _HILLS, _INK)]
    ground = [
        _ring(radius, 0, _INK + glow * (0.2 * dusk + 0.2 * low * sunward))
        for radius, glow in ((0, 0), (90, 0), (300, 0.35), (_FAR, 1.2))
    ]
    parts = [dome, *map(_sun_band, range(_SUN_BANDS)), hills, ground]
    quads = np.concatenate([shapes.skin(np.array(part)) for part in parts])
    return quads.reshape(-1, 8).astype(np.float32)


def outlines() -> Drawing:
    drawing, random = Drawing(), np.random.default_rng(2)
    drawing.grid(240, 240, (30, 30), 0.12)
    drawing.line(map(tuple, _ring(_FAR, _HILLS, _INK)[:, :3]), 3.5, Style.HALO)
    for turn, height, size in random.random((240, 3)):
        angle = 0.26 + (2 * np.pi - 0.52) * turn
        at = (_FAR * np.sin(angle), 100 + 700 * height, _FAR * np.cos(angle))
        drawing.ball(at, 1.5 + 3 * size**3, Style.STAR)
    return drawing


def _ring(radius: float, height: ArrayLike, colour: ArrayLike) -> Floats:
    ring = np.zeros((len(_AROUND), 8), np.float32)
    ring[:, 0], ring[:, 1], ring[:, 2] = radius * np.sin(_AROUND), height, radius * np.cos(_AROUND)
    ring[:, 3:6] = colour
    return ring


def _sun_band(band: int) -> list[Floats]:
    """Bands crowd toward the top, where the outline bends most. The lower ones have gaps."""
    gap = max(0.0, 0.55 - band / 18)
    edges = []
    for share in ((band + gap) / _SUN_BANDS, (band + 1) / _SUN_BANDS):
        angle = np.pi / 2 * share
        edge = np.zeros((2, 8), np.float32)
        edge[:, 0] = np.array((-1, 1)) * _SUN_RADIUS * np.cos(angle)
        edge[:, 1:3] = _SUN_HEIGHT + _SUN_RADIUS * np.sin(angle), _FAR
        edge[:, 3:6] = 0.7 * (_SUN_FOOT + (_SUN_TOP - _SUN_FOOT) * min(1.0, 1.5 * share))
        edges.append(edge)
    return edges
