"""Builds vertices for batches."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trekkin.display.gpu import Floats


def strokes(
    first: ArrayLike, second: ArrayLike, kind: ArrayLike = 0, extra: ArrayLike = 0
) -> Floats:
    """A quad for each row. `texcoord` is `corner + 4 * kind` and `extra`."""
    first = np.asarray(first)
    quads = np.empty((len(first), 4, 8), np.float32)
    quads[..., :3] = first[:, None]
    quads[..., 3:6] = np.broadcast_to(second, first.shape)[:, None]
    quads[..., 6] = np.arange(4) + 4 * np.reshape(kind, (-1, 1))
    quads[..., 7] = np.reshape(extra, (-1, 1))
    return quads.reshape(-1, 8)


def skin(rings: NDArray[np.float64]) -> NDArray[np.float64]:
    """The quads between each row of a grid of points and the next."""
    corners = (rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1])
    return np.stack(corners, axis=2).reshape(-1, 4, rings.shape[-1])


def clouds(side: int, seed: int, roughness: float) -> NDArray[np.float64]:
    """Noise from 0 to 1 that tiles."""
    white = np.random.default_rng(seed).normal(size=(side, side))
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(side), np.fft.fftfreq(side))) * side
    noise = np.fft.irfft2(np.fft.rfft2(white) / (frequency + 1.5) ** (3 - roughness))
    scaled: NDArray[np.float64] = (noise - noise.min()) / np.ptp(noise)
    return scaled


Vector = tuple[float, float, float]
Rows = tuple[Vector, Vector, Vector]


def rotation(yaw: float, pitch: float, roll: float) -> Rows:
    """The right, up and forward axes of something so turned. Plain floats beat numpy here."""
    sy, cy, sp, cp = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
    sr, cr = math.sin(roll), math.cos(roll)
    ux, uz = -sy * sp, -cy * sp
    return (
        (cy * cr + ux * sr, cp * sr, uz * sr - sy * cr),
        (ux * cr - cy * sr, cp * cr, uz * cr + sy * sr),
        (sy * cp, sp, cy * cp),
    )
