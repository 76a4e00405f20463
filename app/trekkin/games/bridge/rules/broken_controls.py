"""Controls that are not asked for, because they seem broken."""

from trekkin.core.game import Venue
from trekkin.games.bridge.rules.panel import Command, Control, Panel


class BrokenControls:
    def __init__(self, venue: Venue, rest_after: int) -> None:
        self._venue = venue
        self._rest_after = rest_after

    def suspect(self, command: Command) -> None:
        """A control that never moves, on a panel where others do, is probably broken."""
        panel, control = command.doer, command.control
        if not panel.is_hardware:
            return
        if not control.misses:
            control.first_missed_s = command.issued_s
        control.misses += 1
        others_work = panel.moved_s > control.first_missed_s
        if others_work and 0 < self._rest_after <= control.misses:
            panel.rested |= {control.id}
            self._venue.report(
                f"{_name(panel, control)} missed {control.misses} commands in a row, such as "
                f"{command.label!r}, while the panel's others work: it is rested until it moves"
            )

    def restore(self, panel: Panel, control: Control) -> None:
        panel.rested -= {control.id}
        self._venue.report(f"{_name(panel, control)} moved, and is back in play")
        self._venue.view_changed()


def _name(panel: Panel, control: Control) -> str:
    return f"control {control.id!r} of panel {panel.number} ({panel.name})"
