"""Shots: the ways in which a scene can aim the camera at its stage."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from trekkin.display import shapes
from trekkin.display.camera import Camera, Point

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

    def toward(self, wanted: "Shot", step_s: float) -> "Shot":
        share = 1 - math.exp(-_EASE_PER_S * step_s)
        return Shot(*(now + (then - now) * share for now, then in zip(self, wanted, strict=True)))

    def camera(self, time_s: float) -> Camera:
        yaw = self.yaw + self.sway * math.sin(math.tau * time_s / _SWAY_S)
        axes = shapes.rotation(yaw, self.pitch, 0)
        return Camera.facing((0, self.height, 0), self.distance, axes, self.zoom, self.lift)


def framing(shot: Shot, corners: Sequence[Point], side: float, bottom: float, top: float) -> Shot:
    """Zoomed and lifted so that the corners just fit. The limits are in half heights."""
    camera = shot._replace(zoom=1, lift=0).camera(0)
    across, up = zip(*map(camera.on_screen, corners), strict=True)
    zoom = min(side / max(map(abs, across)), (top - bottom) / (max(up) - min(up)))
    return shot._replace(zoom=zoom, lift=(top + bottom - zoom * (max(up) + min(up))) / 2)
