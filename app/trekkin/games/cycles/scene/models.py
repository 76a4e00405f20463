"""The cycle, the arena, and the pictures that say how to play."""

from trekkin.display.icons import Pen
from trekkin.display.match.drawing import Drawing, Style, circle

_FENCE_HEIGHT = 1.4
_CELLS_PER_SQUARE = 4


def cycle() -> Drawing:
    """It faces along x, with its nose a little ahead of the cell that it is in."""
    drawing = Drawing()
    drawing.ball((-0.3, 0.5, 0), 4.2, Style.HALO)
    for hub in (-1.1, 0.1):
        drawing.line(((hub + x, 0.45 + y, 0) for x, y in circle(0.42, 8)), 0.13)
    for side in (-1, 1):
        flank = ((0.7, 0.4, 0), (-0.1, 0.8, 0.36 * side), (-1.5, 0.7, 0.5 * side), (-1.1, 1.1, 0))
        drawing.line(flank, 0.15)
    drawing.line(((0.7, 0.4, 0), (-0.2, 1.25, 0), (-1.1, 1.1, 0)), 0.17)
    drawing.ball((0.3, 0.7, 0), 0.7)
    return drawing


def floor(half_x: float, half_z: float) -> Drawing:
    drawing = Drawing()
    squares = (round(2 * half_x / _CELLS_PER_SQUARE), round(2 * half_z / _CELLS_PER_SQUARE))
    drawing.grid(half_x, half_z, squares, 0.09)
    return drawing


def fence(half_x: float, half_z: float) -> Drawing:
    drawing, steps = Drawing(), [step / 6 - 1 for step in range(12)]
    around = [
        *((half_x * along, -half_z) for along in steps),
        *((half_x, half_z * along) for along in steps),
        *((-half_x * along, half_z) for along in steps),
        *((-half_x, -half_z * along) for along in steps),
        (-half_x, -half_z),
    ]
    drawing.line(((x, 0, z) for x, z in around), 0.14)
    drawing.line(((x, _FENCE_HEIGHT, z) for x, z in around), 0.5)
    drawing.line(((x, 0, z) for x, z in around), 1.8, Style.HALO)
    for x, z in ((x * half_x, z * half_z) for x in (-1, 1) for z in (-1, 1)):
        drawing.line(((x, 0, z), (x, 2 * _FENCE_HEIGHT, z)), 0.5)
        drawing.ball((x, 2 * _FENCE_HEIGHT, z), 1.3)
    for x, z in around[1:]:
        drawing.line(((x, 0, z), (x, _FENCE_HEIGHT, z)), 0.2, Style.HALO)
    return drawing


def steer(pen: Pen) -> None:
    pen.shape(50, 2, 70, 32, 30, 32)
    pen.shape(50, 98, 70, 68, 30, 68)
    pen.shape(2, 50, 30, 32, 30, 68)
    pen.shape(98, 50, 70, 32, 70, 68)
    pen.dot(50, 50, 10)


def trap(pen: Pen) -> None:
    pen.line(8, 92, 8, 10, 90, 10, 90, 76, 48, 76, width=10)
    pen.shape(26, 76, 50, 60, 50, 92)
    pen.dot(50, 42, 11)
