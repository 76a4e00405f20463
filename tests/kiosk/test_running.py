import http.client
import resource
import signal
import socket

import pytest
from rigs.live import QUICK, eventually, free_ports, trekkin

from trekkin import __version__
from trekkin.host.listening import ConnectionLimit


def play_and_leave(kiosk):
    crew = kiosk.crew("a", "b")
    kiosk.complete_command(crew)
    crew[1].socket.close()
    eventually(lambda: "Game over" in crew[0].heard("set-status"))
    crew[0].socket.close()


def test_status(kiosk):
    status = kiosk.start("--game", "bridge", "--verbose").status()
    assert (status["game"], status["phase"], status["version"]) == (
        "bridge",
        "attract",
        __version__,
    )
    assert (status["display"], status["problems"]) == ({"state": "off"}, [])


def test_ip_binds_every_listener(kiosk):
    kiosk.start()
    for port in (kiosk.port, kiosk.http_port):
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", port))


def test_the_demo_plays_by_itself(kiosk):
    kiosk.start("--demo", **QUICK, robot_reaction_s=0.05)
    eventually(lambda: kiosk.status()["mission"] > 1)
    assert kiosk.stop() == 0
    assert [path.name for path in kiosk.data.iterdir()] == [".operator"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_stopping_keeps_the_score_and_frees_the_ports(kiosk, number):
    kiosk.start(**QUICK)
    crew = kiosk.crew("a", "b")
    kiosk.complete_command(crew)
    score = kiosk.status()["score"]
    assert kiosk.stop(number) == 0
    assert crew[0].read().is_closed
    assert kiosk.scores.read_text() == f"1 ??? {score}\n"
    assert kiosk.start().status()["phase"] == "attract"


def test_a_score_is_on_disk_by_the_time_a_panel_hears_game_over(kiosk):
    kiosk.start(**QUICK)
    stayer, leaver = crew = kiosk.crew("a", "b")
    kiosk.complete_command(crew)
    score = kiosk.status()["score"]
    leaver.socket.close()
    stayer.socket.settimeout(30)
    while b"Game over" not in stayer.socket.recv(65_536):
        pass
    kiosk.stop(signal.SIGKILL)
    assert kiosk.scores.read_text() == f"1 ??? {score}\n"


def test_a_disk_that_takes_nothing_is_reported_and_the_scores_wait_for_it(kiosk):
    kiosk.data.mkdir()
    kiosk.scores.write_text("9 OLD 1\n")
    kiosk.start(**QUICK, game_over_s=0.2)
    limits = resource.prlimit(kiosk.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(kiosk.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    play_and_leave(kiosk)
    kiosk.wait_for_log("Cannot save high scores")
    eventually(lambda: len(kiosk.status()["problems"]) == 2)
    assert kiosk.scores.read_text() == "9 OLD 1\n"

    resource.prlimit(kiosk.process.pid, resource.RLIMIT_FSIZE, limits)
    play_and_leave(kiosk)
    eventually(lambda: kiosk.status()["problems"] == [])
    assert sorted(line[0] for line in kiosk.scores.read_text().splitlines()) == ["1", "2", "9"]


@pytest.mark.parametrize("content", [b"", bytes(4096), b"\xff" * 99], ids=["empty", "nuls", "junk"])
def test_no_damaged_file_stops_a_start(kiosk, content):
    kiosk.data.mkdir()
    for path in (kiosk.scores, kiosk.data / "trekkin.db", kiosk.folder / "trekkin.toml"):
        path.write_bytes(content)
    problems = kiosk.start().status()["problems"]
    told = ["trekkin.toml: line 1", "high_scores.txt: lin", "trekkin.db was damag"]
    assert [problem[:20] for problem in problems] == told * bool(content)


def test_a_second_server_on_one_data_folder_stops_with_one_clear_line(kiosk):
    kiosk.start()
    ports = zip(["-port", "--http-port"], free_ports(2), strict=True)
    flags = ["--headless", "--game", "bridge", *(word for pair in ports for word in pair)]
    result = trekkin("--ip", "127.0.0.1", "--data-dir", kiosk.data, *flags)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f"another Trekkin' is running on the data in {kiosk.data}" in result.stderr
    kiosk.stop(signal.SIGKILL)
    kiosk.start()


def test_a_data_folder_that_cannot_exist_does_not_stop_play(kiosk):
    kiosk.data.write_text("a file")
    kiosk.start(**QUICK)
    play_and_leave(kiosk)
    assert "Cannot save high scores" in kiosk.status()["problems"][0]


@pytest.mark.parametrize("flag", ["-port", "--http-port"])
def test_a_port_in_use_is_one_clear_line(flag):
    ports = dict(zip(["-port", "--http-port"], free_ports(2), strict=True))
    with socket.create_server(("127.0.0.1", ports[flag])):
        result = trekkin("--ip", "127.0.0.1", *(word for pair in ports.items() for word in pair))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f"port {ports[flag]}" in result.stderr
    assert "already in use" in result.stderr


def test_a_bad_web_request_is_refused_without_a_traceback(kiosk):
    kiosk.start()
    with socket.create_connection(("127.0.0.1", kiosk.http_port)) as connection:
        connection.sendall(b"GET /" + b"x" * 20_000 + b" HTTP/1.1\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    client = http.client.HTTPConnection("127.0.0.1", kiosk.http_port)
    client.request("POST", "/api/status")
    assert client.getresponse().status == 405
    client.close()
    assert kiosk.stop() == 0


def test_only_loopback_is_exempt_from_the_limit_for_each_address():
    gate = ConnectionLimit(most=5, most_per_address=2)
    for address in ("10.0.0.1", "10.0.0.1", "127.0.0.1", "127.0.0.1"):
        gate.enter(address)
    assert "from one address" in gate.refusal("10.0.0.1")
    assert gate.refusal("10.0.0.2") is gate.refusal("127.0.0.1") is None
    gate.enter("127.0.0.1")
    assert "limit of 5" in gate.refusal("127.0.0.1")
    gate.leave("10.0.0.1")
    assert gate.refusal("10.0.0.1") is None
