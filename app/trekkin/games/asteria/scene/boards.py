"""The scores, tables and labels that the big screen and the cockpit both show."""

from collections.abc import Sequence

from trekkin.core import palette
from trekkin.display import words
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion
from trekkin.display.icons import Icon, Pen
from trekkin.games.asteria.rules.catalogue import FACTIONS
from trekkin.games.asteria.rules.view import HighScore, Kill, RoundStatus, Standing
from trekkin.games.asteria.sound import LAST_MINUTE_S

_TEXT = Typeface.TEXT
_MEDALS = (palette.AMBER, palette.CYAN, palette.PINK)
_FEED_S, _FEED_LINES = 7.0, 3


def _triangle(pen: Pen) -> None:
    pen.shape(50, 6, 98, 90, 2, 90)


def _square(pen: Pen) -> None:
    pen.box(12, 12, 88, 88)


def _circle(pen: Pen) -> None:
    pen.dot(50, 50, 43)


def sights(pen: Pen) -> None:
    pen.dot(50, 50, 37)
    pen.dot(50, 50, 28, ink=False)
    pen.dot(50, 50, 7)
    for line in ((50, 5, 50, 28), (50, 72, 50, 95), (5, 50, 28, 50), (72, 50, 95, 50)):
        pen.line(*line)


def beacon(pen: Pen) -> None:
    pen.shape(50, 0, 74, 50, 50, 100, 26, 50)
    pen.line(18, 26, 6, 50, 18, 74, width=8)
    pen.line(82, 26, 94, 50, 82, 74, width=8)


_EMBLEMS: dict[str, Icon] = {"triangle": _triangle, "circle": _circle, "square": _square}


def colour_of(faction: int | None) -> int:
    return FACTIONS[faction].colour if faction is not None else palette.MIST


def paint_emblem(canvas: Canvas, faction: int, x: float, y: float, size: float) -> None:
    canvas.icon(_EMBLEMS[FACTIONS[faction].emblem], x, y, size, colour_of(faction))


def paint_name(
    canvas: Canvas, name: str, faction: int | None, size: float, x: float = 0, y: float = 0
) -> None:
    """With its emblem, and centred."""
    if faction is not None:
        paint_emblem(
            canvas, faction, x - name_width(canvas, name, size) / 2 + 0.35 * size, y, 0.7 * size
        )
    colour = colour_of(faction)
    canvas.text(name, x + size / 2, y, size, foot=colour, face=_TEXT, glow=0, shadow=True)


def name_width(canvas: Canvas, name: str, size: float) -> float:
    return canvas.measure(name, size, _TEXT) + size


def paint_scores(canvas: Canvas, status: RoundStatus, height: float) -> None:
    """Along the top: the clock, and a card for each faction. A beacon marks its holder's."""
    step, y = min(3.4 * height, canvas.width / 4), canvas.top - height / 2
    left = -step * len(status.scores) / 2
    clock = "{}:{:02}".format(*divmod(status.left_s, 60))
    colour, motion = (
        (palette.RED, Motion.ALARM)
        if status.left_s <= LAST_MINUTE_S
        else (palette.SLATE, Motion.STILL)
    )
    canvas.card(left, y, step - 12, height, colour, motion)
    canvas.text(clock, left, y, 0.76 * height, face=_TEXT, fit=step - 40, glow=0.1)
    for faction, score in enumerate(status.scores):
        x, colour = left + step * (faction + 1), colour_of(faction)
        canvas.card(x, y, step - 12, height, colour)
        paint_emblem(canvas, faction, x - step / 2 + 0.58 * height, y, 0.5 * height)
        room = step - 1.3 * height
        canvas.text(
            str(score), x + 0.3 * height, y, 0.76 * height, colour, face=_TEXT, fit=room, glow=0.2
        )
        if status.beacon == faction:
            canvas.icon(beacon, x, y - 0.8 * height, 0.55 * height, colour, motion=Motion.PULSE)


def recent(kills: Sequence[Kill], now_s: float) -> tuple[Kill, ...]:
    return tuple(kill for kill in kills[-_FEED_LINES:] if now_s - kill.at_s < _FEED_S)


def paint_feed(
    canvas: Canvas, kills: Sequence[Kill], x: float, y: float, largest: float, room: float
) -> None:
    """Downward from `y`, each on a plate that is centred on `x`."""
    for row, kill in enumerate(kills):
        killer = name_width(canvas, kill.killer, 1) * bool(kill.killer)
        victim = name_width(canvas, kill.victim, 1)
        size, at = min(largest, room / (killer + victim + 2.6)), y - 1.5 * largest * row
        width = size * (killer + victim + 1.8)
        canvas.box(
            "plate", x, at, width + size, 1.4 * largest, palette.INK, corner=10, glow=0, alpha=0.8
        )
        icon = sights if kill.killer else "warning"
        canvas.icon(icon, x - width / 2 + size * (killer + 0.9), at, size, palette.WHITE, glow=0.2)
        paint_name(
            canvas, kill.victim, kill.victim_faction, size, x + (width - size * victim) / 2, at
        )
        if kill.killer:
            paint_name(
                canvas, kill.killer, kill.killer_faction, size, x - (width - size * killer) / 2, at
            )


def paint_table(
    canvas: Canvas, pilots: Sequence[Standing | HighScore], top: float, rows: int, step: float
) -> None:
    """In two columns."""
    width, size = min(canvas.width / 2 - 10, 540), 0.52 * step
    for index in range(2 * rows):
        x, y = (index // rows - 0.5) * (width + 20), top - index % rows * step
        left, pilot = x - width / 2, pilots[index] if index < len(pilots) else None
        accent = _MEDALS[index] if index < len(_MEDALS) else palette.VIOLET
        accent = colour_of(pilot.faction) if isinstance(pilot, Standing) else accent
        canvas.card(x, y, width, step - 10, accent if pilot else palette.SLATE)
        canvas.text(str(index + 1), left + size, y, 0.9 * size, palette.MIST, face=_TEXT, glow=0)
        if not pilot:
            if index == len(pilots):
                canvas.text("Room for you!", x, y, size, palette.MIST, face=_TEXT, glow=0)
            continue
        start, end = left + 1.9 * size, left + width - 0.5 * size
        if isinstance(pilot, Standing):
            paint_emblem(canvas, pilot.faction, start + 0.2 * size, y, 0.7 * size)
            start += 0.9 * size
            if pilot.bot:
                canvas.icon("robot", start + 0.3 * size, y, 0.8 * size, palette.MIST, glow=0)
                start += size
        points = f"{pilot.points:,}"
        room = end - start - canvas.measure(points, size, _TEXT) - 12
        canvas.text(pilot.name, start, y, size, face=_TEXT, align="left", fit=room, glow=0.1)
        canvas.text(points, end, y, size, accent, face=_TEXT, align="right", glow=0.2)


def paint_winner(canvas: Canvas, winner: int | None, y: float, size: float) -> None:
    if winner is None:
        words.headline(canvas, "A DRAW!", y, size, palette.WHITE, palette.VIOLET)
    else:
        title = f"{FACTIONS[winner].name.upper()} WINS!"
        words.headline(canvas, title, y, size, palette.WHITE, colour_of(winner))
