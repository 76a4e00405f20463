"""Puts the cockpit's picture together."""

import math

from trekkin.display import overlay
from trekkin.display.canvas import Canvas
from trekkin.games.asteria.desktop import instruments, sights
from trekkin.games.asteria.desktop.briefing import Briefing
from trekkin.games.asteria.desktop.consoles import SYSTEMS, Consoles
from trekkin.games.asteria.desktop.forms import Form, paint_form
from trekkin.games.asteria.rules.view import Phase
from trekkin.games.asteria.scene import boards
from trekkin.games.asteria.scene.camera import Camera, angles
from trekkin.games.asteria.scene.director import Director, Shot
from trekkin.games.asteria.scene.scene import Showreel
from trekkin.games.asteria.scene.stage import Stage
from trekkin.games.asteria.scene.tags import Tags

_ZOOM = 1.5
_BANK = 0.4
"""The view leans less than the ship, which is easier on the stomach."""
_ABOVE_THE_GUNS_M = 4.0
"""From in line with them, a stream of bolts would be one dot."""
_TOAST_S, _CHAT_S, _HINT_S = 2.5, 10.0, 12.0


class Picture:
    def __init__(self, briefing: Briefing, consoles: Consoles) -> None:
        self._briefing, self._consoles = briefing, consoles
        self._stage = Stage()
        self._showreel: Showreel | None = None
        self._director = Director(Shot.CHASE)
        self._tags = Tags(22, most=7, lift=40, below_top=130)
        self._news, self._panel, self._form = overlay.Layer(), overlay.Layer(), overlay.Layer()
        self._marks, self._trouble = overlay.Stickers(), overlay.Layer()
        self._followed: object = None
        self._console, self._seated_s = "", 0.0

    def draw_outside(self, size_px: tuple[int, int], detail: int, now_s: float) -> None:
        if not self._showreel:
            self._showreel, self._console = Showreel(self._stage), ""
        self._showreel.draw(size_px, detail, now_s)
        overlay.shared().begin(size_px, now_s, -math.inf)

    def draw_view(self, size_px: tuple[int, int], detail: int, now_s: float) -> None:
        stage, world, ship = self._stage, self._briefing.world, self._briefing.ship
        if self._showreel:
            self._showreel = None
            stage.clear()
        if world.records is not self._followed:
            self._followed = world.records
            stage.follow(world.records, world.at_s, now_s)
        stage.cast.advance(now_s)
        # It films all along, so that it is looking the right way when the ship is lost.
        self._camera, inside = self._director.film(stage.cast, ship.id, now_s), 0
        if (pose := stage.cast.pose(ship.id)) and ship.console != "engineering":
            yaw, pitch, roll = angles(pose[4:])
            if ship.console == "guns":
                (yaw, pitch), roll = self._consoles.aim, 0
            else:
                self._consoles.aim = yaw, pitch
            camera = Camera.at(pose[:3], yaw, pitch, _BANK * roll, _ZOOM)
            self._camera, inside = camera.moved(0, _ABOVE_THE_GUNS_M, 0), ship.id
        stage.draw(self._camera, size_px, detail, now_s, inside)
        overlay.shared().begin(size_px, now_s, -math.inf)

    def draw_instruments(self, canvas: Canvas, now_s: float) -> None:
        briefing = self._briefing
        is_over = briefing.round.phase is Phase.GAME_OVER
        if is_over:
            result = (briefing.round.winner, briefing.tables.standings, briefing.place)
            self._panel.draw(instruments.paint_result, *result)
        elif loss := briefing.loss:
            earned = [briefing.titles[each] for each in loss.achievements]
            wait_s = max(1, math.ceil(briefing.lost_s + loss.respawn_s - now_s))
            self._panel.draw(instruments.paint_loss, loss, earned, wait_s)
        else:
            self._draw_console(canvas, now_s)
        kills = boards.recent(briefing.kills, now_s) * (not is_over)
        chat = [line for line in briefing.chat if now_s - line.at_s < _CHAT_S]
        toast = briefing.toast if now_s - briefing.toast.at_s < _TOAST_S else None
        self._news.draw(instruments.paint_news, briefing.round, kills, chat, toast)

    def draw_form(self, form: Form, focus: int) -> None:
        self._form.draw(paint_form, form, focus)

    def draw_trouble(self, trouble: str) -> None:
        self._trouble.draw(instruments.paint_trouble, trouble)

    def _draw_console(self, canvas: Canvas, now_s: float) -> None:
        briefing, cast, camera = self._briefing, self._stage.cast, self._camera
        ship, status = briefing.ship, briefing.status
        if ship.console != self._console:
            self._console, self._seated_s = ship.console, now_s
        marks = self._tags.place(
            cast, briefing.world.names, camera, canvas, now_s, (ship.id, status.target)
        )
        if ship.console != "engineering":
            marks += sights.aiming(briefing, cast, camera, canvas, now_s)
        self._marks.draw(marks + sights.radar(cast, ship.id, camera, canvas))
        crew = " + ".join(ship.stations.values())
        power = [(each.capitalize(), 1.5 * self._consoles.share(each)) for each in SYSTEMS.values()]
        is_new = now_s - self._seated_s < _HINT_S
        self._panel.draw(
            instruments.paint_dashboard, status, ship.console, ship.faction, crew, power, is_new
        )
