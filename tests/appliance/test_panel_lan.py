"""When the panel LAN is served. tests/on_systemd has it on real NetworkManager and dnsmasq."""

import pytest

from trekkin.appliance.panel_lan import PanelLan
from trekkin.appliance.profiles import PANEL_LAN
from trekkin.appliance.wired import CableMovedError, WiredPorts


class Cables:
    """For each port with a link, what asking there gives: a server's address, None or an error."""

    def __init__(self, state, **answers):
        self.state, self.answers, self.now_s = state, answers, 0
        self.power_on()

    def power_on(self):
        self.served, self.starts, self.questions = None, 0, 0
        self.lan = PanelLan(self, self.state, lambda: self.now_s)

    def connections(self):
        return {port: PANEL_LAN if port == self.served else "" for port in self.answers}

    def other_dhcp_server(self, port):
        self.now_s, self.questions = self.now_s + 8, self.questions + 1
        if isinstance(answer := self.answers[port], Exception):
            raise answer
        return answer

    def serve(self, port):
        self.served, self.starts = port, self.starts + 1

    def stop_serving(self):
        self.served = None

    def wait(self, seconds):
        until_s = self.now_s + seconds
        while self.now_s < until_s:
            if not self.lan.check():
                self.now_s += 2
        return self.served, " ".join(self.lan.problems)


def test_a_silent_cable_is_served_after_one_look_and_without_a_break(tmp_path):
    cables = Cables(tmp_path, eth0=None)
    assert cables.wait(1) == cables.wait(3600) == ("eth0", "")
    assert cables.starts == 1


def test_a_venues_network_is_never_served_and_its_router_is_seldom_asked(tmp_path):
    cables = Cables(tmp_path, eth0="192.168.1.1")
    assert "192.168.1.1 already hands out" in cables.wait(3600)[1]
    assert cables.starts == 0
    assert cables.questions <= 60


def test_a_router_has_five_minutes_to_boot_and_is_then_forgotten(tmp_path):
    cables = Cables(tmp_path, eth0="192.168.1.1")
    cables.wait(10)
    cables.answers["eth0"] = None
    cables.power_on()
    assert cables.wait(280) == (None, "The panel LAN starts in 1 min, unless the router is back.")
    assert cables.wait(30) == ("eth0", "")
    cables.power_on()
    assert cables.wait(1) == ("eth0", "")


def test_of_two_ports_it_serves_the_one_with_no_router(tmp_path):
    assert Cables(tmp_path, eth0="192.168.1.1", eth1=None).wait(600) == ("eth1", "")


@pytest.mark.parametrize(
    ("answer", "why"),
    [("10.0.0.1", "10.0.0.1"), (CableMovedError(), ""), (OSError("no busybox"), "no busybox")],
)
def test_it_stops_at_the_first_doubt(tmp_path, answer, why):
    cables = Cables(tmp_path, eth0=None)
    cables.wait(60)
    cables.answers["eth0"] = answer
    served, problem = cables.wait(1)
    assert served is None
    assert why in problem


def test_a_port_that_cannot_be_asked_is_not_taken_for_silent():
    with pytest.raises(OSError, match="No such file"):
        WiredPorts().other_dhcp_server("no-such-port")
