"""Joining, adoption and refusals, on a real kiosk."""

import json
import sqlite3
from contextlib import closing

import pytest
from rigs.field import Box, heard, open_field, timeline
from rigs.live import Kiosk, eventually
from rigs.web import PhoneClient, request

from trekkin.games.field import inventory


@pytest.fixture
def referee(kiosk):
    return open_field(kiosk, "--game", "field")


def network(kiosk, query=""):
    return request(kiosk, f"/api/v1/network{query}").data


def test_an_id_alone_is_a_hello_and_the_node_counts_once_it_is_adopted(kiosk, referee):
    assert timeline(kiosk)["gameState"] == []
    for _ in range(3):
        state = request(kiosk, "/api/v1/nodes", {"nodeID": 7}).data["state"]
    before = network(kiosk)
    assert [event["event"] for event in before["networkState"]] == ["creation", "nodeDiscovery"]
    [listed] = before["availableInventory"]["nodes"]
    assert (listed["nodeID"], listed["name"], listed["adopted"]) == ("7", "", False)
    assert state["network"] == request(kiosk, "/api/v1/network/address").data

    box = Box(kiosk, "7")
    box.key = state["key"]
    assert box.press("red")["rejected"]["reason"] == "not-adopted"
    assert referee.briefing["waiting"][0]["pressed"]
    referee.say("adopt", node=7)
    state = box.hello(battery=3.9, signal=-61)
    assert (state["status"], state["standby_s"]) == ("adopted", 60)
    [row] = referee.briefing["nodes"]
    assert (row["battery"], row["signal"], row["online"]) == (3.9, -61, True)
    news = network(kiosk, f"?since={before['meta']['next']}")["networkState"]
    assert [event["event"] for event in news] == ["nodeAdoption"]

    with closing(sqlite3.connect(kiosk.data / "trekkin.db")) as database:
        stored = "".join(database.iterdump())
    public = json.dumps([network(kiosk), timeline(kiosk), kiosk.status()])
    assert box.key not in stored + public + json.dumps(referee.briefing)
    assert inventory.hash_of(box.key) in stored
    assert inventory.hash_of(box.key) not in public


def test_a_second_claim_to_an_id_takes_nothing_from_the_first(kiosk, referee):
    ours, theirs = Box(kiosk, "hill"), Box(kiosk, "hill")
    assert ours.hello()["code"] != theirs.hello()["code"]
    assert "2 nodes claim" in referee.refusal("adopt", node="hill")[1]
    referee.adopt(ours, name="The hill")
    referee.say("start", mode="domination")
    assert theirs.hello()["status"] == "waiting"
    assert theirs.press("blu")["rejected"]["reason"] == "not-adopted"
    assert ours.press("red")["state"]["owner"] == "red"

    referee.adopt(theirs)
    assert ours.press("blu")["rejected"]["reason"] == "unknown-node"
    assert (theirs.hello()["name"], theirs.hello()["owner"]) == ("The hill", "red")


def test_bad_messages_are_refused_by_name_and_change_nothing(kiosk, referee):
    box = referee.adopt(Box(kiosk, "hill"))
    referee.say("start", mode="domination")
    good = {"event": "buttonPress", "button": "red", "seq": 1, "at": 0}
    for more, status, words in [
        ({"events": [good], "nodeID": "dale"}, 403, "Say hello"),
        ({"events": [good], "key": "k" * 16}, 403, "Say hello"),
        ({"events": [good], "key": None}, 403, "Say hello"),
        ({"events": [good], "network": "theirs"}, 409, "not the network"),
        ({"events": [good], "nodeID": "a/#"}, 400, "nodeID"),
        ({"events": [good, good | {"button": "green"}]}, 400, "events[1].button"),
        ({"events": [good | {"event": "end"}]}, 400, "event"),
        ({"events": [good | {"at": 10**9}]}, 400, "later than"),
        ({"events": [good] * 65}, 400, "64"),
        ({"events": [good], "padding": "x" * 9000}, 400, "8,192"),
        ({"events": [good], "padding": "x" * 70_000}, 400, "8,192"),
        ({}, 400, "events"),
    ]:
        answer = box.send("events", **more)
        assert (answer.status, words in answer.data["error"]) == (status, True), answer.body
    for body in (b"", b"\xff", b"[" * 8000, b'{"message": "start"}'):
        assert request(kiosk, "/api/v1/nodes/messages", body).status == 400
    assert request(kiosk, "/api/v1/game?since=soon").status == 400
    assert request(kiosk, "/api/operator/field/pause", {}).status == 401
    assert request(kiosk, "/api/operator/field/games").status == 401
    assert [event["event"] for event in timeline(kiosk)["gameState"]] == ["start"]

    line = box.connect()
    for _ in range(40):
        line.send("events", box.data(events=[good] * 32))
    assert line.wait_for("rejected")["reason"] == "limit"


def test_a_released_node_is_told_and_another_network_s_is_not_listed(kiosk, referee):
    box = referee.adopt(Box(kiosk, "hill"))
    line = box.connect()
    referee.say("release", node="hill")
    eventually(lambda: line.last("state")["status"] == "waiting")
    assert box.send("report").data["rejected"]["reason"] == "unknown-node"
    assert box.send("hello", network="another").status == 409
    assert network(kiosk)["availableInventory"]["nodes"] == []

    for number in range(inventory.MAX_WAITING):
        Box(kiosk, f"box-{number}").hello()
    assert box.send("hello").status == 429
    referee.say("release", node="box-0")
    assert box.hello()["status"] == "waiting"


def test_sockets_are_pushed_their_state_and_a_press_counts_once_by_any_link(kiosk, referee):
    box, hand = referee.adopt(Box(kiosk, "hill")), Box(kiosk, "hand")
    line, phone = box.connect(), PhoneClient(kiosk, game="field")
    phone.send("hello", hand.data(hardware={"type": "phone"}))
    referee.say("adopt", node="hand", code=phone.wait_for("state")["code"])
    referee.say("start", mode="sectorControl", capture_s=0.3)
    eventually(lambda: line.last("state")["standby_s"] == 0)

    line.send("events", box.data(events=[box.move("buttonPress", "red")]))
    phone.send("events", hand.data(events=[hand.move("buttonPress", "blu")]))
    assert line.wait_for("ack") == {"events": [[box.boot, 1]]}
    assert "ack" in box.catch_up()
    eventually(lambda: line.last("state")["leds"] == "RRRRRRRR")
    assert any(state["leds"].startswith("R") for state in heard(line, "state")[:-1])
    eventually(lambda: [point["owner"] for point in phone.last("map")["points"]] == ["red", "blu"])
    assert len(timeline(kiosk)["gameState"]) == 3

    line.vanish()
    eventually(lambda: not phone.last("map")["points"][0]["online"])
    state = box.connect().last("state")
    assert (state["role"], state["owner"]) == ("capturePoint", "red")
    box.send("goodbye", boot="earlier")
    assert referee.briefing["nodes"][0]["online"]
    box.send("goodbye")
    assert not referee.briefing["nodes"][0]["online"]


def test_a_node_is_moved_from_one_network_to_another(kiosk, referee, tmp_path):
    (tmp_path / "other").mkdir()
    other = Kiosk(tmp_path / "other")
    try:
        other_referee = open_field(other, "--game", "field")
        box = referee.adopt(Box(kiosk, "hill"))
        first = box.hello()["network"]
        box.server = other
        assert box.send("hello", network=first).data["rejected"]["reason"] == "other-network"
        assert other_referee.briefing["waiting"] == []
        referee.say("release", node="hill")
        second = other_referee.adopt(box).hello()["network"]
        assert box.hello(network=second)["status"] == "adopted"
        box.server = kiosk
        assert box.send("hello", network=second).status == 409
    finally:
        other.tidy_up()
