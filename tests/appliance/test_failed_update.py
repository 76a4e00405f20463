"""What happens to the data when a release is rolled back."""

import sqlite3
from contextlib import closing

import pytest

from trekkin_admin import data, disk

TEN = "".join(f"1 OLD {points}\n" for points in range(1000, 0, -100))


@pytest.fixture
def games(tmp_path, monkeypatch):
    for name, folder in (("HOME", ""), ("GAMES", "games"), ("SNAPSHOT", "before")):
        monkeypatch.setattr(data, name, tmp_path / folder)
    data.GAMES.mkdir()
    (data.GAMES / "high_scores.txt").write_text(TEN)
    change(data.GAMES, "CREATE TABLE rounds (points); INSERT INTO rounds VALUES (5)")
    data.take_snapshot()
    return data.GAMES


def change(games, sql):
    with closing(sqlite3.connect(games / "trekkin.db")) as database:
        database.executescript(sql)


def points(games):
    with closing(sqlite3.connect(games / "trekkin.db")) as database:
        return [row[0] for row in database.execute("SELECT points FROM rounds")]


def test_a_game_played_during_the_trial_is_kept(games):
    newer = "1 NEW 2000\n" + TEN.removesuffix("1 OLD 100\n")
    (games / "high_scores.txt").write_text(newer)
    change(games, "ALTER TABLE rounds ADD weather; INSERT INTO rounds VALUES (2000, 'fine')")
    data.undo_damage()
    assert ((games / "high_scores.txt").read_text(), points(games)) == (newer, [5, 2000])


@pytest.mark.parametrize(
    "text", ["", "[]", TEN.replace("1 OLD 900\n", ""), TEN.replace("OLD", "???")]
)
def test_a_spoilt_table_is_put_back_and_the_spoilt_one_kept(games, text):
    (games / "high_scores.txt").write_text(text)
    data.undo_damage()
    assert (games / "high_scores.txt").read_text() == TEN
    assert (games / "high_scores.txt.failed-update-1").read_text() == text


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE rounds",
        "DELETE FROM rounds",
        "UPDATE rounds SET points = 0",
        "ALTER TABLE rounds RENAME points TO stars",
    ],
)
def test_a_spoilt_database_is_put_back(games, sql):
    change(games, sql)
    data.undo_damage()
    assert points(games) == [5]


@pytest.mark.parametrize(
    ("line", "locks_out"),
    [
        ('ssh_keys = "ssh-ed25519 AAAA1"', False),
        ('# ssh_keys = "ssh-ed25519 AAAA1"', True),
        ("", True),
    ],
)
def test_a_backups_settings_must_let_somebody_back_in(tmp_path, monkeypatch, line, locks_out):
    (tmp_path / "keys").write_text("ssh-ed25519 AAAA1 laptop\nssh-ed25519 AAAA2\n")
    monkeypatch.setattr(disk, "OWN_IMAGE_MARK", tmp_path)
    monkeypatch.setattr(disk, "AUTHORISED_KEYS", tmp_path / "keys")
    assert data.would_lock_out({disk.SETTINGS: f"[access]\n{line}".encode()}) == locks_out
