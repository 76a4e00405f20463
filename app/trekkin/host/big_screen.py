"""The big screen as the server knows it, whoever runs the display process."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from msgspec.structs import replace

from trekkin.core import screen
from trekkin.core.input import Hold, Press
from trekkin.host.screen_link import ScreenLink

log = logging.getLogger(__name__)

_PICTURE_EVERY_S = 1.0
"""Reading the screen back costs a Pi a frame or two."""
_PICTURE_WITHIN_S = 5.0


class BigScreen:
    def __init__(
        self,
        setup: screen.Setup,
        build_view: Callable[[], screen.View | None],
        on_press: Callable[[Press], None],
        on_hold: Callable[[Hold], None],
        on_close: Callable[[], None],
    ) -> None:
        self._setup = setup
        self._build_view = build_view
        self._on_press = on_press
        self._on_hold = on_hold
        self._on_close = on_close
        self._links_made = 0
        self._picture = b""
        self._picture_asked_s = 0.0
        self._picture_came = asyncio.Event()
        self.link: ScreenLink | None = None

    @property
    def heartbeat(self) -> screen.Heartbeat | None:
        return self.link.heartbeat if self.link else None

    def new_link(self) -> ScreenLink:
        """Makes a link for a display that has just started, and closes any older one."""
        if self.link:
            self.link.close()
        self._links_made += 1
        self.link = ScreenLink(self._setup, self._build_view, self._on_message)
        return self.link

    def set_volume(self, volume: float) -> None:
        self._setup = replace(self._setup, volume=volume)
        if self.link:
            self.link.tell(screen.Volume(volume))

    async def picture(self) -> bytes:
        """A JPEG, or nothing if nothing is being drawn."""
        if not (self.link and self.heartbeat) or self.heartbeat.no_screen:
            return b""
        if monotonic() - self._picture_asked_s > _PICTURE_EVERY_S:
            self._picture, self._picture_asked_s = b"", monotonic()
            self._picture_came.clear()
            self.link.tell(screen.TakePicture())
        with suppress(TimeoutError):
            await asyncio.wait_for(self._picture_came.wait(), _PICTURE_WITHIN_S)
        return self._picture

    def status(self) -> dict[str, object]:
        beat = self.heartbeat or screen.Heartbeat()
        state = "starting" if not self.heartbeat else "no-screen" if beat.no_screen else "drawing"
        told = ("pid", "screen", "renderer", "frames", "fps", "detail", "sound")
        restarts = max(0, self._links_made - 1)
        return {"state": state, "restarts": restarts, **{key: getattr(beat, key) for key in told}}

    def _on_message(self, message: screen.FromDisplay) -> None:
        match message:
            case screen.Key(press):
                self._on_press(press)
            case screen.Held(hold):
                self._on_hold(hold)
            case screen.Picture(jpeg):
                self._picture = jpeg
                self._picture_came.set()
            case screen.Closed():
                log.info("The window was closed.")
                self._on_close()
            case screen.Heartbeat():
                before = self.heartbeat or screen.Heartbeat()
                if message.no_screen and not before.no_screen:
                    log.warning("No screen (%s). Play goes on without one.", message.no_screen)
                if message.renderer and message.renderer != before.renderer:
                    log.info("The big screen is drawn by %s.", message.renderer)
