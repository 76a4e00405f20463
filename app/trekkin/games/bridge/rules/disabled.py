"""Controls that staff have disabled, and the panels that those are on now.

A panel has no identity, so a choice is stored as an address, a control's id and one of its labels.
It applies to the panel at that address which has such a control. With none there, it applies to
any panel that has one, except a twin: one that was already connected when the first was marked.
"""

from collections.abc import Collection
from typing import NamedTuple

from trekkin.games.bridge.rules.panel import Control, Panel


class ControlKey(NamedTuple):
    address: str
    control: str
    label: str

    @classmethod
    def of(cls, panel: Panel, control: Control) -> "ControlKey":
        return cls(panel.name, control.id, control.label)

    def fits(self, panel: Panel) -> bool:
        control = panel.controls.get(self.control)
        if not (control and panel.is_hardware):
            return False
        return self.label in (control.label, *control.actions.values())


class DisabledControls:
    def __init__(self) -> None:
        self.keys: set[ControlKey] = set()
        self._marked: dict[ControlKey, set[Panel]] = {}
        self._twins: dict[ControlKey, set[Panel]] = {}

    @property
    def absent(self) -> list[ControlKey]:
        return sorted(key for key, panels in self._marked.items() if not panels)

    def keys_of(self, panel: Panel, control: str) -> set[ControlKey]:
        marked = self._marked.items()
        return {key for key, panels in marked if panel in panels and key.control == control}

    def concerns(self, panel: Panel) -> bool:
        """Whether its coming, going or announcing can change what is disabled."""
        return any(key.fits(panel) or panel in panels for key, panels in self._marked.items())

    def mark(self, panels: Collection[Panel]) -> None:
        """Sets `disabled` on every control."""
        marked, twins = {}, {}
        for key in self.keys:
            fitting = {panel for panel in panels if key.fits(panel)}
            at_address = {panel for panel in fitting if panel.name == key.address}
            if at_address - self._marked.get(key, set()):
                twins[key] = fitting - at_address
            else:
                twins[key] = fitting & self._twins.get(key, set())
            marked[key] = at_address or fitting - twins[key]
        self._marked, self._twins = marked, twins
        disabled = {panel.controls[key.control] for key in marked for panel in marked[key]}
        for panel in panels:
            for control in panel.controls.values():
                control.disabled = control in disabled
