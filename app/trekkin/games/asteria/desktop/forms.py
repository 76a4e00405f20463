"""A page of buttons and lines to type in, worked by keys, mouse or pad."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from trekkin.core import palette
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion

_TEXT = Typeface.TEXT
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class Entry:
    def __init__(self, longest: int, text: str = "") -> None:
        self.longest, self.text = longest, text


@dataclass(frozen=True)
class Widget:
    """Two are equal if they look the same."""

    label: str
    x: float
    y: float
    width: float
    act: Callable[[], None] = field(compare=False)
    height: float = 56
    is_on: bool = False
    entry: Entry | None = None
    """With one, the label shows only while nothing is typed."""
    typed: str = field(init=False, default="")

    def __post_init__(self) -> None:
        object.__setattr__(self, "typed", self.entry.text if self.entry else "")

    def covers(self, x: float, y: float) -> bool:
        return abs(x - self.x) <= self.width / 2 and abs(y - self.y) <= self.height / 2


class Form(NamedTuple):
    widgets: tuple[Widget, ...]
    paint: Callable[..., None]
    """Paints what is behind the widgets, given the canvas and `what`."""
    what: tuple[object, ...] = ()

    def beside(self, focus: int, way: str) -> int:
        """The nearest widget that way, or the same one."""
        here, (across, up) = self.widgets[focus], _WAYS[way]

        def distance(index: int) -> float:
            x, y = self.widgets[index].x - here.x, self.widgets[index].y - here.y
            along, aside = x * across + y * up, abs(x * up + y * across)
            return (
                along + aside / 100 if along > 0 and (up or not aside) else 1e6 + (index != focus)
            )

        return min(range(len(self.widgets)), key=distance)


def paint_form(canvas: Canvas, form: Form, focus: int) -> None:
    form.paint(canvas, *form.what)
    for index, widget in enumerate(form.widgets):
        x, y, size, has_focus = widget.x, widget.y, 0.52 * widget.height, index == focus
        box, room = (x, y, widget.width, widget.height), widget.width - 32
        is_lit = has_focus and not widget.entry
        frame = palette.CYAN if has_focus else palette.GREEN if widget.is_on else palette.SLATE
        canvas.box("plate", *box, palette.CYAN if is_lit else palette.INK, corner=14, glow=0)
        canvas.box("frame", *box, frame, corner=14)
        if not widget.entry:
            ink = palette.INK if is_lit else palette.WHITE
            lead = size if widget.is_on else 0
            if widget.is_on:
                canvas.icon("tick", x - room / 2 + size / 3, y, 0.8 * size, ink, glow=0)
            canvas.text(
                widget.label, x + lead / 2, y, size, ink, face=_TEXT, fit=room - lead, glow=0
            )
            continue
        typed, left = widget.typed, x - room / 2
        while canvas.measure(typed, size, _TEXT) > room - size:
            typed = typed[1:]
        text, ink = (typed, palette.WHITE) if typed else (widget.label, palette.MIST)
        write = partial(canvas.text, face=_TEXT, align="left", fit=room, glow=0)
        write(text, left + 6, y, size, ink, alpha=1 if typed else 0.6)
        if has_focus:
            gap = 18 if typed.endswith(" ") else 10
            caret = left + canvas.measure(typed, size, _TEXT) + gap if typed else left
            canvas.box("plate", caret, y, 3, size * 1.1, palette.CYAN, glow=0, motion=Motion.ALARM)
