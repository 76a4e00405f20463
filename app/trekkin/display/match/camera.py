"""A camera that glides from shot to shot."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from trekkin.display import shapes

Point = tuple[float, float, float]

_EASE_PER_S = 3.0
_SWAY_S = 24.0


class Shot(NamedTuple):
    """It looks at the point `height` above the origin. With no yaw, it looks along z."""

    yaw: float
    pitch: float
    distance: float
    height: float = 0.0
    zoom: float = 1.7
    lift: float = 0.0
    """Up the screen, in half heights."""
    sway: float = 0.0
    scenery: float = 1.0
    """How bright the sky is."""


def framing(shot: Shot, corners: Sequence[Point], side: float, bottom: float, top: float) -> Shot:
    """Zoomed and lifted so that the corners just fit. The limits are in half heights."""
    camera = Camera()
    camera.advance(shot._replace(zoom=1, lift=0), 0, math.inf)
    across, up = zip(*map(camera.on_screen, corners), strict=True)
    zoom = min(side / max(map(abs, across)), (top - bottom) / (max(up) - min(up)))
    return shot._replace(zoom=zoom, lift=(top + bottom - zoom * (max(up) + min(up))) / 2)


class Camera:
    def __init__(self) -> None:
        self.shot = Shot(0, 0, 1)
        self._axes = shapes.rotation(0, 0, 0)

    def advance(self, wanted: Shot, time_s: float, step_s: float) -> None:
        share = 1 - math.exp(-_EASE_PER_S * step_s)
        eased = (now + (then - now) * share for now, then in zip(self.shot, wanted, strict=True))
        self.shot = shot = Shot._make(eased)
        yaw = shot.yaw + shot.sway * math.sin(math.tau * time_s / _SWAY_S)
        self._axes = shapes.rotation(yaw, shot.pitch, 0)

    def on_screen(self, point: Point) -> tuple[float, float]:
        """In half heights, from the middle."""
        (rx, ry, rz), (ux, uy, uz), (ax, ay, az) = self._axes
        shot, (x, y, z) = self.shot, point
        y -= shot.height
        scale = shot.zoom / max(1.0, ax * x + ay * y + az * z + shot.distance)
        return scale * (rx * x + ry * y + rz * z), scale * (ux * x + uy * y + uz * z) + shot.lift

    def uniforms(self, aspect: float, shake: float) -> tuple[float, ...]:
        shot, (right, up, ahead) = self.shot, self._axes
        return (
            *(*right, -right[1] * shot.height),
            *(*up, -up[1] * shot.height),
            *(*ahead, shot.distance - ahead[1] * shot.height),
            *(shot.zoom / aspect, shot.zoom, shake, shot.lift + shake / 2),
        )
