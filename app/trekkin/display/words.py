"""The few ways in which any game sets words on the screen."""

from trekkin.core import palette
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion
from trekkin.display.icons import Icon

_TEXT = Typeface.TEXT


def headline(canvas: Canvas, text: str, y: float, size: float, top: int, foot: int) -> None:
    canvas.text(
        text, 0, y, size, top, foot=foot, slant=0.16, fit=canvas.width - 40, glow=0.5, shadow=True
    )


def caption(canvas: Canvas, text: str, y: float, size: float, colour: int = palette.WHITE) -> None:
    canvas.text(text, 0, y, size, colour, face=_TEXT, glow=0, shadow=True)


def banner(
    canvas: Canvas,
    text: str,
    y: float,
    size: float,
    colour: int,
    icon: Icon = "",
) -> None:
    """Words on a card that fits them, with an icon before them."""
    lead = 1.4 * size * bool(icon)
    room = min(canvas.measure(text, size, _TEXT), canvas.width - lead - 56)
    canvas.card(0, y, room + lead + 56, size * 1.6, colour, Motion.PULSE)
    if icon:
        canvas.icon(icon, -(room + lead) / 2 + size / 2, y, size, colour)
    canvas.text(text, lead / 2, y, size, face=_TEXT, fit=room + 1, glow=0.15)


def countdown(canvas: Canvas, label: str, seconds: int, y: float, colour: int) -> None:
    width = canvas.measure(label, 56) + 270
    canvas.card(0, y, width, 132, colour, Motion.PULSE)
    canvas.text(label, 36 - width / 2, y, 56, align="left")
    canvas.text(str(seconds), width / 2 - 116, y, 136, colour, face=_TEXT, fit=176, glow=0.3)
