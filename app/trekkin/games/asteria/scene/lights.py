"""Bolts, lances, trails, dust and explosions. Shaders move them, so each is told only once."""

from collections import deque

import numpy as np

from trekkin.display import shapes
from trekkin.display.gpu import Floats
from trekkin.display.overlay import TIME_WRAP_S
from trekkin.games.asteria.rules import space
from trekkin.games.asteria.rules.catalogue import Model
from trekkin.games.asteria.rules.record import UNITS
from trekkin.games.asteria.rules.space import Array
from trekkin.games.asteria.scene import headings
from trekkin.games.asteria.scene.poses import IS_SHIP, among, tints, velocities

BLASTS = 14
_BOLT, _TRAIL, _DUST, _LANCE = range(4)
"""Styles, numbered as in `streaks.glsl`."""
_LEAVES_A_TRAIL = IS_SHIP | among(Model.MISSILE)
_TRAIL_STEP_S, _TRAIL_STEPS = 0.1, 14
_LANCE_PIECES = np.linspace(0, 1, 17)[:, None] ** 2
"""A stroke has one width on the screen, and is lost if it reaches behind the camera."""
_BLAST_S, _UNDER_WAY_S = 1.7, 0.3
_MOTES = shapes.strokes(np.random.default_rng(3).random((260, 3)), 0, _DUST)


class Streaks:
    def __init__(self) -> None:
        self._trails: deque[Floats] = deque(maxlen=_TRAIL_STEPS)
        self._trailed_s = -np.inf

    def vertices(self, records: Array, at_s: float, detail: int) -> Floats:
        """What matters most comes first, and the rest may be cut off."""
        models = records["model"]
        self._lengthen_trails(records, at_s)
        bolts = records.compress(models == Model.BOLT.value)
        kinds = _BOLT + 4 * tints(bolts)
        parts = [shapes.strokes(bolts["location"], velocities(bolts), kinds, at_s % TIME_WRAP_S)]
        parts += map(_lance, records.compress(models == Model.LANCE.value))
        if detail:
            parts.append(_MOTES)
        return np.concatenate([*parts, *self._trails])

    def _lengthen_trails(self, records: Array, at_s: float) -> None:
        """After a gap, they are guessed: the first picture has them too."""
        steps = round(min(abs(at_s - self._trailed_s) / _TRAIL_STEP_S - 0.2, _TRAIL_STEPS))
        if steps < 1:
            return
        self._trailed_s = at_s
        flying = records.compress(_LEAVES_A_TRAIL[records["model"]])
        step_m, kinds = velocities(flying) * _TRAIL_STEP_S, _TRAIL + 4 * tints(flying)
        for ago in reversed(range(steps)):
            head = flying["location"] - (ago + 0.8) * step_m
            time_s = (at_s - ago * _TRAIL_STEP_S) % TIME_WRAP_S
            self._trails.appendleft(shapes.strokes(head, head - 0.92 * step_m, kinds, time_s))


def _lance(record: Array) -> Floats:
    nose = space.nose(np.array([headings.angles(record["heading"].tolist())]))
    points = record["location"] + nose * record["size"] * UNITS["size"] * _LANCE_PIECES
    return shapes.strokes(points[:-1], points[1:], _LANCE + 4 * tints(record))


class Blasts:
    def __init__(self) -> None:
        self.live: deque[tuple[float, ...]] = deque(maxlen=BLASTS)
        """For `blasts.glsl`, oldest first."""
        self._seen: set[int] | None = None

    def follow(self, records: Array, now_s: float) -> None:
        blasts = records.compress(records["model"] == Model.BLAST.value)
        ids = blasts["id"].tolist()
        start_s = (now_s - _UNDER_WAY_S * (self._seen is None)) % TIME_WRAP_S
        for index, entity in enumerate(ids):
            if entity not in (self._seen or ()):
                blast = blasts[index]
                look = (blast["size"] * UNITS["size"], float(tints(blast)), 0, 0)
                self.live.append((*blast["location"].tolist(), start_s, *look))
        self._seen = set(ids)
        while self.live and (now_s - self.live[0][3]) % TIME_WRAP_S > _BLAST_S:
            self.live.popleft()


def blast_vertices() -> Floats:
    """Slot by slot: sparks, balls of fire, and a shock wave."""
    random, parts = np.random.default_rng(6), list[Floats]()
    for slot in range(BLASTS):
        sparks = space.unit(random.normal(size=(48, 3))) * random.uniform(0.6, 2.2, (48, 1))
        balls = random.normal(0, 0.3, (6, 3))
        tilt = np.array(shapes.rotation(*random.normal(0, (3, 0.4, 0.4))))
        wave = space.on_circle(1.7, np.linspace(0, 2 * np.pi, 29)) @ tilt
        parts += (
            shapes.strokes(sparks, sparks, 4 * slot, random.random(48)),
            shapes.strokes(balls, balls, 4 * slot + 1, np.linspace(0, 0.8, 6)),
            shapes.strokes(wave[:-1], wave[1:], 4 * slot + 2, 0.2),
        )
    return np.concatenate(parts)
