"""Directions in the protocol's angles, and the camera that looks along one."""

import math
from collections.abc import Sequence

from trekkin.display import shapes
from trekkin.display.camera import Camera, Point


def camera_at(eye: Point, yaw: float, pitch: float, roll: float, zoom: float) -> Camera:
    right, up, ahead = ((x, y, -z) for x, y, z in shapes.rotation(-yaw, pitch, roll))
    return Camera(eye, right, up, ahead, zoom)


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
