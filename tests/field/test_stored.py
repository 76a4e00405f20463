"""The field's tables: locked, widened by a later release, written by an earlier one, and long."""

import asyncio
import csv
import io
import re
import sqlite3
import tracemalloc
from contextlib import closing
from zoneinfo import ZoneInfo

import msgspec
from rigs.field import Box, Script, long_game, open_field, store_game
from rigs.live import eventually
from rigs.web import request

from trekkin.games.field import GAME, exports, history
from trekkin.games.field.replay import Replay
from trekkin.games.field.rules import events

TABLES = ("field_events", "field_games", "field_nodes", "field_network")


def test_a_locked_database_is_not_taken_for_an_empty_one(kiosk):
    referee = open_field(kiosk, "--game", "field")
    box = referee.adopt(Box(kiosk, "hill"))
    address = box.hello()["network"]
    referee.say("start", mode="domination")
    box.press("red")
    kiosk.stop()

    with closing(sqlite3.connect(kiosk.data / "trekkin.db")) as other_program:
        other_program.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        referee = open_field(kiosk, "--game", "field")
        answer = box.send("hello", network=address)
        assert (answer.status, answer.data["rejected"]["reason"]) == (503, "unavailable")
        assert "Cannot read the field's nodes and games" in str(kiosk.status()["problems"])
        for path in ("network/address", "network", "game"):
            assert request(kiosk, f"/api/v1/{path}").status == 503
        assert "cannot read" in referee.refusal("start", mode="domination")[1]
        assert referee.view["unreadable"]

    eventually(lambda: box.send("hello", network=address).status == 200)
    assert box.hello() | {"status": "adopted", "phase": "paused", "owner": "red"} == box.hello()
    eventually(lambda: kiosk.status()["problems"] == [])


def test_it_writes_to_tables_that_a_later_release_has_widened(field):
    async def play():
        await field.open()
        await field.adopt("hill")
        with closing(sqlite3.connect(field.folder / "trekkin.db")) as database:
            for table in TABLES:
                database.execute(f"ALTER TABLE {table} ADD later TEXT")
        dale = await field.adopt("dale")
        await field.order("start", mode="domination")
        await field.press(dale)
        field.now_ms += 1000
        await field.host.stop()
        await field.open()
        assert [point.owner for point in field.service.view().points] == [None, "red"]
        await field.host.stop()

    asyncio.run(play())


def stored(game):
    database = sqlite3.connect(":memory:")
    database.executescript(GAME.tables[0])
    store_game(database, game)
    return closing(database)


def replay_of(database):
    return Replay(database, *history.read_opening(database))


def test_a_game_keeps_the_result_that_it_had_under_the_rules_of_its_day():
    game = Script("domination", target=60_000).press("red", 0)
    game.add(events.Adjust, 7, events.Award("red", -30))
    with stored(game.add(events.End, 60, events.Verdict("target")).events) as database:
        database.execute("UPDATE field_events SET body = json_remove(body, '$.params.rules')")
        view = replay_of(database).report().view
    assert (view.winner, view.ending, view.revised) == ("red", "target", False)


def test_a_referee_can_read_the_result_in_a_spreadsheet():
    game = Script("sectorControl").hold("red", 0, 5).pause(100).resume(200)
    game.hold("blu", 220, 225, "b").add(events.End, 526, events.Verdict("referee"))
    with stored(game.events) as database:
        sheet = b"".join(exports.as_csv(replay_of(database), ZoneInfo("America/New_York")))
        exported = msgspec.json.decode(b"".join(exports.as_json(replay_of(database))))
    result, *rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert (result["team"], result["red_score"], result["blue_score"]) == ("Red", "700", "500")
    assert result["details"] == "Red wins 700 to 500. Ended by the referee"
    assert "America/New_York" in rows[0]["details"]
    captures = [(r["time"], r["node"], r["team"]) for r in rows if r["event"] == "capture"]
    assert captures == [("2027-01-15 03:00:05", "a", "Red"), ("2027-01-15 03:03:45", "b", "Blue")]
    assert exported["meta"]["result"] | {"red": 700, "winner": "red"} == exported["meta"]["result"]
    assert exported["gameState"] == msgspec.json.decode(msgspec.json.encode(game.events))


def test_a_long_game_is_exported_in_a_third_of_the_memory_that_holding_it_takes():
    def peak(job):
        tracemalloc.start()
        job()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    def hold():
        played = history.read_game(database)
        played.timeline.snapshot(played.last_moment)

    def export():
        chunks = exports.as_csv(replay_of(database), ZoneInfo("UTC"))
        assert sum(len(re.findall(b'"button', chunk)) for chunk in chunks) == 10_000

    with stored(long_game(points=10, presses=5000)) as database:
        assert peak(export) < peak(hold) / 3


def test_a_press_is_saved_while_a_long_read_is_under_way(kiosk):
    referee = open_field(kiosk, "--game", "field")
    box = referee.adopt(Box(kiosk, "hill"))
    with closing(sqlite3.connect(kiosk.data / "trekkin.db", timeout=30)) as database, database:
        store_game(database, long_game(points=10, presses=5000))
    referee.say("start", mode="domination")
    with closing(sqlite3.connect(kiosk.data / "trekkin.db")) as reader:
        rows = reader.execute("SELECT body FROM field_events")  # As an export in mid-stream does.
        rows.fetchone()
        assert "ack" in box.press("red")
    assert referee.ask("field/games/game/timeline.csv").body.count(b'"button') == 10_000
