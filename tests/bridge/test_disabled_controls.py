"""A control that staff disable stays so, wherever and however its panel returns."""

import pytest
from rigs.live import eventually
from rigs.web import Operator

PUMP = {"on": "Start the pump", "off": "Stop the pump"}


class Bench:
    def __init__(self, kiosk):
        self.kiosk = kiosk.start(toml="[operator]\npin = 1234")
        self.operator = Operator(kiosk, "1234")

    @property
    def disabled(self):
        """By each panel's address, whether its pump is."""
        panels = self.operator.ask("state?game=bridge").data["players"]
        return {p["name"]: c["disabled"] for p in panels for c in p["controls"]}

    @property
    def absent(self):
        return self.operator.ask("state?game=bridge").data["briefing"]["bridge"]["absent_controls"]

    def plug_in(self, address, actions=PUMP):
        panel = self.kiosk.connect(prepare=lambda link: link.bind((address, 0)))
        panel.send("announce", {"controls": [{"id": "pump", "state": "off", "actions": actions}]})
        eventually(lambda: address in self.disabled)
        return panel

    def unplug(self, panel):
        address = panel.socket.getsockname()[0]
        panel.socket.close()
        eventually(lambda: address not in self.disabled)

    def set_pump(self, player, disabled):
        self.operator.order("bridge/set-control", player=player, control="pump", disabled=disabled)


@pytest.mark.parametrize(
    ("address", "actions"), [("127.0.0.3", PUMP), ("127.0.0.2", dict(reversed(PUMP.items())))]
)
def test_it_stays_disabled_at_a_new_address_or_with_its_actions_reordered(kiosk, address, actions):
    bench = Bench(kiosk)
    panel = bench.plug_in("127.0.0.2")
    bench.set_pump(1, True)
    bench.unplug(panel)
    panel = bench.plug_in(address, actions)
    assert bench.disabled == {address: True}
    assert bench.absent == []
    assert panel.display not in PUMP.values()
    bench.set_pump(1, False)
    eventually(lambda: panel.display == "Start the pump")
    bench.unplug(panel)
    assert bench.absent == []


def test_a_twin_is_left_alone_and_a_panel_that_returns_before_it_is_missed_is_not(kiosk):
    bench = Bench(kiosk)
    broken, _ = bench.plug_in("127.0.0.2"), bench.plug_in("127.0.0.3")
    bench.set_pump(1, True)
    bench.plug_in("127.0.0.4")
    bench.unplug(broken)
    assert bench.disabled == {"127.0.0.3": False, "127.0.0.4": True}


def test_the_first_releases_choice_is_listed_while_absent_and_is_stored_in_the_same_form(kiosk):
    kiosk.data.mkdir()
    stored = '{"bridge.disabled":[["127.0.0.2","pump","Start the pump"]]}'
    (notes := kiosk.data / "console.json").write_text(stored)
    bench = Bench(kiosk)
    key = {"address": "127.0.0.2", "control": "pump", "label": "Start the pump"}
    assert bench.absent == [key]
    bench.operator.order("bridge/enable-absent-control", **key)
    assert bench.operator.ask("bridge/enable-absent-control", key).status == 409
    bench.plug_in("127.0.0.2")
    assert bench.disabled == {"127.0.0.2": False}
    bench.set_pump(1, True)
    assert stored[1:-1] in notes.read_text()
