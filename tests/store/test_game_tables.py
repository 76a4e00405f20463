import asyncio
import sqlite3

import pytest

from trekkin.store.database import Database
from trekkin.store.game_tables import GameTables

FIRST = "CREATE TABLE darts (points INTEGER)"
SECOND = "ALTER TABLE darts ADD thrower TEXT"


def ask(path, steps, sql):
    tables = GameTables(Database(path), "darts", steps, lambda: None)
    return asyncio.run(tables.run(lambda database: database.execute(sql).fetchall()))


def test_each_step_is_run_once_and_an_older_release_still_reads_the_rows(tmp_path):
    path = tmp_path / "trekkin.db"
    ask(path, [FIRST], "INSERT INTO darts (points) VALUES (180)")
    assert ask(path, [FIRST, SECOND], "SELECT points, thrower FROM darts") == [(180, None)]
    assert ask(path, [FIRST], "SELECT points FROM darts") == [(180,)]
    assert ask(path, [FIRST, SECOND], "SELECT version FROM game_tables") == [(2,)]


def test_steps_that_fail_halfway_leave_nothing_behind(tmp_path):
    path = tmp_path / "trekkin.db"
    with pytest.raises(sqlite3.OperationalError):
        ask(path, [FIRST, "NONSENSE"], "SELECT 1")
    assert ask(path, [FIRST], "SELECT * FROM darts") == []


def test_a_damaged_file_is_kept_aside_and_the_game_starts_afresh(tmp_path):
    path = tmp_path / "trekkin.db"
    path.write_bytes(b"rubbish" * 1000)
    assert ask(path, [FIRST], "SELECT * FROM darts") == []
    assert (tmp_path / "trekkin.db.damaged-1").read_bytes() == b"rubbish" * 1000
