"""What a panel builder runs, and the client that a panel of one's own can be written on."""

from trekkin.core.controls import ControlSpec as Control
from trekkin.panel.client import PanelClient, Readings

__all__ = ["Control", "PanelClient", "Readings"]
