"""One entity as 48 bytes: the same for phones, the desktop cockpit and the big screen."""

from struct import Struct

import numpy as np

FRAME_HEADER = Struct("<Id")
"""The tick, and the game's time in seconds. Records follow."""

RECORD = np.dtype(
    [
        ("id", "<u4"),
        ("model", "u1"),
        ("faction", "u1"),
        ("sound", "u1"),
        ("flags", "u1"),
        ("location", "<f4", 3),
        ("heading", "<i2", 4),
        ("velocity", "<i2", 3),
        ("size", "<u2"),
        ("spin", "i1", 3),
        ("acceleration", "i1", 3),
        ("spin_acceleration", "i1", 3),
        ("hull", "u1"),
        ("shield", "u1"),
        ("volume", "u1"),
    ]
)

UNITS = {
    "location": 1.0,
    "heading": 1 / 32767,
    "velocity": 1 / 16,
    "size": 1 / 8,
    "spin": 1 / 40,
    "acceleration": 2.0,
    "spin_acceleration": 1 / 8,
    "hull": 1 / 255,
    "shield": 1 / 255,
    "volume": 1 / 255,
}
"""Multiply a field by its unit, for metres, radians, seconds and fractions."""
