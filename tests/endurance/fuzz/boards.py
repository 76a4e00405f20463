"""The firmware, under real MicroPython. That reports no coverage, so these are mostly unguided."""

import shutil
import struct
from contextlib import suppress
from pathlib import Path

from endurance.fuzz.wires import TO_A_PANEL
from firmware import mdns
from rigs.firmware import Board
from zeroconf import DNSOutgoing, ServiceInfo

from trekkin.core import wire
from trekkin.effects import board_wire
from trekkin.games.field.messages import State

_LONGEST = 6000
"""The pretend board has to hold it all at once."""
_OK = b'HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\n"5f"HTTP/1.1 101 Go on\r\nUpgrade: it\r\n\r\n'
_TO_A_NODE = (
    wire.seal("state", State("waiting", "5f", "Hill", code="7F3A")),
    wire.seal("state", State("adopted", "5f", "Hill", leds="RRR.....", bomb="armed", fuse_s=9)),
    wire.seal("ack", {"events": [["c0ffeec0ffee", 1]]}),
    wire.seal("rejected", {"reason": "not-adopted", "message": "Not yet."}),
)


class _Firmware(Board):
    part = ""

    def __init__(self):
        Path("board").mkdir()
        shutil.copy(Path(__file__).with_name("on_the_board.py"), "board/fuzz.py")
        super().__init__(Path.cwd(), "fuzz", PART=self.part, LONGEST=_LONGEST)

    def _read(self):
        """Each input's output is read as it is fed."""

    def on_the_wire(self, data):
        return data

    def feed(self, data):
        lines = self.on_the_wire(data)[:_LONGEST].hex("\n", -64)
        print(f"{lines}\n.", file=self.process.stdin, flush=True)
        said = b""
        while (line := self.process.stdout.buffer.readline()) != b"\0\n":
            assert line, f"MicroPython has stopped: {said}"
            said += line
        assert b"Traceback" not in said, said[said.find(b"Traceback") :].decode(errors="replace")


class Panel(_Firmware):
    part, seeds = "panel", (b"\n".join(TO_A_PANEL),)

    def on_the_wire(self, data):
        return b"".join(map(wire.frame, data.split(b"\n")))


class Effects(_Firmware):
    """On each line are a frame's type and its payload."""

    part, seeds = "effects", (b'\6{"pin":33,"ms":1000}\n\x08\1\1\x21\n\x08\0\0\4\n\x0b\n\x09',)

    def on_the_wire(self, data):
        return b"".join(board_wire.encode(line[0], line[1:]) for line in data.split(b"\n") if line)


class NodeWeb(_Firmware):
    part = "node"
    seeds = (_OK + b"\x89\x01p" + b"".join(map(wire.websocket_frame, _TO_A_NODE)) + b"\x88\0",)


class NodeMessages(_Firmware):
    part, seeds = "node", (b"\n".join(_TO_A_NODE),)

    def on_the_wire(self, data):
        return _OK + b"".join(map(wire.websocket_frame, data.split(b"\n")))


class NodeDiscovery(_Firmware):
    part = "mdns"

    def __init__(self):
        super().__init__()
        kind, answer = "_trekkin._tcp.local.", DNSOutgoing(0x8400)
        kiosk = ServiceInfo(
            kind, f"a.{kind}", 80, properties={"web": 80}, addresses=[b"\xc0\0\2\1"]
        )
        for record in (kiosk.dns_pointer(), kiosk.dns_text(), *kiosk.dns_addresses()):
            answer.add_answer_at_time(record, 0)
        self.seeds = answer.packets()

    def feed(self, data):
        with suppress(struct.error):  # MicroPython's is a ValueError. This call only guides.
            mdns.read_answer(data)
        super().feed(data)
