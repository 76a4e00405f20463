"""Nodes on real Mosquitto, which has the appliance's own rules."""

import json
import signal
import subprocess
import time
from contextlib import ExitStack

import pytest
from rigs.broker import ApplianceBroker, MqttNode
from rigs.field import open_field
from rigs.live import eventually, free_ports

from trekkin.games.field.broker import password_file

GUN = "[[output]]\nname = g{0}\nkind = light\ncues = artillery-{0}\npulse_s = 300\ngpio = 1{0}\n"
GUNS = GUN.format(1) + GUN.format(2)


class Field:
    def __init__(self, kiosk, broker, tidying):
        self.kiosk, self.broker, self._tidying = kiosk, broker, tidying

    def start(self, toml=""):
        env = self.broker.env | {"GPIOZERO_PIN_FACTORY": "mock"}
        self.referee = open_field(self.kiosk, "--game", "field", toml=toml, env=env)
        return self.referee

    def node(self, name):
        return self._tidying.enter_context(MqttNode(self.kiosk, name))

    def adopt(self, name, **settings):
        node = self.referee.adopt(self.node(name), **settings).connect()
        eventually(lambda: node.state and self.listed(node)["link"] == "mqtt")
        return node

    def listed(self, node):
        return next(each for each in self.referee.briefing["nodes"] if each["node"] == node.id)


@pytest.fixture
def field(kiosk, tmp_path):
    with ApplianceBroker(tmp_path) as broker, ExitStack() as tidying:
        yield Field(kiosk, broker, tidying)


def test_state_is_retained_and_each_side_learns_when_the_other_goes(field):
    referee = field.start()
    hill = field.adopt("02:00:00:00:00:01")
    assert (hill.state["standby_s"], field.listed(hill)["battery"]) == (60, 3.7)
    referee.say("start", mode="domination")
    hill.tap("red")
    eventually(lambda: not hill.kept and hill.state["leds"] == "RRRRRRRR")

    hill.vanish()
    eventually(lambda: not field.listed(hill)["online"])
    referee.say("override", node=hill.id, team="blu")
    woken = field.node(hill.id)
    woken.key, woken.password, woken.is_in_range = hill.key, hill.password, False
    woken.connect({"port": field.broker.port, "topic": hill.root})
    eventually(lambda: woken.state.get("owner") == "blu")

    eventually(lambda: woken.presence == "online")
    field.kiosk.stop(signal.SIGKILL)
    eventually(lambda: woken.presence == "offline")
    field.start()
    eventually(lambda: woken.presence == "online")
    assert field.kiosk.stop() == 0
    eventually(lambda: woken.presence == "offline")


def test_a_node_has_only_its_own_topics_and_loses_its_login_when_released(field):
    referee = field.start()
    hill, ford = field.adopt("hill"), field.adopt("ford")
    referee.say("start", mode="domination")
    eventually(lambda: hill.state["phase"] == ford.state["phase"] == "running")
    ford.client.subscribe("#")
    hill.move("buttonPress", "blu")
    stolen, false_state = (
        hill.sealed("events", events=[hill.kept.pop()]),
        json.dumps({"message": "state", "data": {"name": "false"}}),
    )
    for topic, payload in {
        f"{hill.topic}/up": stolen,
        f"{ford.topic}/up": stolen,
        f"{hill.topic}/state": false_state,
        f"{hill.root}/server": "false",
    }.items():
        ford.client.publish(topic, payload)
    ford.client.publish(f"{ford.topic}/up", "not JSON")
    eventually(lambda: sum(b"malformed" in each.payload for each in ford.heard) >= 2)
    assert referee.point("hill")["owner"] is None
    hill.tap("red")
    eventually(lambda: not hill.kept)
    ford.tap("red")
    eventually(lambda: not ford.kept)
    own = {f"{ford.topic}/state", f"{ford.topic}/down", f"{ford.root}/server"}
    assert {each.topic for each in ford.heard} == own
    assert not any(b"false" in each.payload for each in hill.heard)

    referee.say("release", node="ford")
    eventually(lambda: ford.refusals)
    assert field.listed(hill)["online"]


def test_no_retained_or_queued_press_fires_the_artillery(field):
    referee, broker = field.start(GUNS), field.broker
    field.adopt("hill")
    old, new = (field.adopt(f"gun{n}", role="pyroArtillery", channel=n) for n in (1, 2))
    referee.say("start", mode="domination")

    def outputs(key):
        return [output[key] for output in field.referee.state["effects"]["outputs"]]

    def only_a_fresh_press_fires():
        """On a busy machine even that may come too late, so it is made until one fires."""
        eventually(lambda: outputs("phase")[1] == "on" or new.tap("red"), every_s=0.1)
        assert outputs("phase")[0] == "ready"

    def wait_for_guns():
        eventually(lambda: not any(outputs("trouble")) and outputs("phase") == ["ready", "ready"])

    wait_for_guns()
    broker.process.send_signal(signal.SIGSTOP)
    old.tell("hello")
    old.tap("red")
    time.sleep(0.6)
    broker.process.send_signal(signal.SIGCONT)
    eventually(lambda: not old.kept)
    only_a_fresh_press_fires()

    # From a power-on that the server never heard from, so that nothing shows its age.
    field.kiosk.stop()
    old.power_on()
    old.move("buttonPress", "blu")
    press = old.sealed("events", events=[old.kept.pop()])
    old.client.publish(f"{old.topic}/up", press, qos=1, retain=True).wait_for_publish()
    old.is_in_range = False
    broker.process.send_signal(signal.SIGSTOP)
    referee = field.start(GUNS)
    referee.say("resume")
    wait_for_guns()
    broker.process.send_signal(signal.SIGCONT)
    only_a_fresh_press_fires()
    assert referee.point("gun1")["shots"] == 1


def test_on_an_owners_broker_a_node_can_join_with_no_http_at_all(kiosk, tmp_path):
    (port,), node = free_ports(1), MqttNode(kiosk, "hill")
    (tmp_path / "users").write_bytes(password_file({"kiosk": "plum", "hill": node.password}))
    conf = f"listener {port} 127.0.0.1\npassword_file users\nuser root\nlog_dest none\n"
    (tmp_path / "own.conf").write_text(conf)
    toml = f"[field]\nmqtt_broker = 127.0.0.1\nmqtt_port = {port}\nmqtt_user = kiosk\n"
    referee = open_field(kiosk, "--game", "field", toml=f"{toml}mqtt_password = plum")
    kiosk.wait_for_log("Field nodes over MQTT: No link to the broker")
    topic = f"trekkin/field/{referee.briefing['network']['address']}"
    with subprocess.Popen(["/usr/sbin/mosquitto", "-c", "own.conf"]) as broker, ExitStack() as end:
        end.callback(broker.kill)
        end.enter_context(node.connect({"port": port, "topic": topic}))
        eventually(lambda: node.state.get("status") == "waiting")
        referee.say("adopt", node="hill")
        eventually(lambda: node.state["status"] == "adopted")
        told = [(each.topic.rpartition("/")[2], b"waiting" in each.payload) for each in node.heard]
        assert ("state", True) not in told
