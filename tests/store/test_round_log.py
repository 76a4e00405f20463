import asyncio
import sqlite3
from contextlib import closing

from trekkin.core.scores import ControlTally, RoundRecord
from trekkin.store.database import Database
from trekkin.store.round_log import RoundLog
from trekkin.store.wall_clock import WallClock

LABEL = "Robert'); DROP TABLE rounds;--"
FINISHED = RoundRecord(
    play=7,
    points=1234,
    duration_s=56.5,
    players=2,
    level=3,
    ending="hull",
    controls=[ControlTally("10.0.0.9", 2, "pump", LABEL, hits=4, misses=3, rested=True)],
)


def log_one(path):
    async def run():
        log = RoundLog(Database(path), WallClock(has_battery=True), lambda: None)
        log.add("bridge", FINISHED)
        await log.write_queue.settle()
        assert log.write_queue.problem == ""

    asyncio.run(run())


def query(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def test_a_round_and_its_controls_are_stored_under_a_schema_version(tmp_path):
    path = tmp_path / "trekkin.db"
    log_one(path)
    columns = "game, play, points, duration_s, players, level, ending"
    assert query(path, f"SELECT {columns} FROM rounds") == [("bridge", 7, 1234, 56.5, 2, 3, "hull")]
    assert query(path, "SELECT * FROM control_results") == [
        (1, "10.0.0.9", 2, "pump", LABEL, 4, 3, 1)
    ]
    assert query(path, "PRAGMA user_version") == [(4,)]


def test_a_later_round_does_not_date_its_boot_again(tmp_path):
    log_one(path := tmp_path / "trekkin.db")
    query(path, "UPDATE boots SET started_unix_s = started_unix_s + 0.5")
    boots = query(path, "SELECT * FROM boots")
    log_one(path)
    assert query(path, "SELECT * FROM boots") == boots


def test_a_database_from_a_later_release_is_still_added_to(tmp_path):
    path = tmp_path / "trekkin.db"
    log_one(path)
    query(path, "ALTER TABLE rounds ADD COLUMN weather TEXT")
    query(path, "PRAGMA user_version = 9")
    log_one(path)
    assert query(path, "SELECT count(*) FROM rounds") == [(2,)]
    assert query(path, "PRAGMA user_version") == [(9,)]


def test_a_damaged_database_is_kept_aside_and_a_new_one_begun(tmp_path):
    path = tmp_path / "trekkin.db"
    path.write_bytes(b"not a database" * 100)
    log_one(path)
    assert query(path, "SELECT points FROM rounds") == [(1234,)]
    assert (tmp_path / "trekkin.db.damaged-1").read_bytes() == b"not a database" * 100
