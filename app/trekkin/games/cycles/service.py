"""Light Cycles as the kiosk runs it: a match on the big screen, and the terminals' port."""

import asyncio
import logging

from msgspec.structs import replace

from trekkin.core.match.view import Body
from trekkin.games.cycles.link import TerminalPort
from trekkin.games.cycles.rules.pairing import Pairing
from trekkin.games.cycles.rules.settings import CyclesSettings
from trekkin.host.arcade import Arcade
from trekkin.host.listening import StartError, listen
from trekkin.host.session import Launch

log = logging.getLogger(__name__)


async def start(launch: Launch) -> "CyclesService":
    settings = launch.settings
    assert isinstance(settings, CyclesSettings)
    port = TerminalPort(Pairing(settings, launch.session, demo=launch.demo), launch.session)
    try:
        server = await listen(
            port.new_link, launch.ip, settings.port, "Light Cycles", "--cycles-port"
        )
    except StartError as error:  # Few venues have a terminal, and the rest must not go dark for it.
        log.warning("No terminals can play: %s", error)
        return CyclesService(port, None, "")
    return CyclesService(port, server, f"Light Cycles on port {settings.port}")


class CyclesService(Arcade):
    def __init__(self, port: TerminalPort, server: asyncio.Server | None, greeting: str) -> None:
        super().__init__(port.pairing.stage, port.session, greeting)
        self._port = port
        self.server = server

    def view(self) -> Body[object]:
        body = super().view()
        return replace(body, match=replace(body.match, challenged=bool(self._port.pairing.waiting)))

    def status(self) -> dict[str, object]:
        status, terminals = super().status(), len(self._port.terminals)
        return {**status, "busy": status["busy"] or bool(terminals), "terminals": terminals}

    def pause_changed(self) -> None:
        for terminal in list(self._port.terminals):
            if terminal.duel:
                terminal.duel.advance()

    def stop(self) -> None:
        if self.server:
            self.server.close()
        super().stop()
        for terminal in list(self._port.terminals):
            if terminal.duel and terminal.duel.match.phase.under_way:
                terminal.duel.match.stop()
