"""Drones, bases, bombs and traps, and the pictures that say how to play."""

from trekkin.display.icons import Pen
from trekkin.display.match.drawing import Drawing, Style, circle
from trekkin.display.shapes import Vector
from trekkin.games.drones.rules import layout

PIXELS_PER_UNIT = 30
HALF_WIDTH, HEIGHT = layout.WIDTH / 2 / PIXELS_PER_UNIT, layout.HEIGHT / PIXELS_PER_UNIT


def on_stage(x: float, y: float) -> Vector:
    return x / PIXELS_PER_UNIT - HALF_WIDTH, HEIGHT - y / PIXELS_PER_UNIT, 0.0


def drone() -> Drawing:
    drawing = Drawing(boldness=1.4)
    drawing.ball((0, 0, 0), 3.0, Style.HALO)
    waist = [(x, 0.0, z) for x, z in circle(0.72, 6)]
    drawing.line(waist, 0.08)
    for x, _, z in waist[1:]:
        drawing.line(((0.45 * x, 0.42, 0.45 * z), (x, 0, z), (0.4 * x, -0.45, 0.4 * z)), 0.06)
    drawing.line(((x, 0.42, z) for x, z in circle(0.32, 6)), 0.06)
    drawing.ball((0, -0.05, -0.4), 0.42)
    for x in (-1.0, 1.0):
        drawing.line(((0.3 * x, -0.45, 0), (0.65 * x, -0.8, 0)), 0.06)
        drawing.line(((0.65 * x, -0.8, -0.5), (0.65 * x, -0.8, 0.5)), 0.07)
        for z in (-0.8, 0.8):
            drawing.line(((0.5 * x, 0.1, 0.4 * z), (x, 0.3, z), (x, 0.62, z)), 0.07)
            drawing.line(((x - 0.5, 0.62, z), (x + 0.5, 0.62, z)), 0.08, Style.SPINNING)
            drawing.line(((x + a, 0.62, z + b) for a, b in circle(0.58, 10)), 0.06)
    return drawing


def wake() -> Drawing:
    """It streams out along -x, and is turned to face the way that its drone is going."""
    drawing = Drawing()
    for y, length in ((-0.5, 4.5), (0.0, 7.0), (0.5, 4.5)):
        drawing.line(((-1.6, y, 0), (-length, y, 0)), 0.16)
    drawing.line(((-1, 0, 0), (-5, 0, 0)), 1.5, Style.HALO)
    return drawing


def base() -> Drawing:
    drawing = Drawing()
    radius, half = (side / 2 / PIXELS_PER_UNIT for side in layout.BASE_SIZE)
    drawing.ball((0, 0, 0), 5, Style.HALO)
    tiers = ((0.45, -half), (1.0, -0.3 * half), (1.0, 0.15 * half), (0.8, 0.7 * half), (0.35, half))
    rings = [[(x, y, z) for x, z in circle(radius * share, 10)] for share, y in tiers]
    for line in (*rings, *list(zip(*rings, strict=True))[1:]):
        drawing.line(line, 0.15)
    for drop, width in ((0.7, 0.9), (1.4, 0.6), (2.1, 0.3)):
        drawing.line(((-width, -half - drop, 0), (width, -half - drop, 0)), 0.2, Style.SPINNING)
    return drawing


def bomb() -> Drawing:
    drawing, radius = Drawing(boldness=1.7), layout.BOMB_SIZE / 2 / PIXELS_PER_UNIT
    drawing.line(((x, y, 0) for x, y in circle(0.85 * radius, 8)), 0.13)
    drawing.ball((0, 0, 0), 0.6)
    drawing.line(((-0.4, 1, 0), (0, radius, 0), (0.4, 1, 0)), 0.11)
    drawing.line(((0, 0.4, 0), (0, 2.6, 0)), 0.6, Style.HALO)
    return drawing


def traps(side: int) -> Drawing:
    """Spikes that point into the arena, cut off at its edges as the fight is."""
    drawing, inward = Drawing(), 1 - 2 * side
    half_width, half_height = (each / 2 for each in layout.TRAP_SIZE)
    for x, y in layout.TRAPS[side]:
        teeth = [
            (x + inward * half_width * (1 if step % 2 else -1), y + half_height * (step / 2 - 1))
            for step in range(5)
        ]
        drawing.line((on_stage(a, b) for a, b in teeth if b >= 0), 0.34)
        drawing.ball(on_stage(x, max(y, half_height)), 3.0, Style.HALO)
    return drawing


def frame() -> Drawing:
    drawing = Drawing()
    around = ((-1, 0), (-1, 1), (1, 1), (1, 0), (-1, 0))
    drawing.line(((x * HALF_WIDTH, y * HEIGHT, 0) for x, y in around), 0.42)
    for depth, radius in ((7, 0.3), (15, 0.24), (24, 0.2)):
        drawing.line(((x * HALF_WIDTH, y * HEIGHT, depth) for x, y in around), radius, Style.GRID)
    for x, y in ((x * HALF_WIDTH, y * HEIGHT / 4) for x in (-1, 1) for y in range(5)):
        drawing.line(((x, y, 0), (x, y, 24)), 0.24, Style.GRID)
    for x in range(20, layout.WIDTH, 80):
        dash = (on_stage(x, layout.SOFT_FLOOR_Y), on_stage(x + 40, layout.SOFT_FLOOR_Y))
        drawing.line(dash, 0.3, Style.HALO)
    return drawing


def bomb_icon(pen: Pen) -> None:
    pen.dot(50, 52, 25)
    pen.shape(50, 34, 28, 4, 50, 14, 72, 4)
    pen.box(10, 86, 90, 98, radius=5)


def ram_icon(pen: Pen) -> None:
    pen.shape(0, 38, 24, 38, 24, 20, 54, 50, 24, 80, 24, 62, 0, 62)
    pen.dot(78, 50, 19)
    pen.line(58, 24, 54, 8, width=6)
    pen.line(58, 76, 54, 92, width=6)


def spikes_icon(pen: Pen) -> None:
    pen.box(4, 78, 96, 92)
    for x in (4, 35, 66):
        pen.shape(x, 80, x + 15, 14, x + 30, 80)
