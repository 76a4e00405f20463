"""`panel_lan` on real NetworkManager, with a venue's dnsmasq at the far end of the cable."""

import subprocess
from contextlib import contextmanager

import pytest
from rigs import lab
from rigs.live import Server, eventually
from rigs.remote import QUICK_GAMES

VENUE = f"{lab.NETWORK}-venue"
ROUTER, LEASED = "198.18.0.1", "198.18.0.50"
GIVES_WAY = f"The panel LAN is off: {ROUTER} already hands out addresses on that cable."
RESTART = "systemctl restart trekkin-system"


@pytest.fixture(scope="module")
def pi(pis):
    pi = pis[2]
    lab.shell(f"""
        ip netns add {VENUE}
        ip -n {VENUE} link add uplink up type veth peer name eth1 netns {lab.NETWORK}-{pi.name}
        ip -n {VENUE} address add {ROUTER}/24 dev uplink
        # NetworkManager would, but not in a container.
        ip netns exec {lab.NETWORK}-{pi.name} sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
    """)
    with lab.inside(lab.NETWORK):
        pi.write("/boot/firmware/trekkin.toml", f"{QUICK_GAMES}\n[network]\npanel_lan = true")
        pi.run(RESTART)
    return pi


@contextmanager
def router():
    command = f"""dnsmasq --no-daemon --conf-file=/dev/null --port=0 --leasefile-ro
        --interface=uplink --dhcp-authoritative --dhcp-range={LEASED},{LEASED}"""
    with lab.inside(VENUE):
        dnsmasq = subprocess.Popen(command.split())
    with dnsmasq:
        try:
            yield
        finally:
            dnsmasq.kill()


def hands_out_addresses():
    """The router does not hear what is asked on its own port, so any answer is the Pi's."""
    ask = "busybox udhcpc -n -q -f -t 2 -T 1 -s /bin/true -i uplink"
    with lab.inside(VENUE):
        return "10.110.0." in subprocess.run(ask.split(), capture_output=True, text=True).stderr


def wait_for_problem(pi, text):
    eventually(lambda: text in " ".join(pi.status()["problems"]), within_s=60, every_s=0.3)


def test_it_gives_way_to_a_router_that_comes_up_later_and_is_reached_on_its_network(pi):
    eventually(hands_out_addresses, within_s=60)
    with router():
        wait_for_problem(pi, GIVES_WAY)
        assert not hands_out_addresses()
        with lab.inside(VENUE):
            eventually(Server(LEASED, 8000, 80).answer, within_s=60, every_s=0.3)


def test_after_a_power_cut_it_waits_for_that_router(pi):
    lab.pull_the_plug(pi)
    lab.power_on(pi)
    pi.wait_until_up()
    wait_for_problem(pi, "The panel LAN starts in 5 min")
    assert not hands_out_addresses()


def test_a_cable_that_is_moved_to_the_venues_network_is_not_served(pi):
    pi.run(f"rm -f /var/lib/trekkin/system/other-dhcp-server.eth1; {RESTART}")
    eventually(hands_out_addresses, within_s=60)
    lab.shell(f"ip -n {VENUE} link set uplink down; ip -n {VENUE} link set uplink up")
    # No router has answered yet, so only the break in the link can have stopped it.
    eventually(lambda: "10.110.0.1" not in pi.run("hostname -I"))
    with router():
        wait_for_problem(pi, GIVES_WAY)
        assert not hands_out_addresses()
