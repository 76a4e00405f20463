"""The playbooks' backup, restore and rollback hold no file in memory."""

import sqlite3
import tarfile
import tracemalloc
from contextlib import closing

from trekkin.store.backup import replacing
from trekkin.store.database import migrate
from trekkin_admin import data, disk, snapshot

DATABASE_MB = 30


def test_memory_does_not_grow_with_the_database_and_copies_are_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "GAMES", games := tmp_path / "games")
    monkeypatch.setattr(snapshot, "FOLDER", tmp_path / "before")
    monkeypatch.setattr(data, "_HOTSPOT", tmp_path / "hotspot.json")
    monkeypatch.setattr(disk, "SETTINGS", tmp_path / "trekkin.toml")
    games.mkdir()
    with closing(sqlite3.connect(games / "trekkin.db")) as database, database:
        migrate(database)
        database.executemany("INSERT INTO boots VALUES (?, zeroblob(1e6))", zip(range(DATABASE_MB)))
    tracemalloc.start()
    try:
        for _ in range(2):
            data.back_up(backup := tmp_path / "backup.tar.gz")
            with replacing.drafts_for(games) as drafts:
                data.restore(drafts, data.unpack(backup, drafts).others)
        snapshot.take()
        (games / "trekkin.db").write_text("spoilt" * 1000)
        snapshot.undo_damage()
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < 5e6
    assert (games / "trekkin.db").stat().st_size > DATABASE_MB * 1e6
    with tarfile.open(backup) as tar:
        assert tar.getnames() == ["games/trekkin.db"]
