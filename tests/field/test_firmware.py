"""firmware/node.py under real MicroPython."""

import importlib.util
import json
import select
import shutil
import socket
import socketserver
import ssl
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rigs.field import open_field, timeline
from rigs.firmware import NodeBoard
from rigs.live import Kiosk, eventually
from rigs.mdns import mdns_responder
from zeroconf import DNSOutgoing, ServiceInfo

from trekkin.discovery import SERVICE

BUZZER = 18


def wired_to(kiosk):
    return {"SERVER": kiosk.host, "PORT": kiosk.http_port}


@contextmanager
def overheard(kiosk):
    """Settings for a way to the kiosk that keeps all that the node sends, as a radio could."""
    heard = bytearray()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            node = self.request
            with socket.create_connection((kiosk.host, kiosk.http_port)) as far, suppress(OSError):
                while data := (end := select.select([node, far], [], [])[0][0]).recv(4096):
                    heard.extend(data if end is node else b"")
                    (far if end is node else node).sendall(data)

    with socketserver.ThreadingTCPServer((kiosk.host, 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.02]).start()
        try:
            yield {"SERVER": kiosk.host, "PORT": relay.server_address[1]}, heard
        finally:
            relay.shutdown()


def adopt(referee, board):
    eventually(lambda: referee.briefing["waiting"])
    referee.say("adopt", node=board.id)
    eventually(lambda: board.network == referee.briefing["network"]["address"])


def test_it_finds_two_networks_stays_with_the_one_that_adopts_it_and_can_be_moved(kiosk, tmp_path):
    (tmp_path / "other").mkdir()
    other = Kiosk(tmp_path / "other")
    with ExitStack() as running:
        running.callback(other.tidy_up)
        for each in (kiosk, other):
            running.enter_context(mdns_responder(each))
        ours, theirs = (open_field(each, "--game", "field") for each in (kiosk, other))
        with NodeBoard(tmp_path, NAME="The hill", PORT=kiosk.port) as board:
            claims = [eventually(lambda r=r: r.briefing["waiting"])[0] for r in (ours, theirs)]
            assert [claims[0][key] for key in ("name", "battery", "signal")] == [
                "The hill",
                3.9,
                -61,
            ]
            assert claims[0]["code"] != claims[1]["code"], "each network is given its own key"
            board.press("red")
            eventually(lambda: ours.briefing["waiting"][0]["pressed"])
            adopt(ours, board)
            eventually(lambda: not theirs.briefing["waiting"][0]["online"])
        theirs.say("release", node=board.id, code=claims[1]["code"])

        with NodeBoard(tmp_path, PORT=kiosk.port) as board:
            eventually(lambda: "radio dozing\n" in board.said)
            assert ours.briefing["nodes"][0]["online"]
            assert not theirs.briefing["waiting"]
            ours.say("release", node=board.id)
            adopt(theirs, board)


def test_presses_show_at_once_outlast_a_power_cut_and_count_when_they_were_made(kiosk, tmp_path):
    referee = open_field(kiosk, "--game", "field")
    with NodeBoard(tmp_path, **wired_to(kiosk)) as board:
        adopt(referee, board)
        eventually(lambda: board.said[-1] == "radio dozing\n")
        referee.say("start", mode="sectorControl", capture_s=0.2)
        eventually(lambda: board.said[-1] == "radio awake\n" and board.pins[BUZZER] == 0)
        board.leave_range()
        beeps = board.changes.count((BUZZER, 1))
        board.press("red")
        eventually(lambda: board.changes.count((BUZZER, 1)) > beeps)
        time.sleep(0.3)
        eventually(lambda: board.bars[-1] == "WRRRRRRR")  # By its own guess.
        board.release("red")
        eventually(lambda: board.kept == 2)
    assert referee.point(board.id)["owner"] is None
    with (board.folder / "presses.txt").open("ab") as torn:
        # As many more as it can keep, from a power-on that the kiosk cannot date.
        torn.writelines(b'\n["0123456789ab", %d, 9, "blu", true]' % n for n in range(1, 499))
        torn.write(b'\n\xff\xff\n["0123456789ab", 3, 9')

    with NodeBoard(tmp_path, **wired_to(kiosk)) as board:
        eventually(lambda: board.bars[-1] == "RRRRRRRR" and not board.kept)
        press, release = (e for e in timeline(kiosk)["gameState"] if "button" in e["event"])
        assert press["time"] + 300 <= release["time"]
        board.press("blu")
        board.drive(13, 0)  # The other team's button does nothing meanwhile.
        eventually(lambda: board.bars[-1] == "BBBBBBBW")


def test_both_buttons_at_power_on_free_it_from_a_network_that_is_gone(kiosk, tmp_path):
    referee = open_field(kiosk, "--game", "field")
    (tmp_path / "board").mkdir()
    (tmp_path / "board/identity.json").write_text('["secret", "gone"]')
    with NodeBoard(tmp_path, held=(13, 14), **wired_to(kiosk)) as board:
        eventually(lambda: referee.briefing["waiting"])
        assert board.network == ""


def test_its_key_cannot_be_overheard_even_with_the_boards_tls_1_2(kiosk, tmp_path):
    (tmp_path / "openssl.cnf").write_text(
        "openssl_conf=a\n[a]\nssl_conf=b\n[b]\nsystem_default=c\n[c]\nMaxProtocol=TLSv1.2\n"
    )
    referee = open_field(kiosk, "--game", "field", env={"OPENSSL_CONF": tmp_path / "openssl.cnf"})
    with overheard(kiosk) as (way, heard), NodeBoard(tmp_path, **way) as board:
        adopt(referee, board)
    assert heard
    assert b'"key"' not in heard


def test_it_refuses_a_spare_cards_certificate_until_both_buttons_move_it_there(kiosk, tmp_path):
    referee = open_field(kiosk, "--game", "field")
    with NodeBoard(tmp_path, **wired_to(kiosk)) as board:
        code = eventually(lambda: referee.briefing["waiting"])[0]["code"]
        adopt(referee, board)
        referee.say("set-node", node=board.id, name="The hill")
    kiosk.stop()
    (tmp_path / "spare").mkdir()
    spare = Kiosk(tmp_path / "spare")
    shutil.copytree(kiosk.data, spare.data, ignore=shutil.ignore_patterns(".operator"))
    with ExitStack() as running:
        running.callback(spare.tidy_up)
        referee = open_field(spare, "--game", "field")
        assert referee.briefing["network"]["address"] == board.network
        for tls in (True, False):
            with overheard(spare) as (way, heard), NodeBoard(tmp_path, TLS=tls, **way) as board:
                eventually(
                    lambda: "..AAAA.." in board.bars or referee.briefing["nodes"][0]["online"]
                )
                assert not referee.briefing["nodes"][0]["online"]
            assert b'"key"' not in heard
            assert not referee.briefing["waiting"]

        with NodeBoard(tmp_path, held=(13, 14), **wired_to(spare)) as board:
            (claim,) = eventually(lambda: referee.briefing["waiting"])
            assert claim["code"] != code, "another certificate is given another key"
            adopt(referee, board)
        with NodeBoard(tmp_path, **wired_to(spare)) as board:
            eventually(lambda: "radio dozing\n" in board.said)
            assert [node["name"] for node in referee.briefing["nodes"]] == ["The hill"]


def test_one_adopted_by_the_first_firmware_stays_so_and_learns_the_certificate(kiosk, tmp_path):
    referee = open_field(kiosk, "--game", "field")
    with overheard(kiosk) as (way, heard), NodeBoard(tmp_path, TLS=False, **way) as board:
        adopt(referee, board)
    identity = board.folder / "identity.json"
    secret, network = json.loads(identity.read_text())[:2]
    assert sha256((secret + network).encode()).hexdigest()[:32].encode() in heard
    identity.write_text(json.dumps([secret, network]))
    with NodeBoard(tmp_path, **wired_to(kiosk)) as board:
        eventually(lambda: "radio dozing\n" in board.said)
    certificate = ssl.PEM_cert_to_DER_cert(
        ssl.get_server_certificate((kiosk.host, kiosk.http_port))
    )
    assert sha256(certificate).hexdigest() in identity.read_text()


@pytest.fixture(scope="module")
def read_answer():
    path = Path(__file__).parents[2] / "firmware/mdns.py"
    spec = importlib.util.spec_from_file_location("mdns", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module.read_answer


def mdns_answer(port):
    where = {"server": "pi.local.", "parsed_addresses": ["192.0.2.7"]}
    info = ServiceInfo(SERVICE, f"pi.{SERVICE}", 8000, properties={"web": port, "z": "9"}, **where)
    answer = DNSOutgoing(0x8400)
    for record in (info.dns_pointer(), info.dns_service(), info.dns_text(), *info.dns_addresses()):
        answer.add_answer_at_time(record, 0)
    return answer.packets()[0]


@given(st.integers(1, 65_535), st.integers(0, 150), st.binary(max_size=8), st.integers(0, 160))
def test_an_mdns_answer_is_read_and_a_damaged_one_raises_nothing(read_answer, port, at, junk, end):
    packet = mdns_answer(str(port))
    assert read_answer(packet) == ("192.0.2.7", port)
    found = read_answer((packet[:at] + junk + packet[at + len(junk) :])[:end])
    assert found is None or 0 < found[1] < 65_536
