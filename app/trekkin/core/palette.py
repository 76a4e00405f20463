"""The product's colours, as 0xRRGGBB."""

SHADOW = 0x000000
INK = 0x050418
WHITE = 0xF2F8FF
MIST = 0x9DB0DC
SLATE = 0x39426E
CYAN = 0x35E3FF
PINK = 0xFF47B5
VIOLET = 0x8A5CFF
AMBER = 0xFFC23D
GREEN = 0x52FF9A
RED = 0xFF3B4A
ORANGE = 0xFF7A33
BLUE = 0x4D7CFF

SEATS = (CYAN, PINK, AMBER, GREEN, VIOLET, ORANGE, WHITE, BLUE)


def rgb(colour: int) -> tuple[float, float, float]:
    return (colour >> 16) / 255, (colour >> 8 & 0xFF) / 255, (colour & 0xFF) / 255
