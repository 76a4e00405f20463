"""Carries out a message from a built panel or a phone."""

from trekkin.games.bridge import protocol
from trekkin.games.bridge.readout import RemoteReadout
from trekkin.games.bridge.robots import Robots
from trekkin.games.bridge.rules.panel import Panel


def obey(robots: Robots, panel: Panel, message: object) -> None:
    """The display that waits for the answer is sent it first. An unknown control is passed over."""
    waiting = None
    if isinstance(message, protocol.SetState):
        if control := panel.controls.get(message.id):
            waiting = control.last_shown_on
            robots.bridge.move(panel, control, message.state)
    elif isinstance(message, protocol.Announce):
        waiting = panel.readout
        robots.bridge.announce(panel, message.controls)
    elif isinstance(message, protocol.AddRobot):
        robots.add()
    if isinstance(waiting, RemoteReadout):
        waiting.outbox.send_first()
