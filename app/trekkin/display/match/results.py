"""Who took a round, and the podium at the end of a match."""

from trekkin.core import palette
from trekkin.core.match.view import MatchView, Seat
from trekkin.display import words
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion
from trekkin.display.match import hud

_TEXT = Typeface.TEXT
_STEP_WIDTH, _FLOOR_Y, _SCORE_X = 220, -212, -296
_STEP_HEIGHTS = (184, 146, 112)


def paint_round(canvas: Canvas, match: MatchView) -> None:
    if not (winner := _winner(match)):
        words.headline(canvas, "A DRAW!", -20, 150, palette.WHITE, palette.VIOLET)
        return
    colour = palette.SEATS[winner.seat]
    title, size = f"{winner.name.upper()} SCORES!", 80
    width = min(canvas.measure(title, size) + 90, canvas.width)
    canvas.card(0, -36, width, 250, colour, Motion.PULSE)
    hud.paint_badge(canvas, winner.seat, 0, 116, 132)
    canvas.text(title, 0, -6, size, foot=colour, slant=0.16, fit=width - 70)
    _paint_wins(canvas, winner, match.wins_needed, 0, -102, 68)
    if winner.wins == match.wins_needed - 1:
        words.banner(canvas, "Match point!", -214, 50, palette.AMBER)


def paint_podium(canvas: Canvas, match: MatchView) -> None:
    winner, title_y = _winner(match), canvas.top - 56
    if winner:
        title, colour = f"{winner.name.upper()} WINS!", palette.SEATS[winner.seat]
    else:
        title, colour = "A DRAW!", palette.VIOLET
    words.headline(canvas, title, title_y, 120, palette.WHITE, colour)
    ranked = sorted(match.seats, key=lambda seat: (seat != winner, -seat.wins))
    shift = 0.5 * (len(ranked) == 2)
    for seat, column in zip(ranked, (0, -1, 1), strict=False):
        ahead = sum(other.wins > seat.wins for other in ranked)
        height = _STEP_HEIGHTS[0 if seat == winner else max(1, ahead)]
        x, top = (column + shift) * (_STEP_WIDTH + 8), _FLOOR_Y + height
        middle = top - height / 2
        canvas.card(x, middle, _STEP_WIDTH, height, palette.SEATS[seat.seat])
        canvas.text(seat.name, x, middle + 22, 42, face=_TEXT, fit=_STEP_WIDTH - 30, glow=0)
        _paint_wins(canvas, seat, match.wins_needed, x, middle - 24, 38)
        _paint_player(canvas, seat, x, top + 56, 96)
        if seat == winner:
            canvas.icon("trophy", x, top + 170, 124, palette.AMBER, motion=Motion.BOB)
    for index, seat in enumerate(ranked[3:]):
        row, side = divmod(index, 2)
        x = (2 * side - 1) * (1.5 * _STEP_WIDTH + 56)
        _paint_player(canvas, seat, x, _FLOOR_Y + 34 + 72 * row, 60)
    if match.points:
        canvas.card(_SCORE_X, 140, 260, 116, palette.AMBER)
        canvas.text("Best score", _SCORE_X, 172, 32, palette.AMBER, face=_TEXT, glow=0)
        canvas.text(f"{match.points:,}", _SCORE_X, 122, 62, face=_TEXT, fit=230, glow=0.15)


def _winner(match: MatchView) -> Seat | None:
    return next((seat for seat in match.seats if seat.seat == match.winner), None)


def _paint_player(canvas: Canvas, seat: Seat, x: float, y: float, size: float) -> None:
    hud.paint_badge(canvas, seat.seat, x, y, size)
    if seat.wants_rematch:
        canvas.icon("tick", x + 0.4 * size, y + 0.34 * size, 0.56 * size, palette.GREEN)


def _paint_wins(canvas: Canvas, seat: Seat, needed: int, x: float, y: float, pip: float) -> None:
    hud.paint_pips(canvas, seat.wins, needed, x - pip * needed / 2, y, pip)
