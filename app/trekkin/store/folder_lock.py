"""Keeps a second server out of a data folder, where each would undo the other's writes."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from trekkin.store import files

_LOCK_FILE = ".operator/server.lock"


class FolderInUseError(Exception):
    pass


@contextmanager
def held(data_dir: Path) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however it ends."""
    path = data_dir / _LOCK_FILE
    with ExitStack() as stack:
        try:
            files.make_folder(path.parent)
            descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise FolderInUseError from None
        except OSError:
            pass  # A folder that takes nothing stops no start. The first save will report it.
        yield
