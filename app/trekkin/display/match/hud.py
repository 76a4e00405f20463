"""Who is playing: a card for each seat, and a numbered tag on each player in the arena."""

from collections.abc import Sequence
from typing import NamedTuple

from trekkin.core import palette
from trekkin.core.match.players import Kind
from trekkin.core.match.view import MatchView, Seat
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion

HEIGHT = 72
LOBBY_HEIGHT = 124
_CLOCK_WIDTH = 124
_ROOM_FOR_A_NAME = 84
_LOW_HEALTH = 25
_ICONS = {Kind.PAD: "pad", Kind.PHONE: "phone", Kind.TERMINAL: "terminal", Kind.BOT: "robot"}
_TEXT = Typeface.TEXT


class Readings(NamedTuple):
    """What an arena adds to the cards."""

    out: tuple[int, ...] = ()
    health: tuple[int, ...] = ()
    """By seat, up to 100."""
    left_s: int | None = None


def paint_badge(
    canvas: Canvas, seat: int, x: float, y: float, size: float, colour: int = 0
) -> None:
    """The number, for those who cannot tell the colours apart."""
    canvas.icon("plate", x, y, size, colour or palette.SEATS[seat], glow=0.3)
    canvas.text(str(seat + 1), x, y, 0.92 * size, palette.INK, face=_TEXT, glow=0)


def paint_pips(canvas: Canvas, wins: int, needed: int, left: float, y: float, pip: float) -> None:
    for win in range(needed):
        icon, ink = ("dot", palette.WHITE) if win < wins else ("ring", palette.MIST)
        canvas.icon(icon, left + pip * (win + 0.5), y, 0.86 * pip, ink, glow=0.1)


def paint_tags(
    canvas: Canvas, tags: Sequence[tuple[int, float, float]], names: tuple[Seat, ...]
) -> None:
    """Tags are placed in half heights. Those with `names` are large."""
    for seat, across, up in tags:
        x, y = across * canvas.half_height, up * canvas.half_height
        named = next((each for each in names if each.seat == seat), None)
        paint_badge(canvas, seat, x, y + (36 if named else 28), 42 if named else 26)
        if named:
            side = 1 if x < 0 else -1
            canvas.text(
                named.name,
                x + side * 30,
                y + 36,
                30,
                face=_TEXT,
                align="left" if side > 0 else "right",
                fit=150,
                glow=0,
                shadow=True,
            )


def paint_cards(canvas: Canvas, match: MatchView, readings: Readings) -> None:
    count, y = len(match.seats), canvas.top - HEIGHT / 2
    middle = 0 if readings.left_s is None else _CLOCK_WIDTH + 8
    step = min((canvas.width + 8 - middle) / max(1, count), 520 if readings.health else 280)
    for index, seat in enumerate(match.seats):
        left = (index - count / 2) * step + 4 + middle * (0.5 if index >= count / 2 else -0.5)
        _paint_card(canvas, seat, match.wins_needed, readings, left, step - 8)
    if readings.left_s is not None:
        is_late = readings.left_s <= 10
        colour = palette.RED if is_late else palette.VIOLET
        canvas.card(0, y, _CLOCK_WIDTH, HEIGHT, colour, Motion.ALARM if is_late else Motion.STILL)
        canvas.text(str(readings.left_s), 0, y, 60, face=_TEXT, fit=_CLOCK_WIDTH - 24, glow=0.15)


def _paint_card(
    canvas: Canvas, seat: Seat, wins_needed: int, readings: Readings, left: float, width: float
) -> None:
    y, right = canvas.top - HEIGHT / 2, left + width - 12
    colour = palette.SLATE if seat.seat in readings.out else palette.SEATS[seat.seat]
    canvas.card(left + width / 2, y, width, HEIGHT, colour)
    badge = min(50, width * 0.34)
    paint_badge(canvas, seat.seat, left + 10 + badge / 2, y, badge, colour)
    left += badge + (20 if width > 130 else 13)
    pip = min(26, (right - left) / wins_needed)
    pips_left, pips_y = (right - pip * wins_needed, y + 15) if readings.health else (left, y - 16)
    paint_pips(canvas, seat.wins, wins_needed, pips_left, pips_y, pip)
    icon = "tick" if seat.wants_rematch else "robot" if seat.absent else _ICONS[seat.kind]
    canvas.icon(icon, left + 14, y + 15, 26, palette.GREEN if seat.wants_rematch else colour)
    if (room := (pips_left - 8 if readings.health else right) - left - 34) > _ROOM_FOR_A_NAME:
        canvas.text(seat.name, left + 34, y + 15, 28, face=_TEXT, align="left", fit=room, glow=0)
    if readings.health:
        health = readings.health[seat.seat]
        canvas.bar(left, y - 15, right - left - 4, 22, palette.SLATE)
        ink = palette.RED if health <= _LOW_HEALTH else colour
        canvas.bar(left, y - 15, (right - left - 4) * health / 100, 22, ink)


def paint_lobby(canvas: Canvas, match: MatchView, y: float) -> None:
    """Free seats show too, so that passers-by see room for themselves."""
    step, seated = min(300, (canvas.width + 8) / match.most_seats), {s.seat: s for s in match.seats}
    for number in range(match.most_seats):
        x, seat = (number - (match.most_seats - 1) / 2) * step, seated.get(number)
        colour = palette.SEATS[number] if seat else palette.SLATE
        canvas.card(x, y, step - 8, LOBBY_HEIGHT, colour)
        size = min(60, (step - 30) / 2)
        paint_badge(canvas, number, x - (size / 2 + 3) * bool(seat), y + 22, size, colour)
        if seat:
            canvas.icon(_ICONS[seat.kind], x + size / 2 + 3, y + 22, 0.86 * size, colour)
        name, ink = (seat.name, palette.WHITE) if seat else ("Free", palette.MIST)
        canvas.text(name, x, y - 36, 34, ink, face=_TEXT, fit=step - 26, glow=0)
