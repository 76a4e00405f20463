"""Pilots' names, over their ships. People come before bots, and no name covers another."""

import math
from collections.abc import Container, Mapping

from trekkin.display.canvas import Canvas
from trekkin.display.overlay import Sticker
from trekkin.games.asteria.rules.catalogue import Flag
from trekkin.games.asteria.scene import boards
from trekkin.games.asteria.scene.camera import Camera, Point
from trekkin.games.asteria.scene.cast import IS_SHIP, Cast

Place = tuple[float, float]
_MOST = 7
_PICK_EVERY_S = 0.25
_PEOPLE_WITHIN_M, _BOTS_WITHIN_M = 900.0, 300.0
_ABOVE_M = 9.0
_SIZES = (1.4, 1.0, 0.75)
"""Of the ship that is being filmed, a person, and a bot."""


def on_canvas(camera: Camera, canvas: Canvas, point: Point, above_m: float = 0) -> Place | None:
    """None, if it is behind the camera or in the margin."""
    right_m, up_m, ahead_m = camera.sees(point)
    scale = camera.zoom * canvas.half_height / max(ahead_m, 0.001)
    x, y = right_m * scale, (up_m + above_m) * scale
    return (x, y) if ahead_m > 1 and abs(x) < canvas.right and abs(y) < canvas.top else None


class Tags:
    def __init__(self, size: float, below_top: float) -> None:
        self._size, self._below_top = size, below_top
        self._picked: dict[int, Sticker] = {}
        self._picked_s = -math.inf

    def place(
        self,
        cast: Cast,
        names: Mapping[int, str],
        camera: Camera,
        canvas: Canvas,
        now_s: float,
        but: Container[int] = (),
        star: int = 0,
    ) -> list[tuple[Sticker, Place]]:
        if not 0 <= now_s - self._picked_s < _PICK_EVERY_S:
            self._picked_s = now_s
            self._pick(cast, names, camera, canvas, but, star)
        return [
            (sticker, place)
            for ship, sticker in self._picked.items()
            if (pose := cast.pose(ship)) and (place := self._over(pose, camera, canvas))
        ]

    def _over(self, ship: Point, camera: Camera, canvas: Canvas) -> Place | None:
        place = on_canvas(camera, canvas, ship, _ABOVE_M)
        if not place or place[1] > canvas.top - self._below_top:
            return None
        return place[0], place[1] + 0.8 * self._size

    def _pick(
        self,
        cast: Cast,
        names: Mapping[int, str],
        camera: Camera,
        canvas: Canvas,
        but: Container[int],
        star: int,
    ) -> None:
        is_ship = IS_SHIP[cast.records["model"]]
        ships = cast.records.compress(is_ship)[["id", "faction", "flags"]].tolist()
        near = []
        for (ship, faction, flags), at in zip(ships, cast.poses[is_ship, :3].tolist(), strict=True):
            is_bot, away_m = not flags & Flag.PERSON.value, math.dist(at, camera.eye)
            if (
                ship in names
                and ship not in but
                and away_m < (_PEOPLE_WITHIN_M, _BOTS_WITHIN_M)[is_bot]
            ):
                # One that is shown already keeps its turn, so that names do not flicker.
                rank = 0 if ship == star else 1 + is_bot
                near.append((rank, ship not in self._picked, away_m, ship, faction, at))
        self._picked, taken = {}, list[Place]()
        for rank, _, _, ship, faction, at in sorted(near):
            if len(taken) == _MOST:
                break
            if not (place := self._over(at, camera, canvas)):
                continue
            x, y = place
            if all(abs(x - u) > 7 * self._size or abs(y - v) > 1.5 * self._size for u, v in taken):
                taken.append(place)
                size = self._size * _SIZES[rank]
                self._picked[ship] = (boards.paint_name, names[ship], faction, size)
