"""Which screen goes with a match, and the words on each."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from trekkin.core import palette
from trekkin.core.match.players import Kind
from trekkin.core.match.view import MatchView, Phase
from trekkin.core.screen import Surroundings
from trekkin.display import attract, kiosk_screens, score_screens, words
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas
from trekkin.display.match import hud, results

IN_ARENA = ("get-ready", "go", "playing", "round-over", "finish", "paused")
WITH_CODES = {**attract.WITH_CODES, "start-wait": 116}
_GO_S = 0.6
_FINISH_S = 1.2
"""The crash that decides a match is seen out, before the victory."""


class MatchWords(NamedTuple):
    """All that the words depend on."""

    match: MatchView
    around: Surroundings
    billing: attract.Billing
    readings: hud.Readings
    seconds: int | None


def choose(match: MatchView, around: Surroundings, now_s: float) -> str:
    if around.paused:
        return "paused"
    if match.phase is Phase.ATTRACT:
        return attract.choose(around, match.since_s, now_s, has_new_score=bool(match.place))
    age_s = now_s - match.since_s
    if match.phase is Phase.PLAYING and age_s < _GO_S:
        return "go"
    if match.phase is Phase.GAME_OVER and age_s < _FINISH_S:
        return "finish"
    if score_screens.is_signing(match.initials, match.cursor, age_s - _FINISH_S):
        return "initials"
    return match.phase.value


def _invitation(showing: MatchWords) -> str:
    if showing.match.challenged:
        return "A rival is waiting. Join in!"
    return f"{'Scan, or press' if showing.around.invitation else 'Press'} a button to play!"


def _attract(page: str, canvas: Canvas, showing: MatchWords) -> None:
    hint = "Keys: W A S D and Space, or the arrows and Enter"
    billing, around = showing.billing, showing.around
    attract.paint(canvas, page, billing, around, showing.match.place, _invitation(showing), hint)


def _start_wait(canvas: Canvas, showing: MatchWords) -> None:
    match, billing = showing.match, showing.billing
    words.headline(canvas, billing.logo, canvas.top - 44, 92, *billing.colours)
    seats_y = canvas.bottom + 40 + hud.TALL_HEIGHT / 2
    hud.paint_lobby(canvas, match, seats_y)
    above_seats = seats_y + hud.TALL_HEIGHT / 2
    if showing.seconds is None:
        words.banner(canvas, "Warming up", above_seats + 66, 56, palette.AMBER)
    else:
        words.countdown(canvas, "START IN", showing.seconds, above_seats + 78, palette.GREEN)
    is_full = len(match.seats) == match.most_seats
    hint = billing.tagline if is_full else "Press a button to join. R or SELECT adds a robot."
    words.caption(canvas, hint, canvas.bottom + 18, 34)


def _playing(canvas: Canvas, showing: MatchWords) -> None:
    hud.paint_cards(canvas, showing.match, showing.readings)
    if all(seat.kind is Kind.BOT for seat in showing.match.seats):
        words.banner(canvas, _invitation(showing), canvas.bottom + 32, 38, palette.GREEN, "robot")


def _get_ready(canvas: Canvas, showing: MatchWords) -> None:
    _playing(canvas, showing)
    words.headline(canvas, f"ROUND {showing.match.round}", 96, 64, *showing.billing.colours)
    number = str(showing.seconds or 1)
    canvas.text(number, 0, -50, 250, face=Typeface.TEXT, foot=palette.AMBER, shadow=True)


def _go(canvas: Canvas, showing: MatchWords) -> None:
    _playing(canvas, showing)
    words.headline(canvas, "GO!", -20, 150, palette.WHITE, palette.GREEN)


def _round_over(canvas: Canvas, showing: MatchWords) -> None:
    _playing(canvas, showing)
    results.paint_round(canvas, showing.match)


def _game_over(canvas: Canvas, showing: MatchWords) -> None:
    match = showing.match
    results.paint_podium(canvas, match)
    if any(seat.kind in (Kind.PAD, Kind.PHONE) for seat in match.seats):
        rematch = f"Rematch? Press a button! {showing.seconds or 0}s"
        text = "A high score!" if match.initials else rematch
        words.banner(canvas, text, canvas.bottom + 52, 52, palette.GREEN)


def _initials(canvas: Canvas, showing: MatchWords) -> None:
    match = showing.match
    score_screens.paint_initials(
        canvas, match.place or 0, match.points, match.initials, match.cursor, showing.seconds
    )


PAINTERS: dict[str, Callable[[Canvas, MatchWords], None]] = {
    **{page: partial(_attract, page) for page in attract.PAGES},
    "paused": lambda canvas, _: kiosk_screens.paint_pause(canvas),
    "start-wait": _start_wait,
    "get-ready": _get_ready,
    "go": _go,
    "playing": _playing,
    "round-over": _round_over,
    "finish": _playing,
    "game-over": _game_over,
    "initials": _initials,
}
