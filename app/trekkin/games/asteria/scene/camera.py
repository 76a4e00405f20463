"""Where the picture is taken from. Plain floats beat numpy here."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from trekkin.display import shapes

Point = Sequence[float]
PER_METRE = 1 / 3
"""The near plane is 3 m away, which leaves a 16-bit depth buffer enough for the far side."""


class Camera(NamedTuple):
    eye: Point
    right: Point
    up: Point
    ahead: Point
    zoom: float

    @classmethod
    def at(cls, eye: Point, yaw: float, pitch: float, roll: float, zoom: float) -> "Camera":
        """The angles are the protocol's."""
        right, up, ahead = ((x, y, -z) for x, y, z in shapes.rotation(-yaw, pitch, roll))
        return cls(eye, right, up, ahead, zoom)

    def moved(self, right_m: float, up_m: float, ahead_m: float) -> "Camera":
        eye = [
            e + r * right_m + u * up_m + a * ahead_m for e, r, u, a in zip(*self[:4], strict=True)
        ]
        return Camera(eye, *self[1:])

    def sees(self, point: Point) -> tuple[float, float, float]:
        """Metres to the right, above and ahead."""
        (ex, ey, ez), (rx, ry, rz), (ux, uy, uz), (ax, ay, az), _ = self
        x, y, z = point[0] - ex, point[1] - ey, point[2] - ez
        return rx * x + ry * y + rz * z, ux * x + uy * y + uz * z, ax * x + ay * y + az * z

    def uniforms(self, aspect: float) -> list[float]:
        rows: list[float] = []
        for axis, offset_m in zip(self[1:4], self.sees((0, 0, 0)), strict=True):
            rows += (*axis, offset_m)
        return [*(each * PER_METRE for each in rows), self.zoom / aspect, self.zoom, 0, 0]


def bearing(start: Point, end: Point) -> tuple[float, float]:
    """The yaw and pitch that look from one to the other."""
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    return math.atan2(-x, -z), math.atan2(y, math.hypot(x, z))


def angles(heading: Sequence[float]) -> tuple[float, float, float]:
    """The yaw, pitch and roll of a quaternion of any length."""
    x, y, z, w = heading
    back = (2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z)
    roll = math.atan2(2 * (x * y + w * z), w * w - x * x + y * y - z * z)
    return *bearing(back, (0, 0, 0)), roll
