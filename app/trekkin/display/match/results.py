"""Who took a round, and the podium at the end of a match."""

from collections.abc import Sequence

from trekkin.core import palette
from trekkin.core.match.view import MatchView, Seat
from trekkin.display import score_screens, words
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion
from trekkin.display.match import hud

_TEXT = Typeface.TEXT
_SCORE_X = -296


def paint_round(canvas: Canvas, match: MatchView) -> None:
    if not (winner := _winner(match)):
        words.headline(canvas, "A DRAW!", -20, 150, palette.WHITE, palette.VIOLET)
        return
    colour = palette.SEATS[winner.seat]
    title, size = f"{winner.name.upper()} SCORES!", 80
    width = min(canvas.measure(title, size) + 90, canvas.width)
    canvas.card(0, -36, width, 250, colour, Motion.PULSE)
    hud.paint_player(canvas, winner, 0, 116, 124, colour)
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
    places = [0 if s == winner else max(1, sum(o.wins > s.wins for o in ranked)) for s in ranked]
    steps = [(palette.SEATS[seat.seat], place) for seat, place in zip(ranked, places, strict=True)]
    spots = score_screens.paint_podium(canvas, steps, floor_y=-142 if ranked[3:] else -196)
    for seat, (x, middle, top) in zip(ranked, spots, strict=False):
        words.name(canvas, seat.name, x, middle + 18, 42, score_screens.STEP_WIDTH - 28, 62)
        _paint_wins(canvas, seat, match.wins_needed, x, middle - 32, 34)
        hud.paint_player(canvas, seat, x, top + 52, 88, palette.SEATS[seat.seat])
        if seat == winner:
            canvas.icon("trophy", x, top + 148, 96, palette.AMBER, motion=Motion.BOB)
    _paint_the_rest(canvas, ranked[3:], -186)
    if match.points:
        canvas.card(_SCORE_X, 160, 240, 100, palette.AMBER)
        canvas.text("Best score", _SCORE_X, 186, 30, palette.AMBER, face=_TEXT, glow=0)
        canvas.text(f"{match.points:,}", _SCORE_X, 144, 54, face=_TEXT, fit=210, glow=0.15)


def _paint_the_rest(canvas: Canvas, seats: Sequence[Seat], y: float) -> None:
    for index, seat in enumerate(seats):
        step, colour = min(280, canvas.width / len(seats)), palette.SEATS[seat.seat]
        left = (index - len(seats) / 2) * step
        canvas.card(left + step / 2, y, step - 8, 72, colour)
        hud.paint_badge(canvas, seat.seat, left + 25, y, 26)
        hud.paint_picture(canvas, seat, left + 58, y, 34, colour)
        words.name(canvas, seat.name, left + 80, y, 32, step - 91, 54, "left")


def _winner(match: MatchView) -> Seat | None:
    return next((seat for seat in match.seats if seat.seat == match.winner), None)


def _paint_wins(canvas: Canvas, seat: Seat, needed: int, x: float, y: float, pip: float) -> None:
    hud.paint_pips(canvas, seat.wins, needed, x - pip * needed / 2, y, pip)
