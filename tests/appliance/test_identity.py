import errno
from pathlib import Path

from trekkin.appliance import identity


def test_a_hotspots_password_that_cannot_be_read_just_now_is_not_replaced(tmp_path, monkeypatch):
    first = identity.own_hotspot(tmp_path)

    def fail(path):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", fail)
        assert identity.own_hotspot(tmp_path) != first
    assert identity.own_hotspot(tmp_path) == first
