import gzip
import io
import tarfile
from pathlib import Path

import pytest

from trekkin.store import backup
from trekkin.store.database import Database

NAMES = ("console.json", "high_scores.txt")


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
            backup.put_in_place(list(drafts.iterdir()), Database(tmp_path / "trekkin.db"))
    backup.sweep(tmp_path)
    kept = {f"{name}.before-restore-1": "old" for name in NAMES}
    left = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert left == dict.fromkeys(NAMES, "new") | kept


@pytest.mark.parametrize(("size", "header"), [(30, b"99999999999999999999 a=b\n"), (2**62, b"")])
def test_an_extended_header_of_impossible_length_is_refused(tmp_path, size, header):
    member = tarfile.TarInfo()
    member.type, member.size = tarfile.XHDTYPE, size
    archive = gzip.compress(member.tobuf(tarfile.GNU_FORMAT) + header + bytes(2048))
    with pytest.raises(backup.BadBackupError, match="not a whole"):
        backup.unpack(io.BytesIO(archive), NAMES, tmp_path)
