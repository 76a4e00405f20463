"""Which screen goes with a view, and the words on each."""

from collections.abc import Callable
from functools import partial

from trekkin.core import palette
from trekkin.core.scores import NO_INITIALS
from trekkin.core.screen import Surroundings
from trekkin.display import kiosk_screens, score_screens
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas, Motion
from trekkin.games.bridge.rules.phase import Ending, Phase
from trekkin.games.bridge.scene import gauges
from trekkin.games.bridge.view import BridgeView

ATTRACT_PAGE_S = 8.0
GAME_OVER_ALONE_S = 3.0
"""Before the initials take over. Touching the pad brings them on at once."""
IN_FLIGHT = ("playing", "hull-warning")
WITH_CODES = {"join": 0, "title": -50, "start-wait": 62, "end-wait": 102}
"""And at what height."""
_TEXT = Typeface.TEXT

Painter = Callable[[Canvas, BridgeView, Surroundings, int | None], None]


def choose(view: BridgeView, around: Surroundings, now_s: float) -> str:
    age_s = max(0.0, now_s - view.since_s)
    if around.paused:
        return "paused"
    if view.phase is Phase.ATTRACT:
        # A crew that has just made the table sees it first.
        page = int(age_s / ATTRACT_PAGE_S) - bool(view.place)
        join = ["join"] * bool(around.invitation or around.network)
        pages = ("title", *join, "how-to-play", *join, "high-scores")
        return pages[page % len(pages)]
    if view.phase is Phase.PLAYING and view.warning:
        return "hull-warning"
    if view.initials and (age_s > GAME_OVER_ALONE_S or view.cursor or view.initials != NO_INITIALS):
        return "initials"
    return view.phase.value


def _headline(canvas: Canvas, text: str, y: float, size: float, top: int, foot: int) -> None:
    canvas.text(
        text, 0, y, size, top, foot=foot, slant=0.16, fit=canvas.width - 40, glow=0.5, shadow=True
    )


def _caption(canvas: Canvas, text: str, y: float, size: float, colour: int = palette.WHITE) -> None:
    canvas.text(text, 0, y, size, colour, face=_TEXT, glow=0, shadow=True)


def _banner(
    canvas: Canvas,
    text: str,
    y: float,
    size: float,
    colour: int,
    icon: str = "",
    alarm: bool = False,
) -> None:
    """Words on a card that fits them, with an icon before them."""
    lead, motion = 1.4 * size * bool(icon), Motion.ALARM if alarm else Motion.STILL
    room = min(canvas.measure(text, size, _TEXT), canvas.width - lead - 56)
    canvas.card(0, y, room + lead + 56, size * 1.6, colour, motion if alarm else Motion.PULSE)
    if icon:
        canvas.icon(icon, -(room + lead) / 2 + size / 2, y, size, colour, motion=motion)
    canvas.text(text, lead / 2, y, size, face=_TEXT, fit=room + 1, glow=0.15)


def _countdown(canvas: Canvas, label: str, seconds: int, y: float, colour: int) -> None:
    width = canvas.measure(label, 56) + 270
    canvas.card(0, y, width, 132, colour, Motion.PULSE)
    canvas.text(label, 36 - width / 2, y, 56, align="left")
    canvas.text(str(seconds), width / 2 - 116, y, 136, colour, face=_TEXT, fit=176, glow=0.3)


def _offer_robot(canvas: Canvas, view: BridgeView, y: float) -> None:
    if view.can_add_robot:
        _banner(canvas, "Alone? Press R or SELECT for a robot", y, 32, palette.PINK, "robot")


def _invite(canvas: Canvas, view: BridgeView, around: Surroundings) -> None:
    """The foot of each attract page. A fault that staff must see takes the lower line."""
    call = "Your phone is your panel!" if around.invitation else "Connect a panel to play"
    call = "Do what your panel says to join!" if view.panels else call
    _banner(canvas, call, canvas.bottom + 96 + 12 * bool(around.notice), 46, palette.GREEN)
    _footnote(canvas, around, _hint(view, around))


def _hint(view: BridgeView, around: Surroundings) -> str:
    if view.panels:
        return "Alone? Press R or SELECT for a robot crewmate" if view.can_add_robot else ""
    if around.invitation:
        return "No app, no account. Just scan the code."
    host = f" {around.network.hostname}" if around.network else ""
    return f"No panel yet? In a terminal, run: trekkin panel{host}"


def _footnote(canvas: Canvas, around: Surroundings, hint: str) -> None:
    if around.notice:
        y = canvas.bottom + 32
        canvas.card(0, y, canvas.width, 64, palette.AMBER)
        canvas.icon("warning", canvas.left + 38, y, 36, palette.AMBER)
        lines = canvas.wrap(around.notice, 25, canvas.width - 96, most_lines=2)
        for index, line in enumerate(lines):
            at, room = y + 26 * ((len(lines) - 1) / 2 - index), canvas.width - 90
            canvas.text(line, canvas.left + 72, at, 25, face=_TEXT, align="left", fit=room, glow=0)
    else:
        _caption(canvas, hint, canvas.bottom + 22, 34)


def _title(canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None) -> None:
    top = canvas.top - 20 * (not around.venue)
    if around.venue:
        _caption(canvas, around.venue, top - 20, 40, palette.AMBER)
        top -= 40
    logo = partial(
        canvas.text, "TREKKIN'", size=172, slant=0.2, fit=canvas.width - 70, motion=Motion.BOB
    )
    logo(7, top - 88, colour=palette.VIOLET, alpha=0.8)
    logo(0, top - 80, colour=palette.CYAN, foot=palette.PINK, glow=0.7)
    _caption(canvas, "One ship. Many buttons. Much shouting.", top - 182, 38)
    _invite(canvas, view, around)


def _how_to_play(
    canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None
) -> None:
    _headline(canvas, "HOW TO PLAY", 268, 84, palette.CYAN, palette.PINK)
    step = min(380, (canvas.width + 20) / 3)
    for index, (icon, verb, rest, colour) in enumerate(
        (
            ("read", "READ", ("the order on", "your panel"), palette.CYAN),
            ("shout", "SHOUT", ("it out to", "your crew"), palette.PINK),
            ("flip", "FLIP", ("the control,", "and be quick!"), palette.AMBER),
        )
    ):
        x = (index - 1) * step
        canvas.card(x, 20, step - 20, 364, colour)
        canvas.icon(icon, x, 112, 136, colour, motion=Motion.BOB)
        canvas.text(verb, x, -4, 58, colour, fit=step - 56)
        for row, line in enumerate(rest):
            canvas.text(line, x, -68 - 46 * row, 40, face=_TEXT, fit=step - 50, glow=0.1)
    _invite(canvas, view, around)


def _high_scores(
    canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None
) -> None:
    _headline(canvas, "BEST CREWS", 268, 84, palette.AMBER, palette.PINK)
    score_screens.paint_table(canvas, around.high_scores, view.place)
    _invite(canvas, view, around)


def _join(canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None) -> None:
    network = around.network
    where = " · ".join((network.hostname, *network.addresses[:2])) if network else ""
    _footnote(canvas, around, where or _hint(view, around))


def _paused(canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None) -> None:
    kiosk_screens.paint_pause(canvas)


def paint_codes(canvas: Canvas, screen: str, around: Surroundings) -> None:
    """In a layer of their own, since they are many quads and seldom change."""
    if screen == "join":
        kiosk_screens.paint_join(canvas, around)
    else:
        kiosk_screens.paint_side_codes(canvas, around.invitation, WITH_CODES[screen])


def _start_wait(
    canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None
) -> None:
    _caption(canvas, "All aboard the starship", canvas.top - 20, 38)
    _headline(canvas, view.ship.upper(), canvas.top - 94, 98, palette.CYAN, palette.PINK)
    above_seats = canvas.bottom + gauges.SEAT_HEIGHT
    if seconds is None:
        missing = max(1, view.min_crew - view.crew)
        _banner(
            canvas,
            f"Waiting for {missing} more crew",
            above_seats + 126,
            58,
            palette.AMBER,
            "person",
        )
        _offer_robot(canvas, view, above_seats + 40)
    else:
        _countdown(canvas, "LAUNCH IN", seconds, above_seats + 88, palette.GREEN)
    gauges.paint_seats(canvas, view)


def _new_mission(
    canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None
) -> None:
    _headline(canvas, f"MISSION {view.mission}", 190, 150, palette.WHITE, palette.CYAN)
    if view.bonus:
        _banner(
            canvas,
            f"Mission {view.mission - 1} bonus +{view.bonus:,}",
            62,
            52,
            palette.GREEN,
            "tick",
        )
    else:
        _banner(canvas, "Read it. Shout it. Flip it!", 62, 52, palette.PINK, "shout")
    gauges.paint_seats(canvas, view)


def _playing(canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None) -> None:
    gauges.paint_mission(canvas, view, seconds)
    gauges.paint_score_card(canvas)
    gauges.paint_hull(canvas, view)
    gauges.paint_seats(canvas, view)
    if view.warning:
        text, y = "HULL CRITICAL" if view.klaxon else "HULL DAMAGED", canvas.top - 158
        colour = palette.RED if view.klaxon else palette.AMBER
        canvas.card(0, y, 790, 92, colour, Motion.ALARM)
        canvas.text(text, 0, y, 60, colour, fit=590, motion=Motion.ALARM)
        for side in (-1, 1):
            canvas.icon("warning", side * 342, y, 58, colour, motion=Motion.ALARM)
    lowest = canvas.bottom + gauges.SEAT_HEIGHT + 48
    if view.robots_only:
        _banner(
            canvas, "Robots at the helm. Use a panel to play!", lowest, 40, palette.GREEN, "robot"
        )
    for row, shout in enumerate(view.shouts):
        _banner(canvas, shout.label, lowest + 78 * row, 44, palette.AMBER, "robot")


def _end_wait(canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None) -> None:
    _headline(canvas, "CREW NEEDED!", canvas.top - 56, 104, palette.AMBER, palette.RED)
    above_seats = canvas.bottom + gauges.SEAT_HEIGHT
    _countdown(canvas, "GRAB A PANEL", seconds or 0, above_seats + 146, palette.AMBER)
    _offer_robot(canvas, view, above_seats + 40)
    gauges.paint_seats(canvas, view)


def _game_over(canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None) -> None:
    _headline(canvas, "GAME OVER", 240, 136, palette.PINK, palette.RED)
    fate = "went to pieces" if view.ending is Ending.HULL else "ran out of crew"
    _caption(canvas, f"The {view.ship} {fate}", 146, 46)
    canvas.card(0, -216, 700, 196, palette.AMBER)
    canvas.text(
        f"{view.points:,}", 0, -186, 124, face=_TEXT, foot=palette.AMBER, fit=630, glow=0.25
    )
    canvas.text(f"Reached mission {view.mission}", 0, -272, 38, palette.CYAN, face=_TEXT, glow=0.15)


def _initials(canvas: Canvas, view: BridgeView, around: Surroundings, seconds: int | None) -> None:
    score_screens.paint_initials(canvas, view.place or 0, view.points, view.initials, view.cursor)
    _caption(canvas, f"{seconds or 0}s", -306, 38, palette.AMBER)


PAINTERS: dict[str, Painter] = {
    "title": _title,
    "how-to-play": _how_to_play,
    "join": _join,
    "paused": _paused,
    "high-scores": _high_scores,
    "start-wait": _start_wait,
    "new-mission": _new_mission,
    "playing": _playing,
    "hull-warning": _playing,
    "end-wait": _end_wait,
    "game-over": _game_over,
    "initials": _initials,
}
