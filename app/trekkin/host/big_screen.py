"""The big screen as the server knows it, whoever runs the display process."""

import logging
from collections.abc import Callable

from trekkin.core import screen
from trekkin.core.input import Press
from trekkin.host.screen_link import ScreenLink

log = logging.getLogger(__name__)


class BigScreen:
    def __init__(
        self,
        setup: screen.Setup,
        build_view: Callable[[], screen.View | None],
        on_press: Callable[[Press], None],
        on_close: Callable[[], None],
    ) -> None:
        self._setup = setup
        self._build_view = build_view
        self._on_press = on_press
        self._on_close = on_close
        self._links_made = 0
        self.on_heartbeat: Callable[[], None] = lambda: None
        self.link: ScreenLink | None = None

    @property
    def heartbeat(self) -> screen.Heartbeat | None:
        return self.link.heartbeat if self.link else None

    def new_link(self) -> ScreenLink:
        """The newest display is the one that counts."""
        if self.link:
            self.link.close()
        self._links_made += 1
        self.link = ScreenLink(self._setup, self._build_view, self._on_message)
        return self.link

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
            case screen.Closed():
                log.info("The window was closed.")
                self._on_close()
            case screen.Heartbeat():
                before = self.heartbeat or screen.Heartbeat()
                if message.no_screen and not before.no_screen:
                    log.warning("No screen (%s). Play goes on without one.", message.no_screen)
                if message.renderer and message.renderer != before.renderer:
                    log.info("The big screen is drawn by %s.", message.renderer)
                self.on_heartbeat()
