"""How to reach the kiosk, for any game's attract screens."""

from trekkin.core.appliance import Report
from trekkin.display import palette
from trekkin.display.atlas import Typeface
from trekkin.display.canvas import Canvas

_ROW_HEIGHT = 90
_ADDRESSES_SHOWN = 2


def paint(canvas: Canvas, network: Report) -> None:
    rows = []
    if network.hotspot:
        rows += [("WI-FI", network.hotspot.ssid, palette.CYAN)]
        rows += [("PASSWORD", network.hotspot.password, palette.CYAN)]
    if network.addresses:
        rows += [("NAME", network.hostname, palette.PINK)]
        rows += [("ADDRESS", " or ".join(network.addresses[:_ADDRESSES_SHOWN]), palette.PINK)]
    else:
        rows += [("NETWORK", "Not connected yet", palette.AMBER)]
    width = min(canvas.width, 1000)
    for index, (label, value, colour) in enumerate(rows):
        y = 24 + _ROW_HEIGHT * ((len(rows) - 1) / 2 - index)
        canvas.card(0, y, width, _ROW_HEIGHT - 10, colour)
        canvas.text(label, 28 - width / 2, y, 36, colour, align="left")
        right, room = width / 2 - 28, width - 340
        canvas.text(value, right, y, 58, face=Typeface.TEXT, align="right", fit=room, glow=0.1)
