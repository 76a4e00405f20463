"""Whole games on a real kiosk, with kills, a bad disk and a damaged one."""

import csv
import io
import signal
import sqlite3
from contextlib import closing

import pytest
from rigs.field import Box, open_field, timeline
from rigs.live import eventually
from rigs.web import PhoneClient, request

ALONE = ("--game", "field")


def in_database(kiosk, statement):
    with closing(sqlite3.connect(kiosk.data / "trekkin.db", timeout=30)) as database, database:
        return database.execute(statement).fetchall()


def kinds(kiosk):
    return [event["event"] for event in timeline(kiosk)["gameState"]]


def test_a_game_is_won_logged_charted_and_exported(kiosk):
    referee = open_field(kiosk, *ALONE)
    assert "needs a capture point" in referee.refusal("start", mode="domination")[1]
    box = referee.adopt(Box(kiosk, "hill"), name="=Hill")
    assert referee.refusal("start", mode="domination", time_limit_s=0)[0] == 400
    box.tap("blu")
    referee.say("start", mode="domination", target_s=1)
    first = timeline(kiosk)["meta"]
    box.tap("red")
    eventually(lambda: referee.view["phase"] == "over")
    view = referee.view
    assert (view["winner"], view["ending"], view["red"]["held_s"]) == ("red", "target", 1)
    assert referee.refusal("pause") == (409, "The game is over.")
    assert box.tap("blu")["state"] | {"owner": "red", "standby_s": 60} == box.hello()
    news = timeline(kiosk, f"?since={first['next']}&game={first['game']}")["gameState"]
    assert [event["event"] for event in news] == ["buttonPress", "buttonRelease", "end"]

    referee.say("stop")
    assert referee.view["red"]["score"] == 0
    referee.say("start", mode="bombDefusal")
    assert referee.point("hill")["role"] == "bombSite"
    assert len(timeline(kiosk, f"?since=4&game={first['game']}")["gameState"]) == 1
    referee.say("override", node="hill", team="red")
    assert box.hello()["bomb"] == "armed"
    referee.say("adjust", team="blu", points=3)
    referee.say("end-round", winner="red")

    games = referee.ask("field/games").data["games"]
    assert [(g["mode"], g["winner"], g["red"], g["blu"]) for g in games] == [
        ("bombDefusal", "red", 0, 3),
        ("domination", "red", 1, 0),
    ]
    past = f"field/games/{first['game']}"
    [span] = referee.ask(past).data["chart"][0]["spans"]
    assert (span["team"], span["to_s"] - span["from_s"]) == ("red", pytest.approx(1))
    assert referee.ask(f"{past}/timeline.json").data["gameState"][1:4] == news
    sheet = referee.ask(f"{past}/timeline.csv").body.decode("utf-8-sig")
    row = list(csv.DictReader(io.StringIO(sheet)))[2]
    assert (row["event"], row["name"], row["team"]) == ("buttonPress", "'=Hill", "Red")
    assert referee.ask("field/games/nothing").status == 404
    logged = "SELECT game, ending FROM rounds"
    eventually(
        lambda: in_database(kiosk, logged) == [("field", "played-out"), ("field", "stopped")]
    )


def test_after_a_kill_it_is_paused_and_kept_presses_count_when_they_were_made(kiosk):
    referee = open_field(kiosk, *ALONE)
    near, far, flat = (referee.adopt(Box(kiosk, name)) for name in ("near", "far", "flat"))
    address = near.hello()["network"]
    referee.say("start", mode="sectorControl", capture_s=0.2)
    acknowledged = near.move("buttonPress", "red")
    near.catch_up()
    pressed = [box.move("buttonPress", "blu")["at"] for box in (far, flat)]
    referee.play_until(referee.view["elapsed_s"] + 0.4)
    for box, at in zip((far, flat), pressed, strict=True):
        box.move("buttonRelease", "blu", at + 300)
    shown = referee.view
    kiosk.stop(signal.SIGKILL)
    # It wakes a year before it died, as a Pi with no clock might.
    year = 365 * 86_400_000
    for table, keys in {"field_events": ["time"], "field_games": ["until"]}.items():
        for key in keys:
            change = f"json_set(body, '$.{key}', json_extract(body, '$.{key}') + {year})"
            in_database(kiosk, f"UPDATE {table} SET body = {change}")
    for key in ("run", "powered_on", "taken"):
        path = f"'$.bearings[0].{key}'"
        change = f"json_set(body, {path}, json_extract(body, {path}) + {year})"
        in_database(kiosk, f"UPDATE field_nodes SET body = {change}")

    referee = open_field(kiosk, *ALONE)
    view = referee.view
    assert (view["phase"], view["paused_by"], kiosk.status()["busy"]) == ("paused", "outage", True)
    assert view["elapsed_s"] >= shown["elapsed_s"]
    assert [point["owner"] for point in view["points"]] == ["red", None, None]
    flat.power_on()
    near.kept.append(acknowledged)
    assert all("ack" in box.catch_up() for box in (near, far, flat))
    assert near.hello()["network"] == address
    eventually(lambda: referee.view["blu"]["points"] == 2)
    events = timeline(kiosk)["gameState"]
    hold = [event["time"] for event in events if event["params"].get("node") == "far"]
    assert hold[1] - hold[0] == 300
    assert kinds(kiosk).count("buttonPress") == 3

    assert "ack" in flat.press("red")  # Its counter has begun again.
    referee.say("resume")
    eventually(lambda: referee.point("flat")["owner"] == "red")
    kiosk.stop()
    referee = open_field(kiosk, *ALONE)
    assert referee.view["phase"] == "paused"
    assert kinds(kiosk)[-3:] == ["buttonPress", "resume", "pause"]


def test_a_press_that_cannot_be_saved_lights_up_and_is_not_acknowledged(kiosk):
    referee = open_field(kiosk, *ALONE)
    box = referee.adopt(Box(kiosk, "hill"))
    referee.say("start", mode="domination")
    full = (
        "CREATE TRIGGER full BEFORE INSERT ON field_events BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    in_database(kiosk, full)
    for said in (box.press("red"), box.catch_up()):
        assert (said["state"]["leds"], said["rejected"]["reason"]) == ("RRRRRRRR", "not-saved")
    assert referee.refusal("pause")[0] == 507
    assert kiosk.status()["problems"] == ["Cannot save the field game: full"]
    in_database(kiosk, "DROP TRIGGER full")
    assert "ack" in box.catch_up()

    (kiosk.data / "trekkin.db").write_bytes(b"rubbish" * 1000)
    assert "ack" in box.release("red")
    kiosk.stop(signal.SIGKILL)
    in_database(kiosk, "UPDATE field_games SET body = x'ff'")
    in_database(kiosk, "INSERT INTO field_nodes VALUES ('odd', '[')")
    in_database(kiosk, "INSERT INTO field_events SELECT id, 99, '{}' FROM field_games")
    referee = open_field(kiosk, *ALONE)
    assert kinds(kiosk) == ["start", "buttonPress", "pause", "buttonRelease"]
    assert box.hello()["owner"] == "red"


def test_it_shares_the_screen_and_the_kiosk_s_pause_and_is_in_a_backup(kiosk):
    referee = open_field(kiosk)
    box = referee.adopt(Box(kiosk, "hill"))
    backup = referee.ask("backup").body
    referee.say("release", node="hill")
    assert referee.ask("restore", backup).status == 200
    assert box.hello()["status"] == "adopted"

    referee.say("start", mode="domination")
    eventually(lambda: kiosk.status()["game"] == "field")
    referee.order("pause")
    assert box.tap("red")["state"] | {"phase": "paused", "owner": None} == box.hello()
    assert "whole kiosk" in referee.refusal("resume")[1]
    referee.order("resume")
    assert referee.view["phase"] == "running"
    for phone in [PhoneClient(kiosk, game="cycles") for _ in range(2)]:
        phone.wait_for("seated")
    eventually(lambda: kiosk.status()["game"] == "cycles")
    assert box.tap("red")["state"]["owner"] == "red"
    referee.say("pause")
    referee.order("pause")
    referee.order("resume")
    assert referee.view["paused_by"] == "referee"


def test_the_demo_is_shown_and_leaves_no_trace(kiosk):
    open_field(kiosk, *ALONE, "--demo")
    phone = PhoneClient(kiosk, game="field")
    eventually(lambda: phone.wait_for("map")["elapsed_s"] > 0)
    assert phone.last("map")["demo"]
    assert not kiosk.status()["busy"]
    assert request(kiosk, "/api/v1/game").data["gameState"] == []
