"""What the big screen is told of a round."""

import msgspec


class Trail(msgspec.Struct, frozen=True):
    seat: int
    corners: list[int]
    cell: int
    heading: int
    crashed_s: float | None = None


class GridView(msgspec.Struct, frozen=True):
    width: int
    height: int
    trails: list[Trail]
    stepped_s: float = 0.0
    step_s: float = 0.1
