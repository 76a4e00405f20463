"""Packing, unpacking and replacing data files."""

import gzip
import io
import random
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from trekkin.store import files
from trekkin.store.backup import archive, replacing
from trekkin.store.database import Database

NAMES = ("console.json", "high_scores.txt")


def packed(folder, *names):
    """By a process of its own, as the server does it."""
    return subprocess.check_output([sys.executable, "-m", "trekkin.store.backup", folder, *names])


def unpacked(content, folder):
    folder.mkdir(exist_ok=True)
    return archive.unpack(io.BufferedReader(io.BytesIO(content)), lambda name: True, folder)


def boots(path):
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return dict(database.execute("SELECT id, started_unix_s FROM boots"))


def add_boots(database, numbers, padding=0):
    rows = [(f"{number}{'.' * padding}", number) for number in numbers]
    database.run(lambda it: it.executemany("REPLACE INTO boots VALUES (?, ?)", rows))


def test_a_restore_that_is_cut_off_halfway_is_finished_at_the_next_start(tmp_path, monkeypatch):
    (drafts := tmp_path / ".backup-1").mkdir()
    for name in NAMES:
        (tmp_path / name).write_text("old")
        (drafts / name).write_text("new")

    def move_one_and_stop(draft, path):
        draft.rename(path)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", move_one_and_stop)
        with pytest.raises(SystemExit):
            replacing.put_in_place(drafts, "before-restore")
    replacing.sweep(tmp_path)
    kept = {f"{name}.before-restore-1": "old" for name in NAMES}
    left = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert left == dict.fromkeys(NAMES, "new") | kept


@pytest.mark.parametrize(("size", "header"), [(30, b"99999999999999999999 a=b\n"), (2**62, b"")])
def test_an_extended_header_of_impossible_length_is_refused(tmp_path, size, header):
    member = tarfile.TarInfo()
    member.type, member.size = tarfile.XHDTYPE, size
    content = gzip.compress(member.tobuf(tarfile.GNU_FORMAT) + header + bytes(2048))
    with pytest.raises(archive.BadBackupError, match="not a whole"):
        unpacked(content, tmp_path)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_backup_that_is_cut_short_anywhere_is_refused(tmp_path, zipped):
    archive.pack({f"games/{name}": tmp_path / name for name in NAMES}, content := io.BytesIO())
    whole = content.getvalue() if zipped else gzip.decompress(content.getvalue())[: 5 * 512]
    assert unpacked(whole, tmp_path / "whole").names == list(NAMES)
    for length in range(0, len(whole), 1 if zipped else 32):
        with pytest.raises(archive.BadBackupError):
            unpacked(whole[:length], tmp_path / "cut")


def test_size_is_limited_only_by_the_room_on_the_disk(tmp_path):
    def claiming(size):
        member = tarfile.TarInfo("games/trekkin.db")
        member.size = size
        return member.tobuf()

    with pytest.raises(archive.BadBackupError, match="not a whole"):
        unpacked(claiming(2_100_000_000), tmp_path / "big")
    with pytest.raises(archive.BadBackupError, match=r"needs 1,000,000,000 MB, and the disk has"):
        unpacked(claiming(10**15), tmp_path / "huge")


def test_a_backup_has_what_is_committed_to_the_log_and_nothing_that_is_not(tmp_path):
    add_boots(Database(path := tmp_path / "trekkin.db"), [1])
    with closing(sqlite3.connect(path)) as writer:
        with writer:
            writer.execute("INSERT INTO boots VALUES ('2', 2)")
        writer.execute("PRAGMA cache_size = 1")
        writer.executemany("INSERT INTO boots VALUES (?, 3)", [[f"{n:0500}"] for n in range(500)])
        assert Path(f"{path}-wal").stat().st_size > 100_000
        unpacked(packed(tmp_path, "trekkin.db"), tmp_path / "copy")
    assert boots(tmp_path / "copy/trekkin.db") == {"1": 1, "2": 2}


def test_a_backup_is_of_one_moment_however_much_is_written_while_it_is_read(tmp_path):
    database, chance = Database(tmp_path / "trekkin.db"), random.Random(1)
    rows = [(chance.randbytes(500).hex(), 0) for _ in range(1500)]
    database.run(lambda it: it.executemany("INSERT INTO boots VALUES (?, ?)", rows))
    command = [sys.executable, "-m", "trekkin.store.backup", tmp_path, "trekkin.db"]
    for number, is_log_folded_in in enumerate([False, True]):
        if is_log_folded_in:
            database.run(lambda it: it.execute("PRAGMA wal_checkpoint").fetchall())
        with subprocess.Popen(command, stdout=subprocess.PIPE) as packer:
            content = b""
            while chunk := packer.stdout.read(300_000):
                content += chunk
                change = "UPDATE boots SET started_unix_s = started_unix_s + 1"
                database.run(lambda it, change=change: it.execute(change))
        unpacked(content, tmp_path / str(number))
        copied = boots(tmp_path / str(number) / "trekkin.db")
        assert (len(copied), len(set(copied.values()))) == (len(rows), 1)


def test_what_is_damaged_on_the_card_does_not_spoil_the_rest_of_a_backup(tmp_path):
    add_boots(database := Database(tmp_path / "trekkin.db"), range(2000), padding=100)
    database.close()
    with database.path.open("r+b") as file:
        file.seek(file.read().index(b"1000" + b"." * 100 + b"\x03\xe8") // 4096 * 4096)
        file.write(b"\xff" * 4096)
    (tmp_path / "console.json").write_text("{")
    (tmp_path / "high_scores.txt").write_text("\0\0\0")
    result = unpacked(packed(tmp_path, *NAMES, "trekkin.db"), tmp_path / "copy")
    assert result.names == ["high_scores.txt", "trekkin.db"]
    assert [warning.split()[0] for warning in result.warnings] == ["console.json", "trekkin.db"]
    assert 1950 < len(boots(tmp_path / "copy/trekkin.db")) < 2000


def test_copies_that_are_set_aside_are_few_and_the_newest_always_stays(tmp_path, monkeypatch):
    path = tmp_path / "trekkin.db"

    def set_aside(text):
        path.write_text(text)
        Path(f"{path}-wal").write_text("")
        files.move_aside(path, "before-restore")
        return {each.name[-5:]: each.read_text() for each in tmp_path.iterdir()}

    *_, left = (set_aside(text) for text in "abcde")
    logs = {"3-wal": "", "4-wal": "", "5-wal": ""}
    assert left == {"ore-3": "c", "ore-4": "d", "ore-5": "e", **logs}
    monkeypatch.setattr(files, "MOST_COPIES_BYTES", 2)
    assert set_aside("big") == {"ore-6": "big", "6-wal": ""}
