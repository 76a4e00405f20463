"""Real Mosquitto with the appliance's own rules, and field nodes that speak to it."""

import hashlib
import json
import signal
import socket
import subprocess
import threading
from pathlib import Path

import paho.mqtt.client as paho

from rigs.field import Box
from rigs.live import eventually, free_ports

_ROLE = Path(__file__).parents[2] / "roles/trekkin_broker"


def refuses_a_stranger(host, port):
    with socket.socket() as probe:
        if probe.connect_ex((host, port)):
            return False
        probe.sendall(b"\x10\x0c\0\x04MQTT\x04\x02\0\0\0\0")
        return probe.recv(4) == b"\x20\x02\0\x05"


class ApplianceBroker:
    """A thread stands in for the units that take each list of logins to the broker."""

    def __init__(self, folder):
        (self.port,), self._offered = free_ports(1), folder / "broker-logins"
        self._logins, self._conf = folder / "logins", folder / "mosquitto.conf"
        self.env = {"TREKKIN_BROKER_PORT": str(self.port), "TREKKIN_BROKER_LOGINS": self._offered}
        conf = (_ROLE / "templates/mosquitto.conf.j2").read_text()
        conf = conf.replace("{{ trekkin_broker_port }}", f"{self.port} 127.0.0.1")
        conf = conf.replace("/run/trekkin-broker.logins", str(self._logins))
        conf = conf.replace("/run/trekkin-broker", str(_ROLE / "files"))
        self._conf.write_text(f"{conf}user root\nlog_dest none\n")
        self._logins.touch(0o600)
        self._is_over, self._changing = threading.Event(), threading.Lock()
        self._courier = threading.Thread(target=self._carry_logins)

    def _carry_logins(self):
        while not self._is_over.wait(0.02):
            if self._offered.exists():
                with self._changing:
                    self._offered.replace(self._logins)
                    self.process.send_signal(signal.SIGHUP)

    def start(self):
        with self._changing:
            self.process = subprocess.Popen(["/usr/sbin/mosquitto", "-c", self._conf])
            # Until it answers a client, a SIGHUP might find it with no handler.
            eventually(lambda: refuses_a_stranger("127.0.0.1", self.port))

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        self._courier.start()
        return self

    def __exit__(self, *error):
        self._is_over.set()
        self._courier.join()
        self.kill()


class MqttNode(Box):
    """It says hello over HTTP, and then does as docs/building/field-nodes.md says."""

    def __init__(self, server, name):
        super().__init__(server, name)
        self.user = name.replace(":", "~")
        self.password = hashlib.sha256(self.key.encode()).hexdigest()
        self.heard, self.state, self.presence = [], {}, None
        self.is_in_range, self.refusals = True, 0
        self.client = paho.Client(paho.CallbackAPIVersion.VERSION2)

    def sealed(self, message, **more):
        return json.dumps({"message": message, "data": self.data(**more)})

    def connect(self, directions=None):
        directions = directions or self.hello()["directions"]["mqtt"]
        self.root, client = directions["topic"], self.client
        self.topic = f"{self.root}/nodes/{self.user}"
        client.username_pw_set(self.user, self.password)
        client.will_set(f"{self.topic}/up", self.sealed("goodbye"))
        client.reconnect_delay_set(0.1, 0.1)
        client.on_connect, client.on_message = self._on_connect, self._on_message
        client.connect_async(self.server.host, directions["port"])
        client.loop_start()
        return self

    def _on_connect(self, client, _, flags, reason, properties):
        self.refusals += reason.is_failure
        if not reason.is_failure:
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            topics = (f"{self.topic}/state", f"{self.topic}/down", f"{self.root}/server")
            client.subscribe([(topic, 0) for topic in topics])

    def _on_message(self, client, _, message):
        self.heard.append(message)
        if message.topic == f"{self.root}/server":
            self.presence = message.payload.decode()
            if self.presence == "online":
                self.tell("hello", battery=3.7, signal=-70)
                self.catch_up()
        elif message.payload and message.topic.startswith(f"{self.topic}/"):
            kind, data = json.loads(message.payload).values()
            if kind == "state":
                self.state = data
            elif kind == "ack":
                for event in [e for e in self.kept if [e["boot"], e["seq"]] in data["events"]]:
                    self.kept.remove(event)

    def tell(self, message, **more):
        if self.is_in_range:
            self.client.publish(f"{self.topic}/up", self.sealed(message, **more))

    def catch_up(self):
        if self.kept:
            self.tell("events", events=list(self.kept))

    def vanish(self):
        """As when its battery dies: the broker is told nothing."""
        self.client.loop_stop()
        self.client.socket().close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.client.disconnect()
        self.client.loop_stop()
