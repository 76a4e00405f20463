"""The high-score table and the entry of initials, for any game."""

from collections.abc import Sequence

from trekkin.core import palette
from trekkin.core.scores import NO_INITIALS, TABLE_SIZE, Score
from trekkin.display import words
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion

_MEDALS = (palette.AMBER, palette.CYAN, palette.PINK)
_ROWS = TABLE_SIZE // 2
_RESULT_ALONE_S = 3.0


def paint_table(canvas: Canvas, scores: Sequence[Score], newest_place: int | None) -> None:
    width = min(canvas.width / 2 - 10, 540)
    size = width / 12.6
    for index in range(TABLE_SIZE):
        x, y = (index // _ROWS - 0.5) * (width + 20), 152 - index % _ROWS * 74
        score = scores[index] if index < len(scores) else None
        is_newest = index + 1 == newest_place
        accent = _MEDALS[index] if index < len(_MEDALS) else palette.VIOLET
        accent = palette.GREEN if is_newest else accent if score else palette.SLATE
        canvas.card(x, y, width, 64, accent, Motion.ALARM if is_newest else Motion.STILL)
        left = x - width / 2
        canvas.text(str(index + 1), left + 1.15 * size, y, 0.9 * size, accent, face=Typeface.TEXT)
        if score:
            canvas.text(score.initials, left + 2.3 * size, y, size, align="left", fit=3.3 * size)
            points, right = f"{score.points:,}", left + width - 0.5 * size
            colour = palette.WHITE if accent == palette.VIOLET else accent
            canvas.text(
                points,
                right,
                y,
                1.2 * size,
                colour,
                face=Typeface.TEXT,
                align="right",
                fit=6.2 * size,
                glow=0.2,
            )
        elif index == len(scores):
            canvas.text("Room for you!", x + size / 2, y, size, palette.MIST, face=Typeface.TEXT)


def is_signing(initials: str, cursor: int, since_the_end_s: float) -> bool:
    """The result has the screen for a moment first, unless someone touches the pad."""
    return bool(
        initials and (since_the_end_s > _RESULT_ALONE_S or cursor or initials != NO_INITIALS)
    )


def paint_initials(
    canvas: Canvas, place: int, points: int, initials: str, cursor: int, seconds: int | None
) -> None:
    canvas.text(
        "HIGH SCORE!",
        0,
        280,
        96,
        palette.AMBER,
        foot=palette.PINK,
        slant=0.16,
        motion=Motion.BOB,
        shadow=True,
    )
    canvas.text(
        f"No. {place}  ·  {points:,}", 0, 196, 62, face=Typeface.TEXT, glow=0.2, shadow=True
    )
    for index, letter in enumerate(initials):
        x, chosen = (index - 1) * 210, index == cursor
        colour = palette.CYAN if chosen else palette.SLATE
        canvas.card(x, -12, 184, 200, colour, Motion.PULSE if chosen else Motion.STILL)
        canvas.text(letter, x, -12, 140, palette.CYAN if chosen else palette.WHITE, fit=150)
        if chosen:
            canvas.icon("up", x, 120, 60, colour, motion=Motion.PULSE)
            canvas.icon("down", x, -144, 60, colour, motion=Motion.PULSE)
    canvas.card(0, -240, min(canvas.width, 860), 76, palette.VIOLET)
    advice = "Sign with a phone, pad or keyboard"
    if cursor == len(initials) - 1 and initials[-1] != "?":
        advice = "Press ENTER or START to finish"
    canvas.text(advice, 0, -240, 44, face=Typeface.TEXT)
    words.caption(canvas, f"{seconds or 0}s", -306, 38, palette.AMBER)
