"""A real kiosk with outputs, and real or faithful things at their far ends."""

import json
import select
import socket
import struct
import subprocess
import threading
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from rigs.live import eventually, free_ports
from rigs.web import Operator

APPROVAL = bytes([9]) + bytes(8)


class OriginalBoard:
    """As the original firmware: it approves every frame, and holds its pins whatever happens."""

    def __init__(self, port, address):
        self.socket = socket.create_connection(("127.0.0.1", port), source_address=(address, 0))
        self.frames, self.changes, self.is_closed = [], [], False
        self._unread = b""

    def listen(self):
        try:
            while not self.is_closed and select.select([self.socket], [], [], 0)[0]:
                data = self.socket.recv(65_536)
                self.is_closed, self._unread = not data, self._unread + data
                while self._unread:
                    end = 9 + int.from_bytes(self._unread[1:9], "little")
                    self.frames.append(frame := self._unread[:end])
                    self._unread = self._unread[end:]
                    self._obey(frame)
        except ConnectionError:
            self.is_closed = True
        return self

    @contextmanager
    def listening(self):
        """On a thread, for a test that is busy elsewhere: a board that is silent gets dropped."""
        done = threading.Event()

        def keep_listening():
            while not done.wait(0.02):
                self.listen()

        (thread := threading.Thread(target=keep_listening)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _obey(self, frame):
        if frame[0] == 8 and frame[10]:
            self.changes.append((frame[11], frame[9]))
        elif frame[0] == 8:
            self.socket.sendall(struct.pack("<BQi", 2, 4, frame[11] % 2))
        self.socket.sendall(APPROVAL)

    @property
    def pins(self):
        return dict(self.listen().changes)


class Room:
    def __init__(self, kiosk, tidying):
        self.kiosk, self.port, self._tidying = kiosk, kiosk.ports["effects"], tidying

    def start(self, *outputs, flags=(), toml="", env=(), **bridge):
        for number, output in enumerate(outputs, start=1):
            usual = {"name": str(number), "kind": "light", "cues": ["ram"], "pulse_s": 9}
            toml += "\n[[output]]\n"
            toml += "".join(f"{key} = {json.dumps(v)}\n" for key, v in (usual | output).items())
        self.kiosk.start(*flags, toml=f"[operator]\npin = 1234\n{toml}", env=env, **bridge)
        assert not [each for each in self.kiosk.status()["problems"] if "toml" in each]
        self.operator = Operator(self.kiosk, "1234")
        return self

    @property
    def state(self):
        return self.operator.state["effects"]

    def each(self, key):
        return [output[key] for output in self.state["outputs"]]

    def wait_until_ready(self):
        eventually(lambda: not any(self.each("trouble")) and {*self.each("phase")} == {"ready"})

    def refusal(self, order, **body):
        answer = self.operator.ask(order, body)
        assert answer.status == 409
        return answer.data["error"]

    def fire(self, name="1"):
        self.operator.order("test-output", output=name)

    def original_board(self, address="127.0.0.21"):
        board = OriginalBoard(self.port, address)
        self._tidying.enter_context(board.socket)
        return board

    @property
    def processes(self):
        children = psutil.Process(self.kiosk.process.pid).children()
        return [child for child in children if "trekkin.effects.process" in child.cmdline()]


class Broker:
    def __init__(self, folder):
        (self.port,), self._folder, self._heard = free_ports(1), folder, folder / "heard.txt"
        users = folder / "users"
        subprocess.run(["mosquitto_passwd", "-b", "-c", users, "kiosk", "plum"], check=True)
        lines = [f"listener {self.port} 127.0.0.1", f"password_file {users}", "user root"]
        (folder / "mosquitto.conf").write_text("\n".join([*lines, "log_dest none", ""]))
        self._subscribe = ["mosquitto_sub", "-h", "127.0.0.1", "-p", str(self.port), "-t", "#"]
        self._subscribe += ["-u", "kiosk", "-P", "plum", "-v"]

    def settings(self, password="plum"):
        where = f"[effects]\nmqtt_broker = 127.0.0.1\nmqtt_port = {self.port}\n"
        return f"{where}mqtt_user = kiosk\nmqtt_password = {password}\n"

    def start(self):
        conf = self._folder / "mosquitto.conf"
        self.process = subprocess.Popen(["/usr/sbin/mosquitto", "-c", conf])
        self._processes = [self.process]
        with socket.socket() as probe:
            eventually(lambda: probe.connect_ex(("127.0.0.1", self.port)) == 0)
        with self._heard.open("w") as heard:
            self._processes.append(subprocess.Popen(self._subscribe, stdout=heard))

    def stop(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def last(self, topic):
        lines = self._heard.read_text().splitlines()
        return dict(line.split(" ", 1) for line in lines).get(topic)

    def told_to_a_latecomer(self):
        return subprocess.check_output([*self._subscribe, "-C", "1", "-W", "30"], text=True).strip()


@pytest.fixture
def room(kiosk):
    with ExitStack() as tidying:
        yield Room(kiosk, tidying)


@pytest.fixture
def broker(tmp_path):
    broker = Broker(tmp_path)
    broker.start()
    yield broker
    broker.stop()
